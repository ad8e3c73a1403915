//! Running the network on the placements that are worth its time.

use std::{
    cell::Cell,
    ops::Range,
    sync::{Arc, LazyLock},
};

use arrayvec::ArrayVec;
use tetris_core::{Board, Placement, Size, View};
use tetris_features::{
    Choice, Feature, Kernel, Scorer, Weights,
    unstable::{Shortlist, shortlists},
};
use tetris_nn::{Accumulator, Change, IntegerNetwork};

use super::{
    boards::{Boards, LANES},
    inputs::{self, Inputs},
};

/// The views whose shortlists are made together.
const CHUNK: usize = 64;

/// A rough score with weights near `dt-20`'s. A new hole costs about 15.
static ROUGH: LazyLock<Weights> = LazyLock::new(|| {
    let weights = [
        (Feature::LandingHeight, -2.6),
        (Feature::ErodedCells, 1.4),
        (Feature::Holes, 2.0),
        (Feature::RowTransitions, -2.4),
        (Feature::ColumnTransitions, -6.3),
        (Feature::WellShafts, -2.0),
        (Feature::HoleDepth, -0.4),
        (Feature::RowsWithHoles, -6.0),
        (Feature::Diversity, 0.9),
    ];
    Weights::new(weights).expect("finite and distinct")
});

/// How far a placement's rough score may lie under the best, if the network is to rate it.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Reach {
    pub(super) least: f32,
    /// Added for each row's worth of cells. High stacks are rare, so care costs little there.
    pub(super) per_row: f32,
}

impl Reach {
    /// The rows that count. By then a shortlist has every placement that could be good.
    const ROWS: usize = 8;
}

/// The network of an [`IntegerValueNet`](crate::IntegerValueNet), without its search.
#[derive(Clone, Debug)]
pub struct ValueRater {
    pub(super) size: Size,
    pub(super) reach: Reach,
    network: Arc<IntegerNetwork>,
    /// The network's sums with no input on.
    blank: Accumulator,
    rough: Arc<Scorer>,
    kernel: Kernel,
}

/// The rated placements of some views.
#[derive(Default)]
pub(super) struct Ratings {
    pub(super) placements: Vec<Placement>,
    /// For each, the logarithm of the risk of losing from the board that it leaves.
    pub(super) risks: Vec<f32>,
    /// Where each view's placements end.
    ends: Vec<usize>,
}

impl Ratings {
    /// Where each view's placements lie.
    pub(super) fn lists(&self) -> impl Iterator<Item = Range<usize>> {
        let starts = std::iter::once(0).chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| start..end)
    }

    /// The first placement of `list` with the least risk.
    #[inline]
    pub(super) fn safest(&self, list: Range<usize>) -> Option<Choice> {
        let mut safest = list.start;
        let mut least = f32::INFINITY;
        for (place, &risk) in list.clone().zip(&self.risks[list]) {
            safest = std::hint::select_unpredictable(risk < least, place, safest);
            least = if risk < least { risk } else { least };
        }
        (least < f32::INFINITY).then(|| Choice::new(self.placements[safest], -least))
    }

    /// Lends `work` the ratings that this thread keeps, so that a move allocates nothing.
    pub(super) fn with_spare<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static SPARE: Cell<Vec<Ratings>> = const { Cell::new(Vec::new()) });
        // It is a stack, since a search asks for more while it has some.
        let mut spares = SPARE.take();
        let mut ratings = spares.pop().unwrap_or_default();
        SPARE.set(spares);
        let result = work(&mut ratings);
        let mut spares = SPARE.take();
        spares.push(ratings);
        SPARE.set(spares);
        result
    }
}

impl ValueRater {
    /// The most inputs that are on for any board.
    pub const MOST_ON: usize = inputs::MOST_ON;

    pub(super) fn new(size: Size, reach: Reach, network: IntegerNetwork, kernel: Kernel) -> Self {
        let rough = Scorer::new(&ROUGH, kernel).into();
        let blank = network.accumulator();
        Self { size, reach, network: network.on(kernel).into(), blank, rough, kernel }
    }

    /// Its layers.
    pub fn network(&self) -> &IntegerNetwork {
        &self.network
    }

