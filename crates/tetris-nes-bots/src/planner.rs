//! Rating placements by a planner's weights.

use tetris_agents::{BrainError, Kernel, Planner, Term};
use tetris_features::{
    BlockScorer,
    OwnFeature::{self, OfMove, OfPosition},
};
use tetris_lessons::boards::{Columns, Counts, LANES, below_top, each};
use tetris_nes::{Field, Piece, Placement};
use tetris_rows::keep_loop_scalar;

use crate::{
    child::{Child, gather},
    forecast::Forecast,
};

/// `docs/nes-player.md` defines them.
pub(crate) const FEATURES: &[OwnFeature] = &[
    OfMove("lines"),
    OfMove("landing-height"),
    OfPosition("ready-rows"),
    OfPosition("rows-per-tap"),
];

/// How many rows in a row, from the top of the right column up, are full but for that column.
#[inline(always)]
pub(crate) fn ready_rows(columns: &Columns) -> Counts {
    let [others @ .., well] = columns;
    let mut ready = [!0; LANES];
    for column in others {
        keep_loop_scalar();
        ready = each(|lane| ready[lane] & column[lane]);
    }
    each(|lane| {
        let below_well = below_top(well[lane]);
        // The first row that is not ready ends the run, so it is spread over all the rows above it.
        let mut past_the_run = !(ready[lane] | below_well);
        past_the_run |= past_the_run >> 1;
        past_the_run |= past_the_run >> 2;
        past_the_run |= past_the_run >> 4;
        past_the_run |= past_the_run >> 8;
        past_the_run |= past_the_run >> 16;
        (!(below_well | past_the_run)).count_ones()
    })
}

#[repr(C, align(64))]
pub(crate) struct ByPlanner {
    columns: Columns,
    scorer: BlockScorer,
    planner: Planner,
    kernel: Kernel,
}

impl ByPlanner {
    pub(crate) fn new(planner: &Planner, kernel: Kernel) -> Result<Box<Self>, BrainError> {
        let scorer = planner.scorer(FEATURES, Field::HEIGHT, kernel)?;
        Ok(Box::new(Self { columns: [[0; _]; _], scorer, planner: planner.clone(), kernel }))
    }

    pub(crate) fn rate(&mut self, children: &mut [Child], forecast: &Forecast) {
        for batch in children.chunks_mut(LANES) {
            gather(batch.iter().map(|child| &child.node), &mut self.columns);
            let [lines, landing_height, ready, rows_per_tap] = self.scorer.own() else {
                unreachable!("there is a row for each feature")
            };
            for (lane, child) in (0..LANES).zip(&*batch) {
                lines[lane] = child.lines.into();
                landing_height[lane] = child.placement.pivot().1 as f32;
                rows_per_tap[lane] = forecast.at(child.node.progress).rows_per_tap;
            }
            self.kernel.accelerate(
                #[inline(always)]
                || {
                    let rows = ready_rows(&self.columns);
                    *ready = each(|lane| rows[lane] as i32 as f32);
                },
            );
            let [rewards, ratings] = self.scorer.score(&self.columns);
            for (child, (reward, rating)) in batch.iter_mut().zip(rewards.into_iter().zip(ratings))
            {
                child.reward = reward;
                child.rating = rating;
            }
        }
    }

    /// What it rates a field without a cell, at the start of `forecast`'s game.
    pub(crate) fn empty_rating(&mut self, forecast: &Forecast) -> f32 {
        let mut children =
            [Child::new(Field::EMPTY, forecast.rules.start(), Placement::spawn(Piece::O))];
        children[0].node.field = Field::EMPTY;
        self.rate(&mut children, forecast);
        children[0].rating
    }

    /// What the worth of one child is the sum of.
    pub(crate) fn terms(&mut self, child: Child, forecast: &Forecast) -> Vec<Term> {
        self.rate(&mut [child], forecast);
        let terms = self.planner.named().zip(self.scorer.values(0));
        terms.map(|((name, weight), (value, _))| Term::new(name, value, weight * value)).collect()
    }
}
