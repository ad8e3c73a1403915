//! Finding the placements that explain a game's readings.
//!
//! No single reading can be trusted: video tears, a tetris flashes, and a clear is redrawn over several
//! frames. But the field before a piece is known exactly, and only a few hundred placements can follow it.
//! One of them is taken once the readings show the field that it leaves, with the next piece above.

use tetris_core::Piece;

use super::ngf::Reading;
use crate::{Field, Placement, Progress, Recorded, Turn};

/// A field is believed if so many readings show it, out of the next few.
const AGREEING: usize = 2;
const LOOKAHEAD: usize = 4;
/// After so many readings in a row that fit neither the known field nor any placement, the trail is lost.
/// The animation of a clear is shorter, even at sixty readings a second.
const PATIENCE: usize = 40;
/// A display of six digits, of which the first runs on to F, starts over at this score.
const SCORE_WRAPS_AT: u64 = 1_600_000;

/// A placement that may have been made, and what it would leave.
struct Candidate {
    placement: Placement,
    field: Field,
    lines: usize,
}

/// The cells of `seen` that `field` lacks, if it has all of that field and at most a piece besides.
fn piece_over(field: &Field, seen: &Field) -> Option<Field> {
    let extra = seen.without(field);
    (field.without(seen) == Field::EMPTY && extra.cells() <= 4).then_some(extra)
}

/// Whether `seen` is `field` with a falling piece. Part of that may be above the top, or misread.
fn shows_next_piece(field: &Field, seen: &Field) -> bool {
    piece_over(field, seen).is_some_and(|piece| piece.cells() >= 2)
}

pub(super) fn recover(readings: &[Reading]) -> Recorded {
    let level = usual(readings.iter().take(PATIENCE).filter_map(|reading| reading.level));
    let progress = Progress { level: level.unwrap_or(0) as u8, lines: 0 };
    let first =
        Turn { field: Field::EMPTY, progress, score: 0, pieces: 0, placement: None, next: None };
    let mut recovery = Recovery { turns: Vec::new(), now: first };
    let mut rest = readings;
    while let Some(used) = recovery.follow(rest) {
        rest = &rest[used..];
    }
    let Recovery { mut turns, mut now } = recovery;
    now.score = shown_score(now.score, readings.iter().rev());
    turns.push(now);
    for place in 1..turns.len() {
        // The preview showed the piece that came, if that is known.
        turns[place - 1].next =
            turns[place].placement.map(Placement::piece).or(turns[place - 1].next);
    }
    Recorded { turns, is_lost: false }
}

/// The middle one of some numbers, which a few wrong ones do not move.
fn usual(numbers: impl Iterator<Item = u32>) -> Option<u32> {
    let mut numbers: Vec<u32> = numbers.collect();
    numbers.sort_unstable();
    numbers.get(numbers.len() / 2).copied()
}

/// The score that the first of `readings` show, if that is near the `counted` one. The display knows of
/// points for pushing down, but it wraps round or stops, and may be misread.
fn shown_score<'a>(counted: u64, readings: impl Iterator<Item = &'a Reading>) -> u64 {
    let Some(shown) = usual(readings.filter_map(|reading| reading.score).take(3)) else {
        return counted;
    };
    let wraps = (counted + SCORE_WRAPS_AT / 2).saturating_sub(shown.into()) / SCORE_WRAPS_AT;
    let unwrapped = u64::from(shown) + wraps * SCORE_WRAPS_AT;
    if (counted..counted + 100).contains(&unwrapped) { unwrapped } else { counted }
}

struct Recovery {
    turns: Vec<Turn>,
    /// The game before the piece that is being looked for.
    now: Turn,
}

impl Recovery {
    /// Finds the next placement, or else the trail again. Returns how many readings that used up; `None`
    /// if they end first.
    fn follow(&mut self, readings: &[Reading]) -> Option<usize> {
        let candidates = self.candidates();
        let mut strange_in_a_row = 0;
        for (place, reading) in readings.iter().enumerate() {
            if piece_over(&self.now.field, &reading.field).is_some() {
                self.now.next = reading.preview.or(self.now.next);
                strange_in_a_row = 0;
                continue;
            }
            if let Some(candidate) = best_shown(&candidates, &readings[place..]) {
                self.play(candidate, &readings[place..]);
                return Some(place + 1);
            }
            strange_in_a_row += 1;
            if strange_in_a_row >= PATIENCE {
                let lost_at = place + 1 - strange_in_a_row;
                return Some(lost_at + self.find_trail(&readings[lost_at..])?);
            }
        }
        None
    }

