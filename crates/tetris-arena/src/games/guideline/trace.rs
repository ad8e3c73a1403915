//! Traces of guideline games: a header, and then a line of moves for each game. One agent's are
//! written here, and a match's by the referee.

use std::{
    io::{BufRead, Write},
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tetris_core::{Board, Piece, QueueAndHold};
use tetris_guideline::{
    Bot, Duel, Forfeit, Game, Move, Situation,
    protocol::{self, WireMove},
};
use tetris_referee::{GameRecord, Line, Lines, MatchHeader, play_record, refusal, turns_of};
use tetris_sim::SimError;
use tetris_text::{counted, printable, shortened};

use super::{GAME, Guideline, Options, player::Player, review, session::GuidelineSession};
use crate::{
    LabError, Session, Setup,
    error::Result,
    opening::{RecordingFormat, Sample},
    playback::{Playback, Scripted, Scripts},
    review::Moment,
};

const SOLO: &str = "tetris-guideline";
const SOLO_VERSION: u64 = 1;

pub(super) const SOLO_FORMAT: RecordingFormat = RecordingFormat {
    name: "trace",
    is_text: false,
    recognises: |sample| sample.has_header(SOLO),
    open,
};
pub(super) const MATCH_FORMAT: RecordingFormat = RecordingFormat {
    name: "match",
    is_text: false,
    recognises: |sample| sample.has_header(MatchHeader::FORMAT),
    open,
};

fn open(sample: &Sample<'_>, _: &Setup) -> Result<Playback> {
    let playback = read(sample.reader()?).map_err(|error| error.in_file(sample.name()))?;
    playback.ok_or_else(|| sample.unrecognised())
}

#[derive(Serialize, Deserialize)]
struct SoloHeader {
    format: String,
    version: u64,
    seed: u64,
    rules: String,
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

fn write_line(mut out: &mut dyn Write, line: &impl Serialize) -> Result<()> {
    Ok(protocol::write(&mut out, line).map_err(SimError::Trace)?)
}

pub(super) fn write_header(
    out: &mut dyn Write,
    arena: &Guideline,
    seed: u64,
    games: u64,
) -> Result<()> {
    let QueueAndHold { hold, queue } = arena.setup.quiz().clone();
    let header = SoloHeader {
        format: SOLO.into(),
        version: SOLO_VERSION,
        seed,
        rules: arena.rules.to_string(),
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
    printable(&shortened(text.lines().next().unwrap_or_default(), 300)).into()
}

fn scripted(moves: impl Iterator<Item = Move>, forfeit: Option<&String>) -> Script {
    Script { moves: moves.collect(), played: 0, forfeit: forfeit.map(|why| shown(why)) }
}

/// A session for each side, which starts as that side's game and has its script as the player.
fn sessions(arena: &Guideline, starts: &[Game], scripts: &[Script]) -> Vec<Box<dyn Session>> {
    let mut sessions: Vec<Box<dyn Session>> = Vec::new();
    for (game, script) in starts.iter().zip(scripts) {
        let player = Player { bot: Box::new(script.clone()), sees_pending: true };
        sessions.push(Box::new(GuidelineSession::new(arena.clone(), player, game.clone(), false)));
    }
    sessions
}

/// The first line of a trace.
enum Header {
    Solo(SoloHeader),
    Match(MatchHeader),
}

/// A game that has been checked by playing its moves.
struct Checked {
    /// Its turns. In a duel at different paces, they are more than either side's moves.
    turns: u64,
    /// Each side's game before its first move.
    starts: Vec<Game>,
    /// By side. One agent's trace does not name it.
    names: Vec<String>,
    scripts: Vec<Script>,
    moments: Box<dyn Fn() -> Vec<Moment> + Send>,
}

fn setup_with(rules: &str, garbage: f64) -> Result<Setup> {
    // With a line break and a key, the rules cannot be taken for the name of a file.
    let rules = format!("{rules}\n# =");
    let garbage = garbage.to_string();
    Setup::from_options([("variant", "guideline"), ("rules", &rules), ("garbage", &garbage)])
}

impl Header {
    /// `None` if `line` is of another format.
    fn read(line: &Line) -> std::result::Result<Option<Self>, String> {
        let json: Value = line.parse().unwrap_or_default();
        if json["format"] != SOLO {
            return Ok(MatchHeader::read(&json)?.map(Self::Match));
        }
        if json["version"].as_u64() > Some(SOLO_VERSION) {
            return Err("this trace is of a newer version; upgrade this program".into());
        }
        Ok(Some(Self::Solo(line.parse()?)))
    }

    /// A whole trace has at least this many games.
    fn least_games(&self) -> u64 {
        match self {
            Self::Solo(header) => header.games.unwrap_or(1),
            Self::Match(_) => 0,
        }
    }

    fn arena(&self) -> Result<Guideline> {
        let setup = match self {
            Self::Match(header) => setup_with(&header.rules, 0.0)?,
            Self::Solo(header) => {
                let pieces = QueueAndHold { hold: header.hold, queue: header.queue.clone() };
                let setup = setup_with(&header.rules, header.garbage)?.with_quiz(pieces);
                if header.board.trim().is_empty() {
                    setup
                } else {
                    let board = Board::position(setup.start().rules(), &header.board)?;
                    setup.with_start(board)?
                }
            }
        };
        let options = setup.options_as::<Options>().expect("that game was asked for");
        Ok(Guideline::new(&setup, options))
    }

    fn check(&self, arena: &Guideline, line: &Line) -> std::result::Result<Checked, String> {
        match self {
            Self::Solo(header) => {
                let SoloLine { game: number, forfeit, moves } = line.parse()?;
                let start = arena.game(header.seed, number);
                let mut game = start.clone();
                for (count, next) in (1..).zip(&moves) {
                    if let Err(why) = game.play(next.0) {
                        let why = refusal(&game, Some(next.0), why);
                        return Err(format!("move {count} is illegal: {why}"));
                    }
                }
                let script = scripted(moves.iter().map(|next| next.0), forfeit.as_ref());
                let turns = moves.len() as u64;
                let (starts, moves, stack) =
                    (vec![start.clone()], script.moves.clone(), arena.first_stack());
                let moments = Box::new(move || review::of_solo(start.clone(), stack, &moves));
                Ok(Checked { turns, starts, names: Vec::new(), scripts: vec![script], moments })
            }
            Self::Match(header) => {
                let record: GameRecord = line.parse()?;
                let paces = header.pps_of(record.players).unwrap_or(arena.paces());
                let start = Duel::from(arena.game(header.seed, record.pair)).with_pps(paces);
                play_record(&record, start.clone())?;
                let turns: Vec<_> = turns_of(&record).collect();
                let stack = arena.first_stack();
                let mut game = Checked {
                    turns: turns.len() as u64,
                    starts: start.games().into(),
                    names: Vec::new(),
                    scripts: Vec::new(),
                    moments: Box::new(move || review::of_duel(start.clone(), stack, &turns)),
                };
                for (side, &player) in record.players.iter().enumerate() {
                    let name = header.players.get(player).ok_or("the header lacks a player")?;
                    game.names.push(shown(name));
                    let moves = turns_of(&record).filter_map(|turn| turn[side]);
                    game.scripts.push(scripted(moves, record.forfeits[side].as_ref()));
                }
                Ok(game)
            }
        }
    }
}

/// As [`Playback::of_trace`].
pub(crate) fn read(input: impl BufRead) -> Result<Option<Playback>> {
    let wrong = |line: usize, cause: String| LabError::Recording { line, cause };
    let mut lines = Lines::new(input);
    let mut next_line =
        || lines.next_line().map_err(|error| wrong(lines.number(), error.to_string()));
    let Some(first) = next_line()? else { return Ok(None) };
    let Some(header) = Header::read(&first).map_err(|cause| wrong(first.number, cause))? else {
        return Ok(None);
    };
    let arena = header.arena().map_err(|error| wrong(first.number, error.to_string()))?;
    let mut games = Vec::new();
    while let Some(line) = next_line()? {
        let Checked { turns, starts, names, scripts, moments } =
            header.check(&arena, &line).map_err(|cause| wrong(line.number, cause))?;
        let arena = arena.clone();
        let start = Box::new(move || sessions(&arena, &starts, &scripts));
        games.push(Scripted { names, moves: turns, start, moments });
    }
    let count = counted(games.len() as u64, "game");
    if header.least_games() > games.len() as u64 {
        return Err(wrong(lines.number(), format!("the trace is cut short after {count}")));
    }
    if games.is_empty() {
        return Err(LabError::NoMoves);
    }
    let playback =
        Playback::new(Some(&GAME), format!("{}, {count}", arena.setup), Scripts::new(games));
    Ok(Some(playback.with_reviewer(review::reviewer_for(&arena.rules))))
}
