//! One guideline game, stepped slowly enough to be seen.

use std::{
    cell::{OnceCell, RefCell},
    collections::VecDeque,
    time::Duration,
};

use tetris_agents::{Brain, Reasons};
use tetris_guideline::{
    ActivePiece, Field, Game, Input, Lock, Move, Opponent, Piece, Plan, RuleSet, Situation, Volley,
};
use tetris_sim::End;

use super::{
    Guideline,
    moves::{self, cells},
    player::Player,
};
use crate::{Attacks, Cells, Control, FallingPiece, Frame, Session, Stack, error::Result};

/// The autopilot's keys in the time that a piece sinks a row.
const KEYS_PER_ROW: f64 = 8.0;

pub(super) struct GuidelineSession {
    arena: Guideline,
    player: RefCell<Player>,
    game: Game,
    stack: Stack,
    by_hand: bool,
    /// The piece that falls, in a game that is played by hand.
    hand: Option<ActivePiece>,
    /// The bot's move or why it has none, asked for when it is first needed.
    intent: OnceCell<std::result::Result<Move, String>>,
    /// The keys that the autopilot has still to press, once it has begun.
    route: Option<VecDeque<Input>>,
    /// The part of the autopilot's next key that is due.
    due: f64,
    /// Why the bot gave the game away, if it did.
    forfeit: Option<String>,
    /// What it has sent since that was last taken.
    sent: Vec<Volley>,
    /// The other side of a duel, as it was last seen.
    opponent: Option<Opponent>,
    /// The real time that has passed, if the game goes by that and not by its pace.
    clock: Option<Duration>,
}

/// The rows above the visible ones that a piece appears in.
pub(super) fn sky(rules: &RuleSet) -> usize {
    (rules.safe_height() + 2).saturating_sub(Field::VISIBLE).max(2)
}

/// `game` between two moves, with the colours of `stack`.
pub(super) fn frame_of(game: &Game, stack: Stack) -> Frame {
    let (situation, tally) = (game.situation(), game.tally());
    Frame {
        sky: sky(game.rules()),
        current: Some(situation.queue[0]),
        queue: situation.queue[1..].into(),
        hold: situation.hold,
        pending: situation.pending,
        counters: vec![
            ("attack", tally.attack),
            ("lines", tally.lines),
            ("pieces", tally.pieces),
            ("spins", tally.spins),
        ],
        ..Frame::new(stack)
    }
}

/// Follows on `stack` a `lock` that `next` has made.
pub(super) fn paint(stack: &mut Stack, next: Move, lock: &Lock) {
    stack.add(next.location.piece, cells(next.location));
    for &hole in lock.holes() {
        stack.raise(hole.into());
    }
}

pub(super) fn reasons_of(plan: Plan) -> Reasons {
    match plan.steps[..] {
        [] => Reasons::Terms(plan.terms),
        _ => Reasons::Line(plan.steps.iter().map(ToString::to_string).collect(), plan.terms),
    }
}

fn input_of(control: Control) -> Option<Input> {
    match control {
        Control::Left => Some(Input::Left),
        Control::Right => Some(Input::Right),
        Control::SoftDrop => Some(Input::Down),
        Control::Turn => Some(Input::Clockwise),
        Control::TurnBack => Some(Input::Anticlockwise),
        Control::HalfTurn => Some(Input::HalfTurn),
        _ => None,
    }
}

impl GuidelineSession {
    pub(super) fn new(arena: Guideline, player: Player, game: Game, by_hand: bool) -> Self {
        Self {
            stack: arena.first_stack(),
            hand: ActivePiece::of(&game).filter(|_| by_hand),
            player: player.into(),
            intent: OnceCell::new(),
            route: None,
            due: 0.0,
            forfeit: None,
            sent: Vec::new(),
            opponent: None,
            clock: None,
            arena,
            game,
            by_hand,
        }
    }

    /// `None` once the game is over.
    fn intent(&self) -> Option<&std::result::Result<Move, String>> {
        self.end().is_none().then(|| self.intent.get_or_init(|| self.choose()))
    }

    fn choose(&self) -> std::result::Result<Move, String> {
        let next = self.player.borrow_mut().choose(&self.game, self.opponent)?;
        // A person who has used hold cannot have the other piece back.
        let in_hand = self.hand.filter(ActivePiece::has_held).map(|hand| hand.location().piece);
        match in_hand {
            Some(piece) if piece != next.location.piece => Ok(self.move_of(piece).unwrap_or(next)),
            _ => Ok(next),
        }
    }

    /// The bot's move if it must play `piece`, which has come out of hold. It is shown that piece in
    /// both places, and so has no other.
    fn move_of(&self, piece: Piece) -> Option<Move> {
        let whole = self.game.situation();
        // An empty hold has taken the next piece of the queue too.
        let used = if whole.hold.is_some() { 1 } else { 2 };
        let queue = [&[piece], whole.queue.get(used..)?].concat();
        let mut player = self.player.borrow_mut();
        let pending = if player.sees_pending { whole.pending } else { 0 };
        let shown = Situation { hold: Some(piece), queue, pending, ..whole.clone() };
        player.bot.suggest(&shown).ok().filter(|&next| self.game.check(next).is_ok())
    }

    fn aimed(&self) -> Option<Move> {
        self.intent()?.as_ref().ok().copied()
    }

