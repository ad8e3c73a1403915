//! The rules of the board, on boards drawn by hand.

use tetris_core::*;

fn board(height: usize, top_out: TopOut, text: &str) -> Board {
    let width = text.split_whitespace().next().unwrap().len();
    let rules = Rules::new(Size::new(width, height).unwrap(), top_out);
    Board::parse(rules, &text.replace(' ', "\n")).unwrap()
}

fn upright_i(x: usize) -> Placement {
    Placement::new(Piece::I.shape(), x)
}

#[test]
fn pieces_turn_counter_clockwise_through_distinct_shapes() {
    for piece in Piece::ALL {
        let cells: Vec<_> = piece.shapes().iter().map(|shape| shape.cells()).collect();
        assert_eq!(cells, tetris_oracle::orientations(piece.letter()));
        let turns = std::iter::successors(Some(piece.shape()), |shape| Some(shape.turned()));
        assert!(turns.take(9).eq(piece.shapes().iter().copied().cycle().take(9)));
    }
    assert_eq!(Piece::S.shape().skirt(), [0, 0, 1]);
    assert_eq!(Piece::T.shapes()[2].skirt(), [1, 0, 1]);
}

#[test]
fn every_placement_on_an_empty_board_is_offered_at_both_walls() {
    let empty = Board::default();
    let offered = Piece::ALL.map(|piece| View::new(&empty, piece).outcomes().count());
    assert_eq!(offered, [17, 34, 34, 17, 17, 9, 34]);
    assert!(empty.after(upright_i(0)).is_some() && empty.after(upright_i(9)).is_some());
    assert_eq!(empty.drop_height(upright_i(10)), None);
    assert_eq!(Piece::T.placements(Size::MAX.width()).count(), Placement::MOST);
}

#[test]
fn one_to_four_rows_count_right_also_apart() {
    for (text, lines, left) in [
        (".#.# .#.# .#.# .###", 1, "##.# ##.# ##.#"),
        (".#.# .### .#.# .###", 2, "##.# ##.#"),
        (".### .### .#.# .###", 3, "##.#"),
        (".### .### .### .###", 4, "...."),
    ] {
        let (after, landing) = board(8, TopOut::BeforeClear, text).after(upright_i(0)).unwrap();
        assert_eq!((landing.lines(), after), (lines, board(8, TopOut::BeforeClear, left)));
    }
}

#[test]
fn the_top_row_clears() {
    let full = board(4, TopOut::BeforeClear, ".### .#.. .#.. .#..");
    let (after, _) = full.after(upright_i(0)).unwrap();
    assert_eq!(after.to_string(), "....\n##..\n##..\n##..\n");
}

#[test]
fn only_after_clear_lets_a_clear_save_a_piece_that_sticks_out() {
    let text = ".### .#.. .#.. ##..";
    assert_eq!(board(4, TopOut::BeforeClear, text).play(upright_i(0)), Err(PlaceError::TopOut));
    assert_eq!(board(4, TopOut::AfterClear, text).play(upright_i(0)).unwrap().lines(), 1);
    assert_eq!(board(4, TopOut::AfterClear, text).play(upright_i(1)), Err(PlaceError::TopOut));
}

#[test]
fn sizes_are_checked() {
    assert_eq!("10X20".parse(), Ok(Size::default()));
    for text in ["3x20", "17x20", "10x3", "10x41", "266x20"] {
        assert!(text.parse::<Size>().unwrap_err().to_string().contains("from 4x4 to 16x40"));
    }
    assert!("10".parse::<Size>().unwrap_err().to_string().contains("WIDTHxHEIGHT"));
}

#[test]
fn drawings_read_the_same_however_they_are_typed() {
    let clean = Board::parse(Size::MIN, ".#..\n##.#").unwrap();
    for text in [
        "\u{feff}\r\n_X__\r\nXX_X\r\n\r\n",
        "....\n....\n....\n.t..\nLL.I\n",
        " #\n## #",
        "  | #  |\n  |## #|\n  +----+",
        "    .#..  \n    ##.#\n",
        ".#..\r##.#",
    ] {
        assert_eq!(Board::parse(Size::MIN, text), Ok(clean), "{text:?}");
    }
}

#[test]
fn doubtful_drawings_are_refused_with_their_place() {
    for (text, message) in [
        ("....\n.?..", "line 2, column 2: '?' is not a cell"),
        ("\n#..", "line 2, column 4: this row has 3 cells but the board is 4 wide"),
        ("# #\n##", "line 1, column 4: this row has 3 cells"),
        ("|#...#|", "line 1, column 6: this row has 5 cells"),
        ("#...\n\n#...", "line 2, column 1: a blank line"),
        ("..#.\n#...\n#...\n#...\n#...", "line 1, column 3: this cell is in row 5"),
    ] {
        let error = Board::parse(Size::MIN, text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text:?}: {error}");
    }
}

#[test]
fn a_floor_of_underscores_is_not_a_row() {
    let clean = Board::parse(Size::MIN, ".#..\n##.#").unwrap();
    for rows in ["| #  |\n|## #|", "|.#..|\n|##.#|", "|_#__|\n|##_#|", " #\n## #", ".#..\n##.#"] {
        for floor in ["____", " ____ ", "______", "|____|", "+____+", "\\____/", "|----|", "‾‾‾‾"]
        {
            for text in [format!("{rows}\n{floor}\n"), format!("{floor}\n{rows}\n{floor}")] {
                assert_eq!(Board::parse(Size::MIN, &text), Ok(clean), "{text}");
            }
        }
    }
}

#[test]
fn underscores_that_cannot_be_the_floor_are_an_empty_row() {
    let floating = Board::parse(Size::MIN, "##.#\n....").unwrap();
    assert_eq!(floating.max_height(), 2);
    for text in ["XX_X\n____", "|XX_X|\n|____|\n+----+", "|XX_X|\n|____|\n______"] {
        assert_eq!(Board::parse(Size::MIN, text), Ok(floating), "{text}");
    }
}
