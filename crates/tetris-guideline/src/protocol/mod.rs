//! The Tetris Bot Protocol, by MinusKelvin and others: one JSON object a line, over any streams.
//!
//! ```
//! use tetris_guideline::protocol::{FromBot, read, write};
//!
//! let mut line = Vec::new();
//! write(&mut line, &FromBot::Ready)?;
//! assert_eq!(line, b"{\"type\":\"ready\"}\n");
//! assert_eq!(read(&mut &line[..])?, Some(FromBot::Ready));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod extended;
mod lenient;
mod lines;
mod messages;
mod serve;
pub(crate) mod stack;
mod start;
mod wire_move;

pub use extended::Extended;
pub use lines::{LONGEST_LINE, ProtocolError, read, write};
pub use messages::{FromBot, MoveInfo, ToBot};
pub use serve::{Identity, serve};
pub use start::Start;
pub use wire_move::WireMove;
