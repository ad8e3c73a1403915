//! Reading the parts of a message whose faults need not end a game.

use serde::{Deserialize, Deserializer, de::DeserializeOwned, de::Error};
use serde_json::Value;

use super::WireMove;

/// Reads a field that play does not depend on. One of another type counts as missing.
pub(super) fn or_default<'de, D, T>(input: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: DeserializeOwned + Default,
{
    Ok(T::deserialize(Value::deserialize(input)?).unwrap_or_default())
}

/// Reads a list of suggestions. The game plays the first legal one, so a move that cannot be read is
/// passed over like any other that cannot be played. If none can be read, the first one's fault is
/// the error.
pub(super) fn readable_moves<'de, D: Deserializer<'de>>(
    input: D,
) -> Result<Vec<WireMove>, D::Error> {
    let mut moves = Vec::new();
    let mut first_fault = None;
    for value in Vec::<Value>::deserialize(input)? {
        match WireMove::deserialize(value) {
            Ok(next) => moves.push(next),
            Err(fault) => first_fault = first_fault.or(Some(fault)),
        }
    }
    match first_fault {
        Some(fault) if moves.is_empty() => Err(D::Error::custom(fault)),
        _ => Ok(moves),
    }
}
