//! What a screen draws of a game, without knowing its rules.

use tetris_core::{Fumen, FumenWriter, Piece, Placement, QueueAndHold};
use tetris_sim::End;

use crate::{Cells, Stack};

/// A piece on its way down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FallingPiece {
    /// Which it is.
    pub piece: Piece,
    /// Where it is.
    pub cells: Cells,
    /// Where it would land if it were dropped now.
    pub ghost: Cells,
}

/// A game at one moment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// The cells that have landed.
    pub stack: Stack,
    /// The rows above the board that pieces appear in.
    pub sky: usize,
    /// The piece in play, in a game where pieces fall.
    pub falling: Option<FallingPiece>,
    /// The pieces shown ahead, soonest first.
    pub queue: Vec<Piece>,
    /// The piece to be placed, in a game with hold.
    pub current: Option<Piece>,
    /// The piece in hold.
    pub hold: Option<Piece>,
    /// The rows of garbage that wait to rise.
    pub pending: u32,
    /// Where the next piece goes, in a game that is played back.
    pub aim: Option<Cells>,
    /// The keys that lead there, a letter each, where they are known and matter.
    pub keys: String,
    /// What the game counts, such as its lines.
    pub counters: Vec<(&'static str, u64)>,
    /// How it ended, if it has.
    pub end: Option<End>,
    /// Why it was lost, if there is more than one way.
    pub cause: Option<String>,
}

impl Frame {
    /// `stack` and nothing else.
    pub fn new(stack: Stack) -> Self {
        Self {
            stack,
            sky: 0,
            falling: None,
            queue: Vec::new(),
            counters: Vec::new(),
            end: None,
            current: None,
            hold: None,
            pending: 0,
            aim: None,
            keys: String::new(),
            cause: None,
        }
    }

    /// The counter called `name`.
    pub fn counter(&self, name: &str) -> Option<u64> {
        self.counters.iter().find(|(known, _)| *known == name).map(|&(_, count)| count)
    }

    /// One above the highest cell of its stack and of its aim.
    pub fn max_height(&self) -> usize {
        let aimed = self.aim.into_iter().flatten().map(|(_, y)| y + 1);
        aimed.fold(self.stack.max_height(), usize::max)
    }

    /// Its queue, hold and waiting garbage, as in `queue TSZ, hold I`. It is empty if it has none.
    pub fn pieces_in_words(&self) -> String {
        let queue: String =
            self.current.iter().chain(&self.queue).map(|piece| piece.letter()).collect();
        let mut parts = Vec::new();
        parts.extend((!queue.is_empty()).then(|| format!("queue {queue}")));
        parts.extend(self.hold.map(|piece| format!("hold {piece}")));
        parts.extend((self.pending > 0).then(|| format!("garbage {}", self.pending)));
        parts.join(", ")
    }

    /// The piece that [`Frame::aim`] has the shape of.
    pub fn aimed_piece(&self) -> Option<Piece> {
        self.aim.and_then(Aim::of).map(|aim| aim.placement.shape().piece())
    }

    /// A fumen with a page for each of `frames`, its aim, its hold and its queue, and how many pages
    /// those are. It ends before the first that fumen cannot hold; `None` if that leaves no page.
    pub fn fumen(frames: impl IntoIterator<Item = Self>) -> Option<(String, usize)> {
        let fits = |frame: &Self| {
            frame.stack.size().width() == 10 && frame.stack.max_height() <= FumenWriter::ROWS
        };
        let mut writer = FumenWriter::default();
        let mut pages = 0;
        for frame in frames.into_iter().take(Fumen::MOST_PAGES).take_while(fits) {
            let pieces = frame.current.map(|current| QueueAndHold {
                hold: frame.hold,
                queue: [&[current], &frame.queue[..]].concat(),
            });
            let aim = frame.aim.and_then(Aim::of).map(|aim| (aim.placement, aim.bottom));
            writer.add(|x, y| frame.stack.cell(x, y), aim, pieces.as_ref());
            pages += 1;
        }
        (pages > 0).then(|| (writer.finish(), pages))
    }
}

/// Four cells, as a piece in some orientation and place.
struct Aim {
    placement: Placement,
    /// The row of its bottom edge.
    bottom: usize,
}

impl Aim {
    /// `None` if the cells have the shape of no piece.
    fn of(cells: Cells) -> Option<Self> {
        let left = cells.iter().map(|&(x, _)| x).min()?;
        let bottom = cells.iter().map(|&(_, y)| y).min()?;
        for &shape in Piece::ALL.iter().flat_map(|piece| piece.shapes()) {
            if shape.cells().iter().all(|&(x, y)| cells.contains(&(left + x, bottom + y))) {
                return Some(Self { placement: Placement::new(shape, left), bottom });
            }
        }
        None
    }
}
