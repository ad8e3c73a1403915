//! The bot's side of the protocol.

use std::io::{BufRead, Write};

use tetris_guideline::{Move, Situation};

use super::{
    lines::{ProtocolError, read, write},
    messages::{FromBot, MoveInfo, Start, ToBot, WireMove},
};
use crate::Bot;

struct Position {
    situation: Situation,
    /// The length of the queue at the start. Once it is that long again, the turn has begun.
    pieces: usize,
    /// The bot's move, if it has thought, with the placements that it rated.
    answer: Option<(Option<Move>, u64)>,
}

impl Position {
    fn answer(&mut self, bot: &mut dyn Bot) -> (Option<Move>, u64) {
        *self.answer.get_or_insert_with(|| {
            let before = bot.nodes();
            (bot.suggest(&self.situation).ok(), bot.nodes() - before)
        })
    }
}

/// Answers a front end until it says `quit` or its input ends. The bot thinks as soon as it has its
/// pieces, since front ends expect `suggest` to be answered at once.
///
/// # Errors
/// If a stream fails, a line is no message, or a move is played that cannot be.
pub fn serve(
    bot: &mut dyn Bot,
    name: &str,
    mut input: impl BufRead,
    mut output: impl Write,
) -> Result<(), ProtocolError> {
    let info = FromBot::Info {
        name: name.into(),
        version: env!("CARGO_PKG_VERSION").into(),
        author: "Tetris Lab".into(),
        features: Vec::new(),
    };
    write(&mut output, &info)?;
    let mut game: Option<Position> = None;
    while let Some(message) = read(&mut input)? {
        match (message, &mut game) {
            (ToBot::Quit, _) => break,
            (ToBot::Rules { .. }, _) => write(&mut output, &FromBot::Ready)?,
            (ToBot::Start(Start(situation)), game) => {
                game.insert(Position { pieces: situation.queue.len(), situation, answer: None })
                    .answer(bot);
            }
            (ToBot::Stop, game) => *game = None,
            (ToBot::Suggest, Some(position)) => {
                let (next, nodes) = position.answer(bot);
                let moves = next.map(WireMove).into_iter().collect();
                let move_info = MoveInfo { nodes: (nodes > 0).then_some(nodes as f64) };
                write(&mut output, &FromBot::Suggestion { moves, move_info: Some(move_info) })?;
            }
            (ToBot::Play { next: WireMove(next) }, Some(position)) => {
                position.situation.follow(next).ok_or(ProtocolError::Impossible)?;
                position.answer = None;
            }
            (ToBot::NewPiece { piece }, Some(position)) => {
                position.situation.reveal(piece);
                position.answer = None;
                if position.situation.queue.len() == position.pieces {
                    position.answer(bot);
                }
            }
            (ToBot::Unknown, _) | (_, None) => {}
        }
    }
    Ok(())
}
