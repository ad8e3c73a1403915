//! Moves packed as runs, which is what Base65536 and Base2048 carry.
//!
//! A run is one to four equal moves. It takes half a byte: two bits for the key, and two for its
//! length less one.

use crate::Key;

const LONGEST: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Run {
    key: Key,
    length: usize,
}

impl Run {
    /// What fills the last byte if the number of runs is odd.
    const PADDING: Self = Self { key: Key::Left, length: 1 };

    fn from_nibble(nibble: u8) -> Self {
        let nibble = usize::from(nibble);
        Self { key: Key::ALL[nibble / LONGEST], length: nibble % LONGEST + 1 }
    }

    fn nibble(self) -> u8 {
        (self.key as usize * LONGEST + self.length - 1) as u8
    }
}

/// The moves of a replay, as runs.
pub(super) struct Runs(Vec<Run>);

impl Runs {
    /// Makes each run as long as it can be.
    pub(super) fn from_keys(keys: &[Key]) -> Self {
        let runs = keys.chunk_by(PartialEq::eq).flat_map(|same| same.chunks(LONGEST));
        Self(runs.map(|run| Run { key: run[0], length: run.len() }).collect())
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Self {
        let nibbles = bytes.iter().flat_map(|byte| [byte >> 4, byte & 0xf]);
        Self(nibbles.map(Run::from_nibble).collect())
    }

    pub(super) fn keys(&self) -> Vec<Key> {
        self.0.iter().flat_map(|run| std::iter::repeat_n(run.key, run.length)).collect()
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        let byte = |pair: &[Run]| {
            let second = pair.get(1).unwrap_or(&Run::PADDING);
            pair[0].nibble() << 4 | second.nibble()
        };
        self.0.chunks(2).map(byte).collect()
    }

    /// Whether each run is as long as it can be, as in every replay that the game writes. Of bytes
    /// that are no replay, about one run in five stops short.
    pub(super) fn are_longest(&self) -> bool {
        let runs = self.0.strip_suffix(&[Run::PADDING]).unwrap_or(&self.0);
        runs.windows(2).all(|pair| pair[0].key != pair[1].key || pair[0].length == LONGEST)
    }
}
