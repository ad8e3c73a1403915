//! Key networks and value networks.

use tetris_agents::*;
use tetris_core::{Falling, Gravity, Keyboard, Stream};
use tetris_nn::Scratch;

/// Boards from a clumsy game, low and high, with holes.
pub(crate) fn boards(size: Size) -> Vec<Board> {
    let Ok(Player::Agent(lame)) = Brain::find("lame").unwrap().player(size, Kernel::fastest())
    else {
        unreachable!()
    };
    let mut board = Board::new(size);
    let mut stream = Stream::new(0, "test", 0);
    let next = |_| {
        let choice = lame.choose(&View::new(&board, Piece::ALL[stream.below(7) as usize]));
        board = choice
            .and_then(|choice| board.after(choice))
            .map_or(Board::new(size), |(after, _)| after);
        board
    };
    (0..400).map(next).step_by(5).collect()
}

fn randomised(blank: Brain) -> Brain {
    let mut stream = Stream::new(1, "test", 0);
    blank
        .with_parameters(
            &blank.parameters().iter().map(|_| stream.unit() as f32 - 0.5).collect::<Vec<_>>(),
        )
        .unwrap()
}

fn key_nets(size: Size, holes: bool) -> [KeyNet; 4] {
    [
        (Wiring::Dense, vec![20, 20]),
        (Wiring::Shared, vec![40]),
        (Wiring::SharedLocal, vec![]),
        (Wiring::DenseByShape, vec![20]),
    ]
    .map(|(wiring, hidden)| {
        let blank = KeyNet::new(KeyDesign::new(size, wiring, hidden).with_holes(holes)).unwrap();
        let Brain::KeyNet(net) = randomised(Brain::KeyNet(blank)) else { unreachable!() };
        net
    })
}

#[test]
fn updating_the_first_layer_gives_what_a_whole_pass_does_on_every_kernel() {
    for size in [Size::MIN, Size::default(), Size::MAX] {
        let Brain::ValueNet(net) =
            randomised(Brain::ValueNet(ValueNet::new(size, vec![80, 16]).unwrap()))
        else {
            unreachable!()
        };
        for (board, piece) in boards(size).iter().zip(Piece::ALL.into_iter().cycle()) {
            let view = View::new(board, piece);
            let mut output = [0.0];
            let scores = net.scores(&view);
            assert!(
                Kernel::available()
                    .into_iter()
                    .all(|kernel| net.clone().on(kernel).scores(&view) == scores)
            );
            for (placement, score) in view.placements().zip(scores) {
                let Some((after, landing)) = board.after(placement) else {
                    assert_eq!(score, f32::NEG_INFINITY);
                    continue;
                };
                let inputs = net.inputs(&after, landing);
                net.network().forward(
                    inputs.with(&inputs.ones()),
                    &mut Scratch::new(),
                    &mut output,
                );
                assert!((score + output[0]).abs() < 1e-3, "{score} and {output:?} on {board:?}");
            }
        }
    }
}

#[test]
fn a_shortlist_leaves_the_scores_of_its_members_as_they_were() {
    let size = Size::default();
    let Brain::ValueNet(net) = randomised(Brain::ValueNet(ValueNet::new(size, vec![16]).unwrap()))
    else {
        unreachable!()
    };
    for board in boards(size) {
        let view = View::new(&board, Piece::T);
        let all = net.scores(&view);
        let few = net.clone().with_shortlist(5).scores(&view);
        let rated =
            all.iter().zip(few).filter(|&(&all, few)| all == few && few.is_finite()).count();
        assert_eq!(rated, view.outcomes().count().min(5));
        assert!(all.iter().zip(few).all(|(all, few)| all.is_finite() == few.is_finite()));
    }
}

#[test]
fn a_search_prefers_the_second_placement_just_if_the_next_piece_does() {
    let Ok(Brain::ValueNet(net)) = Brain::find("valuenet-10") else { unreachable!() };
    let search = ValueSearch::new(net.clone(), 0.5).unwrap();
    let best = |evaluator: &dyn Evaluator, view: View<'_>| {
        let mut best = [None];
        evaluator.best(&[view], &mut best);
        best[0]
    };
    let mut changed = 0;
    for board in boards(net.size()) {
        let risk = |placement| {
            let (after, _) = board.after(placement).unwrap();
            let next = Piece::ALL.map(|piece| best(&net, View::new(&after, piece)));
            next.map(|next| next.map_or(1.0, |next| f64::from(-next.score()).exp().min(1.0)))
                .iter()
                .sum::<f64>()
        };
        for view in Piece::ALL.map(|piece| View::new(&board, piece)) {
            let ranked = |scores: [f32; Placement::MOST]| {
                let mut ranked: Vec<_> =
                    view.placements().zip(scores).filter(|(_, score)| score.is_finite()).collect();
                ranked.sort_by(|(_, one), (_, other)| other.total_cmp(one));
                ranked
            };
            let plain = ranked(net.scores(&view));
            let expected = match plain[..] {
                [first, second, ..]
                    if first.1 - second.1 < 0.5 && risk(second.0) < risk(first.0) =>
                {
                    Some(second.0)
                }
                _ => plain.first().map(|first| first.0),
            };
            changed += usize::from(expected != plain.first().map(|first| first.0));
            let chosen = best(&search, view).map(|choice| (choice.placement(), choice.score()));
            assert_eq!(chosen.map(|chosen| chosen.0), expected);
            assert_eq!(chosen, ranked(search.scores(&view)).first().copied());
        }
    }
    assert!(changed > 10, "{changed}");
}

