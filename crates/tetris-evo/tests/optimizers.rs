//! Each optimiser on standard functions, and across a save.

use tetris_evo::*;

type Cost = fn(&[f64]) -> f64;

fn sphere(x: &[f64]) -> f64 {
    x.iter().map(|x| x * x).sum()
}

fn rosenbrock(x: &[f64]) -> f64 {
    x.windows(2).map(|x| 100.0 * sphere(&[x[1] - x[0] * x[0]]) + sphere(&[1.0 - x[0]])).sum()
}

/// Condition 1e6, reflected along (1, 2, .., n) so that no axis is a coordinate's.
fn ellipsoid(x: &[f64]) -> f64 {
    let normal: Vec<f64> = (1..=x.len()).map(|i| i as f64).collect();
    let along = 2.0 * x.iter().zip(&normal).map(|(x, n)| x * n).sum::<f64>() / sphere(&normal);
    let stretch = |i: usize| libm::pow(1e6, i as f64 / (x.len() - 1) as f64);
    (0..x.len()).map(|i| stretch(i) * sphere(&[x[i] - along * normal[i]])).sum()
}

/// One generation; returns its lowest cost.
fn advance(optimizer: &mut dyn Optimizer, cost: Cost) -> f64 {
    let fitness: Vec<f64> = optimizer.ask().iter().map(|genome| -cost(genome)).collect();
    optimizer.tell(&fitness).unwrap();
    -fitness[ranking(&fitness)[0]]
}

