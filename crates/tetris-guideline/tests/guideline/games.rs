//! Hold, attack, garbage and the ways to lose.

use tetris_core::{Board, Size};
use tetris_guideline::*;

fn field(rows: &str) -> Field {
    let board = Board::parse(Size::new(10, 40).unwrap(), &rows.replace(' ', "\n")).unwrap();
    Field::from_board(&board).unwrap()
}

fn cells(field: &Field) -> u64 {
    field.to_board(40).unwrap().cells() as u64
}

fn game_with(rules: &str) -> Game {
    Game::new(RuleSet::from_toml(rules).unwrap(), 0, 0)
}

/// Plays `piece` from hold on a field of `rows`, as the legal move with that facing, column and
/// the most spin.
fn play(game: &mut Game, rows: &str, piece: Piece, facing: Facing, x: i8) -> Lock {
    *game = game.clone().with_field(field(rows)).with_hold(Some(piece));
    let wanted = |next: &Move| {
        (next.location.piece, next.location.facing, next.location.x) == (piece, facing, x)
    };
    let next =
        game.moves().into_iter().filter(wanted).max_by_key(|next| (-next.location.y, next.spin));
    game.play(next.unwrap()).unwrap()
}

/// Clears `lines` rows with an upright I, and leaves cells behind.
fn clear(game: &mut Game, lines: usize) -> Lock {
    let rows = format!("{}{}", "..#....... ".repeat(5 - lines), ".######### ".repeat(lines));
    play(game, rows.trim(), Piece::I, Facing::East, 0)
}

fn spin_double(game: &mut Game) -> Lock {
    play(game, "##........ #...###### ##.#######", Piece::T, Facing::South, 2)
}

fn mini_single(game: &mut Game) -> Lock {
    play(game, ".#########", Piece::T, Facing::East, 0)
}

#[test]
fn each_kind_of_clear_sends_its_attack() {
    assert_eq!(
        [0, 1, 2, 3, 4].map(|lines| clear(&mut game_with(""), lines).attack),
        [0, 0, 1, 2, 4]
    );
    let double = spin_double(&mut game_with(""));
    assert_eq!((double.lines, double.spin, double.attack), (2, Spin::Full, 4));
    let mini = mini_single(&mut game_with(""));
    assert_eq!((mini.lines, mini.spin, mini.attack), (1, Spin::Mini, 0));
    let perfect = |rules| {
        play(&mut game_with(rules), "..######## ..########", Piece::O, Facing::North, 0).attack
    };
    assert_eq!([perfect(""), perfect("attack.perfect-clear-adds = true")], [10, 11]);
}

#[test]
fn back_to_back_outlasts_a_lock_that_clears_nothing_and_a_combo_does_not() {
    let mut game = game_with("");
    assert_eq!(clear(&mut game, 4).attack, 4);
    clear(&mut game, 0);
    assert_eq!((game.situation().is_back_to_back, game.situation().combo), (true, 0));
    assert_eq!(mini_single(&mut game).attack, 1);
    assert_eq!(spin_double(&mut game).attack, 5);
    let singles: Vec<u32> = (0..12).map(|_| clear(&mut game, 1).attack).collect();
    assert_eq!(singles, [1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]);
    assert!(!game.situation().is_back_to_back);
    let tally = game.tally();
    assert_eq!((tally.clears, tally.spins, tally.minis, tally.lines), ([13, 1, 0, 1], 1, 1, 19));
}

