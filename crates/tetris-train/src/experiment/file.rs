//! What an experiment's file says.

use std::{collections::BTreeMap, fmt, path::Path};

use tetris_arena::{Brain, Objective, Scoring};
use tetris_settings::{
    Choice, Count, Given, NamedFiles, Parsed, Problem, SettingErrorKind, Settings, Table, Typed,
    Values, settings,
};
use tetris_sim::{Score, Splitting, TetrisSim};
use tetris_text::grouped;

use super::Tested;
use crate::{Progress, Recipe, Result, Setup, TrainError, Training};

const MOST_VARIANTS: usize = 100;

settings! {
    pub(super) struct Header {
        /// The version of the file's format.
        _version: u64 = Count::new(1, 1..=1),
        /// The title of the report.
        pub(super) name: String = Parsed::new("Experiment", Values::text("text", &[])),
        /// The runs of each variant.
        seeds: u64 = Count::new(5, 1..=100),
        /// The seed of the first run. The others follow it.
        first_seed: u64 = Count::new(0, 0..=u64::MAX - 100),
        pub(super) test: Test = Table::new(),
    }
}

settings! {
    pub(super) struct Test {
        /// What each run's kept brain is scored by.
        pub(super) objective: Objective = Choice::new(Objective::ALL.iter().map(|&each| (each.name(), each))),
        /// The games that it plays out; 0 leaves that to the budget.
        pub(super) games: u64 = Count::new(0, 0..=TetrisSim::MOST_GAMES),
        /// The pieces spent on it.
        budget: u64 = Count::new(3_000_000, Splitting::LEAST_BUDGET..=Splitting::MOST_BUDGET),
        /// Where its games are capped; 0 is nowhere.
        pub(super) max_pieces: u64 = Count::new(0, 0..=u64::MAX),
    }
}

impl Header {
    pub(super) fn seeds(&self) -> std::ops::Range<u64> {
        self.first_seed..self.first_seed + self.seeds
    }
}

impl Test {
    /// Checks that the game of `recipe` counts the objective, before any time goes into training.
    pub(super) fn check(&self, recipe: &Recipe) -> Result<()> {
        self.objective.check(recipe.setup().arena().result_names()).map_err(|_| {
            let game = recipe.setup().game();
            Problem::invalid(format!("the {game} game has no {}", self.objective))
                .at("test.objective")
                .into()
        })
    }

    pub(super) fn with_objective(&self, objective: Objective) -> Self {
        Self { objective, ..*self }
    }

    /// Scores `brain` on the games of `seed`.
    pub(super) fn take(&self, brain: &Brain, setup: &Setup, seed: u64) -> Result<Tested> {
        let setup = setup.clone().with_max_pieces(Some(self.max_pieces).filter(|&cap| cap > 0));
        let results =
            setup.arena().assess(std::slice::from_ref(brain), seed, self.scoring())?.remove(0);
        let mean = self.objective.of(&results);
        // Under a cap that was asked for, the capped mean is what is being compared.
        let is_bound = mean.high().is_none() && self.max_pieces == 0 && self.games != 1;
        let is_estimate = matches!(results.score(), Score::Split(_)) && !is_bound;
        Ok(Tested { score: mean.mean(), is_bound, is_estimate })
    }

    fn scoring(&self) -> Scoring {
        let scoring = Scoring::default().with_budget(self.budget);
        if self.games > 0 { scoring.with_games(self.games) } else { scoring }
    }
}

/// All that a score depends on. Stored scores are compared by this text, so it must not change.
impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?} {}", self.objective, self.scoring(), self.max_pieces)
    }
}

pub(super) struct Contents {
    pub(super) header: Header,
    /// Each named variant at each point of the grid.
    pub(super) variants: Vec<Variant>,
    /// Each fixed agent's name in the tables, and the agent.
    pub(super) agents: Vec<(String, String)>,
}

