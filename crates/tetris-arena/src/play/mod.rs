//! A person's game: held keys and elapsed frames in, frames out.

mod auto_repeat;

use std::time::Duration;

use tetris_agents::Brain;

use crate::{
    Ability, Control, Frame, GameError, LabError, Rival, Rung, Session, Setup, error::Result,
};
pub use auto_repeat::AutoRepeat;
use auto_repeat::HeldKeys;

/// After a stall of the screen, the piece must not jump.
const LONGEST_STALL: Duration = Duration::from_millis(100);

/// The bot that a person duels with.
struct Opponent {
    brain: Brain,
    rival: Rival,
    /// The rung of the ladder that it is, which then sets its pace.
    rung: Option<&'static Rung>,
}

/// A game that a person plays, with its auto-repeat, its gravity and perhaps a rival. It reads no
/// clock and no keyboard, so every screen can drive it.
///
/// ```
/// use tetris_arena::{Brain, Control, PlayLoop, Setup};
///
/// let setup = Setup::from_options([("pieces", "only:O")])?;
/// let mut play = PlayLoop::new(setup, &Brain::find("lame")?, 0, 0)?;
/// let frame = play.advance(&[Control::Left], 30);
/// assert_eq!(frame.falling.unwrap().ghost, [(0, 0), (0, 1), (1, 0), (1, 1)]);
/// assert_eq!(play.advance(&[Control::HardDrop], 30).counter("pieces"), Some(1));
/// # Ok::<(), tetris_arena::LabError>(())
/// ```
pub struct PlayLoop {
    setup: Setup,
    helper: Brain,
    seed: u64,
    game: u64,
    session: Box<dyn Session>,
    opponent: Option<Opponent>,
    held: HeldKeys,
    /// In a game with its own clock, the keys that went down since its last frame. They count as
    /// held in the next, however briefly they were down.
    unread: Vec<Control>,
    /// The part of a frame that has passed.
    spare_frames: f64,
    speed: usize,
    pace: usize,
    shows_hints: bool,
    is_on_autopilot: bool,
}

impl PlayLoop {
    /// The speeds that a person can choose from, in rows a second.
    pub const SPEEDS: &[f64] = &[0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 20.0, 40.0, 100.0];
    /// The place in [`PlayLoop::SPEEDS`] that a game starts at.
    pub const USUAL_SPEED: usize = 2;
    /// The paces that a rival can be given, in pieces a second.
    pub const PACES: &[f64] = &[0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 5.0];
    /// The place in [`PlayLoop::PACES`] that a rival starts at.
    pub const USUAL_PACE: usize = 1;

    /// Starts game `number` of `seed`. `helper` gives hints and can take the controls.
    ///
    /// # Errors
    /// If the helper cannot play this game.
    pub fn new(setup: Setup, helper: &Brain, seed: u64, number: u64) -> Result<Self> {
        Ok(Self {
            session: setup.arena().start_by_hand(helper, seed, number)?,
            setup,
            helper: helper.clone(),
            seed,
            game: number,
            opponent: None,
            held: HeldKeys::default(),
            unread: Vec::new(),
            spare_frames: 0.0,
            speed: Self::USUAL_SPEED,
            pace: Self::USUAL_PACE,
            shows_hints: false,
            is_on_autopilot: false,
        })
    }

    /// Makes it a duel with `brain`. If the game's options give the second side a pace, the rival starts
    /// at the nearest of [`PlayLoop::PACES`].
    ///
    /// # Errors
    /// If this game has no duels, or that brain cannot play it.
    pub fn against(self, brain: &Brain) -> Result<Self> {
        if !self.can(Ability::Duels) {
            return Err(LabError::NoDuels);
        }
        let rival = Rival::new(self.setup.arena().start_rival(brain, self.seed, self.game)?);
        let mut pace = self.pace;
        if let Some(wanted) = self.setup.game_options().rival_pps() {
            let distance = |place: &usize| (Self::PACES[*place] - wanted).abs();
            let nearest = (0..Self::PACES.len())
                .min_by(|one, other| distance(one).total_cmp(&distance(other)));
            pace = nearest.unwrap_or(pace);
        }
        Ok(Self {
            opponent: Some(Opponent { brain: brain.clone(), rival, rung: None }),
            pace,
            ..self
        })
    }

