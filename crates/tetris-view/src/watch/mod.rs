//! Agents playing side by side on the same pieces.

mod contestant;
mod reasons;

use std::{
    ops::ControlFlow,
    time::{Duration, Instant},
};

use ratatui::{
    Frame,
    crossterm::event::KeyCode,
    layout::{Constraint, Flex, Layout, Position, Rect, Size},
    style::Stylize,
    text::{Line, Text},
};
use tetris_arena::{Ability, Brain, Lineup, Session, Setup};
use tetris_text::{counted, grouped};

use crate::{
    error::Result,
    screen::{Input, Screen},
    terminal,
    widgets::{ACCENT, Buttons, QUIET, Slider, Well, heading, piece_letters},
};
use contestant::Contestant;

/// Steps a second at each notch of the slider. One more notch is full speed.
const SPEEDS: [f64; 10] = [1.0, 2.0, 4.0, 8.0, 16.0, 30.0, 60.0, 250.0, 1000.0, 10_000.0];
/// The notches to start at. A game with its own clock has a step for each frame, and starts in real time.
const USUAL_NOTCH: u64 = 2;
const REAL_TIME_NOTCH: u64 = 6;
/// Above this speed a step is a whole piece, also for players that press keys.
const FASTEST_KEYS: f64 = 60.0;
/// The longest that one frame may play for, so that keys still answer.
const FRAME: Duration = Duration::from_millis(40);
/// How long the last boards stay up before the next game.
const INTERVAL: Duration = Duration::from_secs(2);
const PANEL: u16 = 42;

/// The screen of `tetris watch`.
pub struct Watch {
    setup: Setup,
    lineup: Lineup,
    contestants: Vec<Contestant>,
    /// The one whose reasons are shown.
    chosen: usize,
    paused: bool,
    /// Steps that are due.
    due: f64,
    /// How long all games have been over.
    waited: Duration,
    speed: Slider,
    buttons: Buttons,
}

impl Watch {
    /// Games of `setup` on the pieces of `seed`, for brains with the names that they were found by.
    /// One whose name is a run folder follows that run's best brain. Two brains duel, in a game that has
    /// duels.
    ///
    /// # Errors
    /// If a brain cannot play on this board.
    ///
    /// # Panics
    /// If there are no brains.
    pub fn new(setup: Setup, brains: Vec<(String, Brain)>, seed: u64) -> Result<Self> {
        assert!(!brains.is_empty(), "there is nobody to watch");
        let (names, brains): (Vec<_>, _) = brains.into_iter().unzip();
        let has_own_clock = setup.description().can(Ability::OwnClock);
        let notch = if has_own_clock { REAL_TIME_NOTCH } else { USUAL_NOTCH };
        Ok(Self {
            lineup: Lineup::new(&setup, brains, seed, 0)?,
            contestants: names.into_iter().map(Contestant::new).collect(),
            speed: Slider::new("speed", notch, SPEEDS.len() as u64),
            buttons: Buttons::default(),
            setup,
            chosen: 0,
            paused: false,
            due: 0.0,
            waited: Duration::ZERO,
        })
    }

    /// Shows the screen until the user quits.
    ///
    /// # Errors
    /// If there is no terminal, or it fails.
    pub fn show(mut self) -> Result<()> {
        terminal::show(&mut self)
    }

    fn next_game(&mut self) {
        self.waited = Duration::ZERO;
        self.lineup.next_game();
    }

    /// Takes up the new best brains of runs, in mid-game.
    fn follow(&mut self) {
        for (place, each) in self.contestants.iter_mut().enumerate() {
            let taken = each.rewritten().map(|brain| self.lineup.set_brain(place, brain));
            each.updates += u64::from(matches!(taken, Some(Ok(true))));
        }
    }

    fn wells(&self) -> Vec<Well> {
        self.lineup.sessions().map(Well::watched).collect()
    }

    fn draw_boards(&mut self, frame: &mut Frame<'_>, area: Rect) {
        let count = self.contestants.len() as u16;
        let room = Size::new(area.width / count, area.height);
        let wells = self.wells();
        let tallest = wells.iter().max_by_key(|well| well.size_at(1).height);
        let Some(tallest) = tallest else { return };
        // One player's name and figures are in the panel, which leaves its board the whole height.
        let captions = if count > 1 { 2 } else { 0 };
        let size = tallest.size_in(Size::new(room.width, room.height - captions));
        let area = area.centered_vertically(Constraint::Length(size.height + captions));
        let columns = vec![Constraint::Length(size.width); count.into()];
        let spots = Layout::horizontal(columns).flex(Flex::SpaceAround).split(area);
        for (i, (each, session)) in
            self.contestants.iter_mut().zip(self.lineup.sessions()).enumerate()
        {
            let spot = spots[i];
            let own = wells[i].size_in(size).height;
            let rows = [Constraint::Fill(1), Constraint::Length(own), Constraint::Length(captions)];
            let [_, board, caption] = Layout::vertical(rows).areas(spot);
            frame.render_widget(wells[i], board);
            let name =
                Line::from(each.name.rsplit('/').find(|part| !part.is_empty()).unwrap_or_default());
            let name = if i == self.chosen { name.bold().fg(ACCENT).underlined() } else { name };
            let lines = Line::styled(standing(session, &self.setup), QUIET);
            frame.render_widget(Text::from(vec![name, lines]).centered(), caption);
            each.spot = spot;
        }
    }

