//! Runs at rest. The page keeps each as its checkpoint, also before the first generation.

use anyhow::Result;
use serde_json::{Value, json};
use tetris_train::{Generation, Progress, Recipe, Training};

use crate::{catalogue, reply::Reply};

/// More generations than this are thinned out for the charts.
const MOST_POINTS: usize = 400;

pub(crate) fn new_run(recipe: &str, changes: Vec<(String, String)>) -> Result<Reply> {
    Ok(summary(&Progress::new(Recipe::find(recipe)?.with(changes)?)))
}

/// The same run if only its end has changed, and otherwise a new one.
pub(crate) fn changed_run(checkpoint: &[u8], changes: Vec<(String, String)>) -> Result<Reply> {
    let progress = Progress::from_bytes(checkpoint)?;
    let wanted = progress.recipe().with(changes)?;
    Ok(summary(&match progress.recipe().check_same_run(&wanted) {
        Ok(()) => progress.with_recipe(wanted)?,
        Err(_) => Progress::new(wanted),
    }))
}

/// The changes that make `recipe` of the built-in one with its name, if any do.
fn changes(recipe: &Recipe) -> Option<Vec<(String, String)>> {
    Recipe::about(recipe.name())?;
    let base = Recipe::find(recipe.name()).ok()?;
    let usual = base.settings();
    let mut changes = recipe.settings();
    changes.retain(|setting| !usual.contains(setting));
    (base.with(changes.clone()).ok()?.to_string() == recipe.to_string()).then_some(changes)
}

/// All that the page shows of a run. Its parts are the checkpoint and the kept brain.
pub(crate) fn summary(progress: &Progress) -> Reply {
    let recipe = progress.recipe();
    let history = progress.history();
    let stride = history.len().div_ceil(MOST_POINTS).max(1);
    let charted = || (0..history.len()).rev().step_by(stride).rev();
    let generation = |generation: &Generation| {
        json!({
            "number": generation.number(),
            "best": generation.best(),
            "mean": generation.mean(),
            "validation": generation.validation(),
        })
    };
    // Validation may come only now and then, so the first that was taken stands for those left out.
    let point = |place: usize| {
        let mut point = generation(&history[place]);
        let near = history[..=place].iter().rev().take(stride);
        point["validation"] = json!({ near }.find_map(Generation::validation));
        point
    };
    let (weights_unit, weights) = progress.leading_weights();
    let curve = |(name, values): (String, Vec<f64>)| json!({"name": name, "values": Value::from_iter(charted().map(|place| values.get(place).copied()))});
    let settings = recipe.described().map(|(setting, value)| catalogue::setting(setting, &value));
    let value = json!({
        "name": recipe.name(),
        "title": recipe.title(),
        "game": recipe.setup().to_string(),
        "toml": recipe.to_string(),
        "changes": changes(recipe),
        "settings": Value::from_iter(settings),
        "fault": history.is_empty().then(|| Training::new(progress).err()).flatten().map(|error| error.to_string()),
        "evolves": recipe.evolves(),
        "generations": recipe.generations(),
        "fitnessUnit": recipe.fitness_unit(),
        "validationUnit": recipe.validation_unit(),
        "testSeed": recipe.test_seed().to_string(),
        "done": history.len(),
        "isFinished": progress.is_finished(),
        "pieces": history.iter().map(Generation::pieces).sum::<u64>(),
        "history": Value::from_iter(charted().map(point)),
        "weightsUnit": weights_unit,
        "weights": Value::from_iter(weights.into_iter().map(curve)),
        "kept": progress.kept().map(|(_, kept)| generation(kept)),
    });
    let kept = progress.kept().map(|(brain, _)| brain.to_bytes()).unwrap_or_default();
    Reply { value, parts: vec![progress.to_bytes(), kept] }
}
