//! Random boards for property tests.

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use crate::Grid;

/// Seeded settings for a quick suite. `PROPTEST_CASES` asks for more cases.
pub fn config() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Default::default() }
}

/// Boards of every size under both rules: low and tall, sparse and about to clear, with holes and
/// floating cells, but no full row.
pub fn grids() -> impl Strategy<Value = Grid> {
    let sizes = prop_oneof![
        Just((10, 20)),
        Just((10, 10)),
        Just((8, 15)),
        (4..=16usize, 4..=40usize),
        (4..=16usize, 4..=40usize),
    ];
    let densities = prop_oneof![Just(0.3), Just(0.8), Just(0.97), Just(1.0)];
    (sizes, any::<bool>(), densities).prop_flat_map(|((width, height), after_clear, density)| {
        let cells = vec(prop::bool::weighted(density), width * height);
        (cells, 0..=height + 2, vec(0..6usize, width), 0..width).prop_map(
            move |(cells, level, dips, gap)| {
                let mut grid = Grid::new(width, height, after_clear);
                for (y, row) in grid.rows[..height].iter_mut().enumerate() {
                    for (x, cell) in row.iter_mut().enumerate() {
                        *cell = y + dips[x] < level && cells[y * width + x];
                    }
                    if !row.contains(&false) {
                        row[gap] = false;
                    }
                }
                grid
            },
        )
    })
}
