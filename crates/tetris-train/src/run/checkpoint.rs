//! The checkpoint format. It is frozen: a change needs a new version beside it.

use std::path::Path;

use serde::{Deserialize, Serialize};
use tetris_agents::Brain;
use tetris_files::Envelope;

use super::{Generation, Run};
use crate::{Recipe, error::Result, method::Saved, recipe::Attachments};

const ENVELOPE: Envelope = Envelope::new("checkpoint", *b"CKPT", 1);

/// The whole run: every other file in its folder can be made again from this one.
#[derive(Serialize, Deserialize)]
struct CheckpointV1 {
    recipe: String,
    /// Brains are nested as whole `.brain` files, which have versions of their own.
    attachments: Vec<(String, Vec<u8>)>,
    history: Vec<Generation>,
    kept: Option<Vec<u8>>,
    saved: Saved,
}

pub(super) fn to_bytes(run: &Run) -> Vec<u8> {
    let attachments = run.recipe.attachments.iter();
    ENVELOPE.seal(&CheckpointV1 {
        recipe: run.recipe.to_string(),
        attachments: attachments.map(|(name, brain)| (name.clone(), brain.to_bytes())).collect(),
        history: run.history.clone(),
        kept: run.kept.as_ref().map(Brain::to_bytes),
        saved: run.saved.clone(),
    })
}

pub(super) fn from_bytes(bytes: &[u8], folder: &Path) -> Result<Run> {
    let CheckpointV1 { recipe, attachments, history, kept, saved } = ENVELOPE.open(bytes)?;
    let attached =
        attachments.into_iter().map(|(name, bytes)| Ok((name, Brain::from_bytes(&bytes)?)));
    let recipe = Recipe::parse(&recipe, folder, &attached.collect::<Result<Attachments>>()?)?;
    let numbered = (1..).zip(&history).all(|(number, generation)| generation.number == number);
    if !numbered || kept.is_some() != history.iter().any(Generation::is_kept) {
        return Err(ENVELOPE.damaged("its history does not add up").into());
    }
    let kept = kept.map(|bytes| Brain::from_bytes(&bytes)).transpose()?;
    Ok(Run { folder: folder.into(), recipe, history, kept, saved })
}
