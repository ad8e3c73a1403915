//! A game with all its options, and what to play it on.

use std::{fmt, sync::Arc};

use tetris_agents::Kernel;
use tetris_core::{Board, Gravity, PieceSource, QueueAndHold, Rules, Size};
use tetris_guideline::{Field, RuleSet};
use tetris_hatetris::Enemy;
use tetris_settings::{Given, NamedFiles, Problem, Reader, Setting, SettingError, Settings};
use tetris_sim::{Monitor, TetrisSim};

use crate::{
    LabError,
    error::Result,
    options::{Chosen, Game, Options},
    pieces::Source,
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
    name: &'static str,
    pub(crate) game: Game,
    /// Those of the research game, which has its defaults if another is played.
    pub(crate) options: Options,
    pub(crate) start: Option<Board>,
    /// The hold and the first pieces, in a game that has them.
    pub(crate) quiz: QueueAndHold,
    pub(crate) max_pieces: Option<u64>,
    kernel: Kernel,
    monitor: Monitor,
}

impl Settings for Setup {
    fn table() -> Vec<Setting> {
        Chosen::table()
    }

    fn read(reader: &mut Reader) -> std::result::Result<Self, SettingError> {
        let Chosen { variant, game } = Chosen::read(reader)?;
        let options = match &game {
            Game::Research(options) => options.clone(),
            _ => Options::parse(Given::default(), NamedFiles::default())?.0,
        };
        let checked = options.pieces.check(options.size);
        checked.map_err(|error| Problem::invalid(error).at(&reader.path("pieces")))?;
        Ok(Self {
            name: variant,
            game,
            options,
            start: None,
            quiz: QueueAndHold::default(),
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
        let mut setup = Self::from_options::<&str, &str>([]).expect("the defaults are in range");
        setup.options.size = rules.size();
        setup.options.top_out = rules.top_out();
        setup
    }

    pub(crate) fn hatetris(enemy: Enemy) -> Self {
        let mut setup = Self::from_options([("variant", "hatetris")]).expect("it is a game");
        if let Game::Hatetris(options) = &mut setup.game {
            options.enemy = enemy;
        }
        setup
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
        options.into_iter().for_each(|(name, text)| given.set(name.as_ref(), text.as_ref()));
        Ok(Self::parse(given, NamedFiles::default())?.0)
    }

    /// Deals from a source of [`Pieces`](tetris_sim::Pieces), or from `adversary:PERCENT[:AGENT]`.
    ///
    /// # Errors
    /// If the text names no source, or a judge that cannot rate moves on this board.
    pub fn with_pieces(mut self, text: &str) -> Result<Self> {
        self.options.pieces = Source::parse(text, &mut NamedFiles::default())?;
        self.options.pieces.check(self.options.size)?;
        Ok(self)
    }

    /// Lets an adversary choose so many pieces in 100. Its judge stays, if it has one. At 0 any
    /// other source is left as it is.
    #[must_use]
    pub fn with_adversary(mut self, percent: u8) -> Self {
        self.options.pieces = self.options.pieces.with_percent(percent.min(100));
        self
    }

    /// Shows this many pieces ahead.
    ///
    /// # Errors
    /// As [`TetrisSim::with_preview`].
    pub fn with_preview(mut self, preview: usize) -> Result<Self> {
        TetrisSim::new(self.rules()).with_preview(preview)?;
        self.options.preview = preview as u64;
        Ok(self)
    }

    /// Makes it the falling game for everyone: agents then steer their pieces by keys. Key networks
    /// always play that game, by default at the default gravity.
    #[must_use]
    pub fn with_gravity(mut self, gravity: Option<Gravity>) -> Self {
        self.options.gravity = gravity.map_or(0, Gravity::ticks);
        self
    }

    /// Starts each game on `board`. The research game takes its rules too.
    ///
    /// # Errors
    /// If an adversary's judge cannot rate moves on it, or it does not fit another game's board.
    pub fn with_start(mut self, board: Board) -> Result<Self> {
        if let Game::Hatetris(_) = self.game {
            return Err(LabError::NoPositions);
        }
        if self.is_research() {
            self.options.size = board.rules().size();
            self.options.top_out = board.rules().top_out();
            self.options.pieces.check(self.options.size)?;
        } else if board.width() != self.start().width()
            || board.max_height() > self.start().height()
        {
            return Err(LabError::OtherBoard {
                game: self.name,
                size: self.start().rules().size(),
            });
        }
        Ok(Self { start: Some(board), ..self })
    }

    /// Starts each guideline game with this hold and these pieces, after which come bags.
    #[must_use]
    pub fn with_quiz(self, quiz: QueueAndHold) -> Self {
        Self { quiz, ..self }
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

    /// The name of its game, as the option `variant` has it.
    pub fn game(&self) -> &'static str {
        self.name
    }

    /// Whether that is the research game, which alone has a [simulator](Setup::sim).
    pub fn is_research(&self) -> bool {
        matches!(self.game, Game::Research(_))
    }

    /// The board that its games start on.
    pub fn start(&self) -> Board {
        self.start.unwrap_or_else(|| match self.game {
            Game::Guideline(_) => {
                Board::new(Size::new(Field::WIDTH, Field::HEIGHT).expect("it is in range"))
            }
            _ => Board::new(self.rules()),
        })
    }

    /// The guideline game's rules; in any other, the usual ones.
    pub fn rule_set(&self) -> RuleSet {
        match &self.game {
            Game::Guideline(options) if options.preview == 0 => options.rules.clone(),
            Game::Guideline(options) => options
                .rules
                .with_previews(options.preview as usize)
                .expect("the option has the same range"),
            _ => RuleSet::default(),
        }
    }

    /// The enemy of HATETRIS; in any other game, the usual one.
    pub fn enemy(&self) -> Enemy {
        if let Game::Hatetris(options) = self.game { options.enemy } else { Enemy::default() }
    }

    /// See [`Setup::with_quiz`].
    pub fn quiz(&self) -> &QueueAndHold {
        &self.quiz
    }

    /// The size and the top-out rule.
    pub fn rules(&self) -> Rules {
        Rules::new(self.options.size, self.options.top_out)
    }

    /// The piece source.
    pub fn pieces(&self) -> Arc<dyn PieceSource> {
        self.options.pieces.on(self.kernel)
    }

    /// How many pieces in 100 an adversary chooses.
    pub fn adversary(&self) -> u8 {
        self.options.pieces.percent()
    }

    /// How many pieces are shown ahead.
    pub fn preview(&self) -> usize {
        self.options.preview as usize
    }

    /// The gravity, if it was set.
    pub fn gravity(&self) -> Option<Gravity> {
        Gravity::new(self.options.gravity)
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
        match &self.game {
            Game::Research(_) => self.options.fmt(f),
            Game::Guideline(options) => options.fmt(f),
            Game::Hatetris(options) => options.fmt(f),
        }
    }
}