    /// The same rater with another network of the same shape.
    #[must_use]
    pub fn with_network(&self, network: IntegerNetwork) -> Self {
        Self {
            blank: network.accumulator(),
            network: network.on(self.kernel).into(),
            ..self.clone()
        }
    }

    /// Runs on `kernel`, which changes the speed and nothing else.
    #[must_use]
    pub fn on(&self, kernel: Kernel) -> Self {
        Self::new(self.size, self.reach, self.network().clone(), kernel)
    }

    pub(super) fn kernel(&self) -> Kernel {
        self.kernel
    }

    pub(super) fn rough(&self) -> &Scorer {
        &self.rough
    }

    /// For each view, the safest placement of its shortlist. Its score is minus the network's output.
    pub fn best(&self, views: &[View<'_>], best: &mut [Option<Choice>]) {
        Ratings::with_spare(|ratings| {
            self.rate(views, ratings);
            for (best, list) in best.iter_mut().zip(ratings.lists()) {
                *best = ratings.safest(list);
            }
        });
    }

    /// Hands `each` the number of every board, and the inputs that are on for it or its mirror image.
    pub fn inputs_of(&self, boards: &[Board], mirrored: bool, each: &mut dyn FnMut(usize, &[u16])) {
        let width = self.size.width();
        let mut inputs = Inputs::new();
        for (chunk, some) in boards.chunks(LANES).enumerate() {
            let mut lanes = Boards::EMPTY;
            for (lane, board) in some.iter().enumerate() {
                lanes.set(lane, board, width);
            }
            if mirrored {
                lanes.mirror(width);
            }
            self.work_out(&mut lanes, &mut inputs);
            for lane in 0..some.len() {
                let on: ArrayVec<u16, { Self::MOST_ON }> = inputs.on(lane).collect();
                each(chunk * LANES + lane, &on);
            }
        }
    }

    /// Sets `ratings` to the shortlist of each view.
    pub(super) fn rate(&self, views: &[View<'_>], ratings: &mut Ratings) {
        let is_of_size = |view: &View<'_>| view.board().rules().size() == self.size;
        assert!(views.iter().all(is_of_size), "the network was made for another board");
        ratings.placements.clear();
        ratings.risks.clear();
        ratings.ends.clear();
        let width = self.size.width();
        let per_cell = self.reach.per_row / width as f32;
        let mut boards = Boards::EMPTY;
        let mut inputs = Inputs::new();
        for views in views.chunks(CHUNK) {
            let mut reaches = [0.0; CHUNK];
            for (reach, view) in reaches.iter_mut().zip(views) {
                *reach = self.reach.least
                    + per_cell * view.board().cells().min(Reach::ROWS * width) as f32;
            }
            let mut lists = [Shortlist::default(); CHUNK];
            shortlists(&self.rough, views, &reaches, &mut lists);
            for (view, list) in views.iter().zip(lists) {
                for placement in list.placements(view) {
                    let lane = ratings.placements.len() % LANES;
                    match width {
                        // A constant width unrolls the loop over columns.
                        10 => boards.set_after(lane, view.board(), placement, 10),
                        _ => boards.set_after(lane, view.board(), placement, width),
                    }
                    ratings.placements.push(placement);
                    if lane == LANES - 1 {
                        self.rate_boards(&mut boards, &mut inputs, ratings);
                    }
                }
                ratings.ends.push(ratings.placements.len());
            }
        }
        self.rate_boards(&mut boards, &mut inputs, ratings);
    }

    /// Adds the risks of the placements that have none yet, whose boards are the first of `boards`.
    fn rate_boards(&self, boards: &mut Boards, inputs: &mut Inputs, ratings: &mut Ratings) {
        let count = ratings.placements.len() - ratings.risks.len();
        if count == 0 {
            return;
        }
        self.work_out(boards, inputs);
        let changes: [Change<'_>; LANES] = std::array::from_fn(|lane| inputs.change(lane));
        let mut risks = [0.0; LANES];
        self.network.outputs(&self.blank, &changes[..count], &mut risks);
        ratings.risks.extend_from_slice(&risks[..count]);
    }

    #[inline(never)]
    fn work_out(&self, boards: &mut Boards, inputs: &mut Inputs) {
        self.kernel.accelerate(
            #[inline(always)]
            || {
                boards.clear_rows(self.size.width());
                inputs.work_out(boards, self.size);
            },
        );
    }
}
