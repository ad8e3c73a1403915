//! Every contender against every other, on all threads.

use std::{
    path::{Path, PathBuf},
    sync::Mutex,
};

use tetris_guideline::RuleSet;
use tetris_sim::Monitor;

use crate::{
    Budget, Contender, Pairing, Sprt, VersusError, progress::Progress, referee::Referee,
    trace::Trace,
};

/// A round robin. The [crate's page](crate) has an example.
#[derive(Clone)]
pub struct Tournament {
    referee: Referee,
    pairs: u64,
    sprt: Option<Sprt>,
    /// With whether to go on with it.
    trace: Option<(PathBuf, bool)>,
}

impl Tournament {
    /// Fifty pairs of games for each pairing, under the usual rules, with seed 0.
    pub fn new(contenders: Vec<Contender>, budget: Budget) -> Self {
        let referee = Referee {
            contenders,
            rules: RuleSet::default(),
            seed: 0,
            budget,
            monitor: Monitor::default(),
        };
        Self { referee, pairs: 50, sprt: None, trace: None }
    }

    /// Plays so many duels in each pairing, each from both sides.
    #[must_use]
    pub fn with_pairs(self, pairs: u64) -> Self {
        Self { pairs, ..self }
    }

    /// Plays by `rules`.
    #[must_use]
    pub fn with_rules(mut self, rules: RuleSet) -> Self {
        self.referee.rules = rules;
        self
    }

    /// Draws the pieces and the holes from `seed`.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.referee.seed = seed;
        self
    }

    /// Reports to `monitor`, which can stop it.
    #[must_use]
    pub fn with_monitor(mut self, monitor: Monitor) -> Self {
        self.referee.monitor = monitor;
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
        Self { trace: Some((path.into(), resumes)), ..self }
    }

    /// Plays it, one game on each of rayon's threads.
    ///
    /// # Errors
    /// If a program cannot be started, the trace fails, or the monitor stops it. A bot's own faults
    /// only lose it the game.
    pub fn run(&self) -> Result<Vec<Pairing>, VersusError> {
        let makers =
            self.referee.contenders.iter().map(|contender| contender.maker(self.referee.budget));
        let makers = makers.collect::<Result<Vec<_>, _>>()?;
        let progress = Mutex::new(self.begin()?);
        let locked = || progress.lock().expect("nothing panics while holding the lock");
        rayon::broadcast(|_| {
            while let Some((number, duel, [first, second])) = { locked().take(self.pairs) } {
                let play = |players| self.referee.play(&makers, duel, players);
                let games =
                    play([first, second]).and_then(|game| Ok([game, play([second, first])?]));
                let mut progress = locked();
                if let Err(error) = games.and_then(|games| progress.hand_in(number, games)) {
                    progress.error.get_or_insert(error);
                }
            }
        });
        let mut progress = locked();
        progress.error.take().map_or(Ok(std::mem::take(&mut progress.pairings)), Err)
    }

    fn begin(&self) -> Result<Progress, VersusError> {
        let mut progress = Progress::new(self.referee.contenders.len(), self.sprt);
        match &self.trace {
            None => {}
            Some((path, false)) => progress.trace = Some(Trace::create(path, &self.referee)?),
            Some((path, true)) => {
                let (trace, earlier) = Trace::resume(path, &self.referee)?;
                if let Some(place) = earlier.iter().position(|games| !progress.count(games)) {
                    let cause = "these games are out of order, or were played under another sequential test".into();
                    return Err(VersusError::Trace {
                        path: path.clone(),
                        line: 2 * place + 2,
                        cause,
                    });
                }

                progress.trace = Some(trace);
            }
        }
        Ok(progress)
    }
}
