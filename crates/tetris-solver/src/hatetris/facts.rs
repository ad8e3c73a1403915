//! What the rating knows of a well besides its cells, for 32 wells at once.

#![expect(clippy::needless_range_loop, reason = "a lane is a place in many rows")]

use std::hint::black_box;

use tetris_hatetris::{Piece, Survey, Well};

pub(super) const LANES: usize = Survey::LANES;
type Lanes = [u16; LANES];
type Rows = tetris_rows::Rows<u16, LANES>;

/// Sealed cells are found by so many sweeps each way. A cave that needs more counts as sealed.
const SWEEPS: usize = 2;

/// One above the highest of `rows`.
#[inline(always)]
pub(super) fn height(rows: u16) -> u16 {
    (rows | rows.wrapping_neg()).count_ones() as u16
}

#[repr(align(64))]
pub(super) struct Facts {
    pub(super) columns: [Lanes; Well::WIDTH],
    height: Lanes,
    /// The rows that have an empty cell which no path of empty cells joins to the sky, and how many
    /// cells those are.
    pub(super) sealed_rows: Lanes,
    pub(super) sealed: Lanes,
    /// The rows whose empty cells are not all side by side.
    pub(super) split_rows: Lanes,
    /// The rows that are sealed, split, or have only one empty cell. Few of them are ever cleared.
    pub(super) spoilt_rows: Lanes,
    /// A bit for each piece that could lower the stack, and for each that could clear a row.
    pub(super) lowering: Lanes,
    pub(super) clearing: Lanes,
    /// The [index](Piece::index) of the worst piece, and 4 more than what its best lock adds to the height.
    pub(super) worst: Lanes,
    pub(super) rise: Lanes,
}

impl Facts {
    /// `survey` has taken `wells`.
    #[inline(always)]
    pub(super) fn new(wells: &[Well], survey: &Survey) -> Self {
        let none = [0; LANES];
        let mut facts = Self {
            columns: [none; _],
            height: none,
            sealed_rows: none,
            sealed: none,
            split_rows: none,
            spoilt_rows: none,
            lowering: none,
            clearing: none,
            worst: none,
            rise: none,
        };
        for (lane, well) in wells.iter().enumerate() {
            for (own, &column) in facts.columns.iter_mut().zip(well.columns()) {
                own[lane % LANES] = column;
            }
            let worst = survey.worst(lane);
            facts.worst[lane % LANES] = worst.index() as u16;
            facts.rise[lane % LANES] = survey.least_height(lane, worst) as u16 + 4;
        }
        facts.find_sealed();
        facts.find_split();
        for piece in Piece::ALL {
            black_box(());
            for lane in 0..LANES {
                let least = survey.least_height(lane, piece) as u16;
                facts.lowering[lane] |= u16::from(least < facts.height[lane]) << piece.index();
                facts.clearing[lane] |= u16::from(survey.can_clear(lane, piece)) << piece.index();
            }
        }
        for lane in 0..LANES {
            facts.rise[lane] = facts.rise[lane].saturating_sub(facts.height[lane]);
        }
        facts
    }

    #[inline(always)]
    fn find_split(&mut self) {
        let mut left = !Rows::NONE;
        let mut gaps = Rows::NONE;
        let mut split = Rows::NONE;
        let mut wide = Rows::NONE;
        for column in self.columns.map(tetris_rows::Rows) {
            black_box(());
            split = split | gaps & left & !column;
            wide = wide | !left & !column;
            gaps = gaps | !column;
            left = column;
        }
        self.split_rows = split.0;
        self.spoilt_rows = (split | !wide | tetris_rows::Rows(self.sealed_rows)).0;
    }

    #[inline(always)]
    fn find_sealed(&mut self) {
        let mut open = [tetris_rows::Rows([1; LANES]); Well::WIDTH];
        let mut any = Rows::NONE;
        for x in 0..Well::WIDTH {
            black_box(());
            let free = !tetris_rows::Rows(self.columns[x]);
            open[x] = (open[x] & free).fallen(free);
            any = any | !free;
        }
        for sweep in 0..2 * SWEEPS {
            let mut beside = Rows::NONE;
            for x in 0..Well::WIDTH {
                black_box(());
                let x = if sweep % 2 == 0 { x } else { Well::WIDTH - 1 - x };
                let free = !tetris_rows::Rows(self.columns[x]);
                beside = (open[x] | beside & free).fallen(free);
                beside = beside | beside.up(1) & free;
                open[x] = beside;
            }
        }
        for (column, open) in self.columns.iter().zip(&open) {
            black_box(());
            for lane in 0..LANES {
                let sealed = !column[lane] & !open.0[lane];
                self.sealed_rows[lane] |= sealed;
                self.sealed[lane] += sealed.count_ones() as u16;
            }
        }
        self.height = any.zip(any, |any, _| height(any)).0;
    }
}
