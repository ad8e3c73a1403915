//! A game, frame by frame.

mod steering;

use std::collections::VecDeque;

use tetris_core::{Cell, Piece};

use crate::{
    Buttons, Field, Placement, Progress, Randomiser, Rules, Situation, rules::with_push_down,
    storage::Storage,
};
use steering::Steering;

/// The console redraws the field four rows a frame, and the game waits for all five parts.
const PARTS: u8 = 5;
/// The rows around a piece that are tested for being full.
const SCANNED_ROWS: u8 = 4;
/// The steps of the animation of a clear. One is shown in every fourth frame.
const ANIMATION_STEPS: u8 = 5;
/// The frames that pass between the tally and the earliest spawn.
const IDLE_FRAMES: u8 = 2;

/// What a game is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// A piece falls, and obeys the buttons.
    Falling,
    /// It has landed, and is about to become part of the field.
    Locking,
    /// Full rows are looked for, one row a frame.
    Scanning,
    /// Full rows are shown vanishing.
    Clearing,
    /// Lines, level and score are about to be counted.
    Tallying,
    /// All is counted, and the next piece is about to appear.
    Spawning,
    /// A piece has landed where it does not fit.
    Lost,
    /// The line cap has been reached.
    Capped,
}

/// A game in progress. The [crate's page](crate) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    storage: Storage,
    randomiser: Randomiser,
    /// Pieces that are dealt before the randomiser's.
    given: VecDeque<Piece>,
    active: Placement,
    next: Piece,
    steering: Steering,
    phase: Phase,
    /// The rows that are still to be scanned, or the steps of the animation or the idle frames that are left.
    countdown: u8,
    /// The rows that the last piece has cleared, until they are tallied.
    cleared: usize,
    /// How many parts of the field have been drawn since it last changed.
    drawn: u8,
    /// The frames since power-on, modulo 4.
    beat: u8,
    held_before: Buttons,
    is_paused: bool,
    /// Whether the last frame ended before it looked for Start. The next then does nothing else.
    owes_pause_test: bool,
    progress: Progress,
    score: u64,
    pieces: u64,
}

impl Game {
    /// A game whose first piece has just appeared. That waits 96 frames, or for Down, before it falls.
    pub fn new(rules: Rules, randomiser: Randomiser) -> Self {
        Self::after_menus(rules, randomiser, 0, Buttons::NONE)
    }

    pub(crate) fn after_menus(
        rules: Rules,
        mut randomiser: Randomiser,
        beat: u8,
        held_before: Buttons,
    ) -> Self {
        let first = randomiser.draw();
        randomiser.pass(1);
        Self {
            rules,
            storage: Storage::of(&Field::EMPTY),
            next: randomiser.draw(),
            randomiser,
            given: VecDeque::new(),
            active: Placement::spawn(first),
            steering: Steering::AT_START,
            phase: Phase::Falling,
            countdown: 0,
            cleared: 0,
            drawn: 0,
            beat,
            held_before,
            is_paused: false,
            owes_pause_test: false,
            progress: rules.start(),
            score: 0,
            pieces: 0,
        }
    }

    /// The same game on another field, which should have no full row. Its first piece falls at once, as
    /// any later one does.
    #[must_use]
    pub fn with_field(mut self, field: &Field) -> Self {
        self.storage = Storage::of(field);
        self.steering.start_piece();
        self
    }

    /// The same game under other `rules`, at the level that it has.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The same game at another level and line count.
    #[must_use]
    pub fn with_progress(self, progress: Progress) -> Self {
        let phase = if self.rules.is_capped(progress) { Phase::Capped } else { self.phase };
        Self { progress, phase, ..self }
    }

    /// The same game with `pieces` first, from the one that has appeared on.
    #[must_use]
    pub fn with_queue(mut self, pieces: &[Piece]) -> Self {
        self.given = pieces.iter().copied().collect();
        self.active = self.given.pop_front().map_or(self.active, Placement::spawn);
        self.next = self.given.pop_front().unwrap_or(self.next);
        self
    }

    /// Plays one frame with the buttons `held` down. Once the game is over, nothing changes it.
    pub fn step(&mut self, held: Buttons) {
        if self.is_over() {
            return;
        }
        let pressed = held.without(std::mem::replace(&mut self.held_before, held));
        self.beat = (self.beat + 1) % 4;
        self.randomiser.pass(1);
        if self.is_paused {
            if pressed == Buttons::START {
                self.is_paused = false;
                self.drawn = 0;
            }
            return;
        }

        self.draw();
        if !std::mem::take(&mut self.owes_pause_test) {
            self.run_phase(held, pressed);
            // With just these three held, the console ends the frame early.
            self.owes_pause_test = held == Buttons::LEFT | Buttons::RIGHT | Buttons::DOWN;
        }
        self.is_paused = pressed.any(Buttons::START) && !self.is_over();
    }

