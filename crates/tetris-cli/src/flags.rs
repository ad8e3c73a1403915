//! Flags that several commands share.

use anyhow::{Result, anyhow};
use clap::Args;
use tetris_agents::{Brain, Kernel};
use tetris_core::{Gravity, Rules, Size, TopOut, View};
use tetris_files::{grouped, parse_count};
use tetris_sim::{Method, Plan, Splitting, TetrisSim};
use tetris_train::Setup;

/// Parses a count such as `1e6` or `30M`, within limits.
pub(crate) fn count(least: u64, most: u64) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| match parse_count(text)? {
        count if count < least => Err(format!("it must be at least {}", grouped(least))),
        count if count > most => Err(format!("the limit is {}", grouped(most))),
        count => Ok(count),
    }
}

#[derive(Args)]
#[command(next_help_heading = "Game")]
pub(crate) struct GameFlags {
    /// Board size, from 4x4 to 16x40 [default: 10x20, or that of the recipe or brain]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// When a high stack loses: before-clear or after-clear [default: before-clear]
    #[arg(long, value_name = "RULE")]
    top_out: Option<TopOut>,
    #[arg(
        help = "uniform, bag, only:SZ, cycle:SZ, fixed:OLZS, file:PATH or adversary:PERCENT[:AGENT] [default: uniform]"
    )]
    #[arg(long, value_name = "SOURCE")]
    pieces: Option<String>,
    /// Pieces shown ahead, which agents search [default: 0]
    #[arg(long, value_name = "N", value_parser = count(0, View::MOST_PREVIEWS as u64))]
    preview: Option<u64>,
    /// Play the falling game by keys, with this many ticks for each row [default: 4 for key networks]
    #[arg(long, value_name = "TICKS", value_parser = count(1, Gravity::SLOWEST))]
    gravity: Option<u64>,
    /// Decides every chance; the same seed gives the same result [default: 0]
    #[arg(long, value_name = "N", value_parser = count(0, u64::MAX))]
    seed: Option<u64>,
}

impl GameFlags {
    pub(crate) fn seed(&self) -> u64 {
        self.seed_or(0)
    }

    pub(crate) fn seed_or(&self, default: u64) -> u64 {
        self.seed.unwrap_or(default)
    }

    /// The game for these brains. Without `--size`, one that was made for a board gets that board.
    pub(crate) fn setup(&self, brains: &[Brain]) -> Result<Setup> {
        let size = self.size.or_else(|| brains.iter().find_map(Brain::size)).unwrap_or_default();
        let setup = Setup::new(Rules::new(size, self.top_out.unwrap_or_default()));
        let setup = setup.with_pieces(self.pieces.as_deref().unwrap_or("uniform"))?;
        Ok(setup
            .with_gravity(self.gravity.and_then(Gravity::new))
            .with_preview(self.preview.unwrap_or(0) as usize)?)
    }

    /// The flags that were given, as changes to a recipe.
    pub(crate) fn changes(&self) -> Vec<(String, String)> {
        given([
            ("game.size", self.size.map(|size| size.to_string())),
            ("game.top-out", self.top_out.map(|rule| rule.to_string())),
            ("game.pieces", self.pieces.clone()),
            ("game.preview", self.preview.map(|n| n.to_string())),
            ("game.gravity", self.gravity.map(|n| n.to_string())),
            ("seed", self.seed.map(|n| n.to_string())),
        ])
    }
}

pub(crate) fn given<const N: usize>(flags: [(&str, Option<String>); N]) -> Vec<(String, String)> {
    flags.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect()
}

#[derive(Args)]
#[command(next_help_heading = "Machine")]
pub(crate) struct MachineFlags {
    /// Threads to use; they change the speed and nothing else [default: all cores]
    #[arg(long, value_name = "N", value_parser = count(1, 1024))]
    threads: Option<u64>,
    /// auto, portable, avx2 or avx512; they change the speed and nothing else
    #[arg(long, value_name = "NAME", default_value = "auto")]
    kernel: Kernel,
}

impl MachineFlags {
    /// Starts the threads, and returns the kernel.
    pub(crate) fn engage(&self) -> Result<Kernel> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0) as usize);
        pool.build_global().map_err(|cause| {
            anyhow!("cannot start the threads: {cause}; try fewer with --threads")
        })?;
        Ok(self.kernel)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Measuring")]
pub(crate) struct PlanFlags {
    /// Play out exactly this many games
    #[arg(long, value_name = "N", value_parser = count(1, TetrisSim::MOST_GAMES), conflicts_with_all = ["budget", "spacing"])]
    pub(crate) games: Option<u64>,
    /// Stop each game after this many pieces; it then counts as capped, not lost
    #[arg(long, value_name = "N", value_parser = count(1, u64::MAX))]
    max_pieces: Option<u64>,
    /// auto plays short games out and estimates long ones by splitting
    #[arg(long, value_name = "auto|play|split", default_value = "auto")]
    method: Method,
    /// Pieces to spend on each agent [default: a few seconds' worth]
    #[arg(long, value_name = "PIECES", value_parser = count(Splitting::LEAST_BUDGET, Splitting::MOST_BUDGET))]
    budget: Option<u64>,
    /// Copies that splitting makes of a game at each level; results should not depend on it [default: 2]
    #[arg(long, value_name = "N", value_parser = count(2, 16))]
    spacing: Option<u64>,
}

impl PlanFlags {
    pub(crate) fn plan(&self) -> Plan {
        let plan = Plan::default().with_method(self.method);
        let plan = self.games.map_or(plan, |games| plan.with_games(games));
        let plan = self.budget.map_or(plan, |budget| plan.with_budget(budget));
        self.spacing.map_or(plan, |spacing| plan.with_spacing(spacing as u32))
    }

    pub(crate) fn sim(&self, setup: &Setup) -> TetrisSim {
        setup.sim().with_max_pieces(self.max_pieces.unwrap_or(u64::MAX))
    }
}
