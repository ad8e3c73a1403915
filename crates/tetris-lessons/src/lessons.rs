//! Positions as a network sees them, with what it should make of them.

use serde::{Deserialize, Serialize};

/// What one search has to teach.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lessons {
    /// One for each network of the brain.
    pub sheets: Vec<Sheet>,
    /// How well the search played, in the game's own measure.
    pub score: f64,
    /// The positions that it expanded.
    pub expanded: u64,
}

/// The lessons of one network: the inputs that are on in each position, and the output that is wanted.
///
/// ```
/// let mut sheet = tetris_lessons::Sheet::default();
/// sheet.add_position([3, 5].into_iter());
/// sheet.add_target(0.5);
/// assert!(sheet.iter().eq([(&[3, 5][..], 0.5)]) && sheet.suits(6, 2) && !sheet.suits(5, 2));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    /// Those of all the positions, one after another.
    inputs: Vec<u16>,
    lengths: Vec<u8>,
    targets: Vec<f32>,
}

impl Sheet {
    /// Adds a position. Its target may follow much later, when the search is over.
    pub fn add_position(&mut self, on: impl Iterator<Item = u16>) {
        let start = self.inputs.len();
        self.inputs.extend(on);
        let length = u8::try_from(self.inputs.len() - start);
        self.lengths.push(length.expect("no game turns on so many inputs"));
    }

    /// Adds the target of the first position that has none.
    pub fn add_target(&mut self, target: f32) {
        self.targets.push(target);
    }

    /// Whether it suits a network of `input_count` inputs, with room for `most_on` at once. One that came
    /// from another machine may not.
    pub fn suits(&self, input_count: usize, most_on: usize) -> bool {
        let lengths = self.lengths.iter().map(|&length| usize::from(length));
        self.lengths.len() == self.targets.len()
            && lengths.clone().all(|length| length <= most_on)
            && lengths.sum::<usize>() == self.inputs.len()
            && self.inputs.iter().all(|&input| usize::from(input) < input_count)
            && self.targets.iter().all(|target| target.is_finite())
    }

    /// The inputs that are on in each position, and its target.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&[u16], f32)> {
        let mut rest = &self.inputs[..];
        self.lengths.iter().zip(&self.targets).map(move |(&length, &target)| {
            let (on, later) = rest.split_at(length.into());
            rest = later;
            (on, target)
        })
    }
}
