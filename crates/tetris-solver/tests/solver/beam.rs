//! The beam, on a toy and on HATETRIS.

use tetris_agents::{Brain, Kernel};
use tetris_hatetris::{Enemy, Well};
use tetris_solver::*;

fn puzzle(name: &str, enemy: Enemy, kernel: Kernel) -> Hatetris {
    Hatetris::new(&Brain::find(name).unwrap(), enemy, kernel).unwrap()
}

fn searched(puzzle: &Hatetris, width: usize, depth: usize) -> Beam<Well> {
    let mut beam = Beam::new(&[Well::default()]);
    while beam.depth() < depth && beam.advance(puzzle, width, || false) == Step::Deeper {}
    beam
}

fn bytes(beam: &Beam<Well>) -> Vec<u8> {
    postcard::to_stdvec(beam).unwrap()
}

#[test]
fn threads_and_a_stop_change_nothing() {
    for name in ["well-weights", "wellnet"] {
        check_threads_and_a_stop(&puzzle(name, Enemy::Hatetris, Kernel::fastest()));
    }
}

fn check_threads_and_a_stop(puzzle: &Hatetris) {
    let on = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    // Wide enough for a second wave.
    let whole = on(1).install(|| searched(puzzle, 9000, 6));
    let mut beam = on(3).install(|| searched(puzzle, 9000, 5));
    let asked = std::cell::Cell::new(false);
    assert_eq!(beam.advance(puzzle, 9000, || asked.replace(true)), Step::Stopped);
    let mut beam: Beam<Well> = postcard::from_bytes(&bytes(&beam)).unwrap();
    assert!(beam.is_sound() && beam.advance(puzzle, 9000, || false) == Step::Deeper);
    assert!(beam.width() == 9000 && bytes(&beam) == bytes(&whole));
}

#[test]
fn every_kernel_finds_the_same_line_and_the_rules_confirm_it() {
    for name in ["well-planner", "well-weights", "wellnet"] {
        let portable = puzzle(name, Enemy::Hatetris, Kernel::PORTABLE);
        let beam = searched(&portable, 100, 60);
        let game = portable.game(beam.best()).unwrap();
        assert!(
            game.lines() > 10 && 10 * game.lines() as i64 == Beam::cleared(beam.best()),
            "{name}"
        );
        for kernel in Kernel::available() {
            assert!(
                bytes(&searched(&puzzle(name, Enemy::Hatetris, kernel), 100, 60)) == bytes(&beam)
            );
        }
    }
}

#[test]
fn a_line_that_has_had_a_well_gets_another_piece_but_not_from_the_mild_enemy() {
    let start = Well::default();
    let seen = tetris_hatetris::Game::new(Enemy::Mild).outcomes()[0];
    // The beam does not ask whether these are moves: the well comes round again after five.
    let line = [seen, start, start, start, start];
    for (enemy, has_it) in [(Enemy::Mild, true), (Enemy::Hatetris, false)] {
        let puzzle = puzzle("well-weights", enemy, Kernel::fastest());
        let mut beam = Beam::new(&line);
        beam.advance(&puzzle, 1, || false);
        let child = beam.leading()[5];
        assert_eq!(tetris_hatetris::Game::new(Enemy::Mild).outcomes().contains(&child), has_it);
    }
}

/// A number, from which a move leads to the next two. Each depth has one more than the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Number(u64);

impl Position for Number {
    fn cells(&self) -> u32 {
        0
    }

    fn key(&self) -> u64 {
        self.0
    }
}

/// It ends at this depth.
struct Counting(usize);

impl Puzzle for Counting {
    type Position = Number;

    fn expand(
        &self,
        depth: usize,
        parents: &[Number],
        _: &dyn Fn(usize, &Number) -> u32,
        child: &mut dyn FnMut(usize, Number, f32),
    ) {
        for (parent, number) in parents.iter().enumerate().filter(|_| depth < self.0) {
            (1..=2)
                .for_each(|step| child(parent, Number(number.0 + step), (number.0 + step) as f32));
        }
    }
}

#[test]
fn duplicates_are_merged_and_the_best_are_kept() {
    let mut beam = Beam::new(&[Number(0)]);
    let mut widths = Vec::new();
    while beam.advance(&Counting(10), 6, || false) == Step::Deeper {
        widths.push(beam.width());
    }
    assert_eq!(widths, [2, 3, 4, 5, 6, 6, 6, 6, 6, 6]);
    assert!(beam.leading().into_iter().eq((0..=20).step_by(2).map(Number)));
}

#[test]
#[expect(deprecated, reason = "the released method must keep its meaning")]
fn the_released_step_gives_the_three_outcomes_as_before() {
    let mut beam = Beam::new(&[Number(0); 10]);
    assert_eq!(beam.step(&Counting(10), 6, || true), None);
    assert_eq!(beam.step(&Counting(10), 6, || false), Some(true));
    assert_eq!(beam.step(&Counting(10), 6, || false), Some(false));
}

#[test]
fn a_game_of_ten_thousand_pieces_keeps_little_but_its_one_line() {
    let mut beam = Beam::new(&[Number(0)]);
    while beam.advance(&Counting(10_000), 50, || false) == Step::Deeper {}
    assert_eq!((beam.depth(), beam.width()), (10_000, 50));
    // With all its layers whole, it would have room for no beam at all.
    let memory = 30_000_000;
    let room_at_first = Beam::new(&[Number(0)]).width_within(memory);
    assert!(beam.width_within(memory) > room_at_first * 9 / 10);
}

/// Its rough scores like large numbers, and its full ones like small numbers.
struct Fickle;

impl Puzzle for Fickle {
    type Position = Number;

    fn expand(
        &self,
        _: usize,
        _: &[Number],
        _: &dyn Fn(usize, &Number) -> u32,
        child: &mut dyn FnMut(usize, Number, f32),
    ) {
        for number in 0..100 {
            child(0, Number(number), number as f32);
        }
    }

    fn shortlist(&self) -> Option<usize> {
        Some(4)
    }

    fn rate(&self, numbers: &[Number], scores: &mut [f32]) {
        for (number, score) in numbers.iter().zip(scores) {
            *score = -(number.0 as f32);
        }
    }
}

#[test]
fn full_scores_choose_among_the_children_that_rough_ones_have_listed() {
    let mut beam = Beam::new(&[Number(0)]);
    beam.advance(&Fickle, 5, || false);
    assert_eq!((beam.width(), beam.leading()[1]), (5, Number(80)));
}
