//! Well sums. A well cell is empty between two filled cells, and its shaft is the run of empty
//! cells from there down.

use tetris_core::Size;

use super::Stacks;
use crate::lanes::Lanes;

impl<V: Lanes> Stacks<V> {
    #[inline(always)]
    pub(crate) fn cumulative_wells(&self, width: usize) -> V {
        self.well_depths::<false>(width)
    }

    #[inline(always)]
    pub(crate) fn well_shafts(&self, width: usize) -> V {
        if V::BITS > 8 || !V::LOOKS_UP_QUICKLY {
            return self.well_depths::<true>(width);
        }
        let mut sum = V::splat(0);
        for x in 0..width {
            sum = sum + self.well_and_shaft(x, width).1.triangles();
        }
        sum
    }

    #[inline(always)]
    fn well_and_shaft(&self, x: usize, width: usize) -> (V, V) {
        let column = self.columns[x];
        let sides =
            self.column_or_wall(x.wrapping_sub(1), width) & self.column_or_wall(x + 1, width);
        let well = sides & !column;
        // Taking away a well cell borrows all the way down its run of empty cells.
        (well, ((column - well) | sides) & !column)
    }

    /// Sums the depth to the shaft's bottom: from each well cell, or from `EVERY` shaft cell.
    #[inline(always)]
    fn well_depths<const EVERY: bool>(&self, width: usize) -> V {
        const PAIRS: usize = Size::MAX.width() / 2;
        // Shafts of adjacent columns never share a row, so two columns share one word. `open` has
        // the cells whose shaft goes on below them.
        let mut deep = [V::splat(0); PAIRS];
        let mut open = [V::splat(0); PAIRS];
        for x in 0..width {
            let (well, shaft) = self.well_and_shaft(x, width);
            deep[x / 2] = deep[x / 2] | if EVERY { shaft } else { well };
            open[x / 2] = open[x / 2] | (shaft & !self.columns[x] >> 1);
        }
        // A round takes the cells that are deeper than 0, 1 and so on to 6. Each set lies within
        // the last, so the seven add up to three binary digits without a carry, and need three
        // counts.
        let mut sum = V::splat(0);
        loop {
            let mut digits = [V::splat(0); 3];
            let mut left = V::splat(0);
            for pair in 0..width.div_ceil(2) {
                // Where the shaft goes on for at least one, two and four more cells.
                let top = deep[pair];
                let one = open[pair];
                let two = one & one >> 1;
                let four = two & two >> 2;
                let three = two & two >> 1;
                let five = four & four >> 1;
                let six = four & four >> 2;
                deep[pair] = top & four & four >> 3;
                open[pair] = one >> 7;
                let twos = one ^ three ^ five;
                let ones = top & !(twos ^ two ^ four ^ six);
                digits = [
                    digits[0] + ones.tally(),
                    digits[1] + (top & twos).tally(),
                    digits[2] + (top & three).tally(),
                ];
                left = left | deep[pair];
            }
            sum = sum + digits[0].total() + (digits[1].total() << 1) + (digits[2].total() << 2);
            if !left.any() {
                return sum;
            }
        }
    }
}
