//! Scoring a player by whichever method suits the length of its games.

use tetris_core::{Player, Stream};
use tetris_files::grouped;

use crate::{Estimate, Games, Interval, SimError, Splitting, TetrisSim, error::within};

/// Pieces that a linear agent plays in about a second.
const STANDARD_BUDGET: u64 = 30_000_000;
const PILOT_GAMES: u64 = 32;
/// Games are played out if the budget pays for this many.
const LEAST_GAMES: u64 = 1000;
const MOST_GAMES: u64 = 10_000;

/// How a score is measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Plays games out if they are short or splitting is not valid, and splits otherwise.
    #[default]
    Auto,
    /// Plays games out.
    Play,
    /// Estimates by splitting.
    Split,
}

impl std::str::FromStr for Method {
    type Err = SimError;

    fn from_str(name: &str) -> Result<Self, SimError> {
        match tetris_files::normalised(name).as_str() {
            "auto" => Ok(Self::Auto),
            "play" => Ok(Self::Play),
            "split" => Ok(Self::Split),
            _ => Err(SimError::UnknownMethod(name.into())),
        }
    }
}

/// Settings for [`TetrisSim::assess`]. The default answers in seconds for any player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    method: Method,
    games: Option<u64>,
    budget: Option<u64>,
    spacing: Option<u32>,
}

impl Plan {
    /// Uses `method`.
    #[must_use]
    pub const fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Plays out exactly this many games, however long they take.
    #[must_use]
    pub const fn with_games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    /// Spends at most this many pieces on splitting, or about as many on playing out. The default
    /// is 30 million over the player's [effort](tetris_core::Agent::effort).
    #[must_use]
    pub const fn with_budget(self, pieces: u64) -> Self {
        Self { budget: Some(pieces), ..self }
    }

    /// See [`Splitting::with_spacing`].
    #[must_use]
    pub const fn with_spacing(self, spacing: u32) -> Self {
        Self { spacing: Some(spacing), ..self }
    }
}

/// A player's mean game length, and how it was found.
#[derive(Clone, Debug, PartialEq)]
pub enum Score {
    /// Games were played out.
    Played(Games),
    /// It was estimated by splitting.
    Split(Estimate),
}

impl Score {
    /// Mean lines a game.
    pub fn lines(&self) -> Interval {
        match self {
            Self::Played(games) => games.lines(),
            Self::Split(estimate) => estimate.lines(),
        }
    }

    /// Mean pieces a game.
    pub fn pieces(&self) -> Interval {
        match self {
            Self::Played(games) => games.pieces(),
            Self::Split(estimate) => estimate.pieces(),
        }
    }

    /// How it was measured, in a few words.
    pub fn method(&self) -> String {
        match self {
            Self::Played(games) => {
                let count = games.results().len() as u64;
                let played = format!(
                    "{} game{} played out",
                    grouped(count),
                    if count == 1 { "" } else { "s" }
                );
                match games.capped() {
                    0 => played,
                    capped => format!("{played}, {} capped", grouped(capped)),
                }
            }
            Self::Split(estimate) if estimate.is_trusted() => "estimated by splitting".into(),
            Self::Split(_) => "estimated by splitting, NOT RELIABLE".into(),
        }
    }

    /// False for an estimate that is not [trusted](Estimate::is_trusted).
    pub fn is_trusted(&self) -> bool {
        !matches!(self, Self::Split(estimate) if !estimate.is_trusted())
    }

    /// The positions in `scores` from best to worst, by uncapped lines or by [`Estimate::rating`].
    /// Equals keep their order.
    pub fn ranking(scores: &[Self]) -> Vec<usize> {
        let rating = |score: &Self| match score {
            Self::Played(_) => score.uncapped_lines().mean(),
            Self::Split(estimate) => estimate.rating(),
        };
        let (mut order, ratings): (Vec<usize>, Vec<f64>) =
            scores.iter().map(rating).enumerate().unzip();
        order.sort_by(|&a, &b| ratings[b].total_cmp(&ratings[a]));
        order
    }

    /// The pieces that the score rests on.
    pub fn pieces_played(&self) -> u64 {
        match self {
            Self::Played(games) => games.pieces_played(),
            Self::Split(estimate) => estimate.pieces_played(),
        }
    }

    /// The best guess at the mean lines without a cap: [`Score::lines`], unless games were capped.
    pub fn uncapped_lines(&self) -> Interval {
        match self {
            Self::Played(games) if games.capped() > 0 => games.uncapped_lines(),
            _ => self.lines(),
        }
    }

    /// This score's uncapped lines over `other`'s; `None` if either is zero, has no upper end, or
    /// is not trusted.
    /// Equally many played games are taken in pairs, which is sharper if they had the same pieces.
    pub fn ratio(&self, other: &Self) -> Option<Interval> {
        match (self, other) {
            _ if !self.is_trusted() || !other.is_trusted() => None,
            (Self::Played(ours), Self::Played(theirs))
                if ours.results().len() == theirs.results().len()
                    && ours.capped() + theirs.capped() == 0 =>
            {
                ours.paired_ratio(theirs)
            }
            _ => self.uncapped_lines().over(other.uncapped_lines()),
        }
    }

