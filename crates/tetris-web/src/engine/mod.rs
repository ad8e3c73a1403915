//! The answers to the page's requests.

mod agent;
mod analysis;
mod answer;
mod catalogue;
#[expect(unsafe_code, reason = "exports need plain names")]
mod exports;
mod film;
mod frames;
mod game;
mod open;
mod play;
mod recipe;
mod run;
mod score;
mod serving;
mod study;
mod watch;
mod wording;

use serving::Engine;

/// Makes this module the light engine, which knows only the usual game and the first screen's requests.
pub fn start_light() {
    exports::install(Engine::light());
}

/// Makes this module the whole engine.
pub fn start_whole() {
    tetris_arena::Description::link_all();
    exports::install(Engine::whole());
}
