//! `tetris perft`.

use std::time::Instant;

use anyhow::{Context, Result};
use clap::Args;
use rayon::prelude::*;
use serde_json::json;
use tetris_arena::Setup;
use tetris_core::Piece;
use tetris_guideline::Field;
use tetris_text::{grouped, rounded};

use super::versus::RulesFlag;
use crate::{
    flags::{MachineFlags, PositionFlags},
    output::{merged, say},
};

/// Twelve pieces may have more sequences than a count holds.
const MOST_PIECES: usize = 11;

#[derive(Args)]
pub(crate) struct Perft {
    /// The pieces to place, in order; up to 11, and each takes some 25 times as long
    #[arg(long, value_name = "LETTERS", value_parser = queue)]
    queue: Queue,
    /// Count a placement once for each way that it can lock: plain, as a mini, as a full spin
    #[arg(long)]
    spins: bool,
    /// Let a piece that is blocked appear one row higher, as it does in a game under the usual rules
    #[arg(long)]
    higher_spawn: bool,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    position: PositionFlags,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: MachineFlags,
}

#[derive(Clone)]
struct Queue(Vec<Piece>);

fn queue(text: &str) -> Result<Queue, String> {
    let letters = text.chars().filter(|&mark| !mark.is_whitespace() && mark != ',');
    let pieces: Result<Vec<Piece>, _> = letters.map(Piece::try_from).collect();
    match pieces.map_err(|error| error.to_string())? {
        pieces if (1..=MOST_PIECES).contains(&pieces.len()) => Ok(Queue(pieces)),
        _ => Err(format!("give 1 to {MOST_PIECES} piece letters, such as IOLJ")),
    }
}

impl Perft {
    pub(crate) fn run(self) -> Result<()> {
        let generator = self.rules.read()?.generator(self.machine.engage()?);
        let generator = generator.with_spins(self.spins).with_higher_spawn(self.higher_spawn);
        let (setup, position) =
            self.position.applied_to(Setup::from_options([("variant", "guideline")])?)?;
        let mut fields = vec![Field::from_board(&setup.start()).context("the board is not 10x40")?];
        let started = Instant::now();
        // The first pieces are played out, which gives the threads fields to share.
        let (first, later) = self.queue.0.split_at(self.queue.0.len().saturating_sub(3).min(3));
        for &piece in first {
            generator.children(&std::mem::take(&mut fields), piece, &mut fields);
        }
        let nodes: u64 = fields.par_chunks(32).map(|fields| generator.perft(fields, later)).sum();
        let seconds = started.elapsed().as_secs_f64();
        if self.json {
            say!("{}", merged([json!({"nodes": nodes, "seconds": seconds}), position.json()]));
        } else {
            let rate = rounded((nodes as f64 / seconds.max(1e-6)).round());
            say!(
                "{}Nodes: {}, in {seconds:.2} s ({rate} a second).",
                position.note(),
                grouped(nodes)
            );
        }
        Ok(())
    }
}
