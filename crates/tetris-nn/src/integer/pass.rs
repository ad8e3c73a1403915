//! From inputs to the output, written once for all instruction sets.

use super::{
    IntegerNetwork,
    shape::{BLOCK, GROUP, SCALE, SCALE_BITS, WIDEST_FIRST, WIDEST_SECOND},
    vector::{Block, Vector, Work},
};

/// The inputs that a move turns on, and those that it turns off.
///
/// An input that is turned on twice counts twice.
#[derive(Clone, Copy, Debug)]
pub struct Change<'a> {
    on: &'a [u16],
    off: &'a [u16],
    stride: usize,
}

impl Default for Change<'_> {
    /// No change.
    fn default() -> Self {
        Self::on(&[])
    }
}

impl<'a> Change<'a> {
    /// Turns these inputs on.
    #[inline]
    pub const fn on(on: &'a [u16]) -> Self {
        Self { on, off: &[], stride: 1 }
    }

    /// Also turns these inputs off.
    #[inline]
    #[must_use]
    pub const fn and_off(self, off: &'a [u16]) -> Self {
        Self { off, ..self }
    }

    /// Takes only every `stride`th input of its lists, from the first on. That picks one position from
    /// a table in which the inputs of several were worked out side by side.
    ///
    /// # Panics
    /// If `stride` is 0.
    #[inline]
    #[must_use]
    pub const fn every(self, stride: usize) -> Self {
        assert!(stride > 0, "a stride is at least 1");
        Self { stride, ..self }
    }
}

/// The hidden units of the latest passes.
pub(super) struct Units {
    /// The first layer's sums, and then its values. There is room for several passes.
    pub(super) first: [Block; 2 * WIDEST_FIRST / BLOCK],
    pub(super) second: [i16; WIDEST_SECOND],
}

impl Units {
    pub(super) const ZERO: Self = Self { first: [Block::ZERO; _], second: [0; _] };
}

/// Makes each of `changes` to the sums of `start`. If there is only one, `units` is left with its units.
pub(super) struct Passes<'a> {
    pub(super) network: &'a IntegerNetwork,
    pub(super) start: &'a [Block],
    pub(super) changes: &'a [Change<'a>],
    pub(super) units: &'a mut Units,
    /// One for each change, or none if only the first layer's sums are wanted.
    pub(super) outputs: &'a mut [f32],
}

impl Work for Passes<'_> {
    #[inline(always)]
    fn run<V: Vector, const ONE: usize, const TWO: usize, const FOUR: usize>(self) {
        let Self { network, start, changes, units, outputs } = self;
        let blocks = network.shape.first / BLOCK;
        assert_eq!(start.len(), blocks, "the accumulator is of another network");
        // The sums of several changes come first, so that their waits for memory overlap.
        let together = units.first.len() / blocks;
        let mut outputs = outputs.iter_mut();
        for changes in changes.chunks(together) {
            for (number, &change) in changes.iter().enumerate() {
                let sums = &mut units.first[number * blocks..][..blocks];
                // In the usual sizes, all sums stay in registers, and finding a row takes no product.
                match blocks {
                    1 => sum::<V, ONE, 1>(&network.rows, 1, start, change, sums),
                    2 => sum::<V, TWO, 2>(&network.rows, 1, start, change, sums),
                    4 => sum::<V, FOUR, 4>(&network.rows, 1, start, change, sums),
                    _ if blocks.is_multiple_of(4) => {
                        sum::<V, FOUR, 4>(&network.rows, blocks / 4, start, change, sums);
                    }
                    _ => sum::<V, ONE, 1>(&network.rows, blocks, start, change, sums),
                }
            }
            if outputs.len() == 0 {
                continue;
            }
            for units in units.first[..changes.len() * blocks].chunks_exact_mut(1) {
                for place in 0..ONE {
                    V::of(units, place).relu().put(units, place);
                }
            }
            for (number, output) in (0..changes.len()).zip(&mut outputs) {
                let first = &units.first[number * blocks..][..blocks];
                let total = match network.shape.second {
                    0 => output_of_first::<V, ONE>(network, first),
                    _ => output_of_second::<V, ONE, TWO>(network, first, &mut units.second),
                };
                *output = total as f32 / (SCALE * SCALE);
            }
        }
    }
}

