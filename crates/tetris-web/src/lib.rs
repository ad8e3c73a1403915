//! The engine of the lab's page. Each Web Worker has one, and sends it requests: `engine.rs` lists
//! them, and `page/src/engine/requests.ts` has their types. Only the page uses it, so none of it is stable.

#![cfg(target_os = "unknown")]

mod agent;
mod catalogue;
mod engine;
#[expect(unsafe_code, reason = "exports need plain names")]
mod exports;
mod film;
mod frames;
mod game;
mod open;
mod play;
mod recipe;
mod reply;
mod run;
mod score;
mod watch;
