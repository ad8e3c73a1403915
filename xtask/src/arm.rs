//! The tests on 64-bit Arm, under an emulator.

use std::{
    ffi::OsString,
    process::{Command, ExitCode},
};

use crate::shell::{Outcome, cargo, output, run};

const TARGET: &str = "aarch64-unknown-linux-gnu";
const LINKER: &str = "aarch64-linux-gnu-gcc";
const EMULATOR: &str = "qemu-aarch64";
/// The tests whose results could depend on the CPU. Emulated, the others would take an hour.
const TESTS: [&str; 8] =
    ["properties", "signature", "stored", "formulas", "network", "networks", "optimizers", "perft"];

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
    run(for_arm("clippy --package tetris-features").args(["--", "--deny", "warnings"]))?;
    let packages =
        ["core", "features", "nn", "evo", "sim", "agents", "guideline", "arena", "train"];
    let mut test = for_arm("test");
    test.args(packages.map(|name| format!("--package=tetris-{name}")));
    run(test.args(TESTS.map(|name| format!("--test={name}"))).args(arguments))
}
