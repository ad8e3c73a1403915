//! HATETRIS as a puzzle.

mod facts;
mod inputs;
mod lanes;
mod lessons;
mod network;
mod rater;
mod weights;

use std::sync::{Mutex, MutexGuard};

use tetris_agents::{
    Brain, BrainError, Kernel, OwnFeature, Planner,
    unstable::{Networks, WellSettings, parts_of},
};
use tetris_hatetris::{Enemy, Game, Well};
use tetris_hatetris_moves::{LANES, MoveGenerator};

use crate::{Position, Puzzle, puzzle::mix};
pub use lessons::lessons;
use rater::Rater;

impl Position for Well {
    #[inline]
    fn cells(&self) -> u32 {
        Self::cells(self)
    }

    #[inline]
    fn key(&self) -> u64 {
        mix(words(self).into_iter())
    }
}

/// The ten columns, packed four to a word, so that hashing takes three steps and not ten.
#[inline(always)]
fn words(well: &Well) -> [u64; 3] {
    let word =
        |columns: &[u16]| columns.iter().rfold(0, |word, &column| word << 16 | u64::from(column));
    let columns = well.columns();
    [word(&columns[..4]), word(&columns[4..8]), word(&columns[8..])]
}

/// The wells of HATETRIS, rated by a brain. The [crate's page](crate) has an example.
pub struct Hatetris {
    judge: Judge,
    enemy: Enemy,
    /// Those that no job is using. There are never more than there are threads.
    idle_workers: Mutex<Vec<Worker>>,
}

impl Hatetris {
    /// The features that a planner of this game can weigh, besides those of any board.
    pub const PLANNER_FEATURES: &[OwnFeature] = weights::FEATURES;

    /// `kernel` changes the speed and nothing else.
    ///
    /// # Errors
    /// Unless `brain` is a planner or a well network, and this game has the features that it weighs.
    pub fn new(brain: &Brain, enemy: Enemy, kernel: Kernel) -> Result<Self, BrainError> {
        let judge = Judge::of(brain, kernel)?;
        let idle_workers = Mutex::new(vec![Worker::new(&judge)?]);
        Ok(Self { judge, enemy, idle_workers })
    }

    /// Who deals.
    pub fn enemy(&self) -> Enemy {
        self.enemy
    }

    /// The game that has the wells of `line`, played by the rules alone; `None` if there is none.
    pub fn game(&self, line: &[Well]) -> Option<Game> {
        let mut game = Game::new(self.enemy);
        for well in line.get(1..)? {
            for key in game.route(well)? {
                game.press(key);
            }
        }
        Some(game)
    }

    /// Lends `work` an idle worker, or else a new one.
    fn with_worker(&self, work: impl FnOnce(&mut Worker)) {
        let idle = self.idle_workers().pop();
        let mut worker =
            idle.unwrap_or_else(|| Worker::new(&self.judge).expect("the brain was checked"));
        work(&mut worker);
        self.idle_workers().push(worker);
    }

    fn idle_workers(&self) -> MutexGuard<'_, Vec<Worker>> {
        self.idle_workers.lock().expect("nothing panics while holding the lock")
    }
}

impl Puzzle for Hatetris {
    type Position = Well;

    /// A well can recur only after a multiple of five pieces: their 20 cells fill exactly two rows.
    fn period(&self) -> Option<usize> {
        (self.enemy == Enemy::Hatetris).then_some(5)
    }

    fn expand(
        &self,
        _depth: usize,
        parents: &[Well],
        visits: &dyn Fn(usize, &Well) -> u32,
        child: &mut dyn FnMut(usize, Well, f32),
    ) {
        self.with_worker(|worker| {
            worker.find_children(parents, self.enemy, visits);
            let rated = worker.children.iter().zip(&worker.scores);
            for (&parent, (&well, &score)) in worker.parents.iter().zip(rated) {
                child(parent, well, score);
            }
        });
    }

    fn shortlist(&self) -> Option<usize> {
        self.judge.networks.as_ref().map(|(_, settings)| settings.shortlist as usize)
    }

    fn rate(&self, wells: &[Well], scores: &mut [f32]) {
        self.with_worker(|worker| worker.rater.score(wells, scores));
    }
}

/// A brain that can rate wells, ready for a kernel.
struct Judge {
    planner: Planner,
    networks: Option<(Networks, WellSettings)>,
    kernel: Kernel,
}

impl Judge {
    fn of(brain: &Brain, kernel: Kernel) -> Result<Self, BrainError> {
        match brain {
            Brain::Planner(planner) => {
                Ok(Self { planner: planner.clone(), networks: None, kernel })
            }
            Brain::WellNet(net) => {
                let (networks, planner, settings) = parts_of(net);
                let networks = Some((networks.on(kernel), settings));
                Ok(Self { planner: planner.clone(), networks, kernel })
            }
            _ => Err(BrainError::CannotSearch("a planner, such as well-weights, or a wellnet")),
        }
    }
}

/// What one job works with. It is used again by later jobs, so that they allocate nothing.
struct Worker {
    generator: Box<MoveGenerator>,
    rater: Rater,
    children: Vec<Well>,
    /// For each child, the index of its parent, and its score.
    parents: Vec<usize>,
    scores: Vec<f32>,
}

impl Worker {
    fn new(judge: &Judge) -> Result<Self, BrainError> {
        Ok(Self {
            generator: MoveGenerator::new(judge.kernel),
            rater: Rater::new(judge)?,
            children: Vec::new(),
            parents: Vec::new(),
            scores: Vec::new(),
        })
    }

    /// Lists every well that the piece which `enemy` deals can make of each of `parents`, with
    /// its rough score.
    fn find_children(
        &mut self,
        parents: &[Well],
        enemy: Enemy,
        visits: &dyn Fn(usize, &Well) -> u32,
    ) {
        self.children.clear();
        self.parents.clear();
        for (batch, wells) in parents.chunks(LANES).enumerate() {
            self.generator.generate(wells);
            for lane in 0..wells.len() {
                let parent = batch * LANES + lane;
                // The worst piece is nearly always the one that is dealt, so it is tried first.
                let first_child = self.children.len();
                let worst = self.generator.worst_piece(lane);
                self.generator.each_child(lane, worst, |well| self.children.push(well));

                let is_visited = |well| visits(parent, well) > 0;
                if enemy == Enemy::Hatetris && self.children[first_child..].iter().any(is_visited) {
                    self.children.truncate(first_child);
                    let dealt = self.generator.dealt_piece(lane, |well| visits(parent, well));
                    self.generator.each_child(lane, dealt, |well| self.children.push(well));
                }
                self.parents.resize(self.children.len(), parent);
            }
        }
        self.scores.resize(self.children.len(), 0.0);
        self.rater.score_roughly(&self.children, &mut self.scores);
    }
}
