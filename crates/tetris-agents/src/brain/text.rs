//! Brains as TOML, for people to read and write.

use tetris_core::Size;
use tetris_features::{Feature, Weights};
use tetris_files::{Section, SettingError, parse_table, suggest};

use super::{Brain, BrainError};

impl Brain {
    /// TOML that [`Brain::from_toml`] reads back exactly.
    pub fn to_toml(&self) -> String {
        match self {
            Self::Random => "kind = \"random\"\n".into(),
            Self::Linear(weights) => {
                let lines =
                    weights.iter().map(|(feature, weight)| format!("{feature} = {weight:?}\n"));
                format!("[weights]\n{}", lines.collect::<String>())
            }
        }
    }

    /// Reads what [`Brain::to_toml`] writes. A linear brain is a `[weights]` table of feature
    /// name = number.
    ///
    /// # Errors
    /// Names the key that is unknown or out of range.
    pub fn from_toml(text: &str) -> Result<Self, BrainError> {
        let mut top = Section::new(parse_table(text)?);
        let brain = match top.choice("kind", &["linear", "random"])? {
            "random" => Self::Random,
            _ => Self::Linear(top.section("weights", weights)?),
        };
        if matches!(&brain, Self::Linear(weights) if weights.iter().len() == 0) {
            let advice = "none are given; write a [weights] table with lines such as holes = -4";
            let error = top.error("weights", advice);
            let misspelt = top.unread().iter().any(|key| Feature::named(key).is_none());
            return Err(top.finish().err().filter(|_| misspelt).unwrap_or(error).into());
        }
        top.finish()?;
        Ok(brain)
    }
}

fn weights(table: &mut Section) -> Result<Weights, SettingError> {
    let largest = f64::from(Weights::LARGEST);
    let mut weights = Vec::new();
    for name in table.unread() {
        let unknown =
            || format!("unknown feature; {}", suggest(&name, Feature::all(Size::default())));
        let feature = Feature::named(&name).ok_or_else(|| table.error(&name, unknown()))?;
        weights.push((feature, table.number(&name, 0.0, -largest..=largest)? as f32));
    }
    Weights::new(weights).map_err(|error| table.error("", error))
}
