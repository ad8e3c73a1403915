//! The rule sets of the sites: their attack, their garbage and their clock.

use std::time::Duration;

use tetris_core::{Board, Size};
use tetris_guideline::*;

fn named(name: &str) -> RuleSet {
    RuleSet::named(name).unwrap()
}

fn field(drawing: &str) -> Field {
    Field::from_board(&Board::parse(Size::new(10, 40).unwrap(), drawing).unwrap()).unwrap()
}

/// A game on `drawing` that deals only `piece`.
fn game_of(rules: RuleSet, drawing: &str, piece: Piece) -> Game {
    Game::new(rules, 0, 0).with_field(field(drawing)).with_queue(&[piece; 40])
}

/// The move that clears most and, of those, lies lowest.
fn greediest(game: &Game) -> Move {
    let worth =
        |next: &Move| ({ game.situation().field }.lock(next.location), -next.location.top());
    game.moves().into_iter().max_by_key(worth).unwrap()
}

fn play(game: &mut Game) -> Lock {
    game.play(greediest(game)).unwrap()
}

/// A well for `tetrises` upright I's, over one row that keeps the board from being emptied.
fn well(tetrises: usize) -> String {
    format!("{}#########.", ".#########\n".repeat(4 * tetrises))
}

#[test]
fn each_rule_set_is_a_file_that_reads_back_and_serves_as_a_base() {
    for name in RuleSet::names() {
        let rules = named(name);
        assert_eq!(rules.name(), Some(name));
        assert_eq!(RuleSet::from_toml(&rules.to_string()).unwrap(), rules);
        assert_eq!(RuleSet::from_toml(&format!("base = '{name}'")).unwrap(), rules);
        assert_eq!(
            RuleSet::from_toml(&format!("base = '{name}'\nrounds = 9")).unwrap().name(),
            None
        );
    }
    let error = RuleSet::from_toml("base = 'tetriio'").unwrap_err().to_string();
    assert!(error.contains("did you mean \"tetrio\""), "{error}");
}

#[test]
fn half_turns_and_the_kicks_of_srs_plus_give_the_known_perft() {
    let generator = named("tetrio").generator(Kernel::fastest()).with_spins(false);
    let queue = [Piece::I, Piece::O, Piece::L, Piece::J, Piece::S];
    assert_eq!(generator.perft(&[Field::EMPTY], &queue[..4]), 188_561);
    assert_eq!(generator.perft(&[Field::EMPTY], &queue), 3_500_883);
}

#[test]
fn attack_follows_each_sites_tables_and_formulas() {
    use Spin::{Full, Mini, None};
    // The rules, the lines, the spin, the combo and the chain before it, and the separate attacks.
    for (name, lines, spin, combo, chain, parts) in [
        ("tetrio", 1, None, 1, 0, &[][..]),
        ("tetrio", 1, None, 2, 0, &[1]),
        ("tetrio", 1, None, 6, 0, &[2]),
        ("tetrio", 1, None, 16, 0, &[3]),
        ("tetrio", 3, Mini, 0, 1, &[3]),
        ("tetrio", 2, Full, 3, 9, &[8]),
        ("tetrio", 2, None, 0, 4, &[1]),
        ("tetrio", 2, None, 0, 5, &[1, 1, 2, 1]),
        ("tetrio", 0, Full, 0, 9, &[]),
        ("tetrio-s1", 4, None, 0, 1, &[5]),
        ("tetrio-s1", 4, None, 0, 3, &[6]),
        ("tetrio-s1", 4, None, 2, 3, &[9]),
        ("tetrio-s1", 1, None, 0, 9, &[]),
        ("jstris", 1, None, 4, 0, &[1]),
        ("ppt", 1, None, 4, 0, &[2]),
        ("botris", 2, Full, 9, 1, &[9]),
        ("botris", 4, Full, 0, 0, &[]),
    ] {
        let mut clear = Clear::new(lines, spin);
        (clear.combo, clear.chain) = (combo, chain);
        let found: Vec<u32> = named(name).attack_of(&clear).parts().collect();
        assert_eq!(found, parts, "{name}: {clear:?}");
    }
}

