//! A terminal's keys as a game's controls.

use ratatui::crossterm::event::KeyCode;
use tetris_arena::{Control, Description, PlayLoop, Setup};

/// The key that a game's description calls `code`, if a terminal can report it.
fn key_of(code: &str) -> Option<KeyCode> {
    match code {
        "ArrowLeft" => Some(KeyCode::Left),
        "ArrowRight" => Some(KeyCode::Right),
        "ArrowUp" => Some(KeyCode::Up),
        "ArrowDown" => Some(KeyCode::Down),
        "Space" => Some(KeyCode::Char(' ')),
        _ => {
            let letter: char = code.strip_prefix("Key")?.parse().ok()?;
            Some(KeyCode::Char(letter.to_ascii_lowercase()))
        }
    }
}

fn name_of(key: KeyCode) -> String {
    match key {
        KeyCode::Left => "←".into(),
        KeyCode::Right => "→".into(),
        KeyCode::Up => "↑".into(),
        KeyCode::Down => "↓".into(),
        KeyCode::Char(' ') => "space".into(),
        other => other.to_string(),
    }
}

/// What `key` does in `game`, with or without Shift and Caps Lock.
pub(crate) fn control_of(game: &Description, key: KeyCode) -> Option<Control> {
    let key = key.as_char().map_or(key, |letter| KeyCode::Char(letter.to_ascii_lowercase()));
    let has_key = |codes: &[&str]| codes.iter().any(|code| key_of(code) == Some(key));
    game.controls.iter().find(|binding| has_key(binding.keys)).map(|binding| binding.control)
}

/// The usual key of each control of `game`, with its meaning.
pub(crate) fn legend(game: &Setup) -> Vec<(String, &'static str)> {
    let mut legend = Vec::new();
    for binding in game.controls() {
        if let Some(key) = binding.keys.iter().find_map(|code| key_of(code)) {
            legend.push((name_of(key), binding.label));
        }
    }
    legend
}

/// The controls that are held down.
///
/// Only some terminals tell when a key goes up. Until one has, each press is a tap, and a held key
/// repeats as the terminal repeats it. From then on the play loop's auto-repeat takes over.
#[derive(Default)]
pub(crate) struct Keyboard {
    reports_releases: bool,
    held: Vec<Control>,
}

impl Keyboard {
    pub(crate) fn held(&self) -> &[Control] {
        &self.held
    }

    pub(crate) fn press(&mut self, game: &mut PlayLoop, control: Control) {
        if !self.reports_releases {
            game.tap(control);
        } else if !self.held.contains(&control) {
            self.held.push(control);
            game.advance(&self.held, 0);
        }
    }

    /// Takes the release of any key, with its control if it has one.
    pub(crate) fn release(&mut self, game: &mut PlayLoop, control: Option<Control>) {
        self.reports_releases = true;
        self.held.retain(|&held| Some(held) != control);
        game.advance(&self.held, 0);
    }

    pub(crate) fn release_all(&mut self, game: &mut PlayLoop) {
        self.held.clear();
        game.advance(&self.held, 0);
    }
}
