//! From a brain to a bot for each game.

use std::sync::Arc;

use tetris_agents::{Brain, BrainError, Kernel, Own, OwnFeature};
use tetris_guideline::RuleSet;

use crate::{
    Bot,
    dropper::Dropper,
    search::{Judge, Searcher},
};

type Make = dyn Fn(&RuleSet) -> Box<dyn Bot> + Send + Sync;

/// Starts a fresh [`Bot`] for each game. Your own goes wherever a brain does, by [`Brain::from`].
///
/// ```
/// use tetris_agents::{Brain, Kernel};
/// use tetris_bots::{Bot, BotMaker, Forfeit};
/// use tetris_guideline::{Move, Situation};
///
/// struct Lowest;
///
/// impl Bot for Lowest {
///     fn suggest(&mut self, situation: &Situation) -> Result<Move, Forfeit> {
///         Ok(situation.moves().into_iter().min_by_key(|next| next.location.top()).ok_or("no move")?)
///     }
/// }
///
/// let brain = Brain::from(BotMaker::new(|_| Box::new(Lowest)));
/// assert!(BotMaker::of(&brain, Kernel::fastest()).is_ok());
/// ```
#[derive(Clone)]
pub struct BotMaker(Arc<Make>);

impl BotMaker {
    /// The features that a planner of this game can weigh, besides those of any board.
    pub const PLANNER_FEATURES: &[OwnFeature] = crate::search::features::FEATURES;

    /// Has `make` start each bot.
    pub fn new(make: impl Fn(&RuleSet) -> Box<dyn Bot> + Send + Sync + 'static) -> Self {
        Self(Arc::new(make))
    }

    /// Bots that play by `brain`. A planner or a duel network searches every reachable placement. A brain of the research
    /// game sees the twenty visible rows and only drops pieces, so it never tucks or spins.
    ///
    /// # Errors
    /// If it uses a feature that this game lacks, or cannot play on 10x20.
    pub fn of(brain: &Brain, kernel: Kernel) -> Result<Self, BrainError> {
        if let Brain::Own(own) = brain
            && let Some(maker) = own.get::<Self>()
        {
            return Ok(maker.clone());
        }
        if let Some(judge) = Judge::of(brain, kernel) {
            Searcher::new(&judge, &RuleSet::default(), 1)?;
            return Ok(Self::new(move |rules| {
                Box::new(Searcher::new(&judge, rules, 1).expect("it was checked"))
            }));
        }
        let dropper = Dropper::new(brain, kernel)?;
        Ok(Self::new(move |rules| {
            let mut dropper = dropper.clone();
            dropper.set_rules(rules);
            Box::new(dropper)
        }))
    }

    /// Its bots rate about so many placements for a move.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self::new(move |rules| {
            let mut bot = self.start(rules);
            bot.set_nodes(nodes);
            bot
        })
    }

    /// Its bots share each search among so many threads of the current `rayon` pool. Their games repeat,
    /// but another number of threads may settle ties between equal moves in another way.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self::new(move |rules| {
            let mut bot = self.start(rules);
            bot.set_threads(threads);
            bot
        })
    }

    /// A bot for one game under `rules`.
    pub fn start(&self, rules: &RuleSet) -> Box<dyn Bot> {
        self.0(rules)
    }
}

impl From<BotMaker> for Brain {
    fn from(maker: BotMaker) -> Self {
        Self::Own(Own::of(maker).for_game("guideline"))
    }
}
