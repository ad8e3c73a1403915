//! How often the intervals and the sequential test are wrong, in simulation.

use tetris_core::Stream;
use tetris_versus::*;

/// The half points of a pair of games. With chance `alike`, the second ends as the first did.
fn pair(stream: &mut Stream, elo: f64, alike: f64) -> usize {
    const DRAWS: f64 = 0.1;
    let rate = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
    let game =
        |luck: f64| usize::from(luck < rate - DRAWS / 2.0) + usize::from(luck < rate + DRAWS / 2.0);
    let first = game(stream.unit());
    first + if stream.unit() < alike { first } else { game(stream.unit()) }
}

#[test]
fn the_sequential_test_errs_about_once_in_twenty() {
    let sprt = Sprt::new(0.0, 80.0).unwrap();
    let mut stream = Stream::new(0, "test", 0);
    for (elo, wrong) in [(0.0, Hypothesis::Higher), (80.0, Hypothesis::Lower)] {
        for alike in [0.0, 0.7] {
            let verdict = |_| {
                let mut pairs = [0; 5];
                loop {
                    pairs[pair(&mut stream, elo, alike)] += 1;
                    if let Some(verdict) = sprt.verdict(pairs) {
                        return verdict;
                    }
                }
            };
            let errors = (0..2000).map(verdict).filter(|&verdict| verdict == wrong).count();
            println!("{elo} Elo, {alike} alike: {errors} of 2,000 wrong");
            assert!((50..=120).contains(&errors), "{errors} of 2,000 at {elo} Elo");
        }
    }
}

#[test]
fn win_rates_cover_the_truth_even_if_a_pairs_games_agree() {
    let mut stream = Stream::new(0, "test", 0);
    for (elo_lead, alike) in [(0.0, 0.0), (0.0, 1.0), (200.0, 0.0), (200.0, 0.7)] {
        let covers = |_: &i32| {
            let mut pairs = [0; 5];
            (0..50).for_each(|_| pairs[pair(&mut stream, elo_lead, alike)] += 1);
            let rate = WinRate::of(pairs);
            (elo(rate.low)..=elo(rate.high)).contains(&elo_lead)
        };
        let covered = (0..2000).filter(covers).count();
        assert!((1860..1980).contains(&covered), "{covered} of 2,000");
    }
}
