//! Every lock of every piece, by flood fill over bits, in many wells at once.
//!
//! For each shape and each column of its left edge, a word has a bit for each row of its bottom edge.
//! Above the bar a piece can go anywhere, and no turn from there gets it further than a straight fall
//! would, so sixteen rows serve. A bare `black_box(())` emits no instruction: it keeps the compiler
//! from vectorising across columns instead of wells.

use std::hint::black_box;

use tetris_core::Piece;
use tetris_cpu::Kernel;

use crate::{
    Well,
    shapes::{ORDER, SHAPES, Shape, distinct},
};

const LANES: usize = 32;
type Rows = tetris_rows::Rows<u16, LANES>;
/// With room to look past either wall, where nothing fits.
type Columns = [Rows; 16];

fn all(word: u16) -> Rows {
    tetris_rows::Rows([word; LANES])
}

/// Where each piece can lock in up to 32 wells, and so which the enemy deals.
///
/// ```
/// use tetris_hatetris::{Kernel, Piece, Survey, Well};
///
/// let mut survey = Survey::new(Kernel::fastest());
/// survey.take(&[Well::default()]);
/// assert_eq!((survey.worst(0), survey.least_height(0, Piece::I)), (Piece::S, 1));
/// let mut outcomes = 0;
/// survey.outcomes(0, Piece::S, |_| outcomes += 1);
/// assert_eq!(outcomes, 17);
/// ```
#[derive(Clone, Debug)]
#[repr(align(64))]
pub struct Survey {
    filled: Columns,
    /// The rows that are full left of each column, and from it on.
    before: Columns,
    after: Columns,
    free: [Columns; 4],
    reached: [Columns; 4],
    /// By piece and distinct shape: the locks below the bar.
    locks: [[[Rows; Well::WIDTH]; 4]; 7],
    least: [Rows; 7],
    /// By piece: the rows in which some lock clears.
    clears: [Rows; 7],
    wells: [Well; LANES],
    kernel: Kernel,
}

impl Survey {
    /// The most wells at once.
    pub const LANES: usize = LANES;

    /// `kernel` changes the speed and nothing else.
    pub fn new(kernel: Kernel) -> Box<Self> {
        let none = [Rows::NONE; 16];
        Box::new(Self {
            filled: none,
            before: none,
            after: none,
            free: [none; 4],
            reached: [none; 4],
            locks: [[[Rows::NONE; _]; 4]; 7],
            least: [Rows::NONE; 7],
            clears: [Rows::NONE; 7],
            wells: [Well::default(); _],
            kernel,
        })
    }

    /// Floods `wells`, each in the lane of its place.
    ///
    /// # Panics
    /// If they are more than [`Survey::LANES`].
    pub fn take(&mut self, wells: &[Well]) {
        self.wells[..wells.len()].copy_from_slice(wells);
        for (lane, well) in wells.iter().enumerate() {
            for (filled, column) in self.filled.iter_mut().zip(well.0) {
                filled.0[lane % LANES] = column;
            }
        }
        self.kernel.accelerate(
            #[inline(always)]
            || {
                self.before[0] = all(!0);
                self.after[Well::WIDTH] = all(!0);
                let mut any = Rows::NONE;
                for x in 0..Well::WIDTH {
                    black_box(());
                    self.before[x + 1] = self.before[x] & self.filled[x];
                    self.after[9 - x] = self.after[10 - x] & self.filled[9 - x];
                    any = any | self.filled[x];
                }
                let height = any.zip(any, |any, _| (any | any.wrapping_neg()).count_ones() as u16);
                for piece in Piece::ALL {
                    self.flood(piece);
                    self.lock(piece, height);
                }
            },
        );
    }

    #[inline(always)]
    fn flood(&mut self, piece: Piece) {
        let shapes = &SHAPES[piece.index()][..if piece == Piece::O { 1 } else { 4 }];
        for (turns, shape) in shapes.iter().enumerate() {
            for x in 0..Well::WIDTH {
                black_box(());
                let mut blocked = all(if x + shape.width <= Well::WIDTH { 0 } else { !0 });
                for (dx, dy) in shape.cells {
                    blocked = blocked | self.filled[(x + dx) % 16].up(-((dy % 4) as i8));
                }
                self.free[turns][x] = !blocked;
                self.reached[turns][x] = (!blocked & all(1)).fallen(!blocked);
            }
        }
        // Round and round, until each shape in turn has gained nothing.
        let mut unchanged = 0;
        for turns in (0..shapes.len()).cycle() {
            let earlier = (turns + shapes.len() - 1) % shapes.len();
            let up = shapes[turns].bottom as i8 - shapes[earlier].bottom as i8;
            let beside = shapes[earlier].left.wrapping_sub(shapes[turns].left);
            let gained = match up {
                -2 => self.spread(turns, earlier, beside, -2),
                -1 => self.spread(turns, earlier, beside, -1),
                0 => self.spread(turns, earlier, beside, 0),
                1 => self.spread(turns, earlier, beside, 1),
                _ => self.spread(turns, earlier, beside, 2),
            };
            unchanged = if gained { 0 } else { unchanged + 1 };
            if unchanged == shapes.len() {
                return;
            }
        }
    }

