//! Why a brain makes a move, as data that any screen can draw.

use std::ops::Range;

use tetris_core::{Key, Placement, Term};

/// Why a brain is about to make its move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reasons {
    /// It has none.
    Chance,
    /// It keeps them to itself.
    Untold,
    /// Every placement loses.
    NoSafeMove,
    /// The terms whose sum is the move's score.
    Terms(Vec<Term>),
    /// The states of the contour, from left to right.
    States(Vec<StateSpan>),
    /// Each key with its output; minus infinity if it leads nowhere. The first largest is pressed.
    /// Then the values of each hidden layer.
    Keys(Vec<(Key, f32)>, Vec<Vec<f32>>),
    /// The placements with their scores, best first.
    Ranking(Vec<(Placement, f32)>),
    /// The moves that it plans, each in a few words, and the terms whose sum is that line's score.
    Line(Vec<String>, Vec<Term>),
}

/// One state of the contour, where it lies.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StateSpan {
    /// The state, as in `{-1,0,1}`.
    pub name: String,
    /// The columns that it spans.
    pub columns: Range<usize>,
    /// Whether it lies too high to be a first choice.
    pub culled: bool,
    /// Whether the piece lands within it.
    pub holds_piece: bool,
}
