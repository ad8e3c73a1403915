//! The two halves of the `utility` agent, after eed3si9n's tetrix.
//!
//! The built-in agent plays the same sum as a linear brain, so that it runs on the vector kernel.

use tetris_core::{Board, Landing};

/// What a move earns: the rows that it cleared.
pub fn reward(landing: Landing) -> f32 {
    landing.lines() as f32
}

/// What a board costs: the sum of its squared column heights.
pub fn penalty(board: &Board) -> f32 {
    board.heights().iter().map(|&height| f32::from(height) * f32::from(height)).sum()
}

/// Reward minus a tenth of the penalty, for what [`Board::after`] gives. A lost game is lowest.
pub fn utility(outcome: Option<(Board, Landing)>) -> f32 {
    outcome.map_or(f32::NEG_INFINITY, |(after, landing)| reward(landing) - penalty(&after) / 10.0)
}
