//! Every contender against every other, on all threads.

use std::{
    path::{Path, PathBuf},
    sync::Mutex,
};

use tetris_guideline::RuleSet;
use tetris_sim::Monitor;

use crate::{
    Budget, Contender, GameRecord, Pairing, Sprt, VersusError,
    progress::Progress,
    referee::{Referee, Terms},
    trace::{Earlier, EarlierPair, Trace},
};

/// A round robin. The [crate's page](crate) has an example.
#[derive(Clone)]
pub struct Tournament {
    terms: Terms,
    pairs: u64,
    sprt: Option<Sprt>,
    trace: Option<PathBuf>,
    resumes: bool,
}

impl Tournament {
    /// Fifty pairs of games for each pairing, under the usual rules, with seed 0.
    pub fn new(contenders: Vec<Contender>, budget: Budget) -> Self {
        let terms = Terms {
            contenders,
            rules: RuleSet::default(),
            seed: 0,
            budget,
            monitor: Monitor::default(),
        };
        Self { terms, pairs: 50, sprt: None, trace: None, resumes: false }
    }

    /// Plays so many duels in each pairing, each from both sides.
    #[must_use]
    pub fn with_pairs(self, pairs: u64) -> Self {
        Self { pairs, ..self }
    }

    /// Plays by `rules`.
    #[must_use]
    pub fn with_rules(mut self, rules: RuleSet) -> Self {
        self.terms.rules = rules;
        self
    }

    /// Draws the pieces and the holes from `seed`.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.terms.seed = seed;
        self
    }

    /// Reports to `monitor`, which can stop it.
    #[must_use]
    pub fn with_monitor(mut self, monitor: Monitor) -> Self {
        self.terms.monitor = monitor;
        self
    }

    /// Ends a pairing as soon as `sprt` has its answer.
    #[must_use]
    pub fn with_sprt(self, sprt: Sprt) -> Self {
        Self { sprt: Some(sprt), ..self }
    }

    /// Writes each game to `path`. If it `resumes`, the games that are there already count.
    #[must_use]
    pub fn with_trace(self, path: &Path, resumes: bool) -> Self {
        Self { trace: Some(path.into()), resumes, ..self }
    }

    /// Plays it, one game on each of rayon's threads.
    ///
    /// # Errors
    /// If a program cannot be started, the trace fails or is in use, or the monitor stops it. A bot's own faults
    /// only lose it the game.
    pub fn run(&self) -> Result<Vec<Pairing>, VersusError> {
        let referee = Referee::new(&self.terms)?;
        let progress = Mutex::new(self.begin(&referee)?);
        let locked = || progress.lock().expect("nothing panics while holding the lock");
        let assign = || locked().assign(self.pairs);
        rayon::broadcast(|_| {
            while let Some(next) = assign() {
                let played = referee.play_pair(next.duel, next.players);
                let mut progress = locked();
                if let Err(error) = played.and_then(|pair| progress.hand_in(next.number, pair)) {
                    progress.error.get_or_insert(error);
                }
            }
        });
        let Progress { pairings, trace, error, .. } =
            progress.into_inner().expect("nothing panics while holding the lock");
        if let (Some(VersusError::Start { .. }), Some(trace), false) = (&error, trace, self.resumes)
        {
            trace.discard_if_empty();
        }
        error.map_or(Ok(pairings), Err)
    }

    /// Opens the trace, and counts the games that it has.
    fn begin(&self, referee: &Referee<'_>) -> Result<Progress, VersusError> {
        let mut progress = Progress::new(self.terms.contenders.len(), self.sprt);
        let Some(path) = &self.trace else { return Ok(progress) };
        if !self.resumes {
            progress.trace = Some(Trace::create(path, &self.terms)?);
            return Ok(progress);
        }
        let (mut trace, earlier) = Trace::reopen(path, &self.terms)?;
        for EarlierPair { line, pair } in &earlier.pairs {
            if !progress.is_next(pair) {
                let cause =
                    "these games are out of order, or were played under another sequential test";
                return Err(trace.fault(*line, cause.into()));
            }
            progress.count(pair);
        }
        self.check_players_by_their_play(referee, &trace, &earlier)?;
        trace.go_on_after(&earlier)?;
        progress.trace = Some(trace);
        Ok(progress)
    }

    /// A trace from an earlier release does not say what its players consisted of. But under a budget
    /// of nodes, the same players repeat their games, so each pairing's first pair is played again.
    fn check_players_by_their_play(
        &self,
        referee: &Referee<'_>,
        trace: &Trace,
        earlier: &Earlier,
    ) -> Result<(), VersusError> {
        if earlier.knows_contents || !matches!(self.terms.budget, Budget::Nodes(_)) {
            return Ok(());
        }
        for EarlierPair { line, pair } in &earlier.pairs {
            let GameRecord { pair: duel, players, .. } = pair[0].record;
            if duel > 0 {
                break;
            }
            let again = referee.play_pair(duel, players)?;
            if again.iter().zip(pair).any(|(now, then)| now.record != then.record) {
                let cause = "a resumed match keeps its players, but one of this game's has changed";
                return Err(trace.fault(*line, cause.into()));
            }
        }
        Ok(())
    }
}
