//! The arena, as a front end uses it.

mod analysis;
mod descriptions;
mod opening;
mod play_loop;
mod sessions;

use tetris_arena::{Brain, Setup};

fn brain(name: &str) -> Brain {
    Brain::find(name).unwrap()
}

fn setup(options: &[(&str, &str)]) -> Setup {
    Setup::from_options(options.iter().copied()).unwrap()
}
