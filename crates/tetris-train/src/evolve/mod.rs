//! Training by a population: genomes become brains, brains play, and an optimiser is told.

mod champions;
mod curriculum;
mod genome;
mod length_penalty;
mod optimizers;
mod parts;

use rayon::prelude::*;
use tetris_agents::Brain;
use tetris_evo::{Cooperative, State, ranking};
use tetris_settings::{Flag, Inline, Quiet, Selected, Table, Variant, settings};

use crate::{
    Result, Setup, TrainError,
    measure::Measure,
    method::{Method, Outcome, Remote, Saved},
    reading::Reading,
    seeds::seed_for,
};
use champions::Champions;
use curriculum::{Curriculum, Standing};
use genome::Genome;
use length_penalty::LengthPenalty;
use optimizers::OptimizerSettings;
use parts::Part;

/// Brains handed on, to validate or to show.
const LEADERS: usize = 16;

settings! {
    #[derive(Clone)]
    struct Fitness {
        /// How a brain is measured. With pieces or lines, by its mean in games played out. With splitting,
        /// by an estimate of its lines. With a rate such as score, by that rate times the share of
        /// `max-pieces` that it survived. With wins, by duels. With shaped or moves, by points for each
        /// good move: over whole games, or over `max-pieces` moves on each board.
        _measure: &'static str = Variant::choice(Measure::all()),
        chosen: Measure = Selected::by("measure", Measure::all()),
        /// Whether each member plays games of its own. Shared games compare members more sharply, but
        /// give all copies of one genome the same luck.
        own_games: bool = Quiet(Flag(false)),
        penalty: LengthPenalty = Inline::default(),
    }
}

settings! {
    /// The tables of a recipe that evolves.
    #[derive(Clone)]
    pub(crate) struct Evolve {
        optimizer: OptimizerSettings = Table::new(),
        fitness: Fitness = Table::new(),
        curriculum: Curriculum = Table::new(),
    }
}

impl Evolve {
    /// What fitness counts.
    pub(crate) fn unit(&self) -> &'static str {
        self.fitness.chosen.unit()
    }

    /// The settings of its duels, if fitness is wins.
    pub(crate) fn duels(&self) -> Option<&crate::measure::Duels> {
        self.fitness.chosen.duels()
    }

    pub(crate) fn stages(&self, setup: &Setup) -> Vec<Setup> {
        (0..self.curriculum.stages())
            .flat_map(|stage| self.curriculum.setup(setup, stage))
            .collect()
    }

    /// The fitness of each brain, at a stage of the curriculum. `first` is the first one's place in the
    /// population.
    pub(crate) fn measure(
        &self,
        setup: &Setup,
        brains: &[Brain],
        champions: &[Brain],
        first: usize,
        stage: u64,
        seed: u64,
    ) -> Result<Vec<Reading>> {
        let own_games = self.fitness.own_games;
        let seed_of =
            |place| if own_games { seed_for(seed, "member", (first + place) as u64) } else { seed };
        let measure = self.fitness.chosen.faded_to(self.curriculum.share_left(stage));
        measure.take(&self.curriculum.setup(setup, stage)?, brains, champions, seed_of)
    }

    pub(crate) fn start(&self, setup: &Setup, brain: Brain, seed: u64) -> Result<Box<dyn Method>> {
        if self.curriculum.stages() > 0 && !setup.is_research() {
            return Err(TrainError::OnlyIn { what: "a curriculum".into(), game: "research" });
        }
        let evolution = Evolution::new(self, setup, brain, 0, seed)?;
        for stage in 0..=self.curriculum.stages() {
            let game = self.curriculum.setup(setup, stage)?;
            self.fitness.chosen.check("fitness", &game, evolution.optimizer.population())?;
        }
        Ok(Box::new(evolution))
    }
}

struct Evolution {
    settings: Evolve,
    /// The recipe's game and seed, from which an optimiser can be started anew.
    setup: Setup,
    seed: u64,
    /// What the optimiser started from.
    first: Brain,
    genome: Genome,
    champions: Champions,
    parts: Vec<Part>,
    optimizer: Cooperative,
    stage: u64,
    /// The generations before the optimiser started, and since.
    earlier: u64,
    generations: u64,
}

