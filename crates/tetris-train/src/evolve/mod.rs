//! Training by a population: genomes become brains, brains play, and an optimiser is told.

mod genome;
mod optimizer;

use tetris_agents::Brain;
use tetris_evo::{Optimizer, State, ranking};
use tetris_files::{Section, SettingError};

use crate::{
    Setup,
    error::Result,
    measure::Measure,
    method::{Method, Saved, Step},
};
use genome::Genome;
use optimizer::Choice;

/// Brains handed to the trainer, to validate or to show.
const LEADERS: usize = 16;

/// The `[brain]`, `[optimizer]` and `[fitness]` tables of a recipe.
#[derive(Clone, Debug)]
pub(crate) struct Evolve {
    genome: Genome,
    optimizer: Choice,
    pub(crate) fitness: Measure,
}

impl Evolve {
    pub(crate) fn read(top: &mut Section) -> std::result::Result<Self, SettingError> {
        Ok(Self {
            genome: top.section("brain", Genome::read)?,
            optimizer: top.section("optimizer", Choice::read)?,
            fitness: top.section("fitness", |table| {
                Measure::read(table.choice("measure", &Measure::NAMES)?, table, 4)
            })?,
        })
    }

    pub(crate) fn start(
        &self,
        setup: &Setup,
        from: Option<&Brain>,
        seed: u64,
    ) -> Result<Box<dyn Method>> {
        let genes = self.genome.first_genes(from)?;
        setup.player(&self.genome.brain(&genes)?)?;
        let optimizer = self.optimizer.build(genes, seed)?;
        self.fitness.check(setup, optimizer.ask().len())?;
        Ok(Box::new(Evolution { recipe: self.clone(), optimizer }))
    }
}

struct Evolution {
    recipe: Evolve,
    optimizer: Box<dyn Optimizer>,
}

impl Method for Evolution {
    fn step(&mut self, setup: &Setup, seed: u64) -> Result<Step> {
        let genome = &self.recipe.genome;
        let brains = self.optimizer.ask().iter().map(|genes| genome.brain(genes));
        let brains = brains.collect::<Result<Vec<_>>>()?;
        let readings = self.recipe.fitness.take(setup, &brains, seed)?;
        let fitness: Vec<f64> = readings.iter().map(|reading| reading.mean).collect();
        self.optimizer.tell(&fitness)?;

        let order = ranking(&fitness);
        let centre = self.optimizer.centre().map(|genes| genome.brain(genes)).transpose()?;
        let fittest = order.iter().map(|&i| brains[i].clone());
        Ok(Step {
            best: fitness[order[0]],
            mean: fitness.iter().sum::<f64>() / fitness.len() as f64,
            leaders: centre.into_iter().chain(fittest).take(LEADERS).collect(),
            saturated: 4 * readings.iter().filter(|reading| reading.saturated).count()
                >= fitness.len(),
            stage: 0,
        })
    }

    fn save(&self) -> Saved {
        let state = self.optimizer.state();
        Saved {
            counts: vec![state.generation()],
            doubles: state.into_numbers(),
            ..Saved::default()
        }
    }

    fn restore(&mut self, saved: &Saved) -> Option<()> {
        let &[generation] = saved.counts.as_slice() else { return None };
        self.optimizer.restore(&State::new(generation, saved.doubles.clone())).ok()
    }
}
