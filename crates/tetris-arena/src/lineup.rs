//! Agents side by side on the same pieces.

use tetris_agents::Brain;

use crate::{Arena, Session, Setup, error::Result, exchange};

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
    sessions: Vec<Box<dyn Session>>,
    is_duel: bool,
    seed: u64,
    game: u64,
}

impl Lineup {
    /// Starts game `number` of `seed`.
    ///
    /// # Errors
    /// If a brain cannot play it.
    pub fn new(setup: &Setup, brains: Vec<Brain>, seed: u64, number: u64) -> Result<Self> {
        let arena = setup.arena();
        let is_duel = brains.len() == 2 && arena.start_rival(&Brain::Random, 0, 0).is_ok();
        let mut lineup = Self { arena, brains, sessions: Vec::new(), is_duel, seed, game: number };
        lineup.start()?;
        Ok(lineup)
    }

    fn start(&mut self) -> Result<()> {
        let start = |(place, brain)| match self.is_duel && place == 1 {
            true => self.arena.start_rival(brain, self.seed, self.game),
            false => self.arena.start(brain, self.seed, self.game),
        };
        self.sessions = self.brains.iter().enumerate().map(start).collect::<Result<_>>()?;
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
        self.sessions.iter().map(|session| &**session as &dyn Session)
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
            self.sessions[place].set_brain(&brain)?;
            self.brains[place] = brain;
        }
        Ok(is_new)
    }

    /// Whether all games have ended, or one side's of a duel.
    pub fn is_over(&self) -> bool {
        let ended = self.sessions().filter(|session| session.end().is_some()).count();
        ended == self.sessions.len() || (self.is_duel && ended > 0)
    }

    /// A [tick](Session::tick) for those that are furthest behind. False if it is over.
    pub fn tick(&mut self) -> bool {
        self.step(|session| session.tick())
    }

    /// As [`Lineup::tick`], for a whole move.
    pub fn finish_move(&mut self) -> bool {
        self.step(|session| session.finish_move())
    }

    fn step(&mut self, each: impl Fn(&mut dyn Session)) -> bool {
        if self.is_over() {
            return false;
        }
        let playing = self.sessions().filter(|session| session.end().is_none());
        let behind = playing.map(|session| session.pieces()).min();
        for session in self.sessions.iter_mut().filter(|session| Some(session.pieces()) == behind) {
            each(&mut **session);
        }
        if let (true, [first, second]) = (self.is_duel, &mut self.sessions[..]) {
            exchange(&mut **first, &mut **second);
        }
        true
    }
}
