//! The moves of a piece, on one field or on many.

use std::ops::RangeInclusive;

use tetris_core::Piece;
use tetris_cpu::Kernel;
use tetris_rows::{Rows, Word, keep_loop_scalar};

use crate::{
    Facing, Field, Location, Move, Spin,
    flood::{COLUMNS, Columns, Fill, Flood, INSIDE, LANES},
};

/// Finds every placement that a piece can reach, tucks and spins included. Many fields at once are
/// several times faster than one by one.
///
/// ```
/// use tetris_core::{Board, Size};
/// use tetris_guideline::{Facing, Field, Generator, Piece, Spin};
///
/// let board = Board::parse(Size::default(), "##........\n#...######\n##.#######")?;
/// let moves = Generator::default().moves(&Field::from_board(&board).unwrap(), Piece::T);
/// assert!(moves.iter().any(|next| next.spin == Spin::Full && next.location.facing == Facing::South));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Generator {
    kernel: Kernel,
    spins: bool,
    spawns_higher: bool,
}

impl Default for Generator {
    fn default() -> Self {
        Self::new(Kernel::fastest())
    }
}

/// With fewer fields than this, flooding them one by one is faster.
const FEWEST_TOGETHER: usize = 4;

/// Where a flood's results go.
trait Sink {
    /// Takes the resting positions of one facing and spin. `numbers` says which field is in each
    /// lane that is in use.
    fn take<W: Word, const N: usize>(
        &mut self,
        numbers: &[usize],
        facing: Facing,
        spin: Spin,
        columns: &Columns<W, N>,
    );
}

/// Only counts the moves.
struct Count(u64);

impl Sink for Count {
    #[inline(always)]
    fn take<W: Word, const N: usize>(
        &mut self,
        numbers: &[usize],
        _: Facing,
        _: Spin,
        columns: &Columns<W, N>,
    ) {
        let mut counts = Rows::NONE;
        for &rows in &columns[INSIDE] {
            keep_loop_scalar();
            counts = counts.zip(rows, |count, rows| count.plus(rows.count()));
        }
        // Behind a barrier, so that the compiler does not size its vectors by this sum.
        let counts = std::hint::black_box(counts.0);
        let total = counts[..numbers.len()].iter().fold(W::ZERO, |sum, &count| sum.plus(count));
        self.0 += total.into();
    }
}

/// Calls `visit` with each move and the number of its field.
struct Each<F> {
    piece: Piece,
    visit: F,
}

impl<F: FnMut(usize, Move)> Sink for Each<F> {
    #[inline(always)]
    fn take<W: Word, const N: usize>(
        &mut self,
        numbers: &[usize],
        facing: Facing,
        spin: Spin,
        columns: &Columns<W, N>,
    ) {
        for (x, rows) in (0..).zip(&columns[INSIDE]) {
            for (&number, &rows) in numbers.iter().zip(&rows.0) {
                let mut rows: u64 = rows.into();
                while rows != 0 {
                    // The lowest bit is the highest row, and is taken out once it is visited.
                    let y = (W::BITS - 1 - rows.trailing_zeros()) as i8;
                    let location = Location { piece: self.piece, facing, x, y };
                    (self.visit)(number, Move { location, spin });
                    rows &= rows - 1;
                }
            }
        }
    }
}

impl Generator {
    /// By the game's rules. `kernel` changes the speed and nothing else.
    pub const fn new(kernel: Kernel) -> Self {
        Self { kernel, spins: true, spawns_higher: true }
    }

    /// Whether a T's placement is given once for each [`Spin`] that it can lock as, or once as none.
    #[must_use]
    pub const fn with_spins(self, spins: bool) -> Self {
        Self { spins, ..self }
    }

    /// Whether a piece that is blocked in row 19 may appear in row 20.
    #[must_use]
    pub const fn with_higher_spawn(self, spawns_higher: bool) -> Self {
        Self { spawns_higher, ..self }
    }

    /// The moves of `piece`, in a fixed order. Locations that cover the same cells are listed once, as
    /// the [canonical](Location::canonical) one.
    pub fn moves(&self, field: &Field, piece: Piece) -> Vec<Move> {
        let mut moves = Vec::new();
        self.each_on_one(field, piece, |next| moves.push(next));
        moves
    }

