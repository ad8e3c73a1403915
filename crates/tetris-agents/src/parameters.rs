//! A brain's list of parameters: its limits, and its form in TOML.

use tetris_core::Size;
use tetris_settings::{Number, Parsed, Problem, Reader, Scalar, SettingError, Values, settings};

use crate::BrainError;

/// The largest size of a network's parameter.
pub(crate) const LARGEST_WEIGHT: f32 = 1e6;

/// That of an integer network's.
pub(crate) const LARGEST_INTEGER_WEIGHT: f32 = 64.0;

pub(crate) fn check(parameters: &[f32], expected: usize, largest: f32) -> Result<(), BrainError> {
    if parameters.len() != expected {
        return Err(BrainError::Count { expected, found: parameters.len() });
    }
    let wild = parameters.iter().find(|number| !(0.0..=largest).contains(&number.abs()));
    wild.map_or(Ok(()), |&found| Err(BrainError::OutOfRange { found, largest }))
}

settings! {
    /// What the TOML of a brain has if it plays only one size.
    pub(crate) struct MadeFor {
        /// The board.
        pub(crate) size: Size = Parsed::new(Size::default(), Values::text("WIDTHxHEIGHT", &[])),
    }
}

/// The TOML of a brain of `kind`. `settings` are whole lines.
pub(crate) fn to_toml(kind: &str, settings: &str, parameters: &[f32]) -> String {
    let line = |numbers: &[f32]| {
        format!("   {}\n", numbers.iter().map(|x| format!(" {x:?},")).collect::<String>())
    };
    let lines: String = parameters.chunks(8).map(line).collect();
    format!("kind = \"{kind}\"\n{settings}parameters = [\n{lines}]\n")
}

/// The list that [`to_toml`] ends with.
pub(crate) fn read(reader: &mut Reader) -> Result<Vec<f32>, SettingError> {
    let list = reader.unread().remove("parameters").map(|list| list.joined()).unwrap_or_default();
    let any = Number::new(0.0, f64::MIN..=f64::MAX).single();
    let parameter = |text: &str| match text.trim().parse::<f32>() {
        // Read directly, a number is rounded once. The rest get the usual checks and messages.
        Ok(number) if number != 0.0 => Ok(number),
        _ => any.parse(text).map(|(number, _)| number),
    };
    let parameters: Result<_, Problem> = list.trim().split_terminator(',').map(parameter).collect();
    parameters.map_err(|problem| problem.at("parameters"))
}
