//! The bitboard against an independent cell-by-cell board, on all sizes.

use proptest::{collection::vec, prelude::*};
use tetris_core::*;
use tetris_oracle::{Grid, Refusal, config, grids};

fn board_of(grid: &Grid) -> Board {
    let top_out = if grid.after_clear() { TopOut::AfterClear } else { TopOut::BeforeClear };
    let rules = Rules::new(Size::new(grid.width, grid.height).unwrap(), top_out);
    Board::parse(rules, &grid.text()).unwrap()
}

fn assert_same(board: &Board, grid: &Grid) {
    assert_eq!(board.to_string(), grid.text());
    assert_eq!(board.sanity_check(), Ok(()));
    let heights: Vec<u8> = (0..grid.width).map(|x| grid.column_height(x) as u8).collect();
    assert_eq!(board.heights(), heights);
    assert_eq!(board.max_height(), usize::from(*heights.iter().max().unwrap()));
    for (y, row) in grid.rows.iter().enumerate() {
        assert_eq!(board.row_width(y), row.iter().filter(|&&filled| filled).count());
    }
}

#[derive(Clone, Debug)]
enum Step {
    /// Without a row, the piece is dropped.
    Place(Shape, usize, Option<usize>),
    Clear,
    Undo,
    Commit,
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let place = (0..19usize, 0..17usize, prop::option::weighted(0.3, 0..46usize))
        .prop_map(|(shape, x, y)| Step::Place(Shape::ALL[shape], x, y));
    vec(
        prop_oneof![5 => place, 2 => Just(Step::Clear), 1 => Just(Step::Undo), 1 => Just(Step::Commit)],
        0..80,
    )
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn making_all_outcomes_gives_each_of_them(grid in grids(), old in grids(), piece in 0..7usize, odd in any::<bool>()) {
        let board = board_of(&grid);
        let piece = Piece::ALL[piece];
        let is_kept = |landing: Landing| !odd || landing.placement().x() % 2 == 1;
        let mut afters = [board_of(&old); Placement::MOST];
        let mut landings = Vec::new();
        let count = board.after_each(piece, &mut afters, |_, landing| {
            landings.extend(Some(landing).filter(|&landing| is_kept(landing)));
            is_kept(landing)
        });
        let found: Vec<_> = afters[..count].iter().copied().zip(landings).collect();
        let outcomes = View::new(&board, piece).outcomes().filter(|&(_, landing)| is_kept(landing));
        prop_assert_eq!(found, outcomes.collect::<Vec<_>>());
    }

    #[test]
    fn histories_of_place_clear_undo_and_commit_agree(mut grid in grids(), steps in steps()) {
        let mut board = UndoBoard::from(board_of(&grid));
        let mut backup = None;
        for step in steps {
            let before = grid.clone();
            match step {
                Step::Place(shape, x, y) => {
                    let placement = Placement::new(shape, x % (grid.width + 1));
                    let y = y.or(board.drop_height(placement)).unwrap_or(0);
                    let cells = shape.cells().map(|(dx, dy)| (placement.x() + dx, y + dy));
                    let expected = match grid.place(cells) {
                        Ok(()) if grid.full_rows().is_empty() => Ok(Placed::Clean),
                        Ok(()) => Ok(Placed::RowFull),
                        Err(Refusal::OutOfBounds) => Err(PlaceError::OutOfBounds),
                        Err(Refusal::Overlap) => Err(PlaceError::Overlap),
                    };
                    prop_assert_eq!(board.place(placement, y), expected);
                    if expected.is_ok() {
                        backup = Some(before);
                    }
                }
                Step::Clear => {
                    prop_assert_eq!(board.clear_rows(), grid.clear().len());
                    if grid != before {
                        backup.get_or_insert(before);
                    }
                }
                Step::Undo => {
                    board.undo();
                    grid = backup.take().unwrap_or(grid);
                }
                Step::Commit => {
                    board.commit();
                    backup = None;
                }
            }
            assert_same(&board, &grid);
            prop_assert_eq!(board.is_committed(), backup.is_none());
        }
    }

    #[test]
    fn every_move_agrees_and_equals_its_preview(grid in grids(), piece in 0..7usize) {
        let board = board_of(&grid);
        let piece = Piece::ALL[piece];
        let expected = grid.moves(piece.letter());
        prop_assert_eq!(piece.placements(grid.width).count(), expected.len());
        for (placement, expected) in piece.placements(grid.width).zip(expected) {
            let mut played = board;
            let landing = played.play(placement);
            prop_assert_eq!(board.after(placement), landing.ok().map(|landing| (played, landing)));
            let Some(expected) = expected else {
                prop_assert_eq!((landing, played), (Err(PlaceError::TopOut), board));
                continue;
            };
            let landing = landing.unwrap();
            assert_same(&played, &expected.after);
            prop_assert_eq!(landing.cells(), expected.cells);
            let cleared: Vec<usize> = (0..70).filter(|&y| landing.cleared(y)).collect();
            prop_assert_eq!(cleared, expected.cleared);
        }
    }

    #[test]
    fn cells_are_conserved(grid in grids(), moves in vec(0..7usize, 0..200)) {
        let mut board = board_of(&grid);
        let mut expected = grid.text().matches('#').count();
        for piece in moves {
            let outcomes = View::new(&board, Piece::ALL[piece]).outcomes();
            let Some((after, landing)) = outcomes.min_by_key(|(after, _)| after.total_height()) else {
                break;
            };
            expected = expected + 4 - grid.width * landing.lines();
            board = after;
            prop_assert_eq!(board.to_string().matches('#').count(), expected);
        }
    }

    #[test]
    fn any_fumen_is_refused_or_gives_a_board_that_writes_back(text in "[é?/ ]{0,2}v115(@|%40)(([A-Za-z][dew8]){0,6}[AJv]?[eh]?[A-Za-z0-9+/%?é]{0,9})") {
        if let Ok(board) = Board::position(Size::default(), &text) {
            prop_assert_eq!(Board::position(Size::default(), &board.fumen(None).unwrap()), Ok(board));
        }
    }

    #[test]
    fn any_drawing_is_read_or_refused(text in "[#.X_ |+\\-tq\r\n\u{feff}é]{0,60}") {
        if let Ok(board) = Board::parse(Size::MIN, &text) {
            prop_assert_eq!(board.cells(), text.matches(['#', 'X', 't']).count());
        }
    }
}
