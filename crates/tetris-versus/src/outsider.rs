//! The game's side of the protocol. A bot runs only during its own turn.

use std::{sync::mpsc::RecvTimeoutError, thread, time::Duration};

use tetris_guideline::{
    Bot, Context, Move, RuleSet, Situation,
    protocol::{Extended, FromBot, Start, ToBot, WireMove},
};
use tetris_referee::Interruption;
use tetris_text::{printable, shortened};

use crate::{
    forfeit::Forfeit,
    process::Process,
    skipped::SharedSkipped,
    timing::{TimeControl, Total},
};

/// The messages that may come before the one that was asked for.
const MOST_UNASKED: usize = 10_000;
/// A bot that is asked straight after a start may have no move yet, so it is asked again after this.
const ASK_AGAIN: Duration = Duration::from_millis(2);
/// No wait lasts longer than this without a look at whether the user wants to stop.
const GLANCE: Duration = Duration::from_millis(20);
/// The time that a bot has to save its work and end after `quit`.
pub(crate) const GRACE: Duration = Duration::from_secs(2);
/// The same for a bot that still owes us an answer, and so may well hang.
const SHORT_GRACE: Duration = Duration::from_millis(500);

/// A [`Forfeit`] if the bot is to blame, and an [`Interruption`] if it is not.
type Failure = tetris_guideline::Forfeit;

/// Another program, during one game.
pub(crate) struct Outsider {
    process: Process,
    rules: RuleSet,
    control: TimeControl,
    skipped: SharedSkipped,
    has_agreed_to_rules: bool,
    /// Whether it has had a `start` and no `stop` since.
    is_in_game: bool,
    owes_answer: bool,
    /// The position that it was last asked about, and the move that it made there.
    last_turn: Option<(Situation, Move)>,
    /// The moves that it suggested after that one.
    runners_up: Vec<Move>,
    /// The time from the start of each turn until its answer.
    time: Total,
    /// The size of its search tree at each move for which it told that.
    tree_sizes: Vec<f64>,
}

impl Bot for Outsider {
    fn suggest(&mut self, situation: &Situation) -> Result<Move, Failure> {
        self.suggest_with(situation, &Context::of(situation))
    }

    fn suggest_with(&mut self, situation: &Situation, context: &Context) -> Result<Move, Failure> {
        let suggested = self.suggestions(situation, context)?;
        let next = self.first_legal(situation, suggested)?;
        self.note_move(situation, next);
        Ok(next)
    }

    fn runners_up(&mut self) -> Vec<Move> {
        let Some((situation, _)) = &self.last_turn else { return Vec::new() };
        let legal = |&next| self.rules.resolve(situation, next).ok();
        self.runners_up.iter().filter_map(legal).collect()
    }

    fn cpu_elsewhere(&self) -> Option<Duration> {
        self.process.cpu_time()
    }
}

impl Outsider {
    pub(crate) fn new(
        process: Process,
        rules: RuleSet,
        control: TimeControl,
        skipped: SharedSkipped,
    ) -> Self {
        Self {
            process,
            rules,
            control,
            skipped,
            has_agreed_to_rules: false,
            is_in_game: false,
            owes_answer: false,
            last_turn: None,
            runners_up: Vec::new(),
            time: Total::default(),
            tree_sizes: Vec::new(),
        }
    }

    pub(crate) fn time(&self) -> Total {
        self.time
    }

    pub(crate) fn tree_sizes(&self) -> &[f64] {
        &self.tree_sizes
    }

    pub(crate) fn process(&mut self) -> &mut Process {
        &mut self.process
    }

    /// Gives it a turn, and returns all that it suggests, legal or not.
    pub(crate) fn suggestions(
        &mut self,
        situation: &Situation,
        context: &Context,
    ) -> Result<Vec<Move>, Failure> {
        self.process.resume();
        let suggested = self.take_turn(&as_told(situation), context);
        self.process.pause();
        Ok(suggested?.into_iter().map(|next| next.0).collect())
    }

    /// Remembers the move that is played in `situation`, to tell it at its next turn.
    pub(crate) fn note_move(&mut self, situation: &Situation, next: Move) {
        self.last_turn = Some((as_told(situation), next));
    }

    /// The protocol has the game play the first legal move. If there is none, the first is blamed.
    fn first_legal(
        &mut self,
        situation: &Situation,
        mut moves: Vec<Move>,
    ) -> Result<Move, Failure> {
        let blame_first = || self.rules.diagnose(situation, *moves.first()?);
        let mut resolved =
            moves.iter().map(|&next| self.rules.resolve(situation, next)).enumerate();
        let Some((place, Ok(legal))) = resolved.find(|(_, resolved)| resolved.is_ok()) else {
            return Err(blame_first().map_or(Forfeit::NoMove.into(), Into::into));
        };
        if place > 0 {
            self.skipped.add_turn(place, blame_first);
        }
        let next = Move { spin: legal.spin, ..moves[place] };
        self.runners_up = moves.split_off(place + 1);
        Ok(next)
    }

    /// Waits for its `info`, and sends the rules. These promise bags only if `first` has one, since
    /// each `start` must then give the bag's state.
    fn agree_on_rules(&mut self, first: &Situation) -> Result<(), Failure> {
        self.wait_for("info", |message| matches!(message, FromBot::Info { .. }).then_some(()))?;
        let randomizer = if first.bag.is_some() { "seven_bag" } else { "unknown" };
        let rules = ToBot::Rules { randomizer: Some(randomizer.into()) };
        self.process.send(Extended::from(rules).with_rule_set(&self.rules));
        self.wait_for("answer to the rules", |message| (message == FromBot::Ready).then_some(()))?;
        self.has_agreed_to_rules = true;
        Ok(())
    }

