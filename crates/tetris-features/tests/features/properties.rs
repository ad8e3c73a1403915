//! Every kernel against features counted cell by cell, on all sizes.

use proptest::{collection::vec, prelude::*};
use tetris_core::*;
use tetris_features::*;
use tetris_oracle::{Grid, config, feature, grids, list};

fn board_of(grid: &Grid) -> Board {
    let top_out = if grid.after_clear() { TopOut::AfterClear } else { TopOut::BeforeClear };
    let size = Size::new(grid.width, grid.height).unwrap();
    Board::parse(Rules::new(size, top_out), &grid.text()).unwrap()
}

fn weights() -> impl Strategy<Value = Weights> {
    // Small whole numbers make ties, which every kernel must break alike.
    let weight = prop_oneof![3 => Just(0.0), 1 => (-2..=2).prop_map(|w| w as f32), 1 => -9f32..9.0];
    let formulas = [
        "exp(-mean(covers)) / lines",
        "sqrt(max(holes * heights[:]))",
        "sum(diff(heights)[1:] < 0)^2",
    ];
    (vec(weight.clone(), 0..50), vec(weight, 0..4)).prop_map(move |(weights, others)| {
        let formulas = ["a", "b", "c"]
            .iter()
            .zip(formulas)
            .map(|(name, text)| Formula::new(name, text).unwrap());
        let weights = Weights::new(Feature::all(Size::MAX).zip(weights)).unwrap();
        weights.with_formulas(formulas.zip(others)).unwrap()
    })
}

fn check_first_best(views: &[View], weights: &Weights) {
    let plain = Scorer::new(weights, Kernel::PORTABLE);
    let first_best = |view: &View| {
        view.outcomes()
            .map(|(after, landing)| Choice::new(landing.placement(), plain.score(&after, landing)))
            .reduce(|best, next| if next.score() > best.score() { next } else { best })
    };
    let expected: Vec<_> = views.iter().map(first_best).collect();
    let margins: Vec<f32> = (0..views.len()).map(|i| [0.0, 2.0, 9.0, f32::MAX][i % 4]).collect();
    let near_best = |i: usize| -> Vec<Placement> {
        let least = expected[i].map_or(0.0, |best| best.score() - margins[i]);
        let near =
            views[i].outcomes().filter(|(after, landing)| plain.score(after, *landing) >= least);
        near.map(|(_, landing)| landing.placement()).collect()
    };
    let near_best: Vec<_> = (0..views.len()).map(near_best).collect();
    for kernel in Kernel::available() {
        // A scorer may give up a bound that does not pay, but a new one always tries it.
        let scorer = || Scorer::new(weights, kernel);
        let mut best = vec![None; views.len()];
        scorer().best(views, &mut best);
        assert_eq!(best, expected, "{kernel}");

        // Among rivals, the first best total must be found, and no other may be overstated.
        let head_starts: Vec<f32> = (0..views.len()).map(|i| (i % 3) as f32).collect();
        let ends: Vec<usize> =
            (1..=views.len().div_ceil(25)).map(|set| views.len().min(25 * set)).collect();
        unstable::best_among_rivals(
            &scorer(),
            views,
            unstable::Rivals::new(&head_starts, &ends),
            &mut best,
        );
        let winners = |choices: &[Option<Choice>]| -> Vec<Option<(usize, Choice)>> {
            let made: Vec<_> = choices
                .iter()
                .enumerate()
                .map(|(i, choice)| choice.map(|choice| (i, choice)))
                .collect();
            let total = |&(i, choice): &(usize, Choice)| head_starts[i] + choice.score();
            let better = |best, next| if total(&next) > total(&best) { next } else { best };
            made.chunks(25).map(|set| set.iter().flatten().copied().reduce(better)).collect()
        };
        assert_eq!(winners(&best), winners(&expected), "{kernel}");

        let mut lists = vec![unstable::Shortlist::default(); views.len()];
        unstable::shortlists(&scorer(), views, &margins, &mut lists);
        for ((list, view), expected) in lists.iter().zip(views).zip(&near_best) {
            assert_eq!(&list.placements(view).collect::<Vec<_>>(), expected, "{kernel}");
        }
    }
}

/// The boards of a careless player, which has holes, wells and rows to clear at every height.
fn boards_of_a_game(rules: Rules, seed: u64, count: usize) -> Vec<Board> {
    let mut stream = Stream::new(seed, "boards", 0);
    let mut board = Board::new(rules);
    let carelessness = 1 + stream.below(12);
    let mut next = |_| {
        let outcomes = View::new(&board, Piece::ALL[stream.below(7) as usize]).outcomes();
        let fault = |after: &Board| after.total_height() + stream.below(carelessness) as usize;
        let chosen = outcomes.map(|(after, _)| after).min_by_key(fault);
        board = chosen.unwrap_or(Board::new(rules));
        board
    };
    (0..count).map(&mut next).collect()
}

