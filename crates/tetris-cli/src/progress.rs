//! Progress on stderr, shown only on a terminal.

use std::{fmt::Write, time::Duration};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use tetris_sim::Monitor;
use tetris_text::rounded;

/// A line that counts the monitor's pieces until it is dropped.
pub(crate) fn spinner(monitor: &Monitor, message: impl Into<String>) -> ProgressBar {
    let monitor = monitor.clone();
    let before = monitor.pieces();
    let pieces = move |state: &ProgressState, line: &mut dyn Write| {
        let pieces = (monitor.pieces() - before) as f64;
        let rate = (pieces / state.elapsed().as_secs_f64().max(1e-3)).round();
        write!(line, "{} pieces, {} a second", rounded(pieces), rounded(rate)).ok();
    };
    let style =
        ProgressStyle::with_template("{spinner} {msg} | {pieces}").expect("a valid template");
    let bar = ProgressBar::new_spinner().with_style(style.with_key("pieces", pieces));
    let bar = bar.with_message(message.into()).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(120));
    }
    bar
}

/// A line that counts some `things` until it is dropped.
pub(crate) fn counter(things: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{spinner} {human_pos} {msg}").expect("a valid template");
    ProgressBar::new_spinner()
        .with_style(style)
        .with_message(things)
        .with_finish(ProgressFinish::AndClear)
}
