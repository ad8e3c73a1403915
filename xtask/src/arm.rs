//! The tests on 64-bit Arm, under an emulator.

use std::{
    ffi::OsString,
    process::{Command, ExitCode},
};

use crate::shell::{Outcome, cargo, output, run};

const TARGET: &str = "aarch64-unknown-linux-gnu";
const LINKER: &str = "aarch64-linux-gnu-gcc";
const EMULATOR: &str = "qemu-aarch64";
/// The tests whose results could depend on the CPU are these whole binaries, and these modules of the
/// others. Emulated, the rest would take an hour.
const WHOLE_BINARIES: [&str; 4] = ["stored", "network", "integer", "optimizers"];
const MODULES: [&str; 5] = ["properties::", "signature::", "formulas::", "networks::", "perft::"];
/// Each of these crates has a test binary of its own name, with some of those modules.
const CRATES: [&str; 8] =
    ["core", "features", "agents", "guideline", "bots", "hatetris", "solver", "train"];

pub(crate) fn test(arguments: &[OsString]) -> Outcome {
    for (program, package) in [(LINKER, "gcc-aarch64-linux-gnu"), (EMULATOR, "qemu-user")] {
        if output(Command::new(program).arg("--version")).is_none() {
            eprintln!("error: {program} is missing; on Debian or Ubuntu, install {package}");
            return Err(ExitCode::FAILURE);
        }
    }
    let for_arm = |job: &str| {
        let mut command = cargo(job);
        command.args(["--locked", "--target", TARGET]);
        command.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", LINKER);
        command.env(
            "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER",
            format!("{EMULATOR} -L /usr/aarch64-linux-gnu"),
        );
        command
    };
    // Cargo says how to add the target if it is missing.
    run(for_arm("clippy --package tetris-features --package tetris-nn")
        .args(["--", "--deny", "warnings"]))?;
    let test = || {
        let mut test = for_arm("test --package tetris-nn --package tetris-evo");
        test.args(CRATES.map(|name| format!("--package=tetris-{name}")));
        test
    };
    let run_filtered = |binaries: &[&str], filters: &[&str]| {
        let mut test = test();
        test.args(binaries.iter().map(|name| format!("--test={name}"))).args(arguments);
        if !arguments.iter().any(|argument| argument == "--") {
            test.arg("--");
        }
        run(test.args(filters))
    };
    // Spoilt files say nothing about the CPU, and the emulator does not report a program that is missing.
    run_filtered(&WHOLE_BINARIES, &["--skip", "fuzz::"])?;
    run_filtered(&CRATES, &MODULES)
}
