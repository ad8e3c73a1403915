//! Integer value networks, against their description in the manual.

use tetris_agents::{unstable::rater_of, *};
use tetris_core::Stream;
use tetris_nn::Change;

use crate::networks::boards;

/// A network with random weights whose risks are about -6. `settings` are lines of its TOML.
fn random_net(size: Size, settings: &str) -> IntegerValueNet {
    let head =
        format!("kind = 'valuenet-integer'\nsize = '{size}'\nhidden = [32, 16]\n{settings}\n");
    let Err(BrainError::Count { expected, .. }) = Brain::from_toml(&head) else {
        panic!("only the parameters are missing")
    };
    let mut stream = Stream::new(1, "test", 0);
    let mut parameters: Vec<f32> =
        (0..expected).map(|_| (stream.unit() as f32 - 0.5) / 2.0).collect();
    parameters[expected - 1] = -6.0;
    let zeros = "0,".repeat(expected);
    let blank = Brain::from_toml(&format!("{head}parameters = [{zeros}]")).unwrap();
    let Ok(Brain::IntegerValueNet(net)) = blank.with_parameters(&parameters) else {
        unreachable!()
    };
    net
}

/// The inputs that are on, worked out cell by cell, and how many inputs there are.
fn described_inputs(board: &Board) -> (Vec<u16>, usize) {
    let (width, rows) = (board.width(), board.height());
    let unseen = board.max_height().saturating_sub(16);
    let is_filled = |x: usize, y: usize| board.is_filled(x, unseen + y);
    let height = |x: usize| (0..16).rfind(|&y| is_filled(x, y)).map_or(0, |y| y + 1);
    let is_hole = |x: usize, y: usize| y < height(x) && !is_filled(x, y);
    let has_hole = |y: usize| (0..width).any(|x| is_hole(x, y));
    let hole_height = |x: usize| (0..16).rfind(|&y| is_hole(x, y)).map_or(0, |y| y + 1);
    let level = (0..width).map(hole_height).max().unwrap();
    let top = board.max_height() - unseen;

    let mut on = Vec::new();
    let mut count = 0;
    let mut one_hot = |value: usize, kinds: usize| {
        on.push(count + value.min(kinds - 1));
        count += kinds;
    };
    for x in 0..width {
        let cover = match hole_height(x) {
            0 => 0,
            highest if highest == level => 7,
            lower => (height(x) - lower).min(6),
        };
        one_hot(12 * cover + (height(x) + 4).saturating_sub(level).min(11), 96);
    }
    let walled = |place: usize| if (1..=width).contains(&place) { height(place - 1) } else { 99 };
    let step = |place: usize| (walled(place + 1) + 3).saturating_sub(walled(place)).min(6);
    for x in 0..width - 1 {
        one_hot(49 * step(x) + 7 * step(x + 1) + step(x + 2), 343);
    }
    one_hot(top + unseen, rows + 1);
    one_hot(level + unseen, rows + 1);
    one_hot((0..16).filter(|&y| has_hole(y)).count(), rows + 1);
    one_hot((0..16).map(|y| (0..width).filter(|&x| is_hole(x, y)).count()).sum(), 32);
    one_hot((0..top.min(8)).filter(|i| has_hole(top - 1 - i)).map(|i| 1 << i).sum(), 256);

    let part_width = if width > 10 { width.div_ceil(2) } else { width };
    for y in 0..top {
        let lies_on_hole = (0..width).any(|x| (1..=y).contains(&hole_height(x)) && is_filled(x, y));
        let role = if has_hole(y) { 2 + usize::from(y + 1 == level) } else { lies_on_hole.into() };
        for (part, first) in (0..width).step_by(part_width).enumerate() {
            let columns = first..width.min(first + part_width);
            let pattern =
                columns.fold(role, |pattern, x| 2 * pattern + usize::from(is_filled(x, y)));
            on.push(count + part * (4 << part_width) + pattern);
        }
    }
    let all = count + width.div_ceil(part_width) * (4 << part_width);
    (on.into_iter().map(|input| input as u16).collect(), all)
}

fn described_risk(net: &IntegerValueNet, board: &Board) -> f32 {
    let network = rater_of(net).network();
    let (on, count) = described_inputs(board);
    assert_eq!(network.inputs(), count);
    let mut accumulator = network.accumulator();
    network.update(&mut accumulator, Change::on(&on));
    network.output(&accumulator)
}

