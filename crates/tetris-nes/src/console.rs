//! The screens between power-on and a game. Their timing decides the game's pieces.

use crate::{Buttons, Game, Randomiser, Rules};

/// The frames after which the first screen moves on by itself, once it can be skipped.
const LEGAL_FRAMES: u8 = 255;

/// The B-type game was started, and only the A-type game is modelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it starts a B-type game, and only the A-type game can be played")]
#[non_exhaustive]
pub struct BType;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Screen {
    Legal {
        frames_left: u8,
    },
    Title,
    GameType,
    Level,
    /// The game is being set up.
    Playfield,
}

/// What it costs to draw a screen.
struct Loading {
    /// The frames in which no button is read.
    frames: u16,
    /// How far the randomiser and the count of frames get meanwhile.
    steps: u32,
    beats: u8,
}

/// The console from power-on: its menus, and then one game. [`Movie`](crate::Movie) has an example.
///
/// The demo that begins if the title is left alone for twenty seconds is not modelled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Console {
    screen: Screen,
    /// The frames until the screen reads its buttons.
    loading: u16,
    randomiser: Randomiser,
    /// The frames since power-on, modulo 4.
    beat: u8,
    held_before: Buttons,
    is_b_type: bool,
    level: u8,
    /// Whether the arrows move the B-type game's height, and not the level.
    is_on_height: bool,
    game: Option<Game>,
}

impl Default for Console {
    fn default() -> Self {
        Self::power_on()
    }
}

impl Console {
    /// The console as it is switched on.
    pub fn power_on() -> Self {
        let mut console = Self {
            screen: Screen::Title,
            loading: 0,
            randomiser: Randomiser::POWER_ON,
            beat: 0,
            held_before: Buttons::NONE,
            is_b_type: false,
            level: 0,
            is_on_height: false,
            game: None,
        };
        let legal = Screen::Legal { frames_left: LEGAL_FRAMES };
        console.load(legal, Loading { frames: 267, steps: 262, beats: 2 });
        console
    }

    /// The game, once one has begun.
    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    /// Whether the next frame's buttons would go unread, because a screen is being drawn.
    pub(crate) fn is_loading(&self) -> bool {
        self.loading > 0 || (self.screen == Screen::Playfield && self.game.is_none())
    }

    /// Plays one frame with the buttons `held` down.
    ///
    /// # Errors
    /// If they start a B-type game.
    pub fn step(&mut self, held: Buttons) -> Result<(), BType> {
        if let Some(game) = &mut self.game {
            game.step(held);
            return Ok(());
        }
        let held_before = std::mem::replace(&mut self.held_before, held);
        if self.loading > 0 {
            self.loading -= 1;
            return Ok(());
        }
        self.beat = (self.beat + 1) % 4;
        self.randomiser.pass(1);
        let pressed = held.without(held_before);
        match (self.screen, pressed) {
            (Screen::Legal { .. }, Buttons::START) | (Screen::Legal { frames_left: 0 }, _) => {
                self.load(Screen::Title, Loading { frames: 4, steps: 4, beats: 0 });
            }
            (Screen::Legal { frames_left }, _) => {
                self.screen = Screen::Legal { frames_left: frames_left - 1 };
            }
            (Screen::Title, Buttons::START) | (Screen::Level, Buttons::B) => {
                self.load(Screen::GameType, Loading { frames: 3, steps: 3, beats: 3 });
            }
            (Screen::GameType, Buttons::LEFT | Buttons::RIGHT) => {
                self.is_b_type = pressed == Buttons::RIGHT;
            }
            (Screen::GameType, Buttons::B) => {
                self.load(Screen::Title, Loading { frames: 5, steps: 5, beats: 1 });
            }
            (Screen::GameType, Buttons::START) => {
                self.is_on_height = false;
                self.load(Screen::Level, Loading { frames: 4, steps: 3, beats: 3 });
            }
            (Screen::Level, Buttons::START) if self.is_b_type => return Err(BType),
            (Screen::Level, Buttons::START) => {
                self.level += if held == Buttons::START | Buttons::A { 10 } else { 0 };
                self.load(Screen::Playfield, Loading { frames: 3, steps: 3, beats: 3 });
            }
            (Screen::Level, _) => self.stay_on_level_menu(pressed),
            (Screen::Playfield, _) => {
                let rules = Rules::new(self.level);
                self.game = Some(Game::after_menus(rules, self.randomiser, self.beat, held_before));
            }
            (Screen::Title | Screen::GameType, _) => {}
        }
        Ok(())
    }

    fn load(&mut self, screen: Screen, loading: Loading) {
        self.screen = screen;
        self.loading = loading.frames;
        self.randomiser.pass(loading.steps);
        self.beat = (self.beat + loading.beats) % 4;
    }

    fn stay_on_level_menu(&mut self, pressed: Buttons) {
        // The levels stand in two rows of five.
        let change = match pressed {
            Buttons::LEFT => -1,
            Buttons::RIGHT => 1,
            Buttons::UP => -5,
            Buttons::DOWN => 5,
            _ => 0,
        };
        let moved = self.level.checked_add_signed(change).filter(|&level| level < 10);
        self.level = moved.filter(|_| !self.is_on_height).unwrap_or(self.level);
        self.is_on_height ^= self.is_b_type && pressed == Buttons::A;
        // In each frame this menu draws two numbers below ten, which uses the randomiser up faster.
        for _ in 0..2 {
            self.randomiser.pass(1);
            while self.randomiser.high_byte() % 16 >= 10 {
                self.randomiser.pass(1);
            }
        }
    }
}
