//! Positions as fumen. The strings here were made by, or read back with, the npm package
//! tetris-fumen.

use tetris_core::*;

const TWO_ROWS: &str = "v115@RhA8BewhAeA8QpAeB8BeA8AeA8wwAewhB8JeAgWLAo?YrVBMjrTASo4AA";

fn read(text: &str) -> Result<Board, PositionError> {
    Board::position(Size::default(), text)
}

#[test]
fn a_fumen_is_read_bare_or_in_a_url() {
    let drawn = read("X__I_XO_XX\n__X_XT_IXX");
    let escaped = TWO_ROWS.replace('@', "%40").replace('?', "%3F");
    for text in [
        TWO_ROWS.into(),
        format!("\u{feff}\r\n{TWO_ROWS}\r\n"),
        format!("https://fumen.zui.jp/?{TWO_ROWS}#english.js"),
        format!("https://example.org/fumen/#?d={escaped}&theme=dark"),
        TWO_ROWS.replace("v115", "m115"),
    ] {
        assert_eq!(read(&text), drawn, "{text}");
    }
    assert_eq!(read("v115@vhAAgH"), Ok(Board::default()));
}

#[test]
fn a_fumen_shows_the_move_as_the_piece_in_play() {
    let board = read(TWO_ROWS).unwrap();
    let (_, landing) = board.after(Placement::new(Piece::J.shapes()[2], 8)).unwrap();
    let fumen = board.fumen(Some(landing)).unwrap();
    assert_eq!(fumen, "v115@RhA8BeA8AeB8AeB8BeA8AeB8AeC8JeODJ");
    assert_eq!(read(&fumen), Ok(board));
    assert_eq!(Board::default().fumen(None).unwrap(), "v115@vhAAgH");
    assert_eq!(Board::new(Size::MIN).fumen(None), None);
}

#[test]
fn bad_positions_are_refused_with_their_place() {
    for (text, message) in [
        ("v115@vDAAA", "line 1, column 6: this is not a run of cells"),
        ("v115@RhA8Be", "line 1, column 12: the fumen ends too soon"),
        ("v115@Rh!8", "line 1, column 8: '!' cannot be part of a fumen"),
        ("v115@vhBAgH", "line 1, column 12, page 2: the fumen ends too soon"),
        ("v105@7eAA4G", "line 1, column 6: only fumen versions 115 and 110"),
        ("v115@A8uhAgH", "line 1, column 6: this cell is in row 23 of a board 20 high"),
        ("#.........\n##########", "line 2, column 10: this fills row 1"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text}: {error}");
    }
    assert!(
        Board::position(Size::MIN, TWO_ROWS)
            .unwrap_err()
            .to_string()
            .ends_with("10 wide, but the board is 4x4")
    );
}

#[test]
fn a_path_is_not_taken_for_a_fumen() {
    for path in [
        "data/m001@2x.txt",
        "m001@2x",
        "m115@2x.txt",
        "data/v115@old",
        "v115@old/board.txt",
        "C:\\boards\\v115@old",
        "/home/d110@example.org/board",
        "item115@home",
        "my v115%40board.txt",
    ] {
        assert!(!Board::is_fumen(path), "{path}");
    }
    for fumen in [
        TWO_ROWS,
        "v115@Rh!8",
        "v105@7eAA4G",
        "Try (v115@vhAAgH).",
        "fumen.zui.jp/?v115@vhAAgH#english.js",
        "https://example.org/view/v115%40vhAAgH",
    ] {
        assert!(Board::is_fumen(fumen), "{fumen}");
    }
}

#[test]
fn the_field_files_of_solution_finder_are_read() {
    let drawn = read("###.....##\n####...###").unwrap();
    for text in [
        "2\nXXX_____XX\nXXXX___XXX",
        "\u{feff}4\r\nLLL_____SS\r\nLZZT___SSI\r\n\r\n",
        "# An opener\n#\n\n12 # lines\n\nXXX_____XX # top\n# パフェ\nXXXX___XXX  # ok\n",
        "# No height\nXXX_____XX\n\nXXXX___XXX",
        "3\nXXX_____XX\nXXXXXXXXXX\nXXXX___XXX",
        "2\n###.....## # top\n####   ###",
        "2\n# XX______XX\nXXX_____XX#top row\nXXXX___XXX",
        "# v115@vhAAgH\n2\nXXX_____XX\nXXXX___XXX # was v115@vhAAgH",
        "# v115@vhAAgH\nv115@RhC8EeF8CeC8JeAgH\n\n# v115@vhAAgH",
        "# v115@RhC8EeF8CeC8JeAgH",
    ] {
        assert_eq!(read(text), Ok(drawn), "{text}");
    }
    assert_eq!(read("4\n"), Ok(Board::default()));
}

#[test]
fn a_mistyped_row_is_not_skipped_as_a_comment_or_a_height() {
    for (text, line, mark) in [
        ("#X?_____XX\nXXXX___XXX", 1, '?'),
        ("2\n##?.....#\nXXXX___XXX", 2, '?'),
        ("# #?\n####   ###", 1, '?'),
        ("2\n###.....## a note\nXXXX___XXX", 2, 'a'),
        ("2\n###     ## # a note\nXXXX___XXX", 2, 'a'),
        ("1111000111", 1, '1'),
        ("XXX_____XX\n2", 2, '2'),
        ("# A setup\n2\nXXX**___XX", 3, '*'),
    ] {
        let error = read(text).unwrap_err();
        assert_eq!(
            (error.line(), error.kind()),
            (line, PositionErrorKind::NotACell(mark)),
            "{text}"
        );
    }
}
