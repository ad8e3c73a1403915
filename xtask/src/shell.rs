//! Running other programs, and finding the workspace.

use std::{
    env,
    io::{self, Error},
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

/// A failure has been reported already, and only its exit code is left.
pub(crate) type Outcome = Result<(), ExitCode>;

pub(crate) fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("")
}

pub(crate) fn target() -> PathBuf {
    env::var_os("CARGO_TARGET_DIR")
        .and_then(|folder| std::path::absolute(folder).ok())
        .unwrap_or_else(|| root().join("target"))
}

/// Does something to `path`, and reports a failure.
pub(crate) fn writing<'a, T>(
    path: &'a Path,
    work: impl FnOnce(&'a Path) -> io::Result<T>,
) -> Result<T, ExitCode> {
    work(path).map_err(|error| {
        eprintln!("error: cannot write {}: {error}", path.display());
        ExitCode::FAILURE
    })
}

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

/// What `command` prints, if it runs and succeeds.
pub(crate) fn output(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    String::from_utf8(output.stdout).ok()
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
