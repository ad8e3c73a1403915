//! Counting the sequences of placements for a queue, which tests and times a move generator.

use tetris_core::Piece;

use crate::{Field, Generator};

/// Fields that are played on together: enough to fill the lanes, and their children fit the cache.
const BATCH: usize = 32;

impl Generator {
    /// The number of ways to place `queue` in order, starting from each of `fields`, with no hold
    /// and no lock out. The last piece's moves are counted and not played, and nothing is cached.
    ///
    /// ```
    /// use tetris_guideline::{Field, Generator, Piece};
    ///
    /// assert_eq!(Generator::default().perft(&[Field::EMPTY], &[Piece::I, Piece::O]), 153);
    /// ```
    pub fn perft(&self, fields: &[Field], queue: &[Piece]) -> u64 {
        self.perft_in(fields, queue, &mut vec![Vec::new(); queue.len()])
    }

    /// Adds to `children` what each move of `piece` makes of each of `fields`.
    pub fn children(&self, fields: &[Field], piece: Piece, children: &mut Vec<Field>) {
        let first = children.len();
        self.each(
            fields,
            piece,
            #[inline(always)]
            |number, next| {
                children.push(fields[number]);
                let last = children.len() - 1;
                children[last].fill(next.location);
            },
        );
        // Rows are cleared in a pass of their own. Loading a whole field just after storing single
        // columns of it would stall the CPU.
        for child in &mut children[first..] {
            child.clear_rows();
        }
    }

    /// `levels` has room for the fields after each piece.
    fn perft_in(&self, fields: &[Field], queue: &[Piece], levels: &mut [Vec<Field>]) -> u64 {
        match (queue, levels) {
            (&[piece], _) => self.count(fields, piece),
            (&[piece, ref later @ ..], [children, levels @ ..]) => {
                let mut count = 0;
                for batch in fields.chunks(BATCH) {
                    children.clear();
                    self.children(batch, piece, children);
                    count += self.perft_in(children, later, levels);
                }
                count
            }
            _ => fields.len() as u64,
        }
    }
}
