//! Each thread's room for running networks, so that a move allocates nothing.

use std::cell::Cell;

use tetris_nn::Scratch;

thread_local!(static SPARE: Cell<Scratch> = const { Cell::new(Scratch::new()) });

pub(crate) fn with_scratch<T>(work: impl FnOnce(&mut Scratch) -> T) -> T {
    let mut scratch = SPARE.take();
    let result = work(&mut scratch);
    SPARE.set(scratch);
    result
}
