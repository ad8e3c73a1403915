//! Two games that send each other garbage.

use crate::{Game, IllegalMove, Lock, Move, RuleSet};

/// How a duel ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Side 0 or side 1 outlasted the other.
    Win(usize),
    /// Both lost in one round, or the rounds ran out.
    Draw,
}

/// Both sides get the same pieces and move at once. Each has holes of its own.
///
/// ```
/// use tetris_guideline::{Duel, Outcome, RuleSet};
///
/// let mut duel = Duel::new(RuleSet::default(), 0, 0);
/// while duel.outcome().is_none() {
///     let [careful, careless] = duel.games().each_ref().map(|game| game.moves().into_iter());
///     let lowest = careful.min_by_key(|next| next.location.top()).unwrap();
///     let highest = careless.max_by_key(|next| next.location.top()).unwrap();
///     duel.play([lowest, highest]).unwrap();
/// }
/// assert_eq!(duel.outcome(), Some(Outcome::Win(0)));
/// ```
#[derive(Clone, Debug)]
pub struct Duel([Game; 2]);

/// Both sides start as `game`.
impl From<Game> for Duel {
    fn from(game: Game) -> Self {
        Self([game.clone(), game.with_other_holes()])
    }
}

impl Duel {
    /// Starts duel `number` of `seed`.
    pub fn new(rules: RuleSet, seed: u64, number: u64) -> Self {
        Self::from(Game::new(rules, seed, number))
    }

    /// Each side's game.
    pub fn games(&self) -> &[Game; 2] {
        &self.0
    }

    /// The rounds played.
    pub fn rounds(&self) -> u64 {
        self.0[0].tally().pieces
    }

    /// How it ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.0.each_ref().map(|game| game.loss().is_some()) {
            [false, true] => Some(Outcome::Win(0)),
            [true, false] => Some(Outcome::Win(1)),
            [false, false] if self.rounds() < self.0[0].rules().rules().rounds => None,
            _ => Some(Outcome::Draw),
        }
    }

    /// One round: both sides lock, cancel and take their rise, and only then is attack delivered.
    ///
    /// # Errors
    /// The first side whose move is illegal, and why. Nothing is played then.
    pub fn play(&mut self, moves: [Move; 2]) -> Result<[Lock; 2], (usize, IllegalMove)> {
        if self.outcome().is_some() {
            return Err((0, IllegalMove::Over));
        }
        self.0[0].check(moves[0]).map_err(|why| (0, why))?;
        let second = self.0[1].play(moves[1]).map_err(|why| (1, why))?;
        let first = self.0[0].play(moves[0]).map_err(|why| (0, why))?;
        self.0[0].receive(second.sent);
        self.0[1].receive(first.sent);
        Ok([first, second])
    }
}
