//! A perfect clear from a game's start, as a line to look at.

use tetris_core::Size;
use tetris_guideline::{Context, Field, Game, Planned, RuleSet, Situation};
use tetris_pc::{Goal, Solver};

use super::line;
use crate::{GameError, Line, Setup, Stack, error::Result};

pub(super) fn solve(setup: &Setup, rules: &RuleSet, goal: &Goal) -> Result<Option<Line>> {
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
    let stack = Stack::new(&setup.start()).shown_as(Size::default());
    Ok(Some(line::of(stack, &situation, rules, &steps)))
}
