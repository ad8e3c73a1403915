//! `tetris explain`.

use anyhow::Result;
use clap::Args;
use serde_json::{Map, Value, json};
use tetris_agents::{Brain, Candidate, Explanation, Feature};
use tetris_core::{Board, Piece, Rules, View};

use crate::{
    flags::GameFlags,
    output::{row, say, table},
};

#[derive(Args)]
pub(crate) struct Explain {
    #[arg(help = super::AGENT)]
    agent: String,
    /// A text file with the board drawn in it [default: an empty board]
    #[arg(long, value_name = "FILE")]
    position: Option<String>,
    /// The piece to place: I, L, J, S, Z, O or T
    #[arg(long)]
    piece: Piece,
    /// Print JSON, with every feature of every placement
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
}

fn position(text: &str, rules: Rules) -> Result<Board> {
    Ok(Board::parse(rules, &tetris_files::read_text(text.as_ref())?)?)
}

impl Explain {
    pub(crate) fn run(self) -> Result<()> {
        let brain = Brain::find(&self.agent)?;
        let rules = self.game.setup(std::slice::from_ref(&brain))?.rules();
        let board =
            self.position.as_deref().map_or(Ok(Board::new(rules)), |text| position(text, rules))?;
        let explanation = brain.explain(&View::new(&board, self.piece))?;
        if self.json {
            let placements = explanation.candidates().iter().map(candidate_json);
            say!(
                "{}",
                json!({"best": explanation.best(), "placements": placements.collect::<Value>()})
            );
            return Ok(());
        }
        let Some(best) = explanation.best().map(|best| &explanation.candidates()[best]) else {
            say!("Every placement of {} loses on this board.", self.piece);
            return Ok(());
        };
        say!("{} places {} like this (@):\n\n{}", self.agent, self.piece, drawing(&board, best));
        say!("{}", candidates(&brain, &explanation));
        Ok(())
    }
}

fn candidate_json(candidate: &Candidate) -> Value {
    let (after, landing) = (candidate.after(), candidate.landing());
    let value = |feature: Feature| (feature.to_string(), json!(feature.value(after, landing)));
    json!({
        "cells": landing.cells(),
        "orientation": landing.placement().shape().orientation(),
        "x": landing.placement().x(),
        "score": candidate.score(),
        "features": Feature::all(after.rules().size()).map(value).collect::<Map<_, _>>(),
    })
}

fn drawing(board: &Board, candidate: &Candidate) -> String {
    let cells = candidate.landing().cells();
    let top = cells.iter().map(|&(_, y)| y + 1).fold(board.max_height(), usize::max);
    let mark = |x, y| match (cells.contains(&(x, y)), board.is_filled(x, y)) {
        (true, _) => '@',
        (_, true) => '#',
        _ => '.',
    };
    let line = |y| format!("  |{}|\n", (0..board.width()).map(|x| mark(x, y)).collect::<String>());
    (0..top).rev().map(line).collect()
}

/// The candidates from best to worst, with what each feature adds to the score.
fn candidates(brain: &Brain, explanation: &Explanation) -> String {
    let weights: Vec<(Feature, f32)> = match brain {
        Brain::Linear(weights) => weights.iter().collect(),
        _ => Vec::new(),
    };
    // Names are broken after their first word, to keep the columns narrow.
    let mut rows = vec![row!["", "", "", ""], row!["", "turns", "x", "score"]];
    for (feature, _) in &weights {
        let name = feature.to_string();
        let (first, rest) = name.split_at(name.find('-').map_or(0, |dash| dash + 1));
        rows[0].push(first.into());
        rows[1].push(rest.into());
    }
    if weights.is_empty() {
        rows.remove(0);
    } else {
        let weights = weights.iter().map(|(_, weight)| format!("x {weight:.2}"));
        rows.push(row!["", "", "", ""].into_iter().chain(weights).collect());
    }
    let mut ranked: Vec<_> = explanation.candidates().iter().enumerate().collect();
    ranked.sort_by(|(_, a), (_, b)| b.score().total_cmp(&a.score()));
    for (index, candidate) in ranked {
        let (landing, mark) =
            (candidate.landing(), if Some(index) == explanation.best() { "best" } else { "" });
        let (turns, x) = (landing.placement().shape().orientation(), landing.placement().x());
        let shares = weights
            .iter()
            .map(|(feature, weight)| weight * feature.value(candidate.after(), landing));
        let numbers = [candidate.score()]
            .into_iter()
            .chain(shares)
            .map(|share| format!("{:.2}", share + 0.0));
        rows.push(row![mark, turns, x].into_iter().chain(numbers).collect());
    }
    table("l", &rows)
}
