//! A position that a visitor has drawn, and the line that an agent plays from it.

use anyhow::{Context, Result, ensure};
use tetris_agents::Brain;
use tetris_arena::{Description, Frame, LabError, Playback, Purpose, Question, Setup, Stack};
use tetris_core::{Board, Fumen, Piece, Size};

use super::frames;
use crate::protocol::{self, Agent, AnalysedStep, Analysis, Game, Position, Thoughts};

impl Position {
    fn board(&self, setup: &Setup) -> Result<Board> {
        let mut board = setup.start();
        for (y, row) in self.rows.iter().enumerate() {
            for (x, _) in row.chars().enumerate().filter(|&(_, cell)| cell != '.') {
                board.fill(x, y)?;
            }
            let is_full = board.row_width(y) == board.width();
            ensure!(!is_full, "Row {} from the floor is full. Empty one of its cells.", y + 1);
        }
        Ok(board)
    }

    pub(super) fn start_in(&self, game: &Game) -> Result<Setup> {
        let setup = game.setup()?;
        let board = self.board(&setup)?;
        Ok(setup.with_start(board)?)
    }

    pub(super) fn question(&self) -> Result<Question> {
        Ok(Question::default().with_queue(&self.queue)?.with_hold(&self.hold)?)
    }

    pub(super) fn held(&self) -> Result<Option<Piece>> {
        Ok(self.hold.chars().next().map(Piece::try_from).transpose()?)
    }

    fn pieces(&self) -> Result<Given> {
        let hold = self.held()?;
        let queue = self.queue.chars().map(Piece::try_from).collect::<Result<_, _>>()?;
        Ok(Given { hold, queue })
    }
}

/// The options of `game` that mean nothing once a position names its pieces.
pub(super) fn unused_options(game: &Description) -> Result<Vec<String>> {
    let setup = Setup::from_options([("variant", game.name)])?;
    let question = Question::default().with_queue("TSZ")?;
    let mut unused = Vec::new();
    for option in game.options() {
        if setup.check_options(&[option.name()], &[], Purpose::Analyse(&question)).is_err() {
            unused.push(option.name().into());
        }
    }
    Ok(unused)
}

/// What is shown of a game before its first move, without any piece.
pub(super) fn empty_board(game: &Game) -> Result<protocol::Frame> {
    let setup = game.setup()?;
    let helper = Brain::find(setup.description().helper)?;
    let first = setup.arena().start(&helper, game.seed()?, game.number)?.frame();
    Ok(frames::drawn(&Frame::new(first.stack)))
}

/// The pieces of a position that have yet to be placed.
struct Given {
    hold: Option<Piece>,
    queue: Vec<Piece>,
}

impl Given {
    /// Takes out `piece`, by way of the hold if need be. False if it is not at hand, and so was dealt
    /// by the seed.
    fn place(&mut self, piece: Piece) -> bool {
        let Self { hold, queue } = self;
        match (&queue[..], *hold) {
            ([current, ..], _) if *current == piece => {
                queue.remove(0);
            }
            ([_, ..], Some(held)) if held == piece => *hold = Some(queue.remove(0)),
            ([_, next, ..], None) if *next == piece => {
                *hold = Some(queue.remove(0));
                queue.remove(0);
            }
            _ => return false,
        }
        true
    }

    fn letters(&self) -> String {
        self.queue.iter().map(|piece| piece.letter()).collect()
    }

    /// `frame` with these pieces in place of those that the game shows, for a fumen to state.
    fn stated_in(&self, mut frame: Frame) -> Frame {
        frame.current = self.queue.first().copied();
        frame.queue = self.queue.iter().copied().skip(1).collect();
        frame.hold = self.hold;
        frame
    }
}

/// Lets `agent` play until the position's pieces run out, or it loses.
pub(super) fn line(agent: &Agent, game: &Game, position: &Position) -> Result<Analysis> {
    let brain = agent.brain()?;
    let question = position.question()?.with_seed(game.seed()?);
    let mut session = position.start_in(game)?.start_at(&brain, &question)?;

    let mut given = position.pieces()?;
    let mut steps = Vec::new();
    let mut pages = Vec::new();
    let mut last_reasons = None;
    while !given.queue.is_empty() && session.end().is_none() {
        let frame = frames::with_aim(&*session);
        let Some(piece) = frame.aimed_piece() else {
            // It has no move that does not lose, and the session says so once it is made to play.
            last_reasons = Some(protocol::Reasons::Doomed);
            session.finish_move();
            break;
        };
        steps.push(AnalysedStep {
            frame: frames::drawn(&frame),
            thoughts: frames::thoughts(&*session, true),
            queue: given.letters(),
        });
        pages.push(given.stated_in(frame));
        session.finish_move();
        if !given.place(piece) {
            given.queue.clear();
        }
    }

    let last = given.stated_in(session.frame());
    let thoughts = Thoughts { reasons: last_reasons, candidates: Vec::new() };
    let mut frame = frames::drawn(&session.frame());
    frame.falling = None;
    // That the given pieces have run out is no end of the game.
    frame.end = frame.end.filter(|end| matches!(end, protocol::End::Lost));
    steps.push(AnalysedStep { frame, thoughts, queue: given.letters() });
    pages.push(last);
    Ok(Analysis { steps, fumen: Frame::fumen(pages).map(|(fumen, _pages)| fumen) })
}

/// Its first page.
pub(super) fn read_fumen(text: &str) -> Result<protocol::Frame> {
    if text.trim_start().starts_with(['0', '1']) {
        let board = Setup::new(Size::default()).starting_at_text(text, 1);
        let board = board.ok().context("A board of digits has 200 zeros and ones, and no more.")?;
        return Ok(frames::drawn(&Frame::new(Stack::new(&board.start()))));
    }
    ensure!(Board::is_fumen(text), "This is no fumen. One begins with v115@, also in an address.");
    let frames = Playback::of_fumen(&Fumen::parse(text)?)?.frames(0)?;
    Ok(frames::drawn(frames.first().context("the fumen has no page")?))
}

pub(super) fn write_fumen(game: &Game, position: &Position) -> Result<String> {
    let frame = Frame::new(Stack::new(&position.board(&game.setup()?)?));
    let page = position.pieces()?.stated_in(frame);
    let (fumen, _pages) = Frame::fumen([page]).ok_or(LabError::NoFumen)?;
    Ok(fumen)
}
