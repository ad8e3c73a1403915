//! One number for a brain: its fitness in training, or its score in validation.

use rayon::prelude::*;
use tetris_agents::{Brain, unstable::AgentName};
use tetris_arena::{Ability, Objective, Results};
use tetris_settings::{Count, Inline, Variant, settings};
use tetris_sim::{Score, Splitting, TetrisSim};

use crate::{Result, Setup, TrainError, moves::Moves, reading::Reading, shaping::Shaping};

#[derive(Clone, Debug)]
pub(crate) enum Measure {
    Played(Objective, Played),
    Splitting(Split),
    Shaped(Shaped),
    Moves(Fixed),
    Wins(Duels),
}

settings! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Played {
        /// The games that each brain plays.
        games: u64 = Count::new(4, 1..=TetrisSim::MOST_GAMES),
        /// The pieces at which each game is capped.
        max_pieces: u64 = Count::new(100_000, 1..=u64::MAX),
    }
}

settings! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Split {
        /// The pieces spent on each brain's estimate.
        budget: u64 = Count::new(1_000_000, Splitting::LEAST_BUDGET..=Splitting::MOST_BUDGET),
    }
}

settings! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Shaped {
        played: Played = Inline::default(),
        shaping: Shaping = Inline::default(),
    }
}

settings! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Fixed {
        played: Played = Inline::default(),
        moves: Moves = Inline::default(),
    }
}

settings! {
    #[derive(Clone, Debug)]
    pub(crate) struct Duels {
        played: Played = Inline::default(),
        /// An agent to play against. Fitness also meets the run's earlier champions.
        opponent: Option<Brain> = AgentName("none"),
    }
}

impl Duels {
    pub(crate) fn opponent(&self) -> Option<&Brain> {
        self.opponent.as_ref()
    }

    pub(crate) fn max_pieces(&self) -> u64 {
        self.played.max_pieces
    }

    /// The share of the points that `brain` takes from `rivals`, which it meets in turn.
    fn play(&self, setup: &Setup, brain: &Brain, rivals: &[&Brain], seed: u64) -> Result<Reading> {
        let arena = setup.clone().with_max_pieces(Some(self.played.max_pieces)).arena();
        let duel =
            |number: u64| arena.duel([brain, rivals[number as usize % rivals.len()]], seed, number);
        let duels = (0..self.played.games).into_par_iter().map(duel).collect::<Result<Vec<_>>>()?;
        let mean = duels.iter().map(|duel| duel.0).sum::<f64>() / duels.len() as f64;
        let pieces = duels.iter().map(|duel| duel.1).sum::<u64>() as f64 / duels.len() as f64;
        Ok(Reading { mean, per_loss: Some(mean), pieces, saturated: false, by_piece: None })
    }
}

impl Measure {
    /// The measures that are honest scores, and so may choose the kept brain.
    pub(crate) fn scores() -> Vec<Variant<Self>> {
        let played = |objective: Objective| {
            Variant::new(objective.name(), move |played| Self::Played(objective, played))
        };
        let mut scores = vec![
            played(Objective::Pieces),
            played(Objective::Lines),
            Variant::new("splitting", Self::Splitting),
        ];
        scores.extend(
            Objective::ALL.iter().copied().filter(|objective| objective.is_rate()).map(played),
        );
        scores.push(Variant::new("wins", Self::Wins));
        scores.push(played(Objective::Points));
        scores
    }

    pub(crate) fn all() -> Vec<Variant<Self>> {
        let points = [Variant::new("shaped", Self::Shaped), Variant::new("moves", Self::Moves)];
        Self::scores().into_iter().chain(points).collect()
    }

    pub(crate) fn objective(&self) -> Objective {
        match self {
            Self::Played(objective, _) => *objective,
            Self::Wins(_) => Objective::Attack,
            _ => Objective::Lines,
        }
    }

    /// Its settings, if it measures wins.
    pub(crate) fn duels(&self) -> Option<&Duels> {
        if let Self::Wins(duels) = self { Some(duels) } else { None }
    }

    /// The same with only a `share` of any reward that is meant to fade.
    pub(crate) fn faded_to(&self, share: f64) -> Self {
        match *self {
            Self::Moves(Fixed { played, moves }) => {
                Self::Moves(Fixed { played, moves: moves.faded_to(share) })
            }
            _ => self.clone(),
        }
    }

