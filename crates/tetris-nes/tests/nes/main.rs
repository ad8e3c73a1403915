//! The game, its move generator and its files, through the crate's public face.

mod captures;
mod frames;
mod movies;
mod placements;
mod randomiser;

use tetris_nes::{
    Aim, Buttons, Field, Game, Hands, Moves, Piece, Pilot, Placement, Player, Situation, Taps,
};

/// A field from its rows, top first, with `#` for a filled cell.
fn field(rows: &[&str]) -> Field {
    Field::from_fn(|x, y| y < rows.len() && rows[rows.len() - 1 - y].as_bytes()[x] == b'#')
}

/// Keeps its stack low and free of holes, which is enough to clear some lines.
struct Tidy;

fn untidiness(mut field: Field, placement: Placement) -> u32 {
    field.lock(placement);
    let heights = field.columns().map(|column| u32::BITS - column.trailing_zeros());
    let holes = heights.iter().sum::<u32>() - field.cells();
    let steps: u32 = heights.windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum();
    8 * holes + steps + placement.pivot().1 as u32
}

impl Player for Tidy {
    fn aim(&mut self, situation: &Situation, moves: &Moves) -> Option<Aim> {
        let inside = moves.all().into_iter().filter(|(placement, _)| placement.is_inside());
        inside
            .min_by_key(|&(placement, _)| untidiness(situation.field, placement))
            .map(|(_, aim)| aim)
    }

    fn adjust(&mut self, situation: &Situation, _: Piece, placements: &[Placement]) -> Placement {
        let inside = placements.iter().copied().filter(|placement| placement.is_inside());
        inside.min_by_key(|&placement| untidiness(situation.field, placement)).unwrap()
    }
}

/// Lets [`Tidy`] place so many pieces, and tells `each` of every frame once it is played.
fn play(game: &mut Game, pieces: u64, mut each: impl FnMut(Buttons, &Game)) {
    let mut pilot = Pilot::new(Hands::new(Taps::PerSecond(30), Some(18)));
    while game.pieces() < pieces {
        let buttons = pilot.buttons(game, &mut Tidy).expect("the game goes on");
        game.step(buttons);
        each(buttons, game);
    }
}
