//! Settling close calls by an expectimax search over the pieces that may come.
//!
//! A player spends nearly all its moves on low stacks, while every height that a lost game climbs
//! through has a like part in the loss. So the search goes deeper as the risk grows, which buys much
//! safety for little time.

use std::ops::Range;

use libm::{expf, logf};
use tetris_core::{Board, Piece, View};

use super::rater::{Ratings, ValueRater};

/// When and how far to search.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Searching {
    /// It looks one piece further for each of these that the least risk of a move exceeds.
    pub(super) risks: Vec<f32>,
    /// The placements whose risk is within this of the least are compared.
    pub(super) margin: f32,
}

impl Searching {
    /// Each piece multiplies the work by about ten.
    pub(super) const DEEPEST: usize = 4;

    /// Replaces the network's risks of each view's close placements by those of the search.
    pub(super) fn settle(&self, rater: &ValueRater, views: &[View<'_>], ratings: &mut Ratings) {
        let mut close = vec![Vec::new(); self.risks.len()];
        let mut searched = Vec::new();
        for (view, list) in views.iter().zip(ratings.lists()) {
            let least = least_of(&ratings.risks[list.clone()]);
            let depth = self.risks.iter().filter(|&&risk| least > risk).count();
            let near = within(self.margin, ratings, list.clone());
            if depth > 0 && near.clone().count() > 1 {
                close[depth - 1].extend(near.map(|place| Close::new(view, ratings, place)));
                searched.push(list);
            }
        }
        let mut is_close = vec![false; ratings.risks.len()];
        for (further, close) in close.iter().enumerate() {
            for (close, risk) in close.iter().zip(self.risks_of(rater, close, further)) {
                ratings.risks[close.place] = risk;
                is_close[close.place] = true;
            }
        }
        // The others were not searched, so bad news for the close ones must not make them the choice.
        for list in searched {
            let close = list.clone().filter(|&place| is_close[place]);
            let least = close.map(|place| ratings.risks[place]).fold(f32::INFINITY, f32::min);
            for place in list.filter(|&place| !is_close[place]) {
                ratings.risks[place] = ratings.risks[place].max(least.next_up());
            }
        }
    }

    /// The risk of each board: the mean over the next piece, which is placed at its best after looking
    /// so many pieces `further`.
    fn risks_of(&self, rater: &ValueRater, boards: &[Close], further: usize) -> Vec<f32> {
        let views: Vec<View<'_>> = boards
            .iter()
            .flat_map(|close| Piece::ALL.map(|piece| View::new(&close.board, piece)))
            .collect();
        let least: Vec<f32> = Ratings::with_spare(|ratings| {
            rater.rate(&views, ratings);
            if further == 0 {
                return ratings.lists().map(|list| least_of(&ratings.risks[list])).collect();
            }
            // Deeper in the tree, a wrong choice matters less, so fewer placements are followed.
            let mut close = Vec::new();
            let mut lists = Vec::new();
            for (view, list) in views.iter().zip(ratings.lists()) {
                let start = close.len();
                let near = within(self.margin / 2.0, ratings, list);
                close.extend(near.map(|place| Close::new(view, ratings, place)));
                lists.push(start..close.len());
            }
            let risks = self.risks_of(rater, &close, further - 1);
            lists.into_iter().map(|list| least_of(&risks[list])).collect()
        });
        least.chunks(Piece::ALL.len()).map(mean_risk).collect()
    }
}

/// A placement that is searched.
#[derive(Clone)]
struct Close {
    /// Its place in the ratings.
    place: usize,
    /// The board that it leaves.
    board: Board,
}

impl Close {
    fn new(view: &View<'_>, ratings: &Ratings, place: usize) -> Self {
        let after = view.board().after(ratings.placements[place]);
        Self { place, board: after.expect("no placement on a shortlist loses").0 }
    }
}

/// The least of `risks`. A loss is certain if there are none, and that is a risk of 0, the most.
fn least_of(risks: &[f32]) -> f32 {
    risks.iter().fold(0.0, |least, &risk| if risk < least { risk } else { least })
}

/// The places in `list` whose risk is within `margin` of the least.
fn within(
    margin: f32,
    ratings: &Ratings,
    list: Range<usize>,
) -> impl Iterator<Item = usize> + Clone {
    let most = least_of(&ratings.risks[list.clone()]) + margin;
    list.filter(move |&place| ratings.risks[place] <= most)
}

/// The logarithm of the mean of the risks whose logarithms are given.
fn mean_risk(risks: &[f32]) -> f32 {
    // All are taken relative to the worst, so that none rounds to zero.
    let worst = risks.iter().copied().fold(f32::MIN, f32::max);
    worst + logf(risks.iter().map(|risk| expf(risk - worst)).sum::<f32>() / risks.len() as f32)
}