impl Evolution {
    fn new(settings: &Evolve, setup: &Setup, first: Brain, stage: u64, seed: u64) -> Result<Self> {
        let (genome, genes) = Genome::of(first.clone());
        let parts = match settings.optimizer.by_piece {
            true => Part::by_piece(&first, genes.len(), &settings.curriculum.setups(setup, stage)?),
            false => vec![Part::whole(genes.len())],
        };
        let ranges = parts.iter().map(|part| part.genes.clone());
        let optimizer = Cooperative::new(genes, ranges, |part, genes| {
            let own_seed = match 8 * stage + part as u64 {
                0 => seed,
                number => seed_for(seed, "part", number),
            };
            settings.optimizer.build(genes, own_seed)
        })?;
        let settings = settings.clone();
        Ok(Self {
            setup: setup.clone(),
            seed,
            champions: Champions::new(matches!(settings.fitness.chosen, Measure::Wins(_)), &first),
            settings,
            first,
            genome,
            parts,
            optimizer,
            stage,
            earlier: 0,
            generations: 0,
        })
    }

    fn restarted(&self, first: Brain, stage: u64) -> Result<Self> {
        let fresh = Self::new(&self.settings, &self.setup, first, stage, self.seed)?;
        Ok(Self { earlier: self.earlier + self.generations, ..fresh })
    }

    fn tell(&mut self, readings: &[Reading]) -> Result<()> {
        let penalty = self.settings.fitness.penalty;
        let parts: Vec<_> = self.optimizer.parts().zip(&self.parts).collect();
        parts.into_par_iter().with_max_len(1).try_for_each(|(optimizer, part)| {
            let members = optimizer.ask().iter().zip(readings);
            let fitness =
                members.map(|(genes, reading)| penalty.applied(genes, part.fitness(reading)));
            optimizer.tell(&fitness.collect::<Vec<_>>())
        })?;
        self.generations += 1;
        Ok(())
    }
}

impl Method for Evolution {
    fn step(&mut self, setup: &Setup, seed: u64, remote: Option<&dyn Remote>) -> Result<Outcome> {
        let stage = self.stage;
        let genome = &self.genome;
        let members =
            (0..self.optimizer.population()).into_par_iter().map(self.optimizer.genomes());
        let brains = members.map(|genes| genome.brain(&genes)).collect::<Result<Vec<_>>>()?;
        let readings = match remote {
            Some(remote) => {
                remote.measure(&brains, self.champions.all(), stage, seed, setup.monitor())
            }
            None => self.settings.measure(setup, &brains, self.champions.all(), 0, stage, seed),
        }?;
        self.tell(&readings)?;

        let fitness: Vec<f64> = readings.iter().map(|reading| reading.mean).collect();
        let order = ranking(&fitness);
        let centre = self.optimizer.centre().map(|genes| self.genome.brain(&genes)).transpose()?;
        let fittest = order.iter().map(|&i| brains[i].clone());
        let leaders: Vec<Brain> = centre.into_iter().chain(fittest).take(LEADERS).collect();
        self.champions.offer(self.generations, &leaders[0]);
        let standing = Standing {
            stage,
            generations: self.generations,
            leader: &leaders[0],
            fittest_pieces: readings[order[0]].pieces,
            seed,
        };
        let ends_stage = self.settings.curriculum.is_passed(setup, &standing)?;
        self.stage += u64::from(ends_stage);
        if ends_stage && self.settings.curriculum.restarts() {
            *self = self.restarted(leaders[0].clone(), self.stage)?;
        }
        let saturated = readings.iter().filter(|reading| reading.saturated).count();
        Ok(Outcome {
            best: fitness[order[0]],
            mean: fitness.iter().sum::<f64>() / fitness.len() as f64,
            leaders,
            saturated: 4 * saturated >= fitness.len() && !ends_stage,
            stage,
            ends_stage,
        })
    }

    fn save(&self) -> Saved {
        let mut saved = Saved {
            counts: vec![self.earlier + self.generations, self.stage],
            doubles: self.optimizer.state().into_numbers(),
            ..Saved::default()
        };
        if self.settings.curriculum.restarts() {
            saved.counts.push(self.earlier);
            saved.tensors.push(self.first.parameters());
        }
        saved.tensors.extend(self.champions.all().iter().map(Brain::parameters));
        saved
    }

    fn restore(&mut self, saved: &Saved) -> Option<()> {
        let &[all, stage, ref rest @ ..] = saved.counts.as_slice() else { return None };
        if self.settings.curriculum.restarts() {
            let first = self.first.with_parameters(saved.tensors.first()?).ok()?;
            *self = self.restarted(first, stage.min(self.settings.curriculum.stages())).ok()?;
            self.earlier = *rest.first()?;
        }
        self.champions.restore(&saved.tensors)?;
        self.stage = stage;
        self.generations = all.checked_sub(self.earlier)?;
        self.optimizer.restore(&State::new(self.generations, saved.doubles.clone())).ok()
    }
}
