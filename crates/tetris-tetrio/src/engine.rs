//! One player's game, played frame by frame from its events.

use std::{collections::VecDeque, time::Duration};

use tetris_guideline::{
    Attack, Clear, Context, Field, Generator, Input, Kernel, Move, Piece, RuleSet, Situation, Tally,
};

use crate::{
    Placement,
    chance::Chance,
    falling::Falling,
    file::{Event, EventKind, Key, MessageKind},
    garbage::Garbage,
    options::Settings,
    shift::Shifts,
};

/// After a piece has locked by itself, a hard drop is ignored for this many steps of time. It was
/// meant for that piece, and would waste the next.
const SAFE_LOCK_STEPS: u32 = 7;
/// A gravity above this many rows per frame takes a piece to the floor at once.
const INSTANT_GRAVITY: f64 = 20.0;

pub(crate) struct Engine<'a> {
    settings: &'a Settings,
    rules: &'a RuleSet,
    generator: Generator,
    frame: u32,
    /// The part of that frame that has passed.
    subframe: f64,
    gravity: f64,
    attack_factor: f64,

    field: Field,
    bags: Chance,
    queue: VecDeque<Piece>,
    hold: Option<Piece>,
    may_hold: bool,
    /// `None` once a piece could not appear, which ends the game.
    falling: Option<Falling>,
    shifts: Shifts,
    /// The keys that are down, besides left and right.
    down: Vec<Key>,
    safe_lock: u32,

    combo: u32,
    chain: u32,
    garbage_rows: usize,
    garbage: Garbage,
    /// What the player saw when this turn began.
    pub(crate) turn: Situation,
    pub(crate) tally: Tally,
    pub(crate) placements: Vec<Placement>,
}

impl<'a> Engine<'a> {
    pub(crate) fn new(settings: &'a Settings, rules: &'a RuleSet) -> Self {
        let mut bags = Chance::new(settings.seed);
        let mut queue = VecDeque::from(bags.bag());
        while settings.no_szo && matches!(queue[0], Piece::S | Piece::Z | Piece::O) {
            queue.rotate_left(1);
        }
        let mut engine = Self {
            settings,
            rules,
            generator: rules.generator(Kernel::PORTABLE),
            frame: 0,
            subframe: 0.0,
            gravity: settings.g,
            attack_factor: settings.garbagemultiplier,
            field: Field::EMPTY,
            bags,
            queue,
            hold: None,
            may_hold: true,
            falling: None,
            shifts: Shifts::new(),
            down: Vec::new(),
            safe_lock: 0,
            combo: 0,
            chain: 0,
            garbage_rows: 0,
            garbage: Garbage::new(settings),
            turn: Situation::default(),
            tally: Tally::default(),
            placements: Vec::new(),
        };
        engine.begin_turn();
        engine
    }

    /// The time that has been played.
    pub(crate) fn time(&self) -> Duration {
        Duration::from_secs_f64((f64::from(self.frame) + self.subframe) / 60.0)
    }

    pub(crate) fn is_lost(&self) -> bool {
        self.falling.is_none()
    }

    /// Plays to the end of the frame of the last of `events`, or until the game is lost.
    pub(crate) fn play(&mut self, events: &[Event]) {
        for event in events {
            while self.frame < event.frame && !self.is_lost() {
                self.finish_frame();
            }
            if self.is_lost() {
                return;
            }
            self.take(event);
        }
        // The piece that ends a game often locks by itself, in the rest of the last frame.
        self.finish_frame();
    }

    fn finish_frame(&mut self) {
        // A piece that locks in the rest of a frame counts as locking in the next.
        self.frame += 1;
        let rest = 1.0 - std::mem::take(&mut self.subframe);
        self.pass(rest);
        let Settings { gmargin, gincrease, garbagemargin, garbageincrease, .. } = *self.settings;
        if f64::from(self.frame) > gmargin {
            self.gravity += gincrease / 60.0;
        }
        if f64::from(self.frame) > garbagemargin {
            self.attack_factor += garbageincrease / 60.0;
        }
    }