    /// Makes it a duel with the opponent at `place` on its game's [ladder](crate::Description::ladder),
    /// from 0. That has a pace of its own.
    ///
    /// # Errors
    /// If this game has no duels, or no such rung.
    pub fn on_rung(mut self, place: usize) -> Result<Self> {
        self.opponent = Some(self.opponent_on(place)?);
        Ok(self)
    }

    fn opponent_on(&self, place: usize) -> Result<Opponent> {
        let ladder = self.setup.description().ladder;
        if ladder.is_empty() {
            return Err(LabError::NoDuels);
        }
        let rung = ladder.get(place).ok_or(GameError::NoSuchRung(ladder.len()))?;
        let brain = Brain::find(rung.agent)?;
        let rival = Rival::new(self.setup.arena().start_rival(&brain, self.seed, self.game)?);
        Ok(Opponent { brain, rival, rung: Some(rung) })
    }

    /// The rung of the ladder that the rival is, if it is one.
    pub fn rung(&self) -> Option<&'static Rung> {
        self.opponent.as_ref()?.rung
    }

    /// Starts the next game so many rungs higher, or lower if `steps` is below zero. False, with nothing
    /// changed, if the rival is no rung or the ladder ends before.
    pub fn climb(&mut self, steps: isize) -> bool {
        let place = self.rung().and_then(|rung| (rung.number - 1).checked_add_signed(steps));
        let Some(opponent) = place.and_then(|place| self.opponent_on(place).ok()) else {
            return false;
        };
        self.opponent = Some(opponent);
        self.next_game();
        true
    }

    /// Starts the next game of its seed, with everything set as it is.
    pub fn next_game(&mut self) {
        const COULD: &str = "it could play the last game";
        self.game = self.game.wrapping_add(1);
        let arena = self.setup.arena();
        self.session = arena.start_by_hand(&self.helper, self.seed, self.game).expect(COULD);
        if let Some(Opponent { brain, rival, .. }) = &mut self.opponent {
            *rival = Rival::new(arena.start_rival(brain, self.seed, self.game).expect(COULD));
        }
        self.held.next_piece();
        self.unread.clear();
    }

    /// The whole frames that `elapsed` is worth, counting what was left over last time. A stall
    /// counts as a tenth of a second.
    pub fn frames_due(&mut self, elapsed: Duration) -> u32 {
        let seconds = elapsed.min(LONGEST_STALL).as_secs_f64();
        let frames = self.spare_frames + seconds * self.setup.description().frames_per_second;
        self.spare_frames = frames.fract();
        frames as u32
    }

    /// Plays `frames` frames with the keys `held` down, and shows the person's side.
    ///
    /// A key that was not held in the last call acts at once, even if no frame passes. A repeat of
    /// a key never locks a piece, and does not carry over to the next.
    pub fn advance(&mut self, held: &[Control], frames: u32) -> Frame {
        self.held.keep(held);
        for &control in held {
            if self.held.add(control) {
                self.tap(control);
            }
        }
        for _ in 0..frames {
            if self.is_over() {
                break;
            }
            self.play_frame();
        }
        self.own_frame()
    }

    /// Takes a key that goes down and up again before the next frame. Once the game is over, only
    /// undo does anything.
    pub fn tap(&mut self, control: Control) {
        if self.is_on_autopilot || (self.is_over() && control != Control::Undo) {
            return;
        }
        if self.can(Ability::OwnClock) {
            self.unread.push(control);
            return;
        }
        let pieces = self.session.pieces();
        self.session.press(control);
        if self.session.pieces() != pieces {
            self.held.next_piece();
        }
    }

    fn play_frame(&mut self) {
        let seconds = self.setup.description().frames_per_second.recip();
        let pieces = self.session.pieces();
        if !self.is_on_autopilot {
            self.apply_held_keys(seconds);
        }
        self.session.pass(seconds, Self::SPEEDS[self.speed], self.is_on_autopilot);
        if self.session.pieces() != pieces {
            self.held.next_piece();
        }
        if let Some(opponent) = &mut self.opponent {
            let pace = opponent.rung.map_or(Self::PACES[self.pace], |rung| rung.pps);
            opponent.rival.pass(&mut *self.session, seconds, pace);
        }
    }

    fn apply_held_keys(&mut self, seconds: f64) {
        if self.can(Ability::OwnClock) {
            let mut held = self.held.controls();
            for control in self.unread.drain(..) {
                if !held.contains(&control) {
                    held.push(control);
                }
            }
            self.session.set_held(&held);
        } else {
            self.held.repeat(&mut *self.session, 1000.0 * seconds);
        }
    }

    fn can(&self, ability: Ability) -> bool {
        self.setup.description().can(ability)
    }

    fn own_frame(&self) -> Frame {
        let aim = if self.shows_hints { self.session.aim() } else { None };
        Frame { aim, ..self.session.frame() }
    }

    fn rival(&self) -> Option<&dyn Session> {
        self.opponent.as_ref().map(|opponent| opponent.rival.session())
    }

    /// The person's side, with the helper's move as its aim while hints are on; then any rival's.
    pub fn frames(&self) -> Vec<Frame> {
        let mut frames = vec![self.own_frame()];
        frames.extend(self.rival().map(Session::frame));
        frames
    }

    /// Whether either side's game has ended.
    pub fn is_over(&self) -> bool {
        self.session.end().is_some() || self.has_won()
    }

    /// Whether the rival's game has ended, and the person's has not.
    pub fn has_won(&self) -> bool {
        self.session.end().is_none() && self.rival().is_some_and(|rival| rival.end().is_some())
    }

    /// As [`Session::replay`].
    pub fn replay(&self) -> Option<String> {
        self.session.replay()
    }

    /// The game with its options, and with the adversary as it was last set.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The number of its game, from 0.
    pub fn game(&self) -> u64 {
        self.game
    }

    /// Chooses one of [`PlayLoop::SPEEDS`] by its place, or else the last.
    pub fn set_speed(&mut self, place: usize) {
        self.speed = place.min(Self::SPEEDS.len() - 1);
    }

    /// The place of the rival's pace in [`PlayLoop::PACES`].
    pub fn pace(&self) -> usize {
        self.pace
    }

    /// Chooses one of [`PlayLoop::PACES`] by its place, or else the last.
    pub fn set_pace(&mut self, place: usize) {
        self.pace = place.min(Self::PACES.len() - 1);
    }

    /// Lets an adversary choose so many in 100 of the pieces not yet shown, in a game that has one.
    pub fn set_adversary(&mut self, percent: u8) {
        if self.can(Ability::Adversary) && percent != self.setup.adversary() {
            self.setup = self.setup.clone().with_adversary(percent);
            self.session.set_pieces(&self.setup);
        }
    }

    /// Shows or hides the helper's move.
    pub fn set_hints(&mut self, shows_hints: bool) {
        self.shows_hints = shows_hints;
    }

    /// Gives the helper the controls, or takes them back. While it has them, keys do nothing.
    pub fn set_autopilot(&mut self, is_on: bool) {
        self.is_on_autopilot = is_on;
    }

    /// Sets how held keys repeat. A game with its own clock has its own rule.
    pub fn set_auto_repeat(&mut self, auto_repeat: AutoRepeat) {
        self.held.auto_repeat = auto_repeat;
    }
}
