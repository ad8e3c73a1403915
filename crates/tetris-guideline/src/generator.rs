//! The moves of a piece, on one field or on many.

use std::ops::RangeInclusive;

use tetris_core::Piece;
use tetris_cpu::Kernel;
use tetris_rows::{Rows, Word, keep_loop_scalar};

use crate::{
    Facing, Field, Input, Location, Move, Spin, Steered,
    flood::{COLUMNS, Columns, Fill, Flood, INSIDE, LANES},
    movement::{HigherSpawn, Movement, SpinRule},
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
    movement: Movement,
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

#[inline(always)]
fn has_any<W: Word, const N: usize>(columns: &Columns<W, N>) -> bool {
    let mut all = Rows::NONE;
    for &rows in &columns[INSIDE] {
        keep_loop_scalar();
        all = all | rows;
    }
    all.any()
}

impl Generator {
    /// By the usual rules; [`RuleSet::generator`](crate::RuleSet::generator) gives one for any others.
    /// `kernel` changes the speed and nothing else.
    pub const fn new(kernel: Kernel) -> Self {
        Self::with_movement(kernel, Movement::USUAL)
    }

    pub(crate) const fn with_movement(kernel: Kernel, movement: Movement) -> Self {
        Self { kernel, spins: true, movement }
    }

    /// Whether a placement is given once for each [`Spin`] that it can lock as, or once as none.
    #[must_use]
    pub const fn with_spins(self, spins: bool) -> Self {
        Self { spins, ..self }
    }

    /// Whether a piece that is blocked where it should appear may appear one row higher.
    #[must_use]
    pub const fn with_higher_spawn(mut self, spawns_higher: bool) -> Self {
        self.movement.higher_spawn =
            if spawns_higher { HigherSpawn::OneRow } else { HigherSpawn::Never };
        self
    }

    /// Whether the last lock cleared a row. Some rules then let a blocked piece appear higher.
    #[must_use]
    pub const fn after_clear(mut self, is_after_clear: bool) -> Self {
        self.movement.is_after_clear = is_after_clear;
        self
    }

    /// `piece` as it appears, to be steered by keys; `None` if it is blocked out.
    pub fn steer(&self, field: &Field, piece: Piece) -> Option<Steered> {
        Steered::by(self.movement, field, piece)
    }

    /// The fewest keys after which a hard drop makes `goal`; `None` if there are none.
    pub fn route(&self, field: &Field, goal: Move) -> Option<Vec<Input>> {
        self.steer(field, goal.location.piece)?.route(field, goal)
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

    /// The move on `field` that is played for `next`, whose location is canonical. See
    /// [`RuleSet::resolve`](crate::RuleSet::resolve).
    pub(crate) fn resolve(&self, field: &Field, next: Move) -> Option<Move> {
        if self.is_plain_drop(field, next) {
            return Some(next);
        }
        let mut is_legal = false;
        let mut best_in_same_place = None;
        self.each_on_one(field, next.location.piece, |legal| {
            is_legal |= legal == next;
            if legal.location == next.location {
                best_in_same_place = best_in_same_place.max(Some(legal));
            }
        });
        if is_legal {
            return Some(next);
        }
        best_in_same_place.filter(|_| self.movement.spins != SpinRule::TCorners)
    }

    /// Whether `next` falls straight down from open air to where it rests. Most moves do, and need
    /// no flood to be checked.
    fn is_plain_drop(&self, field: &Field, next: Move) -> bool {
        // A piece that turns where it appears reaches two rows below its centre, and may kick down.
        let has_open_air = field.max_height() as i8 + 4 <= self.movement.spawn_row;
        let is_under_sky = |(x, y): (i8, i8)| field.columns()[x as usize] << y == 0;
        next.spin == Spin::None
            && has_open_air
            && field.fits(next.location)
            && !field.fits(next.location.moved(0, -1))
            && next.location.cells().into_iter().all(is_under_sky)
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
        Flood<W, N>: Fill<W, N>,
    {
        let can_spin =
            self.spins && (piece == Piece::T || self.movement.spins != SpinRule::TCorners);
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
            flood.fill(self.kernel, piece, self.movement);
            let facings = flood.resting(piece, self.movement, &mut resting);
            for (facing, resting) in Facing::ALL.into_iter().zip(&resting).take(facings) {
                let by_spin;
                let groups: &[Columns<W, N>] = if can_spin {
                    by_spin =
                        flood.sort_by_spin(self.kernel, piece, facing, self.movement, resting);
                    &by_spin
                } else {
                    std::slice::from_ref(resting)
                };
                for (spin, columns) in Spin::ALL.into_iter().zip(groups) {
                    if spin == Spin::None || has_any(columns) {
                        sink.take(&numbers[..lanes], facing, spin, columns);
                    }
                }
            }
        }
    }
}
