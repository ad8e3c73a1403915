//! `tetris moves`.

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};
use tetris_arena::{Ability, Description, LegalMove, Purpose, Question};
use tetris_text::counted;

use crate::{
    boards::cells_text,
    flags::{GameFlags, PositionFlags},
    output::{merged, row, say, table},
};

#[derive(Args)]
pub(crate) struct Moves {
    /// The piece to place: I, L, J, S, Z, O or T. Without it, the game deals one
    #[arg(long)]
    piece: Option<String>,
    /// The piece in hold, whose moves are then listed too
    #[arg(long, value_name = "PIECE")]
    hold: Option<String>,
    #[command(flatten)]
    position: PositionFlags,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
}

impl Moves {
    /// Whether `game` has every option that was given, and hold if that was.
    fn suits(&self, game: &Description) -> bool {
        let options = game.options();
        let has = |name: &str| options.iter().any(|option| option.name() == name);
        let changes = self.game.changes();
        let mut given = changes.iter().filter_map(|(key, _)| key.strip_prefix("game."));
        given.all(has) && (self.hold.is_none() || game.can(Ability::Hold))
    }

    pub(crate) fn run(mut self) -> Result<()> {
        // No agent says which game is meant, so the flags must.
        if self.game.chosen().is_none()
            && let Some(game) = Description::all().iter().find(|game| self.suits(game))
        {
            self.game.choose(game);
        }
        let (setup, position) = self.position.applied_to(self.game.setup(&[])?)?;
        let question = Question::default()
            .with_queue(self.piece.as_deref().unwrap_or_default())?
            .with_hold(self.hold.as_deref().unwrap_or_default())?
            .with_seed(self.game.seed());
        self.game.check_used(&setup, &[], Purpose::Analyse(&question))?;
        let mut moves = setup.moves(&question)?;
        for next in &mut moves {
            next.cells.sort_unstable();
        }
        if self.json {
            let placements: Value = moves.iter().map(move_json).collect();
            say!("{}", merged([json!({"placements": placements}), position.json()]));
            return Ok(());
        }
        say!("{}{} in {setup}.", position.note(), counted(moves.len() as u64, "placement"));
        if !moves.is_empty() {
            say!("Cells are x,y, from 0 at the left wall and at the floor.\n");
            let mut rows = vec![row!["piece", "cells", "lines", "spin", "keys"]];
            rows.extend(moves.iter().map(move_row));
            say!("{}", table("llrll", &rows));
        }
        Ok(())
    }
}

fn move_json(next: &LegalMove) -> Value {
    json!({
        "piece": next.piece.to_string(),
        "cells": next.cells,
        "lines": next.lines,
        "spin": next.spin.unwrap_or("none"),
        "keys": next.keys,
    })
}

fn move_row(next: &LegalMove) -> Vec<String> {
    row![next.piece, cells_text(next.cells), next.lines, next.spin.unwrap_or_default(), next.keys]
}
