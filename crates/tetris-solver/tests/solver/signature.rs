//! Numbers that say whether a change altered the search. Tuning must leave them alone.
//!
//! Each hashes the serialised beam after every step, so they also pin the form of a checkpoint.

use serde::Serialize;
use tetris_agents::{Board, Brain, Kernel, Piece, Size};
use tetris_hatetris::{Enemy, Well};
use tetris_solver::{Beam, Hatetris, Puzzle, Sequence, Step};

/// How far a search goes.
struct Extent {
    width: usize,
    depth: usize,
}

fn sign<P: Puzzle<Position: Serialize>>(
    signature: &mut crc32fast::Hasher,
    puzzle: &P,
    start: P::Position,
    extent: Extent,
) {
    let mut beam = Beam::new(&[start]);
    while beam.depth() < extent.depth
        && beam.advance(puzzle, extent.width, || false) == Step::Deeper
    {
        signature.update(&postcard::to_stdvec(&beam).unwrap());
    }
}

#[test]
fn the_hatetris_search_has_its_signature_on_every_kernel() {
    for kernel in Kernel::available() {
        let mut signature = crc32fast::Hasher::new();
        for (name, enemy, extent) in [
            ("well-weights", Enemy::Hatetris, Extent { width: 100, depth: 200 }),
            ("well-planner", Enemy::Mild, Extent { width: 50, depth: 200 }),
            // Wide enough for the parents to be expanded in two waves.
            ("well-weights", Enemy::Hatetris, Extent { width: 9000, depth: 5 }),
        ] {
            let puzzle = Hatetris::new(&Brain::find(name).unwrap(), enemy, kernel).unwrap();
            sign(&mut signature, &puzzle, Well::default(), extent);
        }
        assert_eq!(signature.finalize(), 1_560_056_032, "{kernel}");
    }
}

#[test]
fn the_search_by_networks_has_its_signature_on_every_kernel() {
    let brain = Brain::find("wellnet").unwrap();
    for kernel in Kernel::available() {
        let mut signature = crc32fast::Hasher::new();
        let puzzle = Hatetris::new(&brain, Enemy::Hatetris, kernel).unwrap();
        sign(&mut signature, &puzzle, Well::default(), Extent { width: 100, depth: 200 });
        assert_eq!(signature.finalize(), 371_478_311, "{kernel}");
    }
}

#[test]
fn the_search_of_a_fixed_sequence_has_its_signature() {
    let brain = Brain::find("dt-20").unwrap();
    let puzzle = Sequence::new(&brain, Size::default(), Piece::ALL.repeat(5), Kernel::fastest());
    let mut signature = crc32fast::Hasher::new();
    sign(&mut signature, &puzzle.unwrap(), Board::default(), Extent { width: 40, depth: 35 });
    assert_eq!(signature.finalize(), 329_411_545);
}