    fn take(&mut self, event: &Event) {
        let data = &event.data;
        let subframe = data.subframe.min(1.0);
        if matches!(event.kind, EventKind::KeyDown | EventKind::KeyUp) && subframe > self.subframe {
            self.pass(subframe - self.subframe);
            self.subframe = subframe;
        }
        match (event.kind, data.message, &data.data) {
            (EventKind::KeyDown, ..) => self.press(data.key, data.hoisted),
            (EventKind::KeyUp, ..) => self.release(data.key),
            (EventKind::Message, MessageKind::Attack, Some(attack)) => self.garbage.receive(attack),
            (EventKind::Message, MessageKind::Confirmation, Some(attack)) => {
                self.garbage.confirm(attack, event.frame);
            }
            (EventKind::Message, MessageKind::Targets, Some(message)) => {
                self.garbage.targets.clone_from(&message.targets);
            }
            _ => {}
        }
    }

    fn press(&mut self, key: Key, was_down_before: bool) {
        if !self.down.contains(&key) {
            self.down.push(key);
        }
        match key {
            Key::MoveLeft | Key::MoveRight => {
                self.shifts.press(&self.settings.handling, side_of(key), was_down_before);
                self.shift();
            }
            Key::Clockwise => self.turn_piece(Input::Clockwise),
            Key::Anticlockwise => self.turn_piece(Input::Anticlockwise),
            Key::HalfTurn => self.turn_piece(Input::HalfTurn),
            Key::HardDrop if self.settings.allow_harddrop && self.safe_lock == 0 => self.lock(true),
            Key::Hold => self.hold(),
            _ => {}
        }
    }

    fn release(&mut self, key: Key) {
        self.down.retain(|&other| other != key);
        if matches!(key, Key::MoveLeft | Key::MoveRight) {
            self.shifts.release(&self.settings.handling, side_of(key));
        }
    }

    /// Lets up to one frame pass: held keys repeat, and then the piece falls or locks.
    fn pass(&mut self, frames: f64) {
        for _ in 0..self.shifts.pass(&self.settings.handling, frames) {
            self.shift();
        }
        self.safe_lock = self.safe_lock.saturating_sub(1);
        let mut rows = self.rows_to_fall(frames);
        let Some(falling) = &mut self.falling else { return };
        if falling.is_out_of_resets() && falling.is_resting(&self.field) {
            return self.lock(false);
        }
        rows += 0.5 * frames * f64::from(falling.excess_turns());
        // No piece falls further than the field is high, however absurd the gravity.
        rows = rows.min(2.0 * Field::HEIGHT as f64);
        while rows > 0.0 {
            if !falling.sink(&self.field, rows.min(1.0)) {
                falling.rested += frames;
                if falling.rested > self.settings.locktime || falling.is_out_of_resets() {
                    self.lock(false);
                }
                return;
            }
            rows -= rows.min(1.0);
        }
    }

    fn rows_to_fall(&self, frames: f64) -> f64 {
        let handling = &self.settings.handling;
        match self.down.contains(&Key::SoftDrop) {
            false => self.gravity * frames,
            true if handling.drops_at_once() => 400.0 * frames,
            true => (self.gravity * frames * handling.sdf).max(0.05 * handling.sdf),
        }
    }

    /// Whether a piece goes to the floor after each shift, before it can shift again.
    fn sinks_at_once(&self) -> bool {
        let handling = &self.settings.handling;
        let is_heavy = self.gravity > INSTANT_GRAVITY;
        if !self.down.contains(&Key::SoftDrop) {
            return is_heavy;
        }
        let is_instant = handling.drops_at_once() || self.gravity * handling.sdf > INSTANT_GRAVITY;
        is_instant && (handling.may20g || is_heavy)
    }

    fn shift(&mut self) {
        let sinks_at_once = self.sinks_at_once();
        if let Some(falling) = &mut self.falling {
            falling.shift(&self.field, self.shifts.active, sinks_at_once);
        }
    }

    fn turn_piece(&mut self, turn: Input) {
        let Some(falling) = &mut self.falling else { return };
        if falling.turn(&self.field, turn) && falling.is_at_wall {
            self.shifts.pause(&self.settings.handling);
        }
    }

    fn hold(&mut self) {
        let Some(falling) = self.falling.filter(|_| self.may_hold && self.settings.display_hold)
        else {
            return;
        };
        self.may_hold = self.settings.infinite_hold;
        let piece = self.hold.replace(falling.piece()).unwrap_or_else(|| self.deal());
        self.spawn(piece);
        self.apply_held_keys();
    }

    fn deal(&mut self) -> Piece {
        if self.queue.len() <= 7 {
            self.queue.extend(self.bags.bag());
        }
        self.queue.pop_front().expect("it has just been filled")
    }

