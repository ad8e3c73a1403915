//! A network that rates the board after a move by the logarithm of its risk of losing.

mod inputs;
mod shortlist;

use std::sync::Arc;

use arrayvec::ArrayVec;
use tetris_core::{Board, Landing, Placement, Size, View};
use tetris_features::{Choice, Kernel, Scorer};
use tetris_nn::{Input, Lane, Network, Scratch};

pub use inputs::BoardInputs;
use inputs::{MEASURED, OF_MOVE, Plan, Surface, VALUES, WEIGHTS};

use crate::{
    BrainError, Evaluator,
    evaluator::{best_of, finite, placement_at},
    scratch::with_scratch,
};

/// A value network. A move's score is minus the network's output for the board that it leaves.
///
/// Its methods panic on a board of another size; [`Brain::check`](crate::Brain::check) tells first.
#[derive(Clone, Debug)]
pub struct ValueNet {
    size: Size,
    hidden: Vec<usize>,
    shortlist: usize,
    network: Arc<Network>,
    scorer: Arc<Scorer>,
    kernel: Kernel,
}

impl PartialEq for ValueNet {
    fn eq(&self, other: &Self) -> bool {
        (self.size, self.shortlist) == (other.size, other.shortlist)
            && self.network == other.network
    }
}

/// The first layer's sums over the columns left of each column, and over those from it on. A move
/// that clears nothing then costs only the few columns that it touches.
struct Ground {
    surface: Surface,
    lanes: usize,
    /// `width + 1` sums from the left, then as many from the right.
    sums: ArrayVec<Lane, { 2 * 17 * Network::WIDEST / Lane::UNITS }>,
}

impl ValueNet {
    /// A network for boards of `size`, with `hidden` units in each hidden layer and zero weights.
    ///
    /// # Errors
    /// If its layers are out of range.
    pub fn new(size: Size, hidden: Vec<usize>) -> Result<Self, BrainError> {
        let network =
            Network::new(&[&[Plan::new(size).inputs()], &hidden[..], &[1]].concat())?.into();
        let kernel = Kernel::fastest();
        Ok(Self {
            size,
            hidden,
            shortlist: Placement::MOST,
            network,
            scorer: Scorer::new(&WEIGHTS, kernel).into(),
            kernel,
        })
    }

    /// Rates only the `shortlist` best placements by a rough linear score, and at least one. The
    /// others score below them all, in the rough order. Most placements are plainly bad, so this is
    /// several times faster. By default all are rated.
    #[must_use]
    pub fn with_shortlist(self, shortlist: usize) -> Self {
        Self { shortlist: shortlist.clamp(1, Placement::MOST), ..self }
    }

    /// How many placements it rates.
    pub fn shortlist(&self) -> usize {
        self.shortlist
    }

    /// The only board that it can play.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The units of each hidden layer.
    pub fn hidden(&self) -> &[usize] {
        &self.hidden
    }

    /// Its layers.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// Its layers, to train. They must keep their shape.
    pub fn network_mut(&mut self) -> &mut Network {
        Arc::make_mut(&mut self.network)
    }

    /// The same shape with other parameters.
    ///
    /// # Errors
    /// If their number is wrong, or one is out of range.
    pub fn with_parameters(&self, parameters: &[f32]) -> Result<Self, BrainError> {
        BrainError::check_numbers(parameters, self.network.count(), BrainError::LARGEST_WEIGHT)?;
        Ok(Self {
            network: self.network.with_parameters(parameters.iter().copied()).into(),
            ..self.clone()
        })
    }

    /// Runs on `kernel`, which changes the speed and nothing else.
    #[must_use]
    pub fn on(self, kernel: Kernel) -> Self {
        Self { scorer: Scorer::new(&WEIGHTS, kernel).into(), kernel, ..self }
    }

    /// What the network sees of the board after a move.
    pub fn inputs(&self, after: &Board, landing: Landing) -> BoardInputs {
        let mut values = [0.0; VALUES];
        for (value, (feature, scale)) in values.iter_mut().zip(WEIGHTS.iter().skip(OF_MOVE)) {
            *value = scale * feature.value(after, landing);
        }
        BoardInputs { plan: Plan::new(self.size), surface: Surface::of(after), values }
    }

