//! The flood fill and the encodings against plain code.

use std::collections::BTreeSet;

use proptest::{collection::vec, prelude::*};
use tetris_hatetris::*;
use tetris_hatetris_moves::MoveGenerator;
use tetris_oracle::{config, hatetris as plain};

/// Messy ones, and ones whose rows are about to clear. No row below the top is empty, as in a game.
fn wells() -> impl Strategy<Value = Well> {
    let row = prop_oneof![
        prop::array::uniform10(prop::bool::weighted(0.25)),
        (0..10usize, 1..5usize)
            .prop_map(|(gap, width)| std::array::from_fn(|x| !(gap..gap + width).contains(&x))),
    ];
    vec(row, 0..=16).prop_map(|mut rows| {
        rows.retain(|row| row.contains(&true));
        Well::from_fn(|x, y| rows.get(y).is_some_and(|row| row[x]))
    })
}

fn cells(well: &Well) -> plain::Well {
    (0..160)
        .map(|cell| (cell % 10, cell / 10))
        .filter(|&(x, y)| well.is_filled(x as usize, y as usize))
        .collect()
}

fn keys() -> impl Strategy<Value = Vec<Key>> {
    vec(prop::sample::select(vec![Key::Left, Key::Right, Key::Down, Key::Down, Key::Turn]), 1..200)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn every_kernel_finds_each_outcome_and_the_least_height(wells in vec(wells(), 1..4), piece in 0..7usize) {
        let piece = Piece::ALL[piece];
        let expected: Vec<_> = wells.iter().map(|well| plain::outcomes(&cells(well), piece.letter())).collect();
        for kernel in Kernel::available() {
            let mut generator = MoveGenerator::new(kernel);
            generator.generate(&wells);
            for (lane, expected) in expected.iter().enumerate() {
                let mut found = BTreeSet::new();
                generator.each_child(lane, piece, |well| {
                    found.insert(cells(&well));
                });
                prop_assert!(found.iter().eq(expected.iter().filter(|well| plain::height(well) <= 16)));
                let mut clears = BTreeSet::new();
                generator.each_clear(lane, piece, |well| {
                    clears.insert(cells(&well));
                });
                let before = wells[lane].cells() as usize;
                prop_assert!(clears.iter().eq(found.iter().filter(|well| well.len() < before)));
                prop_assert_eq!(generator.can_clear(lane, piece), !clears.is_empty());
                prop_assert_eq!(Some(generator.least_height(lane, piece) as i32), expected.iter().map(plain::height).min());
            }
        }
    }

    #[test]
    fn the_enemy_deals_as_its_three_rules_say(well in wells(), rarity in 5..200i32) {
        let visits = |well: &plain::Well| {
            let sum: i32 = well.iter().map(|(x, y)| 7 * x * x + y * y * (x + 3)).sum();
            if plain::height(well) <= 16 && sum % rarity < 2 { 1 + (sum % 2) as u32 } else { 0 }
        };
        let mut generator = MoveGenerator::new(Kernel::fastest());
        generator.generate(&[well]);
        prop_assert_eq!(generator.dealt_piece(0, |well| visits(&cells(well))).letter(), plain::dealt(&cells(&well), visits));
    }

    #[test]
    fn keys_lead_to_each_outcome(picks in vec(any::<prop::sample::Index>(), 1..16)) {
        let mut game = Game::new(Enemy::Hatetris);
        for pick in picks {
            let outcomes = game.outcomes();
            let Some(goal) = (!outcomes.is_empty()).then(|| *pick.get(&outcomes)) else { break };
            for key in game.route(&goal).unwrap() {
                game.press(key);
            }
            prop_assert_eq!(game.well(), &goal);
        }
    }

    #[test]
    fn each_encoding_reads_back_with_at_most_one_move_more(keys in keys()) {
        let replay = Replay::from([&[Key::Left; 9], &keys[..]].concat());
        for text in [replay.letters(), replay.hex(), replay.base65536(), replay.base2048()] {
            let read: Replay = format!("  {text}\r\n").parse().unwrap();
            prop_assert!(read.keys().starts_with(replay.keys()) && read.keys().len() <= replay.keys().len() + 1);
        }
    }
}