    fn begin_turn(&mut self) {
        let piece = self.deal();
        let previews = self.queue.iter().take(self.rules.previews());
        self.turn = Situation {
            field: self.field,
            queue: [piece].into_iter().chain(previews.copied()).collect(),
            hold: self.hold,
            bag: None,
            combo: self.combo,
            is_back_to_back: self.chain > 0,
            pending: self.garbage.pending(),
        };
        self.may_hold = true;
        self.spawn(piece);
        if self.settings.handling.ihs == "hold" && self.down.contains(&Key::Hold) {
            self.hold();
        } else {
            self.apply_held_keys();
        }
    }

    fn spawn(&mut self, piece: Piece) {
        if self.falling.is_some_and(|last| last.is_at_wall) {
            self.shifts.pause(&self.settings.handling);
        }
        let steered = self.generator.after_clear(self.combo > 0).steer(&self.field, piece);
        self.falling = steered.map(|piece| Falling::new(piece, self.settings.lockresets));
    }

    /// Lets the keys that are down act on a piece that has just appeared.
    fn apply_held_keys(&mut self) {
        if self.settings.handling.irs == "hold" {
            let quarters = |key, count: u32| if self.down.contains(&key) { count } else { 0 };
            let total = quarters(Key::Clockwise, 1)
                + quarters(Key::HalfTurn, 2)
                + quarters(Key::Anticlockwise, 3);
            match total % 4 {
                1 => self.turn_piece(Input::Clockwise),
                2 => self.turn_piece(Input::HalfTurn),
                3 => self.turn_piece(Input::Anticlockwise),
                _ => {}
            }
        }
        if self.sinks_at_once()
            && let Some(falling) = &mut self.falling
        {
            falling.sink_to_floor(&self.field);
        }
    }

    fn lock(&mut self, is_hard_drop: bool) {
        let Some(falling) = self.falling else { return };
        if !is_hard_drop && self.settings.handling.safelock {
            self.safe_lock = SAFE_LOCK_STEPS;
        }
        let dropped = falling.dropped(&self.field);
        let next = Move { spin: self.rules.counted(dropped.spin), ..dropped };
        let mut context = Context::of(&self.turn);
        context.pieces = self.tally.pieces;
        context.seconds = self.time().as_secs_f64();
        context.chain = self.chain;
        context.garbage_rows = self.garbage_rows as u32;
        let clear = self.place(next);
        let attack = self.rules.attack_of(&clear);
        self.chain = attack.chain();
        self.combo = if clear.lines > 0 { self.combo + 1 } else { 0 };
        self.cancel_and_send(attack);
        self.tally.count(&clear, attack.total());
        let holes = if clear.lines == 0 { self.raise_garbage(is_hard_drop) } else { Vec::new() };
        self.placements.push(Placement {
            situation: std::mem::take(&mut self.turn),
            context,
            next,
            time: self.time(),
            holes,
            tally: self.tally,
        });
        self.begin_turn();
    }

    fn place(&mut self, next: Move) -> Clear {
        let garbage_cleared = self.field.completed_below(next.location, self.garbage_rows);
        self.garbage_rows -= garbage_cleared;
        self.tally.garbage_cleared += garbage_cleared as u64;
        let mut clear = Clear::new(self.field.lock(next.location), next.spin);
        clear.combo = self.combo;
        clear.chain = self.chain;
        clear.is_perfect = self.field == Field::EMPTY;
        clear.clears_garbage = garbage_cleared > 0;
        // The limit keeps an absurd option from overflowing a count.
        clear.factor = self.attack_factor.min(1000.0);
        clear
    }

    fn cancel_and_send(&mut self, attack: Attack) {
        for rows in attack.parts() {
            let is_opener = self.tally.pieces < self.settings.openerphase
                && u64::from(self.garbage.pending()) >= self.tally.sent;
            let cancelled = self.garbage.cancel(if is_opener { 2 * rows } else { rows });
            if rows > cancelled {
                self.garbage.send(rows - cancelled);
                self.tally.sent += u64::from(rows - cancelled);
            }
        }
    }

    fn raise_garbage(&mut self, is_hard_drop: bool) -> Vec<u8> {
        let now = i64::from(self.frame) - i64::from(!is_hard_drop);
        let latest = now - i64::from(self.settings.garbagespeed);
        let holes = self.garbage.rise(self.settings.garbagecap, latest);
        for &hole in &holes {
            self.field.raise(hole.into());
        }
        self.garbage_rows += holes.len();
        holes
    }
}

fn side_of(key: Key) -> Input {
    if key == Key::MoveLeft { Input::Left } else { Input::Right }
}
