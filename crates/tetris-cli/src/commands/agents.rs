//! `tetris agents` and `tetris show`.

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};
use tetris_agents::Builtin;
use tetris_arena::FileKind;

use crate::output::{row, say, table};

#[derive(Args)]
pub(crate) struct Agents {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Agents {
    pub(crate) fn run(self) -> Result<()> {
        let all = Builtin::all().iter();
        if self.json {
            say!(
                "{}",
                all.map(|agent| json!({"name": agent.name(), "about": agent.about()}))
                    .collect::<Value>()
            );
        } else {
            say!(
                "{}",
                table(
                    "ll",
                    &all.map(|agent| row![agent.name(), agent.about()]).collect::<Vec<_>>()
                )
            );
        }
        Ok(())
    }
}

#[derive(Args)]
pub(crate) struct Show {
    #[arg(help = crate::flags::agent_help())]
    agent: String,
    /// Print JSON with the same keys
    #[arg(long)]
    json: bool,
}

impl Show {
    pub(crate) fn run(self) -> Result<()> {
        let toml = FileKind::find_brain(&self.agent)?.to_toml();
        if self.json {
            say!("{}", serde_json::to_value(toml.parse::<toml::Table>()?)?);
        } else {
            say!("{}", toml.trim_end());
        }
        Ok(())
    }
}