    fn candidates(&self) -> Vec<Candidate> {
        let placements = Piece::ALL.into_iter().flat_map(|piece| self.now.field.resting(piece));
        let candidate = |placement| {
            let mut field = self.now.field;
            let lines = field.lock(placement);
            Candidate { placement, field, lines }
        };
        placements.filter(|placement| placement.is_inside()).map(candidate).collect()
    }

    fn play(&mut self, &Candidate { placement, field, lines }: &Candidate, after: &[Reading]) {
        let Turn { progress, score, pieces, .. } = self.now;
        self.turns.push(Turn { placement: Some(placement), ..self.now });
        let score = shown_score(score + u64::from(progress.points_for(lines)), after.iter());
        let progress = progress.after(lines);
        self.now = Turn { field, progress, score, pieces: pieces + 1, placement: None, next: None };
    }

    /// Takes up the first field that stays the same while a piece falls over it, and believes the numbers
    /// that are shown beside it. Returns how many readings that used up.
    fn find_trail(&mut self, readings: &[Reading]) -> Option<usize> {
        let (place, field) = readings.windows(LOOKAHEAD).enumerate().find_map(|(place, few)| {
            let field = few[0].field.without(&few[0].field.without(&few[LOOKAHEAD - 1].field));
            let is_steady = few.iter().all(|reading| shows_next_piece(&field, &reading.field));
            let has_whole_piece = few[0].field.cells() == field.cells() + 4;
            (is_steady && has_whole_piece && field.full_rows() == 0).then_some((place, field))
        })?;
        // After a pause, the field is as it was.
        if field != self.now.field {
            let few = &readings[place..][..LOOKAHEAD];
            let shown = |number: fn(&Reading) -> Option<u32>| usual(few.iter().filter_map(number));
            let before = self.now;
            let lines = shown(|reading| reading.lines).unwrap_or(0).max(before.progress.lines);
            let level =
                shown(|reading| reading.level).map_or(before.progress.level, |level| level as u8);
            let cells_added = (field.cells() + 10 * (lines - before.progress.lines))
                .saturating_sub(before.field.cells());
            let wrapped = before.score - before.score % SCORE_WRAPS_AT;
            self.turns.push(before);
            self.now = Turn {
                field,
                progress: Progress { level, lines },
                score: before
                    .score
                    .max(wrapped + u64::from(shown(|reading| reading.score).unwrap_or(0))),
                pieces: before.pieces + u64::from(cells_added / 4).max(1),
                placement: None,
                next: None,
            };
        }
        Some(place + LOOKAHEAD)
    }
}

/// The candidate that the first of `readings` shows with the next piece, if later ones bear it out.
fn best_shown<'a>(candidates: &'a [Candidate], readings: &[Reading]) -> Option<&'a Candidate> {
    let few = &readings[..readings.len().min(LOOKAHEAD)];
    // On a high stack the piece after next may already be in view, so these need only have the field.
    let support = |candidate: &Candidate| {
        let bears_out = |reading: &&Reading| {
            candidate.field.without(&reading.field) == Field::EMPTY
                && reading.field.cells() <= candidate.field.cells() + 8
        };
        few.iter().filter(bears_out).count()
    };
    let shown =
        candidates.iter().filter(|candidate| shows_next_piece(&candidate.field, &few[0].field));
    // If the new piece touches the last, the cells can be divided in several ways. The new one is the higher.
    let rank = |candidate: &&Candidate| {
        let height: usize = candidate.placement.cells().iter().map(|&(_, y)| y).sum();
        (support(candidate), std::cmp::Reverse(height))
    };
    shown.max_by_key(rank).filter(|&best| support(best) >= AGREEING.min(few.len()))
}
