//! Each check of a program's conformance.

use serde_json::json;
use tetris_guideline::{Facing, Field, Forfeit, Piece, protocol::ToBot};

use super::examinee::Examinee;
use crate::outsider::GRACE;

type Outcome = Result<(), Forfeit>;

pub(super) struct Scene {
    pub(super) name: &'static str,
    pub(super) about: &'static str,
    pub(super) run: fn(&mut Examinee) -> Outcome,
}

pub(super) const ALL: &[Scene] = &[
    Scene {
        name: "greeting",
        about: "sends info, accepts the rules and suggests a move",
        run: greeting,
    },
    Scene {
        name: "pieces",
        about: "suggests sound moves for each piece on an uneven board",
        run: pieces,
    },
    Scene {
        name: "own-moves",
        about: "keeps its board and queue in step with its own moves",
        run: own_moves,
    },
    Scene {
        name: "other-moves",
        about: "follows moves that it did not suggest, in each orientation",
        run: other_moves,
    },
    Scene { name: "clears", about: "removes full rows", run: clears },
    Scene {
        name: "hold",
        about: "follows moves that use hold, when it is empty and when it is not",
        run: hold,
    },
    Scene { name: "garbage", about: "takes a new start after garbage has risen", run: garbage },
    Scene {
        name: "restarts",
        about: "forgets the old position at each stop and start",
        run: restarts,
    },
    Scene {
        name: "unknown-messages",
        about: "ignores types and fields that it does not know",
        run: unknown_messages,
    },
    Scene { name: "quit", about: "exits within 2 s of quit", run: quit },
];

fn field_of_heights(heights: [usize; Field::WIDTH]) -> Field {
    Field::from_fn(|x, y| y < heights[x])
}

/// No two pieces or orientations fit it in the same way, and its mirror image differs from it.
fn uneven_field() -> Field {
    field_of_heights([3, 1, 2, 2, 4, 3, 0, 1, 1, 2])
}

fn greeting(bot: &mut Examinee) -> Outcome {
    bot.ask().map(drop)
}

/// Only `piece` is in hand, for as many moves as a check plays.
fn start_with_only(bot: &mut Examinee, piece: Piece, field: Field) {
    let game = bot.fresh_game(0).with_field(field).with_queue(&[piece; 20]);
    bot.start(game, format!("a start with {piece}"));
}

/// It goes on after an unsound move, since the pieces and orientations that fail point to the bug.
fn pieces(bot: &mut Examinee) -> Outcome {
    let (mut failing, mut first_failure) = (Vec::new(), None);
    for piece in Piece::ALL {
        start_with_only(bot, piece, uneven_field());
        let Err(why) = bot.ask() else { continue };
        if bot.unsound.is_empty() {
            return Err(why);
        }
        let fails =
            |facing: &Facing| bot.unsound.iter().any(|next| next.location.facing == *facing);
        let facings: Vec<_> =
            Facing::ALL.into_iter().filter(fails).map(|facing| facing.to_string()).collect();
        failing.push(format!("{piece} ({})", facings.join(", ")));
        first_failure.get_or_insert(why);
    }
    match first_failure {
        Some(why) => {
            Err(format!("it has unsound moves for {}. First, {why}", failing.join(", ")).into())
        }
        None => Ok(()),
    }
}

fn own_moves(bot: &mut Examinee) -> Outcome {
    bot.play_own(40)
}

fn other_moves(bot: &mut Examinee) -> Outcome {
    for piece in Piece::ALL {
        for facing in Facing::ALL {
            start_with_only(bot, piece, uneven_field());
            bot.impose(|next| next.location.facing == facing)?;
        }
    }
    Ok(())
}

fn clears(bot: &mut Examinee) -> Outcome {
    let tetris = field_of_heights([0, 4, 5, 4, 4, 6, 4, 4, 5, 4]);
    // The second row has a hole, so the rows that an I fills are not next to each other.
    let split = Field::from_fn(|x, y| x > 0 && y < 3 && (x, y) != (5, 1));
    for field in [tetris, split] {
        start_with_only(bot, Piece::I, field);
        bot.impose(|next| next.location.x == 0)?;
    }
    Ok(())
}

fn hold(bot: &mut Examinee) -> Outcome {
    use Piece::{I, J, L, O, S, T, Z};
    bot.start(bot.fresh_game(0).with_queue(&[S, L, Z, O, I, J, T]), "the first start");
    // The first swap fills an empty hold, the next two empty a full one, and the last leaves it alone.
    for piece in [L, S, Z, I] {
        bot.impose(|next| next.location.piece == piece)?;
    }
    let held = bot.fresh_game(0).with_hold(Some(T)).with_queue(&[S, Z, O, I, J, L]);
    bot.start(held, "a start with T in hold");
    bot.impose(|next| next.location.piece == T)
}

fn garbage(bot: &mut Examinee) -> Outcome {
    for rows in [1, 4, 2] {
        bot.game.receive(rows);
        bot.play_own(4)?;
    }
    Ok(())
}

fn restarts(bot: &mut Examinee) -> Outcome {
    for number in 1..=6 {
        let field = if number % 2 == 0 { Field::EMPTY } else { uneven_field() };
        bot.start(bot.fresh_game(number).with_field(field), "a stop and a new start");
        bot.play_own(3)?;
    }
    Ok(())
}

fn unknown_messages(bot: &mut Examinee) -> Outcome {
    bot.play_own(2)?;
    // Our `rules`, `start` and `play` have already had fields that the protocol lacks.
    for message in [json!({"type": "weather", "sky": [1, null]}), json!({"type": "ping"})] {
        bot.outsider.process().send_json(&message);
        bot.start(bot.game.clone(), format!("the message {message}"));
        bot.play_own(2)?;
    }
    Ok(())
}

fn quit(bot: &mut Examinee) -> Outcome {
    bot.ask()?;
    let process = bot.outsider.process();
    process.send(ToBot::Stop);
    // Its input stays open, since other front ends may not close it either.
    process.send(ToBot::Quit);
    process.wait_for_end(GRACE);
    if process.has_ended() { Ok(()) } else { Err("it was still running 2 s after quit".into()) }
}
