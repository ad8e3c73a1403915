//! A whole bot for modern Tetris, which needs no other crate of ours. It speaks the Tetris Bot
//! Protocol on stdin and stdout, so any referee can start it:
//!
//! ```sh
//! cargo build --release -p tetris-guideline --example own_bot
//! tetris versus tbp:target/release/examples/own_bot lame
//! ```

use std::io;

use tetris_guideline::{
    Bot, Field, Forfeit, Move, Situation,
    protocol::{Identity, ProtocolError, serve},
};

/// Tries every legal move, and plays the one that leaves the tidiest field.
struct Tidy;

impl Bot for Tidy {
    fn suggest(&mut self, situation: &Situation) -> Result<Move, Forfeit> {
        let mess_after = |next: &Move| {
            let mut field = situation.field;
            field.lock(next.location);
            mess(&field)
        };
        Ok(situation.moves().into_iter().min_by_key(mess_after).ok_or("no piece can be placed")?)
    }
}

/// A penalty for height, for covered holes, and for steps between neighbouring columns.
fn mess(field: &Field) -> i32 {
    let mut heights = Vec::new();
    let mut holes = 0;
    for x in 0..Field::WIDTH as i8 {
        let top = (0..Field::HEIGHT as i8).rev().find(|&y| field.is_filled(x, y));
        let height = top.map_or(0, |y| y + 1);
        holes += (0..height).filter(|&y| !field.is_filled(x, y)).count() as i32;
        heights.push(i32::from(height));
    }
    let steps: i32 = heights.windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum();
    heights.iter().sum::<i32>() + 6 * holes + steps
}

fn main() -> Result<(), ProtocolError> {
    let identity = Identity::new("tidy", "1.0", "your name");
    serve(&mut Tidy, &identity, io::stdin().lock(), io::stdout().lock())
}
