//! A game with all its options, and what to play it on.

use std::{any::Any, fmt, sync::Arc};

use tetris_agents::{Brain, Kernel, Steering};
use tetris_core::{Board, Gravity, PieceSource, Player, QueueAndHold, Rules};
use tetris_guideline::RuleSet;
use tetris_hatetris::Enemy;
use tetris_pc::Goal;
use tetris_settings::{Given, NamedFiles, Problem, Reader, Setting, SettingError, Settings};
use tetris_sim::{Monitor, TetrisSim};
use tetris_text::normalised;

use crate::{
    Ability, Analysis, Arena, Binding, Description, GameError, LabError, Line, Purpose, Question,
    Session,
    analysis::Pressure,
    error::Result,
    games::{guideline, hatetris, research},
    options::{Chosen, GameOptions, Unused},
    position::Position,
    unstable::GuidelineGames,
};

/// Which game, with all its options, and the kernel and monitor to play it on. Size, pieces, preview
/// and gravity are the research game's, and the methods for them change no other.
///
/// ```
/// use tetris_arena::Setup;
/// use tetris_core::Size;
///
/// let built = Setup::new(Size::new(10, 10)?).with_pieces("bag")?.with_preview(1)?;
/// let typed = Setup::from_options([("size", "10x10"), ("pieces", "bag"), ("preview", "1")])?;
/// assert_eq!(built.to_string(), "10x10, bag pieces, preview 1");
/// assert_eq!(typed.to_string(), built.to_string());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Setup {
    description: &'static Description,
    /// The options of its game, as they were read.
    options: Arc<dyn GameOptions>,
    /// The research game's options, which methods can change. With another game they are the defaults.
    research: research::Options,
    start: Option<Board>,
    /// The hold and the first pieces, in a game that has them.
    quiz: QueueAndHold,
    /// The combo, the chain and the garbage at the start, in a game with duels.
    pub(crate) pressure: Pressure,
    pub(crate) max_pieces: Option<u64>,
    kernel: Kernel,
    monitor: Monitor,
}

impl Settings for Setup {
    fn table() -> Vec<Setting> {
        Chosen::table()
    }

    fn read(reader: &mut Reader) -> std::result::Result<Self, SettingError> {
        let Chosen { variant, options } = Chosen::read(reader)?;
        let research = match (&*options as &dyn Any).downcast_ref::<research::Options>() {
            Some(own) => own.clone(),
            None => research::Options::parse(Given::default(), NamedFiles::default())?.0,
        };
        let checked = research.pieces.check(research.size);
        checked.map_err(|error| Problem::invalid(error).at(&reader.path("pieces")))?;
        Ok(Self {
            description: Description::named(variant).expect("the choice is among the games"),
            options,
            research,
            start: None,
            quiz: QueueAndHold::default(),
            pressure: Pressure::default(),
            max_pieces: None,
            kernel: Kernel::fastest(),
            monitor: Monitor::default(),
        })
    }
}

impl Setup {
    /// Uniform pieces and no preview, on the fastest kernel.
    pub fn new(rules: impl Into<Rules>) -> Self {
        let rules = rules.into();
        let mut setup = Self::of(&research::GAME);
        setup.research.size = rules.size();
        setup.research.top_out = rules.top_out();
        setup
    }

    /// `game` with its usual options.
    pub fn of(game: &Description) -> Self {
        Self::from_options([("variant", game.name)]).expect("the defaults are in range")
    }

    /// The name, default, range and help of each option.
    pub fn options() -> Vec<Setting> {
        Self::table()
    }

    /// Reads [options](Setup::options) as people type them. The rest keep their defaults.
    ///
    /// # Errors
    /// If one is unknown or out of range.
    pub fn from_options<K: AsRef<str>, V: AsRef<str>>(
        options: impl IntoIterator<Item = (K, V)>,
    ) -> Result<Self> {
        let mut given = Given::default();
        for (name, text) in options {
            given.set(name.as_ref(), text.as_ref());
        }
        Ok(Self::parse(given, NamedFiles::default())?.0)
    }

    /// The same game with other values of its options.
    pub(crate) fn with_options(self, options: impl GameOptions) -> Self {
        Self { options: Arc::new(options), ..self }
    }

