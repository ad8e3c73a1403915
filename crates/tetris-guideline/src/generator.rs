//! The moves of a piece, on one field or on many.

use tetris_core::Piece;
use tetris_cpu::Kernel;
use tetris_rows::{Rows, Word};

use crate::{
    Facing, Field, Location, Move, Spin,
    flood::{Columns, Fill, Flood, INSIDE, LANES},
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

/// Where a flood's results go.
trait Sink {
    /// `numbers` has the field of each lane in use.
    fn take<W: Word, const N: usize>(
        &mut self,
        numbers: &[usize],
        facing: Facing,
        spin: Spin,
        columns: &Columns<W, N>,
    );
}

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
            std::hint::black_box(());
            counts = counts.zip(rows, |count, rows| count.plus(rows.count()));
        }
        let counts = std::hint::black_box(counts.0);
        self.0 +=
            counts[..numbers.len()].iter().fold(W::ZERO, |sum, &count| sum.plus(count)).into();
    }
}

struct Each<F>(Piece, F);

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
                    let y = (W::BITS - 1 - rows.trailing_zeros()) as i8;
                    self.1(
                        number,
                        Move { location: Location { piece: self.0, facing, x, y }, spin },
                    );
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

    /// Each distinct set of cells once, by its [canonical](Location::canonical) name, in a fixed order.
    pub fn moves(&self, field: &Field, piece: Piece) -> Vec<Move> {
        let mut moves = Vec::new();
        self.each(std::slice::from_ref(field), piece, |_, next| moves.push(next));
        moves
    }

    /// Gives `each` the number of every field with each of its [moves](Generator::moves). Those of
    /// one field keep their order, but are mixed with the others'.
    #[inline]
    pub fn each(&self, fields: &[Field], piece: Piece, each: impl FnMut(usize, Move)) {
        self.run(fields, piece, &mut Each(piece, each));
    }

    /// How many [moves](Generator::moves) the fields have in all.
    pub fn count(&self, fields: &[Field], piece: Piece) -> u64 {
        let mut count = Count(0);
        self.run(fields, piece, &mut count);
        count.0
    }

    fn run(&self, fields: &[Field], piece: Piece, sink: &mut impl Sink) {
        self.kernel.accelerate(
            #[inline(always)]
            || {
                // A few fields are faster one by one.
                let [low, middle] = [Flood::<u16, 1>::HIGHEST, Flood::<u32, 1>::HIGHEST]
                    .map(|highest| (fields.len() >= 4).then_some(highest));
                let is_above = |field: &Field, highest| Some(field.max_height()) > highest;
                let mut left = fields.len();
                if low.is_some() {
                    left -= self.flood::<u16, LANES>(
                        fields,
                        |field| !is_above(field, low),
                        piece,
                        sink,
                    );
                }
                if low.is_some() && left > 0 {
                    let wanted = |field: &Field| is_above(field, low) && !is_above(field, middle);
                    left -= self.flood::<u32, { LANES / 2 }>(fields, wanted, piece, sink);
                }
                if left > 0 {
                    self.flood::<u64, 1>(fields, |field| is_above(field, middle), piece, sink);
                }
            },
        );
    }

    /// Floods the fields that are `wanted`, `N` at a time. Returns how many they were.
    #[inline(always)]
    fn flood<W: Word, const N: usize>(
        &self,
        fields: &[Field],
        wanted: impl Fn(&Field) -> bool,
        piece: Piece,
        sink: &mut impl Sink,
    ) -> usize
    where
        Flood<W, N>: Fill,
    {
        let mut flooded = 0;
        let mut flood = Flood::<W, N>::new();
        let mut resting = [[Rows::NONE; 16]; 4];
        let mut numbers = [0; N];
        let mut waiting = fields.iter().enumerate();
        loop {
            let mut lanes = 0;
            while lanes < N
                && let Some((number, field)) = waiting.next()
            {
                if wanted(field) {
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
                    for (spin, columns) in
                        Spin::ALL.into_iter().zip(&flood.spins(facing, self.spawns_higher, resting))
                    {
                        sink.take(&numbers[..lanes], facing, spin, columns);
                    }
                } else {
                    sink.take(&numbers[..lanes], facing, Spin::None, resting);
                }
            }
        }
    }
}
