//! Entrants of an experiment that are not our recipes: fixed agents, and the user's own methods.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tetris_agents::Brain;
use tetris_files::Envelope;

use super::{Trial, file::Test};
use crate::{Recipe, Result, Setup, seeds::seed_for};

pub(super) const RECORD: Envelope = Envelope::new("record of an entrant", *b"GUES", 1);

/// A way of making a player that is not one of our recipes, to be compared with them in an
/// [`Experiment`](crate::Experiment).
pub trait OwnMethod: Send + Sync {
    /// Anything that changes when the method does, such as its source. Stored results are used only
    /// while it stays the same.
    fn fingerprint(&self) -> String;

    /// Makes a player of `setup`, taking all chance from `seed`. It hands `report` its player as often
    /// as it likes, with the pieces that it has played by then. The last is the one that is tested.
    ///
    /// # Errors
    /// Its own, or those of `report`.
    fn train(
        &self,
        seed: u64,
        setup: &Setup,
        report: &mut dyn FnMut(u64, Brain) -> Result<()>,
    ) -> Result<()>;
}

/// An agent that is only tested. It is a method that needs no training.
struct Fixed(Brain);

impl OwnMethod for Fixed {
    fn fingerprint(&self) -> String {
        String::new()
    }

    fn train(
        &self,
        _: u64,
        _: &Setup,
        report: &mut dyn FnMut(u64, Brain) -> Result<()>,
    ) -> Result<()> {
        report(0, self.0.clone())
    }
}

/// What an experiment's folder keeps of a guest. It is stored, so its fields keep their order.
#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    pub(super) name: String,
    /// For a fixed agent, what the file called it, and its brain.
    pub(super) agent: Option<(String, Vec<u8>)>,
    pub(super) fingerprint: String,
    /// The test that the results are of.
    pub(super) test: String,
    pub(super) results: Vec<StoredTrial>,
}

/// A [`Trial`], with fields that keep their order.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredTrial {
    pub(super) seed: u64,
    tested: super::Tested,
    pieces: u64,
    curve: Vec<(f64, f64)>,
}

impl StoredTrial {
    pub(super) fn trial(&self) -> Trial {
        self.tested.trial(self.seed, self.pieces, self.curve.clone())
    }
}

pub(super) struct Guest {
    pub(super) record: Record,
    /// `None` for a method of an earlier sitting that has not been given again.
    pub(super) method: Option<Arc<dyn OwnMethod>>,
}

impl Guest {
    pub(super) fn new(name: &str, method: Arc<dyn OwnMethod>) -> Self {
        let fingerprint = method.fingerprint();
        let record = Record {
            name: name.into(),
            agent: None,
            fingerprint,
            test: String::new(),
            results: Vec::new(),
        };
        Self { record, method: Some(method) }
    }

    /// The agent that the file calls `source`.
    pub(super) fn fixed(name: &str, source: &str, brain: Brain) -> Self {
        let agent = Some((source.into(), brain.to_bytes()));
        let guest = Self::new(name, Arc::new(Fixed(brain)));
        Self { record: Record { agent, ..guest.record }, ..guest }
    }

    pub(super) fn of_record(record: Record) -> Result<Self> {
        let brain = record.agent.as_ref().map(|(_, bytes)| Brain::from_bytes(bytes)).transpose()?;
        Ok(Self { record, method: brain.map(|brain| Arc::new(Fixed(brain)) as _) })
    }
}

/// Trains `method` with the seed of `recipe`, and tests it on the games that a run of that is tested on.
pub(super) fn try_out(
    method: &dyn OwnMethod,
    recipe: &Recipe,
    setup: &Setup,
    test: &Test,
) -> Result<Option<StoredTrial>> {
    let seed = recipe.seed();
    let mut curve: Vec<(f64, f64)> = Vec::new();
    let mut last = None;
    // As for our own runs, the curve is of other games than the test's, and in the unit of their curves.
    let validate = |brain: &Brain| {
        let games = seed_for(seed, "validation", 0);
        test.with_objective(recipe.objective()).take(brain, setup, games).map(|tested| tested.score)
    };
    method.train(seed, setup, &mut |pieces, brain| {
        setup.check(&brain)?;
        if pieces > 0 {
            let score = validate(&brain)?;
            let record = curve.last().map_or(score, |&(_, record)| score.max(record));
            curve.push((pieces as f64, record));
        }
        last = Some((pieces, brain));
        Ok(())
    })?;
    let Some((pieces, brain)) = last else { return Ok(None) };
    let tested = test.take(&brain, setup, recipe.test_seed())?;
    if curve.is_empty() {
        curve.push((0.0, validate(&brain)?));
    }
    Ok(Some(StoredTrial { seed, tested, pieces, curve }))
}
