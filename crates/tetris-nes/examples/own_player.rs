//! A bot of your own for NES Tetris. It prints its game as a movie, which an emulator or `tetris replay` plays.
//!
//! `cargo run -p tetris-nes --example own_player > game.fm2`

use tetris_nes::{
    Aim, Field, Hands, Moves, Movie, Piece, Pilot, Placement, Player, Rules, Situation, Taps,
};

/// Keeps the stack low and free of holes, and ignores the next piece.
struct Tidy;

fn cost(situation: &Situation, placement: Placement) -> usize {
    let mut field = situation.field;
    field.lock(placement);
    let is_hole = |x, y| !field.is_filled(x, y) && field.is_filled(x, y + 1);
    let cells = (0..Field::WIDTH).flat_map(|x| (0..Field::HEIGHT - 1).map(move |y| (x, y)));
    let holes = cells.filter(|&(x, y)| is_hole(x, y)).count();
    let height: usize = placement.cells().iter().map(|&(_, y)| y).sum();
    12 * holes + height
}

impl Player for Tidy {
    fn aim(&mut self, situation: &Situation, moves: &Moves) -> Option<Aim> {
        let inside = moves.all().into_iter().filter(|(placement, _)| placement.is_inside());
        inside.min_by_key(|&(placement, _)| cost(situation, placement)).map(|(_, aim)| aim)
    }

    fn adjust(&mut self, situation: &Situation, _: Piece, placements: &[Placement]) -> Placement {
        let inside = placements.iter().copied().filter(|placement| placement.is_inside());
        inside.min_by_key(|&placement| cost(situation, placement)).unwrap_or(placements[0])
    }
}

fn main() {
    let (mut movie, game) = Movie::starting(18, [0, 0]).expect("the menu offers level 18");
    let mut game = game.with_rules(Rules::new(18).with_line_cap(Some(100)));
    let mut pilot = Pilot::new(Hands::new(Taps::PerSecond(12), Some(18)));
    while let Some(buttons) = pilot.buttons(&game, &mut Tidy) {
        movie.push(buttons);
        game.step(buttons);
    }
    print!("{movie}");
    eprintln!("{} points in {} lines", game.score(), game.progress().lines);
}
