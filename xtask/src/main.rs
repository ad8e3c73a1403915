//! The workspace's jobs. It has no dependencies, so that it starts at once in a fresh clone.

mod arm;
mod dist;
mod fuzz;
mod python;
mod shell;
mod web;

use std::{env, ffi::OsString, process::ExitCode};

use shell::{Outcome, cargo, hand_over, root, run};

const USAGE: &str = "\
Usage: cargo xtask JOB [ARGUMENTS]

  evolve         evolve a player: `tetris evolve ARGUMENTS`, built for release
  tetris         any other command: `tetris ARGUMENTS`, built for release
  web            build the page into target/site, and serve it on loopback; needs Node.js
  build-web      only build the page
  test           all tests; ARGUMENTS go to `cargo test`
  test-python    ruff, mypy and pytest on the Python package; needs Python 3.10 or later
  test-web       lint the page, and test it in Chromium; ARGUMENTS go to Playwright
  test-browsers  the page's main paths in Firefox and WebKit; needs geckodriver and WebKitWebDriver
  test-arm       the tests of exact results on 64-bit Arm, under qemu; ARGUMENTS go to `cargo test`
  sanity         the property tests, with many more cases
  fuzz           coverage-guided fuzzing of each parser, or of those in ARGUMENTS
  lint           rustfmt, clippy and the API docs, with warnings denied
  bench          criterion, which gets the ARGUMENTS, and then one table of speeds
  bench-web      the page's speed in Chromium, beside that of the binary
  dist           an archive with the binary, the page, licences, completions and manual pages";

fn main() -> ExitCode {
    let mut arguments = env::args_os().skip(1);
    let job = arguments.next().unwrap_or_default();
    let rest: Vec<OsString> = arguments.collect();
    let outcome = match job.to_str() {
        Some("evolve") => tetris(&[vec![job], rest].concat()),
        Some("tetris") => tetris(&rest),
        Some("test") => run(cargo("test --workspace --exclude tetris-py --locked").args(rest)),
        Some("test-python") => python::test(),
        Some("web") => web::serve(&rest),
        Some("build-web") => web::build(),
        Some("test-web") => web::test(&rest),
        Some("test-browsers") => web::test_browsers(&rest),
        Some("bench-web") => web::bench(),
        Some("test-arm") => arm::test(&rest),
        Some("sanity") => sanity(),
        Some("fuzz") => fuzz::parsers(&rest),
        Some("lint") => lint(),
        Some("dist") => dist::archive(),
        Some("bench") => bench(&rest),
        Some("help" | "--help" | "-h") => {
            println!("{USAGE}");
            Ok(())
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    outcome.map_or_else(|code| code, |()| ExitCode::SUCCESS)
}

fn tetris(arguments: &[OsString]) -> Outcome {
    let mut command = cargo("run --release --locked --package tetris-cli --");
    hand_over(command.args(arguments).env("TETRIS_COMMAND", "cargo xtask tetris"))
}

fn sanity() -> Outcome {
    let cases = env::var_os("PROPTEST_CASES").unwrap_or_else(|| "30000".into());
    run(cargo("test --workspace --exclude tetris-py --locked --tests -- properties::")
        .env("PROPTEST_CASES", cases))
}

fn bench(arguments: &[OsString]) -> Outcome {
    run(cargo("bench --locked --package tetris-benches --bench parts --").args(arguments))?;
    run(&mut cargo("bench --locked --package tetris-benches --bench table"))
}

fn lint() -> Outcome {
    run(&mut cargo("fmt --all --check"))?;
    run(cargo("fmt --check --manifest-path").arg(root().join("fuzz/Cargo.toml")))?;
    // With these, the Python bindings are checked on a machine without Python.
    run(cargo("clippy --workspace --all-targets --locked -- --deny warnings")
        .envs([("PYO3_NO_PYTHON", "1"), ("PYO3_BUILD_EXTENSION_MODULE", "1")]))?;
    run(cargo("doc --workspace --exclude tetris-py --no-deps --locked")
        .env("RUSTDOCFLAGS", "--deny warnings"))
}
