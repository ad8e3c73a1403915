//! The hidden layers of the kinds of network.

use tetris_core::Stream;
use tetris_nn::{IntegerNetwork, Lane, Network};
use tetris_settings::{List, Problem, Value, Values};
use tetris_text::parse_count;

use crate::BrainError;

/// The setting that lists their units.
pub(crate) fn hidden(default: &'static str) -> List<usize> {
    const EXAMPLES: &[&str] = &["", "20", "20,20", "32", "48", "64", "64,16", "128"];
    List::new(default, Values::text("up to 8 counts of 1 to 256", EXAMPLES), units)
}

/// The same setting of an integer network.
pub(crate) fn integer_hidden(default: &'static str) -> List<usize> {
    const VALUES: &str = "32 to 512 in steps of 32, and then perhaps 16 to 64 in steps of 16";
    const EXAMPLES: &[&str] = &["32", "64", "64,16", "128,16", "128,32", "192,32"];
    List::new(default, Values::text(VALUES, EXAMPLES), units)
}

fn units(text: &str) -> Result<(usize, Value), Problem> {
    let units = parse_count(text)?.min(1 << 20);
    Ok((units as usize, (units as i64).into()))
}

/// An integer network of zeros, unless it is too large to be a brain's.
pub(crate) fn integer_network(
    inputs: usize,
    hidden: &[usize],
) -> Result<IntegerNetwork, BrainError> {
    let network = IntegerNetwork::new(inputs, hidden)?;
    if network.count() > BrainError::MOST_PARAMETERS {
        return Err(BrainError::TooLarge(network.count()));
    }
    Ok(network)
}

/// The vector operations that a pass needs between its hidden layers.
pub(crate) fn work_between(hidden: &[usize]) -> usize {
    hidden.windows(2).map(|pair| pair[0] * pair[1].div_ceil(Lane::UNITS)).sum()
}

/// Random parameters for each network in turn. Hidden units need them to differ from each other.
pub(crate) fn random_parameters(networks: &[Network], seed: u64) -> Vec<f32> {
    /// About how many inputs of a network are not zero at once.
    const ACTIVE: usize = 30;
    let mut stream = Stream::new(seed, "first weights", 0);
    let random = networks.iter().map(|network| network.randomised(ACTIVE, || stream.unit()));
    random.flat_map(|network| network.parameters().collect::<Vec<_>>()).collect()
}
