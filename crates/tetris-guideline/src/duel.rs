//! Two games that send each other garbage.

use std::time::Duration;

use crate::{Context, Game, IllegalMove, Lock, Move, RuleSet};

/// How a duel ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Side 0 or side 1 outlasted the other.
    Win(usize),
    /// Both lost in one round, or the rounds ran out.
    Draw,
}

/// Both sides get the same pieces, and each has holes of its own. At the same pace they move at once,
/// in rounds. At [different paces](Duel::with_pps) they move when the simulated clock says.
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

    /// The same duel with a pace for each side: see [`Game::with_pps`].
    #[must_use]
    pub fn with_pps(self, pps: [f64; 2]) -> Self {
        let [first, second] = self.0;
        Self([first.with_pps(pps[0]), second.with_pps(pps[1])])
    }

    /// What a side may know besides its situation, its opponent's field among it.
    pub fn context(&self, side: usize) -> Context {
        self.0[side].context_against(&self.0[1 - side])
    }

    /// The simulated clock at the last lock.
    pub fn time(&self) -> Duration {
        self.0[0].time().max(self.0[1].time())
    }

    /// Whether each side locks a piece in the next turn. At least one does.
    pub fn movers(&self) -> [bool; 2] {
        let [first, second] = self.0.each_ref().map(Game::next_lock_time);
        [first <= second, second <= first]
    }

    /// Each side's game.
    pub fn games(&self) -> &[Game; 2] {
        &self.0
    }

    /// The rounds played, which at different paces are the pieces of the faster side.
    pub fn rounds(&self) -> u64 {
        self.0[0].tally().pieces.max(self.0[1].tally().pieces)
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
        Ok(self.play_turn(moves.map(Some))?.map(|lock| lock.expect("both sides have moved")))
    }

    /// One turn, with a move for each of the [movers](Duel::movers) and for no other side.
    ///
    /// # Errors
    /// As [`Duel::play`].
    pub fn play_turn(
        &mut self,
        moves: [Option<Move>; 2],
    ) -> Result<[Option<Lock>; 2], (usize, IllegalMove)> {
        if self.outcome().is_some() {
            return Err((0, IllegalMove::Over));
        }
        let movers = self.movers();
        if let Some(side) = (0..2).find(|&side| moves[side].is_some() != movers[side]) {
            return Err((side, IllegalMove::OutOfTurn));
        }
        // The first move is checked before the second is played, so that an error changes nothing.
        if let Some(next) = moves[0] {
            self.0[0].check(next).map_err(|why| (0, why))?;
        }
        let mut locks = [None, None];
        for side in [1, 0] {
            if let Some(next) = moves[side] {
                locks[side] = Some(self.0[side].play(next).map_err(|why| (side, why))?);
            }
        }
        let volley =
            |lock: &Option<Lock>| lock.as_ref().map(Lock::volley).cloned().unwrap_or_default();
        let [mut from_first, mut from_second] = locks.each_ref().map(volley);
        from_first.cross(&mut from_second);
        self.0[0].receive_volley(&from_second);
        self.0[1].receive_volley(&from_first);
        Ok(locks)
    }
}
