//! The flags that choose and change a recipe.

use anyhow::{Result, bail};
use clap::Args;
use tetris_arena::{Description, Objective};
use tetris_sim::TetrisSim;
use tetris_train::Recipe;

use crate::flags::{GameFlags, count};

pub(crate) fn recipe_help() -> String {
    format!("A TOML file, or one of: {}", Recipe::names().collect::<Vec<_>>().join(", "))
}

/// The command that trains `recipe`.
pub(crate) fn command(recipe: &Recipe) -> &'static str {
    if recipe.evolves() { "evolve" } else { "learn" }
}

/// Flags that override the recipe.
#[derive(Args)]
#[command(next_help_heading = "Recipe")]
pub(crate) struct RecipeFlags {
    /// Generations in all, or `forever`
    #[arg(long, value_name = "N", value_parser = generations)]
    generations: Option<String>,
    /// Brains in each generation
    #[arg(long, value_name = "N", value_parser = count(2, 100_000))]
    population: Option<u64>,
    /// Games that each brain plays in each generation
    #[arg(long, value_name = "N", value_parser = count(1, TetrisSim::MOST_GAMES))]
    games: Option<u64>,
    /// Cap each training game at this many pieces
    #[arg(long, value_name = "N", value_parser = count(1, u64::MAX))]
    max_pieces: Option<u64>,
    /// What fitness and validation count, in games played out
    #[arg(long, value_name = crate::flags::OBJECTIVES)]
    objective: Option<Objective>,
    /// Start from this agent's brain, rather than from nothing
    #[arg(long, value_name = "AGENT")]
    start: Option<String>,
    /// Change any setting of recipe.toml, such as optimizer.elites=2; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    set: Vec<(String, String)>,
    #[command(flatten)]
    game: GameFlags,
}

fn generations(text: &str) -> Result<String, String> {
    if text == "forever" {
        Ok(text.into())
    } else {
        count(1, u32::MAX.into())(text).map(|n| n.to_string())
    }
}

fn key_and_value(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').ok_or("write KEY=VALUE, such as optimizer.elites=2")?;
    Ok((key.into(), value.trim().into()))
}

impl RecipeFlags {
    /// `recipe` with these flags, or an error that names a flag which has no meaning for it.
    pub(crate) fn applied_to(&self, recipe: &Recipe) -> Result<Recipe> {
        if self.objective.is_some() && !recipe.evolves() {
            bail!("--objective does not apply to {}, which learns to survive", recipe.name());
        }
        let measures = self
            .list()
            .into_iter()
            .filter(|(key, _)| key.ends_with(".measure") || key == "game.variant");
        let settings = recipe
            .with(measures.chain(self.set.clone()))
            .unwrap_or_else(|_| recipe.clone())
            .settings();
        let instead = if recipe.evolves() { "fitness.budget" } else { "learner.boards" };
        for (key, _) in self.list().iter().filter(|change| !self.set.contains(change)) {
            if !key.starts_with("game.") && !settings.iter().any(|(known, _)| known == key) {
                let flag = key.rsplit('.').next().unwrap_or(key);
                bail!(
                    "--{flag} does not apply to {}; its effort is set by --set {instead}=N",
                    recipe.name()
                );
            }
        }
        self.game.check_ranges(self.game_after(recipe))?;
        let changed = recipe.with(self.list())?;
        let changes = self.list();
        let named: Vec<&str> =
            changes.iter().map(|(key, _)| key.trim_start_matches("game.")).collect();
        changed.check_options(&named)?;
        Ok(changed)
    }

    /// The game that `recipe` is for once these flags are applied.
    fn game_after(&self, recipe: &Recipe) -> &'static Description {
        let set = self.set.iter().rfind(|(key, _)| key.trim_start_matches("game.") == "variant");
        let set = set.and_then(|(_, name)| Description::named(name));
        set.or(self.game.chosen()).unwrap_or(recipe.setup().description())
    }

    pub(crate) fn list(&self) -> Vec<(String, String)> {
        let text = |count: Option<u64>| count.map(|count| count.to_string());
        let own = [
            ("fitness.measure", self.objective.map(|objective| objective.to_string())),
            ("validation.measure", self.objective.map(|objective| objective.to_string())),
            ("generations", self.generations.clone()),
            ("optimizer.population", text(self.population)),
            ("fitness.games", text(self.games)),
            ("fitness.max-pieces", text(self.max_pieces)),
            ("start", self.start.clone()),
        ];
        let own = own.into_iter().filter_map(|(key, value)| Some((key.into(), value?)));
        own.chain(self.game.changes()).chain(self.set.clone()).collect()
    }
}
