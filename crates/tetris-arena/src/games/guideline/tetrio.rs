//! TETR.IO's replays, to be stepped through.

use std::io::Read;

use tetris_core::{Board, Size};
use tetris_files::FileError;
use tetris_guideline::RuleSet;
use tetris_sim::End;
use tetris_tetrio::{PlayedGame, Replay};
use tetris_text::{counted, printable, shortened};

use super::{GAME, moves::cells, review, session::sky};
use crate::{
    Frame, LabError, Playback, Setup, Stack,
    error::Result,
    opening::{RecordingFormat, Sample},
    playback::Recording,
    review::Moment,
};

pub(super) const FORMAT: RecordingFormat = RecordingFormat {
    name: "TETR.IO replay",
    is_text: false,
    recognises: |sample| sample.text().is_some_and(Replay::recognises),
    open,
};

/// One more than a replay may have, so that a longer file is refused and not cut short.
const MOST_READ: u64 = (32 << 20) + 1;

fn open(sample: &Sample<'_>, _: &Setup) -> Result<Playback> {
    let mut text = String::new();
    let read = sample.reader()?.take(MOST_READ).read_to_string(&mut text);
    read.map_err(|cause| FileError::new("read", sample.name().as_ref(), cause))?;
    let replay = Replay::parse(text.trim_start_matches('\u{feff}'));
    let replay = replay.map_err(|error| LabError::Tetrio(error).in_file(sample.name()))?;

    let mut warnings = Vec::new();
    for (number, games) in (1..).zip(&replay.rounds) {
        for game in games.iter().filter(|game| !game.doubts.is_empty()) {
            let doubts: Vec<String> = game.doubts.iter().map(ToString::to_string).collect();
            let whose = name_of(game);
            let doubts = doubts.join("; ");
            warnings.push(format!(
                "In round {number}, {whose}'s game may not be as it was played: {doubts}."
            ));
        }
    }
    let mut summary = format!("TETR.IO, {}", counted(replay.rounds.len() as u64, "round"));
    if let Some(first) = warnings.first() {
        summary += &format!(", with {}. {first}", counted(warnings.len() as u64, "doubtful game"));
    }
    let first_game = replay.rounds.iter().flatten().next();
    let reviewer = first_game.map_or(GAME.reviewer, |game| review::reviewer_for(&game.rules));
    let rounds = Rounds { all: replay.rounds.into_iter().map(Round::new).collect(), cursor: None };
    Ok(Playback::new(Some(&GAME), summary, rounds).with_warnings(warnings).with_reviewer(reviewer))
}

fn name_of(game: &PlayedGame) -> String {
    match game.player.as_str() {
        "" => "the player".into(),
        name => printable(&shortened(name, 40)).into(),
    }
}

struct Round {
    games: Vec<PlayedGame>,
    names: Vec<String>,
    /// Which game each lock of the round belongs to, in the order of their times.
    order: Vec<usize>,
}

impl Round {
    fn new(games: Vec<PlayedGame>) -> Self {
        let mut locks = Vec::new();
        for (side, game) in games.iter().enumerate() {
            locks.extend(game.placements.iter().map(|placement| (placement.time, side)));
        }
        locks.sort();
        // The mark stays in sight wherever the board is shown, even in a picture.
        let label = |game: &PlayedGame| match game.doubts.is_empty() {
            true => name_of(game),
            false => format!("{} (doubtful)", name_of(game)),
        };
        let names = games.iter().map(label).collect();
        Self { games, names, order: locks.into_iter().map(|(_, side)| side).collect() }
    }
}

/// One player's board after some of its pieces.
#[derive(Clone)]
struct Side {
    stack: Stack,
    placed: usize,
}

impl Side {
    fn empty() -> Self {
        Self { stack: Stack::new(&Board::new(Size::default())), placed: 0 }
    }

    fn place_next(&mut self, game: &PlayedGame) {
        let placement = &game.placements[self.placed];
        self.stack.add(placement.next.location.piece, cells(placement.next.location));
        for &hole in &placement.holes {
            self.stack.raise(hole.into());
        }
        self.placed += 1;
    }

    /// The board, which shows where its next piece goes if that `is_next` of all the round's.
    fn frame(&self, game: &PlayedGame, is_next: bool) -> Frame {
        let coming = game.placements.get(self.placed);
        let situation = coming.map_or(&game.end, |placement| &placement.situation);
        let last = self.placed.checked_sub(1).map(|last| &game.placements[last]);
        let tally = last.map(|placement| placement.tally).unwrap_or_default();
        let time = if coming.is_none() {
            game.time
        } else {
            last.map(|last| last.time).unwrap_or_default()
        };
        let measures = tally.measures(time);
        let is_lost = coming.is_none() && game.is_lost;
        Frame {
            sky: sky(&game.rules),
            current: situation.queue.first().copied(),
            queue: situation.queue.iter().skip(1).copied().collect(),
            hold: situation.hold,
            pending: situation.pending,
            aim: coming.filter(|_| is_next).map(|placement| cells(placement.next.location)),
            counters: vec![
                ("attack", tally.attack),
                ("lines", tally.lines),
                ("pieces", tally.pieces),
                ("APM", measures.apm.round() as u64),
                ("VS", measures.vs.round() as u64),
            ],
            end: is_lost.then_some(End::Lost),
            cause: is_lost.then(|| "block out".into()),
            ..Frame::new(self.stack)
        }
    }
}

/// A round that has been played up to some step.
struct Cursor {
    round: usize,
    step: usize,
    sides: Vec<Side>,
}

struct Rounds {
    all: Vec<Round>,
    /// What was last asked for. A later step of the same round goes on from there.
    cursor: Option<Cursor>,
}

impl Recording for Rounds {
    fn steps(&self) -> Vec<u64> {
        self.all.iter().map(|round| round.order.len() as u64 + 1).collect()
    }

    fn frames(&mut self, game: usize, step: u64) -> Result<Vec<Frame>> {
        let (round, step) = (&self.all[game], step as usize);
        self.cursor.take_if(|cursor| cursor.round != game || cursor.step > step);
        let cursor = self.cursor.get_or_insert_with(|| Cursor {
            round: game,
            step: 0,
            sides: vec![Side::empty(); round.games.len()],
        });
        for &side in &round.order[cursor.step..step] {
            cursor.sides[side].place_next(&round.games[side]);
        }
        cursor.step = step;
        let frame = |(side, board): (usize, &Side)| {
            board.frame(&round.games[side], round.order.get(step) == Some(&side))
        };
        Ok(cursor.sides.iter().enumerate().map(frame).collect())
    }

    fn moments(&mut self, game: usize, _: &RuleSet) -> Result<Vec<Moment>> {
        let round = &self.all[game];
        let mut sides = vec![Side::empty(); round.games.len()];
        let mut moments = Vec::new();
        for (step, &side) in (0..).zip(&round.order) {
            let (game, board) = (&round.games[side], &mut sides[side]);
            let placement = &game.placements[board.placed];
            let turn = review::Turn {
                rules: game.rules.clone(),
                stack: board.stack,
                situation: placement.situation.clone(),
                context: placement.context.clone(),
                played: game.rules.resolve(&placement.situation, placement.next).ok(),
            };
            moments.push(turn.at(step, side));
            board.place_next(game);
        }
        Ok(moments)
    }

    fn names(&self, game: usize) -> &[String] {
        &self.all[game].names
    }
}
