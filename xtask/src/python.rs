//! The Python package's checks, in an environment of their own under `target/`.

use std::{env, process::Command};

use crate::shell::{Outcome, cargo, root, run, target};

pub(crate) fn test() -> Outcome {
    let target = target();
    let package = root().join("crates/tetris-py");
    let environment = target.join("python");
    let (system, own) =
        if cfg!(windows) { ("python", "Scripts/python") } else { ("python3", "bin/python") };
    run(Command::new(env::var_os("PYTHON").unwrap_or_else(|| system.into()))
        .args(["-m", "venv"])
        .arg(&environment))?;
    let module = |arguments: &str| {
        let mut command = Command::new(environment.join(own));
        command.arg("-m").args(arguments.split_whitespace()).current_dir(&package);
        command
    };
    // The tests hold Python against the command line, built just as `cargo xtask test` builds it.
    run(&mut cargo("test --workspace --exclude tetris-py --locked --no-run --test cli"))?;
    // This one test of the command line needs Python.
    run(cargo("test --workspace --exclude tetris-py --locked --test cli").args([
        "--",
        "--ignored",
        "the_guide_to_bots_is_true",
    ]))?;
    run(module("pip install --quiet --disable-pip-version-check .[test]")
        .env("MATURIN_PEP517_ARGS", "--profile dev"))?;
    let checked = "--no-cache --config pyproject.toml . ../../docs/guides/bot.py";
    run(module("ruff format --check").args(checked.split(' ')))?;
    run(module("ruff check").args(checked.split(' ')))?;
    run(module("mypy --cache-dir").arg(target.join("mypy")))?;
    let binary = target.join("debug/tetris").with_extension(env::consts::EXE_EXTENSION);
    run(module("pytest -q -p no:cacheprovider")
        .env("TETRIS_BINARY", binary)
        .env("RAY_USAGE_STATS_ENABLED", "0"))
}
