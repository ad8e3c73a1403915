//! The first layer's weights, in blocks of a fixed number of lanes, whose sums stay in registers.

use crate::{Input, Lane, Network, lane::one_at_a_time};

/// Evaluates `$work` with `$rows` in the largest blocks that divide the network's first layer.
macro_rules! by_blocks {
    ($network:expr, |$rows:ident| $work:expr) => {
        match $network.layers[0].width {
            // A page's visitors would wait for each copy of the work.
            width if cfg!(target_family = "wasm") => by_blocks!(1, width, $network, $rows, $work),
            // The usual layers are one block, and then finding a row takes no product.
            4 => by_blocks!(4, 1, $network, $rows, $work),
            3 => by_blocks!(3, 1, $network, $rows, $work),
            width if width % 4 == 0 => by_blocks!(4, width / 4, $network, $rows, $work),
            width if width % 2 == 0 => by_blocks!(2, width / 2, $network, $rows, $work),
            width => by_blocks!(1, width, $network, $rows, $work),
        }
    };
    ($lanes:literal, $blocks:expr, $network:expr, $rows:ident, $work:expr) => {{
        let $rows = $crate::rows::Rows::<$lanes>::of($network, $blocks);
        $work
    }};
}
pub(crate) use by_blocks;

#[derive(Clone, Copy)]
pub(crate) struct Rows<'a, const N: usize> {
    all: &'a [[Lane; N]],
    /// In each row.
    pub(crate) blocks: usize,
}

impl<'a, const N: usize> Rows<'a, N> {
    #[inline(always)]
    pub(crate) fn of(network: &'a Network, blocks: usize) -> Self {
        Self { all: network.lanes.as_chunks().0, blocks }
    }

    /// One block of the total of `parts` and of what `input` adds.
    #[inline(always)]
    pub(crate) fn sum<const PARTS: usize>(
        self,
        block: usize,
        parts: [&[Lane]; PARTS],
        input: Input<'_>,
    ) -> [Lane; N] {
        let mut sum = Self::total_of(parts, block);
        self.add(&mut sum, block, input);
        sum
    }

    #[inline(always)]
    pub(crate) fn total_of<const PARTS: usize>(parts: [&[Lane]; PARTS], block: usize) -> [Lane; N] {
        let mut sum = [Lane::ZERO; N];
        for part in parts {
            add_block(&mut sum, &part.as_chunks().0[block], 1.0);
        }
        sum
    }

    #[inline(always)]
    pub(crate) fn add(self, sum: &mut [Lane; N], block: usize, input: Input<'_>) {
        one_at_a_time();
        self.add_ones(sum, block, input.ones);
        self.add_values(sum, block, input);
    }

    /// As [`Rows::add`] for two sums, whose rows are taken in turn as far as both have any.
    #[inline(always)]
    pub(crate) fn add_two(
        self,
        [one, other]: &mut [[Lane; N]; 2],
        block: usize,
        [first, second]: [Input<'_>; 2],
    ) {
        one_at_a_time();
        let both = first.ones.len().min(second.ones.len());
        for i in 0..both {
            add_block(one, self.row(first.ones[i].into(), block), 1.0);
            add_block(other, self.row(second.ones[i].into(), block), 1.0);
        }
        self.add_ones(one, block, &first.ones[both..]);
        self.add_ones(other, block, &second.ones[both..]);
        if (first.first, first.values.len()) != (second.first, second.values.len()) {
            self.add_values(one, block, first);
            return self.add_values(other, block, second);
        }
        for i in 0..first.values.len() {
            let row = self.row(first.first + i, block);
            add_block(one, row, first.values[i]);
            add_block(other, row, second.values[i]);
        }
    }

    #[inline(always)]
    fn row(self, input: usize, block: usize) -> &'a [Lane; N] {
        &self.all[input * self.blocks + block]
    }

    #[inline(always)]
    fn add_ones(self, sum: &mut [Lane; N], block: usize, ones: &[u16]) {
        for &one in ones {
            add_block(sum, self.row(one.into(), block), 1.0);
        }
    }

    #[inline(always)]
    fn add_values(self, sum: &mut [Lane; N], block: usize, input: Input<'_>) {
        for (i, &value) in input.values.iter().enumerate() {
            add_block(sum, self.row(input.first + i, block), value);
        }
    }
}

#[inline(always)]
fn add_block<const N: usize>(sum: &mut [Lane; N], row: &[Lane; N], factor: f32) {
    // Written out, since the compiler may vectorise a loop across the lanes, with gathers.
    macro_rules! each {
        ($($i:literal)*) => {$(
            if $i < N {
                sum[$i % N] += row[$i % N] * factor;
            }
        )*};
    }
    each!(0 1 2 3);
}

/// `*to = block`, lane by lane. Stored at once, its vectors may be cut across the lanes.
#[inline(always)]
pub(crate) fn store<const N: usize>(block: [Lane; N], to: &mut [Lane; N]) {
    for i in 0..N {
        one_at_a_time();
        to[i] = block[i];
    }
}
