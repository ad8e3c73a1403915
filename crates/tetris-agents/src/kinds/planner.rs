//! Weights for a search that plans many moves ahead, in a game that has features of its own.

use tetris_core::Size;
use tetris_features::{BlockScorer, Kernel, OwnFeature, Weights};
use tetris_settings::{
    Field, Label, Number, Problem, Reader, Scalar, Setting, SettingError, Value, settings,
};
use tetris_text::normalised;

use super::linear::{feature_list, read_features, unweighted};
use crate::{
    BrainError, Reasons,
    kind::{Intent, Kind, Mind, Play},
    parameters,
};

/// Named weights of features and formulas. What the names mean is known only to the game that it
/// plays, which is not the research game.
///
/// ```
/// use tetris_agents::Brain;
///
/// let text = "kind = 'planner'\n[features]\nburn = 'lines * (attack == 0)'\n[weights]\nburn = -1\nholes = -4";
/// let Brain::Planner(planner) = Brain::from_toml(text)? else { panic!() };
/// assert!(planner.named().eq([("burn", -1.0), ("holes", -4.0)]));
/// # Ok::<(), tetris_agents::BrainError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Planner {
    /// Each term's name, formula and weight, in the order of the names. A feature is its own formula.
    terms: Vec<(String, String, f32)>,
}

impl Planner {
    /// With larger weights, the sums along a line of play might not be finite.
    const LARGEST: f32 = 1e9;

    fn new(mut terms: Vec<(String, String, f32)>) -> Result<Self, BrainError> {
        terms.sort_by(|one, other| one.0.cmp(&other.0));
        let planner = Self { terms };
        parameters::check(&planner.parameters(), planner.terms.len(), Self::LARGEST)?;
        Weights::check_names(planner.named().map(|(name, _)| name))?;
        if planner.terms.is_empty() { Err(BrainError::NoFeatures) } else { Ok(planner) }
    }

    /// The name and the weight of each term.
    pub fn named(&self) -> impl Iterator<Item = (&str, f32)> {
        self.terms.iter().map(|(name, _, weight)| (name.as_str(), *weight))
    }

    /// How many of its terms mean something in a game with these features of its own.
    pub fn known_terms(&self, own: &[OwnFeature]) -> usize {
        let height = Size::default().height();
        let is_known = |formula: &str| {
            BlockScorer::new(own, [(formula, 1.0)], height, Kernel::PORTABLE).is_ok()
        };
        self.terms.iter().filter(|(_, formula, _)| is_known(formula)).count()
    }

    /// Its sum, in a game with these features and boards of `height` rows.
    ///
    /// # Errors
    /// If a term is no formula over those features and the built-in ones of a board.
    pub fn scorer(
        &self,
        own: &[OwnFeature],
        height: usize,
        kernel: Kernel,
    ) -> Result<BlockScorer, BrainError> {
        let terms = self.terms.iter().map(|(_, formula, weight)| (formula.as_str(), *weight));
        BlockScorer::new(own, terms, height, kernel).map_err(|(place, cause)| BrainError::Formula {
            name: self.terms[place].0.clone(),
            cause,
        })
    }

    /// Its `[features]` and `[weights]`, as TOML.
    pub(super) fn tables(&self) -> String {
        let mut features = String::new();
        let mut weights = String::new();
        for (name, formula, weight) in &self.terms {
            if name != formula {
                features += &format!("{name} = {}\n", Value::from(formula.as_str()));
            }
            weights += &format!("{name} = {weight:?}\n");
        }
        format!("[features]\n{features}\n[weights]\n{weights}")
    }
}

/// The `[features]` table, as names and texts.
fn read_formulas(reader: &mut Reader) -> Result<Vec<(String, String)>, SettingError> {
    read_features(reader, |name, text| Ok((name.into(), text.into())))
}

fn term(name: &str, weight: f32, formulas: &[(String, String)]) -> (String, String, f32) {
    let name = normalised(name);
    let formula = formulas
        .iter()
        .find(|formula| formula.0 == name)
        .map_or(&name, |formula| &formula.1)
        .clone();
    (name, formula, weight)
}

/// The setting that lists the terms. It reads `[features]` too, and gives each a weight of zero.
struct TermNames;

impl Field for TermNames {
    type Value = Planner;

    fn table(self, label: Label) -> Vec<Setting> {
        feature_list().table(label)
    }

    fn read(self, label: Label, reader: &mut Reader) -> Result<Planner, SettingError> {
        let mut names = feature_list().read(label, reader)?;
        let formulas = read_formulas(reader)?;
        if !names.iter().any(|name| formulas.iter().any(|formula| formula.0 == normalised(name))) {
            names.extend(formulas.iter().map(|formula| formula.0.clone()));
        }
        let planner = Planner::new(names.iter().map(|name| term(name, 0.0, &formulas)).collect());
        planner.map_err(|error| Problem::invalid(error).at(&reader.path(&label.name())))
    }
}

settings! {
    pub(crate) struct Shape {
        /// The features that get a weight. If it names no formula of `[features]`, all those are added.
        features: Planner = TermNames,
    }
}

impl Mind for Planner {
    fn game(&self) -> Option<&'static str> {
        None
    }

    fn size(&self) -> Option<Size> {
        None
    }

    fn check(&self, _: Size) -> Result<(), BrainError> {
        Err(BrainError::OtherGame)
    }

    fn parameters(&self) -> Vec<f32> {
        self.named().map(|(_, weight)| weight).collect()
    }

    fn play(&self, _: Kernel) -> Play {
        Play::Elsewhere
    }

    fn reasons(&self, _: &Intent<'_>) -> Reasons {
        Reasons::Untold
    }

    fn to_toml(&self) -> String {
        format!("kind = \"{}\"\n\n{}", Self::NAME, self.tables())
    }
}

impl Kind for Planner {
    const NAME: &str = "planner";
    type Shape = Shape;
    type Stored = Vec<(String, String, f32)>;

    fn blank(shape: &Shape, _: Size) -> Result<Self, BrainError> {
        Ok(shape.features.clone())
    }

    fn with_parameters(&self, parameters: &[f32]) -> Result<Self, BrainError> {
        parameters::check(parameters, self.terms.len(), Self::LARGEST)?;
        let mut planner = self.clone();
        planner.terms.iter_mut().zip(parameters).for_each(|(term, &weight)| term.2 = weight);
        Ok(planner)
    }

    fn starting_from(&self, start: &Self) -> Result<Self, BrainError> {
        let mut planner = self.clone();
        for (name, weight) in start.named() {
            let term = planner.terms.iter_mut().find(|term| term.0 == name);
            term.ok_or_else(|| BrainError::ExtraFormula(name.into()))?.2 = weight;
        }
        Ok(planner)
    }

    fn to_stored(&self) -> Self::Stored {
        self.terms.clone()
    }

    fn from_stored(stored: Self::Stored) -> Result<Self, BrainError> {
        Self::new(stored)
    }

    fn read_toml(reader: &mut Reader) -> Result<Self, BrainError> {
        let largest = f64::from(Self::LARGEST);
        let number = Number::new(0.0, -largest..=largest).single();
        let formulas = read_formulas(reader)?;
        let label = Label::new("weight", "");
        let terms =
            reader.take_table("weights", &label.setting(0, number.values()), |name, text| {
                Ok(term(name, number.parse(text)?.0, &formulas))
            })?;
        if let Some((unused, _)) =
            formulas.iter().find(|formula| terms.iter().all(|term| term.0 != formula.0))
        {
            return Err(unweighted(unused));
        }
        Self::new(terms)
    }
}