    /// [`Evaluator::scores`] for several pieces on one board, which share part of the work.
    fn rate(&self, views: &[View<'_>], mut rated: impl FnMut(usize, [f32; Placement::MOST])) {
        let rated: &mut dyn FnMut(usize, [f32; Placement::MOST]) = &mut rated;
        let board = views[0].board();
        assert_eq!(board.rules().size(), self.size, "the network was made for another board");
        with_scratch(|scratch| {
            self.kernel.accelerate(
                #[inline(always)]
                || {
                    let mut ground =
                        Ground { surface: Surface::of(board), lanes: 0, sums: ArrayVec::new() };
                    self.survey(&mut ground, scratch);
                    let mut terms = [[0.0; 64]; MEASURED.len()];
                    for (i, view) in views.iter().enumerate() {
                        rated(i, self.rate_piece(view, &ground, &mut terms, scratch));
                    }
                },
            );
        });
    }

    #[inline(always)]
    fn rate_piece(
        &self,
        view: &View<'_>,
        ground: &Ground,
        terms: &mut [[f32; 64]; MEASURED.len()],
        scratch: &mut Scratch,
    ) -> [f32; Placement::MOST] {
        const UNRATED: f32 = -1e6;
        let (board, shapes) = (view.board(), view.piece().shapes());
        let count = shapes.iter().map(|shape| board.width() + 1 - shape.width()).sum();
        let mut scores = self.scorer.scores_and_terms(view, terms);
        let (ranks, mut listed) = (shortlist::ranks(&scores, terms, count), 0u64);
        for slot in 0..Placement::MOST {
            let safe = scores[slot] > f32::NEG_INFINITY;
            listed |= u64::from(safe & (ranks[slot] < self.shortlist as i32)) << slot;
            scores[slot] = if safe { UNRATED - ranks[slot] as f32 } else { f32::NEG_INFINITY };
        }
        while listed != 0 {
            let slot = listed.trailing_zeros() as usize;
            listed &= listed - 1;
            let (placement, cleared) = (placement_at(view, slot), terms[0][slot] > 0.0);
            let values = std::array::from_fn(|i| terms[OF_MOVE + i][slot]);
            scores[slot] =
                finite(-self.risk(board, ground, placement, cleared, values, scratch)).max(UNRATED);
        }
        scores
    }

    #[inline(always)]
    fn survey(&self, ground: &mut Ground, scratch: &mut Scratch) {
        let (plan, width, network) = (Plan::new(self.size), self.size.width(), &*self.network);
        ground.lanes = network.first_biases().len();
        for from_left in [true, false] {
            for &bias in network.first_biases() {
                ground.sums.push(if from_left { bias } else { Lane::ZERO });
            }
            for i in 0..width {
                // A column's contour input also depends on the next one, so it is added a step late.
                let (x, behind) =
                    if from_left { (i, i.wrapping_sub(1)) } else { (width - 1 - i, width - i) };
                let [height, cover] = plan.stack(&ground.surface, x);
                let ones =
                    [height, cover, if i > 0 { plan.contour(&ground.surface, behind) } else { 0 }];
                let (so_far, sums) =
                    (&ground.sums[ground.sums.len() - ground.lanes..], scratch.sums(network));
                network.sum([so_far], Input::ones(&ones[..if i > 0 { 3 } else { 2 }]), sums);
                for &lane in &*sums {
                    ground.sums.push(lane);
                }
            }
        }
    }

    /// The network's output after a move that does not lose.
    #[inline(always)]
    fn risk(
        &self,
        board: &Board,
        ground: &Ground,
        placement: Placement,
        cleared: bool,
        values: [f32; VALUES],
        scratch: &mut Scratch,
    ) -> f32 {
        let (plan, width, mut surface) = (Plan::new(self.size), board.width(), ground.surface);
        let (mut left, mut right) = (placement.x(), placement.x() + placement.shape().width());
        if cleared {
            (left, right) = (0, width);
            if let Some((after, _)) = board.after(placement) {
                surface = Surface::of(&after);
            }
        } else {
            let y = board.drop_height(placement).unwrap_or(0);
            for x in left..right {
                surface.set(x, board.column(x) | placement.shape().column(x - left) >> y);
            }
        }
        let (mut ones, mut count) = ([0; 50], 2);
        ones[..2].copy_from_slice(&plan.overall(&values));
        for x in left..right {
            ones[count..count + 2].copy_from_slice(&plan.stack(&surface, x));
            count += 2;
        }
        for x in left.saturating_sub(1)..width.min(right + 1) {
            ones[count] = plan.contour(&surface, x);
            count += 1;
        }
        let sums = |at: usize| &ground.sums[at * ground.lanes..][..ground.lanes];
        let untouched = [sums(left), sums(2 * width + 1 - right)];
        let (input, mut output) =
            (Input::ones(&ones[..count]).and(plan.first_value(), &values), [0.0]);
        self.network.sum(untouched, input, scratch.sums(&self.network));
        self.network.finish(scratch, &mut output);
        output[0]
    }
}

impl Evaluator for ValueNet {
    fn score(&self, before: &Board, _: &Board, landing: Landing) -> f32 {
        // By way of the whole move, so that the sums are taken in the same order.
        let view = View::new(before, landing.placement().shape().piece());
        let scored = view
            .placements()
            .zip(self.scores(&view))
            .find(|&(placement, _)| placement == landing.placement());
        scored.map_or(f32::NEG_INFINITY, |(_, score)| score)
    }

    fn scores(&self, view: &View<'_>) -> [f32; Placement::MOST] {
        let mut scores = [f32::NEG_INFINITY; Placement::MOST];
        self.rate(&[*view], |_, rated| scores = rated);
        scores
    }

    fn best(&self, views: &[View<'_>], best: &mut [Option<Choice>]) {
        let mut first = 0;
        for views in views.chunk_by(|a, b| std::ptr::eq(a.board(), b.board())) {
            self.rate(views, |i, scores| best[first + i] = best_of(&views[i], &scores));
            first += views.len();
        }
    }

    fn effort(&self) -> u32 {
        let lanes: usize = self.hidden.iter().map(|units| units.div_ceil(Lane::UNITS)).sum();
        1 + (lanes * self.shortlist.min(23) / 16) as u32
    }
}
