//! The buttons of every frame from power-on, as an emulator records them.

mod fm2;

use crate::{BType, Buttons, Console, Game, Phase, Recorded, Turn};
pub use fm2::MovieError;

/// The buttons of each frame from power-on. It displays as an FM2 file, which FCEUX and BizHawk play.
///
/// ```
/// use tetris_nes::{Buttons, Movie};
///
/// let (mut movie, mut game) = Movie::starting(18, [0, 0]).unwrap();
/// while !game.is_over() {
///     movie.push(Buttons::NONE);
///     game.step(Buttons::NONE);
/// }
/// let read: Movie = movie.to_string().parse()?;
/// assert_eq!(read.play()?.end().field, game.field());
/// # Ok::<(), tetris_nes::MovieError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Movie {
    frames: Vec<Buttons>,
    /// Whether its header names another cartridge than the one that is modelled.
    is_of_other_rom: bool,
}

/// A movie that is being made, and the console that it is made on.
#[derive(Default)]
struct Making {
    movie: Movie,
    console: Console,
}

impl Making {
    fn hold(&mut self, buttons: Buttons, frames: u16) {
        for _ in 0..frames {
            self.movie.push(buttons);
            self.console.step(buttons).expect("the A-type game stays chosen");
        }
    }

    fn wait_for_screen(&mut self) {
        while self.console.is_loading() {
            self.hold(Buttons::NONE, 1);
        }
    }

    /// Waits until the screen reads buttons and then for so many more frames, and taps `button`.
    fn tap(&mut self, button: Buttons, wait: u16) {
        self.wait_for_screen();
        self.hold(Buttons::NONE, wait + 1);
        self.hold(button, 1);
    }
}

impl Movie {
    /// The most frames that one may have, which is over four hours.
    pub const MOST_FRAMES: usize = 1_000_000;

    /// The way through the menus to a game at `level`, and that game. The `waits` are frames on the last
    /// two menus, and decide the pieces. `None` for a level above 19, which the menu does not offer.
    pub fn starting(level: u8, waits: [u8; 2]) -> Option<(Self, Game)> {
        if level > 19 {
            return None;
        }
        let mut making = Making::default();
        for wait in [0, 0, waits[0].into()] {
            making.tap(Buttons::START, wait);
        }
        if level % 10 >= 5 {
            making.tap(Buttons::DOWN, 0);
        }
        for _ in 0..level % 5 {
            making.tap(Buttons::RIGHT, 0);
        }
        making.wait_for_screen();
        // With A held, Start adds ten to the level.
        let modifier = if level >= 10 { Buttons::A } else { Buttons::NONE };
        making.hold(modifier, 1 + u16::from(waits[1]));
        making.hold(modifier | Buttons::START, 1);
        making.wait_for_screen();
        Some((making.movie, making.console.game()?.clone()))
    }

    /// Adds a frame.
    pub fn push(&mut self, held: Buttons) {
        self.frames.push(held);
    }

    /// The buttons of each frame.
    pub fn frames(&self) -> &[Buttons] {
        &self.frames
    }

    /// Whether it was recorded with another cartridge, on which its buttons may have done something else.
    pub fn is_of_other_rom(&self) -> bool {
        self.is_of_other_rom
    }

    /// Plays its first game.
    ///
    /// # Errors
    /// If that is a B-type game, or it never starts one.
    pub fn play(&self) -> Result<Recorded, MovieError> {
        let mut console = Console::power_on();
        let mut frames = self.frames.iter().copied();
        let mut game = loop {
            console
                .step(frames.next().ok_or(MovieError::NoGame)?)
                .map_err(|BType| MovieError::BType)?;
            if let Some(game) = console.game() {
                break game.clone();
            }
        };
        let mut turns = vec![turn_of(&game)];
        for held in frames {
            let was_counted = game.phase() == Phase::Spawning;
            game.step(held);
            if game.phase() == Phase::Spawning && !was_counted {
                let last = turns.last_mut().expect("there is a first turn");
                last.placement = Some(game.active());
                last.next = Some(game.next_piece());
                turns.push(turn_of(&game));
            }
        }
        Ok(Recorded { turns, is_lost: game.is_over() })
    }
}

fn turn_of(game: &Game) -> Turn {
    let (field, progress) = (game.field(), game.progress());
    Turn {
        field,
        progress,
        score: game.score(),
        pieces: game.pieces(),
        placement: None,
        next: None,
    }
}
