//! What formulas mean, and where their errors point.

use tetris_core::{Board, Piece, Placement, Size};
use tetris_features::Formula;

/// Its value on a board with heights 3 1 0 2 2, and one hole in the first column.
fn value(text: &str) -> f32 {
    let board = Board::parse(Size::new(5, 10).unwrap(), "#....\n.....\n##...").unwrap();
    let (after, landing) = board.after(Placement::new(Piece::O.shape(), 3)).unwrap();
    Formula::new("test", text).unwrap().value(&after, landing)
}

#[test]
fn operators_functions_and_lists_have_their_usual_meaning() {
    for (text, expected) in [
        ("1 + 2 * 3 - 8 / 4 / 2", 6.0),
        ("-2^2 + (1 + 1)**3 − 1e-1*10", 3.0),
        ("heights[0] / 4 + heights[0] / 3 + (heights[0] + 1) * (1 + heights[0])", 17.75),
        ("1 / 0 + sqrt(-1) + sqrt(9)", 3.0),
        ("(1 < 2) + (2 <= 2) + (1 > 2) + (3 >= 2) + (1 == 1) + (1 != 1)", 4.0),
        ("Max_Height-1", 2.0),
        ("max-height-holes", 2.0),
        ("landing-height + mean-height * board-width + board-height", 18.5),
        ("heights[0] * 10 + heights[-1] + height-1", 33.0),
        ("sum(heights[1:-1]) + sum(heights[:1])", 6.0),
        ("sum(diff(heights)) * 10 + sum(abs(diff(heights)))", -5.0),
        ("min(heights) + max(heights) + mean(heights[3:])", 5.0),
        ("sum(max(heights, 2)) + min(7, 5, 6)", 16.0),
        ("sum(heights[1:] > heights[:-1])", 1.0),
        ("holes + 1", 2.0),
        ("sum(holes + 1)", 6.0),
        ("max(holes * 4, 2) + max(holes) + holes[1]", 5.0),
        ("covers[0] + 10 * well-depths[2]", 11.0),
    ] {
        assert_eq!(value(text), expected, "{text}");
    }
}

#[test]
fn radial_features_are_the_published_ones() {
    for i in 0..5 {
        let expected = (-(1.6 - 2.5 * i as f32).powi(2) / (2.0 * 4.0)).exp();
        let found = value(Formula::standard(&format!("rbf-{i}")).unwrap().text());
        assert!((found / expected - 1.0).abs() < 1e-5);
    }
}

#[test]
fn errors_point_at_their_place() {
    let deep = "(".repeat(40);
    let long = "1+".repeat(600);
    for (text, column, cause) in [
        ("", 1, "a number, a name or ("),
        ("1 + hols", 5, "did you mean \"holes\"?"),
        ("sum(heights", 12, ") is expected"),
        ("lines lines", 7, "an operator or the end"),
        ("heights", 1, "one number is needed"),
        ("sum(lines)", 5, "a list is needed"),
        ("sum(heights + diff(heights))", 13, "10 and 9 entries"),
        ("heights[16]", 8, "has 10 entries"),
        ("heights[1.5]", 10, "] is expected"),
        ("0 < lines < 4", 11, "cannot be chained"),
        ("abs(1, 2)", 1, "one argument"),
        ("1,5", 2, "an operator"),
        ("2^0.5", 3, "from 1 to 8"),
        ("1e-50", 1, "too small"),
        (&deep, 33, "32 levels"),
        (&long, 1001, "1,000 characters"),
    ] {
        let error = Formula::new("test", text).unwrap_err();
        assert!(error.column() == column && error.to_string().contains(cause), "{text}: {error}");
    }
    assert!(Formula::new("test", "1 + x").unwrap_err().to_string().ends_with("\n  1 + x\n      ^"));
    let wide = Formula::new("test", "heights[12]").unwrap();
    assert!(wide.check(13).is_ok() && wide.check(12).is_err());
}
