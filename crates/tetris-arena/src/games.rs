//! The list of games. To add one, name it in `options.rs` and give it an arena here.

use tetris_agents::{Brain, BrainError, Size};

use crate::{
    Arena, Setup, guideline::Guideline, hatetris::Hatetris, options::Game, research::Research,
};

impl Setup {
    /// Where this game is played.
    pub fn arena(&self) -> Box<dyn Arena> {
        match &self.game {
            Game::Research(_) => Box::new(Research(self.clone())),
            Game::Hatetris(options) => {
                Box::new(Hatetris { setup: self.clone(), options: *options })
            }
            Game::Guideline(options) => Box::new(Guideline::new(self, options)),
        }
    }

    /// The name of the game that `brain` was made for.
    pub fn game_of(brain: &Brain) -> &'static str {
        if !matches!(brain.check(Size::default()), Err(BrainError::OtherGame)) {
            return "research";
        }
        let can_play = |game| {
            Self::from_options([("variant", game)])
                .is_ok_and(|setup| setup.arena().check(brain).is_ok())
        };
        if !can_play("guideline") && can_play("hatetris") { "hatetris" } else { "guideline" }
    }
}