    /// Deals from a source of [`Pieces`](tetris_sim::Pieces), or from `adversary:PERCENT[:AGENT]`.
    ///
    /// # Errors
    /// If the text names no source, or a judge that cannot rate moves on this board.
    pub fn with_pieces(mut self, text: &str) -> Result<Self> {
        self.research.pieces = research::Source::parse(text, &mut NamedFiles::default())?;
        self.research.pieces.check(self.research.size)?;
        Ok(self)
    }

    /// Lets an adversary choose so many pieces in 100. Its judge stays, if it has one. At 0 any
    /// other source is left as it is.
    #[must_use]
    pub fn with_adversary(mut self, percent: u8) -> Self {
        self.research.pieces = self.research.pieces.with_percent(percent.min(100));
        self
    }

    /// Shows this many pieces ahead.
    ///
    /// # Errors
    /// As [`TetrisSim::with_preview`].
    pub fn with_preview(mut self, preview: usize) -> Result<Self> {
        TetrisSim::new(self.rules()).with_preview(preview)?;
        self.research.preview = preview as u64;
        Ok(self)
    }

    /// Makes it the falling game for everyone: agents then steer their pieces by keys. Key networks
    /// always play that game, by default at the default gravity.
    #[must_use]
    pub fn with_gravity(mut self, gravity: Option<Gravity>) -> Self {
        self.research.gravity = gravity.map_or(0, Gravity::ticks);
        self
    }

    /// Starts each game on `board`. The research game takes its rules too.
    ///
    /// # Errors
    /// If an adversary's judge cannot rate moves on it, or it does not fit another game's board.
    pub fn with_start(mut self, board: Board) -> Result<Self> {
        if !self.description.can(Ability::Positions) {
            return Err(if self.description == &hatetris::GAME {
                LabError::NoPositions
            } else {
                GameError::NoPositions(self.description.phrase).into()
            });
        }
        if self.is_research() {
            self.research.size = board.rules().size();
            self.research.top_out = board.rules().top_out();
            self.research.pieces.check(self.research.size)?;
        } else {
            let size = self.start().rules().size();
            if board.width() != size.width() || board.max_height() > size.height() {
                return Err(LabError::OtherBoard { game: self.game(), size });
            }
        }
        Ok(Self { start: Some(board), ..self })
    }

    /// Starts each game at a [position](Setup::position), on any page from 1, with the hold and the
    /// queue of a fumen that has them. Also says how many pages there are; a drawing has one.
    ///
    /// # Errors
    /// As [`Setup::position`] and [`Setup::with_start`], or if there is no such page.
    pub fn starting_at(self, text: &str, page: usize) -> Result<(Self, usize)> {
        let Position { board, quiz, pages } = Position::find(self.start().rules(), text, page)?;
        Ok((self.with_start(board)?.with_quiz(quiz), pages))
    }

    /// As [`Setup::starting_at`], for a text that is itself a drawing or has a fumen. It reads no file.
    ///
    /// # Errors
    /// As that.
    pub fn starting_at_text(self, text: &str, page: usize) -> Result<Self> {
        let Position { board, quiz, .. } = Position::parse(self.start().rules(), text, page)?;
        Ok(self.with_start(board)?.with_quiz(quiz))
    }

    /// Starts each guideline game with this hold and these pieces, after which come bags.
    #[must_use]
    pub fn with_quiz(self, quiz: QueueAndHold) -> Self {
        Self { quiz, ..self }
    }

    pub(crate) fn with_pressure(self, pressure: Pressure) -> Self {
        Self { pressure, ..self }
    }

    /// Caps each game at this many pieces; `None` lifts the cap.
    #[must_use]
    pub fn with_max_pieces(self, max_pieces: Option<u64>) -> Self {
        Self { max_pieces, ..self }
    }

    /// Plays on `kernel`, which changes the speed and nothing else.
    #[must_use]
    pub fn with_kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Reports to `monitor`, and obeys it.
    #[must_use]
    pub fn with_monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Where this game is played.
    pub fn arena(&self) -> Box<dyn Arena> {
        self.game_options().arena(self)
    }