    /// What its numbers count.
    pub(crate) fn unit(&self) -> &'static str {
        match self {
            Self::Played(objective, _) => objective.unit(),
            Self::Splitting(_) => "lines",
            Self::Shaped(_) => "points",
            Self::Moves(_) => "points a move",
            Self::Wins(_) => "share of wins",
        }
    }

    /// Whether it can be taken for this many brains in this game. `table` is where the recipe has
    /// it.
    pub(crate) fn check(&self, table: &'static str, setup: &Setup, brains: usize) -> Result<()> {
        match self {
            Self::Played(objective, _) => objective.check(setup.arena().result_names())?,
            Self::Wins(Duels { opponent: None, .. }) if table == "validation" => {
                return Err(TrainError::NoOpponent);
            }
            Self::Wins(_) if !setup.description().can(Ability::Duels) => {
                return Err(TrainError::NoDuels);
            }
            Self::Wins(Duels { opponent: Some(opponent), .. }) => setup.check(opponent)?,
            Self::Wins(_) => {}
            _ if setup.is_research() => {}
            _ => {
                return Err(TrainError::OnlyIn {
                    what: format!("this {table}.measure"),
                    game: "research",
                });
            }
        }
        match self {
            Self::Played(_, played)
            | Self::Wins(Duels { played, .. })
            | Self::Shaped(Shaped { played, .. })
            | Self::Moves(Fixed { played, .. }) => {
                let too_many = TrainError::TooManyGames { table, games: played.games, brains };
                if played.games * brains as u64 > TetrisSim::MOST_GAMES {
                    Err(too_many)
                } else {
                    Ok(())
                }
            }
            Self::Splitting(_) => {
                let checked = setup.sim().check_splitting();
                checked.map_err(|cause| TrainError::CannotMeasure { table, cause })
            }
        }
    }

    /// Measures each brain, on the games of `seed_of` its place. Duels are against `champions` too.
    pub(crate) fn take(
        &self,
        setup: &Setup,
        brains: &[Brain],
        champions: &[Brain],
        seed_of: impl Fn(usize) -> u64 + Sync,
    ) -> Result<Vec<Reading>> {
        let capped = |played: Played| setup.clone().with_max_pieces(Some(played.max_pieces));
        let each = brains
            .par_iter()
            .enumerate()
            .map(|(place, brain)| (brain, seed_of(place)))
            .with_max_len(1);
        match *self {
            Self::Played(objective, played) => {
                let setup = capped(played);
                let reading = |results: Results| {
                    let reading = Reading::new(objective.of(&results).mean(), results.score());
                    match objective {
                        Objective::Points => reading.as_played(),
                        _ if objective.is_rate() => reading.of_rate(played.max_pieces),
                        _ => reading,
                    }
                };
                if !setup.is_research() {
                    let arena = setup.arena();
                    let play = |(brain, seed)| {
                        Ok(reading(
                            arena.play(std::slice::from_ref(brain), seed, played.games)?.remove(0),
                        ))
                    };
                    return each.map(play).collect();
                }
                // The simulator is fastest when it has all the games at once.
                let players =
                    brains.iter().map(|brain| setup.player(brain)).collect::<Result<Vec<_>>>()?;
                let games = setup.sim().play_apart(&players, &seed_of, played.games)?;
                Ok(games.into_iter().map(Score::Played).map(Results::from).map(reading).collect())
            }
            Self::Wins(ref duels) => {
                let rivals: Vec<&Brain> = duels.opponent.iter().chain(champions).collect();
                each.map(|(brain, seed)| duels.play(setup, brain, &rivals, seed)).collect()
            }
            Self::Shaped(Shaped { played, shaping }) => {
                let setup = capped(played);
                each.map(|(brain, seed)| shaping.play(&setup, brain, seed, played.games)).collect()
            }
            Self::Moves(Fixed { played: Played { games, max_pieces }, moves }) => each
                .map(|(brain, seed)| moves.play(setup, brain, seed, games, max_pieces))
                .collect(),
            Self::Splitting(Split { budget }) => {
                let sim = setup.sim();
                let estimate = |(brain, seed)| {
                    let estimate =
                        sim.split(&setup.player(brain)?, seed, Splitting::new(budget))?;
                    Ok(Reading::estimated(&estimate))
                };
                each.map(estimate).collect()
            }
        }
    }
}
