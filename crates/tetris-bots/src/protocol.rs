//! The Tetris Bot Protocol for our own players. It is defined in [`tetris_guideline::protocol`].

use std::io::{BufRead, Write};

use tetris_guideline::protocol::Identity;
#[doc(no_inline)]
pub use tetris_guideline::protocol::{
    FromBot, LONGEST_LINE, MoveInfo, ProtocolError, Start, ToBot, WireMove, read, write,
};

use crate::Bot;

/// Serves one of our players under `name`, with this release's version and Tetris Lab as its author.
/// For a bot of your own, use [`tetris_guideline::protocol::serve`].
///
/// # Errors
/// As that function.
pub fn serve(
    bot: &mut dyn Bot,
    name: &str,
    input: impl BufRead,
    output: impl Write,
) -> Result<(), ProtocolError> {
    let identity = Identity::new(name, env!("CARGO_PKG_VERSION"), "Tetris Lab");
    tetris_guideline::protocol::serve(bot, &identity, input, output)
}