    /// What the console does while the picture is not being shown: it animates a clear, or redraws.
    fn draw(&mut self) {
        if self.phase != Phase::Clearing {
            self.drawn = PARTS.min(self.drawn + 1);
        } else if self.beat == 1 {
            self.countdown -= 1;
            if self.countdown == 0 {
                self.phase = Phase::Tallying;
            }
        }
    }

    fn run_phase(&mut self, held: Buttons, pressed: Buttons) {
        let is_drawn = self.drawn == PARTS;
        match self.phase {
            Phase::Falling => {
                let gravity = self.rules.gravity(self.progress.level);
                let Self { steering, active, storage, .. } = self;
                if steering.step(active, storage, held, pressed, gravity) {
                    self.phase = Phase::Locking;
                    self.drawn = self.drawn.min(self.first_changed_row() / 4);
                }
            }
            Phase::Locking if !self.storage.fits(self.active) => self.phase = Phase::Lost,
            Phase::Locking if is_drawn => {
                self.storage.fill(self.active);
                self.pieces += 1;
                self.drawn = self.first_changed_row() / 4;
                self.enter(Phase::Scanning, SCANNED_ROWS);
            }
            Phase::Scanning if is_drawn => self.scan_row(),
            Phase::Tallying => self.tally(),
            Phase::Spawning if self.countdown > 0 => self.countdown -= 1,
            Phase::Spawning if is_drawn => self.spawn(),
            _ => {}
        }
    }

    fn enter(&mut self, phase: Phase, countdown: u8) {
        self.phase = phase;
        self.countdown = countdown;
    }

    /// The highest row that the piece may have a cell in, counted from the top.
    fn first_changed_row(&self) -> u8 {
        self.active.row.saturating_sub(2)
    }

    fn scan_row(&mut self) {
        let row = self.first_changed_row() + SCANNED_ROWS - self.countdown;
        self.cleared += usize::from(self.storage.clear_if_full(row.into()));
        self.countdown -= 1;
        if self.countdown == 0 {
            self.drawn = 0;
            self.enter(
                if self.cleared > 0 { Phase::Clearing } else { Phase::Tallying },
                ANIMATION_STEPS,
            );
        }
    }

    fn tally(&mut self) {
        let cleared = std::mem::take(&mut self.cleared);
        self.score = with_push_down(self.score, self.steering.take_pushed_rows());
        self.score += u64::from(self.progress.points_for(cleared));
        self.progress = self.progress.after(cleared);
        let is_capped = self.rules.is_capped(self.progress);
        self.enter(if is_capped { Phase::Capped } else { Phase::Spawning }, IDLE_FRAMES);
    }

    fn spawn(&mut self) {
        self.active = Placement::spawn(self.next);
        self.next = self.given.pop_front().unwrap_or_else(|| self.randomiser.draw());
        self.steering.start_piece();
        self.phase = Phase::Falling;
    }

    /// Its rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// What it is doing.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Whether it is lost, or has reached its line cap.
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Lost | Phase::Capped)
    }

    /// Whether Start has paused it.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Whether its first piece still waits to fall.
    pub fn is_waiting(&self) -> bool {
        self.steering.is_waiting()
    }

    /// What lies at `(x, y)`, counted from the left and from the floor.
    pub fn cell(&self, x: usize, y: usize) -> Cell {
        self.storage.cell(x, y)
    }

    /// The cells that have landed.
    pub fn field(&self) -> Field {
        Field::from_fn(|x, y| self.cell(x, y) != Cell::Empty)
    }

    /// The piece that falls, or else the one that fell last.
    pub fn active(&self) -> Placement {
        self.active
    }

    /// Where that piece would land if no more buttons were pressed.
    pub fn landing(&self) -> Placement {
        let mut landing = self.active;
        while self.storage.fits(landing.lowered()) {
            landing = landing.lowered();
        }
        landing
    }

    /// The piece in the preview.
    pub fn next_piece(&self) -> Piece {
        self.next
    }

    /// Its level and its lines.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// Its score. The cartridge shows no more than 999,999.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// The pieces that have locked.
    pub fn pieces(&self) -> u64 {
        self.pieces
    }

    /// The count of the console's auto-repeat, from 0 to 16.
    pub fn charge(&self) -> u8 {
        self.steering.charge
    }

    /// What a player knows of the piece that is about to appear or, in any other phase, of the active one.
    /// The piece after that is no part of it, and nor is the state of the randomiser.
    pub fn situation(&self) -> Situation {
        let piece = if self.phase == Phase::Spawning { self.next } else { self.active.piece };
        Situation::new(self.field(), piece, self.rules).at(self.progress).with_charge(self.charge())
    }
}
