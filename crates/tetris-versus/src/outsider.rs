//! The game's side of the protocol. A bot runs only during its own turn.

use std::{
    sync::mpsc::RecvTimeoutError,
    thread,
    time::{Duration, Instant},
};

use tetris_bots::{
    Bot,
    protocol::{FromBot, Start, ToBot, WireMove},
};
use tetris_guideline::{Move, Situation};
use tetris_text::{printable, shortened};

use crate::{forfeit::Forfeit, process::Process};

/// Messages that may come before the one that was asked for.
const MOST_UNASKED: usize = 10_000;
/// A bot that is asked straight after a start may have no move yet.
const ASK_AGAIN: Duration = Duration::from_millis(2);

pub(crate) struct Outsider {
    process: Process,
    think: Duration,
    /// How long an answer may take.
    patience: Duration,
    /// The position that it was told of, if any, and its last move since.
    known: Option<(Situation, Move)>,
    /// The placements that it says it has rated.
    nodes: u64,
}

/// A program that did not get as far as a game.
struct Failed(String);

impl Bot for Failed {
    fn suggest(&mut self, _: &Situation) -> Result<Move, tetris_bots::Forfeit> {
        Err(self.0.as_str().into())
    }
}

impl Bot for Outsider {
    fn suggest(&mut self, situation: &Situation) -> Result<Move, tetris_bots::Forfeit> {
        Ok(self.choose(Situation { pending: 0, ..situation.clone() })?)
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn cpu_elsewhere(&self) -> Option<Duration> {
        self.process.cpu_time()
    }
}

impl Outsider {
    pub(crate) fn start(words: &[String], think: Duration, patience: Duration) -> Box<dyn Bot> {
        let process =
            Process::start(words).map_err(|cause| Forfeit::Ended(format!(" at once: {cause}")));
        let outsider =
            process.map(|process| Self { process, think, patience, known: None, nodes: 0 });
        match outsider.and_then(|outsider| outsider.greet().map(|()| outsider)) {
            Ok(outsider) => Box::new(outsider),
            Err(forfeit) => Box::new(Failed(forfeit.to_string())),
        }
    }

    fn greet(&self) -> Result<(), Forfeit> {
        self.wait_for("info", |message| matches!(message, FromBot::Info { .. }).then_some(()))?;
        self.process.send(ToBot::Rules { randomizer: Some("seven_bag".into()) });
        let refusal = self.wait_for("answer to the rules", |message| match message {
            FromBot::Ready => Some(None),
            FromBot::Error { reason } => Some(Some(reason)),
            _ => None,
        })?;
        self.process.set_paused(true);
        refusal.map_or(Ok(()), |reason| {
            Err(Forfeit::Refused(printable(&shortened(&reason, 100)).into()))
        })
    }

    /// The first legal move that it suggests.
    fn choose(&mut self, situation: Situation) -> Result<Move, Forfeit> {
        self.process.set_paused(false);
        self.tell(&situation);
        thread::sleep(self.think);
        let moves = self.suggestion()?;
        self.process.set_paused(true);
        let legal = moves.iter().map(|next| next.0).find(|&next| situation.check(next).is_ok());
        let fault = || {
            moves
                .first()
                .and_then(|first| situation.check(first.0).err())
                .map_or(Forfeit::NoMove, Forfeit::Illegal)
        };
        let next = legal.ok_or_else(fault)?;
        self.known = Some((situation, next));
        Ok(next)
    }

    /// Brings it up to date. A `play` lets it keep its search, so it is restarted only if that
    /// would not lead to `now`, as after garbage has risen.
    fn tell(&mut self, now: &Situation) {
        if let Some((mut known, last)) = self.known.take() {
            known.follow(last);
            let revealed = now.queue.get(known.queue.len()..).unwrap_or_default();
            revealed.iter().for_each(|&piece| known.reveal(piece));
            if known == *now {
                self.process.send(ToBot::Play { next: WireMove(last) });
                return revealed
                    .iter()
                    .for_each(|&piece| self.process.send(ToBot::NewPiece { piece }));
            }
            self.process.send(ToBot::Stop);
        }
        self.process.send(ToBot::Start(Start(now.clone())));
    }

    /// Empty only if it stayed so for a tenth of the patience.
    fn suggestion(&mut self) -> Result<Vec<WireMove>, Forfeit> {
        let asked = Instant::now();
        loop {
            self.process.send(ToBot::Suggest);
            let (moves, info) = self.wait_for("suggestion", |message| match message {
                FromBot::Suggestion { moves, move_info } => Some((moves, move_info)),
                _ => None,
            })?;
            if !moves.is_empty() || asked.elapsed() > self.patience / 10 {
                self.nodes = self
                    .nodes
                    .saturating_add(info.and_then(|info| info.nodes).unwrap_or(0.0) as u64);
                return Ok(moves);
            }
            thread::sleep(ASK_AGAIN);
        }
    }

    fn wait_for<T>(
        &self,
        what: &'static str,
        wanted: impl Fn(FromBot) -> Option<T>,
    ) -> Result<T, Forfeit> {
        let asked = Instant::now();
        for _ in 0..MOST_UNASKED {
            let message = self
                .process
                .receive(self.patience.saturating_sub(asked.elapsed()))
                .map_err(|error| match error {
                    RecvTimeoutError::Timeout => Forfeit::Silent(what, self.patience),
                    RecvTimeoutError::Disconnected => Forfeit::Ended(self.process.last_words()),
                })?;
            if let Some(found) = wanted(message?) {
                return Ok(found);
            }
        }
        Err(Forfeit::Flood)
    }
}