    /// Adds what one move leads to: a turn from the `earlier` shape, a slide or a fall. Returns whether
    /// that was anything.
    #[inline(always)]
    fn spread(&mut self, turns: usize, earlier: usize, beside: usize, up: i8) -> bool {
        let mut gained = Rows::NONE;
        let mut left = Rows::NONE;
        for x in 0..Well::WIDTH {
            black_box(());
            let turned = self.reached[earlier % 4][x.wrapping_add(beside) % 16].up(up);
            let free = self.free[turns % 4][x];
            let reached = &mut self.reached[turns % 4];
            let old = reached[x];
            left = (old | (left | reached[x + 1] | turned) & free).fallen(free);
            reached[x] = left;
            gained = gained | left & !old;
        }
        gained.any()
    }

    /// Finds the locks, and the least height that they leave in wells of this `height`.
    #[inline(always)]
    fn lock(&mut self, piece: Piece, height: Rows) {
        let shapes = &SHAPES[piece.index()][..distinct(piece)];
        let flattest = shapes.iter().map(|shape| shape.height).min().unwrap_or(0);
        let mut least = all((Well::HEIGHT + flattest) as u16);
        let mut clears = Rows::NONE;
        for (turns, shape) in shapes.iter().enumerate() {
            let twin = if shapes.len() == 2 { turns + 2 } else { turns };
            let below_bar = all(!0 << (shape.height - 1));
            // The locks that clear no row or more, one or more, and so on.
            let mut clearing = [Rows::NONE; 5];
            for x in 0..=Well::WIDTH - shape.width {
                black_box(());
                let reached = self.reached[turns % 4][x] | self.reached[twin % 4][x];
                let resting = reached & !self.free[turns % 4][x].up(1);
                let safe = resting & below_bar;
                self.locks[piece.index()][turns % 4][x] = safe;
                let [one, two, three, four] = self.completed(shape, x);
                let (low, high) = (one & two, three & four);
                let (either, other) = (one | two, three | four);
                clearing[0] = clearing[0] | resting;
                clearing[1] = clearing[1] | safe & (either | other);
                clearing[2] = clearing[2] | safe & (low | high | either & other);
                clearing[3] = clearing[3] | safe & (low & other | high & either);
                clearing[4] = clearing[4] | safe & low & high;
            }
            clears = clears | clearing[1];
            for (lines, &rows) in clearing[..=shape.height].iter().enumerate() {
                black_box(());
                let left = rows.zip(height, |rows, height| {
                    let mut above = rows | rows >> 1;
                    above |= above >> 2;
                    above |= above >> 4;
                    above |= above >> 8;
                    let top = (!above).count_ones() as u16 + shape.height as u16;
                    if rows == 0 { u16::MAX } else { top.max(height).wrapping_sub(lines as u16) }
                });
                least = least.zip(left, u16::min);
            }
        }
        self.least[piece.index()] = least;
        self.clears[piece.index()] = clears;
    }

    /// For each row of `shape` with its left edge in column `x`, where its bottom edge must be to fill that row up.
    #[inline(always)]
    fn completed(&self, shape: &Shape, x: usize) -> [Rows; 4] {
        macro_rules! rows {
            ($($dy:literal)*) => {[$({
                let (first, end) = shape.rows[$dy];
                // Nothing is full before the last place, which stands for a row that the shape lacks.
                let first = if $dy < shape.height { x + first } else { 15 };
                (self.before[first % 16] & self.after[(x + end) % 16]).up(-$dy)
            }),*]};
        }
        rows!(0 1 2 3)
    }

    /// The least height that `piece` can leave in a lane's well. One that must end the game leaves 17 to 20.
    #[inline]
    pub fn least_height(&self, lane: usize, piece: Piece) -> usize {
        self.least[piece.index()].0[lane].into()
    }

    /// Whether `piece` can clear a row of a lane's well.
    #[inline]
    pub fn can_clear(&self, lane: usize, piece: Piece) -> bool {
        self.clears[piece.index()].0[lane] != 0
    }

    /// The piece whose [least height](Survey::least_height) is greatest, which the enemy deals unless that
    /// could lead to a well that has been seen.
    #[inline]
    pub fn worst(&self, lane: usize) -> Piece {
        let rank = |(place, piece): (usize, Piece)| self.least_height(lane, piece) * 8 + 7 - place;
        ORDER[7 - ORDER.into_iter().enumerate().map(rank).fold(0, usize::max) % 8]
    }

    /// The piece that the enemy deals, given how often the game has had each well.
    pub fn dealt(&self, lane: usize, visits: impl Fn(&Well) -> u32) -> Piece {
        let most_visits = |piece| {
            let mut most = 0;
            self.outcomes(lane, piece, |outcome| most = most.max(visits(&outcome)));
            most
        };
        let worst = self.worst(lane);
        if most_visits(worst) == 0 {
            return worst;
        }
        let rank = |&piece: &Piece| {
            (most_visits(piece), std::cmp::Reverse(self.least_height(lane, piece)))
        };
        ORDER.into_iter().min_by_key(rank).unwrap_or(worst)
    }

    /// Gives `each` the well after every lock of `piece` that does not end the game, in a fixed order.
    #[inline]
    pub fn outcomes(&self, lane: usize, piece: Piece, mut each: impl FnMut(Well)) {
        let shapes = &SHAPES[piece.index()][..distinct(piece)];
        for (shape, locks) in shapes.iter().zip(&self.locks[piece.index()]) {
            for (x, locks) in locks[..=Well::WIDTH - shape.width].iter().enumerate() {
                let mut rows = locks.0[lane];
                while rows != 0 {
                    each(self.wells[lane].after(shape, x, rows & rows.wrapping_neg()));
                    rows &= rows - 1;
                }
            }
        }
    }
}
