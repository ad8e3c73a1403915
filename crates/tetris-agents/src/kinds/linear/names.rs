//! Features and formulas by the names that people type.

use tetris_features::{Feature, Formula, Weights};
use tetris_settings::{
    Field, Label, List, Problem, Reader, Setting, SettingError, SettingErrorKind, Values,
};
use tetris_text::{normalised, suggest};

use crate::BrainError;

/// The feature that a person means by `name`, in any letter case and with `_` for `-`.
///
/// # Errors
/// [`BrainError::UnknownFeature`], which suggests the nearest.
pub fn find_feature(name: &str) -> Result<Feature, BrainError> {
    Feature::named(&normalised(name)).ok_or_else(|| BrainError::UnknownFeature(name.into()))
}

/// Weights for these names, each of a built-in feature, one of `formulas` or a
/// [standard](Formula::standard) formula.
///
/// # Errors
/// If a name is none of those or is repeated, or a weight is out of range.
pub fn named_weights<S: AsRef<str>>(
    named: impl IntoIterator<Item = (S, f32)>,
    formulas: &[Formula],
) -> Result<Weights, BrainError> {
    let mut features = Vec::new();
    let mut used = Vec::new();
    for (typed, weight) in named {
        let name = normalised(typed.as_ref());
        let own = formulas.iter().find(|formula| formula.name() == name).cloned();
        match own.or_else(|| Formula::standard(&name)) {
            Some(formula) => used.push((formula, weight)),
            None => features.push((find_feature(typed.as_ref())?, weight)),
        }
    }
    Ok(Weights::new(features)?.with_formulas(used)?)
}

/// The `[features]` table of a file of weights or of a recipe, with each name and text read by `each`.
pub(crate) fn read_features<T>(
    reader: &mut Reader,
    each: impl Fn(&str, &str) -> Result<T, Problem>,
) -> Result<Vec<T>, SettingError> {
    let label = Label::new("formula", "A feature of your own; see docs/formulas.md.");
    reader.take_table("features", &label.setting("", Values::text("a formula", &[])), each)
}

/// The error for a formula that is defined and not used.
pub(crate) fn unweighted(name: &str) -> BrainError {
    let cause = "it is defined, but has no line under [weights]";
    Problem::new(SettingErrorKind::Missing, cause).at(&format!("features.{name}")).into()
}

pub(super) fn read_formulas(reader: &mut Reader) -> Result<Vec<Formula>, SettingError> {
    read_features(reader, |name, text| {
        let formula = Formula::new(name, text).map_err(Problem::invalid)?;
        let named = Weights::default().with_formulas([(formula.clone(), 0.0)]);
        named.map(|_| formula).map_err(Problem::invalid)
    })
}

/// Whether `name` means anything, given `formulas`.
pub(super) fn check_name(name: &str, formulas: &[Formula]) -> Result<(), Problem> {
    named_weights([(name, 0.0)], formulas).map(drop).map_err(|error| {
        let hint = suggest(name, formulas.iter().map(Formula::name));
        match hint.starts_with("did you mean") {
            true => Problem::invalid(format!("unknown feature {name:?}; {hint}")),
            false => Problem::invalid(error),
        }
    })
}

/// The setting that lists a linear brain's features. It reads `[features]` too, and gives each a
/// weight of zero.
pub(super) struct FeatureNames;

pub(crate) fn feature_list() -> List<String> {
    let default = "holes,wells,max-height,mean-height,bumpiness";
    List::new(default, Values::text("names of features", &[]), |name| {
        Ok((name.into(), normalised(name).into()))
    })
}

impl Field for FeatureNames {
    type Value = Weights;

    fn table(self, label: Label) -> Vec<Setting> {
        feature_list().table(label)
    }

    fn read(self, label: Label, reader: &mut Reader) -> Result<Weights, SettingError> {
        let mut names = feature_list().read(label, reader)?;
        let formulas = read_formulas(reader)?;
        let path = reader.path(&label.name());
        names.iter().try_for_each(|name| {
            check_name(name, &formulas).map_err(|problem| problem.at(&path))
        })?;
        let is_listed =
            |formula: &Formula| names.iter().any(|name| normalised(name) == formula.name());
        if !formulas.iter().any(is_listed) {
            names.extend(formulas.iter().map(|formula| formula.name().into()));
        }
        let weights = named_weights(names.iter().map(|name| (name, 0.0)), &formulas);
        weights.map_err(|error| Problem::invalid(error).at(&path))
    }
}
