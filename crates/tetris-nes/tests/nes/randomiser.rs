use tetris_nes::{Piece, Randomiser, odds};

#[test]
fn seeds_of_tetrisgym_deal_what_its_own_tests_expect() {
    for (seed, expected) in [
        (0x101010, "ZJOTLTZJLZJSZISIJOLI"),
        (0x123456, "ZTZIJIJOZTSOSZJZOSLI"),
        (0x87AB12, "OZIJSOTZSJTSTJZLOLJO"),
    ] {
        let mut randomiser = Randomiser::gym(seed);
        assert_eq!((0..20).map(|_| randomiser.draw().letter()).collect::<String>(), expected);
    }
}

#[test]
fn the_odds_are_those_that_betatetris_tabulates() {
    let order = [Piece::T, Piece::J, Piece::Z, Piece::O, Piece::S, Piece::L, Piece::I];
    let expected = [
        [1, 5, 6, 5, 5, 5, 5],
        [6, 1, 5, 5, 5, 5, 5],
        [5, 6, 1, 5, 5, 5, 5],
        [5, 5, 5, 2, 5, 5, 5],
        [5, 5, 5, 5, 2, 5, 5],
        [6, 5, 5, 5, 5, 1, 5],
        [5, 5, 5, 5, 6, 5, 1],
    ];
    assert_eq!(order.map(|last| order.map(|next| odds(last, next))), expected);
}
