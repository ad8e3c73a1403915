//! The engine of the lab's page. Each Web Worker has one, and sends it the requests that `protocol`
//! lists. Only the page uses it, so none of it is stable.

#[cfg(target_os = "unknown")]
mod engine;
#[cfg(any(target_os = "unknown", test))]
#[cfg_attr(not(target_os = "unknown"), expect(dead_code, reason = "only the engine uses them"))]
mod protocol;

#[cfg(target_os = "unknown")]
pub use engine::{start_light, start_whole};
