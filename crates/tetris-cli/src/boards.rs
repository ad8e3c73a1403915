//! Boards and lines of play, as text and as JSON.

use serde_json::{Value, json};
use tetris_arena::{Cell, Cells, Frame, Line};

use crate::output::{row, table};

/// Boards stand side by side within so many characters.
const PAGE_WIDTH: usize = 80;

/// `0,0 1,0 1,1 2,0`.
pub(crate) fn cells_text(cells: Cells) -> String {
    cells.map(|(x, y)| format!("{x},{y}")).join(" ")
}

fn row_text(frame: &Frame, y: usize) -> String {
    let mark = |x| match frame.stack.cell(x, y) {
        _ if frame.aim.is_some_and(|aim| aim.contains(&(x, y))) => '@',
        Cell::Empty => '.',
        _ => '#',
    };
    format!("|{}|", (0..frame.stack.size().width()).map(mark).collect::<String>())
}

/// The stack, with the cells that are aimed at as `@`.
pub(crate) fn drawing(frame: &Frame) -> String {
    (0..frame.max_height()).rev().map(|y| format!("  {}\n", row_text(frame, y))).collect()
}

/// Boards beside each other, each under its title, in as many rows as they need.
pub(crate) fn side_by_side(boards: &[(String, &Frame)]) -> String {
    let needs = |(title, frame): &(String, &Frame)| title.len().max(frame.stack.size().width() + 2);
    let width = boards.iter().map(needs).max().unwrap_or(0);
    let mut bands = Vec::new();
    for band in boards.chunks((PAGE_WIDTH / (width + 2)).max(1)) {
        let across = |part: &dyn Fn(&(String, &Frame)) -> String| {
            let line: String =
                band.iter().map(|board| format!("  {:width$}", part(board))).collect();
            line.trim_end().to_owned()
        };
        let height = band.iter().map(|(_, frame)| frame.max_height()).max().unwrap_or(0);
        let mut lines = vec![across(&|(title, _)| title.clone())];
        lines.extend((0..height).rev().map(|y| across(&|(_, frame)| row_text(frame, y))));
        bands.push(lines.join("\n"));
    }
    bands.join("\n\n")
}

/// A table of a line's moves, and then the board before each.
pub(crate) fn line_text(line: &Line) -> String {
    let mut rows = Vec::new();
    let mut boards = Vec::new();
    for (number, next) in (1..).zip(&line.moves) {
        rows.push(row![format!("  {number}"), next.piece, cells_text(next.cells), next.effect]);
        boards.push((format!("{number} {}", next.piece), &next.frame));
    }
    format!("{}\n\n{}", table("rlll", &rows), side_by_side(&boards))
}

/// Each move of `line`.
pub(crate) fn moves_json(line: &Line) -> Value {
    let moves = line.moves.iter();
    moves.map(|next| json!({"piece": next.piece.to_string(), "cells": next.cells, "effect": next.effect})).collect()
}
