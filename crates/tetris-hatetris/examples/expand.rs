//! Times the enemy's choice and the children of wells, without rating them. Build it with `--release`.

use std::{collections::BTreeSet, hint::black_box, time::Instant};

use tetris_hatetris::{Kernel, Well};
use tetris_hatetris_moves::{LANES, MoveGenerator};

fn expand(generator: &mut MoveGenerator, wells: &[Well], mut each: impl FnMut(Well)) {
    for wells in wells.chunks(LANES) {
        generator.generate(wells);
        for lane in 0..wells.len() {
            generator.each_child(lane, generator.worst_piece(lane), &mut each);
        }
    }
}

/// Wells as a search meets them: the lowest 10,000 after each of the first 14 pieces.
fn typical_wells(generator: &mut MoveGenerator) -> Vec<Well> {
    let mut lowest = vec![Well::default()];
    let mut all = Vec::new();
    for _ in 0..14 {
        let mut by_height = BTreeSet::new();
        expand(generator, &lowest, |well| {
            by_height.insert((well.height(), well));
        });
        lowest = by_height.into_iter().take(10_000).map(|(_, well)| well).collect();
        all.extend(&lowest);
    }
    all
}

fn main() {
    let mut generator = MoveGenerator::new(Kernel::fastest());
    let wells = typical_wells(&mut generator);
    let started = Instant::now();
    let mut children = 0;
    expand(&mut generator, &wells, |well| {
        black_box(well);
        children += 1;
    });
    let rate = wells.len() as f64 / started.elapsed().as_secs_f64();
    println!("{rate:.0} wells a second, with {} children each", children / wells.len());
}
