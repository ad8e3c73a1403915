//! The kind and shape of a brain that is to be trained.

use tetris_core::Size;
use tetris_settings::{Selected, Variant, settings};

use crate::{Brain, BrainError, kind::Blank};

settings! {
    /// The `[brain]` table of a recipe.
    #[derive(Clone)]
    pub struct Design {
        /// What is trained: weights of features, a small or large table over the contour, a network that
        /// presses keys, one that rates boards, or the weights of another game's search.
        _kind: &'static str = Variant::choice(Brain::shapes()),
        blank: Blank<Brain> = Selected::by("kind", Brain::shapes()),
    }
}

impl Design {
    /// A brain for boards of `size` whose parameters are all zero.
    ///
    /// # Errors
    /// If the shape is out of range.
    pub fn blank(&self, size: Size) -> Result<Brain, BrainError> {
        (self.blank)(size)
    }

    /// The brain that training begins with: one that knows what `start` knows, or else nothing.
    ///
    /// # Errors
    /// As [`Design::blank`], or if `start` has another kind or shape.
    pub fn first_brain(
        &self,
        size: Size,
        start: Option<&Brain>,
        seed: u64,
    ) -> Result<Brain, BrainError> {
        let blank = self.blank(size)?;
        match start {
            Some(start) => blank.starting_from(start),
            None => blank.with_parameters(&blank.mind().first_parameters(seed)),
        }
    }
}