/// Text for a random formula of the lists, in which `@` follows each list's name.
fn list_formulas() -> impl Strategy<Value = String> {
    let leaves = ["heights", "holes", "covers", "well-depths", "0", "3", "127", "200", "0.5"];
    let leaf = proptest::sample::select(leaves.to_vec()).prop_map(String::from);
    let forms = [
        "(A + B)",
        "(A - B)",
        "(A * B)",
        "(A < B)",
        "(A >= B)",
        "(A == B)",
        "(A != B)",
        "min(A, B)",
        "max(A, B)",
        "abs(A - B)",
        "(-A)",
        "(A)^3",
        "sum(A + 0 * heights)",
        "max(A - heights)",
    ];
    leaf.prop_recursive(4, 12, 2, move |inner| {
        (proptest::sample::select(forms.to_vec()), inner.clone(), inner)
            .prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b))
    })
}

/// The others cannot be tested on a CPU that lacks them, so at least none may go missing.
#[test]
fn every_kernel_of_this_cpu_is_under_test() {
    let names: Vec<String> = Kernel::available().iter().map(Kernel::to_string).collect();
    assert_eq!(names[0], "portable");
    assert_eq!(names.contains(&"neon".into()), cfg!(target_arch = "aarch64"));
    #[cfg(target_arch = "x86_64")]
    for (name, present) in [
        ("avx2", is_x86_feature_detected!("avx2")),
        ("avx512", is_x86_feature_detected!("avx512bitalg")),
    ] {
        assert_eq!(names.contains(&name.into()), present, "{name}");
    }
}