    /// Whether this score is better than `other` with 95% confidence.
    pub fn beats(&self, other: &Self) -> bool {
        let clear_of = |high| self.uncapped_lines().low() > high;
        // An estimate without a loss is a sound lower bound, though it is no estimate.
        let bounded_below = self.is_trusted() || self.lines().high().is_none();
        let unbounded = || {
            bounded_below
                && other.is_trusted()
                && other.uncapped_lines().high().is_some_and(clear_of)
        };
        self.ratio(other).map_or_else(unbounded, |ratio| ratio.low() > 1.0)
    }
}

/// What a pilot decided for one player.
#[derive(Clone, Copy)]
enum Course {
    Play {
        games: u64,
        max_pieces: u64,
    },
    /// Every game is the same. Two are played, which shows as an interval of no width.
    Repeat {
        max_pieces: u64,
    },
    Split {
        budget: u64,
    },
}

impl TetrisSim {
    /// Scores a player.
    ///
    /// # Errors
    /// If the plan is out of range or asks for splitting where that is not valid, or the monitor
    /// stops it.
    pub fn assess(&self, player: &Player, seed: u64, plan: Plan) -> Result<Score, SimError> {
        Ok(self.assess_each(std::slice::from_ref(player), seed, plan)?.remove(0))
    }

    /// Scores several players. Those whose games are played out all play the same games.
    ///
    /// # Errors
    /// As [`TetrisSim::assess`].
    pub fn assess_each(
        &self,
        players: &[Player],
        seed: u64,
        plan: Plan,
    ) -> Result<Vec<Score>, SimError> {
        let courses = players.iter().map(|player| self.course(player, seed, plan));
        let courses = courses.collect::<Result<Vec<_>, _>>()?;
        let played = courses.iter().filter_map(|course| match *course {
            Course::Play { games, max_pieces } => Some((games, max_pieces)),
            Course::Repeat { .. } | Course::Split { .. } => None,
        });
        let (games, max_pieces) = played.min().unwrap_or_default();
        let score = |(player, course)| match course {
            Course::Play { .. } => self
                .clone()
                .with_max_pieces(max_pieces)
                .play(player, seed, games)
                .map(Score::Played),
            Course::Repeat { max_pieces } => {
                self.clone().with_max_pieces(max_pieces).play(player, seed, 2).map(Score::Played)
            }
            Course::Split { budget } => {
                let splitting = Splitting::new(budget).with_spacing(plan.spacing.unwrap_or(2));
                self.split_within(player, seed, splitting).map(Score::Split)
            }
        };
        players.iter().zip(courses).map(score).collect()
    }

    fn course(&self, player: &Player, seed: u64, plan: Plan) -> Result<Course, SimError> {
        let effort = player.effort(self.preview).saturating_add(self.source.effort());
        let usual = (STANDARD_BUDGET / u64::from(effort).max(1)).max(Splitting::LEAST_BUDGET);
        let budget = plan.budget.unwrap_or(usual);
        within("the budget", budget, Splitting::LEAST_BUDGET, Splitting::MOST_BUDGET)?;
        match (plan.method, plan.games) {
            (Method::Split, Some(_)) => {
                return Err(SimError::CannotSplit(
                    "it takes a budget, not a number of games".into(),
                ));
            }
            (Method::Split, None) => return Ok(Course::Split { budget }),
            (_, Some(games)) => return Ok(Course::Play { games, max_pieces: self.max_pieces }),
            (_, None) => {}
        }

        // The pilot has games of its own, so that its luck cannot leak into the score.
        let pilot_cap = self.max_pieces.min(budget / LEAST_GAMES);
        let pilot_seed = Stream::new(seed, "pilot", 0).bits();
        let pilot =
            self.clone().with_max_pieces(pilot_cap).play(player, pilot_seed, PILOT_GAMES)?;
        let length = match pilot.capped() {
            PILOT_GAMES => self.max_pieces,
            _ => self.max_pieces.min(pilot.uncapped_pieces().mean() as u64),
        };
        let affordable = budget / length.max(1);
        if plan.method == Method::Auto && affordable < LEAST_GAMES && self.check_splitting().is_ok()
        {
            return Ok(Course::Split { budget: budget - pilot.pieces_played() });
        }
        // The caller's cap may be missing or huge, and the player may never lose.
        if pilot.results().windows(2).all(|pair| pair[0] == pair[1]) && !self.source.is_random() {
            return Ok(Course::Repeat { max_pieces: self.max_pieces.min(budget / 2) });
        }
        let safety_cap = if affordable < PILOT_GAMES { budget / PILOT_GAMES } else { budget };
        Ok(Course::Play {
            games: affordable.clamp(PILOT_GAMES, MOST_GAMES),
            max_pieces: self.max_pieces.min(safety_cap),
        })
    }
}
