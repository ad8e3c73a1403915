//! What players are judged by.

use std::{fmt, str::FromStr};

use tetris_sim::{Interval, Score};
use tetris_text::{normalised, suggest};

use crate::{LabError, Results};

/// What players are ranked by, or trained for.
///
/// ```
/// use tetris_arena::{Brain, Objective, Setup};
///
/// let arena = Setup::from_options([("pieces", "only:O")])?.with_max_pieces(Some(50)).arena();
/// let results = arena.play(&[Brain::find("dellacherie")?], 0, 3)?;
/// assert_eq!("score".parse::<Objective>()?.of(&results[0]).mean(), 60.0);
/// # Ok::<(), tetris_arena::LabError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// Lines a game.
    #[default]
    Lines,
    /// Pieces a game.
    Pieces,
    /// Points per piece, at 100, 300, 500 and 800 for one to four rows.
    Score,
    /// Points per piece, at 40, 100, 300 and 1,200.
    ClassicScore,
    /// The share of the lines that are cleared four at a time.
    TetrisRate,
    /// Rows of attack per piece, in the guideline game.
    Attack,
    /// The points of a whole game, in NES Tetris.
    Points,
}

impl Objective {
    /// Every one.
    pub const ALL: &[Self] = &[
        Self::Lines,
        Self::Pieces,
        Self::Score,
        Self::ClassicScore,
        Self::TetrisRate,
        Self::Attack,
        Self::Points,
    ];

    /// What people type, and what [`Results`](crate::Results) call it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Lines => "lines",
            Self::Pieces => "pieces",
            Self::Score => "score",
            Self::ClassicScore => "classic-score",
            Self::TetrisRate => "tetris-rate",
            Self::Attack => "attack",
            Self::Points => "points",
        }
    }

    /// What its numbers count.
    pub const fn unit(self) -> &'static str {
        match self {
            Self::Lines => "lines",
            Self::Pieces => "pieces",
            Self::Score => "points per piece",
            Self::ClassicScore => "classic points per piece",
            Self::TetrisRate => "tetris rate",
            Self::Attack => "attack per piece",
            Self::Points => "points",
        }
    }

    /// Whether it is the same however long games last.
    pub const fn is_rate(self) -> bool {
        !matches!(self, Self::Lines | Self::Pieces | Self::Points)
    }

    /// Whether a game whose results have these [names](crate::Arena::result_names) counts it.
    ///
    /// # Errors
    /// If it does not.
    pub fn check(self, result_names: &[&str]) -> Result<(), LabError> {
        if result_names.contains(&self.name()) {
            Ok(())
        } else {
            Err(LabError::NoSuchResult(self.name()))
        }
    }

    /// Its mean in some games; zero if they do not count it.
    pub fn of(self, results: &Results) -> Interval {
        results.get(self.name()).unwrap_or_else(|| Interval::of(&[0.0]))
    }

    /// Whether these are compared by their means alone. Otherwise [`Score`] knows better, having
    /// pairs of games and caps to go by.
    fn goes_by_means<'a>(self, all: impl IntoIterator<Item = &'a Results>) -> bool {
        let is_whole = |score: &Score| score.is_trusted() && score.pieces().high().is_some();
        self.is_rate()
            || self == Self::Points
            || (self == Self::Pieces && all.into_iter().map(Results::score).all(is_whole))
    }

    /// As [`Score::ranking`].
    pub fn ranking(self, all: &[Results]) -> Vec<usize> {
        if !self.goes_by_means(all) {
            return Score::ranking(&all.iter().map(Results::score).cloned().collect::<Vec<_>>());
        }
        let mut order: Vec<usize> = (0..all.len()).collect();
        order.sort_by(|&a, &b| self.of(&all[b]).mean().total_cmp(&self.of(&all[a]).mean()));
        order
    }

    /// As [`Score::ratio`].
    pub fn ratio(self, ours: &Results, theirs: &Results) -> Option<Interval> {
        if self.goes_by_means([ours, theirs]) {
            self.of(ours).over(self.of(theirs))
        } else if self == Self::Lines {
            ours.score().ratio(theirs.score())
        } else {
            None
        }
    }

    /// As [`Score::beats`].
    pub fn beats(self, ours: &Results, theirs: &Results) -> bool {
        if !self.goes_by_means([ours, theirs]) {
            return ours.score().beats(theirs.score());
        }
        match self.ratio(ours, theirs) {
            Some(ratio) => ratio.low() > 1.0,
            // There is no ratio to a mean of zero, so the intervals must lie apart.
            None => self.of(theirs).high().is_some_and(|most| self.of(ours).low() > most),
        }
    }
}

impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Objective {
    type Err = LabError;

    fn from_str(name: &str) -> Result<Self, LabError> {
        let found = Self::ALL.iter().copied().find(|known| known.name() == normalised(name));
        found.ok_or_else(|| LabError::UnknownObjective {
            name: name.into(),
            hint: suggest(name, Self::ALL),
        })
    }
}