#[test]
fn an_all_clear_adds_or_replaces_and_may_keep_the_chain() {
    let mut clear = Clear::new(2, Spin::None);
    (clear.is_perfect, clear.chain) = (true, 6);
    for (name, parts, chain) in
        [("tetrio", &[2, 5][..], 7), ("tetrio-s1", &[1, 10], 0), ("botris", &[10], 0)]
    {
        let attack = named(name).attack_of(&clear);
        assert_eq!((&attack.parts().collect::<Vec<_>>()[..], attack.chain()), (parts, chain));
    }
}

#[test]
fn attack_grows_late_in_the_game() {
    for (name, seconds, factor) in [
        ("usual", 999, 1.0),
        ("tetrio", 180, 1.0),
        ("tetrio", 305, 2.0),
        ("botris", 345, 5.5),
        ("botris", 999, 10.0),
    ] {
        assert!((named(name).late_game_factor(Duration::from_secs(seconds)) - factor).abs() < 1e-9);
    }
    let mut game = game_of(named("tetrio"), &well(1), Piece::I);
    game.set_next_lock_time(Duration::from_secs(250));
    assert_eq!(play(&mut game).attack, 6);
}

#[test]
fn any_piece_spins_where_the_rules_say_so_whatever_its_bot_calls_it() {
    let location = Location { piece: Piece::S, facing: Facing::North, x: 4, y: 0 };
    let drawing = "####..####\n###..#####";
    assert!(
        game_of(named("usual"), drawing, Piece::S)
            .check(Move { location, spin: Spin::Mini })
            .is_err()
    );
    for (name, spin, attack) in
        [("usual", Spin::None, 10), ("tetrio", Spin::Mini, 6), ("botris", Spin::Full, 10)]
    {
        let lock = game_of(named(name), drawing, Piece::S)
            .play(Move { location, spin: Spin::None })
            .unwrap();
        assert_eq!((lock.spin, lock.attack), (spin, attack), "{name}");
    }
}

#[test]
fn a_clear_lets_a_blocked_piece_appear_higher_under_tetrio_only() {
    // A tower in the middle column reaches row 23.
    let drawing = format!("{}######....\n{}", "....#.....\n".repeat(4), "#########.\n".repeat(19));
    let mut situation =
        Situation { field: field(&drawing), queue: vec![Piece::T], ..Situation::default() };
    assert!(named("tetrio").moves(&situation).is_empty());
    situation.combo = 1;
    assert!(!named("tetrio").moves(&situation).is_empty());
    assert!(named("jstris").moves(&situation).is_empty());
}

#[test]
fn a_lock_above_the_visible_rows_loses_only_where_there_is_lock_out() {
    let drawing = format!("{}{}", "##........\n".repeat(3), "#########.\n".repeat(17));
    let location = Location { piece: Piece::O, facing: Facing::North, x: 0, y: 20 };
    for (rules, loss) in
        [("base='tetrio'", None), ("base='tetrio'\nmovement.lock-out=true", Some(Loss::LockOut))]
    {
        let mut game = game_of(RuleSet::from_toml(rules).unwrap(), &drawing, Piece::O);
        game.play(Move { location, spin: Spin::None }).unwrap();
        assert_eq!(game.loss(), loss);
    }
}

/// How many rows rise after each of three locks without a clear, once `rows` have been received.
fn rises(rules: RuleSet, rows: u32) -> [usize; 3] {
    let mut game = game_of(rules, "..........", Piece::T);
    game.receive(rows);
    [(); 3].map(|()| {
        let clears_nothing = |next: &Move| { game.situation().field }.lock(next.location) == 0;
        let lowest =
            game.moves().into_iter().filter(clears_nothing).min_by_key(|next| next.location.top());
        game.play(lowest.unwrap()).unwrap().holes().len()
    })
}

