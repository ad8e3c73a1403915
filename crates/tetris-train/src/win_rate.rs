//! How often a trained brain wins duels that its run never played.

use rayon::prelude::*;
use tetris_agents::Brain;

use crate::{Recipe, Result, Setup, measure::Duels, recipe::MethodSettings};

/// The normal quantile of a 95% interval.
const Z: f64 = 1.96;

/// A brain's share of the points in some duels, with a draw as half.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WinRate {
    /// Whom it met, by the name that the recipe has.
    pub opponent: String,
    /// How many duels were played.
    pub duels: u64,
    /// Its share, from 0 to 1.
    pub mean: f64,
    /// The lower end of Wilson's 95% interval, which draws make somewhat too wide.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl WinRate {
    /// Has `brain` play so many `duels` of `setup`, at least one, on the recipe's
    /// [test seed](Recipe::test_seed). `None` if the recipe neither trains nor validates by wins.
    ///
    /// The opponent is the first that there is of validation's, fitness's, the brain that the run
    /// started from, and the game's usual rival.
    ///
    /// # Errors
    /// If the brain cannot play that game, or the monitor stops it.
    pub fn test(recipe: &Recipe, brain: &Brain, setup: &Setup, duels: u64) -> Result<Option<Self>> {
        let validation = recipe.fields.validation.measure.duels();
        let fitness = match &recipe.fields.method {
            MethodSettings::Evolve(evolve) => evolve.duels(),
            MethodSettings::Learn(_) => None,
        };
        let Some(settings) = validation.or(fitness) else { return Ok(None) };
        let named = [
            ("validation.opponent", validation.and_then(Duels::opponent)),
            ("fitness.opponent", fitness.and_then(Duels::opponent)),
            ("start", recipe.fields.start.as_ref()),
        ];
        let first =
            named.into_iter().find_map(|(path, brain)| recipe.value(path).zip(brain.cloned()));
        let (opponent, rival) = match (first, setup.description().rival) {
            (Some(first), _) => first,
            (None, Some(name)) => (name.into(), Brain::find(name)?),
            (None, None) => return Ok(None),
        };

        let duels = duels.max(1);
        let arena = setup.clone().with_max_pieces(Some(settings.max_pieces())).arena();
        let play = |number| {
            let (points, _rounds) = arena.duel([brain, &rival], recipe.test_seed(), number)?;
            Ok(points)
        };
        let points: Vec<f64> = (0..duels).into_par_iter().map(play).collect::<Result<_>>()?;
        Ok(Some(Self::new(opponent, points.iter().sum(), duels)))
    }

    fn new(opponent: String, points: f64, duels: u64) -> Self {
        let count = duels as f64;
        let mean = points / count;
        let centre = (points + Z * Z / 2.0) / (count + Z * Z);
        let reach = Z * (points * (1.0 - mean) + Z * Z / 4.0).sqrt() / (count + Z * Z);
        let low = (centre - reach).clamp(0.0, mean);
        let high = (centre + reach).clamp(mean, 1.0);
        Self { opponent, duels, mean, low, high }
    }
}
