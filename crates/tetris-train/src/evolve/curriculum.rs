//! The `[curriculum]` table: stages with fewer pieces, before the game itself.

use tetris_agents::Brain;
use tetris_settings::{Count, List, Problem, Quiet, Value, Values, settings};
use tetris_sim::Pieces;
use tetris_text::parse_count;

use crate::{Result, Setup, seeds::seed_for};

/// The generations between tests of the leader.
const TEST_EVERY: u64 = 10;

#[derive(Clone, Debug)]
struct Stage {
    pieces: Pieces,
    /// The mean pieces at which the fittest brain has passed it.
    goal: u64,
}

impl Stage {
    fn parse(text: &str) -> std::result::Result<(Self, Value), Problem> {
        let advice = "write its pieces and the score to move on at, as in \"OI:500\"";
        let unclear = || Problem::invalid(format!("{text:?} is not a stage; {advice}"));
        let (letters, goal) = text.split_once(':').ok_or_else(unclear)?;
        let pieces: Pieces = format!("only:{letters}").parse().map_err(|_| unclear())?;
        let goal = parse_count(goal)?;
        let standard = format!("{}:{goal}", pieces.to_string().trim_start_matches("only:"));
        Ok((Self { pieces, goal }, standard.into()))
    }
}

settings! {
    #[derive(Clone, Debug)]
    pub(super) struct Curriculum {
        /// Sets of pieces to train on before the game's own, each until the fittest member averages
        /// so many pieces.
        stages: Vec<Stage> = List::new("", Values::text("a list such as O:500,OI:200", &[]), Stage::parse),
        /// With more than 0, a stage is passed when the leader surely averages its pieces in so many
        /// fresh games. It is tested every ten generations.
        test_games: u64 = Quiet(Count::new(0, 0..=100_000)),
        /// With more than 0, each stage starts the optimiser anew from the leader, and ends after so
        /// many generations at the latest.
        stage_generations: u64 = Quiet(Count::new(0, 0..=u64::MAX)),
    }
}

impl Curriculum {
    pub(super) fn stages(&self) -> u64 {
        self.stages.len() as u64
    }

    /// The share of the stages that is still to come, with `stage` itself. It is 1 if there are none.
    pub(super) fn share_left(&self, stage: u64) -> f64 {
        match self.stages() {
            0 => 1.0,
            stages => stages.saturating_sub(stage) as f64 / stages as f64,
        }
    }

    /// The game of a stage. After the last stage comes `setup` itself.
    pub(super) fn setup(&self, setup: &Setup, stage: u64) -> Result<Setup> {
        match self.stages.get(stage as usize) {
            Some(stage) => setup.clone().with_pieces(&stage.pieces.to_string()),
            None => Ok(setup.clone()),
        }
    }

    /// Whether each stage has an optimiser of its own.
    pub(super) fn restarts(&self) -> bool {
        self.stage_generations > 0
    }

    /// The games that one optimiser is to be trained on, from `stage` on.
    pub(super) fn setups(&self, setup: &Setup, stage: u64) -> Result<Vec<Setup>> {
        let stages = if self.restarts() { stage..=stage } else { 0..=self.stages() };
        stages.map(|stage| self.setup(setup, stage)).collect()
    }

    /// Whether the stage ends with this generation.
    pub(super) fn is_passed(&self, setup: &Setup, now: &Standing<'_>) -> Result<bool> {
        let Some(stage) = self.stages.get(now.stage as usize) else { return Ok(false) };
        if self.restarts() && now.generations >= self.stage_generations {
            return Ok(true);
        }
        if self.test_games == 0 {
            return Ok(now.fittest_pieces >= stage.goal as f64);
        }
        if !now.generations.is_multiple_of(TEST_EVERY) {
            return Ok(false);
        }
        let game =
            self.setup(setup, now.stage)?.with_max_pieces(Some(stage.goal.saturating_mul(4)));
        let seed = seed_for(now.seed, "stage", 0);
        let results = game.arena().play(std::slice::from_ref(now.leader), seed, self.test_games)?;
        Ok(results[0].score().pieces().low() >= stage.goal as f64)
    }
}

/// Where evolution stands after a generation.
pub(super) struct Standing<'a> {
    pub(super) stage: u64,
    /// How often the optimiser has been told.
    pub(super) generations: u64,
    pub(super) leader: &'a Brain,
    /// The mean pieces of the fittest member's training games.
    pub(super) fittest_pieces: f64,
    pub(super) seed: u64,
}
