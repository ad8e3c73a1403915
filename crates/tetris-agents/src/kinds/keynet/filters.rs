//! Running the shared wirings: each shape's filter at every column, and the keys that follow.

use std::cell::Cell;

use arrayvec::ArrayVec;
use tetris_core::{Board, Falling, Piece, Placement, Shape};
use tetris_nn::{Input, Network, Scratch};

use super::{ColumnInputs, KeyDesign, Purpose};

/// The most games at once.
pub(super) const GAMES: usize = 64;

/// One orientation's activation at each column, and the most of those on either side.
#[derive(Clone, Copy)]
struct Row {
    here: [f32; 16],
    left: [f32; 16],
    right: [f32; 16],
    most: f32,
}

impl Row {
    const BLANK: Self = Self {
        here: [f32::NEG_INFINITY; _],
        left: [f32::NEG_INFINITY; _],
        right: [f32::NEG_INFINITY; _],
        most: f32::NEG_INFINITY,
    };

    #[inline(always)]
    fn pool(&mut self, activations: &[f32]) {
        let mut left = f32::NEG_INFINITY;
        let mut right = f32::NEG_INFINITY;
        let columns = 0..activations.len().min(16);
        for (x, mirrored) in columns.clone().zip(columns.rev()) {
            self.here[x] = activations[x];
            self.left[x] = left;
            self.right[mirrored] = right;
            left = larger(left, activations[x]);
            right = larger(right, activations[mirrored]);
        }
        self.most = left;
    }
}

#[inline(always)]
fn larger(one: f32, other: f32) -> f32 {
    if other > one { other } else { one }
}

/// Memory that a thread keeps between moves.
#[derive(Default)]
struct Work {
    /// Orientations alternate between two widths. For each, the inputs by game and then by column.
    inputs: [Vec<([u16; 32], usize)>; 2],
    activations: Vec<f32>,
    /// By game, and then by orientation.
    rows: Vec<[Row; 4]>,
}

impl Work {
    /// Fills `rows` for games that all have `piece`. One filter serves them all before the next
    /// starts, so that it stays in the cache.
    #[inline(always)]
    fn run<'a>(
        &mut self,
        design: &KeyDesign,
        networks: &[Network],
        piece: Piece,
        boards: impl ExactSizeIterator<Item = &'a Board>,
        scratch: &mut Scratch,
    ) {
        let games = boards.len();
        let columns = |shape: Shape| design.size.width() + 1 - shape.width();
        for inputs in &mut self.inputs {
            inputs.resize(inputs.len().max(16 * games), ([0; _], 0));
        }
        self.activations.resize(self.activations.len().max(16 * games), 0.0);
        self.rows.resize(self.rows.len().max(games), [Row::BLANK; _]);
        for (game, board) in boards.enumerate() {
            let senses = ColumnInputs::new(design, board);
            for (&shape, inputs) in piece.shapes().iter().zip(&mut self.inputs) {
                let inputs = &mut inputs[game * columns(shape)..][..columns(shape)];
                for (x, (ones, count)) in inputs.iter_mut().enumerate() {
                    *count = senses.write(Placement::new(shape, x), ones);
                }
            }
        }
        for (turns, &shape) in piece.shapes().iter().enumerate() {
            let network = &networks[shape.index()];
            let biases = network.first_biases();
            let inputs = &self.inputs[turns % 2][..];
            let activations = &mut self.activations[..games * columns(shape)];
            network.outputs(
                #[inline(always)]
                |i| ([biases], Input::ones(&inputs[i].0[..inputs[i].1])),
                scratch,
                activations,
            );
            for (rows, activations) in self.rows.iter_mut().zip(activations.chunks(columns(shape)))
            {
                rows[turns].pool(activations);
            }
        }
    }
}

/// Gives `purpose` each game's number and outputs, and again for each piece that it returns.
#[inline(always)]
pub(super) fn think(
    design: &KeyDesign,
    networks: &[Network],
    starts: &[(&Board, Falling)],
    scratch: &mut Scratch,
    mut purpose: Purpose<'_, '_>,
) {
    thread_local!(static SPARE: Cell<Work> = Cell::default());
    let mut work = SPARE.take();
    let mut of_piece = [const { ArrayVec::<u8, GAMES>::new_const() }; Piece::ALL.len()];
    for (game, (_, falling)) in (0..).zip(starts) {
        of_piece[falling.placement().shape().piece().index()].push(game);
    }
    for (&piece, games) in Piece::ALL.iter().zip(&of_piece).filter(|(_, games)| !games.is_empty()) {
        work.run(
            design,
            networks,
            piece,
            games.iter().map(|&game| starts[usize::from(game)].0),
            scratch,
        );
        for (game, rows) in games.iter().map(|&game| usize::from(game)).zip(&work.rows) {
            let mut next = Some(starts[game].1);
            while let Some(falling) = next {
                next = purpose.tick(
                    game,
                    outputs(&rows[..piece.shapes().len()], falling.placement(), design),
                );
            }
        }
    }
    SPARE.set(work);
}

/// The outputs in the order of [`KeyNet::KEYS`](super::KeyNet::KEYS): here, and the most to the
/// left, to the right, and in another orientation.
#[inline(always)]
fn outputs(rows: &[Row], at: Placement, design: &KeyDesign) -> [f32; 4] {
    let turns = at.shape().orientation();
    let other = |i: usize| if i == turns { f32::NEG_INFINITY } else { rows[i].most };
    let turned = (0..rows.len()).map(other).fold(f32::NEG_INFINITY, larger);
    let row = &rows[turns];
    if at.x() + at.shape().width() > design.size.width() {
        return [f32::NEG_INFINITY, row.most, f32::NEG_INFINITY, turned];
    }
    [row.here[at.x()], row.left[at.x()], row.right[at.x()], turned]
}
