//! One number of the bot's that is tuned.

use tetris_settings::{Flag, Given, NamedFiles, Number, Problem, SettingError, Settings, settings};

const LARGEST: f64 = 1e12;
/// Unless a parameter has a step of its own, its range has this many.
const STEPS_IN_RANGE: f64 = 8.0;

settings! {
    struct Fields {
        /// Its value before tuning.
        start: f64 = Number::new(0.0, -LARGEST..=LARGEST),
        /// The least that it may be.
        min: f64 = Number::new(0.0, -LARGEST..=LARGEST),
        /// The most that it may be.
        max: f64 = Number::new(0.0, -LARGEST..=LARGEST),
        /// How far the first trials stray from it; 0 is an eighth of its range.
        step: f64 = Number::new(0.0, 0.0..=LARGEST),
        /// Whether it must be a whole number.
        integer: bool = Flag(false),
    }
}

/// An optimiser sees it as a gene, which is 0 at its start and counts in its steps.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Parameter {
    pub(crate) name: String,
    pub(crate) start: f64,
    min: f64,
    max: f64,
    step: f64,
    is_integer: bool,
}

impl Parameter {
    pub(crate) fn read(name: &str, given: Given) -> Result<Self, SettingError> {
        let path = format!("parameters.{name}");
        let invalid = |message: String| Problem::invalid(message).at(&path);
        if !is_name(name) || name == "config" {
            let rule = "a name starts with a letter, goes on with letters, digits, _ . or -, and is not config";
            return Err(invalid(rule.into()));
        }
        let missing = ["start", "min", "max"].into_iter().find(|key| given.get(key).is_none());
        let (fields, _) = Fields::parse(given, NamedFiles::default())
            .map_err(|error| invalid(error.to_string()))?;
        if let Some(key) = missing {
            return Err(invalid(format!(
                "it lacks {key}; write {name} = {{ start = 1, min = 0, max = 5 }}"
            )));
        }
        let Fields { start, min, max, step, integer } = fields;
        if min >= max || !(min..=max).contains(&start) {
            return Err(invalid(format!(
                "min must be below max, with start between them, but they are {min}, {max} and {start}"
            )));
        }
        if integer && [start, min, max].iter().any(|value| value.fract() != 0.0) {
            return Err(invalid("an integer's start, min and max must be whole".into()));
        }
        // An integer that strayed by less than one would never be tried with another value.
        let least_step = if integer { 1.0 } else { 0.0 };
        let step = if step > 0.0 { step } else { (max - min) / STEPS_IN_RANGE };
        Ok(Self {
            name: name.into(),
            start,
            min,
            max,
            step: step.max(least_step),
            is_integer: integer,
        })
    }

    /// The value of a gene. One that leaves the range is mirrored back into it, since an optimiser
    /// would get lost on the plateau that cutting it off makes.
    pub(crate) fn value(&self, gene: f64) -> f64 {
        if gene == 0.0 {
            return self.start;
        }
        let range = self.max - self.min;
        let there_and_back = (self.start + gene * self.step - self.min).rem_euclid(2.0 * range);
        let value = self.max - (there_and_back - range).abs();
        // A thousandth of a step is finer than any games can tell, and keeps the numbers readable.
        let decimals =
            if self.is_integer { 0.0 } else { (3.0 - self.step.log10().floor()).max(0.0) };
        let rounded: f64 =
            format!("{value:.*}", decimals as usize).parse().expect("it is a number");
        // Adding zero turns -0 into 0.
        rounded.clamp(self.min, self.max) + 0.0
    }

    /// All that decides its values, for a resume to compare.
    pub(crate) fn definition(&self) -> String {
        let Self { start, min, max, step, is_integer, .. } = self;
        let kind = if *is_integer { "an integer" } else { "a number" };
        format!("{kind} from {min} to {max} with start {start} and step {step}")
    }
}

pub(crate) fn is_name(text: &str) -> bool {
    text.starts_with(|mark: char| mark.is_ascii_alphabetic())
        && text.chars().all(|mark| mark.is_ascii_alphanumeric() || "_.-".contains(mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parameter(text: &str) -> Parameter {
        Parameter::read("x", Given::from_toml(text).unwrap()).unwrap()
    }

    #[test]
    fn a_gene_beyond_the_range_is_mirrored_into_it() {
        let x = parameter("start = 1\nmin = 0\nmax = 4\nstep = 1");
        assert_eq!([0.0, 2.5, 4.0, -1.5, 8.0].map(|gene| x.value(gene)), [1.0, 3.5, 3.0, 0.5, 1.0]);
    }

    #[test]
    fn an_integer_strays_by_at_least_one() {
        let x = parameter("start = 1\nmin = 0\nmax = 2\ninteger = true");
        assert_eq!([-0.7, 0.2, 0.7].map(|gene| x.value(gene).to_string()), ["0", "1", "2"]);
    }
}
