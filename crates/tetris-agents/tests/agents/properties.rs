//! Choosing, looking ahead and judging, against searches written out on the cell-by-cell board.

use proptest::prelude::*;
use tetris_agents::*;
use tetris_oracle::{Grid, Move, config, feature, grids};

/// Whole and half numbers, so that sums are exact in any order.
const OF_MOVE: [(&str, f64); 2] = [("landing-height", -1.0), ("eroded-cells", 3.0)];
const OF_BOARD: [(&str, f64); 2] = [("total-height", -2.0), ("bumpiness", -1.0)];

fn sum(weights: [(&str, f64); 2], played: &Move) -> f64 {
    weights.iter().map(|(name, weight)| weight * feature(name, played)).sum()
}

fn linear() -> Linear {
    let weights =
        OF_MOVE.iter().chain(&OF_BOARD).map(|&(name, w)| (Feature::named(name).unwrap(), w as f32));
    Linear::new(&Weights::new(weights).unwrap())
}

fn board_of(grid: &Grid) -> Board {
    let top_out = if grid.after_clear() { TopOut::AfterClear } else { TopOut::BeforeClear };
    Board::parse(Rules::new(Size::new(grid.width, grid.height).unwrap(), top_out), &grid.text())
        .unwrap()
}

/// The first best placement and its path's score, trying every path.
fn exhaustive(grid: &Grid, pieces: &[Piece]) -> Option<(usize, f64)> {
    let paths =
        grid.moves(pieces[0].letter()).into_iter().enumerate().filter_map(|(index, played)| {
            let played = played?;
            let rest = match pieces {
                [_] => sum(OF_BOARD, &played),
                _ => exhaustive(&played.after, &pieces[1..])?.1,
            };
            Some((index, sum(OF_MOVE, &played) + rest))
        });
    paths.reduce(|best, next| if next.1 > best.1 { next } else { best })
}

fn piece() -> impl Strategy<Value = Piece> {
    prop::sample::select(&Piece::ALL[..])
}

struct Hopeless;

impl Evaluator for Hopeless {
    fn score(&self, _: &Board, _: &Board, landing: Landing) -> f32 {
        if landing.y().is_multiple_of(2) { f32::NAN } else { f32::NEG_INFINITY }
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn one_preview_is_searched_exhaustively(grid in grids(), pieces in [piece(), piece()]) {
        let board = board_of(&grid);
        let view = View::new(&board, pieces[0]).with_previews(&pieces[1..]);
        let expected = exhaustive(&grid, &pieces).or_else(|| exhaustive(&grid, &pieces[..1]));
        let expected = expected.and_then(|(index, _)| view.placements().nth(index));
        let mut many = [None];
        Search::new(linear()).choose_many(&[view], &mut many);
        prop_assert_eq!((Search::new(linear()).choose(&view), many[0]), (expected, expected));
    }

    #[test]
    fn games_that_look_ahead_together_choose_as_each_would_alone(
        grid in grids(),
        queues in prop::collection::vec(prop::collection::vec(piece(), 1..3), 1..150),
    ) {
        let board = board_of(&grid);
        let views: Vec<_> = queues.iter().map(|queue| View::new(&board, queue[0]).with_previews(&queue[1..])).collect();
        let search = Search::new(linear());
        let mut together = vec![None; views.len()];
        search.choose_many(&views, &mut together);
        prop_assert!(views.iter().map(|view| search.choose(view)).eq(together));
    }

    #[test]
    fn no_agent_loses_while_it_need_not(grid in grids(), pieces in prop::collection::vec(piece(), 1..4), dice: u64) {
        let board = board_of(&grid);
        let view = View::new(&board, pieces[0]).with_previews(&pieces[1..]).with_dice(dice);
        let agents: [&dyn Agent; 3] = [&Random, &Search::new(linear()), &Search::new(Hopeless)];
        for agent in agents {
            let survives = agent.choose(&view).is_some_and(|placement| board.after(placement).is_some());
            prop_assert_eq!(survives, grid.moves(pieces[0].letter()).iter().any(Option::is_some));
        }
    }

    #[test]
    fn the_adversary_deals_the_first_piece_with_the_worst_best_move(grid in grids()) {
        let best = |piece: Piece| exhaustive(&grid, &[piece]).map_or(f64::MIN, |(_, score)| score);
        let expected = Piece::ALL.into_iter().min_by(|&a, &b| best(a).partial_cmp(&best(b)).unwrap());
        let adversary = Adversary::new(100, std::sync::Arc::new(linear()), "test");
        prop_assert_eq!(Some(adversary.worst_piece(&board_of(&grid))), expected);
    }
}

/// On a board four wide, two O pieces have nine paths: the beam holds them all.
#[test]
fn the_beam_finds_the_best_path_while_it_has_room() {
    let mut grid = Grid::new(4, 12, false);
    grid.place([(0, 0), (0, 1), (1, 0), (3, 0)]).unwrap();
    let board = board_of(&grid);
    for last in Piece::ALL {
        let pieces = [Piece::O, Piece::O, last];
        let view = View::new(&board, Piece::O).with_previews(&pieces[1..]);
        let brain = Brain::from_toml(
            "[weights]\nlanding-height=-1\neroded-cells=3\ntotal-height=-2\nbumpiness=-1",
        );
        let explanation = brain.unwrap().explain(&view, Default::default()).unwrap();
        let best = &explanation.candidates()[explanation.best().unwrap()];
        assert_eq!(f64::from(best.score()), exhaustive(&grid, &pieces).unwrap().1);
    }
}
