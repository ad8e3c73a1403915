//! Evolves a player on a small board, in a temporary folder, and prints its weights.

use std::ops::ControlFlow;

use tetris_train::{Event, Recipe, Trainer};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let changes = [("size", "10x10"), ("generations", "10"), ("population", "100")];
    let folder = tempfile::tempdir()?;
    let trainer = Trainer::start(Recipe::find("genetic")?.with(changes)?, Some(folder.path()))?;
    let run = trainer.train(|event| {
        if let Event::Generation { generation, .. } = event {
            println!("generation {}: mean {:.0} pieces", generation.number(), generation.mean());
        }
        ControlFlow::Continue(())
    })?;
    let (brain, _) = run.kept().ok_or("no generation finished")?;
    print!("{}", brain.to_toml());
    Ok(())
}
