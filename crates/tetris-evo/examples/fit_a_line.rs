//! Fits a line to three points with the genetic algorithm.

use tetris_evo::{EvoError, Genetic, Mutation, Optimizer, Selection};

fn main() -> Result<(), EvoError> {
    let points = [(0.0, 1.0), (1.0, 3.0), (2.0, 5.0)];
    let error =
        |line: &[f64]| points.iter().map(|(x, y)| (line[0] * x + line[1] - y).abs()).sum::<f64>();
    let mut genetic = Genetic::new(vec![0.0; 2], 100, 1)?
        .with_selection(Selection::Tournament(3))?
        .with_mutation(Mutation::of_each_gene(0.5, 0.1))?
        .with_elites(1)?;
    for _ in 0..200 {
        let fitness: Vec<f64> = genetic.ask().iter().map(|line| -error(line)).collect();
        genetic.tell(&fitness)?;
    }
    let elite = &genetic.ask()[0];
    println!("y = {:.2} x + {:.2}", elite[0], elite[1]);
    Ok(())
}
