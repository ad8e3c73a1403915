//! Going through a recording with an agent, to find the moves that lost the most.

mod decision;
mod findings;

use rayon::prelude::*;
use tetris_agents::{Brain, Kernel};
use tetris_guideline::RuleSet;
use tetris_sim::Monitor;

use crate::{Ability, Description, GameError, LabError, Playback, error::Result, games::guideline};
pub(crate) use decision::{Decision, Moment, Verdict};
pub use findings::{Mistake, PlayerSummary, Review};

/// A review holds one game's moves in memory, and takes some milliseconds over each.
const MOST_MOVES: u64 = 200_000;

/// An agent that judges recorded moves.
///
/// ```
/// use tetris_arena::{Brain, Playback, Reviewer, Setup};
///
/// let setup = Setup::from_options([("variant", "guideline")])?.with_max_pieces(Some(8));
/// let mut trace = Vec::new();
/// setup.arena().trace(&Brain::find("random")?, 0, 1, &mut trace)?;
/// let mut playback = Playback::of_trace(&trace[..])?.unwrap();
/// let review = Reviewer::new(Brain::find("duelist")?).with_nodes(2000).review(&mut playback)?;
/// assert!(review.players[0].blunders > 0 && review.mistakes[0].is_blunder);
/// # Ok::<(), tetris_arena::LabError>(())
/// ```
#[derive(Clone)]
pub struct Reviewer {
    pub(crate) brain: Brain,
    pub(crate) nodes: u64,
    pub(crate) rules: RuleSet,
    pub(crate) kernel: Kernel,
    pub(crate) monitor: Monitor,
    most_listed: usize,
    only_game: Option<usize>,
}

impl Reviewer {
    /// The placements that a search rates for a first look at a move, unless it is given another number.
    pub const NODES: u64 = 20_000;

    /// It lists ten moves, from all the games of a recording.
    pub fn new(brain: Brain) -> Self {
        Self {
            brain,
            nodes: Self::NODES,
            rules: RuleSet::default(),
            kernel: Kernel::fastest(),
            monitor: Monitor::default(),
            most_listed: 10,
            only_game: None,
        }
    }

    /// The name of the agent that suits `playback` best. `rules` are as for [`Reviewer::with_rules`].
    pub fn usual_agent(playback: &Playback, rules: &RuleSet) -> &'static str {
        match playback.description() {
            Some(game) => playback.reviewer().unwrap_or(game.reviewer),
            None => guideline::review::reviewer_for(rules),
        }
    }

    /// Lets a search rate so many placements for a first look at a move. A move that seems to lose
    /// much gets a second look with more.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// The rules for a fumen, which does not say what it was played by. Other recordings have their own.
    #[must_use]
    pub fn with_rules(self, rules: RuleSet) -> Self {
        Self { rules, ..self }
    }

    /// Lists at most so many moves.
    #[must_use]
    pub fn with_most_listed(self, most_listed: usize) -> Self {
        Self { most_listed, ..self }
    }

    /// Reviews only game `number`, from 0.
    #[must_use]
    pub fn with_only_game(self, number: usize) -> Self {
        Self { only_game: Some(number), ..self }
    }

    /// Searches on `kernel`, which changes the speed and nothing else.
    #[must_use]
    pub fn with_kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Counts each move in `monitor`, and obeys it.
    #[must_use]
    pub fn with_monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Judges every move of `playback`, on rayon's threads. The result does not depend on their number.
    ///
    /// # Errors
    /// If the agent cannot judge moves of that game, if there are no moves or over 200,000, or if the
    /// monitor stops it.
    pub fn review(&self, playback: &mut Playback) -> Result<Review> {
        let mut findings = findings::Findings::new(self.most_listed);
        for game in self.games_of(playback)? {
            let first_step = playback.game(game).expect("the games were checked").start;
            let moments = playback.moments(game, &self.rules)?;
            let judge = |moment: &Moment| {
                self.monitor.count(1, 0)?;
                moment.decision.judge(self)
            };
            let verdicts: Vec<_> = moments.par_iter().map(judge).collect::<Result<_>>()?;
            findings.add_game(
                game,
                first_step,
                playback.names(first_step),
                moments.iter().zip(verdicts),
            );
        }
        findings.finish(game_of(playback).loss_unit).ok_or(GameError::NothingToReview.into())
    }

    fn games_of(&self, playback: &Playback) -> Result<std::ops::Range<usize>> {
        let games = match self.only_game {
            Some(game) if game >= playback.games() => {
                return Err(LabError::NoSuchGame((game as u64).saturating_add(1)));
            }
            Some(game) => game..game + 1,
            None => 0..playback.games(),
        };
        let steps = games.clone().filter_map(|game| playback.game(game));
        let moves = steps.map(|steps| steps.end - steps.start - 1).sum();
        if moves > MOST_MOVES {
            return Err(GameError::TooManyMoves { moves, most: MOST_MOVES }.into());
        }
        Ok(games)
    }
}

/// A fumen does not say what it is of, but it is the notation of the game with hold.
fn game_of(playback: &Playback) -> &'static Description {
    let of_fumens = || Description::first_with(Ability::Hold);
    playback.description().or_else(of_fumens).unwrap_or(Description::usual())
}
