//! The mends of the libraries' errors, as flags.

use std::path::Path;

use clap::Command;
use tetris_agents::BrainError;
use tetris_arena::{LabError, Mend};
use tetris_versus::VersusError;
use tetris_view::ViewError;

use crate::flags::flag_of;

/// The message of `error`, with its mend if `command` offers a way to make it.
pub(crate) fn message(error: anyhow::Error, command: &Command) -> String {
    let message = format!("{error:#}");
    if let Some(VersusError::Agent { name, .. }) = error.downcast_ref()
        && name.contains(' ')
        && !Path::new(name).exists()
    {
        return format!("{message}; to run a program, write \"tbp:{name}\"");
    }
    match mend_of(error).and_then(|mend| in_words(&mend, command)) {
        Some(advice) => format!("{message}; {advice}"),
        None => message,
    }
}

fn mend_of(error: anyhow::Error) -> Option<Mend> {
    if let Some(ViewError::Train(error)) = error.downcast_ref() {
        return error.mend();
    }
    if let Some(error) = error.downcast_ref::<LabError>() {
        return error.mend();
    }
    LabError::from(error.downcast::<BrainError>().ok()?).mend()
}

fn in_words(mend: &Mend, command: &Command) -> Option<String> {
    let has =
        |flag: &str| command.get_arguments().any(|argument| argument.get_long() == Some(flag));
    // An experiment has all its settings in its file.
    let has_file = command.get_name() == "experiment";
    let advice = match mend {
        Mend::Set { option, value } if has(flag_of(option)) => {
            format!("use --{} {value}", flag_of(option))
        }
        Mend::Set { option, value } if has("set") => format!("use --set {option}={value}"),
        Mend::Set { option, value } if has_file => {
            format!("write {option} = {value:?} in the file")
        }
        Mend::Choose { option } if has(flag_of(option)) => {
            format!("choose one with --{}", flag_of(option))
        }
        Mend::Choose { option } if has_file => format!("choose another {option} in the file"),
        Mend::Remove { option } if has(flag_of(option)) => {
            format!("leave --{} out", flag_of(option))
        }
        Mend::Resume if has("resume") => {
            "go on with it by --resume, or choose another folder".into()
        }
        _ => return None,
    };
    Some(advice)
}