    /// Gives `each` the number of every field with each of its [moves](Generator::moves). Those of
    /// one field keep their order, but are mixed with the others'.
    #[inline]
    pub fn each(&self, fields: &[Field], piece: Piece, each: impl FnMut(usize, Move)) {
        self.run(fields, piece, &mut Each { piece, visit: each });
    }

    /// Whether `next`, whose location is canonical, is among the moves on `field`.
    pub(crate) fn has_move(&self, field: &Field, next: Move) -> bool {
        let mut is_found = false;
        self.each_on_one(field, next.location.piece, |legal| is_found |= legal == next);
        is_found
    }

    /// As [`Generator::each`]. Each caller of that compiles the floods of many fields anew, which
    /// takes seconds, and one field needs none of them.
    fn each_on_one(&self, field: &Field, piece: Piece, mut visit: impl FnMut(Move)) {
        let fields = std::slice::from_ref(field);
        let mut sink = Each { piece, visit: |_, next| visit(next) };
        self.kernel.accelerate(
            #[inline(always)]
            || self.flood::<u64, 1>(fields, 0..=usize::MAX, piece, &mut sink),
        );
    }

    /// How many [moves](Generator::moves) the fields have in all.
    pub fn count(&self, fields: &[Field], piece: Piece) -> u64 {
        let mut count = Count(0);
        self.run(fields, piece, &mut count);
        count.0
    }

    /// Floods each field in the narrowest word that holds its stack, since that has the most lanes.
    fn run(&self, fields: &[Field], piece: Piece, sink: &mut impl Sink) {
        self.kernel.accelerate(
            #[inline(always)]
            || {
                const LOW: usize = Flood::<u16, 1>::HIGHEST_STACK;
                const MIDDLE: usize = Flood::<u32, 1>::HIGHEST_STACK;
                let mut left = fields.len();
                let mut lowest_left = 0;
                if fields.len() >= FEWEST_TOGETHER {
                    left -= self.flood::<u16, LANES>(fields, 0..=LOW, piece, sink);
                    if left > 0 {
                        let heights = LOW + 1..=MIDDLE;
                        left -= self.flood::<u32, { LANES / 2 }>(fields, heights, piece, sink);
                    }
                    lowest_left = MIDDLE + 1;
                }
                if left > 0 {
                    self.flood::<u64, 1>(fields, lowest_left..=usize::MAX, piece, sink);
                }
            },
        );
    }

    /// Floods the fields whose stacks have one of these `heights`, `N` at a time. Returns how many they were.
    #[inline(always)]
    fn flood<W: Word, const N: usize>(
        &self,
        fields: &[Field],
        heights: RangeInclusive<usize>,
        piece: Piece,
        sink: &mut impl Sink,
    ) -> usize
    where
        Flood<W, N>: Fill,
    {
        let mut flooded = 0;
        let mut flood = Flood::<W, N>::new();
        let mut resting = [[Rows::NONE; COLUMNS]; 4];
        let mut numbers = [0; N];
        let mut waiting = fields.iter().enumerate();
        loop {
            let mut lanes = 0;
            while lanes < N
                && let Some((number, field)) = waiting.next()
            {
                if heights.contains(&field.max_height()) {
                    flood.set(lanes, field);
                    numbers[lanes] = number;
                    lanes += 1;
                }
            }
            if lanes == 0 {
                return flooded;
            }
            flooded += lanes;
            flood.fill(self.kernel, piece, self.spawns_higher);
            let facings = flood.resting(piece, &mut resting);
            for (facing, resting) in Facing::ALL.into_iter().zip(&resting).take(facings) {
                if self.spins && piece == Piece::T {
                    let by_spin = flood.spins(facing, self.spawns_higher, resting);
                    for (spin, columns) in Spin::ALL.into_iter().zip(&by_spin) {
                        sink.take(&numbers[..lanes], facing, spin, columns);
                    }
                } else {
                    sink.take(&numbers[..lanes], facing, Spin::None, resting);
                }
            }
        }
    }
}
