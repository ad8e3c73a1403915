//! Our extension of the protocol. It only adds fields, which a bot that does not know them passes over.

use serde::{Deserialize, Serialize};

use super::{ToBot, lenient};
use crate::{Context, RuleSet};

/// A message to a bot, with the fields of our extension.
///
/// ```
/// use tetris_guideline::{Context, protocol::{Extended, ToBot}};
///
/// let message = Extended::from(ToBot::Stop).with_context(Context::default());
/// let json = serde_json::to_value(&message)?;
/// assert_eq!((json["type"].as_str(), json["context"]["chain"].as_u64()), (Some("stop"), Some(0)));
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Extended {
    /// The message as the protocol has it.
    #[serde(flatten)]
    pub message: ToBot,
    /// With `rules`: the rule set, as the text of a rule file.
    #[serde(default, deserialize_with = "lenient::or_default")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule_set: Option<String>,
    /// With `start` and `play`: the context of the turn that the message begins.
    #[serde(default, deserialize_with = "lenient::or_default")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context: Option<Context>,
}

impl From<ToBot> for Extended {
    fn from(message: ToBot) -> Self {
        Self { message, rule_set: None, context: None }
    }
}

impl Extended {
    /// The same message with a rule set.
    #[must_use]
    pub fn with_rule_set(self, rules: &RuleSet) -> Self {
        Self { rule_set: Some(rules.to_string()), ..self }
    }

    /// The same message with a context.
    #[must_use]
    pub fn with_context(self, context: Context) -> Self {
        Self { context: Some(context), ..self }
    }
}
