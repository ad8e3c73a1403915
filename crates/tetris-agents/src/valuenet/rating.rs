//! Running the network on a move's placements, with the work that they share done once.

use arrayvec::ArrayVec;
use tetris_core::{Board, Placement, View};
use tetris_nn::{Input, Lane, Network, Scratch};

use super::{
    ValueNet,
    inputs::{MEASURED, OF_MOVE, Plan, Surface, VALUES},
    shortlist,
};
use crate::{
    evaluator::{finite, placement_at},
    scratch::with_scratch,
};

/// The first layer's sums over the columns left of each column, and over those from it on. A move
/// that clears nothing then costs only the few columns that it touches.
struct Ground {
    surface: Surface,
    lanes: usize,
    /// `width + 1` sums from the left, then as many from the right.
    sums: ArrayVec<Lane, { 2 * 17 * Network::WIDEST / Lane::UNITS }>,
}

impl ValueNet {
    /// [`Evaluator::scores`](crate::Evaluator::scores) for several pieces on one board, which share
    /// part of the work.
    pub(super) fn rate(
        &self,
        views: &[View<'_>],
        mut rated: impl FnMut(usize, [f32; Placement::MOST]),
    ) {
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
                // A window is added with the last of its columns.
                let (x, behind) =
                    if from_left { (i, i.wrapping_sub(2)) } else { (width - 1 - i, width - i) };
                let [height, cover] = plan.stack(&ground.surface, x);
                let ones =
                    [height, cover, if i > 1 { plan.window(&ground.surface, behind) } else { 0 }];
                let (so_far, sums) =
                    (&ground.sums[ground.sums.len() - ground.lanes..], scratch.sums(network));
                network.sum([so_far], Input::ones(&ones[..if i > 1 { 3 } else { 2 }]), sums);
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
        for x in left.saturating_sub(2)..(width - 1).min(right + 1) {
            ones[count] = plan.window(&surface, x);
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
