//! What counts as a perfect clear.

use tetris_guideline::Field;

use crate::{PcError, gaps::Gaps};

/// How many lines are to be cleared, and by what means. By default hold may be used, and the number
/// of lines is left open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    lines: Option<usize>,
    pub(crate) may_hold: bool,
    pub(crate) most_positions: usize,
}

impl Default for Goal {
    fn default() -> Self {
        Self { lines: None, may_hold: true, most_positions: 20_000_000 }
    }
}

impl Goal {
    /// The most lines that a perfect clear can have here.
    pub const MOST_LINES: usize = 6;
    /// What solution-finder assumes, and so do we when we count queues.
    const USUAL_LINES: usize = 4;

    /// Exactly so many lines are cleared. Pieces must stay within them.
    #[must_use]
    pub const fn with_lines(self, lines: usize) -> Self {
        Self { lines: Some(lines), ..self }
    }

    /// Whether hold may be used.
    #[must_use]
    pub const fn with_hold(self, may_hold: bool) -> Self {
        Self { may_hold, ..self }
    }

    /// Gives a queue up once so many positions are in memory. Each takes up to about 50 bytes, and the
    /// default is 20 million.
    #[must_use]
    pub const fn with_most_positions(self, most_positions: usize) -> Self {
        Self { most_positions, ..self }
    }

    /// The cells to fill for each number of lines that it allows on `field`, the fewest first.
    pub(crate) fn ways(&self, field: &Field) -> Result<Vec<Gaps>, PcError> {
        if let Some(lines) = self.lines {
            return Ok(vec![Gaps::of(field, lines)?]);
        }
        let height = field.max_height();
        if height > Self::MOST_LINES {
            return Err(PcError::TooHigh { height, lines: Self::MOST_LINES });
        }
        let all = (1..=Self::MOST_LINES).filter_map(|lines| Gaps::of(field, lines).ok());
        Some(all.collect::<Vec<_>>()).filter(|ways| !ways.is_empty()).ok_or(PcError::NeverEven)
    }

    /// The one way in which queues are counted: the usual lines if the field allows, or else the fewest.
    pub(crate) fn counted_way(&self, field: &Field) -> Result<Gaps, PcError> {
        let ways = self.ways(field)?;
        Ok(*ways.iter().find(|gaps| gaps.lines() == Self::USUAL_LINES).unwrap_or(&ways[0]))
    }
}
