//! Weights as a kind of brain.

use std::sync::Arc;

use tetris_core::Size;
use tetris_features::{Feature, Formula, Kernel, Weights};
use tetris_settings::{Number, Problem, Reader, Scalar, SettingErrorKind, Value, settings};
use tetris_text::suggest;

use super::{
    Linear,
    names::{FeatureNames, check_name, named_weights, read_formulas, unweighted},
};
use crate::{
    BrainError, Reasons, Term,
    kind::{Intent, Kind, Mind, Play},
    parameters,
};

settings! {
    pub(crate) struct Shape {
        /// The features that get a weight. If it names no formula of `[features]`, all those are added.
        features: Weights = FeatureNames,
    }
}

/// Stands between a formula's name and its text in a `.brain` file.
const DEFINED_AS: &str = " = ";

impl Mind for Weights {
    fn size(&self) -> Option<Size> {
        None
    }

    fn check(&self, size: Size) -> Result<(), BrainError> {
        for (formula, _) in self.formulas() {
            let name = formula.name().into();
            formula.check(size.width()).map_err(|cause| BrainError::Formula { name, cause })?;
        }
        let missing = self.iter().find(|(feature, _)| feature.least_width() > size.width());
        missing.map_or(Ok(()), |(feature, _)| Err(BrainError::TooNarrow(feature, size)))
    }

    fn parameters(&self) -> Vec<f32> {
        let features = self.iter().map(|(_, weight)| weight);
        features.chain(self.formulas().map(|(_, weight)| weight)).collect()
    }

    fn play(&self, kernel: Kernel) -> Play {
        Play::Rating(Arc::new(Linear::on(self, kernel)))
    }

    fn reasons(&self, intent: &Intent<'_>) -> Reasons {
        let played =
            intent.landing.and_then(|landing| intent.view.board().after(landing.placement()));
        let Some((after, landing)) = played else { return Reasons::NoSafeMove };
        let terms = self.named().zip(self.values(&after, landing));
        let terms = terms.map(|((name, weight), value)| Term::new(&name, value, value * weight));
        Reasons::Terms(terms.collect())
    }

    fn to_toml(&self) -> String {
        let definition = |(formula, _): (&Formula, f32)| {
            format!("{} = {}\n", formula.name(), Value::from(formula.text()))
        };
        let features = match self.formulas().map(definition).collect::<String>() {
            none if none.is_empty() => none,
            lines => format!("[features]\n{lines}\n"),
        };
        let lines = self.named().map(|(name, weight)| format!("{name} = {weight:?}\n"));
        format!("{features}[weights]\n{}", lines.collect::<String>())
    }
}

impl Kind for Weights {
    const NAME: &str = "linear";
    type Shape = Shape;
    /// Features go by name, so that adding one moves no other.
    type Stored = Vec<(String, f32)>;

    fn blank(shape: &Shape, _: Size) -> Result<Self, BrainError> {
        match shape.features.named().next() {
            Some(_) => Ok(shape.features.clone()),
            None => Err(BrainError::NoFeatures),
        }
    }

    fn with_parameters(&self, parameters: &[f32]) -> Result<Self, BrainError> {
        parameters::check(parameters, self.iter().len() + self.formulas().len(), Self::LARGEST)?;
        let (first, rest) = parameters.split_at(self.iter().len());
        let features = self.iter().zip(first).map(|((feature, _), &weight)| (feature, weight));
        let formulas =
            self.formulas().zip(rest).map(|((formula, _), &weight)| (formula.clone(), weight));
        Ok(Self::new(features)?.with_formulas(formulas)?)
    }

    fn starting_from(&self, start: &Self) -> Result<Self, BrainError> {
        let weight =
            |of: &Self, name: &str| of.named().find(|term| term.0 == name).map(|term| term.1);
        if let Some((extra, _)) = start.named().find(|(name, _)| weight(self, name).is_none()) {
            return Err(Feature::named(&extra)
                .map_or(BrainError::ExtraFormula(extra), BrainError::ExtraFeature));
        }
        let weights = self.named().map(|(name, zero)| weight(start, &name).unwrap_or(zero));
        self.with_parameters(&weights.collect::<Vec<_>>())
    }

    fn to_stored(&self) -> Self::Stored {
        let formulas = self
            .formulas()
            .map(|(formula, weight)| ([formula.name(), formula.text()].join(DEFINED_AS), weight));
        self.named().take(self.iter().len()).chain(formulas).collect()
    }

    fn from_stored(stored: Self::Stored) -> Result<Self, BrainError> {
        let mut features = Vec::new();
        let mut formulas = Vec::new();
        for (term, weight) in stored {
            if let Some((name, text)) = term.split_once(DEFINED_AS) {
                let faulty = |cause| BrainError::Formula { name: name.into(), cause };
                formulas.push((Formula::new(name, text).map_err(faulty)?, weight));
            } else {
                features
                    .push((Feature::named(&term).ok_or(BrainError::UnknownFeature(term))?, weight));
            }
        }
        Ok(Self::new(features)?.with_formulas(formulas)?)
    }

    fn read_toml(reader: &mut Reader) -> Result<Self, BrainError> {
        let largest = f64::from(Self::LARGEST);
        let number = Number::new(0.0, -largest..=largest).single();
        let formulas = read_formulas(reader)?;
        let paths: Vec<String> = reader.unread().paths().map(Into::into).collect();
        let mut terms = Vec::new();
        for path in &paths {
            let Some(name) = path.strip_prefix("weights.") else { continue };
            let Some(typed) = reader.unread().remove(path) else { continue };
            let term =
                check_name(name, &formulas).and_then(|()| Ok((name, number.convert(typed)?.0)));
            terms.push(term.map_err(|problem| problem.at(path))?);
        }
        if terms.is_empty() {
            let advice = match paths.iter().find_map(|path| path.split_once('.')) {
                Some((table, _)) => {
                    format!("[{table}] is unknown; {}", suggest(table, ["weights"]))
                }
                None => "write a [weights] table with lines such as holes = -4".into(),
            };
            let missing =
                Problem::new(SettingErrorKind::Missing, format!("none are given; {advice}"));
            return Err(missing.at("weights").into());
        }
        if let Some(unused) =
            formulas.iter().find(|formula| terms.iter().all(|term| term.0 != formula.name()))
        {
            return Err(unweighted(unused.name()));
        }
        named_weights(terms, &formulas)
    }
}
