//! How often an experiment's verdict is wrong.

use tetris_core::Stream;
use tetris_train::Verdict;

/// The share of 2,000 experiments of five seeds in which any of the methods are called different.
/// Like real ones, their runs are skewed, and one in five gets stuck far below the rest.
fn called_different(methods: &[f64]) -> f64 {
    let mut stream = Stream::new(0, "test", 0);
    let mut run = |scale: f64| {
        let noise = (0..4).map(|_| stream.unit() - 0.5).sum::<f64>();
        scale * (0.3 * noise).exp() * if stream.below(5) == 0 { 0.3 } else { 1.0 }
    };
    let different = (0..2000).filter(|_| {
        let scores: Vec<Vec<f64>> =
            methods.iter().map(|&scale| (0..5).map(|_| run(scale)).collect()).collect();
        Verdict::of(&scores).iter().any(|verdict| verdict.is_clear())
    });
    different.count() as f64 / 2000.0
}

#[test]
fn equal_methods_are_called_different_once_in_twenty_at_most() {
    for methods in [&[1.0; 2][..], &[1.0; 5]] {
        assert!((0.002..0.055).contains(&called_different(methods)));
    }
}

#[test]
fn a_method_five_times_as_good_is_found_out() {
    assert!(called_different(&[1.0, 5.0]) > 0.8);
}

#[test]
fn p_is_welchs() {
    // The zero keeps the scores from being logarithms: t = 2.19 with 6 degrees of freedom.
    let verdict = Verdict::of(&[vec![0.0, 1.0, 2.0, 3.0], vec![2.0, 3.0, 4.0, 5.0]])[0];
    assert!(verdict.higher == 1 && (verdict.p - 0.0710).abs() < 1e-4, "{verdict:?}");
}
