//! The page: its engine, built by cargo for WebAssembly, and the rest, built by Vite.

use std::{
    env,
    ffi::OsString,
    path::PathBuf,
    process::{Command, ExitCode},
    thread,
};

use crate::shell::{Outcome, cargo, hand_over, output, root, run, target};

const WASM: &str = "wasm32-unknown-unknown";
/// What micromamba installs, if that is where the target comes from.
const CONDA_RUST: &str = "rust=1.96.0";

pub(crate) fn site() -> PathBuf {
    target().join("site")
}

fn page() -> PathBuf {
    root().join("crates/tetris-web/page")
}

fn npm(arguments: &str) -> Command {
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    command.args(arguments.split_whitespace()).current_dir(page());
    command.env("CARGO_TARGET_DIR", target()).env("npm_config_update_notifier", "false");
    command
}

fn lacking(what: &str) -> ExitCode {
    eprintln!("error: the page needs {what}");
    ExitCode::FAILURE
}

pub(crate) fn has_node() -> bool {
    output(&mut npm("--version")).is_some()
}

/// The folder of a Rust that builds for WebAssembly, unless ours does. One is installed if need be.
fn toolchain() -> Result<Option<PathBuf>, ExitCode> {
    let libraries =
        output(Command::new("rustc").args(["--print", "target-libdir", "--target", WASM]));
    if libraries.is_some_and(|folder| PathBuf::from(folder.trim()).is_dir()) {
        return Ok(None);
    }
    let own = target().join("wasm-rust");
    if own.join("lib/rustlib").join(WASM).is_dir() {
        return Ok(Some(own));
    }
    let has = |program| output(Command::new(program).arg("--version")).is_some();
    // It comes first, since it leaves the user's own Rust as it is.
    if has("micromamba") {
        let mut create = Command::new("micromamba");
        create
            .args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"])
            .arg(&own);
        run(create.args([CONDA_RUST, &format!("rust-std-{WASM}")])).map(|()| Some(own))
    } else if has("rustup") {
        run(Command::new("rustup").args(["target", "add", WASM])).map(|()| None)
    } else {
        Err(lacking(&format!("Rust's {WASM} target; install it, or rustup, or micromamba")))
    }
}

/// `cargo JOB` on the two engines.
fn engine(job: &str) -> Result<Command, ExitCode> {
    let arguments = format!(
        "{job} --locked --package tetris-web --features engines --profile web --target {WASM}"
    );
    let mut command = cargo(&arguments);
    if let Some(folder) = toolchain()?.map(|own| own.join("bin")) {
        let others = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([folder.clone()].into_iter().chain(env::split_paths(&others)));
        command = Command::new(folder.join("cargo"));
        command.args(arguments.split_whitespace()).env("PATH", path.unwrap_or(others));
    }
    // These would replace the flags in .cargo/config.toml.
    command.env_remove("RUSTFLAGS").current_dir(root());
    Ok(command)
}

/// Whether npm has installed the page's packages since their list last changed.
fn has_packages() -> bool {
    let changed = |name| page().join(name).metadata().and_then(|file| file.modified()).ok();
    changed("node_modules/.package-lock.json") > changed("package-lock.json")
}

pub(crate) fn build() -> Outcome {
    if !has_node() {
        return Err(lacking("Node.js 20.19 or later, with npm"));
    }
    run(&mut engine("build")?)?;
    if !has_packages() {
        run(&mut npm("ci --prefer-offline --no-audit --no-fund --loglevel error"))?;
    }
    run(&mut npm("run --silent build"))
}

pub(crate) fn serve(arguments: &[OsString]) -> Outcome {
    build()?;
    hand_over(npm("run --silent serve --").args(arguments))
}

pub(crate) fn test(arguments: &[OsString]) -> Outcome {
    build()?;
    // Each of the two lints keeps only about one core busy.
    let page_lint = thread::spawn(|| run(&mut npm("run --silent lint")));
    let engine_lint = run(engine("clippy")?.args(["--", "--deny", "warnings"]));
    page_lint.join().expect("running a command does not panic").and(engine_lint)?;
    // The tests hold the page against the command line, built just as `cargo xtask test` builds it.
    run(&mut cargo("test --workspace --exclude tetris-py --locked --no-run --test cli"))?;
    run(npm("run --silent test --").args(arguments))
}

/// The main path of each screen in Firefox and WebKit, which CI has no time to install.
pub(crate) fn test_browsers(arguments: &[OsString]) -> Outcome {
    build()?;
    run(npm("run --silent browsers --").args(arguments))
}

pub(crate) fn bench() -> Outcome {
    build()?;
    run(&mut cargo("build --release --locked --package tetris-cli"))?;
    run(&mut npm("run --silent bench"))
}
