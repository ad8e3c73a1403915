//! Runs at rest. The page keeps each as its checkpoint, also before the first generation.

use std::collections::BTreeMap;

use anyhow::Result;
use tetris_train::{Progress, Recipe, Training};

use super::{
    answer::{Answer, Parts},
    catalogue,
    wording::worded,
};
use crate::protocol::{Changes, Curve, Generation, Reply, Summary};

/// More generations than this are thinned out for the charts.
const MOST_POINTS: usize = 400;

pub(super) fn new_run(recipe: &str, changes: Changes) -> Result<Progress> {
    Ok(Progress::new(Recipe::find(recipe)?.with(changes)?))
}

/// The same run if only its end has changed, and otherwise a new one.
pub(super) fn changed_run(checkpoint: &[u8], changes: Changes) -> Result<Progress> {
    let progress = Progress::from_bytes(checkpoint)?;
    let wanted = progress.recipe().with(changes)?;
    match progress.recipe().check_same_run(&wanted) {
        Ok(()) => Ok(progress.with_recipe(wanted)?),
        Err(_) => Ok(Progress::new(wanted)),
    }
}

/// A run with the same recipe, before its first generation.
pub(super) fn restarted_run(checkpoint: &[u8]) -> Result<Progress> {
    Ok(Progress::new(Progress::from_bytes(checkpoint)?.recipe().clone()))
}

pub(super) fn answer(progress: &Progress, reply: fn(Summary) -> Reply) -> Answer {
    reply(summary(progress)).with_parts(files(progress))
}

/// The checkpoint, and the kept brain if there is one.
pub(super) fn files(progress: &Progress) -> Parts {
    let kept = progress.kept().map(|(brain, _)| brain.to_bytes());
    vec![progress.to_bytes(), kept.unwrap_or_default()]
}

pub(super) fn summary(progress: &Progress) -> Summary {
    let recipe = progress.recipe();
    let history = progress.history();
    let stride = history.len().div_ceil(MOST_POINTS).max(1);
    // Counted from the end, so that the latest generation is always among them.
    let charted: Vec<usize> = (0..history.len()).rev().step_by(stride).rev().collect();
    let (weights_unit, weights) = progress.leading_weights();
    let curve = |(name, values): (String, Vec<f64>)| Curve {
        name,
        values: charted.iter().map(|&place| values.get(place).copied()).collect(),
    };
    let settings = recipe.described().map(|(setting, value)| catalogue::setting(setting, &value));
    Summary {
        name: recipe.name().into(),
        title: recipe.title(),
        game: recipe.setup().to_string(),
        game_options: game_options(recipe),
        toml: recipe.to_string(),
        changes: changes(recipe),
        settings: settings.collect(),
        fault: fault(progress),
        evolves: recipe.evolves(),
        generations: recipe.generations(),
        fitness_unit: recipe.fitness_unit().into(),
        validation_unit: recipe.validation_unit().into(),
        test_seed: recipe.test_seed().to_string(),
        done: history.len(),
        is_finished: progress.is_finished(),
        pieces: history.iter().map(tetris_train::Generation::pieces).sum(),
        history: charted.iter().map(|&place| point(&history[..=place], stride)).collect(),
        weights_unit: weights_unit.into(),
        weights: weights.into_iter().map(curve).collect(),
        kept: progress.kept().map(|(_, kept)| generation(kept)),
    }
}

/// Why a run cannot start. One that has generations has shown that it can.
fn fault(progress: &Progress) -> Option<String> {
    if !progress.history().is_empty() {
        return None;
    }
    Training::new(progress).err().map(|error| worded(&error.into()))
}

fn game_options(recipe: &Recipe) -> BTreeMap<String, String> {
    let own = recipe.described().filter(|(setting, _)| setting.path().starts_with("game."));
    own.map(|(setting, value)| (setting.name().into(), value)).collect()
}

/// The changes that make `recipe` of the built-in one with its name, if any do.
fn changes(recipe: &Recipe) -> Option<Changes> {
    Recipe::about(recipe.name())?;
    let base = Recipe::find(recipe.name()).ok()?;
    let usual = base.settings();
    let mut changes = recipe.settings();
    changes.retain(|setting| !usual.contains(setting));
    let remade = base.with(changes.clone()).ok()?;
    (remade.to_string() == recipe.to_string()).then_some(changes)
}

/// The last of `history`, standing for `stride` generations. Validation may come only now and then,
/// so it has the latest that any of them has.
fn point(history: &[tetris_train::Generation], stride: usize) -> Generation {
    let mut stood_for = history.iter().rev().take(stride);
    let validation = stood_for.find_map(tetris_train::Generation::validation);
    Generation { validation, ..generation(&history[history.len() - 1]) }
}

fn generation(generation: &tetris_train::Generation) -> Generation {
    let finite = |value: f64| value.is_finite().then_some(value);
    Generation {
        number: generation.number(),
        best: finite(generation.best()),
        mean: finite(generation.mean()),
        validation: generation.validation(),
    }
}
