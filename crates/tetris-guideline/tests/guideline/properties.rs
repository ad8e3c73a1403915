//! The flood fill against a plain search, on messy fields of every height.

use std::collections::BTreeSet;

use proptest::{collection::vec, prelude::*};
use tetris_core::{Board, Size};
use tetris_guideline::*;
use tetris_oracle::{config, modern, sites};

fn fields() -> impl Strategy<Value = modern::Rows> {
    let heights = prop_oneof![4 => 0..=13usize, 3 => 14..=27usize, 1 => 28..=40usize];
    (heights, prop_oneof![Just(0.12), Just(0.25), Just(0.4)]).prop_flat_map(|(height, density)| {
        vec(prop::array::uniform10(prop::bool::weighted(density)), height).prop_map(|mut rows| {
            rows.resize(40, [false; 10]);
            rows
        })
    })
}

fn field_of(rows: &modern::Rows) -> Field {
    let mut board = Board::new(Size::new(10, 40).unwrap());
    for (y, row) in rows.iter().enumerate() {
        (0..10).filter(|&x| row[x]).for_each(|x| board.fill(x, y).unwrap());
    }
    Field::from_board(&board).unwrap()
}

fn locked(next: Move) -> modern::Locked {
    let mut cells = next.location.cells().map(|(x, y)| (x.into(), y.into()));
    cells.sort_unstable();
    (cells, next.spin as u8)
}

