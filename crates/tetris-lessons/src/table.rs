//! The inputs of many positions, side by side.

use tetris_nn::{Accumulator, Change, IntegerNetwork};

/// Some consecutive inputs of a network, which stand for the values that one fact can have.
#[derive(Clone, Copy, Debug)]
pub struct Group {
    first: u16,
}

/// For each of `LANES` positions, up to `MOST_ON` inputs that are on. A position's lane is its index in
/// every array, so a loop that works out one input for all of them becomes vector instructions.
///
/// ```
/// use tetris_lessons::InputTable;
///
/// let mut table = InputTable::<2, 8>::new();
/// table.add(3, [2, 0]);
/// table.add(5, [1, 4]);
/// assert!(table.input_count() == 8 && table.on(0).eq([2, 4]) && table.on(1).eq([0, 7]));
/// ```
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct InputTable<const LANES: usize, const MOST_ON: usize> {
    entries: [[u16; LANES]; MOST_ON],
    /// For each lane, how many of the last entries do not count.
    unused: [u16; LANES],
    length: usize,
    input_count: u16,
}

impl<const LANES: usize, const MOST_ON: usize> Default for InputTable<LANES, MOST_ON> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const LANES: usize, const MOST_ON: usize> InputTable<LANES, MOST_ON> {
    /// An empty table.
    pub const fn new() -> Self {
        Self { entries: [[0; LANES]; MOST_ON], unused: [0; LANES], length: 0, input_count: 0 }
    }

    /// Empties it for the next positions.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.unused = [0; LANES];
        self.length = 0;
        self.input_count = 0;
    }

    /// Sets the next `size` inputs aside for one fact.
    #[inline(always)]
    pub fn group(&mut self, size: u16) -> Group {
        let group = Group { first: self.input_count };
        self.input_count += size;
        group
    }

    /// Turns on one input of `group` in each lane. Each of `values` must be below the group's size.
    #[inline(always)]
    pub fn turn_on(&mut self, group: Group, values: [u16; LANES]) {
        for (entry, value) in self.entries[self.length].iter_mut().zip(values) {
            *entry = group.first.wrapping_add(value);
        }
        self.length += 1;
    }

    /// Makes a [group](InputTable::group), and [turns on](InputTable::turn_on) one input of it.
    #[inline(always)]
    pub fn add(&mut self, size: u16, values: [u16; LANES]) {
        let group = self.group(size);
        self.turn_on(group, values);
    }

    /// Takes back so many of the latest inputs in each lane, for positions that need fewer than others.
    #[inline(always)]
    pub fn take_back(&mut self, counts: [u16; LANES]) {
        self.unused = counts;
    }

    /// The inputs of all its groups together.
    pub fn input_count(&self) -> usize {
        self.input_count.into()
    }

    fn entries_of(&self, lane: usize) -> &[[u16; LANES]] {
        &self.entries[..self.length - usize::from(self.unused[lane])]
    }

    /// The inputs that are on in one lane.
    pub fn on(&self, lane: usize) -> impl Iterator<Item = u16> {
        self.entries_of(lane).iter().map(move |entry| entry[lane])
    }

    /// Fills `outputs` with what `network` makes of the first lanes. `blank` is its accumulator with no
    /// input on.
    pub fn rate(&self, network: &IntegerNetwork, blank: &Accumulator, outputs: &mut [f32]) {
        let mut changes = [Change::default(); LANES];
        let changes = &mut changes[..outputs.len()];
        for (lane, change) in changes.iter_mut().enumerate() {
            *change = Change::on(&self.entries_of(lane).as_flattened()[lane..]).every(LANES);
        }
        network.outputs(blank, changes, outputs);
    }
}
