//! The checkpoint format. It is frozen: a change needs a new version beside it.

use std::path::Path;

use serde::{Deserialize, Serialize};
use tetris_agents::Brain;
use tetris_files::Envelope;

use super::{Generation, Run};
use crate::{error::Result, method::Saved, recipe::Packed};

const ENVELOPE: Envelope = Envelope::new("checkpoint", *b"CKPT", 1);

/// The whole run: every other file in its folder can be made again from this one.
#[derive(Serialize, Deserialize)]
struct CheckpointV1 {
    recipe: Packed,
    history: Vec<GenerationV1>,
    kept: Option<Vec<u8>>,
    saved: Saved,
}

/// `(number, stage, best, mean, validation, kept, pieces, weights)`.
type GenerationV1 = (u64, u64, f64, f64, Option<f64>, bool, u64, Vec<f32>);

fn frozen(generation: &Generation) -> GenerationV1 {
    let Generation { number, stage, best, mean, validation, kept, pieces, weights } =
        generation.clone();
    (number, stage, best, mean, validation, kept, pieces, weights)
}

fn thawed(
    (number, stage, best, mean, validation, kept, pieces, weights): GenerationV1,
) -> Generation {
    Generation { number, stage, best, mean, validation, kept, pieces, weights }
}

pub(super) fn to_bytes(run: &Run) -> Vec<u8> {
    ENVELOPE.seal(&CheckpointV1 {
        recipe: Packed::new(&run.recipe),
        history: run.history.iter().map(frozen).collect(),
        kept: run.kept.as_ref().map(Brain::to_bytes),
        saved: run.saved.clone(),
    })
}

pub(super) fn from_bytes(bytes: &[u8], folder: &Path) -> Result<Run> {
    let CheckpointV1 { recipe, history, kept, saved } = ENVELOPE.open(bytes)?;
    let history: Vec<Generation> = history.into_iter().map(thawed).collect();
    let numbered = (1..).zip(&history).all(|(number, generation)| generation.number == number);
    // Every method counts its generations first.
    let counted = saved.counts.first() == Some(&(history.len() as u64));
    if !numbered || !counted || kept.is_some() != history.iter().any(Generation::is_kept) {
        return Err(ENVELOPE.damaged("its history does not add up").into());
    }
    let kept = kept.map(|bytes| Brain::from_bytes(&bytes)).transpose()?;
    Ok(Run { folder: folder.into(), recipe: recipe.unpack()?, history, kept, saved })
}