fn first_best(view: &View<'_>, scores: [f32; Placement::MOST]) -> Option<Choice> {
    let safe = view.placements().zip(scores).filter(|(_, score)| score.is_finite());
    let choices = safe.map(|(placement, score)| Choice::new(placement, score));
    choices.reduce(|best, next| if next.score() > best.score() { next } else { best })
}

fn views_of(boards: &[Board]) -> Vec<View<'_>> {
    boards
        .iter()
        .zip(Piece::ALL.into_iter().cycle())
        .map(|(board, piece)| View::new(board, piece))
        .collect()
}

#[test]
fn scores_are_minus_the_output_for_the_described_inputs_on_every_kernel() {
    for size in ["10x20", "4x4", "7x30", "13x9", "16x40"] {
        let size: Size = size.parse().unwrap();
        let net = random_net(size, "reach = 1000");
        let mut boards = boards(size);
        // The same stacks on a tower, so that some have more rows than are seen.
        let tower = format!("{}.\n", "#".repeat(size.width() - 1)).repeat(size.height() * 3 / 5);
        let raised = |board: &Board| Board::parse(size, &format!("{board:#}{tower}")).ok();
        boards.extend(boards.clone().iter().filter_map(raised).take(20));
        for view in views_of(&boards) {
            let described = view.placements().map(|placement| {
                let after = view.board().after(placement);
                after.map_or(f32::NEG_INFINITY, |(after, _)| -described_risk(&net, &after))
            });
            let described: Vec<f32> = described.collect();
            for kernel in Kernel::available() {
                let scores = net.clone().on(kernel).scores(&view);
                assert_eq!(scores[..described.len()], described, "{kernel}\n{}", view.board());
            }
        }
    }
}

#[test]
fn many_games_get_the_first_best_of_their_own_scores() {
    let size = Size::new(10, 12).unwrap();
    let boards = boards(size);
    let views = views_of(&boards);
    for settings in ["reach = 0\nreach-per-row = 0", "reach = 4", "search = [-100]"] {
        let net = random_net(size, settings);
        let expected: Vec<_> =
            views.iter().map(|view| first_best(view, net.scores(view))).collect();
        for kernel in Kernel::available() {
            let mut best = vec![None; views.len()];
            net.clone().on(kernel).best(&views, &mut best);
            assert_eq!(best, expected, "{settings} on {kernel}");
        }
    }
}

/// The risk of `board` by plain expectimax, so many pieces deep.
fn searched_risk(net: &IntegerValueNet, board: &Board, depth: usize) -> f64 {
    if depth == 0 {
        return described_risk(net, board).into();
    }
    let least = |piece| {
        let afters = View::new(board, piece).outcomes();
        afters.map(|(after, _)| searched_risk(net, &after, depth - 1)).fold(0.0, f64::min)
    };
    (Piece::ALL.map(least).iter().map(|risk| risk.exp()).sum::<f64>() / 7.0).ln()
}

#[test]
fn a_search_goes_one_piece_deeper_for_each_risk_that_is_exceeded() {
    let size = Size::new(4, 7).unwrap();
    let boards = &boards(size)[..5];
    for (risks, depth) in [("[50]", 0), ("[50, -100]", 1), ("[-100, -100]", 2)] {
        let net = random_net(size, &format!("reach = 1000\nmargin = 1000\nsearch = {risks}"));
        let mut compared = 0;
        for view in views_of(boards).iter().filter(|view| view.outcomes().count() > 1) {
            let (after, landing) = view.outcomes().last().unwrap();
            let risk = -f64::from(net.score(view.board(), &after, landing));
            assert!((risk - searched_risk(&net, &after, depth)).abs() < 1e-4, "{risks}");
            compared += 1;
        }
        assert!(compared >= 3);
    }
}

#[test]
fn wrong_settings_name_their_fault() {
    for (settings, message) in [
        ("hidden = [48]", "a multiple of 32 units up to 512"),
        ("hidden = [512]", "up to 2,000,000 parameters"),
        ("search = [1, 2, 3, 4, 5]", "up to 4 pieces further"),
        ("reach = -1", "reach"),
        ("size = '4x4'\nparameters = [65]", "parameters, not 1"),
    ] {
        let text = format!("kind = 'valuenet-integer'\n{settings}");
        let error = Brain::from_toml(&text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
