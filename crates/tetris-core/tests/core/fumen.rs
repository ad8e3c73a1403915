//! Fumens of several pages. The pages in `data/fumens.jsonl` are as the npm package tetris-fumen
//! decodes them.

use serde_json::{Value, json};
use tetris_core::*;

const TWO_PAGES: &str = "v115@RhC8EeF8CeC8JeTLJvhAAAA";

fn drawn(text: &str) -> Board {
    Board::parse(Size::default(), &text.replace(' ', "\n")).unwrap()
}

fn pages(text: &str) -> Vec<FumenPage> {
    let fumen = Fumen::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let tall = Size::new(10, 23).unwrap();
    (1..=fumen.page_count()).map(|number| fumen.page(tall, number).unwrap()).collect()
}

fn recorded() -> impl Iterator<Item = Value> {
    include_str!("../data/fumens.jsonl").lines().map(|line| serde_json::from_str(line).unwrap())
}

#[test]
fn full_rows_are_cleared() {
    let position = |text| Board::position(Size::default(), text);
    assert_eq!(position("v115@RhC8EeF8zhB8JeAgH"), Ok(drawn("XXX_____XX")));
    assert_eq!(position("v115@bhJ8JeAgH"), Ok(Board::default()));
}

#[test]
fn a_position_is_the_first_page() {
    assert_eq!(Board::position(Size::default(), TWO_PAGES), Ok(drawn("XXX_____XX XXXX___XXX")));
}

#[test]
fn version_110_has_a_lower_field() {
    assert_eq!(Board::position(Size::default(), "v110@7eAA4G"), Ok(Board::default()));
    assert!(recorded().any(|case| case["fumen"].as_str().unwrap().starts_with("v110@")));
}

/// Between them they have every piece and rotation, clears, comments, repeats and each flag.
#[test]
fn pages_are_as_the_reference_decodes_them() {
    for case in recorded() {
        let text = case["fumen"].as_str().unwrap();
        let describe = |page: FumenPage| {
            let rows = format!("{:#}", page.board()).trim_end().replace('\n', " ");
            json!([rows, page.piece().map(Landing::cells)])
        };
        assert_eq!(
            Value::from_iter(pages(text).into_iter().map(describe)),
            case["pages"],
            "{text}"
        );
    }
}

#[test]
fn a_move_reads_back_with_the_rows_that_it_clears() {
    let board = drawn("X_____XXXX XXX____XXX XXXX_XXXXX");
    for piece in Piece::ALL {
        for (_, landing) in View::new(&board, piece).outcomes() {
            let fumen = Fumen::parse(&board.fumen(Some(landing)).unwrap()).unwrap();
            let page = fumen.page(Size::default(), 1).unwrap();
            assert_eq!((*page.board(), page.piece()), (board, Some(landing)));
        }
    }
}

#[test]
fn words_after_a_fumen_are_not_pages() {
    for after in [
        " is my opener",
        "\nThanks for the help",
        "\r\n\r\nsee\r\nalso\r\n",
        ". Any ideas?",
        "? What next",
        ") and then a T-spin",
        "\u{3000}パフェ",
        " --patterns *p4",
        "\nv115@vhAAgH",
        "\nAntidisestablishmentarianism",
    ] {
        assert_eq!(pages(&format!("Try {TWO_PAGES}{after}")), pages(TWO_PAGES), "{after:?}");
    }
}

#[test]
fn a_fumen_may_be_wrapped_anywhere() {
    for case in recorded() {
        let text = case["fumen"].as_str().unwrap();
        let expected = pages(text);
        let (marker, digits) = text.split_at(5);
        let wrapped = |width: usize, gap: &str| {
            let lines = digits.as_bytes().chunks(width).map(String::from_utf8_lossy);
            format!("{marker}{}\nThat is all", lines.collect::<Vec<_>>().join(gap))
        };
        for width in 1..80 {
            assert_eq!(pages(&wrapped(width, "\r\n  ")), expected, "{text} at {width}");
        }
        assert_eq!(pages(&text.replace('?', "? ")), expected, "{text}");
    }
}

#[test]
fn an_error_names_its_page() {
    // The second page adds a cell in the top row of fumen's field.
    let fumen = Fumen::parse("v115@vhAAgHA8uhAAA").unwrap();
    assert!(fumen.page(Size::default(), 1).is_ok());
    let error = fumen.page(Size::default(), 2).unwrap_err();
    assert_eq!(error.page(), Some(2));
    assert_eq!(
        error.to_string(),
        "line 1, column 12, page 2: this cell is in row 23 of a board 20 high"
    );
    for number in [0, 3] {
        let kind = fumen.page(Size::default(), number).unwrap_err().kind();
        assert!(matches!(kind, PositionErrorKind::NoSuchPage { pages: 2, .. }));
    }
    let error = Fumen::parse("v115@vhAAgHAAAA").unwrap_err();
    assert_eq!((error.page(), error.kind()), (Some(2), PositionErrorKind::FumenDamaged));
    assert_eq!(Fumen::parse("#.........").unwrap_err().kind(), PositionErrorKind::NoFumen);
}

#[test]
fn a_piece_outside_the_field_spoils_its_page_but_not_the_position() {
    let text = "v115@vhABgH";
    assert_eq!(Board::position(Size::default(), text), Ok(Board::default()));
    let error = Fumen::parse(text).unwrap().page(Size::default(), 1).unwrap_err();
    assert_eq!(error.kind(), PositionErrorKind::PieceOutsideField);
    assert_eq!(Fumen::parse("v115@vhBBgHAAA").unwrap_err().page(), Some(1));
}

#[test]
fn pages_are_limited() {
    let of = |count: usize| Fumen::parse(&format!("v115@{}", "vhAAAA".repeat(count)));
    assert_eq!(of(Fumen::MOST_PAGES).unwrap().page_count(), Fumen::MOST_PAGES);
    assert!(of(Fumen::MOST_PAGES + 1).unwrap_err().to_string().ends_with("the limit is 10000"));
}

#[test]
fn a_quiz_goes_on_through_pages_without_a_comment() {
    use tetris_core::{Cell, FumenWriter, Piece, Placement, QueueAndHold};

    let mut writer = FumenWriter::default();
    let quiz = QueueAndHold { hold: None, queue: vec![Piece::S, Piece::O, Piece::T, Piece::I] };
    for (page, piece) in [Piece::O, Piece::S, Piece::I].into_iter().enumerate() {
        writer.add(
            |_, _| Cell::Empty,
            Some((Placement::new(piece.shape(), 0), 0)),
            (page == 0).then_some(&quiz),
        );
    }
    let fumen = Fumen::parse(&writer.finish()).unwrap();
    let comments = [1, 2, 3].map(|page| fumen.quiz(page).unwrap().to_string());
    assert_eq!(comments, ["#Q=[](S)OTI", "#Q=[S](T)I", "#Q=[T](I)"]);
    assert_eq!([fumen.quiz(0), fumen.quiz(4)], [None, None]);
}
