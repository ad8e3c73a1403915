//! The protocol's JSON, and our side of it as a bot.

use serde_json::{Value, json};
use tetris_agents::{Brain, Builtin, Kernel, Size};
use tetris_bots::{Bot, BotMaker, protocol::*};
use tetris_guideline::*;

fn bot(name: &str, nodes: u64) -> Box<dyn Bot> {
    let maker = BotMaker::of(&Brain::find(name).unwrap(), Kernel::fastest()).unwrap();
    maker.with_nodes(nodes).start(&RuleSet::default())
}

/// Two rows that an O in the left corner clears, and no hold to choose.
fn start(queue: &[&str]) -> Value {
    let mut board = vec![json!([null, null, null, null, null, null, null, null, null, null]); 40];
    board[..2].fill(json!([null, null, "G", "G", "T", "T", "T", "G", "G", "G"]));
    json!({"type": "start", "hold": null, "queue": queue, "combo": 0, "back_to_back": false, "board": board, "extra": 1})
}

fn corner_o() -> Value {
    json!({"location": {"type": "O", "orientation": "north", "x": 0, "y": 0}, "spin": "none"})
}

fn answers(lines: &str) -> (Vec<Value>, Result<(), ProtocolError>) {
    let mut output = Vec::new();
    let end = serve(&mut *bot("dt-20", 5000), "ours", lines.as_bytes(), &mut output);
    (serde_json::Deserializer::from_slice(&output).into_iter().map(Result::unwrap).collect(), end)
}

#[test]
fn a_bot_answers_each_message_and_passes_over_what_it_does_not_know() {
    let suggest = json!({"type": "suggest"});
    let messages = [
        json!({"type": "rules", "randomizer": "uniform"}),
        json!({"type": "telepathy", "depth": [1]}),
        suggest.clone(),
        start(&["O"]),
        suggest.clone(),
        json!({"type": "play", "move": corner_o()}),
        suggest.clone(),
        json!({"type": "new_piece", "piece": "I"}),
        suggest.clone(),
        json!({"type": "quit"}),
        suggest,
    ];
    let (answers, end) = answers(&messages.map(|message| format!("{message}\r\n\n")).concat());
    assert!(end.is_ok() && answers.len() == 5);
    assert_eq!(
        answers[0],
        json!({"type": "info", "name": "ours", "version": "0.1.0", "author": "Tetris Lab", "features": []})
    );
    assert_eq!(answers[1], json!({"type": "ready"}));
    assert_eq!(answers[2], json!({"type": "suggestion", "moves": [corner_o()], "move_info": {}}));
    assert_eq!(answers[3]["moves"], json!([]));
    assert_eq!(answers[4]["moves"][0]["location"]["type"], "I");
}

#[test]
fn what_cannot_be_followed_is_an_error_that_says_why() {
    let mut short = start(&["O"]);
    short["board"].as_array_mut().unwrap().pop();
    let play = json!({"type": "play", "move": corner_o()});
    for (lines, message) in [
        ("hello \x1b[2J".into(), "`hello"),
        (short.to_string(), "39 rows"),
        (format!("{}\n{play}", start(&["T"])), "not at hand"),
        (
            format!(
                "{}\n{play}\n{}",
                start(&["O", "O"]),
                play.to_string().replace("\"x\":0", "\"x\":-128")
            ),
            "does not fit",
        ),
        (" ".repeat(LONGEST_LINE + 1), "longer than"),
        ("[".repeat(10_000), "no message"),
    ] {
        let (answers, end) = answers(&lines);
        let error = end.unwrap_err().to_string();
        assert!(error.contains(message) && !error.contains('\x1b'), "{error}");
        assert_eq!(answers.last(), Some(&json!({"type": "error", "reason": error})));
    }
}

#[test]
fn a_start_has_the_floor_first_and_the_bag() {
    let field = Field::from_fn(|x, y| (x, y) == (9, 0));
    let situation = Game::new(RuleSet::default(), 0, 0)
        .with_field(field)
        .with_hold(Some(Piece::T))
        .situation()
        .clone();
    let start = ToBot::Start(Start(situation.clone()));
    let written = serde_json::to_value(&start).unwrap();
    assert_eq!((&written["board"][0][9], &written["board"][39][9]), (&json!("G"), &Value::Null));
    assert_eq!(written["randomizer"], json!({"type": "seven_bag", "bag_state": situation.bag}));
    assert_eq!((&written["type"], &written["hold"]), (&json!("start"), &json!("T")));
    assert_eq!(serde_json::from_value::<ToBot>(written).unwrap(), start);
}

#[test]
fn every_agent_for_the_board_plays_legal_moves_until_garbage_buries_it() {
    for builtin in
        Builtin::all().iter().filter(|builtin| builtin.brain().check(Size::default()).is_ok())
    {
        let mut bot = bot(builtin.name(), 1100);
        let mut game = Game::new(RuleSet::default(), 1, 0);
        while game.loss().is_none() {
            game.receive(1);
            game.play(bot.suggest(game.situation()).unwrap()).unwrap();
        }
        assert!(game.tally().pieces > 6, "{}", builtin.name());
    }
}

#[test]
fn an_agent_that_rates_placements_holds_a_piece_that_does_not_suit() {
    let field = Field::from_fn(|x, y| x > 0 && y < 4);
    for hold in [None, Some(Piece::I)] {
        let situation =
            Situation { field, queue: vec![Piece::S, Piece::I], hold, ..Situation::default() };
        let next = bot("dt-20", 1).suggest(&situation).unwrap();
        assert_eq!((next.location.piece, next.location.x), (Piece::I, 0));
    }
}

#[test]
fn both_sides_of_a_game_are_messages_of_the_protocols_own_types() {
    let mut game = Game::new(RuleSet::default(), 0, 0).with_hold(Some(Piece::T));
    let mut sent = vec![
        ToBot::Rules { randomizer: Some("seven_bag".into()) },
        ToBot::Start(Start(game.situation().clone())),
    ];
    let mut twin = bot("duelist", 3000);
    for _ in 0..30 {
        let next = twin.suggest(game.situation()).unwrap();
        game.play(next).unwrap();
        sent.extend([
            ToBot::Suggest,
            ToBot::Play { next: WireMove(next) },
            ToBot::NewPiece { piece: game.situation().queue[5] },
        ]);
    }
    sent.extend([ToBot::Stop, ToBot::Quit]);
    let mut input = Vec::new();
    sent.iter().for_each(|message| write(&mut input, message).unwrap());
    let mut output = Vec::new();
    serve(&mut *bot("duelist", 3000), "ours", &input[..], &mut output).unwrap();

    let lines = |bytes: Vec<u8>| {
        String::from_utf8(bytes).unwrap().lines().map(String::from).collect::<Vec<_>>()
    };
    let theirs = lines(input)
        .into_iter()
        .map(|line| serde_json::from_str::<tbp::FrontendMessage>(&line).unwrap());
    let played: Vec<_> = theirs
        .filter_map(|message| {
            if let tbp::FrontendMessage::Play(play) = message { Some(json!(play.mv)) } else { None }
        })
        .collect();
    let answers = lines(output)
        .into_iter()
        .map(|line| serde_json::from_str::<tbp::BotMessage>(&line).unwrap());
    let suggested: Vec<_> = answers
        .filter_map(|message| {
            if let tbp::BotMessage::Suggestion(all) = message {
                Some(json!(all.moves[0]))
            } else {
                None
            }
        })
        .collect();
    assert!(played.len() == 30 && played == suggested && game.tally().spins > 0);
}
