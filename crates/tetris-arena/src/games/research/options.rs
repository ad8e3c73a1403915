//! The options of the research game.

use std::fmt;

use tetris_agents::{Brain, Kernel};
use tetris_core::{Gravity, Size, TopOut, View};
use tetris_settings::{Choice, Count, Parsed, Values, settings};

use super::{
    Research, analysis,
    pieces::{Source, SourceName},
};
use crate::{
    Analysis, Arena, GameError, LegalMove, Purpose, Question, Setup,
    error::Result,
    options::{GameOptions, Unused},
};

const SIZES: &[&str] = &["6x12", "8x15", "10x10", "10x12", "10x20", "12x24"];

settings! {
    #[derive(Clone)]
    pub(crate) struct Options {
        /// The board's width and height.
        pub(crate) size: Size = Parsed::new(Size::default(), Values::text("4x4 to 16x40", SIZES)),
        /// Whether a stack that reaches the top loses before or after full rows are cleared.
        pub(crate) top_out: TopOut =
            Choice::new([("before-clear", TopOut::BeforeClear), ("after-clear", TopOut::AfterClear)]),
        /// Where the pieces come from.
        pub(crate) pieces: Source = SourceName,
        /// Pieces shown ahead, which agents search.
        pub(crate) preview: u64 = Count::new(0, 0..=View::MOST_PREVIEWS as u64),
        /// Ticks for each row in the falling game, which is played by keys. With 0, agents drop
        /// their pieces and key networks get 4.
        pub(crate) gravity: u64 = Count::new(0, 0..=Gravity::SLOWEST),
    }
}

impl GameOptions for Options {
    fn arena(&self, setup: &Setup) -> Box<dyn Arena> {
        Box::new(Research { setup: setup.clone() })
    }

    /// The named pieces are all that its games have, and the agent sees them all.
    fn posed(&self, setup: &Setup, question: &Question) -> Result<Setup> {
        let given = question.queue.len();
        let previews = given.checked_sub(1).ok_or(GameError::NoPiece)?;
        if previews > View::MOST_PREVIEWS {
            return Err(GameError::TooManyPieces { given, most: View::MOST_PREVIEWS }.into());
        }
        if setup.preview() > previews {
            return Err(GameError::MissingPreviews(setup.preview()).into());
        }
        let letters: String = question.queue.iter().map(|piece| piece.letter()).collect();
        setup.clone().with_pieces(&format!("fixed:{letters}"))?.with_preview(previews)
    }

    fn analyse(&self, setup: &Setup, brain: &Brain, question: &Question) -> Result<Analysis> {
        analysis::analyse(setup, brain, question)
    }

    fn moves(&self, setup: &Setup, question: &Question) -> Vec<LegalMove> {
        let gravity = setup.gravity().unwrap_or_default();
        super::moves::legal_moves(&setup.start(), question.queue[0], gravity)
    }

    fn unused(&self, name: &str, brains: &[Brain], purpose: Purpose<'_>) -> Option<Unused> {
        let may_use_chance =
            brains.iter().any(|brain| matches!(brain, Brain::Random | Brain::Own(_)));
        let are_pieces_given =
            self.pieces.percent() == 0 && !self.pieces.on(Kernel::PORTABLE).is_random();
        match (name, purpose) {
            ("seed", Purpose::Analyse(_)) if !may_use_chance => Some(Unused::NO_CHANCE),
            ("seed", Purpose::Score) if !may_use_chance && are_pieces_given => {
                Some(Unused::NO_CHANCE)
            }
            ("pieces", Purpose::Analyse(_)) => {
                Some(Unused::Meaningless("no piece is dealt, since the pieces are named"))
            }
            ("preview", Purpose::Analyse(question))
                if question.queue.len() as u64 > self.preview + 1 =>
            {
                Some(Unused::Meaningless("all the letters after the first are previews"))
            }
            // An adversary must deal earlier when pieces are shown ahead, whoever plays.
            ("preview", Purpose::Score) if self.preview > 0 && self.pieces.percent() == 0 => {
                (!brains.iter().any(Brain::looks_ahead)).then_some(Unused::NO_LOOKAHEAD)
            }
            _ => None,
        }
    }
}

/// `10x20, uniform pieces`, followed by whatever is not the default.
impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pieces = self.pieces.on(Kernel::PORTABLE).to_string();
        let is_long_sequence = pieces.len() > 27 && !pieces.starts_with("adversary");
        match pieces.get(..24) {
            Some(start) if is_long_sequence => write!(f, "{}, {start}... pieces", self.size)?,
            _ => write!(f, "{}, {pieces} pieces", self.size)?,
        }
        if self.top_out != TopOut::default() {
            write!(f, ", {}", self.top_out)?;
        }
        if self.gravity > 0 {
            write!(f, ", gravity {}", self.gravity)?;
        }
        if self.preview > 0 {
            write!(f, ", preview {}", self.preview)?;
        }
        Ok(())
    }
}
