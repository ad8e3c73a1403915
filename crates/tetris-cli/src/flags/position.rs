//! The flags that name a board to start from.

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};
use tetris_arena::{Ability, Setup};
use tetris_core::Fumen;

use super::count;

#[derive(Args)]
pub(crate) struct PositionFlags {
    /// The board to start from: a fumen, a fumen URL, or a file with one or with a drawing. A game with
    /// hold also takes a fumen's hold and queue
    #[arg(long, value_name = "FILE|FUMEN")]
    position: Option<String>,
    /// The page of the fumen [default: 1]
    #[arg(long, value_name = "N", requires = "position", value_parser = count(1, Fumen::MOST_PAGES as u64))]
    page: Option<u64>,
}

pub(crate) struct Position {
    page: usize,
    pages: usize,
    /// Whether a fumen gives a hold and a queue that the game does not take.
    has_unused_pieces: bool,
}

impl PositionFlags {
    /// `setup`, starting at the position if one was given.
    pub(crate) fn applied_to(&self, setup: Setup) -> Result<(Setup, Position)> {
        let page = self.page.unwrap_or(1) as usize;
        let (setup, pages) = match &self.position {
            Some(text) => setup.starting_at(text, page)?,
            None => (setup, 1),
        };
        let has_pieces = *setup.quiz() != Default::default();
        let has_unused_pieces = has_pieces && !setup.description().can(Ability::Hold);
        Ok((setup, Position { page, pages, has_unused_pieces }))
    }
}

impl Position {
    /// A line that says which page this is, if there was a choice.
    pub(crate) fn note(&self) -> String {
        match self.pages {
            1 => String::new(),
            pages => format!("The fumen's page {} of {pages}; --page takes another.\n", self.page),
        }
    }

    /// A note, if the game takes only the board of a fumen that has pieces too.
    pub(crate) fn unused_pieces(&self) -> Option<String> {
        let note = "This game takes only the fumen's board, and not its hold and queue.";
        self.has_unused_pieces.then(|| note.into())
    }

    /// The page as JSON fields.
    pub(crate) fn json(&self) -> Value {
        if self.pages == 1 { json!({}) } else { json!({"page": self.page, "pages": self.pages}) }
    }
}
