//! Running other programs.

use std::{
    env,
    io::Error,
    process::{Command, ExitCode},
};

/// A failure has been reported already, and only its exit code is left.
pub(crate) type Outcome = Result<(), ExitCode>;

pub(crate) fn cargo(arguments: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.args(arguments.split_whitespace());
    command
}

pub(crate) fn run(command: &mut Command) -> Outcome {
    let status = command.status().map_err(|error| cannot_start(command, &error))?;
    let code = status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(1);
    if status.success() { Ok(()) } else { Err(ExitCode::from(code)) }
}

/// Becomes `command` where the system allows, so that Ctrl-C reaches it alone.
pub(crate) fn hand_over(command: &mut Command) -> Outcome {
    #[cfg(unix)]
    {
        let error = std::os::unix::process::CommandExt::exec(command);
        Err(cannot_start(command, &error))
    }
    #[cfg(not(unix))]
    run(command)
}

fn cannot_start(command: &Command, error: &Error) -> ExitCode {
    eprintln!("error: cannot start {}: {error}", command.get_program().display());
    ExitCode::FAILURE
}