    fn choose_at(&mut self, at: Position) {
        self.chosen =
            self.contestants.iter().position(|each| each.spot.contains(at)).unwrap_or(self.chosen);
    }
}

/// What its game is played for: points, attack or lines.
fn standing(session: &dyn Session, setup: &Setup) -> String {
    let frame = session.frame();
    if setup.description().can(Ability::OwnScore) {
        return format!("score {}", grouped(frame.counter("score").unwrap_or(0)));
    }
    let lines = || counted(frame.counter("lines").unwrap_or(0), "line");
    frame.counter("attack").map_or_else(lines, |attack| format!("attack {}", grouped(attack)))
}

impl Screen for Watch {
    fn least_size(&self) -> Size {
        let sizes = self.wells().into_iter().map(|well| well.size_at(1));
        sizes.fold(Size::new(PANEL, 18), |all, own| {
            Size::new(all.width + own.width, all.height.max(own.height + 2))
        })
    }

    fn draw(&mut self, frame: &mut Frame<'_>) {
        let widest = self.wells()[0].size_in(frame.area().as_size()).width + 4;
        let columns = [
            Constraint::Max(widest.saturating_mul(self.contestants.len() as u16)),
            Constraint::Length(PANEL),
        ];
        let [boards, panel] = Layout::horizontal(columns).flex(Flex::Center).areas(frame.area());
        self.draw_boards(frame, boards);

        let mut keys = vec![("space", if self.paused { "play" } else { "pause" }), ("→", "step")];
        keys.extend([("-", "slower"), ("+", "faster"), ("r", "next game")]);
        keys.extend(
            (self.contestants.len() > 1)
                .then_some(("c", "choose"))
                .into_iter()
                .chain([("q", "quit")]),
        );
        let panel = Rect { x: panel.x + 1, width: PANEL - 1, ..panel }
            .centered_vertically(Constraint::Max(34));
        let panel = self.buttons.draw(frame, panel, &keys);
        let chosen = self.lineup.sessions().nth(self.chosen).expect("one of them is chosen");
        let pieces = counted(chosen.pieces(), "piece");
        let mut text = vec![
            heading(self.contestants[self.chosen].title()),
            Line::styled(self.setup.to_string(), QUIET),
            format!("game {}: {pieces}, {}", self.lineup.game() + 1, standing(chosen, &self.setup))
                .into(),
        ];
        text.extend(Some(piece_letters(&chosen.frame())).filter(|letters| letters.width() > 0));
        let rows =
            [Constraint::Length(text.len() as u16), Constraint::Length(2), Constraint::Fill(1)];
        let [facts, speed, why] = Layout::vertical(rows).areas(panel);
        frame.render_widget(Text::from(text), facts);
        frame.render_widget(Text::from(reasons::of(chosen, why.height.into())), why);
        let reading = SPEEDS
            .get(self.speed.value() as usize)
            .map_or("full".into(), |speed| format!("{speed}/s"));
        self.speed.draw(frame, speed, if self.paused { "paused".into() } else { reading });
    }

    fn handle(&mut self, input: Input) -> ControlFlow<()> {
        match self.buttons.translate(input) {
            Input::Key(KeyCode::Char('q') | KeyCode::Esc) => return ControlFlow::Break(()),
            Input::Key(KeyCode::Char(' ' | 'p')) => self.paused ^= true,
            Input::Key(KeyCode::Right) => {
                self.paused = true;
                self.lineup.tick();
            }
            Input::Key(KeyCode::Char('-')) => self.speed.nudge(-1),
            Input::Key(KeyCode::Char('+' | '=')) => self.speed.nudge(1),
            Input::Key(KeyCode::Char('r')) => self.next_game(),
            Input::Key(KeyCode::Char('c') | KeyCode::Tab) => {
                self.chosen = (self.chosen + 1) % self.contestants.len()
            }
            Input::Scroll(down) => self.speed.nudge(-down as i64),
            mouse if self.speed.handle(mouse) => {}
            Input::Click(at) => self.choose_at(at),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn pace(&self) -> Option<Duration> {
        let speed = SPEEDS.get(self.speed.value() as usize);
        (!self.paused)
            .then(|| speed.map_or(FRAME, |speed| Duration::from_secs_f64(speed.recip()).max(FRAME)))
    }

    fn advance(&mut self, elapsed: Duration) {
        self.follow();
        let speed = SPEEDS.get(self.speed.value() as usize).copied().unwrap_or(1e9);
        let started = Instant::now();
        self.due = self.due.fract() + speed * elapsed.as_secs_f64();
        while self.due >= 1.0 && started.elapsed() < FRAME {
            self.due -= 1.0;
            let step = if speed <= FASTEST_KEYS { Lineup::tick } else { Lineup::finish_move };
            if !step(&mut self.lineup) {
                self.waited += elapsed;
                break;
            }
        }
        if self.waited >= INTERVAL {
            self.next_game();
        }
    }
}