/// The counts that come nearest to overflowing a byte: seven or eight wells of eight rows.
#[test]
fn the_largest_counts_of_low_stacks_are_right() {
    for width in 13..=16 {
        let comb = format!("{}\n", &".#".repeat(8)[..width]).repeat(8);
        let board = Board::parse(Size::new(width, 8).unwrap(), &comb).unwrap();
        let view = View::new(&board, Piece::I);
        let (after, landing) = view.outcomes().next().unwrap();
        for each in Feature::all(Size::new(width, 8).unwrap()) {
            for kernel in Kernel::available() {
                let scorer = Scorer::new(&Weights::new([(each, 1.0)]).unwrap(), kernel);
                let error = scorer.scores(&view)[0] - each.value(&after, landing);
                assert!(error.abs() < 1e-4, "{each} on {kernel}, {width} wide");
            }
        }
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn rating_hands_out_each_view_once_with_every_value(
        games in vec((grids(), vec(0..7usize, 1..40)), 1..4),
        weights in weights(),
    ) {
        let boards: Vec<Board> = games.iter().map(|(grid, _)| board_of(grid)).collect();
        let views: Vec<View> = boards
            .iter()
            .zip(&games)
            .flat_map(|(board, (_, pieces))| pieces.iter().map(|&i| View::new(board, Piece::ALL[i])))
            .collect();
        let expected: Vec<_> = views
            .iter()
            .map(|view| view.outcomes().last().map(|(after, landing)| weights.values(&after, landing).collect::<Vec<_>>()))
            .collect();
        for kernel in Kernel::available() {
            let scorer = Scorer::new(&weights, kernel);
            let mut seen = vec![0; views.len()];
            scorer.rate(&views, |i, rated| {
                seen[i] += 1;
                assert!(views[i].placements().eq(rated.placements().iter().copied()));
                assert_eq!(rated.scores(), scorer.scores(&views[i]));
                let last = rated.scores().iter().rposition(|score| score.is_finite());
                let values = last.map(|slot| (0..weights.named().count()).map(|term| rated.values(term)[slot]).collect());
                assert_eq!(values, expected[i], "{kernel}");
            });
            prop_assert!(seen.iter().all(|&times| times == 1));
        }
    }

    #[test]
    fn a_move_score_is_the_score_of_the_features_of_the_move(grid in grids(), piece in 0..7usize, weights in weights()) {
        let of_move = Weights::new(weights.iter().filter(|(feature, _)| feature.is_of_move())).unwrap();
        let whole = Scorer::new(&weights, Kernel::PORTABLE);
        let part = Scorer::new(&of_move, Kernel::PORTABLE);
        for (after, landing) in View::new(&board_of(&grid), Piece::ALL[piece]).outcomes() {
            prop_assert_eq!(whole.move_score(&after, landing), part.score(&after, landing));
        }
    }

    #[test]
    fn each_feature_matches_its_definition(grid in grids(), piece in 0..7usize) {
        let board = board_of(&grid);
        let piece = Piece::ALL[piece];
        let view = View::new(&board, piece);
        let moves = grid.moves(piece.letter());
        for each in Feature::all(Size::MAX) {
            let name = each.to_string();
            let expected: Vec<f32> = moves
                .iter()
                .map(|played| played.as_ref().map_or(f32::NEG_INFINITY, |m| feature(&name, m) as f32))
                .collect();
            let values = view.outcomes().map(|(after, landing)| each.value(&after, landing));
            prop_assert!(values.eq(expected.iter().copied().filter(|v| v.is_finite())), "{name}");
            for kernel in Kernel::available() {
                let scores = Scorer::new(&Weights::new([(each, 1.0)]).unwrap(), kernel).scores(&view);
                for (&score, &expected) in scores.iter().zip(&expected) {
                    let close = score == expected || (score - expected).abs() < 1e-4;
                    prop_assert!(close, "{name} on {kernel}: {score}, not {expected}");
                }
            }
        }
    }

    #[test]
    fn each_list_matches_its_definition(grid in grids(), piece in 0..7usize, x in 0..16usize) {
        let board = board_of(&grid);
        let piece = Piece::ALL[piece];
        let x = x % grid.width;
        for name in ["heights", "holes", "covers", "well-depths"] {
            let formula = Formula::new("entry", &format!("{name}[{x}]")).unwrap();
            let weights = Weights::default().with_formulas([(formula, 1.0)]).unwrap();
            for kernel in Kernel::available() {
                let scores = Scorer::new(&weights, kernel).scores(&View::new(&board, piece));
                for (score, played) in scores.into_iter().zip(grid.moves(piece.letter())) {
                    let expected = played.map_or(f64::NEG_INFINITY, |m| list(name, &m.after)[x]);
                    prop_assert_eq!(f64::from(score), expected, "{} on {}", name, kernel);
                }
            }
        }
    }

    #[test]
    fn formulas_in_integer_lanes_give_what_floats_would(
        grid in grids(),
        piece in 0..7usize,
        text in list_formulas(),
    ) {
        let board = board_of(&grid);
        let scores = |in_floats: bool, kernel| {
            let mut text = format!("sum({text} + 0 * heights)");
            if in_floats {
                // Halving makes a float, and so is all that is worked out from one.
                for list in ["heights", "holes", "covers", "well-depths"] {
                    text = text.replace(list, &format!("({list} * 0.5 * 2)"));
                }
            }
            let weights = Weights::default().with_formulas([(Formula::new("f", &text).unwrap(), 1.0)]);
            Scorer::new(&weights.unwrap(), kernel).scores(&View::new(&board, Piece::ALL[piece]))
        };
        for kernel in Kernel::available() {
            prop_assert_eq!(scores(false, kernel), scores(true, Kernel::PORTABLE), "{}", kernel);
        }
    }

    /// With many games at once, a bound rules placements out. A wrong one shows best where one feature
    /// outweighs the others.
    #[test]
    fn no_bound_rules_out_a_placement_that_is_wanted(
        grid in grids(),
        seed in any::<u64>(),
        sizes in vec(prop_oneof![4 => Just(0.0), 2 => 0f32..1.0, 1 => Just(1.0), 1 => Just(9.0)], 16),
        rewards in vec(0..16usize, 0..3),
    ) {
        let boards = boards_of_a_game(board_of(&grid).rules(), seed, 90);
        let views: Vec<View> =
            boards.iter().enumerate().map(|(i, board)| View::new(board, Piece::ALL[i % 7])).collect();
        let signed = |i: usize| if rewards.contains(&i) { sizes[i] } else { -sizes[i] };
        check_first_best(&views, &Weights::new(Feature::all(Size::MIN).zip((0..16).map(signed))).unwrap());
    }

    #[test]
    fn kernels_choose_the_first_best_of_many_games_bit_for_bit(
        games in vec((grids(), vec(0..7usize, 1..40)), 1..5),
        weights in weights(),
    ) {
        let boards: Vec<Board> = games.iter().map(|(grid, _)| board_of(grid)).collect();
        let views: Vec<View> = boards
            .iter()
            .zip(&games)
            .flat_map(|(board, (_, pieces))| pieces.iter().map(|&i| View::new(board, Piece::ALL[i])))
            .collect();
        check_first_best(&views, &weights);
    }

    #[test]
    fn kernels_choose_the_first_best_on_many_boards_with_one_piece(
        grid in grids(),
        emptied in any::<bool>(),
        pieces in [0..7usize, 0..7usize, 0..7usize],
        count in 1..200usize,
        weights in weights(),
    ) {
        let [first, second, last] = pieces.map(|i| Piece::ALL[i]);
        let after = |board: &Board, piece| -> Vec<Board> {
            View::new(board, piece).outcomes().map(|(after, _)| after).collect()
        };
        // Only low stacks get the narrowest lanes.
        let start = if emptied { Board::new(board_of(&grid).rules()) } else { board_of(&grid) };
        let boards = after(&start, first).into_iter().flat_map(|board| after(&board, second));
        let boards: Vec<Board> = boards.take(count).collect();
        let views: Vec<View> = boards.iter().map(|board| View::new(board, last)).collect();
        check_first_best(&views, &weights);
    }
}