#[test]
fn key_networks_see_holes_only_when_asked_and_agree_on_every_kernel() {
    for (size, holes) in
        [(Size::default(), false), (Size::default(), true), (Size::MAX, true), (Size::MIN, false)]
    {
        for net in key_nets(size, holes) {
            let mut noticed = false;
            for (board, piece) in boards(size).iter().zip(Piece::ALL.into_iter().cycle()) {
                let mut solid = *board;
                let falling = Falling::new(board, piece, Gravity::default());
                (0..size.width()).for_each(|x| {
                    (0..board.heights()[x]).for_each(|y| _ = solid.fill(x, y.into()))
                });
                let outputs = net.outputs(board, falling);
                assert!(
                    Kernel::available().into_iter().all(|k| net
                        .clone()
                        .on(k)
                        .outputs(board, falling)
                        == outputs)
                );
                noticed |= net.outputs(&solid, falling) != outputs;
            }
            assert_eq!(noticed, holes, "{:?}", net.design());
        }
    }
}

/// Steering keeps its work between ticks; asking afresh at each tick must give the same keys.
#[test]
fn a_key_network_presses_its_largest_output_each_tick() {
    let size = Size::new(8, 15).unwrap();
    for net in key_nets(size, false) {
        for (board, piece) in boards(size).iter().zip(Piece::ALL.into_iter().cycle()) {
            let mut falling = Falling::new(board, piece, Gravity::default());
            let explanation =
                Brain::KeyNet(net.clone()).explain(&View::new(board, piece), None).unwrap();
            for &key in explanation.keys() {
                let outputs = net.outputs(board, falling);
                let largest =
                    outputs.iter().position(|&output| outputs.iter().all(|&other| other <= output));
                assert_eq!(key, KeyNet::KEYS[largest.unwrap()]);
                falling.press(board, key);
            }
            assert!(falling.is_locked());
        }
    }
}

#[test]
fn a_network_on_another_board_names_both_sizes() {
    for name in ["keynet", "valuenet"] {
        let error =
            Brain::find(name).unwrap().check(Size::new(8, 15).unwrap()).unwrap_err().to_string();
        assert!(error.contains("made for 10x20 and cannot play on 8x15"), "{error}");
    }
}

#[test]
fn many_pieces_are_steered_as_each_alone_on_every_kernel() {
    for size in [Size::MIN, Size::new(8, 15).unwrap(), Size::MAX] {
        let boards = boards(size);
        let pieces = boards.iter().zip(Piece::ALL.into_iter().cycle());
        let views: Vec<View> = pieces.map(|(board, piece)| View::new(board, piece)).collect();
        let appearing = |view: &View| Falling::new(view.board(), view.piece(), Gravity::default());
        for net in key_nets(size, true) {
            let alone = views.iter().map(|view| Keyboard::play(&net, view, appearing(view), None));
            for kernel in Kernel::available() {
                let mut together: Vec<Falling> = views.iter().map(appearing).collect();
                Keyboard::play_many(&net.clone().on(kernel), &views, &mut together);
                assert!(alone.clone().eq(together), "{:?} on {kernel}", net.design());
            }
        }
    }
}

#[test]
fn a_pieces_own_parameters_change_no_other_piece() {
    let board = boards(Size::default())[9];
    for net in &key_nets(Size::default(), true)[1..] {
        let mut parameters = net.parameters();
        parameters[net.parameters_of(Piece::S)].fill(0.0);
        let changed = net.with_parameters(&parameters).unwrap();
        for piece in Piece::ALL {
            let falling = Falling::new(&board, piece, Gravity::default());
            assert_eq!(
                net.outputs(&board, falling) == changed.outputs(&board, falling),
                piece != Piece::S
            );
        }
    }
}
