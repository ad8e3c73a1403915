//! A network that rates the board after a move by the logarithm of its risk of losing.

mod inputs;
mod kind;
mod rating;
mod search;
mod search_kind;
mod shortlist;
mod touched;

use std::sync::Arc;

use tetris_core::{Board, Landing, Placement, Size, View};
use tetris_features::{Choice, Kernel, Scorer};
use tetris_nn::{Lane, Network};

pub use inputs::BoardInputs;
use inputs::{InputLayout, SCALED, Surface};

pub use search::ValueSearch;
use shortlist::{ROUGH, UNRATED};

use crate::{BrainError, Evaluator, evaluator::score_among_all, layers, parameters};

/// A value network. A move's score is minus the network's output for the board that it leaves.
///
/// Its methods panic on a board of another size; [`Brain::check`](crate::Brain::check) tells first.
///
/// ```
/// use tetris_agents::{Board, Brain, Evaluator, Piece, View};
///
/// let Brain::ValueNet(net) = Brain::find("valuenet")? else { panic!("it is another kind") };
/// let scores = net.scores(&View::new(&Board::default(), Piece::O));
/// assert!(scores[0] > scores[1], "an O is safer in the corner than one column from it");
/// # Ok::<(), tetris_agents::BrainError>(())
/// ```
#[derive(Clone, Debug)]
pub struct ValueNet {
    size: Size,
    layout: &'static InputLayout,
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

impl ValueNet {
    /// A network for boards of `size`, with `hidden` units in each hidden layer and zero weights.
    ///
    /// # Errors
    /// If its layers are out of range.
    pub fn new(size: Size, hidden: Vec<usize>) -> Result<Self, BrainError> {
        let network =
            Network::new(&[&[InputLayout::of(size).inputs()], &hidden[..], &[1]].concat())?.into();
        let kernel = Kernel::fastest();
        Ok(Self {
            size,
            layout: InputLayout::of(size),
            hidden,
            shortlist: Placement::MOST,
            network,
            scorer: Scorer::new(&ROUGH, kernel).into(),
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
        parameters::check(parameters, self.network.count(), parameters::LARGEST_WEIGHT)?;
        Ok(Self {
            network: self.network.with_parameters(parameters.iter().copied()).into(),
            ..self.clone()
        })
    }

    /// Runs on `kernel`, which changes the speed and nothing else.
    #[must_use]
    pub fn on(self, kernel: Kernel) -> Self {
        Self { scorer: Scorer::new(&ROUGH, kernel).into(), kernel, ..self }
    }

    /// What the network sees of the board after a move.
    pub fn inputs(&self, after: &Board, landing: Landing) -> BoardInputs {
        let values = SCALED.map(|(feature, scale)| scale * feature.value(after, landing));
        BoardInputs { layout: self.layout, surface: Surface::of(after), values }
    }
}

impl Evaluator for ValueNet {
    fn score(&self, before: &Board, _: &Board, landing: Landing) -> f32 {
        score_among_all(self, before, landing)
    }

    fn scores(&self, view: &View<'_>) -> [f32; Placement::MOST] {
        let mut scores = self.scorer.scores(view);
        let ranks = self.kernel.accelerate(
            #[inline(always)]
            || shortlist::ranks::<{ Placement::MOST }>(&scores, view.placements().count()),
        );
        for (score, rank) in scores.iter_mut().zip(ranks) {
            *score = if *score > f32::NEG_INFINITY { UNRATED - rank as f32 } else { *score };
        }
        self.rate(&[*view], &mut |_, listed, rated| {
            for (listed, &score) in listed.iter().zip(rated) {
                scores[usize::from(listed.slot)] = score;
            }
        });
        scores
    }

    fn best(&self, views: &[View<'_>], best: &mut [Option<Choice>]) {
        self.rate(views, &mut |i, listed, scores| {
            let mut first = 0;
            let mut most = f32::NEG_INFINITY;
            for (place, &score) in scores.iter().enumerate() {
                first = std::hint::select_unpredictable(score > most, place, first);
                most = if score > most { score } else { most };
            }
            best[i] = listed.get(first).map(|listed| Choice::new(listed.placement, most));
        });
    }

    fn effort(&self) -> u32 {
        let lanes = self.hidden.first().map_or(0, |units| units.div_ceil(Lane::UNITS));
        // The first layer adds some sixteen rows for each placement.
        let work = lanes + layers::work_between(&self.hidden) / 16;
        1 + (work * self.shortlist.min(23) / 16) as u32
    }
}
