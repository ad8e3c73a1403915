//! Reviews and perfect clears.

use anyhow::{Context, Result};
use tetris_agents::Brain;
use tetris_arena::{Line, Mistake, Playback, PlayerSummary, Reviewer};
use tetris_guideline::{Field, RuleSet};
use tetris_pc::{Chance, Goal};

use super::frames;
use crate::protocol::{self, Game, LineStep, Position, ReviewedPlayer};

/// More queues than this would be no list that anybody reads.
const MOST_FAILED: usize = 100;

fn drawn(line: &Line) -> protocol::Line {
    let effects = line.moves.iter().map(|next| next.effect.clone()).chain([String::new()]);
    let step = |(frame, effect)| LineStep { frame: frames::drawn(frame), effect };
    protocol::Line { steps: line.frames().zip(effects).map(step).collect(), fumen: line.fumen() }
}

pub(super) fn review(playback: &mut Playback, game: Option<usize>) -> Result<protocol::Review> {
    let agent = Reviewer::usual_agent(playback, &RuleSet::default());
    let mut reviewer = Reviewer::new(Brain::find(agent)?);
    if let Some(game) = game {
        reviewer = reviewer.with_only_game(game);
    }
    let review = reviewer.review(playback)?;
    let player = |player: &PlayerSummary| ReviewedPlayer {
        name: player.name.clone(),
        moves: player.moves,
        agreement: player.agreement(),
        mean_loss: player.mean_loss(),
        blunders: player.blunders,
    };
    let mistake = |mistake: &Mistake| protocol::Mistake {
        player: mistake.player.clone(),
        game: mistake.game,
        number: mistake.number,
        step: mistake.step,
        loss: mistake.loss,
        grade: mistake.grade().into(),
        played: drawn(&mistake.played),
        better: drawn(&mistake.better),
    };
    Ok(protocol::Review {
        agent: agent.into(),
        unit: review.unit.into(),
        players: review.players.iter().map(player).collect(),
        mistakes: review.mistakes.iter().map(mistake).collect(),
    })
}

pub(super) fn perfect_clear(game: &Game, position: &Position) -> Result<Option<protocol::Line>> {
    let line = position.start_in(game)?.perfect_clear(&position.question()?, &Goal::default())?;
    Ok(line.as_ref().map(drawn))
}

pub(super) fn chance(game: &Game, position: &Position, patterns: &str) -> Result<protocol::Chance> {
    let setup = position.start_in(game)?;
    let field = Field::from_board(&setup.start()).context("the position does not fit the board")?;
    let (hold, goal) = (position.held()?, Goal::default());
    let chance = Chance::of(&setup.rule_set(), &field, hold, &patterns.parse()?, &goal, &|_| true)?;
    let failed = chance.failed().take(MOST_FAILED).collect();
    Ok(protocol::Chance {
        lines: chance.lines,
        queues: chance.queues,
        solved: chance.solved,
        failed,
    })
}
