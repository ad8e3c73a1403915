//! Contour states, the agent over them, and the utility agent.

use std::collections::BTreeSet;

use tetris_agents::{utility::*, *};

fn states(heights: &[u8]) -> String {
    contour_states(heights).map(|(x, state)| format!("{state}@{x}")).collect::<Vec<_>>().join(" ")
}

fn board(heights: &[usize]) -> Board {
    let mut board = Board::new(Size::new(heights.len(), 20).unwrap());
    for (x, &height) in heights.iter().enumerate().filter(|(_, height)| **height > 0) {
        board.fill(x, height - 1).unwrap();
    }
    board
}

#[test]
fn the_worked_example_gives_its_six_states() {
    let steps = [0, 5, -1, 0, 1, -2, -5, 4, 2, -1, 3, -6];
    let heights: Vec<u8> = (1..=12).map(|n| (5 + steps[..n].iter().sum::<i8>()) as u8).collect();
    assert_eq!(
        states(&heights),
        "{-3,_,_}@0 {-1,0,1}@1 {0,1,-2}@2 {_,-3,_}@6 {2,-1,_}@7 {_,_,-3}@11"
    );
}

#[test]
fn all_contours_together_give_exactly_158_states() {
    let mut seen = BTreeSet::new();
    for code in 0..7u32.pow(5) {
        let step = |n: u32| (code / 7u32.pow(n) % 7) as i32 - 3;
        let heights: Vec<u8> = (0..6).map(|x| (20 + (0..x).map(step).sum::<i32>()) as u8).collect();
        seen.extend(contour_states(&heights).map(|(_, state)| state.to_string()));
    }
    assert_eq!(seen.len(), 158);
    assert_eq!(seen, ContourState::all().map(|state| state.to_string()).collect());
    assert_eq!(Contour::entries().count(), Contour::VALUES);
}

#[test]
fn a_low_single_column_is_a_chasm_and_a_spire_or_stair_is_nothing() {
    assert_eq!(states(&[0, 3, 3]), "{-3,_,_}@0 {0,_,_}@1");
    assert_eq!(states(&[9, 0, 4]), "{_,-3,_}@1");
    assert_eq!(states(&[8, 4, 0]), "{_,_,-3}@2");
}

#[test]
fn culled_states_and_then_no_state_are_last_resorts() {
    let choice = |cull, heights: &[usize], piece| {
        // The table loves flat ground, wherever it is.
        let love = |(state, _, offset): (ContourState, _, _)| {
            f32::from(state.steps()[0] == Some(0) && offset == 0)
        };
        let agent =
            Search::new(Contour::new(Contour::entries().map(love).collect(), cull, 0.0).unwrap());
        agent.choose(&View::new(&board(heights), piece)).unwrap().x()
    };
    assert_eq!(choice(9, &[0, 1, 8, 8], Piece::O), 2);
    assert_eq!(choice(7, &[0, 1, 8, 8], Piece::O), 0);
    assert_eq!(choice(2, &[8, 8, 0, 8], Piece::I), 2);
    assert_eq!(choice(2, &[9, 0, 8, 8], Piece::O), 2);
    assert_eq!(choice(2, &[9, 0, 4, 12], Piece::O), 1);
}

#[test]
fn the_contour_agent_cannot_see_under_the_surface() {
    let hollow = board(&[3, 4, 4, 2, 5, 5, 1, 3]);
    let mut solid = hollow;
    (0..7).for_each(|x| _ = solid.fill(x, 0));
    let agent = Brain::find("contour").unwrap().evaluator(Kernel::fastest()).unwrap();
    for piece in Piece::ALL {
        let view = View::new(&hollow, piece);
        assert_eq!(agent.scores(&view), agent.scores(&View::new(&solid, piece)));
        let singly = view.outcomes().map(|(after, landing)| agent.score(&hollow, &after, landing));
        assert!(singly.eq(agent.scores(&view).into_iter().filter(|score| score.is_finite())));
    }
}

#[test]
fn utility_is_reward_minus_a_tenth_of_the_penalty() {
    assert_eq!((penalty(&board(&[7, 0, 0, 0])), penalty(&board(&[0, 1, 0, 0]))), (49.0, 1.0));
    let row = board(&[0, 1, 1, 1]);
    let upright = Placement::new(Piece::I.shape(), 0);
    assert_eq!(reward(row.after(upright).unwrap().1), 1.0);
    assert_eq!(utility(row.after(upright)), 1.0 - 0.9);
    assert_eq!(utility(board(&[18, 0, 0, 0]).after(upright)), f32::NEG_INFINITY);

    let agent = Brain::find("utility").unwrap();
    let view = View::new(&row, Piece::I);
    for (score, placement) in
        agent.evaluator(Kernel::fastest()).unwrap().scores(&view).iter().zip(view.placements())
    {
        assert!((score - utility(row.after(placement))).abs() < 1e-5);
    }
}

#[test]
fn a_z_on_its_end_leaves_squared_gaps_of_13() {
    let (after, landing) = Board::default().after(Placement::new(Piece::Z.shapes()[1], 1)).unwrap();
    assert_eq!(landing.cells(), [(1, 0), (1, 1), (2, 1), (2, 2)]);
    assert_eq!(Feature::SquaredGaps.value(&after, landing), 13.0);
}