/// Sets `sums` to `start` with `change`. Each row is cut into so many `tiles`, of `BLOCKS` blocks that
/// fill `REGISTERS` registers.
#[inline(always)]
fn sum<V: Vector, const REGISTERS: usize, const BLOCKS: usize>(
    rows: &[Block],
    tiles: usize,
    start: &[Block],
    change: Change<'_>,
    sums: &mut [Block],
) {
    let rows = rows.as_chunks::<BLOCKS>().0;
    for tile in 0..tiles {
        let start = &start.as_chunks::<BLOCKS>().0[tile];
        let mut registers = [V::of(start, 0); REGISTERS];
        for (place, register) in registers.iter_mut().enumerate() {
            *register = V::of(start, place);
        }
        let mut next = 0;
        while let Some(&input) = change.on.get(next) {
            next += change.stride;
            let row = &rows[usize::from(input) * tiles + tile];
            for (place, register) in registers.iter_mut().enumerate() {
                *register = register.add(V::of(row, place));
            }
        }
        let mut next = 0;
        while let Some(&input) = change.off.get(next) {
            next += change.stride;
            let row = &rows[usize::from(input) * tiles + tile];
            for (place, register) in registers.iter_mut().enumerate() {
                *register = register.sub(V::of(row, place));
            }
        }
        let sums = &mut sums.as_chunks_mut::<BLOCKS>().0[tile];
        for (place, register) in registers.into_iter().enumerate() {
            register.put(sums, place);
        }
    }
}

/// A bias on the scale of a product of two numbers.
#[inline(always)]
fn widened(bias: i16) -> i32 {
    i32::from(bias) << SCALE_BITS
}

/// The output of a network with one hidden layer, given that layer's values.
#[inline(always)]
fn output_of_first<V: Vector, const ONE: usize>(network: &IntegerNetwork, first: &[Block]) -> i32 {
    let mut products = V::no_sums();
    for (values, weights) in first.chunks_exact(1).zip(network.next.chunks_exact(1)) {
        for place in 0..ONE {
            products = V::of(values, place).dot(V::of(weights, place), products);
        }
    }
    let mut parts = [0; GROUP];
    V::store_sums(products, &mut parts);
    let mut total = widened(network.later[network.shape.first]);
    for &part in &parts[..V::UNITS / 2] {
        total = total.wrapping_add(part);
    }
    total
}

/// The output of a network with two hidden layers. It fills in the second's values.
#[inline(always)]
fn output_of_second<V: Vector, const ONE: usize, const TWO: usize>(
    network: &IntegerNetwork,
    first: &[Block],
    second: &mut [i16; WIDEST_SECOND],
) -> i32 {
    let shape = network.shape;
    let to_output = &network.later[shape.second_count()..];
    let mut total = widened(to_output[shape.second]);
    // Each group has a block of weights for every two units of the first layer, and then its biases.
    for group in 0..shape.second / GROUP {
        let weights = &network.next[group * (shape.first / 2 + 1)..];
        let sums = group_sums::<V, ONE, TWO>(first, weights);
        let biases = &weights[shape.first / 2].0;
        let values = &mut second[group * GROUP..][..GROUP];
        let to_output = &to_output[group * GROUP..][..GROUP];
        for unit in 0..GROUP {
            let sum =
                sums[unit].wrapping_add(sums[GROUP + unit]).wrapping_add(widened(biases[unit]));
            let value = (sum >> SCALE_BITS).clamp(0, i16::MAX.into());
            values[unit] = value as i16;
            total = total.wrapping_add(value * i32::from(to_output[unit]));
        }
    }
    total
}

/// The weighted sums of one group of the second layer, in two halves that do not wait for each other.
#[inline(always)]
fn group_sums<V: Vector, const ONE: usize, const TWO: usize>(
    first: &[Block],
    weights: &[Block],
) -> [i32; 2 * GROUP] {
    let mut registers = [V::no_sums(); TWO];
    for (values, weights) in first.iter().zip(weights.as_chunks::<{ BLOCK / 2 }>().0) {
        let pairs = values.0.as_chunks::<2>().0;
        for (pairs, weights) in pairs.as_chunks::<2>().0.iter().zip(weights.as_chunks::<2>().0) {
            for (place, sums) in registers.iter_mut().enumerate() {
                *sums = V::repeated(pairs[place / ONE]).dot(V::of(weights, place), *sums);
            }
        }
    }
    let mut halves = [0; _];
    for (place, sums) in registers.into_iter().enumerate() {
        V::store_sums(sums, &mut halves[place * V::UNITS / 2..]);
    }
    halves
}
