//! What a game refuses, and why a file is not what it was taken for.

use tetris_core::{Size, UnknownPiece};
use tetris_text::counted;

use crate::{Description, FileKind};

/// A request that does not suit a game, or a file that is not what was wanted. It travels in
/// [`LabError::Game`](crate::LabError::Game), and has nothing to do with training.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum GameError {
    #[error("this agent plays {}, and cannot play {asked}", made_for.phrase)]
    OtherGame { made_for: &'static Description, asked: &'static str },
    #[error("this brain was made for {made_for}, and {game} gives it a board of {board}")]
    FixedBoard { made_for: Size, board: Size, game: &'static str },
    #[error("{option} would change nothing here: {reason}")]
    UnusedOption { option: String, reason: &'static str },

    #[error(transparent)]
    Piece(UnknownPiece),
    #[error("name the piece to place")]
    NoPiece,
    #[error("the agent is shown {}, so name as many after the piece", counted(*.0 as u64, "preview"))]
    MissingPreviews(usize),
    #[error("{given} pieces are named, and the agent sees only the piece and {}", counted(*previews as u64, "preview"))]
    HiddenPieces { given: usize, previews: usize },
    #[error(
        "{given} pieces are named, counting the one to be placed; the limit is the piece and {most} more"
    )]
    TooManyPieces { given: usize, most: usize },
    #[error("{0} chooses its own pieces")]
    NoQueue(&'static str),
    #[error("{0} has no hold")]
    NoHold(&'static str),
    #[error("{0} has no combos, back-to-back clears or garbage")]
    NoPressure(&'static str),
    #[error("the ladder has rungs 1 to {0}")]
    NoSuchRung(usize),
    #[error("hold has room for one piece")]
    CrowdedHold,
    #[error("{0} cannot start from a position")]
    NoPositions(&'static str),
    #[error("the agent has no move: {0}")]
    NoMove(String),

    #[error("this agent cannot review {0}: it does not say what each move is worth")]
    NoReviewer(&'static str),
    #[error("there are {moves} moves to review, and the limit is {most}")]
    TooManyMoves { moves: u64, most: u64 },
    #[error("the recording has no move that can be reviewed")]
    NothingToReview,
    #[error("{0} has no search for perfect clears")]
    NoPerfectClears(&'static str),
    #[error(transparent)]
    PerfectClear(#[from] tetris_pc::PcError),

    #[error(transparent)]
    Movie(tetris_nes::MovieError),
    #[error(transparent)]
    Capture(tetris_nes::CaptureError),
    #[error("this game cannot be written as a movie: {0}")]
    NoMovie(&'static str),

    #[error("{name} is {saw}")]
    Unrecognised { name: String, saw: String },
    #[error("{name} is {found}, not {wanted}")]
    OtherKind { name: String, found: FileKind, wanted: String },
    #[error("there is no file {0}, and that text is no fumen and no replay")]
    NoSuchRecording(String),
    #[error("{0} is a pipe, and a trace of the research game must be a file, to be read both ways")]
    Pipe(String),
}
