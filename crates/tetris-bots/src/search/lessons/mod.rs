//! The search that a network learns from: a narrow beam that goes on through whole games, under garbage.
//!
//! A position is rated with what its inputs tell of the pieces to come, and labelled by the lines below
//! it, which go on with pieces and garbage that it could not know. So its label is a fair sample of
//! what a search makes of such a position.

mod beam;
mod echo;
mod wells;

use tetris_agents::{Brain, BrainError, Kernel};
use tetris_core::Stream;
use tetris_guideline::{Field, Piece, RuleSet};
use tetris_lessons::{Course, Lessons, Sheet};

use super::{Judge, queue::Foresight};
use beam::{Beam, Classroom};
use echo::Echo;

/// A [`Foresight`] looks no further than through the rest of one bag and the whole of the next.
const FORESEEN: usize = 14;
/// The most moves of a game from the empty board, and of one that starts with a [well](wells).
const PLAIN_MOVES: usize = 120;
const WELL_MOVES: usize = 35;
/// The share of the games that start with a well.
const WELL_SHARE: f64 = 0.3;

/// The lessons of one search by `brain`, which must be a duel network. It plays one game after another
/// until the course's moves are made. The score is the attack per piece in those from the empty board.
///
/// # Errors
/// If the brain is of another kind.
pub fn lessons(
    brain: &Brain,
    rules: &RuleSet,
    kernel: Kernel,
    course: &Course<'_>,
) -> Result<Lessons, BrainError> {
    let Some(judge @ Judge { network: Some((_, settings)), .. }) = Judge::of(brain, kernel) else {
        return Err(BrainError::CannotSearch("a brain of the kind duelnet"));
    };
    let mut room = Classroom {
        placer: judge.for_lessons().placer(rules)?,
        settings,
        course,
        stream: Stream::new(course.seed, "lesson picks", 0),
        sheet: Sheet::default(),
    };
    let mut echo = Echo::new(course.seed);
    let mut stream = Stream::new(course.seed, "lesson pieces", 0);
    let mut moves_left = course.moves;
    let mut expanded = 0;
    let mut plain_attack = 0;
    let mut plain_moves = 0;
    while moves_left > 0 && !(course.is_stopped)() {
        // The first game is a plain one, since it gives the echo a past.
        let is_plain = moves_left == course.moves || stream.unit() >= WELL_SHARE;
        let (field, moves) = match is_plain {
            true => (Field::EMPTY, PLAIN_MOVES.min(moves_left)),
            false => (wells::random_well(rules, &mut stream), WELL_MOVES.min(moves_left)),
        };
        let dealt_before = if is_plain { 0 } else { stream.below(7) as usize };
        let pieces = &bags(dealt_before + 1 + moves + FORESEEN, &mut stream)[dealt_before..];

        let mut beam = Beam::new(&mut room, field, pieces[0], moves);
        for upcoming in pieces[1..].windows(1 + FORESEEN) {
            if !beam.advance(upcoming[0], &dimmed_foresight(&upcoming[1..], &mut stream)) {
                break;
            }
            if let Some(sent) = beam.settled_attack().filter(|_| is_plain) {
                echo.hear(sent);
            }
            echo.answer(&mut beam.nodes, rules);
        }
        let game = beam.finish();
        moves_left -= game.moves;
        expanded += game.expanded;
        if is_plain {
            plain_attack += game.attack;
            plain_moves += game.moves;
        }
    }
    let score = f64::from(plain_attack) / plain_moves.max(1) as f64;
    Ok(Lessons { sheets: vec![room.sheet], score, expanded })
}

/// What a position knows of the `upcoming` pieces. Now and then that is less, as it is for the last two
/// layers of a search in play.
fn dimmed_foresight(upcoming: &[Piece], stream: &mut Stream) -> Foresight {
    let mut foresight = Foresight::of(upcoming.iter().copied());
    let in_view = stream.below(8) as usize;
    foresight.next[in_view.min(2)..].fill(None);
    foresight
}

/// At least `count` pieces, from shuffled bags.
fn bags(count: usize, stream: &mut Stream) -> Vec<Piece> {
    let mut pieces = Vec::new();
    while pieces.len() < count {
        let mut bag = Piece::ALL.to_vec();
        while !bag.is_empty() {
            pieces.push(bag.swap_remove(stream.below(bag.len() as u32) as usize));
        }
    }
    pieces
}
