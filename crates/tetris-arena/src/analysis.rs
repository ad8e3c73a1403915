//! What an agent would play in a position of any game, and why.

use tetris_agents::{Brain, Reasons, StateSpan};
use tetris_core::{Key, Piece};

use crate::{Cells, Frame, GameError, Line, Setup, error::Result};

/// The pieces to [analyse](Setup::analyse) a position with. A game that can deals what is missing.
///
/// ```
/// use tetris_arena::{Brain, Question, Setup};
///
/// let setup = Setup::from_options([("variant", "guideline")])?;
/// let setup = setup.starting_at_text("##........\n#...######\n##.#######", 1)?;
/// let question = Question::default().with_queue("SZLJOI")?.with_hold("T")?;
/// let analysis = setup.analyse(&Brain::find("duelist")?, &question)?;
/// assert!(analysis.keys.starts_with('H') && analysis.frame.aim.is_some());
/// # Ok::<(), tetris_arena::LabError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Question {
    pub(crate) queue: Vec<Piece>,
    pub(crate) hold: Option<Piece>,
    pub(crate) seed: u64,
    pub(crate) pressure: Pressure,
}

/// What a position has besides its cells and its pieces, in a game with duels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pressure {
    pub(crate) combo: u32,
    pub(crate) chain: u32,
    pub(crate) pending: u32,
}

impl Question {
    /// Names the piece to place and then the previews, a letter each. Spaces and commas are passed
    /// over. They take the place of the queue of a fumen, unless there are none.
    ///
    /// # Errors
    /// If a letter is no piece.
    pub fn with_queue(self, letters: &str) -> Result<Self> {
        Ok(Self { queue: pieces(letters)?, ..self })
    }

    /// Names the piece in hold, in place of that of a fumen. An empty text names none.
    ///
    /// # Errors
    /// If it is not the letter of one piece.
    pub fn with_hold(self, letter: &str) -> Result<Self> {
        match pieces(letter)?[..] {
            [] => Ok(Self { hold: None, ..self }),
            [piece] => Ok(Self { hold: Some(piece), ..self }),
            _ => Err(GameError::CrowdedHold.into()),
        }
    }

    /// Decides the pieces that are dealt, and the choice of an agent that leaves it to chance.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Says how many locks in a row have just cleared rows, in a game with duels.
    #[must_use]
    pub fn with_combo(mut self, combo: u32) -> Self {
        self.pressure.combo = combo;
        self
    }

    /// Says how many clears in a row have been of four rows or spins, in a game with duels.
    #[must_use]
    pub fn with_back_to_back(mut self, clears: u32) -> Self {
        self.pressure.chain = clears;
        self
    }

    /// Says how many rows of garbage wait, and can rise after this piece, in a game with duels.
    #[must_use]
    pub fn with_incoming(mut self, rows: u32) -> Self {
        self.pressure.pending = rows;
        self
    }

    /// `setup` with the hold and the queue that this names in place of its own.
    pub(crate) fn as_quiz_of(&self, setup: &Setup) -> Setup {
        let mut quiz = setup.quiz().clone();
        quiz.hold = self.hold.or(quiz.hold);
        if !self.queue.is_empty() {
            quiz.queue.clone_from(&self.queue);
        }
        setup.clone().with_quiz(quiz)
    }
}

fn pieces(letters: &str) -> Result<Vec<Piece>> {
    let mut pieces = Vec::new();
    for letter in letters.chars().filter(|&mark| !mark.is_whitespace() && mark != ',') {
        pieces.push(Piece::try_from(letter).map_err(GameError::Piece)?);
    }
    Ok(pieces)
}

/// An agent's answer to a [`Question`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The position. Its aim is the agent's move, if it has one.
    pub frame: Frame,
    /// The piece to place, and then the previews that the agent saw.
    pub queue: Vec<Piece>,
    /// The keys of the move, a letter each, in a game where it matters which.
    pub keys: String,
    /// Why it makes that move; for a planner, the line that it expects.
    pub reasons: Reasons,
    /// The position and the move as a fumen, if one can hold them.
    pub fumen: Option<String>,
    /// The moves that a planner expects to make, from this one on.
    pub line: Option<Line>,
    /// The moves that it liked next best, in a game without candidates, if it tells.
    pub runners_up: Vec<RunnerUp>,
    /// Every placement that does not lose, in tie-break order, in a game that has
    /// [candidates](crate::Ability::Candidates).
    pub candidates: Vec<RatedMove>,
    /// For a linear agent, the name and the weight of each term of its candidates.
    pub weights: Vec<(String, f32)>,
    /// For an agent that cuts the contour into states, those of the position.
    pub states: Vec<StateSpan>,
    /// For a network that presses keys, each tick of the move.
    pub presses: Vec<KeyPress>,
    /// Whole sentences that a reader needs, such as why the highest score was not played.
    pub notes: Vec<String>,
}

