//! The solver against solution-finder's counts, and against a search that takes no short cut.

use tetris_core::Stream;
use tetris_guideline::{Field, Generator, Kernel, Move, Piece, RuleSet};
use tetris_pc::{Chance, Goal, Patterns, PcError, Solver};

/// The rows are listed from the top down, with `X` for a filled cell.
fn field_of(rows: &str) -> Field {
    let rows: Vec<&str> = rows.split(' ').rev().collect();
    Field::from_fn(|x, y| rows.get(y).is_some_and(|row| row.as_bytes()[x] == b'X'))
}

fn pieces(letters: &str) -> Vec<Piece> {
    letters.chars().map(|letter| letter.to_string().parse().unwrap()).collect()
}

fn chance(field: &Field, patterns: &str, goal: &Goal) -> Result<Chance, PcError> {
    Chance::of(&RuleSet::default(), field, None, &patterns.parse()?, goal, &|_| true)
}

#[test]
fn the_counts_are_those_of_solution_finder() {
    for (rows, patterns, solved, queues) in [
        ("XXXXXX____ XXXXXXX___ XXXXXXXX__ XXXXXXX___", "*p4", 514, 840),
        ("X_________ XX________ XXX_______ XXXX____XX", "[SZ],*p7", 9984, 10_080),
    ] {
        let found = chance(&field_of(rows), patterns, &Goal::default()).unwrap();
        assert_eq!((found.solved, found.queues, found.lines), (solved, queues, 4));
        assert_eq!(found.failed().count() as u64, queues - solved);
    }
}

/// Whether the pieces of `row` can clear `lines` lines. With hold, either of the first two may be played.
fn plain_search(
    generator: &Generator,
    field: &Field,
    lines: usize,
    row: &[Piece],
    may_hold: bool,
) -> bool {
    if lines == 0 {
        return true;
    }
    for place in 0..row.len().min(1 + usize::from(may_hold)) {
        let mut rest = row.to_vec();
        let piece = rest.remove(place);
        for next in generator.moves(field, piece) {
            let mut after = *field;
            if next.location.top() < lines as i8 {
                let left = lines - after.lock(next.location);
                if plain_search(generator, &after, left, &rest, may_hold) {
                    return true;
                }
            }
        }
    }
    false
}

/// A field of `lines` rows that lacks four pieces, all in five neighbouring columns, with overhangs.
fn random_field(stream: &mut Stream, lines: usize) -> Field {
    let left = stream.below(6) as usize;
    let mut heights = [lines; 5];
    let mut gaps: Vec<(usize, usize)> = Vec::new();
    while gaps.len() < 16 {
        let column = stream.below(5) as usize;
        if heights[column] > 0 {
            heights[column] -= 1;
            let is_overhang =
                stream.below(12) == 0 && heights.iter().sum::<usize>() + gaps.len() > 16;
            gaps.extend((!is_overhang).then_some((left + column, heights[column])));
        }
    }
    Field::from_fn(|x, y| y < lines && !gaps.contains(&(x, y)))
}

fn check_solution(generator: &Generator, mut field: Field, queue: &[Piece], moves: &[Move]) {
    let mut row = queue.to_vec();
    for next in moves {
        let piece = next.location.piece;
        row.remove(row.iter().take(2).position(|&own| own == piece).expect("it is in hand"));
        assert!(generator.moves(&field, piece).contains(next));
        field.lock(next.location);
    }
    assert_eq!(field, Field::EMPTY);
}

#[test]
fn under_each_rule_set_it_agrees_with_a_plain_search() {
    let mut answers = [0; 2];
    for (number, name) in (0..).zip(["usual", "tetrio", "jstris", "botris"]) {
        let rules = RuleSet::from_toml(&format!("base = '{name}'")).unwrap();
        let generator = rules.generator(Kernel::fastest());
        let mut solver = Solver::new(&rules);
        let mut stream = Stream::new(0, "perfect clears", number);
        for case in 0..300 {
            let (lines, may_hold) = (4 + case % 3, case % 4 > 0);
            let field = random_field(&mut stream, lines);
            if (0..lines as i8).any(|y| (0..10).all(|x| field.is_filled(x, y))) {
                continue;
            }
            let queue: Vec<Piece> = (0..5).map(|_| Piece::ALL[stream.below(7) as usize]).collect();
            let goal = Goal::default().with_lines(lines).with_hold(may_hold);
            let found = solver.solve(&field, None, &queue, &goal).unwrap();
            let expected = plain_search(&generator, &field, lines, &queue, may_hold);
            assert_eq!(found.is_some(), expected, "{name}, {queue:?}, {field:?}");
            answers[usize::from(expected)] += 1;
            found.inspect(|moves| check_solution(&generator, field, &queue, moves));
        }
    }
    assert!(answers.iter().all(|&count| count > 40), "{answers:?}");
}

#[test]
fn the_empty_board_is_cleared_in_two_four_and_six_lines() {
    let rules = RuleSet::default();
    for (queue, lines) in [("IIOLLT", 2), ("TIOLJSZZSJL", 4), ("TIOLJSZZSJLOITTI", 6)] {
        let (queue, goal) = (pieces(queue), Goal::default().with_lines(lines));
        let moves = Solver::new(&rules).solve(&Field::EMPTY, None, &queue, &goal).unwrap().unwrap();
        assert_eq!(moves.len(), lines * 10 / 4);
        check_solution(&rules.generator(Kernel::fastest()), Field::EMPTY, &queue, &moves);
    }
}

#[test]
fn a_search_that_is_given_up_is_no_proof() {
    let goal = Goal::default().with_lines(4).with_most_positions(10);
    let found =
        Solver::new(&RuleSet::default()).solve(&Field::EMPTY, None, &pieces("TIOLJSZZSJL"), &goal);
    assert_eq!(found, Err(PcError::TooHard(10)));
}

#[test]
fn patterns_stand_for_as_many_queues_as_in_solution_finder() {
    for (text, count) in [
        ("*p7", 5040),
        ("*!", 5040),
        ("[SZ]p2", 2),
        ("[^TI]", 5),
        ("t, [szo]!, *", 42),
        ("T,*p2 # a comment\r\n\r\nI*p2;O", 85),
    ] {
        assert_eq!(text.parse::<Patterns>().unwrap().count(), count, "{text}");
    }
    for text in ["", "# only a comment", "[SZ", "[SZ]p3", "*p0", "*p", "[]", "X", "[^IOTLJSZ]"] {
        assert!(text.parse::<Patterns>().is_err(), "{text}");
    }
}

#[test]
fn too_many_queues_are_refused_with_their_count() {
    let refusal = chance(&Field::EMPTY, "*,*,*,*,*,*,*,*,*,*,*", &Goal::default()).unwrap_err();
    assert!(refusal.to_string().contains("1,977,326,743"), "{refusal}");
}
