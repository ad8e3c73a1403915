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
    /// Points a piece, at 100, 300, 500 and 800 for one to four rows.
    Score,
    /// Points a piece, at 40, 100, 300 and 1,200.
    ClassicScore,
    /// The share of the lines that are cleared four at a time.
    TetrisRate,
    /// Rows of attack a piece, in the guideline game.
    Attack,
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
    ];

    /// What people type, and what [`Results`](crate::Results) call it.
    pub const fn name(self) -> &'static str {
        ["lines", "pieces", "score", "classic-score", "tetris-rate", "attack"][self as usize]
    }

    /// What its numbers count.
    pub const fn unit(self) -> &'static str {
        [
            "lines",
            "pieces",
            "points a piece",
            "classic points a piece",
            "tetris rate",
            "attack a piece",
        ][self as usize]
    }

    /// Whether it is the same however long games last.
    pub const fn is_rate(self) -> bool {
        !matches!(self, Self::Lines | Self::Pieces)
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
    fn is_plain<'a>(self, all: impl IntoIterator<Item = &'a Results>) -> bool {
        let is_whole = |score: &Score| score.is_trusted() && score.pieces().high().is_some();
        self.is_rate()
            || (self == Self::Pieces && all.into_iter().map(Results::score).all(is_whole))
    }

    /// As [`Score::ranking`].
    pub fn ranking(self, all: &[Results]) -> Vec<usize> {
        if !self.is_plain(all) {
            return Score::ranking(&all.iter().map(Results::score).cloned().collect::<Vec<_>>());
        }
        let mut order: Vec<usize> = (0..all.len()).collect();
        order.sort_by(|&a, &b| self.of(&all[b]).mean().total_cmp(&self.of(&all[a]).mean()));
        order
    }

    /// As [`Score::ratio`].
    pub fn ratio(self, ours: &Results, theirs: &Results) -> Option<Interval> {
        match self.is_plain([ours, theirs]) {
            true => self.of(ours).over(self.of(theirs)),
            false => ours.score().ratio(theirs.score()).filter(|_| self == Self::Lines),
        }
    }

    /// As [`Score::beats`].
    pub fn beats(self, ours: &Results, theirs: &Results) -> bool {
        if !self.is_plain([ours, theirs]) {
            return ours.score().beats(theirs.score());
        }
        let is_clear = || self.of(theirs).high().is_some_and(|most| self.of(ours).low() > most);
        self.ratio(ours, theirs).map_or_else(is_clear, |ratio| ratio.low() > 1.0)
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
