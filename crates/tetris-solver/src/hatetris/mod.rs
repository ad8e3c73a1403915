//! HATETRIS as a puzzle.

mod facts;
mod rater;

use std::sync::Mutex;

use tetris_agents::{Brain, BrainError, Kernel, OwnFeature, Planner};
use tetris_hatetris::{Enemy, Game, Survey, Well};

use crate::{Position, Puzzle, puzzle::key};
use rater::Rater;

impl Position for Well {
    #[inline]
    fn cells(&self) -> u32 {
        words(self).into_iter().map(u64::count_ones).sum()
    }

    #[inline]
    fn key(&self) -> u64 {
        key(words(self).into_iter())
    }
}

#[inline(always)]
fn words(well: &Well) -> [u64; 3] {
    let word =
        |columns: &[u16]| columns.iter().rfold(0, |word, &column| word << 16 | u64::from(column));
    let columns = well.columns();
    [word(&columns[..4]), word(&columns[4..8]), word(&columns[8..])]
}

/// What one thread works with.
struct Tools {
    survey: Box<Survey>,
    rater: Rater,
    children: Vec<Well>,
    parents: Vec<usize>,
    scores: Vec<f32>,
}

/// The wells of HATETRIS, rated by a brain. The [crate's page](crate) has an example.
pub struct Hatetris {
    planner: Planner,
    enemy: Enemy,
    kernel: Kernel,
    spare: Mutex<Vec<Tools>>,
}

impl Hatetris {
    /// The features that a planner of this game can weigh, besides those of any board.
    pub const PLANNER_FEATURES: &[OwnFeature] = rater::FEATURES;

    /// `kernel` changes the speed and nothing else.
    ///
    /// # Errors
    /// Unless `brain` is a planner whose features this game has.
    pub fn new(brain: &Brain, enemy: Enemy, kernel: Kernel) -> Result<Self, BrainError> {
        let Brain::Planner(planner) = brain else {
            return Err(BrainError::CannotSearch("a planner, such as well-weights"));
        };
        Rater::new(planner, kernel)?;
        Ok(Self { planner: planner.clone(), enemy, kernel, spare: Mutex::default() })
    }

    /// Who deals.
    pub fn enemy(&self) -> Enemy {
        self.enemy
    }

    fn with_tools<T>(&self, work: impl FnOnce(&mut Tools) -> T) -> T {
        let spare = || self.spare.lock().expect("nothing panics while holding the lock");
        let kept = spare().pop();
        let mut tools = kept.unwrap_or_else(|| Tools {
            survey: Survey::new(self.kernel),
            rater: Rater::new(&self.planner, self.kernel).expect("the brain was checked"),
            children: Vec::new(),
            parents: Vec::new(),
            scores: Vec::new(),
        });
        let result = work(&mut tools);
        spare().push(tools);
        result
    }

    /// The game that has the wells of `line`, played by the rules alone; `None` if there is none.
    pub fn game(&self, line: &[Well]) -> Option<Game> {
        let mut game = Game::new(self.enemy);
        for well in line.get(1..)? {
            game.route(well)?.into_iter().for_each(|key| _ = game.press(key));
        }
        Some(game)
    }
}

impl Puzzle for Hatetris {
    type Position = Well;

    /// Five pieces are two rows.
    fn period(&self) -> Option<usize> {
        (self.enemy == Enemy::Hatetris).then_some(5)
    }

    fn expand(
        &self,
        _: usize,
        parents: &[Well],
        visits: &dyn Fn(usize, &Well) -> u32,
        child: &mut dyn FnMut(usize, Well, f32),
    ) {
        self.with_tools(|tools| {
            tools.children.clear();
            tools.parents.clear();
            for (first, wells) in (0..).step_by(Survey::LANES).zip(parents.chunks(Survey::LANES)) {
                tools.survey.take(wells);
                for (lane, parent) in (first..first + wells.len()).enumerate() {
                    let before = tools.children.len();
                    tools
                        .survey
                        .outcomes(lane, tools.survey.worst(lane), |well| tools.children.push(well));
                    if self.enemy == Enemy::Hatetris
                        && tools.children[before..].iter().any(|well| visits(parent, well) > 0)
                    {
                        tools.children.truncate(before);
                        let dealt = tools.survey.dealt(lane, |well| visits(parent, well));
                        tools.survey.outcomes(lane, dealt, |well| tools.children.push(well));
                    }
                    tools.parents.resize(tools.children.len(), parent);
                }
            }
            tools.rater.score(&tools.children, &mut tools.scores);
            for ((&well, &parent), &score) in
                tools.children.iter().zip(&tools.parents).zip(&tools.scores)
            {
                child(parent, well, score);
            }
        });
    }
}
