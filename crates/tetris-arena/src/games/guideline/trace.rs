//! Traces of guideline games: a header, and then a line of moves for each game. One agent's are
//! written here, and a match's by the referee.

use std::{
    io::{BufRead, Read, Write},
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use tetris_bots::{Bot, Forfeit, protocol::WireMove};
use tetris_core::{Board, Piece, QueueAndHold};
use tetris_guideline::{Duel, Move, Situation};
use tetris_sim::SimError;
use tetris_text::{counted, printable, shortened};

use super::{GAME, Guideline, Options, player::Player, session::GuidelineSession};
use crate::{
    LabError, Session, Setup,
    error::Result,
    opening::{RecordingFormat, Sample},
    playback::{Playback, Scripted, Scripts},
};

const SOLO: &str = "tetris-guideline";
const MATCH: &str = "tetris-versus";
/// A game of a million rounds, the most that rules allow, takes 150 MB.
const LONGEST_LINE: u64 = 1 << 28;

pub(super) const FORMATS: [RecordingFormat; 2] = [
    RecordingFormat {
        name: "trace",
        is_text: false,
        recognises: |sample| sample.has_header(SOLO),
        open,
    },
    RecordingFormat {
        name: "match",
        is_text: false,
        recognises: |sample| sample.has_header(MATCH),
        open,
    },
];

fn open(sample: &Sample<'_>, _: &Setup) -> Result<Playback> {
    let playback = read(sample.reader()?).map_err(|error| error.in_file(sample.name()))?;
    playback.ok_or_else(|| sample.unrecognised())
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    seed: u64,
    rules: String,
    /// Only a match has these.
    #[serde(default, skip_serializing)]
    players: Vec<String>,
    /// Only one agent's trace has the rest.
    #[serde(default)]
    games: Option<u64>,
    #[serde(default)]
    garbage: f64,
    #[serde(default)]
    board: String,
    #[serde(default)]
    hold: Option<Piece>,
    #[serde(default)]
    queue: Vec<Piece>,
}

#[derive(Serialize, Deserialize)]
struct SoloLine {
    game: u64,
    forfeit: Option<String>,
    moves: Vec<WireMove>,
}

#[derive(Deserialize)]
struct MatchLine {
    pair: u64,
    players: [usize; 2],
    forfeits: [Option<String>; 2],
    moves: Vec<[WireMove; 2]>,
}

fn write_line(mut out: &mut dyn Write, line: &impl Serialize) -> Result<()> {
    Ok(tetris_bots::protocol::write(&mut out, line).map_err(SimError::Trace)?)
}

pub(super) fn write_header(
    out: &mut dyn Write,
    arena: &Guideline,
    seed: u64,
    games: u64,
) -> Result<()> {
    let QueueAndHold { hold, queue } = arena.setup.quiz().clone();
    let header = Header {
        format: SOLO.into(),
        version: 1,
        seed,
        rules: arena.rules.to_string(),
        players: Vec::new(),
        games: Some(games),
        garbage: arena.options.garbage,
        board: format!("{:#}", arena.setup.start()),
        hold,
        queue,
    };
    write_line(out, &header)
}

pub(super) fn write_game(
    out: &mut dyn Write,
    game: u64,
    moves: &[Move],
    forfeit: Option<String>,
) -> Result<()> {
    write_line(
        out,
        &SoloLine { game, forfeit, moves: moves.iter().copied().map(WireMove).collect() },
    )
}

/// Plays recorded moves, and then gives up as the recorded player did.
#[derive(Clone)]
struct Script {
    moves: Arc<[Move]>,
    played: usize,
    forfeit: Option<String>,
}

impl Bot for Script {
    fn suggest(&mut self, _: &Situation) -> std::result::Result<Move, Forfeit> {
        let Some(&next) = self.moves.get(self.played) else {
            return Err(self.forfeit.clone().unwrap_or_default().into());
        };
        self.played += 1;
        Ok(next)
    }
}

fn shown(text: &str) -> String {
    printable(&shortened(text, 200)).into()
}

fn scripted(moves: impl Iterator<Item = Move>, forfeit: Option<&String>) -> Script {
    Script { moves: moves.collect(), played: 0, forfeit: forfeit.map(|why| shown(why)) }
}

/// Game `number` of `seed` for each side, with its script as the player.
fn sessions(
    arena: &Guideline,
    seed: u64,
    number: u64,
    scripts: &[Script],
) -> Vec<Box<dyn Session>> {
    let mut sessions: Vec<Box<dyn Session>> = Vec::new();
    for (side, script) in scripts.iter().enumerate() {
        let game = arena.game(seed, number);
        let game = if side == 0 { game } else { game.with_other_holes() };
        let player = Player { bot: Box::new(script.clone()), sees_pending: true };
        sessions.push(Box::new(GuidelineSession::new(arena.clone(), player, game, false)));
    }
    sessions
}

impl Header {
    fn arena(&self) -> Result<Guideline> {
        // With a line break and a key, the rules cannot be taken for the name of a file.
        let rules = format!("{}\n# =", self.rules);
        let options =
            [("variant", "guideline"), ("rules", &rules), ("garbage", &self.garbage.to_string())];
        let mut setup = Setup::from_options(options)?
            .with_quiz(QueueAndHold { hold: self.hold, queue: self.queue.clone() });
        if !self.board.trim().is_empty() {
            setup =
                setup.clone().with_start(Board::position(setup.start().rules(), &self.board)?)?;
        }
        let options = setup.options_as::<Options>().expect("that game was asked for");
        Ok(Guideline::new(&setup, options))
    }

    /// Checks a game by playing its moves.
    fn recorded(&self, arena: &Guideline, line: &[u8]) -> std::result::Result<Scripted, String> {
        let junk = |error: serde_json::Error| shown(&error.to_string());
        let illegal = |number: usize, why| format!("move {} is illegal: {why}", number + 1);
        let (number, moves, names, scripts);
        if self.format == SOLO {
            let line: SoloLine = serde_json::from_slice(line).map_err(junk)?;
            let mut game = arena.game(self.seed, line.game);
            for (number, next) in line.moves.iter().enumerate() {
                game.play(next.0).map_err(|why| illegal(number, why))?;
            }
            number = line.game;
            moves = line.moves.len();
            names = Vec::new();
            scripts = vec![scripted(line.moves.iter().map(|next| next.0), line.forfeit.as_ref())];
        } else {
            let line: MatchLine = serde_json::from_slice(line).map_err(junk)?;
            let mut duel = Duel::from(arena.game(self.seed, line.pair));
            for (number, round) in line.moves.iter().enumerate() {
                duel.play(round.map(|next| next.0)).map_err(|(_, why)| illegal(number, why))?;
            }
            number = line.pair;
            moves = line.moves.len();
            let name = |&player: &usize| self.players.get(player).map(|name| shown(name));
            names = line
                .players
                .iter()
                .map(name)
                .collect::<Option<_>>()
                .ok_or("the header lacks a player")?;
            let side = |side: usize| {
                scripted(line.moves.iter().map(|round| round[side].0), line.forfeits[side].as_ref())
            };
            scripts = vec![side(0), side(1)];
        }
        let (arena, seed) = (arena.clone(), self.seed);
        let start = Box::new(move || sessions(&arena, seed, number, &scripts));
        Ok(Scripted { names, moves: moves as u64, start })
    }
}

/// As [`Playback::of_trace`].
pub(crate) fn read(mut input: impl BufRead) -> Result<Option<Playback>> {
    let wrong = |line: usize, cause: String| LabError::Recording { line, cause };
    let mut next_line = |number: usize, longest: u64| {
        let mut line = Vec::new();
        input
            .by_ref()
            .take(longest)
            .read_until(b'\n', &mut line)
            .map(|_| line)
            .map_err(|error| wrong(number, error.to_string()))
    };
    let first = next_line(1, 1 << 20)?;
    let header = serde_json::from_slice::<serde_json::Value>(
        first.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&first),
    );
    let Some(header) =
        header.ok().filter(|header| header["format"] == SOLO || header["format"] == MATCH)
    else {
        return Ok(None);
    };
    if header["version"].as_u64() > Some(1) {
        return Err(wrong(1, "this trace is of a newer version; upgrade this program".into()));
    }
    let header: Header =
        serde_json::from_value(header).map_err(|error| wrong(1, shown(&error.to_string())))?;
    let arena = header.arena().map_err(|error| wrong(1, error.to_string()))?;
    let mut games = Vec::new();
    for number in 2.. {
        match next_line(number, LONGEST_LINE)? {
            line if line.is_empty() && header.games.unwrap_or(1) > games.len() as u64 => {
                return Err(wrong(
                    number,
                    format!("the trace is cut short after {}", counted(games.len() as u64, "game")),
                ));
            }
            line if line.is_empty() => break,
            line if line.trim_ascii().is_empty() => {}
            line => {
                games.push(header.recorded(&arena, &line).map_err(|cause| wrong(number, cause))?)
            }
        }
    }
    if games.is_empty() {
        return Err(LabError::NoMoves);
    }
    let summary = format!("{}, {}", arena.setup, counted(games.len() as u64, "game"));
    Ok(Some(Playback::new(Some(&GAME), summary, Scripts::new(games))))
}