#[test]
fn a_rule_set_changes_attack_and_spins_and_names_what_is_wrong() {
    assert_eq!(spin_double(&mut game_with("attack.spin = [0, 9]")).attack, 9);
    assert_eq!(spin_double(&mut game_with("least-spin = 'none'")).attack, 1);
    assert_eq!(mini_single(&mut game_with("least-spin = 'full'")).spin, Spin::None);
    for (text, message) in [
        ("garbage.kap = 3", "cap"),
        ("attack.combo = [0, 101]", "100"),
        ("garbage.messiness = 2", "messiness"),
    ] {
        let error = RuleSet::from_toml(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn the_manual_shows_the_default_rules() {
    let manual = include_str!("../../../../docs/guideline.md");
    let shown = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(RuleSet::from_toml(shown).unwrap(), RuleSet::default());
}

#[test]
fn attack_cancels_first_and_rows_rise_only_after_a_lock_that_clears_nothing() {
    let mut game = game_with("");
    game.receive(17);
    let lock = clear(&mut game, 4);
    assert_eq!(
        (lock.attack, lock.sent, lock.holes().len(), game.situation().pending),
        (4, 0, 0, 13)
    );
    let lock = clear(&mut game, 0);
    assert_eq!((lock.holes().len(), game.situation().pending), (10, 3));
    for (y, &hole) in lock.holes().iter().rev().enumerate() {
        assert!((0..10).all(|x| game.situation().field.is_filled(x, y as i8) == (x != hole as i8)));
    }
    assert_eq!(clear(&mut game, 4).sent, 2);

    let mut game = game_with("[garbage]\ncancels = false\nrises-on-clear = true\ncap = 2");
    game.receive(3);
    let lock = clear(&mut game, 4);
    assert_eq!((lock.sent, lock.holes().len()), (4, 2));
}

#[test]
fn a_hole_moves_as_often_as_the_messiness_says() {
    let mut game = game_with("");
    game.receive(20_000);
    let moves =
        |_| clear(&mut game, 0).holes().windows(2).filter(|pair| pair[0] != pair[1]).count();
    let share = (0..2000).map(moves).sum::<usize>() as f64 / 18_000.0;
    assert!((share - 0.3 * 0.9).abs() < 0.012, "{share}");
}

#[test]
fn the_first_hold_reveals_two_pieces_and_later_ones_swap() {
    let mut game = game_with("");
    let queue = game.situation().queue.clone();
    let with_hold = |game: &Game| *game.moves().last().unwrap();
    game.play(with_hold(&game)).unwrap();
    assert_eq!(
        (game.situation().hold, &game.situation().queue[..4]),
        (Some(queue[0]), &queue[2..])
    );
    assert_eq!(with_hold(&game).location.piece, queue[0]);
    game.play(with_hold(&game)).unwrap();
    assert_eq!((game.situation().hold, game.situation().queue.len()), (Some(queue[2]), 6));
}

#[test]
fn an_illegal_move_is_refused_and_any_name_of_a_legal_one_is_taken() {
    let mut game = game_with("").with_hold(Some(Piece::I));
    let flat = Location { piece: Piece::I, facing: Facing::South, x: 2, y: 0 };
    let plain = |location| Move { location, spin: Spin::None };
    let missing =
        game.situation().queue[1..].iter().copied().find(|&piece| piece != Piece::I).unwrap();
    assert_eq!(
        game.play(plain(Location { piece: missing, ..flat })),
        Err(IllegalMove::NoSuchPiece(missing))
    );
    for wrong in [
        plain(Location { y: 1, ..flat }),
        plain(Location { x: i8::MIN, y: i8::MAX, ..flat }),
        Move { location: flat, spin: Spin::Full },
    ] {
        assert_eq!(game.play(wrong), Err(IllegalMove::Unreachable));
    }
    assert_eq!(game.tally().pieces, 0);
    assert!(game.play(plain(flat)).is_ok());
}

#[test]
fn a_game_is_lost_by_lock_out_block_out_or_top_out() {
    let tower = |row: &str, rows| vec![row; rows].join(" ");
    let mut game = game_with("");
    play(&mut game, &tower("#########.", 20), Piece::O, Facing::North, 0);
    assert_eq!((game.loss(), game.moves().len()), (Some(Loss::LockOut), 0));

    let mut game = game_with("");
    game.receive(10);
    play(&mut game, &tower("...####...", 15), Piece::O, Facing::North, 0);
    assert_eq!(game.loss(), Some(Loss::BlockOut));

    for (rows, loss) in [(1, None), (2, Some(Loss::TopOut))] {
        let mut game = game_with("");
        game.receive(rows);
        play(&mut game, &tower(".........#", 39), Piece::O, Facing::North, 0);
        assert_eq!(game.loss(), loss);
    }
}

#[test]
fn every_seed_deals_bags_and_keeps_count_of_its_cells() {
    for seed in [0, 1, u64::MAX] {
        let mut game = Game::new(RuleSet::default(), seed, 0);
        assert_eq!(
            game.situation().queue,
            Game::new(RuleSet::default(), seed, 0).situation().queue
        );
        let mut dealt = game.situation().queue.clone();
        while let Some(next) = game.moves().into_iter().min_by_key(|next| next.location.top()) {
            let mut followed = game.situation().clone();
            assert_eq!(followed.follow(next), Some(game.play(next).unwrap().lines));
            let revealed = 6 - followed.queue.len();
            game.situation().queue[6 - revealed..].iter().for_each(|&piece| followed.reveal(piece));
            assert_eq!(&followed, game.situation());
            dealt.extend(&game.situation().queue[6 - revealed..]);
            assert_eq!(
                cells(&game.situation().field),
                4 * game.tally().pieces - 10 * game.tally().lines
            );
            assert_eq!(game.situation().bag.as_ref().unwrap().len(), 7 - dealt.len() % 7);
        }
        assert!(dealt.len() > 30);
        assert!(
            dealt.chunks_exact(7).all(|bag| Piece::ALL.iter().all(|piece| bag.contains(piece)))
        );
    }
}

#[test]
fn attack_arrives_after_the_round_and_each_side_has_its_own_holes() {
    let rules = "rounds = 2\nattack.plain = [9]\ngarbage.cancels = false";
    let mut duel = Duel::new(RuleSet::from_toml(rules).unwrap(), 3, 0);
    let mut round = || duel.play([duel.games()[0].moves()[0]; 2]).unwrap();
    assert!(round().iter().all(|lock| lock.sent == 9 && lock.holes().is_empty()));
    let [one, other] = round();
    assert!(one.holes().len() == 9 && other.holes().len() == 9 && one.holes() != other.holes());
    assert_eq!(duel.games()[0].situation().queue, duel.games()[1].situation().queue);
    assert_eq!(duel.outcome(), Some(Outcome::Draw));
}

#[test]
fn given_pieces_come_first_and_bags_after_them() {
    let mut game = game_with("").with_queue(&[Piece::O; 8]);
    assert_eq!((&game.situation().queue[..], &game.situation().bag), (&[Piece::O; 6][..], &None));
    for _ in 0..3 {
        game.play(game.moves()[0]).unwrap();
    }
    assert_eq!(game.situation().bag.as_ref().map(Vec::len), Some(6));
}

#[test]
fn garbage_from_nobody_comes_at_its_rate() {
    let mut game = game_with("").with_garbage(0.5);
    let rows: usize = (0..10_000).map(|_| clear(&mut game, 0).holes().len()).sum();
    assert!((4600..5400).contains(&rows), "{rows}");
}

#[test]
fn a_resting_piece_locks_after_half_a_second_or_fifteen_moves_later() {
    let game = game_with("");
    let now = game.situation();
    let mut hand = ActivePiece::new(now).unwrap();
    hand.hold(now);
    hand.hold(now);
    assert_eq!(hand.location().piece, now.queue[1]);
    assert_eq!(hand.pass(now, 1.0, 100.0), None);
    let mut wiggles = [Input::Left, Input::Right].into_iter().cycle();
    let mut rest =
        || hand.pass(now, 0.3, 100.0).is_none() && hand.press(now, wiggles.next().unwrap());
    assert_eq!(std::iter::repeat_with(&mut rest).take_while(|&goes_on| goes_on).count(), 16);
}