fn all(start: &[f64], seed: u64) -> [(&'static str, Box<dyn Optimizer>); 4] {
    let genetic = Genetic::new(start.into(), 60, seed).unwrap().with_elites(2).unwrap();
    let genetic = genetic.with_selection(Selection::Tournament(3)).unwrap();
    let genetic = genetic.with_mutation(Mutation::of_each_gene(0.5, 0.05)).unwrap();
    let cem = CrossEntropy::new(start.into(), 1.0, 100, seed).unwrap().with_noise(0.01, Some(500));
    let es = Strategy::new(start.into(), 0.02, 60, seed).unwrap().with_rate(0.02, Some(600));
    let cma = Cma::new(start.into(), 0.5, 12, seed);
    [
        ("genetic", Box::new(genetic)),
        ("cem", Box::new(cem.unwrap())),
        ("es", Box::new(es.unwrap())),
        ("cma", Box::new(cma.unwrap())),
    ]
}

#[test]
fn all_descend_the_standard_functions() {
    let start = [-1.0; 4];
    for (cost, share) in [(sphere as Cost, 1e-3), (rosenbrock, 2e-3), (ellipsoid, 1e-3)] {
        for (name, mut optimizer) in all(&start, 1) {
            let lowest = (0..600).map(|_| advance(&mut *optimizer, cost)).fold(f64::MAX, f64::min);
            assert!(lowest < share * cost(&start), "{name}: {lowest} from {}", cost(&start));
        }
    }
}

#[test]
fn the_strategy_copes_with_thousands_of_genes() {
    let mut strategy =
        Strategy::new(vec![1.0; 3000], 0.05, 100, 0).unwrap().with_rate(0.03, Some(400)).unwrap();
    (0..400).for_each(|_| _ = advance(&mut strategy, sphere));
    // Seven directions for each gene cannot find the optimum, but should get most of the way.
    let left = sphere(strategy.centre().unwrap()) / 3000.0;
    assert!(left < 0.3, "{left}");
}

#[test]
fn spsa_finds_the_optimum_when_it_is_only_told_who_won() {
    let mut spsa = Spsa::new(vec![4.0; 6], 1.0, 8, 0).unwrap();
    for _ in 0..300 {
        let first_wins = |pair: &[Vec<f64>]| f64::from(sphere(&pair[0]) < sphere(&pair[1]));
        let wins = spsa.ask().chunks(2).map(first_wins).flat_map(|won| [won, 1.0 - won]);
        spsa.tell(&wins.collect::<Vec<_>>()).unwrap();
    }
    assert!(sphere(spsa.centre().unwrap()) < 0.5, "{:?}", spsa.centre());
}

#[test]
fn spsa_goes_on_from_its_state_and_bears_any_fitness() {
    let [mut whole, mut resumed] = [(); 2].map(|()| Spsa::new(vec![0.3; 5], 0.1, 4, 7).unwrap());
    whole.tell(&[1.0; 4]).unwrap();
    whole.tell(&[f64::NAN, 0.0, f64::INFINITY, -3.0]).unwrap();
    (0..5).for_each(|_| _ = advance(&mut whole, rosenbrock));
    resumed.restore(&whole.state()).unwrap();
    for _ in 0..5 {
        assert_eq!(advance(&mut whole, rosenbrock), advance(&mut resumed, rosenbrock));
    }
    assert!(whole.ask().concat().iter().all(|gene| gene.is_finite()));
}

/// pycma 4.6 needed these medians of 21 runs to get below 1e-10: ten genes, sigma 0.5, defaults.
#[test]
fn cma_needs_as_few_evaluations_as_pycma() {
    for (cost, start, pycma) in
        [(sphere as Cost, 0.5, 1570.0), (rosenbrock, 0.0, 5490.0), (ellipsoid, 0.5, 4070.0)]
    {
        let evaluations = |seed| {
            let mut cma = Cma::new(vec![start; 10], 0.5, 10, seed).unwrap();
            10 * (1..3000).find(|_| advance(&mut cma, cost) < 1e-10).unwrap_or(3000)
        };
        let mut counts: Vec<u32> = (0..21).map(evaluations).collect();
        counts.sort_unstable();
        println!("{} evaluations against {pycma}", counts[10]);
        assert!((f64::from(counts[10]) / pycma - 1.0).abs() < 0.15, "{counts:?} against {pycma}");
    }
}

#[test]
fn five_and_five_generations_equal_ten() {
    for ((name, mut whole), (_, mut resumed)) in
        all(&[0.3; 5], 7).into_iter().zip(all(&[0.3; 5], 7))
    {
        (0..5).for_each(|_| _ = advance(&mut *whole, rosenbrock));
        let saved = postcard::to_stdvec(&whole.state()).unwrap();
        resumed.restore(&postcard::from_bytes(&saved).unwrap()).unwrap();
        for _ in 0..5 {
            assert_eq!(
                advance(&mut *whole, rosenbrock),
                advance(&mut *resumed, rosenbrock),
                "{name}"
            );
        }
        assert_eq!((whole.ask(), whole.state()), (resumed.ask(), resumed.state()), "{name}");
    }
}

/// If this changes, stored runs no longer resume to the same result.
#[test]
fn runs_are_pinned_bit_for_bit() {
    let hashes = all(&[0.3; 5], u64::MAX).map(|(_, mut optimizer)| {
        (0..50).for_each(|_| _ = advance(&mut *optimizer, rosenbrock));
        optimizer
            .ask()
            .concat()
            .iter()
            .fold(0u64, |hash, x| (hash ^ x.to_bits()).wrapping_mul(0x100_0000_01b3))
    });
    assert_eq!(
        hashes,
        [8015939368248585969, 10749580330166791949, 1859514878951130492, 8528546722605811463]
    );
}

#[test]
fn flat_and_non_finite_fitness_leave_genomes_finite() {
    let values = [f64::NAN, f64::INFINITY, 0.0, f64::NEG_INFINITY, -3.0];
    for (name, mut optimizer) in all(&[0.0; 3], 0) {
        for round in 0..3000 {
            let fitness = (0..optimizer.ask().len()).map(|i| values[(round + i * (round % 2)) % 5]);
            optimizer.tell(&fitness.collect::<Vec<_>>()).unwrap();
        }
        assert!(optimizer.ask().concat().iter().all(|gene| gene.is_finite()), "{name}");
    }
}

#[test]
fn misuse_is_an_error_and_changes_nothing() {
    for (_, mut optimizer) in all(&[0.0; 3], 0) {
        let before = optimizer.state();
        assert!(matches!(optimizer.tell(&[1.0]), Err(EvoError::Fitness { told: 1, .. })));
        assert_eq!(optimizer.restore(&State::new(3, vec![1.0])), Err(EvoError::State));
        assert_eq!(optimizer.state(), before);
    }
    assert!(Genetic::new(vec![], 10, 0).is_err() && Cma::new(vec![0.0], f64::NAN, 10, 0).is_err());
}

#[test]
fn by_default_15_in_100_offspring_get_a_standard_gaussian_on_one_gene() {
    let mut genetic = Genetic::new(vec![0.0; 5], 20_000, 0).unwrap();
    genetic.tell(&[1.0; 20_000]).unwrap();
    assert!(
        genetic.ask().iter().all(|genome| genome.iter().filter(|&&gene| gene != 0.0).count() <= 1)
    );
    let changes: Vec<f64> =
        genetic.ask().concat().into_iter().filter(|&gene| gene != 0.0).collect();
    assert!((2850..3150).contains(&changes.len()));
    assert!((sphere(&changes) / changes.len() as f64 - 1.0).abs() < 0.08);
}

#[test]
fn crossover_swaps_half_the_genes_and_elites_survive_it() {
    let genetic = Genetic::new(vec![0.0; 1000], 41, 0).unwrap().with_elites(1).unwrap();
    let mut genetic = genetic.with_mutation(Mutation::of_one_gene(0.0, 0.0)).unwrap();
    let parents = (0..41).flat_map(|i| [f64::from(i % 2); 1000]).collect();
    genetic.restore(&State::new(0, parents)).unwrap();
    genetic.tell(&[1.0; 41]).unwrap();
    let ones: Vec<f64> = genetic.ask().iter().map(|genome| genome.iter().sum()).collect();
    let mixed: Vec<_> = ones[1..].chunks(2).filter(|twins| twins[0] + twins[1] == 1000.0).collect();
    assert!(ones[0] == 0.0 && mixed.len() >= 5);
    assert!(mixed.iter().all(|twins| (440.0..560.0).contains(&twins[0])));
}
