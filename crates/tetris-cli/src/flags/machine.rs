//! The flags that change the speed and nothing else.

use anyhow::{Result, anyhow};
use clap::Args;
use tetris_agents::Kernel;

use super::count;

#[derive(Args)]
#[command(next_help_heading = "Machine")]
pub(crate) struct MachineFlags {
    /// Threads to use; they change the speed and nothing else [default: all cores]
    #[arg(long, value_name = "N", value_parser = count(1, 1024))]
    threads: Option<u64>,
    /// auto, portable, avx2, avx512 or neon; they change the speed and nothing else
    #[arg(long, value_name = "NAME", default_value = "auto")]
    kernel: Kernel,
}

impl MachineFlags {
    /// Starts the threads, and returns the kernel.
    pub(crate) fn engage(&self) -> Result<Kernel> {
        start_threads(self.threads.unwrap_or(0) as usize)?;
        Ok(self.kernel)
    }
}

/// Starts so many threads, or with 0 one for each core.
pub(crate) fn start_threads(count: usize) -> Result<()> {
    let started = rayon::ThreadPoolBuilder::new().num_threads(count).build_global();
    started.map_err(|cause| anyhow!("cannot start the threads: {cause}; try fewer with --threads"))
}
