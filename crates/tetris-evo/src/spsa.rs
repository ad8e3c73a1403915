//! James Spall's simultaneous perturbation stochastic approximation, by which chess engines are tuned.

use libm::pow;

use crate::{
    EvoError, Optimizer, State,
    checks::{LARGE, check_fitness, check_shape, within},
    sampler::Sampler,
};

/// Spall's exponents for the decay of the steps and of the perturbations.
const STEP_DECAY: f64 = 0.602;
const PERTURBATION_DECAY: f64 = 0.101;
/// The steps decay as if so many generations had passed already, which keeps the first ones from
/// being far larger than the next.
const STABILITY: f64 = 10.0;
/// How much of the earlier generations still counts in the typical difference after one more.
const MEMORY: f64 = 0.9;

/// Moves every gene up or down at random, tries that and its opposite, and steps toward the better.
/// It needs only two trials for any number of genes, and bears very noisy fitness.
///
/// Genomes come in pairs of opposites: the first with the second, the third with the fourth. Only the
/// difference within a pair counts, so the two may simply play each other. Differences are divided by
/// their recent size, so the scale of the fitness does not matter.
///
/// ```
/// use tetris_evo::{Optimizer, Spsa};
///
/// let mut spsa = Spsa::new(vec![0.0; 2], 1.0, 4, 7)?;
/// for _ in 0..300 {
///     let distance = |genes: &Vec<f64>| (genes[0] - 3.0).powi(2) + (genes[1] + 1.0).powi(2);
///     let fitness: Vec<f64> = spsa.ask().iter().map(|genes| -distance(genes)).collect();
///     spsa.tell(&fitness)?;
/// }
/// assert!((spsa.centre().unwrap()[0] - 3.0).abs() < 0.2);
/// # Ok::<(), tetris_evo::EvoError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Spsa {
    centre: Vec<f64>,
    /// A moving mean of the squared differences within pairs, which starts at zero.
    mean_square: f64,
    population: Vec<Vec<f64>>,
    perturbation: f64,
    rate: f64,
    seed: u64,
    generation: u64,
}

impl Spsa {
    /// Starts at `start`, and at first moves each gene by `perturbation`. An odd `population` is rounded
    /// up to whole pairs.
    ///
    /// # Errors
    /// If an argument is out of range.
    pub fn new(
        start: Vec<f64>,
        perturbation: f64,
        population: usize,
        seed: u64,
    ) -> Result<Self, EvoError> {
        check_shape(&start, population)?;
        within("the perturbation", perturbation, 1.0 / LARGE..=LARGE)?;
        let population = vec![Vec::new(); population.next_multiple_of(2)];
        let mut spsa = Self {
            centre: start,
            mean_square: 0.0,
            population,
            perturbation,
            rate: 1.0,
            seed,
            generation: 0,
        };
        spsa.sample();
        Ok(spsa)
    }

    /// The first step is about `rate` times the perturbation, if all pairs agree. The default is 1.
    ///
    /// # Errors
    /// Unless it is from 0.000001 to 10.
    pub fn with_rate(self, rate: f64) -> Result<Self, EvoError> {
        within("the rate", rate, 1e-6..=10.0)?;
        Ok(Self { rate, ..self })
    }

    fn sample(&mut self) {
        let size = self.perturbation / pow(self.generation as f64 + 1.0, PERTURBATION_DECAY);
        let mut sampler = Sampler::new(self.seed, self.generation);
        for [plus, minus] in self.population.as_chunks_mut().0 {
            plus.clear();
            minus.clear();
            for &gene in &self.centre {
                let shift = if sampler.chance(0.5) { size } else { -size };
                plus.push(gene + shift);
                minus.push(gene - shift);
            }
        }
    }
}

impl Optimizer for Spsa {
    fn ask(&self) -> &[Vec<f64>] {
        &self.population
    }

    fn tell(&mut self, fitness: &[f64]) -> Result<(), EvoError> {
        check_fitness(&self.population, fitness)?;
        // A pair with a fitness that is not a sound number tells nothing.
        let lead = |[plus, minus]: &[f64; 2]| Some(plus - minus).filter(|lead| lead.abs() < LARGE);
        let leads: Vec<f64> =
            fitness.as_chunks().0.iter().map(|pair| lead(pair).unwrap_or(0.0)).collect();
        let pairs = leads.len() as f64;
        let square = leads.iter().map(|lead| lead * lead).sum::<f64>() / pairs;
        self.mean_square = MEMORY * self.mean_square + (1.0 - MEMORY) * square;
        let told = self.generation as f64 + 1.0;
        let typical = (self.mean_square / (1.0 - pow(MEMORY, told))).sqrt();

        let decay = pow((STABILITY + 1.0) / (STABILITY + told), STEP_DECAY);
        let step = self.rate * self.perturbation * decay / pairs;
        for ([plus, minus], lead) in self.population.as_chunks().0.iter().zip(leads) {
            for (gene, (plus, minus)) in self.centre.iter_mut().zip(plus.iter().zip(minus)) {
                if lead != 0.0 && typical > 0.0 {
                    *gene += step * lead / typical * (plus - minus).signum();
                }
            }
        }
        self.generation += 1;
        self.sample();
        Ok(())
    }

    fn centre(&self) -> Option<&[f64]> {
        Some(&self.centre)
    }

    fn state(&self) -> State {
        State::new(self.generation, [&[self.mean_square], &self.centre[..]].concat())
    }

    fn restore(&mut self, state: &State) -> Result<(), EvoError> {
        let numbers = state.numbers(1 + self.centre.len())?;
        if numbers[0] < 0.0 {
            return Err(EvoError::State);
        }
        self.mean_square = numbers[0];
        self.centre.copy_from_slice(&numbers[1..]);
        self.generation = state.generation();
        self.sample();
        Ok(())
    }
}