/// One placement, as an agent rates it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RatedMove {
    /// Where the piece would lie.
    pub cells: Cells,
    /// Its orientation, in quarter turns.
    pub turns: usize,
    /// Its leftmost column.
    pub x: usize,
    /// As [`Candidate::score`](tetris_agents::Candidate::score).
    pub score: f32,
    /// Whether it is the agent's move.
    pub is_chosen: bool,
    /// What would speak for it.
    pub reasons: Reasons,
    /// The value of every feature for it, and of the agent's own formulas.
    pub features: Vec<(String, f32)>,
}

/// A move that an agent considered, and did not play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RunnerUp {
    /// The piece that it places.
    pub piece: Piece,
    /// Where that would lie, from left to right.
    pub cells: Cells,
    /// The keys that lead there.
    pub keys: String,
    /// As [`LineMove::effect`](crate::LineMove::effect), if the agent tells.
    pub effect: String,
    /// By how much it is worth less than the move that was played, if the agent can say. That is in the
    /// game's [unit of loss](crate::Description::loss_unit), and infinite if it loses.
    pub behind: Option<f32>,
}

/// One tick of a network that presses keys.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct KeyPress {
    /// The piece's orientation before the key, in quarter turns.
    pub turns: usize,
    /// Its leftmost column.
    pub x: usize,
    /// Its lowest row.
    pub y: usize,
    /// Each key with the network's output; minus infinity if it leads nowhere.
    pub outputs: Vec<(Key, f32)>,
    /// The key with the largest output, which was pressed.
    pub key: Key,
}

impl Analysis {
    /// The candidates from the highest score down, but with the agent's move first.
    pub fn ranked(&self) -> Vec<&RatedMove> {
        let mut ranked: Vec<&RatedMove> = self.candidates.iter().collect();
        ranked.sort_by(|one, other| other.score.total_cmp(&one.score));
        ranked.sort_by_key(|candidate| !candidate.is_chosen);
        ranked
    }

    /// `frame`, and nothing else.
    pub(crate) fn new(frame: Frame) -> Self {
        Self {
            frame,
            queue: Vec::new(),
            keys: String::new(),
            reasons: Reasons::Untold,
            fumen: None,
            line: None,
            runners_up: Vec::new(),
            candidates: Vec::new(),
            weights: Vec::new(),
            states: Vec::new(),
            presses: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// What any game can answer: it starts a session at the position, and asks about its first move.
    pub(crate) fn of_first_move(setup: &Setup, brain: &Brain, seed: u64) -> Result<Self> {
        let mut session = setup.arena().start(brain, seed, 0)?;
        let frame = Frame { aim: session.aim(), ..session.frame() };
        if frame.aim.is_none() {
            // A session tells why it has no move only once it has been asked to make one.
            session.finish_move();
            let cause = session.frame().cause.unwrap_or_else(|| "every move loses".into());
            return Err(GameError::NoMove(cause).into());
        }
        Ok(Self {
            keys: session.keys(),
            reasons: session.reasons().unwrap_or(Reasons::Untold),
            ..Self::of_aim(frame, setup.quiz().queue.len())
        })
    }

    /// All that a `frame` with an aim tells. The position came with so many `given` pieces.
    pub(crate) fn of_aim(frame: Frame, given: usize) -> Self {
        let current = frame.current.or(frame.falling.map(|falling| falling.piece));
        let queue: Vec<Piece> = current.into_iter().chain(frame.queue.iter().copied()).collect();
        let mut notes = Vec::new();
        if given > queue.len() {
            notes.push(format!(
                "The position has {given} pieces, and the agent sees the first {}. A larger preview shows it more.",
                queue.len()
            ));
        }
        let fumen = Frame::fumen([frame.clone()]).map(|(fumen, _)| fumen);
        Self { queue, notes, fumen, ..Self::new(frame) }
    }
}
