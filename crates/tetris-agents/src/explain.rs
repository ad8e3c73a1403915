//! Why an agent moves as it does.

use tetris_core::{Board, Landing, View};
use tetris_features::Kernel;

use crate::{Brain, BrainError, Search};

/// One placement that does not lose.
#[derive(Clone, Debug)]
pub struct Candidate {
    after: Board,
    landing: Landing,
    score: f32,
}

impl Candidate {
    /// The board that it leaves.
    pub fn after(&self) -> &Board {
        &self.after
    }

    /// Where the piece comes to rest.
    pub fn landing(&self) -> Landing {
        self.landing
    }

    /// The agent's rating; with previews, that of the best path which begins with it.
    pub fn score(&self) -> f32 {
        self.score
    }
}

/// An agent's view of one move.
#[derive(Clone, Debug)]
pub struct Explanation {
    candidates: Vec<Candidate>,
    best: Option<usize>,
}

impl Explanation {
    /// Every placement that does not lose, in tie-break order.
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// Which of the candidates the agent plays; `None` if it plays none of them.
    pub fn best(&self) -> Option<usize> {
        self.best
    }
}

impl Brain {
    /// How it rates each placement of the view's piece, and which it plays.
    ///
    /// # Errors
    /// As [`Brain::check`].
    pub fn explain(&self, view: &View<'_>) -> Result<Explanation, BrainError> {
        let player = self.player(view.board().rules().size(), Kernel::fastest())?;
        let search = self.evaluator(Kernel::fastest()).map(Search::new);
        let candidate = |(after, landing): (Board, Landing)| {
            let score =
                search.as_ref().map_or(0.0, |search| search.path_score(view, &after, landing));
            Candidate { after, landing, score }
        };
        let candidates: Vec<Candidate> = view.outcomes().map(candidate).collect();
        let chosen = match player {
            tetris_core::Player::Agent(agent) => agent.choose(view),
            _ => None,
        };
        let best =
            candidates.iter().position(|candidate| Some(candidate.landing.placement()) == chosen);
        Ok(Explanation { candidates, best })
    }
}