    fn take_turn(
        &mut self,
        situation: &Situation,
        context: &Context,
    ) -> Result<Vec<WireMove>, Failure> {
        if !self.has_agreed_to_rules {
            self.agree_on_rules(situation)?;
        }
        let started = self.control.clock.now();
        self.tell(situation, context);
        let suggested = self.sleep(self.control.think).and_then(|()| self.suggestion());
        let took = self.control.clock.now() - started;
        self.time.add(took, 1);
        self.control.spent.add_move(took);
        suggested
    }

    /// Brings it up to date. A `play` lets it keep its search, so it is restarted only if that
    /// would not lead to `now`, as after garbage has risen.
    fn tell(&mut self, now: &Situation, context: &Context) {
        let with_context = |message| Extended::from(message).with_context(context.clone());
        if let Some((mut known, last)) = self.last_turn.take() {
            known.follow(last);
            let revealed = now.queue.get(known.queue.len()..).unwrap_or_default();
            for &piece in revealed {
                known.reveal(piece);
            }
            if known == *now {
                self.process.send(with_context(ToBot::Play { next: WireMove(last) }));
                for &piece in revealed {
                    self.process.send(ToBot::NewPiece { piece });
                }
                return;
            }
        }
        if self.is_in_game {
            self.process.send(ToBot::Stop);
        }
        self.process.send(with_context(ToBot::Start(Start(now.clone()))));
        self.is_in_game = true;
    }

    /// Asks for its moves. The list is empty only if it stayed so for a tenth of the patience.
    fn suggestion(&mut self) -> Result<Vec<WireMove>, Failure> {
        let asked = self.control.clock.now();
        loop {
            self.process.send(ToBot::Suggest);
            let (moves, info) = self.wait_for("suggestion", |message| match message {
                FromBot::Suggestion { moves, move_info } => Some((moves, move_info)),
                _ => None,
            })?;
            // Only the wait since we asked is held against it, because we may have asked late.
            let waited = self.control.clock.now() - asked;
            self.control.check(waited)?;
            if !moves.is_empty() || waited > self.control.patience / 10 {
                self.tree_sizes.extend(info.and_then(|info| info.nodes));
                return Ok(moves);
            }
            self.sleep(ASK_AGAIN)?;
        }
    }

    /// Reads messages until `wanted` takes one. `what` is its name in a forfeit.
    fn wait_for<T>(
        &mut self,
        what: &'static str,
        wanted: impl Fn(FromBot) -> Option<T>,
    ) -> Result<T, Failure> {
        let asked = self.control.clock.now();
        self.owes_answer = true;
        for _ in 0..MOST_UNASKED {
            let message = self.receive(what, asked)?;
            if let FromBot::Error { reason } = &message {
                self.owes_answer = false;
                return Err(self.forfeit_by_error(reason).into());
            }
            if let Some(found) = wanted(message) {
                self.owes_answer = false;
                return Ok(found);
            }
        }
        Err(Forfeit::Flood.into())
    }

    fn forfeit_by_error(&self, reason: &str) -> Forfeit {
        let reason = match reason {
            "" => "it gave no reason".into(),
            reason => printable(&shortened(reason, 200)).into(),
        };
        if self.has_agreed_to_rules { Forfeit::Reported(reason) } else { Forfeit::Refused(reason) }
    }

    /// Its next message, unless the time runs out that began when it was `asked`.
    fn receive(&self, what: &'static str, asked: Duration) -> Result<FromBot, Failure> {
        let TimeControl { clock, patience, .. } = &self.control;
        loop {
            self.check_is_wanted()?;
            let waited = clock.now() - asked;
            match self.process.receive(GLANCE.min(patience.saturating_sub(waited))) {
                Ok(message) => return Ok(message.map_err(Forfeit::from)?),
                Err(RecvTimeoutError::Disconnected) => {
                    let last_words = self.process.last_words();
                    // A signal that stops us may have reached the bot first.
                    self.check_is_wanted()?;
                    return Err(Forfeit::Ended(last_words).into());
                }
                Err(RecvTimeoutError::Timeout) if waited >= *patience => {
                    return Err(Forfeit::Silent(what, *patience).into());
                }
                // The time to start up is not the time for a move.
                Err(RecvTimeoutError::Timeout) if self.is_in_game => self.control.check(waited)?,
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    fn sleep(&self, time: Duration) -> Result<(), Failure> {
        let end = self.control.clock.now() + time;
        while let Some(left) = end.checked_sub(self.control.clock.now()) {
            self.check_is_wanted()?;
            thread::sleep(left.min(GLANCE));
        }
        Ok(())
    }

    fn check_is_wanted(&self) -> Result<(), Interruption> {
        if self.control.monitor.is_stopped() { Err(Interruption::Stopped) } else { Ok(()) }
    }
}

impl Drop for Outsider {
    fn drop(&mut self) {
        if self.is_in_game {
            self.process.send(ToBot::Stop);
        }
        self.process.quit(if self.owes_answer { SHORT_GRACE } else { GRACE });
    }
}

/// The garbage that waits travels in the context, so that its coming needs no new `start`.
fn as_told(situation: &Situation) -> Situation {
    Situation { pending: 0, ..situation.clone() }
}
