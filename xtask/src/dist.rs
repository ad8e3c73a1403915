//! The archive for people without Rust.

use std::{
    env::consts::{ARCH, EXE_SUFFIX, OS},
    fs::{self, File},
    path::Path,
    process::Command,
};

use crate::{
    shell::{Outcome, cargo, root, run, target, writing},
    web,
};

const COMPLETIONS: [(&str, &str); 4] = [
    ("bash", "tetris.bash"),
    ("zsh", "_tetris"),
    ("fish", "tetris.fish"),
    ("powershell", "tetris.ps1"),
];

pub(crate) fn archive() -> Outcome {
    run(&mut cargo("build --release --locked --package tetris-cli"))?;
    let name = format!("tetris-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let dist = target().join("dist");
    let program = format!("tetris{EXE_SUFFIX}");
    let folder = dist.join(&name);
    let binary = target().join("release").join(&program);
    if folder.exists() {
        writing(&folder, fs::remove_dir_all)?;
    }
    copy(&binary, &folder.join(&program))?;
    let bot = format!("tetris-bot{EXE_SUFFIX}");
    copy(&binary.with_file_name(&bot), &folder.join(&bot))?;
    for name in ["LICENSE-APACHE", "LICENSE-MIT", "README.md", "docs"] {
        copy(&root().join(name), &folder.join(name))?;
    }
    if web::has_node() {
        web::build()?;
        copy(&web::site(), &folder.join("web"))?;
    } else {
        eprintln!("warning: the page is left out, since it needs Node.js with npm");
    }
    run(Command::new(&binary).arg("manual").arg(folder.join("man/man1")))?;
    let completions = folder.join("completions");
    writing(&completions, fs::create_dir)?;
    for (shell, name) in COMPLETIONS {
        let path = completions.join(name);
        run(Command::new(&binary)
            .args(["completions", shell])
            .stdout(writing(&path, File::create)?))?;
    }
    let archive = format!("{name}.tar.gz");
    run(Command::new("tar").args(["-czf", &archive, &name]).current_dir(&dist))?;
    println!("{}", dist.join(archive).display());
    Ok(())
}

/// Copies a file, or a folder with all that it holds.
fn copy(from: &Path, to: &Path) -> Outcome {
    if let Ok(entries) = fs::read_dir(from) {
        return entries
            .flatten()
            .try_for_each(|entry| copy(&entry.path(), &to.join(entry.file_name())));
    }
    writing(to.parent().unwrap_or(to), fs::create_dir_all)?;
    writing(to, |to| fs::copy(from, to).map(drop))
}
