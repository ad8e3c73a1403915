//! What the generator lists can be done, in the game itself.

use tetris_core::Stream;
use tetris_nes::{
    Aim, Buttons, Field, Game, Generator, Hands, Moves, Phase, Piece, Placement, Randomiser, Rules,
    Taps,
};

use crate::field;

/// A ragged stack with overhangs and no full row, clear of the place where pieces appear.
fn random_field(stream: &mut Stream) -> Field {
    let base = stream.below(12) as usize;
    let heights = [(); Field::WIDTH].map(|()| base + stream.below(6) as usize);
    let gaps = [(); Field::HEIGHT]
        .map(|()| 1 << stream.below(10) | stream.below(1024) & stream.below(1024));
    Field::from_fn(|x, y| y < heights[x] && gaps[y] >> x & 1 == 0)
}

fn random_hands(stream: &mut Stream) -> Hands {
    let rate = [0, 0, 6, 10, 12, 15, 20, 24, 30, 30][stream.below(10) as usize];
    let taps = if rate == 0 { Taps::AutoRepeat } else { Taps::PerSecond(rate) };
    Hands::new(taps, [Some(0), Some(18), Some(21), Some(30), None][stream.below(5) as usize])
}

/// A game that awaits `piece` on `field`. The piece before it has been held against a wall or not, which
/// leaves auto-repeat at some count.
fn awaiting(field: &Field, piece: Piece, level: u8, held_frames: u32) -> Game {
    let rules = Rules::new(level).with_killscreen(Some(39));
    let game = Game::new(rules, Randomiser::gym(0x123456));
    let mut game = game.with_field(&Field::EMPTY).with_queue(&[Piece::O, piece]);
    for frame in 0.. {
        game.step(if frame < held_frames { Buttons::LEFT } else { Buttons::NONE });
        if game.phase() == Phase::Spawning {
            break;
        }
    }
    game.with_field(field)
}

fn landing(mut game: Game, early: Buttons, frames: &[Buttons]) -> Placement {
    while game.phase() == Phase::Spawning {
        game.step(early);
    }
    let mut frames = frames.iter().copied();
    while game.phase() == Phase::Falling {
        game.step(frames.next().unwrap_or_default());
    }
    game.active()
}

#[test]
fn every_placement_of_a_thousand_positions_lands_where_it_says() {
    let mut moves = Moves::default();
    let mut checked = 0;
    for case in 0..1000 {
        let mut stream = Stream::new(0, "positions", case);
        let (field, hands) = (random_field(&mut stream), random_hands(&mut stream));
        let level = [9, 15, 18, 18, 19, 19, 29, 39][stream.below(8) as usize];
        let game = awaiting(&field, Piece::ALL[stream.below(7) as usize], level, stream.below(40));
        let situation = game.situation().with_charge(game.charge());
        let mut generator = Generator::new(hands);
        generator.generate(&situation, &mut moves);
        for aim in moves.aims() {
            for &placement in moves.open_to(aim) {
                let inputs = generator.inputs(&situation, &moves, aim, placement);
                let inputs =
                    inputs.unwrap_or_else(|| panic!("case {case}: no way to {placement:?}"));
                let landed = landing(game.clone(), inputs.early(), inputs.frames());
                assert_eq!(
                    landed, placement,
                    "case {case}: {hands:?} by {inputs} at level {level}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 50_000, "only {checked} placements were checked");
}

#[test]
fn the_buttons_before_the_reaction_do_not_depend_on_the_adjustment() {
    let mut moves = Moves::default();
    for case in 0..100 {
        let mut stream = Stream::new(0, "reactions", case);
        let game = awaiting(&random_field(&mut stream), Piece::ALL[case as usize % 7], 18, 0);
        let situation = game.situation();
        let mut generator = Generator::new(Hands::new(Taps::PerSecond(12), Some(18)));
        generator.generate(&situation, &mut moves);
        for (index, group) in moves.adjustable().enumerate() {
            let starts = group.placements.iter().map(|&placement| {
                let inputs = generator
                    .inputs(&situation, &moves, Aim::Adjustable(index), placement)
                    .unwrap();
                std::array::from_fn(|frame| inputs.frames().get(frame).copied().unwrap_or_default())
            });
            let starts: Vec<[Buttons; 18]> = starts.collect();
            assert!(starts.iter().all(|start| *start == starts[0]), "case {case}");
        }
    }
}

fn reached(start: &Field, piece: Piece, level: u8, rate: u8) -> Vec<[(usize, usize); 4]> {
    let mut moves = Moves::default();
    let situation = awaiting(start, piece, level, 0).situation();
    Generator::new(Hands::new(Taps::PerSecond(rate), Some(18))).generate(&situation, &mut moves);
    moves.all().into_iter().map(|(placement, _)| placement.cells()).collect()
}

#[test]
fn an_upright_i_can_be_tucked() {
    let start = field(&["#.........", "..........", "..........", "..........", ".........."]);
    assert!(reached(&start, Piece::I, 18, 12).contains(&[(0, 0), (0, 1), (0, 2), (0, 3)]));
}

#[test]
fn a_tuck_of_two_columns_is_beyond_a_hand() {
    let cells = reached(&field(&["##........", "..........", ".........."]), Piece::O, 18, 30);
    assert!(cells.contains(&[(1, 0), (1, 1), (2, 0), (2, 1)]));
    assert!(!cells.contains(&[(0, 0), (0, 1), (1, 0), (1, 1)]));
}
