//! The option that gives each side of a duel its pace.

use std::{fmt, str::FromStr};

use tetris_guideline::RuleSet;

/// The pieces per second of the first side and of the second; `None` leaves them to the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Paces(pub(crate) Option<[f64; 2]>);

const BY_THE_RULES: &str = "rules";

impl FromStr for Paces {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str =
            "write a pace from 0.05 to 1000, such as 2.5, or one for each side, such as 2.5,1.8";
        if text.trim().eq_ignore_ascii_case(BY_THE_RULES) {
            return Ok(Self(None));
        }
        let pace = |text: &str| {
            let pace = text.trim().parse().ok();
            pace.filter(|&pace| RuleSet::default().with_pps(pace).is_ok()).ok_or(FORM)
        };
        let (first, second) = text.split_once(',').unwrap_or((text, text));
        Ok(Self(Some([pace(first)?, pace(second)?])))
    }
}

impl fmt::Display for Paces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            None => f.write_str(BY_THE_RULES),
            Some([first, second]) if first == second => write!(f, "{first}"),
            Some([first, second]) => write!(f, "{first},{second}"),
        }
    }
}
