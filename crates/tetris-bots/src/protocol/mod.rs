//! The Tetris Bot Protocol, by MinusKelvin and others: one JSON object a line, over any streams.
//!
//! ```
//! use tetris_bots::protocol::{FromBot, read, write};
//!
//! let mut line = Vec::new();
//! write(&mut line, &FromBot::Ready)?;
//! assert_eq!(line, b"{\"type\":\"ready\"}\n");
//! assert_eq!(read(&mut &line[..])?, Some(FromBot::Ready));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod lines;
mod messages;
mod serve;

pub use lines::{LONGEST_LINE, ProtocolError, read, write};
pub use messages::{FromBot, MoveInfo, Start, ToBot, WireMove};
pub use serve::serve;
