//! A perfect clear from a game's start, as a line to look at.

use tetris_guideline::{Context, Field, Game, Planned, Situation};
use tetris_pc::{Goal, Solver};

use super::{Guideline, line};
use crate::{GameError, Line, error::Result};

pub(super) fn solve(arena: &Guideline, goal: &Goal) -> Result<Option<Line>> {
    let Guideline { setup, rules, .. } = arena;
    let field = Field::from_board(&setup.start()).expect("the start was checked");
    let quiz = setup.quiz();
    let solved = Solver::new(rules).solve(&field, quiz.hold, &quiz.queue, goal);
    let Some(moves) = solved.map_err(GameError::from)? else { return Ok(None) };

    let situation =
        Situation { field, hold: quiz.hold, queue: quiz.queue.clone(), ..Situation::default() };
    let mut game = Game::resumed(rules.clone(), &situation, &Context::default(), 0);
    let mut steps = Vec::new();
    for next in moves {
        let lock = game.play(next).expect("a solution's moves are legal");
        steps.push(Planned::new(next, lock.lines, lock.attack));
    }
    Ok(Some(line::of(arena.first_stack(), &situation, rules, &steps)))
}
