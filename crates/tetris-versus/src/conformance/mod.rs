//! Whether a program follows the protocol, in each of the situations that a match can bring.

mod examinee;
mod scenes;

use std::time::Duration;

use tetris_guideline::RuleSet;
use tetris_referee::Interruption;

use crate::{Budget, Contender, VersusError, clock::Clock, entry::Entry};
use examinee::Examinee;

/// One thing that a bot must be able to do, and whether it could.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// A word or two, which also names its log.
    pub name: &'static str,
    /// What is asked of the bot.
    pub about: &'static str,
    /// What went wrong, if anything did. Lines after the first draw the board.
    pub failure: Option<String>,
}

/// Takes a program through each check, in a fresh process, with `think` for each move.
///
/// A match plays a bot's first legal suggestion, which hides many bugs. Here every suggestion must
/// at least be in hand, fit, and rest on the board.
///
/// # Errors
/// If `contender` is no program or cannot be started, or if its monitor stops it.
pub fn check_conformance(
    contender: &Contender,
    rules: &RuleSet,
    think: Duration,
) -> Result<Vec<Check>, VersusError> {
    let clock = Clock::start().map_err(VersusError::System)?;
    let Entry::Program(program) = contender.enter(Budget::Time(think), clock)? else {
        return Err(VersusError::NoProgram(contender.name().into()));
    };
    let mut checks = Vec::new();
    for scene in scenes::ALL {
        let mut examinee = Examinee::new(program.start(rules, scene.name)?, rules);
        let failure = match (scene.run)(&mut examinee).map_err(|why| why.downcast::<Interruption>())
        {
            Ok(()) => None,
            Err(Ok(interruption)) => return Err((*interruption).into()),
            Err(Err(why)) => Some(why.to_string()),
        };
        let has_failed_at_once = checks.is_empty() && failure.is_some() && !examinee.has_answered();
        checks.push(Check { name: scene.name, about: scene.about, failure });
        // Every other check would only wait for the same failure.
        if has_failed_at_once {
            break;
        }
    }
    Ok(checks)
}
