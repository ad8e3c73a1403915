//! Games as animated pictures.
//!
//! ```
//! use std::time::Duration;
//! use tetris_arena::{Brain, Setup};
//! use tetris_picture::Animation;
//!
//! let mut session = Setup::from_options([("size", "6x8")])?.arena().start(&Brain::Random, 0, 0)?;
//! let mut animation = Animation::new(&["random".into()], &[session.frame()]);
//! while session.end().is_none() {
//!     session.finish_move();
//!     animation.add(&[session.frame()], Duration::from_millis(150));
//! }
//! assert!(animation.finish().starts_with(b"GIF89a"));
//! # Ok::<(), tetris_arena::LabError>(())
//! ```

mod animation;
mod canvas;
mod drawing;

pub use animation::Animation;
