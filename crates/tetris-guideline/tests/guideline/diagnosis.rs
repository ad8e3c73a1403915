//! Each cause of an illegal move is told from the others.

use tetris_guideline::{Facing, Fault, Field, Location, Move, Piece, RuleSet, Situation, Spin};

/// T is the current piece and I is next. A roof at height 2 closes off the four columns on the left.
fn situation() -> Situation {
    let field = Field::from_fn(|x, y| (y == 2 && x < 5) || (x == 4 && y < 2));
    Situation { field, queue: vec![Piece::T, Piece::I], ..Situation::default() }
}

fn at(piece: Piece, facing: Facing, x: i8, y: i8) -> Move {
    Move { location: Location { piece, facing, x, y }, spin: Spin::None }
}

#[test]
fn each_fault_has_its_own_cause() {
    let (rules, situation) = (RuleSet::default(), situation());
    let legal = at(Piece::T, Facing::North, 7, 0);
    assert_eq!(rules.diagnose(&situation, legal), None);
    for (next, fault) in [
        (at(Piece::O, Facing::North, 7, 0), Fault::NotInHand(vec![Piece::T, Piece::I])),
        (at(Piece::T, Facing::North, 9, 0), Fault::Outside(vec![(10, 0)])),
        (at(Piece::T, Facing::North, 5, 0), Fault::Overlap(vec![(4, 0)])),
        (at(Piece::T, Facing::North, 7, 3), Fault::Floating(3)),
        (at(Piece::T, Facing::North, 1, 0), Fault::Unreachable),
        (Move { spin: Spin::Full, ..legal }, Fault::WrongSpin(vec![Spin::None])),
    ] {
        let diagnosis = rules.diagnose(&situation, next).unwrap();
        assert_eq!(diagnosis.fault, fault);
        assert_eq!(diagnosis.nearest.is_some(), next.location.piece == Piece::T);
        assert!(diagnosis.nearest.is_none_or(|nearest| rules.resolve(&situation, nearest).is_ok()));
    }
}

#[test]
fn a_turn_in_the_wrong_direction_is_named() {
    let message = RuleSet::default().diagnose(&situation(), at(Piece::T, Facing::East, 9, 1));
    let message = message.unwrap().to_string();
    assert!(message.contains("west") && message.ends_with("only in its orientation"), "{message}");
}

#[test]
fn the_wildest_coordinates_are_explained_and_drawn() {
    for (x, y) in [(i8::MIN, i8::MIN), (i8::MAX, i8::MAX), (4, i8::MAX), (i8::MIN, 0)] {
        for facing in Facing::ALL {
            let diagnosis =
                RuleSet::default().diagnose(&situation(), at(Piece::I, facing, x, y)).unwrap();
            assert!(matches!(diagnosis.fault, Fault::Outside(_)), "{diagnosis}");
            assert!(diagnosis.drawing().lines().count() < 50);
        }
    }
}
