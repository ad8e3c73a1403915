//! What the scores of one layer foretell.

/// How often the common factor of the odds is adjusted. Few wells last, so it settles fast.
const ADJUSTMENTS: usize = 8;

/// The chance of each well to last, given that `lasting` of them do. `log_odds` need only be right up to
/// a constant, since only the differences between scores mean anything.
pub(super) fn chances(log_odds: impl Iterator<Item = f32> + Clone, lasting: usize) -> Vec<f32> {
    let highest = log_odds.clone().fold(f32::NEG_INFINITY, f32::max);
    let odds: Vec<f32> = log_odds.map(|own| libm::expf(own - highest)).collect();
    let chance = |factor: f32, odds: f32| factor * odds / (1.0 + factor * odds);
    let mut factor = lasting as f32 / odds.iter().sum::<f32>();
    for _ in 0..ADJUSTMENTS {
        let expected: f32 = odds.iter().map(|&odds| chance(factor, odds)).sum();
        factor *= lasting as f32 / expected.max(f32::MIN_POSITIVE);
    }
    odds.into_iter().map(|odds| chance(factor, odds)).collect()
}

#[cfg(test)]
mod tests {
    use super::chances;

    #[test]
    fn chances_add_up_to_the_wells_that_last_and_keep_their_odds() {
        let chances = chances((0..200).map(|well| -1000.0 - well as f32 / 50.0), 10);
        assert!((chances.iter().sum::<f32>() - 10.0).abs() < 0.001);
        let odds = |well: usize| chances[well] / (1.0 - chances[well]);
        assert!((odds(0) / odds(50) - std::f32::consts::E).abs() < 0.001);
    }
}
