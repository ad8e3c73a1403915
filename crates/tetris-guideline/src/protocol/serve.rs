//! The bot's side of the protocol.

use std::io::{BufRead, Write};

use super::{Extended, FromBot, MoveInfo, ProtocolError, Start, ToBot, WireMove, read, write};
use crate::{Bot, Context, Move, RuleSet, Situation};

/// How a bot introduces itself to a front end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    name: String,
    version: String,
    author: String,
}

impl Identity {
    /// The three texts of the protocol's `info` message.
    pub fn new(name: &str, version: &str, author: &str) -> Self {
        Self { name: name.into(), version: version.into(), author: author.into() }
    }
}

/// What the bot came to in one position.
#[derive(Clone, Copy)]
struct Answer {
    best: Option<Move>,
    /// The placements that it rated on the way.
    nodes: u64,
}

/// The game between a `start` and a `stop`.
struct Position {
    situation: Situation,
    /// What the front end has told of this turn by our extension, if it knows that.
    context: Option<Context>,
    /// The length of the queue at the start. Once the queue is that long again, a turn has begun.
    full_queue: usize,
    answer: Option<Answer>,
}

impl Position {
    /// Has the bot think, unless it has already.
    fn think(&mut self, bot: &mut dyn Bot) -> Answer {
        *self.answer.get_or_insert_with(|| {
            let before = bot.nodes();
            let best = match &self.context {
                Some(context) => {
                    let situation = Situation {
                        pending: context.pending(),
                        is_back_to_back: context.chain > 0,
                        ..self.situation.clone()
                    };
                    bot.suggest_with(&situation, context).ok()
                }
                None => bot.suggest(&self.situation).ok(),
            };
            Answer { best, nodes: bot.nodes() - before }
        })
    }
}

/// Answers a front end until it says `quit` or its input ends. The bot thinks as soon as it has its
/// pieces, since front ends expect `suggest` to be answered at once.
///
/// # Errors
/// If a stream fails, a line is no message, or a move is played that cannot be. The front end is
/// sent an `error` message with the cause first.
pub fn serve(
    bot: &mut dyn Bot,
    identity: &Identity,
    mut input: impl BufRead,
    mut output: impl Write,
) -> Result<(), ProtocolError> {
    let Identity { name, version, author } = identity.clone();
    write(&mut output, &FromBot::Info { name, version, author, features: Vec::new() })?;
    let served = answer_each(bot, &mut input, &mut output);
    if let Err(error) = &served {
        // The output may be what failed, and the first error is the one to report.
        write(&mut output, &FromBot::Error { reason: error.to_string() }).ok();
    }
    served
}

/// The answer to `rules`. A rule set that cannot be read is probably from a later release.
fn agree(bot: &mut dyn Bot, rule_set: Option<&str>) -> FromBot {
    match rule_set.map(RuleSet::from_toml) {
        Some(Err(_)) => return FromBot::Error { reason: "unsupported_rules".into() },
        Some(Ok(rules)) => bot.set_rules(&rules),
        None => {}
    }
    FromBot::Ready
}

fn answer_each(
    bot: &mut dyn Bot,
    mut input: &mut dyn BufRead,
    mut output: &mut dyn Write,
) -> Result<(), ProtocolError> {
    let mut game: Option<Position> = None;
    while let Some(Extended { message, rule_set, context }) = read(&mut input)? {
        match (message, &mut game) {
            (ToBot::Quit, _) => break,
            (ToBot::Rules { .. }, _) => write(&mut output, &agree(bot, rule_set.as_deref()))?,
            (ToBot::Start(Start(situation)), _) => {
                let full_queue = situation.queue.len();
                let mut position = Position { situation, context, full_queue, answer: None };
                position.think(bot);
                game = Some(position);
            }
            (ToBot::Stop, _) => game = None,
            (ToBot::Suggest, Some(position)) => {
                let Answer { best, nodes } = position.think(bot);
                let moves = best.map(WireMove).into_iter().collect();
                let move_info = MoveInfo { nodes: (nodes > 0).then_some(nodes as f64) };
                write(&mut output, &FromBot::Suggestion { moves, move_info: Some(move_info) })?;
            }
            (ToBot::Play { next: WireMove(next) }, Some(position)) => {
                position.situation.follow(next).ok_or(ProtocolError::Impossible)?;
                position.context = context;
                position.answer = None;
            }
            (ToBot::NewPiece { piece }, Some(position)) => {
                position.situation.reveal(piece);
                position.answer = None;
                if position.situation.queue.len() == position.full_queue {
                    position.think(bot);
                }
            }
            // The protocol asks that unknown messages, and those outside a game, be passed over.
            (ToBot::Unknown, _) | (_, None) => {}
        }
    }
    Ok(())
}