pub(super) struct Variant {
    pub(super) name: String,
    /// Its settings, each layer over those before it.
    pub(super) layers: Vec<Given>,
}

pub(super) fn parse(text: &str) -> Result<Contents> {
    let (mut given, mut named) = Given::with_named_tables(text, Some("variants"))?;
    let shared = given.remove_table("recipe");
    let grid = given.remove_table("grid");
    let agents = given.remove_table("agents");
    let agents: Vec<_> = agents.iter().map(|(name, agent)| (name.into(), agent.joined())).collect();
    if agents.len() > MOST_VARIANTS {
        let limit = format!("the limit is {MOST_VARIANTS}");
        return Err(Problem::new(SettingErrorKind::TooLarge, limit).at("agents").into());
    }
    if named.is_empty() && grid.is_empty() && shared.is_empty() {
        let advice = "there are none; write [variants.NAME] with base = \"cem\", or a [grid]";
        return Err(Problem::new(SettingErrorKind::Missing, advice).at("variants").into());
    }
    let header = Header::parse(given, NamedFiles::default())?.0;
    if named.is_empty() {
        named.push((
            if grid.is_empty() { header.name.clone() } else { String::new() },
            Given::default(),
        ));
    }
    let variant = |(name, own)| Variant { name, layers: vec![shared.clone(), own] };
    let mut variants: Vec<Variant> = named.into_iter().map(variant).collect();
    check_count(variants.len())?;
    for (key, values) in grid.iter() {
        let Typed::List(values) = values else {
            // A list of many hundred numbers reaches us as one text with commas.
            check_count(variants.len() * values.joined().split(',').count())?;
            return Err(Problem::invalid("write a list of values, such as [20, 50]")
                .at(&format!("grid.{key}"))
                .into());
        };
        check_count(variants.len() * values.len())?;
        let points = variants
            .iter()
            .flat_map(|variant| values.iter().map(move |value| variant.with(key, value)));
        variants = points.collect();
    }
    if variants.iter().flat_map(|variant| &variant.layers).any(|layer| layer.get("seed").is_some())
    {
        return Err(Problem::invalid("each run has its own; set seeds and first-seed at the top")
            .at("seed")
            .into());
    }
    Ok(Contents { header, variants, agents })
}

fn check_count(variants: usize) -> Result<()> {
    let problem = Problem::new(
        SettingErrorKind::TooLarge,
        format!(
            "there must be 1 to {MOST_VARIANTS}, but with the grid there are {}",
            grouped(variants as u64)
        ),
    );
    if (1..=MOST_VARIANTS).contains(&variants) {
        Ok(())
    } else {
        Err(problem.at("variants").into())
    }
}

impl Variant {
    /// Its recipe, known to be one that can be run to its end. The files that it names are looked
    /// for in `folder`.
    pub(super) fn recipe(&self, folder: &Path) -> Result<Recipe> {
        let recipe = Recipe::layered(&self.layers.iter().collect::<Vec<&Given>>(), folder)?;
        if recipe.generations().is_none() {
            return Err(Problem::invalid("an experiment's runs must end").at("generations").into());
        }
        Training::new(&Progress::new(recipe.clone()))?;
        Ok(recipe)
    }

    /// The settings that the file gives it, as they were typed.
    pub(super) fn settings(&self) -> BTreeMap<&str, String> {
        let all = self.layers.iter().flat_map(Given::iter);
        all.map(|(key, value)| (key, value.joined())).collect()
    }

    /// `cause`, as a fault of this variant.
    pub(super) fn fault(&self, cause: TrainError) -> TrainError {
        TrainError::InVariant { name: self.name.clone(), cause: Box::new(cause) }
    }

    fn with(&self, key: &str, value: &str) -> Self {
        let mut layer = Given::default();
        layer.set(key, value);
        let name = format!("{} {key}={value}", self.name).trim_start().into();
        Self { name, layers: [&self.layers[..], &[layer]].concat() }
    }
}