    fn lock(&mut self, next: Move) {
        let lock = self.game.play(next).expect("keys and checked bots make only legal moves");
        paint(&mut self.stack, next, &lock);
        if lock.sent > 0 {
            self.sent.push(lock.volley().clone());
        }
        if let Some(now) = self.clock {
            self.game.set_next_lock_time(now);
        }
        self.hand = ActivePiece::of(&self.game).filter(|_| self.by_hand && self.end().is_none());
        self.route = None;
        self.intent.take();
    }
}

impl Session for GuidelineSession {
    fn frame(&self) -> Frame {
        let situation = self.game.situation();
        let mut hold = situation.hold;
        let mut queue = situation.queue.clone();
        let mut current = queue.remove(0);
        // The game learns of a hold only when the piece locks, so the swap is made here for the eye.
        if self.hand.is_some_and(|hand| hand.has_held()) {
            let out_of_hold = match hold {
                Some(held) => held,
                None => queue.remove(0),
            };
            hold = Some(current);
            current = out_of_hold;
        }
        let shown = |hand: ActivePiece| FallingPiece {
            piece: current,
            cells: cells(hand.location()),
            ghost: cells(hand.dropped(situation).location),
        };
        Frame {
            falling: self.hand.map(shown),
            queue,
            current: Some(current),
            hold,
            end: self.end(),
            cause: self.game.loss().map(|loss| loss.to_string()).or(self.forfeit.clone()),
            ..frame_of(&self.game, self.stack)
        }
    }

    fn pieces(&self) -> u64 {
        self.game.tally().pieces
    }

    fn end(&self) -> Option<End> {
        if self.game.loss().is_some() || self.forfeit.is_some() {
            return Some(End::Lost);
        }
        (Some(self.pieces()) == self.arena.setup.max_pieces).then_some(End::Capped)
    }

    fn aim(&self) -> Option<Cells> {
        self.aimed().map(|next| cells(next.location))
    }

    fn reasons(&self) -> Option<Reasons> {
        if self.intent()?.is_err() {
            return Some(Reasons::NoSafeMove);
        }
        Some(self.player.borrow_mut().bot.plan().map_or(Reasons::Untold, reasons_of))
    }

    fn keys(&self) -> String {
        self.aimed().map(|next| moves::keys(&self.game, next)).unwrap_or_default()
    }

    fn tick(&mut self) {
        let next = match self.intent().cloned() {
            None => return,
            Some(Ok(next)) => next,
            Some(Err(why)) => {
                self.forfeit = Some(why);
                self.hand = None;
                return;
            }
        };
        let situation = self.game.situation();
        match (&mut self.hand, &mut self.route) {
            // The route starts where the piece appears, so the piece goes back there.
            (Some(hand), None) => {
                *hand = ActivePiece::of(&self.game).unwrap_or(*hand);
                if next.location.piece != hand.location().piece {
                    hand.hold(situation);
                }
                self.route = Some(
                    self.game.generator().route(&situation.field, next).unwrap_or_default().into(),
                );
            }
            (Some(hand), Some(route)) => match route.pop_front() {
                Some(input) => {
                    hand.press(situation, input);
                }
                None => self.lock(next),
            },
            (None, _) => self.lock(next),
        }
    }

    fn finish_move(&mut self) {
        // With no key left to press, a tick locks the piece where the bot wants it.
        self.route = Some(VecDeque::new());
        self.tick();
    }

    fn press(&mut self, control: Control) {
        let situation = self.game.situation();
        let Some(hand) = &mut self.hand else { return };
        self.route = None;
        if let Some(input) = input_of(control) {
            hand.press(situation, input);
        } else if control == Control::Hold && !hand.has_held() {
            hand.hold(situation);
            self.intent.take();
        } else if control == Control::HardDrop {
            let next = hand.dropped(situation);
            self.lock(next);
        }
    }

    /// Only time and a hard drop lock a piece here, so a repeat is a press like any other.
    fn nudge(&mut self, control: Control) -> bool {
        let (Some(hand), Some(input)) = (&mut self.hand, input_of(control)) else { return false };
        self.route = None;
        hand.press(self.game.situation(), input)
    }

    fn pass(&mut self, seconds: f64, rows_a_second: f64, autopilot: bool) {
        if autopilot {
            self.due += seconds * rows_a_second * KEYS_PER_ROW;
            while self.due >= 1.0 {
                self.due -= 1.0;
                self.tick();
            }
        } else if let Some(hand) = &mut self.hand {
            self.route = None;
            if let Some(next) = hand.pass(self.game.situation(), seconds, rows_a_second) {
                self.lock(next);
            }
        }
    }

    fn take_sent(&mut self) -> u32 {
        self.take_attacks().rows()
    }

    fn take_attacks(&mut self) -> Attacks {
        let volleys = std::mem::take(&mut self.sent);
        Attacks { bare_rows: 0, volleys, sender: Some(self.game.as_opponent()) }
    }

    fn receive_attacks(&mut self, attacks: &Attacks) {
        self.opponent = attacks.sender;
        self.game.receive(attacks.bare_rows);
        for volley in &attacks.volleys {
            self.game.receive_volley(volley);
        }
    }

    fn next_move_time(&self) -> Duration {
        self.game.next_lock_time()
    }

    fn set_clock(&mut self, time: Duration) {
        self.clock = Some(time);
        self.game.set_next_lock_time(time);
    }

    fn receive(&mut self, rows: u32) {
        self.game.receive(rows);
    }

    fn set_brain(&mut self, brain: &Brain) -> Result<()> {
        self.player = self.arena.player(&self.arena.maker(brain)?).into();
        self.route = None;
        self.intent.take();
        Ok(())
    }
}
