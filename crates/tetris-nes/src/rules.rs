//! Levels, speeds and points, and the rules that competitions add.

/// What a game starts at, and what ends it.
///
/// ```
/// use tetris_nes::{Gravity, Rules};
///
/// // BetaTetris's benchmark.
/// let rules = Rules::new(18).with_line_cap(Some(430)).with_killscreen(Some(39));
/// assert_eq!([rules.gravity(18), rules.gravity(39)], [Gravity::FramesPerRow(3), Gravity::TwoRowsPerFrame]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    level: u8,
    line_cap: Option<u32>,
    killscreen: Option<u8>,
}

/// How fast a piece falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gravity {
    /// It falls one row after so many frames, from 48 down to 1.
    FramesPerRow(u8),
    /// The double killscreen.
    TwoRowsPerFrame,
}

impl Gravity {
    /// The rows that a piece has fallen when the buttons of a frame are read. Its first frame is 0.
    #[inline]
    pub(crate) fn rows_before(self, frame: u32) -> u32 {
        match self {
            Self::FramesPerRow(frames) => frame / u32::from(frames.max(1)),
            Self::TwoRowsPerFrame => frame.saturating_mul(2),
        }
    }
}

impl Rules {
    /// The cartridge's game from `level`, but with no cap on the score.
    pub const fn new(level: u8) -> Self {
        Self { level, line_cap: None, killscreen: None }
    }

    /// Ends the game with the clear that reaches so many lines.
    #[must_use]
    pub const fn with_line_cap(self, line_cap: Option<u32>) -> Self {
        Self { line_cap, ..self }
    }

    /// Has pieces fall two rows a frame from this level on.
    #[must_use]
    pub const fn with_killscreen(self, killscreen: Option<u8>) -> Self {
        Self { killscreen, ..self }
    }

    /// Where a game starts.
    pub const fn start(self) -> Progress {
        Progress { level: self.level, lines: 0 }
    }

    /// See [`Rules::with_line_cap`].
    pub const fn line_cap(self) -> Option<u32> {
        self.line_cap
    }

    /// See [`Rules::with_killscreen`].
    pub const fn killscreen(self) -> Option<u8> {
        self.killscreen
    }

    /// Whether a game that has got so far has reached the line cap.
    #[inline]
    pub fn is_capped(self, progress: Progress) -> bool {
        self.line_cap.is_some_and(|cap| progress.lines >= cap)
    }

    /// How fast pieces fall at `level`.
    #[inline]
    pub fn gravity(self, level: u8) -> Gravity {
        if self.killscreen.is_some_and(|first| level >= first) {
            return Gravity::TwoRowsPerFrame;
        }
        Gravity::FramesPerRow(match level {
            0..=8 => 48 - 5 * level,
            9 => 6,
            10..=12 => 5,
            13..=15 => 4,
            16..=18 => 3,
            19..=28 => 2,
            29.. => 1,
        })
    }
}

/// How far a game has got.
///
/// ```
/// use tetris_nes::Rules;
///
/// let before = Rules::new(18).start().after(127);
/// assert_eq!((before.level, before.after(4).level, before.points_for(4)), (18, 19, 24_000));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The level.
    pub level: u8,
    /// The rows that have been cleared.
    pub lines: u32,
}

impl Progress {
    /// The same after so many more `lines`.
    #[inline]
    #[must_use]
    pub fn after(mut self, lines: usize) -> Self {
        for _ in 0..lines {
            self.lines += 1;
            // The console compares the level with two decimal digits as if they were hexadecimal. That is
            // why a game from level 18 first speeds up at 130 lines, and not at 190.
            if self.lines.is_multiple_of(10)
                && u32::from(self.level) < as_hex(self.lines / 10 % 100)
            {
                self.level += 1;
            }
        }
        self
    }

    /// What a clear of 0 to 4 `lines` scores from here. It counts at the level that it leads to.
    ///
    /// # Panics
    /// If there are more than four.
    #[inline]
    pub fn points_for(self, lines: usize) -> u32 {
        [0, 40, 100, 300, 1200][lines] * (u32::from(self.after(lines).level) + 1)
    }
}

/// The number that has the same two digits in hexadecimal as `number` has in decimal.
#[inline]
fn as_hex(number: u32) -> u32 {
    number / 10 * 16 + number % 10
}

/// `score` after a piece was pushed down so many `rows`. The console adds them to decimal digits as if
/// those were hexadecimal, and so often gives too few.
pub(crate) fn with_push_down(score: u64, rows: u32) -> u64 {
    if rows < 2 {
        return score;
    }
    let sum = as_hex((score % 100) as u32) + rows - 1;
    let digits = sum / 16 * 10 + sum % 16;
    let digits = if digits >= 100 { digits - digits % 10 } else { digits };
    score - score % 100 + u64::from(digits)
}