#[test]
fn garbage_travels_waits_and_rises_up_to_its_cap() {
    assert_eq!(rises(named("usual"), 12), [10, 2, 0]);
    assert_eq!(rises(named("tetrio"), 12), [8, 4, 0]);
    assert_eq!(rises(named("tetrio").with_pps(3.0).unwrap(), 2), [2, 0, 0]);
    assert_eq!(rises(named("tetrio").with_pps(7.0).unwrap(), 2), [0, 0, 2]);
    assert_eq!(rises(named("jstris"), 12), [0, 12, 0]);
    assert_eq!(rises(named("botris"), 3), [0, 3, 0]);

    let mut game = Game::new(named("tetrio").with_pps(7.0).unwrap(), 0, 0);
    game.receive(2);
    assert_eq!(game.context().incoming[0].pieces_until_rise, 2);
}

#[test]
fn the_rows_of_an_attack_share_a_hole_even_when_the_cap_splits_them() {
    let mut have_differed = false;
    for number in 0..20 {
        let mut game = Game::new(named("tetrio"), 0, number).with_queue(&[Piece::O; 9]);
        game.receive(10);
        game.receive(2);
        let holes = [play(&mut game).holes(), play(&mut game).holes()].concat();
        assert!(holes.len() == 12 && holes[..10] == [holes[0]; 10] && holes[10] == holes[11]);
        have_differed |= holes[9] != holes[10];

        let mut game = Game::new(named("ppt").with_pps(1.0).unwrap(), 0, number);
        game.receive(1);
        game.receive(1);
        let lock = play(&mut game);
        assert_ne!(lock.holes()[0], lock.holes()[1]);
    }
    assert!(have_differed);
}

#[test]
fn the_opener_cancels_double_but_sends_no_more() {
    // The rules, the rows that wait, and then the rows that still wait and that are sent after a tetris.
    for (name, waiting, left, sent) in
        [("tetrio", 10, 2, 0), ("tetrio", 1, 0, 3), ("tetrio-s1", 10, 6, 0)]
    {
        let mut game = game_of(named(name), &well(1), Piece::I);
        game.receive(waiting);
        assert_eq!((play(&mut game).sent, game.situation().pending), (sent, left), "{name}");
    }
    // Whoever has sent more than waits gets no help.
    let mut game = game_of(named("tetrio"), &well(3), Piece::I);
    assert_eq!(play(&mut game).sent + play(&mut game).sent, 10);
    game.receive(9);
    assert_eq!((play(&mut game).attack, game.situation().pending), (7, 2));
}

#[test]
fn clearing_garbage_with_a_tetris_sends_one_more() {
    for (name, attack) in [("tetrio", 5), ("tetrio-s1", 4)] {
        let mut game = game_of(named(name), "..........", Piece::I);
        game.receive(4);
        // The first piece stays clear of the hole, which a copy of the game gives away.
        let hole = play(&mut game.clone()).holes()[0] as i8;
        let is_clear = |next: &Move| next.location.cells().iter().all(|&(x, _)| x != hole);
        game.play(game.moves().into_iter().find(is_clear).unwrap()).unwrap();
        assert_eq!(game.context().garbage_rows, 4);
        assert_eq!((play(&mut game).attack, game.tally().garbage_cleared), (attack, 4));
    }
}

#[test]
fn attacks_of_the_same_moment_cancel_where_the_rules_say_so() {
    for (name, pending) in [("tetrio", 0), ("usual", 4)] {
        let mut duel = Duel::from(game_of(named(name), &well(1), Piece::I));
        duel.play(duel.games().each_ref().map(greediest)).unwrap();
        assert!(duel.games().iter().all(|game| game.situation().pending == pending));
    }
}

#[test]
fn each_side_of_a_duel_places_at_its_own_pace() {
    let mut duel = Duel::new(named("tetrio"), 0, 0).with_pps([3.0, 2.0]);
    let both = duel.games().each_ref().map(greediest);
    assert_eq!(duel.play(both).unwrap_err(), (1, IllegalMove::OutOfTurn));
    let mut order = Vec::new();
    while duel.time() < Duration::from_secs(1) {
        let movers = duel.movers();
        order.push(movers);
        duel.play_turn([0, 1].map(|side| movers[side].then(|| greediest(&duel.games()[side]))))
            .unwrap();
    }
    assert_eq!(order, [[true, false], [false, true], [true, false], [true, true]]);
    assert_eq!(duel.context(0).opponent.unwrap().field, duel.games()[1].situation().field);
}
