//! Whether some pieces could cover the gaps at all, if their order and their paths did not matter.
//!
//! Most positions fail this test, which is far cheaper than playing them out. A piece may be split by
//! rows that are cleared before it is placed, so each shape is tried with every choice of rows. That
//! idea is from solution-finder and from MinusKelvin's pcf.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use tetris_guideline::Piece;

use crate::{
    Goal,
    gaps::{BOTTOM_ROW, COLUMN, COLUMN_BITS, Gaps},
    shapes::Shape,
    supply::Supply,
};

/// With fewer pieces than this, tiling again is quicker than remembering.
const FEWEST_REMEMBERED: usize = 3;

/// Every tile whose first cell is in one row. The first cell is the lowest of the leftmost column.
/// A set of these tiles is a `u128`.
struct Tiles {
    tiles: Vec<(Piece, u64)>,
    /// For each of four columns and each set of gaps in it, the tiles that need no other cell there.
    fitting: [[u128; 1 << COLUMN_BITS]; 4],
    /// The tiles of each piece.
    of_piece: [u128; 7],
}

impl Tiles {
    fn starting_in(row: u32) -> &'static Self {
        static ALL: [OnceLock<Tiles>; Goal::MOST_LINES] = [const { OnceLock::new() }; _];
        ALL[row as usize].get_or_init(|| Self::new(row))
    }

    fn new(first_row: u32) -> Self {
        let mut tiles = Vec::new();
        for piece in Piece::ALL {
            for &shape in Shape::all_of(piece) {
                let choices = (0..=COLUMN).filter(|rows| rows.count_ones() == shape.height);
                let spread = choices.map(|rows| spread_over(shape, rows));
                tiles.extend(
                    spread
                        .filter(|cells| cells.trailing_zeros() == first_row)
                        .map(|cells| (piece, cells)),
                );
            }
        }
        let mut fitting = [[0; 1 << COLUMN_BITS]; 4];
        let mut of_piece = [0; 7];
        for (number, &(piece, cells)) in tiles.iter().enumerate() {
            let bit = 1u128.checked_shl(number as u32).expect("no row starts more than 128 tiles");
            of_piece[piece.index()] |= bit;
            for (x, by_gaps) in (0..).zip(&mut fitting) {
                let needed = cells >> (COLUMN_BITS * x) & COLUMN;
                for (gaps, set) in (0..).zip(by_gaps) {
                    *set |= if needed & !gaps == 0 { bit } else { 0 };
                }
            }
        }
        Self { tiles, fitting, of_piece }
    }

    /// Those that fit at the left end of `gaps`, and of which `supply` has a piece.
    fn usable(&self, gaps: u64, supply: Supply) -> u128 {
        let mut usable = 0;
        for (piece, tiles) in Piece::ALL.into_iter().zip(self.of_piece) {
            usable |= if supply.count(piece) > 0 { tiles } else { 0 };
        }
        for (x, by_gaps) in (0..).zip(&self.fitting) {
            usable &= by_gaps[(gaps >> (COLUMN_BITS * x) & COLUMN) as usize];
        }
        usable
    }
}

/// The cells of `shape` if its rows are the set bits of `rows`.
fn spread_over(shape: Shape, rows: u64) -> u64 {
    let row = |y| (0..COLUMN_BITS).filter(|row| rows >> row & 1 == 1).nth(y as usize);
    let bit =
        |&(x, y): &(u32, u32)| 1 << (COLUMN_BITS * x + row(y).expect("there are enough rows"));
    shape.cells.iter().map(bit).sum()
}

/// Whether the pieces can make up the difference between the gaps of even and of odd columns, which
/// no clear changes. In pairs of cells, an L or a J always makes up one, a T none or one, and an I none
/// or two. Other pieces make up none.
fn has_column_parity(gaps: Gaps, supply: Supply) -> bool {
    const EVEN_COLUMNS: u64 = BOTTOM_ROW / ((1 << COLUMN_BITS) + 1) * COLUMN;
    let pieces = gaps.pieces() as u32;
    let pairs = (gaps.0 & EVEN_COLUMNS).count_ones().abs_diff(2 * pieces);
    let (hooks, ts) = (supply.count(Piece::L) + supply.count(Piece::J), supply.count(Piece::T));
    let may_leave_a_hook = hooks > 0 && supply.len() > pieces;
    let has_choice = ts > 0 || may_leave_a_hook;
    pairs <= hooks + ts + 2 * supply.count(Piece::I) && (has_choice || pairs % 2 == hooks % 2)
}

#[derive(Default)]
pub(crate) struct Tiler {
    /// The answers so far, for gaps that are pushed against the left wall.
    known: FxHashMap<(u64, Supply), bool>,
}

impl Tiler {
    pub(crate) fn len(&self) -> usize {
        self.known.len()
    }

    /// Whether some of the pieces of `supply` cover the gaps exactly.
    pub(crate) fn can_cover(&mut self, gaps: Gaps, supply: Supply) -> bool {
        if gaps == Gaps::NONE {
            return true;
        }
        if !has_column_parity(gaps, supply) {
            return false;
        }
        let first = gaps.0.trailing_zeros();
        let cells = gaps.0 >> (first - first % COLUMN_BITS);
        let tiles = Tiles::starting_in(first % COLUMN_BITS);
        let mut usable = tiles.usable(cells, supply);
        let is_remembered = usable != 0 && gaps.pieces() >= FEWEST_REMEMBERED;
        if is_remembered && let Some(&known) = self.known.get(&(cells, supply)) {
            return known;
        }
        let mut is_covered = false;
        while usable != 0 && !is_covered {
            let (piece, tile) = tiles.tiles[usable.trailing_zeros() as usize];
            usable &= usable - 1;
            is_covered = self.can_cover(Gaps(cells & !tile), supply.without(piece));
        }
        if is_remembered {
            self.known.insert((cells, supply), is_covered);
        }
        is_covered
    }
}
