//! Times the first perfect clear of a game: eleven pieces from bags, on the empty board.
//!
//! Each queue gets a fresh solver, so that none gains from the ones before it.

use std::time::Instant;

use tetris_guideline::{Field, Game, RuleSet};
use tetris_pc::{Goal, PcError, Solver};

fn main() -> Result<(), PcError> {
    let rules = RuleSet::default().with_previews(10).expect("that is in range");
    let goal = Goal::default().with_lines(4);
    let mut times = Vec::new();
    for number in 0..1000 {
        let queue = Game::new(rules.clone(), 0, number).situation().queue.clone();
        let started = Instant::now();
        let solution = Solver::new(&rules).solve(&Field::EMPTY, None, &queue, &goal)?;
        times.push(started.elapsed());
        assert!(solution.is_some(), "{queue:?} has no perfect clear");
    }
    times.sort();
    let mean = times.iter().sum::<std::time::Duration>() / times.len() as u32;
    println!(
        "mean {mean:?}, median {:?}, longest {:?}",
        times[times.len() / 2],
        times[times.len() - 1]
    );
    Ok(())
}