    /// Whether `brain` can play this game. It is [`Arena::check`], but the error always says so if
    /// the brain was made for another game.
    ///
    /// # Errors
    /// Says why not.
    pub fn check(&self, brain: &Brain) -> Result<()> {
        self.arena().check(brain).map_err(|error| match error {
            LabError::Brain(cause) => self.description.refusal(brain, cause),
            other => other,
        })
    }

    /// Checks that each option which somebody has `named` counts when `brains` play for `purpose`.
    /// `seed` may be among them.
    ///
    /// Returns a sentence about each that holds for the game, but makes no difference to these agents.
    ///
    /// # Errors
    /// If one means nothing there.
    pub fn check_options(
        &self,
        named: &[&str],
        brains: &[Brain],
        purpose: Purpose<'_>,
    ) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        for option in named.iter().map(|name| normalised(name)) {
            match self.game_options().unused(&option, brains, purpose) {
                Some(Unused::Meaningless(reason)) => {
                    return Err(GameError::UnusedOption { option, reason }.into());
                }
                Some(Unused::Unexploited(reason)) => {
                    notes.push(format!("The option {option} makes no difference: {reason}."));
                }
                None => {}
            }
        }
        Ok(notes)
    }

    /// What `brain` would play at this game's [start](Setup::start), and why.
    ///
    /// # Errors
    /// If the brain cannot play this game or has no move, or the question does not suit the game.
    pub fn analyse(&self, brain: &Brain, question: &Question) -> Result<Analysis> {
        self.check(brain)?;
        let posed = self.posed(question)?;
        posed.game_options().analyse(&posed, brain, question)
    }

    /// The game that [`Setup::analyse`] gives the first move of, to be played on. The research game
    /// ends with the last piece of the question.
    ///
    /// # Errors
    /// If the brain cannot play this game, or the question does not suit the game.
    pub fn start_at(&self, brain: &Brain, question: &Question) -> Result<Box<dyn Session>> {
        self.check(brain)?;
        self.posed(question)?.arena().start(brain, question.seed, 0)
    }

    /// Each placement that the rules allow in the position, once for each spin that it can be. The
    /// moves of a second piece are listed too if the question gives one for hold to swap in.
    ///
    /// # Errors
    /// If the question does not suit the game.
    pub fn moves(&self, question: &Question) -> Result<Vec<crate::LegalMove>> {
        let posed = self.posed(question)?;
        Ok(posed.game_options().moves(&posed, question))
    }

    /// A way to empty the board at this game's start, with the pieces of `question`. `None` is a proof
    /// that there is none. A fumen's own pieces count unless the question names others.
    ///
    /// # Errors
    /// If the game has no [such search](Ability::PerfectClears), the goal does not suit the board or
    /// the pieces, or the search outgrows its limit.
    pub fn perfect_clear(&self, question: &Question, goal: &Goal) -> Result<Option<Line>> {
        self.game_options().perfect_clear(&question.as_quiz_of(self), goal)
    }

    fn posed(&self, question: &Question) -> Result<Self> {
        let game = self.description;
        if !question.queue.is_empty() && !game.can(Ability::Queue) {
            return Err(GameError::NoQueue(game.phrase).into());
        }
        if question.hold.is_some() && !game.can(Ability::Hold) {
            return Err(GameError::NoHold(game.phrase).into());
        }
        if question.pressure != Default::default() && !game.can(Ability::Duels) {
            return Err(GameError::NoPressure(game.phrase).into());
        }
        self.game_options().posed(self, question)
    }

    /// A board under these rules, from a fumen, a fumen URL, or a file with one or with a drawing.
    /// A fumen gives its first page.
    ///
    /// # Errors
    /// As [`Board::position`], or if the file cannot be read.
    pub fn position(&self, text: &str) -> Result<Board> {
        Ok(Position::find(self.start().rules(), text, 1)?.board)
    }

    /// A simulator of this game. It has no piece limit, unless one was set.
    pub fn sim(&self) -> TetrisSim {
        TetrisSim::new(self.rules())
            .with_start(self.start())
            .with_pieces(self.pieces())
            .with_gravity(self.gravity().unwrap_or_default())
            .with_max_pieces(self.max_pieces.unwrap_or(u64::MAX))
            .with_monitor(self.monitor().clone())
            .with_preview(self.preview())
            .expect("the preview was checked")
    }

    /// `brain`, ready to play this game.
    ///
    /// # Errors
    /// If it cannot play on this board.
    pub fn player(&self, brain: &Brain) -> Result<Player> {
        let player = brain.player(self.rules().size(), self.kernel())?;
        Ok(if self.gravity().is_some() { Player::Controller(Steering::of(player)) } else { player })
    }

    /// Game `number` of `seed`, for its caller to play, and whether its player is told of the garbage
    /// that waits; `None` unless this is the guideline game.
    #[deprecated(
        note = "it serves our Python environment; make a `tetris_guideline::Game` yourself"
    )]
    pub fn guideline_game(&self, seed: u64, number: u64) -> Option<(tetris_guideline::Game, bool)> {
        let games = GuidelineGames::of(self)?;
        Some((games.game(seed, number), games.shows_pending()))
    }

    /// The name of the game that `brain` was made for: see [`Description::of_brain`].
    pub fn game_of(brain: &Brain) -> &'static str {
        Description::of_brain(brain).name
    }

    /// What its game says of itself.
    pub fn description(&self) -> &'static Description {
        self.description
    }

    /// Those of its game's [controls](Description::controls) that do anything under its options.
    pub fn controls(&self) -> Vec<Binding> {
        let all = self.description.controls.iter().copied();
        all.filter(|binding| self.game_options().has_control(binding.control)).collect()
    }

    /// The name of its game, as the option `variant` has it.
    pub fn game(&self) -> &'static str {
        self.description.name
    }

    /// Whether that is the research game, which alone has a [simulator](Setup::sim).
    pub fn is_research(&self) -> bool {
        self.description == &research::GAME
    }

    pub(crate) fn game_options(&self) -> &dyn GameOptions {
        if self.is_research() { &self.research } else { &*self.options }
    }

    /// Its options, if its game is the one that declares `O`.
    pub(crate) fn options_as<O: GameOptions>(&self) -> Option<&O> {
        (self.game_options() as &dyn Any).downcast_ref()
    }

    /// The board that its games start on.
    pub fn start(&self) -> Board {
        self.start.unwrap_or_else(|| self.game_options().empty_board(self))
    }

    /// Whether it was [given](Setup::with_start) that board.
    pub(crate) fn has_start(&self) -> bool {
        self.start.is_some()
    }

    /// The guideline game's rules; in any other, the usual ones.
    pub fn rule_set(&self) -> RuleSet {
        self.options_as().map(guideline::Options::rule_set).unwrap_or_default()
    }

    /// The enemy of HATETRIS; in any other game, the usual one.
    pub fn enemy(&self) -> Enemy {
        self.options_as::<hatetris::Options>().map(|options| options.enemy).unwrap_or_default()
    }

    /// See [`Setup::with_quiz`].
    pub fn quiz(&self) -> &QueueAndHold {
        &self.quiz
    }

    /// The size and the top-out rule.
    pub fn rules(&self) -> Rules {
        Rules::new(self.research.size, self.research.top_out)
    }

    /// The piece source.
    pub fn pieces(&self) -> Arc<dyn PieceSource> {
        self.research.pieces.on(self.kernel)
    }

    /// How many pieces in 100 an adversary chooses.
    pub fn adversary(&self) -> u8 {
        self.research.pieces.percent()
    }

    /// How many pieces are shown ahead.
    pub fn preview(&self) -> usize {
        self.research.preview as usize
    }

    /// The gravity, if it was set.
    pub fn gravity(&self) -> Option<Gravity> {
        Gravity::new(self.research.gravity)
    }

    /// The pieces at which games are capped, if that was set.
    pub fn max_pieces(&self) -> Option<u64> {
        self.max_pieces
    }

    /// The kernel that players get.
    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    /// What its games report to.
    pub fn monitor(&self) -> &Monitor {
        &self.monitor
    }
}

/// `10x20, uniform pieces`, followed by whatever is not the default.
impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.game_options().fmt(f)
    }
}
