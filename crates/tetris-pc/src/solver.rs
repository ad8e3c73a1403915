//! The search for one queue: depth first, in the order of play.

use tetris_guideline::{Field, Move, Piece, RuleSet};

use crate::{
    Goal, PcError,
    gaps::Gaps,
    graph::{Graph, Id},
    supply::Supply,
};

/// A search with at least this many pieces first tries only the best few placements of each piece, up
/// to each of these numbers. One bad early move would otherwise cost a proof that it is bad.
const FEWEST_FOR_NARROW_TRIES: usize = 8;
const NARROW_TRIES: [usize; 3] = [1, 2, 4];

/// Finds perfect clears. It keeps what it has learned, so later queues with the same pieces are quicker.
/// The [crate's page](crate) has an example.
pub struct Solver {
    graph: Graph,
    /// How many searches there have been.
    searches: u64,
    /// The edges of the last solution, from the last move back to the first.
    path: Vec<Step>,
}

struct Step {
    from: Id,
    piece: Piece,
    edge: u32,
}

/// What stays the same throughout one search.
struct Terms<'a> {
    goal: &'a Goal,
    /// How many placements of each piece are tried, not counting the hopeless ones.
    breadth: usize,
}

impl Solver {
    /// A solver whose pieces move as `rules` say.
    pub fn new(rules: &RuleSet) -> Self {
        Self { graph: Graph::new(rules), searches: 0, path: Vec::new() }
    }

    /// The moves of a perfect clear with the fewest lines that `goal` allows. `None` is a proof that
    /// these pieces have none. The piece in hold can still be played when the queue has run out.
    ///
    /// # Errors
    /// If pieces cannot fill the lines of the goal, if they are too few for it, or if the search
    /// outgrows the goal's limit.
    pub fn solve(
        &mut self,
        field: &Field,
        hold: Option<Piece>,
        queue: &[Piece],
        goal: &Goal,
    ) -> Result<Option<Vec<Move>>, PcError> {
        let pieces = in_one_row(hold, queue, goal)?;
        let ways = goal.ways(field)?;
        check_enough(ways[0], pieces.len())?;
        for gaps in ways.into_iter().filter(|gaps| gaps.pieces() <= pieces.len()) {
            if self.can_fill(gaps, &pieces, goal)? {
                let move_of = |&Step { from, piece, edge }| self.graph.move_of(from, piece, edge);
                let moves = self.path.iter().rev().map(move_of).collect::<Option<_>>();
                return Ok(Some(moves.expect("a piece can fall into any open gap")));
            }
        }
        Ok(None)
    }

    /// Whether `pieces` can fill `gaps`. With hold, the first of them is as good as held already.
    pub(crate) fn can_fill(
        &mut self,
        gaps: Gaps,
        pieces: &[Piece],
        goal: &Goal,
    ) -> Result<bool, PcError> {
        // What earlier queues left behind must not count against this one.
        if self.graph.size() > goal.most_positions / 8 {
            self.graph.clear();
        }
        let pieces = &pieces[..pieces.len().min(usable_pieces(gaps, goal))];
        let Some(start) = self.graph.position(gaps, Supply::of(pieces)) else { return Ok(false) };
        let narrow_tries =
            NARROW_TRIES.into_iter().filter(|_| gaps.pieces() >= FEWEST_FOR_NARROW_TRIES);
        for breadth in narrow_tries.chain([usize::MAX]) {
            self.searches += 1;
            self.path.clear();
            let first = pieces.first().copied();
            let rest = pieces.get(1..).unwrap_or_default();
            if self.search(start, first, rest, &Terms { goal, breadth })? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Without hold, `reserve` is simply the next piece. With hold, it is the held one, and the first
    /// of `queue` may be played in its place.
    fn search(
        &mut self,
        from: Id,
        reserve: Option<Piece>,
        queue: &[Piece],
        terms: &Terms<'_>,
    ) -> Result<bool, PcError> {
        // The pieces that are left tell which one is in reserve, so a second visit has nothing new.
        let position = &mut self.graph.positions[from as usize];
        if position.gaps == Gaps::NONE || position.visited_by == self.searches {
            return Ok(position.gaps == Gaps::NONE);
        }
        position.visited_by = self.searches;
        if self.graph.size() > terms.goal.most_positions {
            return Err(PcError::TooHard(terms.goal.most_positions));
        }
        let next = queue.first().copied();
        let rest = queue.get(1..).unwrap_or_default();
        let swapped = next.filter(|_| terms.goal.may_hold && next != reserve);
        for (played, kept) in [(reserve, next), (swapped, reserve)] {
            let Some(piece) = played else { continue };
            let mut tried = 0;
            for edge in self.graph.edges(from, piece) {
                let Some(to) = self.graph.follow(from, piece, edge) else { continue };
                if self.search(to, kept, rest, terms)? {
                    self.path.push(Step { from, piece, edge });
                    return Ok(true);
                }
                tried += 1;
                if tried == terms.breadth {
                    break;
                }
            }
        }
        Ok(false)
    }
}

/// A piece in hold gives the same choices as one more piece at the front of the queue.
pub(crate) fn in_one_row(
    hold: Option<Piece>,
    queue: &[Piece],
    goal: &Goal,
) -> Result<Vec<Piece>, PcError> {
    if hold.is_some() && !goal.may_hold {
        return Err(PcError::HoldForbidden);
    }
    Ok([hold.as_slice(), queue].concat())
}

/// How many pieces can have any part in filling `gaps`. With hold, one of them stays behind.
pub(crate) fn usable_pieces(gaps: Gaps, goal: &Goal) -> usize {
    gaps.pieces() + usize::from(goal.may_hold)
}

pub(crate) fn check_enough(gaps: Gaps, given: usize) -> Result<(), PcError> {
    match gaps.pieces() {
        needed if needed > given => {
            Err(PcError::TooFewPieces { lines: gaps.lines(), needed, given })
        }
        _ => Ok(()),
    }
}
