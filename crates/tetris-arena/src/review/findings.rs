//! What a review comes to.

use super::{Moment, Verdict};
use crate::Line;

/// The result of [`Reviewer::review`](super::Reviewer::review).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// What a loss is measured in, such as "rows of attack". It is the agent's estimate, and no proof.
    pub unit: &'static str,
    /// In the order in which they first move.
    pub players: Vec<PlayerSummary>,
    /// The moves that lost the most, the worst first.
    pub mistakes: Vec<Mistake>,
}

/// All the moves of one player.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PlayerSummary {
    /// As the recording has it, or "the player".
    pub name: String,
    /// The moves that were judged.
    pub moves: u64,
    /// The others: every move lost there, or the agent does not know the one that was played.
    pub unjudged: u64,
    /// The moves that the agent would have made too.
    pub same: u64,
    /// The moves that lost much.
    pub blunders: u64,
    /// The sum of all losses.
    pub total_loss: f64,
}

impl PlayerSummary {
    /// What a judged move lost on average.
    pub fn mean_loss(&self) -> f64 {
        self.total_loss / self.moves.max(1) as f64
    }

    /// The share of its judged moves that the agent would have made too.
    pub fn agreement(&self) -> f64 {
        self.same as f64 / self.moves.max(1) as f64
    }
}

/// A move that the agent finds worse than its own.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mistake {
    /// Its game, from 0.
    pub game: usize,
    /// The step of the [`Playback`](crate::Playback) that shows it.
    pub step: u64,
    /// The board that it is made on, from 0.
    pub side: usize,
    /// Who made it.
    pub player: String,
    /// Which of that player's moves in the game it is, from 1.
    pub number: u64,
    /// What it gave away.
    pub loss: f32,
    /// Whether that is much.
    pub is_blunder: bool,
    /// Whether it loses the game, where the better move does not.
    pub is_fatal: bool,
    /// The move, and the best that the agent finds after it.
    pub played: Line,
    /// The agent's own move, and what would follow.
    pub better: Line,
}

impl Mistake {
    /// `loses the game`, `blunder` or `slip`.
    pub fn grade(&self) -> &'static str {
        match (self.is_fatal, self.is_blunder) {
            (true, _) => "loses the game",
            (_, true) => "blunder",
            _ => "slip",
        }
    }
}

/// A mistake whose lines are not drawn yet.
struct Candidate {
    is_blunder: bool,
    loss: f32,
    draw: Box<dyn FnOnce() -> Mistake>,
}

/// A review under way.
pub(super) struct Findings {
    players: Vec<PlayerSummary>,
    worst: Vec<Candidate>,
    most_listed: usize,
}

impl Findings {
    pub(super) fn new(most_listed: usize) -> Self {
        Self { players: Vec::new(), worst: Vec::new(), most_listed }
    }

    /// `names` are those of the game's sides, as far as they are known.
    pub(super) fn add_game<'a>(
        &mut self,
        game: usize,
        first_step: u64,
        names: &[String],
        judged: impl Iterator<Item = (&'a Moment, Option<Verdict>)>,
    ) {
        let mut moves_by_side = Vec::new();
        for (&Moment { step, side, .. }, verdict) in judged {
            moves_by_side.resize(moves_by_side.len().max(side + 1), 0);
            moves_by_side[side] += 1;
            let summary = self.summary_of(names.get(side).map_or("the player", String::as_str));
            summary.unjudged += u64::from(verdict.is_none());
            summary.moves += u64::from(verdict.is_some());
            summary.same += u64::from(matches!(verdict, Some(Verdict::Same)));
            let Some(Verdict::Worse { loss, is_blunder, is_fatal, lines }) = verdict else {
                continue;
            };
            summary.blunders += u64::from(is_blunder);
            summary.total_loss += f64::from(loss);

            let (player, number, step) =
                (summary.name.clone(), moves_by_side[side], first_step + step);
            let draw = Box::new(move || {
                let [played, better] = lines();
                Mistake {
                    game,
                    step,
                    side,
                    player,
                    number,
                    loss,
                    is_blunder,
                    is_fatal,
                    played,
                    better,
                }
            });
            self.worst.push(Candidate { is_blunder, loss, draw });
        }
        // The sort is stable, so of equal losses the earlier comes first.
        self.worst.sort_by(|one, other| {
            other.is_blunder.cmp(&one.is_blunder).then(other.loss.total_cmp(&one.loss))
        });
        self.worst.truncate(self.most_listed);
    }

    fn summary_of(&mut self, name: &str) -> &mut PlayerSummary {
        let place = self.players.iter().position(|player| player.name == name);
        let place = place.unwrap_or_else(|| {
            self.players.push(PlayerSummary { name: name.into(), ..PlayerSummary::default() });
            self.players.len() - 1
        });
        &mut self.players[place]
    }

    /// `None` if no move could be judged.
    pub(super) fn finish(self, unit: &'static str) -> Option<Review> {
        let mistakes = self.worst.into_iter().map(|candidate| (candidate.draw)()).collect();
        let has_judged = self.players.iter().any(|player| player.moves > 0);
        has_judged.then_some(Review { unit, players: self.players, mistakes })
    }
}
