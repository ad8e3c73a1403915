//! Agents side by side on the same pieces.

use tetris_agents::Brain;

use crate::{Ability, Arena, Session, Setup, error::Result, lockstep::Lockstep};

/// A session for each of some brains, kept on the same piece. Two duel, in a game that has duels.
///
/// ```
/// use tetris_arena::{Brain, Lineup, Setup};
///
/// let setup = Setup::from_options([("size", "6x8")])?;
/// let mut lineup = Lineup::new(&setup, vec![Brain::Random, Brain::find("lame")?], 0, 0)?;
/// while lineup.finish_move() {}
/// assert!(lineup.sessions().all(|session| session.end().is_some()));
/// # Ok::<(), tetris_arena::LabError>(())
/// ```
pub struct Lineup {
    arena: Box<dyn Arena>,
    brains: Vec<Brain>,
    games: Lockstep,
    seed: u64,
    game: u64,
}

impl Lineup {
    /// Starts game `number` of `seed`.
    ///
    /// # Errors
    /// If a brain cannot play it.
    pub fn new(setup: &Setup, brains: Vec<Brain>, seed: u64, number: u64) -> Result<Self> {
        let is_duel = brains.len() == 2 && setup.description().can(Ability::Duels);
        let games = Lockstep { sessions: Vec::new(), is_duel };
        let mut lineup = Self { arena: setup.arena(), brains, games, seed, game: number };
        lineup.start()?;
        Ok(lineup)
    }

    fn start(&mut self) -> Result<()> {
        self.games.sessions.clear();
        for (place, brain) in self.brains.iter().enumerate() {
            let session = if self.games.is_duel && place == 1 {
                self.arena.start_rival(brain, self.seed, self.game)?
            } else {
                self.arena.start(brain, self.seed, self.game)?
            };
            self.games.sessions.push(session);
        }
        Ok(())
    }

    /// Starts the next game of its seed.
    pub fn next_game(&mut self) {
        self.game = self.game.wrapping_add(1);
        self.start().expect("they could play the last game");
    }

    /// The number of its game, from 0.
    pub fn game(&self) -> u64 {
        self.game
    }

    /// Each brain's game.
    pub fn sessions(&self) -> impl ExactSizeIterator<Item = &dyn Session> {
        self.games.sessions.iter().map(|session| &**session as &dyn Session)
    }

    /// Hands the game at `place` to `brain`, in mid-move. Returns whether that is another brain.
    ///
    /// # Errors
    /// If it cannot play this game.
    ///
    /// # Panics
    /// If there is no such place.
    pub fn set_brain(&mut self, place: usize, brain: Brain) -> Result<bool> {
        let is_new = self.brains[place] != brain;
        if is_new {
            self.games.sessions[place].set_brain(&brain)?;
            self.brains[place] = brain;
        }
        Ok(is_new)
    }

    /// Whether all games have ended, or one side's of a duel.
    pub fn is_over(&self) -> bool {
        self.games.is_over()
    }

    /// A [tick](Session::tick) for those that are furthest behind. False if it is over.
    pub fn tick(&mut self) -> bool {
        self.games.step(|session| session.tick())
    }

    /// As [`Lineup::tick`], for a whole move.
    pub fn finish_move(&mut self) -> bool {
        self.games.step(|session| session.finish_move())
    }
}
