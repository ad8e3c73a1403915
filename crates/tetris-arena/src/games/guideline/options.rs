//! The options of the guideline game.

use std::fmt;

use tetris_agents::Brain;
use tetris_core::{Board, Size};
use tetris_guideline::{Field, RuleSet};
use tetris_lessons::{Course, Lessons};
use tetris_pc::Goal;
use tetris_settings::{Choice, Count, Number, Parsed, Quiet, Values, settings};

use super::{
    Guideline, analysis, moves::legal_moves, paces::Paces, perfect_clear, rule_set::RuleSetName,
};
use crate::{
    Analysis, Arena, Control, GameError, LegalMove, Line, Purpose, Question, Setup,
    error::Result,
    options::{GameOptions, Unused},
};

const MOST_PREVIEWS: usize = 14;

settings! {
    #[derive(Clone)]
    pub(crate) struct Options {
        /// Movement, spins, attack and garbage: a site's rules by name, a rule file, or its text.
        rules: RuleSet = RuleSetName,
        /// Pieces shown ahead; with 0, as many as the rules say.
        preview: u64 = Count::new(0, 0..=MOST_PREVIEWS as u64),
        /// Random garbage for a game without an opponent: the mean rows per piece placed, which come in
        /// bursts of one to seven.
        pub(super) garbage: f64 = Number::new(0.0, 0.0..=4.0),
        /// Whether agents are told of the garbage that waits.
        pub(super) pending: bool = Choice::new([("shown", true), ("hidden", false)]),
        /// The placements that an agent may rate for a move.
        pub(super) nodes: u64 = Count::new(20_000, 1..=100_000_000),
        /// Pieces per second on the game's own clock, for both sides of a duel or for each.
        pub(super) pps: Paces = Quiet(Parsed::new(Paces::default(), Values::text("such as 2.5 or 2.5,1.8", &[]))),
    }
}

impl Options {
    /// The rules, with the previews and the first side's pace that these options ask for.
    pub(crate) fn rule_set(&self) -> RuleSet {
        const IN_RANGE: &str = "the option has the same range";
        let mut rules = self.rules.clone();
        if self.preview > 0 {
            rules = rules.with_previews(self.preview as usize).expect(IN_RANGE);
        }
        if let Some([pps, _]) = self.pps.0 {
            rules = rules.with_pps(pps).expect(IN_RANGE);
        }
        rules
    }

    /// Whether the number of previews was chosen, here or in the rules.
    fn has_chosen_previews(&self) -> bool {
        self.preview > 0 || self.rules.previews() != RuleSet::default().previews()
    }
}

impl GameOptions for Options {
    fn arena(&self, setup: &Setup) -> Box<dyn Arena> {
        Box::new(Guideline::new(setup, self))
    }

    fn empty_board(&self, _: &Setup) -> Board {
        Board::new(Size::new(Field::WIDTH, Field::HEIGHT).expect("it is in range"))
    }

    /// Whoever names more pieces than are usually shown wants the agent to see them all.
    fn posed(&self, setup: &Setup, question: &Question) -> Result<Setup> {
        let setup = &setup.clone().with_pressure(question.pressure);
        let given = question.queue.len();
        let previews = self.rule_set().previews();
        if given <= 1 + previews {
            return Ok(question.as_quiz_of(setup));
        }
        if given > 1 + MOST_PREVIEWS {
            return Err(GameError::TooManyPieces { given, most: MOST_PREVIEWS }.into());
        }
        if self.has_chosen_previews() {
            return Err(GameError::HiddenPieces { given, previews }.into());
        }
        let wider = Self { preview: given as u64 - 1, ..self.clone() };
        Ok(question.as_quiz_of(setup).with_options(wider))
    }

    fn analyse(&self, posed: &Setup, brain: &Brain, question: &Question) -> Result<Analysis> {
        analysis::analyse(&Guideline::new(posed, self), brain, question)
    }

    fn perfect_clear(&self, setup: &Setup, goal: &Goal) -> Result<Option<Line>> {
        perfect_clear::solve(&Guideline::new(setup, self), goal)
    }

    fn moves(&self, setup: &Setup, question: &Question) -> Vec<LegalMove> {
        let may_hold = setup.quiz().hold.is_some() || setup.quiz().queue.len() > 1;
        legal_moves(&Guideline::new(setup, self).game(question.seed, 0), may_hold)
    }

    fn lessons(&self, setup: &Setup, brain: &Brain, course: &Course<'_>) -> Result<Lessons> {
        Ok(tetris_bots::unstable::lessons(brain, &self.rule_set(), setup.kernel(), course)?)
    }

    fn has_control(&self, control: Control) -> bool {
        control != Control::HalfTurn || self.rules.has_half_turns()
    }

    fn rival_pps(&self) -> Option<f64> {
        self.pps.0.map(|[_, second]| second)
    }

    fn unused(&self, name: &str, brains: &[Brain], purpose: Purpose<'_>) -> Option<Unused> {
        let nobody_looks_ahead = !brains.iter().any(Brain::looks_ahead);
        match (name, purpose) {
            ("garbage" | "pending", Purpose::Analyse(_)) => {
                Some(Unused::Meaningless("random garbage comes only after the first move"))
            }
            ("pps", Purpose::Analyse(_)) => {
                Some(Unused::Meaningless("no time passes before the first move"))
            }
            ("pps", Purpose::Score)
                if self.pps.0.is_some_and(|[first, second]| first != second) =>
            {
                Some(Unused::Meaningless("each agent plays by itself, so there is no second side"))
            }
            ("pending", Purpose::Score) if self.garbage == 0.0 => {
                Some(Unused::Unexploited("no garbage comes in these games"))
            }
            ("nodes", _) | ("preview", Purpose::Score) if nobody_looks_ahead => {
                Some(Unused::NO_LOOKAHEAD)
            }
            _ => None,
        }
    }
}

/// `the guideline game`, followed by whatever is not the default.
impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the guideline game")?;
        match self.rules.name() {
            Some("usual") => {}
            Some(name) => write!(f, ", {name} rules")?,
            None => f.write_str(", changed rules")?,
        }
        if self.pps.0.is_some() {
            write!(f, ", {} pieces per second", self.pps)?;
        }
        if self.preview > 0 {
            write!(f, ", preview {}", self.preview)?;
        }
        if self.garbage > 0.0 {
            write!(f, ", garbage {}", self.garbage)?;
        }
        if !self.pending {
            f.write_str(", pending hidden")?;
        }
        Ok(())
    }
}
