//! Running a dense network tick by tick, in several games at once.
//!
//! Within one game each tick waits for the last. Taking the games in turn gives the CPU independent
//! passes to overlap, and no result depends on it.

use std::cell::Cell;

use arrayvec::ArrayVec;
use tetris_core::{Board, Falling};
use tetris_nn::{Lane, Network, Scratch};

use super::{KeyDesign, Purpose};

/// The most games at once.
pub(super) const GAMES: usize = 16;
/// The most places that a piece can be told to be at.
const PLACES: usize = 64;

/// What a dense network sees of one board, in two parts: one that follows from the piece's place,
/// and is summed once for each, and one that changes as the piece falls.
pub(super) trait Senses<'a> {
    fn new(design: &'a KeyDesign, board: &'a Board) -> Self;

    /// A number below 64.
    fn place(falling: Falling) -> usize;

    /// Sets `sums` to the biases and the first part.
    fn sum_place(&self, network: &Network, falling: Falling, sums: &mut [Lane]);

    /// Sets `sums` to `place` and the second part.
    fn sum_tick(&self, network: &Network, falling: Falling, place: &[Lane], sums: &mut [Lane]);
}

struct Game<S> {
    number: usize,
    senses: S,
    falling: Falling,
    /// A bit for each place that has been summed.
    visited: u64,
    outputs: [f32; 4],
    /// Whether the piece has moved since `outputs`.
    moved: bool,
}

thread_local!(static PLACE_SUMS: Cell<Vec<Lane>> = const { Cell::new(Vec::new()) });

/// Gives `purpose` each game's number and outputs, and again for each piece that it returns.
#[inline(always)]
pub(super) fn think<'a, S: Senses<'a>>(
    design: &'a KeyDesign,
    network: &Network,
    starts: &[(&'a Board, Falling)],
    scratch: &mut Scratch,
    mut purpose: Purpose<'_, '_>,
) {
    let lanes = network.first_biases().len();
    let mut place_sums = PLACE_SUMS.take();
    place_sums.resize(place_sums.len().max(GAMES * PLACES * lanes), Lane::ZERO);
    let mut games: ArrayVec<Game<S>, GAMES> = ArrayVec::new();
    for (number, &(board, falling)) in starts.iter().enumerate() {
        let senses = S::new(design, board);
        games.push(Game { number, senses, falling, visited: 0, outputs: [0.0; 4], moved: true });
    }
    while !games.is_empty() {
        for game in games.iter_mut().filter(|game| game.moved) {
            let place = S::place(game.falling);
            let sums = &mut place_sums[(place * GAMES + game.number) * lanes..][..lanes];
            if game.visited >> place & 1 == 0 {
                game.visited |= 1 << place;
                game.senses.sum_place(network, game.falling, sums);
            }
            game.senses.sum_tick(network, game.falling, sums, scratch.sums(network));
            network.finish(scratch, &mut game.outputs);
        }
        for i in (0..games.len()).rev() {
            let game = &mut games[i];
            let Some(next) = purpose.tick(game.number, game.outputs) else {
                games.swap_remove(i);
                continue;
            };
            game.moved =
                next.placement() != game.falling.placement() || next.y() != game.falling.y();
            game.falling = next;
        }
    }
    PLACE_SUMS.set(place_sums);
}