/// Any combination of the settings that decide a piece's moves: as a generator, and for the oracle.
fn movements() -> impl Strategy<Value = (RuleSet, bool, sites::Choices)> {
    use prop::sample::select;
    let kicks = select(&["srs", "srs+", "botris"][..]);
    let half_turns = select(&["none", "tetrio", "jstris"][..]);
    let spins = select(&["t-corners", "all-mini", "immobile"][..]);
    let higher = select(&["one-row", "never", "after-clear"][..]);
    (kicks, half_turns, spins, 18..=22, higher, any::<bool>()).prop_map(
        |(kicks, half_turns, spins, row, higher, is_after_clear)| {
            let text = format!(
                "spins = '{spins}'\n[movement]\nkicks = '{kicks}'\nhalf-turns = '{half_turns}'\n\
                 spawn-row = {row}\nhigher-spawn = '{higher}'"
            );
            let highest = match higher {
                "one-row" => row + 1,
                "after-clear" if is_after_clear => 39,
                _ => row,
            };
            let choices =
                sites::Choices { kicks, half_turns, spins, spawn_rows: (row..=highest).collect() };
            (RuleSet::from_toml(&text).unwrap(), is_after_clear, choices)
        },
    )
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn every_kernel_finds_each_placement_once(all in vec(fields(), 1..7), piece in prop_oneof![Just(6), 0..7usize], higher in any::<bool>()) {
        let piece = Piece::ALL[piece];
        let fields: Vec<Field> = all.iter().map(field_of).collect();
        let spawn_rows = &[19, 20][..1 + usize::from(higher)];
        let expected: Vec<_> = all.iter().map(|rows| modern::placements(rows, piece.letter(), spawn_rows)).collect();
        for kernel in Kernel::available() {
            let generator = Generator::new(kernel).with_higher_spawn(higher);
            let mut found = vec![Vec::new(); fields.len()];
            generator.each(&fields, piece, |number, next| found[number].push(next));
            for ((found, expected), field) in found.iter().zip(&expected).zip(&fields) {
                prop_assert_eq!(found, &generator.moves(field, piece));
                prop_assert_eq!(found.len(), expected.len());
                prop_assert_eq!(&found.iter().copied().map(locked).collect::<BTreeSet<_>>(), expected);
                prop_assert!(found.iter().all(|next| next.location == next.location.canonical()));
            }
            let distinct = |placements: &BTreeSet<modern::Locked>| placements.iter().map(|(cells, _)| cells).collect::<BTreeSet<_>>().len() as u64;
            prop_assert_eq!(generator.with_spins(false).count(&fields, piece), expected.iter().map(distinct).sum::<u64>());
        }
    }

    #[test]
    fn under_any_rules_every_kernel_finds_each_placement_once(all in vec(fields(), 4..6), piece in 0..7usize, (rules, is_after_clear, choices) in movements()) {
        let piece = Piece::ALL[piece];
        let fields: Vec<Field> = all.iter().map(field_of).collect();
        let expected: Vec<_> = all.iter().map(|rows| sites::placements(rows, piece.letter(), &choices)).collect();
        for kernel in Kernel::available() {
            let generator = rules.generator(kernel).after_clear(is_after_clear);
            let mut found = vec![Vec::new(); fields.len()];
            generator.each(&fields, piece, |number, next| found[number].push(next));
            for ((found, expected), field) in found.iter().zip(&expected).zip(&fields) {
                prop_assert_eq!(found, &generator.moves(field, piece));
                prop_assert_eq!(found.len(), expected.len());
                prop_assert_eq!(&found.iter().copied().map(locked).collect::<BTreeSet<_>>(), expected);
            }
        }
    }

    #[test]
    fn under_any_rules_a_moves_keys_lead_to_it(rows in fields(), piece in 0..7usize, (rules, is_after_clear, _) in movements(), pick in any::<prop::sample::Index>()) {
        let (field, piece) = (field_of(&rows), Piece::ALL[piece]);
        let generator = rules.generator(Kernel::fastest()).after_clear(is_after_clear);
        let moves = generator.moves(&field, piece);
        let spins = moves.iter().filter(|next| next.spin != Spin::None).take(2);
        for &goal in spins.chain((!moves.is_empty()).then(|| pick.get(&moves))) {
            let start = generator.steer(&field, piece).unwrap();
            let end = generator.route(&field, goal).unwrap().into_iter().try_fold(start, |piece, input| piece.pressed(&field, input));
            prop_assert_eq!(end.map(|end| end.dropped(&field)), Some(goal));
        }
    }

    #[test]
    fn under_any_rules_a_resting_piece_is_legal_just_if_it_is_generated(rows in fields(), piece in 0..7usize, (rules, _, _) in movements()) {
        let (field, piece) = (field_of(&rows), Piece::ALL[piece]);
        let situation = Situation { field, queue: vec![piece], ..Situation::default() };
        let moves = rules.moves(&situation);
        let places = Facing::ALL.into_iter().flat_map(|facing| (0..10).map(move |x| Location { piece, facing, x, y: 37 }));
        for location in places.filter(|&high| field.fits(high)).map(|high| field.dropped(high)) {
            let is_plain = moves.contains(&Move { location: location.canonical(), spin: Spin::None });
            match rules.resolve(&situation, Move { location, spin: Spin::None }) {
                Ok(resolved) => prop_assert!(moves.contains(&resolved)),
                Err(_) => prop_assert!(!is_plain),
            }
        }
    }

    #[test]
    fn a_moves_keys_lead_to_it(rows in fields(), piece in prop_oneof![Just(6), 0..7usize], pick in any::<prop::sample::Index>()) {
        let field = field_of(&rows);
        let piece = Piece::ALL[piece];
        let moves = Generator::default().moves(&field, piece);
        let spins = moves.iter().filter(|next| next.spin != Spin::None).take(2);
        for &goal in spins.chain((!moves.is_empty()).then(|| pick.get(&moves))) {
            let start = Steered::new(&field, piece).unwrap();
            let end = field.route(goal).unwrap().into_iter().try_fold(start, |piece, input| piece.pressed(&field, input));
            prop_assert_eq!(end.map(|end| end.dropped(&field)), Some(goal));
        }
    }

    #[test]
    fn all_names_of_a_placement_have_one_canonical_name(piece in 0..7usize, facings in (0..4usize, 0..4usize), x in 3..6i8, y in 3..6i8) {
        let one = Location { piece: Piece::ALL[piece], facing: Facing::ALL[facings.0], x: 4, y: 4 };
        let other = Location { facing: Facing::ALL[facings.1], x, y, ..one };
        let cells = |location| locked(Move { location, spin: Spin::None });
        prop_assert_eq!(cells(one.canonical()), cells(one));
        prop_assert_eq!(Location::of_cells(one.piece, one.cells()), Some(one.canonical()));
        prop_assert_eq!(one.canonical() == other.canonical(), cells(one) == cells(other));
    }
}
