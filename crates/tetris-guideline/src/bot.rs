//! What a player of the guideline game provides.

use std::{error::Error, time::Duration};

use tetris_core::Term;

use crate::{Context, Move, RuleSet, Situation, Spin};

/// Why a bot gives a game away.
pub type Forfeit = Box<dyn Error + Send + Sync>;

/// A player of one game. `examples/own_bot.rs` is a whole program with one.
///
/// ```
/// use tetris_guideline::{Bot, Forfeit, Game, Move, RuleSet, Situation};
///
/// struct Lowest;
///
/// impl Bot for Lowest {
///     fn suggest(&mut self, situation: &Situation) -> Result<Move, Forfeit> {
///         let lowest = situation.moves().into_iter().min_by_key(|next| next.location.top());
///         Ok(lowest.ok_or("no piece can be placed")?)
///     }
/// }
///
/// let mut game = Game::new(RuleSet::default(), 0, 0);
/// game.play(Lowest.suggest(game.situation())?)?;
/// assert_eq!(game.tally().pieces, 1);
/// # Ok::<(), Forfeit>(())
/// ```
pub trait Bot: Send {
    /// Chooses a move.
    ///
    /// # Errors
    /// If it has no move to offer. It then loses the game.
    fn suggest(&mut self, situation: &Situation) -> Result<Move, Forfeit>;

    /// Chooses a move, knowing the chain, the separate attacks that wait and the opponent too. Referees
    /// call this one, and by default it leaves the choice to [`Bot::suggest`].
    ///
    /// # Errors
    /// As that.
    fn suggest_with(&mut self, situation: &Situation, _context: &Context) -> Result<Move, Forfeit> {
        self.suggest(situation)
    }

    /// Plays by `rules` from now on. [`serve`](crate::protocol::serve) calls this if the front end
    /// names its rules. [`RuleSet::moves`] lists the moves that they allow.
    fn set_rules(&mut self, _rules: &RuleSet) {}

    /// Limits its search to about this many placements for each move from now on.
    fn set_nodes(&mut self, _nodes: u64) {}

    /// Lets each search use so many threads from now on, if it can use more than one.
    fn set_threads(&mut self, _threads: usize) {}

    /// The placements that it has rated in all, if it counts them.
    fn nodes(&self) -> u64 {
        0
    }

    /// What lies behind its last suggestion, if it tells.
    fn plan(&mut self) -> Option<Plan> {
        None
    }

    /// The other moves that it liked best when it made its last suggestion, best first, if it tells.
    fn runners_up(&mut self) -> Vec<Move> {
        Vec::new()
    }

    /// What it thinks of `next`, a legal move, after searching only the lines that start with it.
    /// `None` if it is no bot that can.
    fn appraise(
        &mut self,
        _situation: &Situation,
        _context: &Context,
        _next: Move,
    ) -> Option<Appraisal> {
        None
    }

    /// The CPU time that it has used in all, if that was not on its caller's thread.
    fn cpu_elsewhere(&self) -> Option<Duration> {
        None
    }
}

/// The line of play that a bot expects.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// Its moves, from the suggested one on, if it plans any.
    pub steps: Vec<Planned>,
    /// What its score is the sum of: features of the moves are added up, and others are of its end.
    pub terms: Vec<Term>,
}

impl Plan {
    /// A line of these `steps`, whose score is the sum of `terms`.
    pub fn new(steps: Vec<Planned>, terms: Vec<Term>) -> Self {
        Self { steps, terms }
    }
}

/// What a bot thinks of one move. Only the difference from another move's in the same position means
/// anything.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Appraisal {
    /// In rows of attack, as the bot weighs those. It is minus infinity if every line loses.
    pub worth: f32,
    /// The best line that starts with the move.
    pub plan: Plan,
}

impl Appraisal {
    /// A move of this `worth`, which `plan` begins with.
    pub const fn new(worth: f32, plan: Plan) -> Self {
        Self { worth, plan }
    }
}

/// One move of a [`Plan`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Planned {
    /// The move.
    pub next: Move,
    /// The rows that it clears.
    pub lines: usize,
    /// Its attack.
    pub attack: u32,
}

impl Planned {
    /// A move that clears `lines` rows and sends `attack`.
    pub const fn new(next: Move, lines: usize, attack: u32) -> Self {
        Self { next, lines, attack }
    }

    /// What it achieves, such as `spin double, attack 5`. That is empty if it clears nothing.
    pub fn effect(&self) -> String {
        let Some(clear) = ["", "single", "double", "triple", "tetris"].get(self.lines) else {
            return String::new();
        };
        let spin = match self.next.spin {
            Spin::Mini if self.lines > 0 => "mini ",
            Spin::Full if self.lines > 0 => "spin ",
            _ => "",
        };
        match self.attack {
            0 => format!("{spin}{clear}"),
            attack => format!("{spin}{clear}, attack {attack}"),
        }
    }
}

/// `T at x 4, spin double, attack 5`.
impl std::fmt::Display for Planned {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let location = self.next.location;
        write!(f, "{} at x {}", location.piece, location.x)?;
        match self.effect() {
            effect if effect.is_empty() => Ok(()),
            effect => write!(f, ", {effect}"),
        }
    }
}
