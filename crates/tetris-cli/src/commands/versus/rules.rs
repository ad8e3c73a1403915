//! `tetris rules`, and the flag that names a rule set.

use anyhow::Result;
use clap::Args;
use tetris_arena::Setup;
use tetris_guideline::RuleSet;

use crate::output::{row, say, table};

#[derive(Args)]
pub(crate) struct RulesFlag {
    #[arg(long, value_name = "NAME|FILE|TOML", default_value = "usual", help = format!(
        "Movement, spins, attack and garbage: one of {}; a rule file; or its text",
        RuleSet::names().collect::<Vec<_>>().join(", ")
    ))]
    rules: String,
}

impl RulesFlag {
    /// The guideline game under these rules.
    pub(crate) fn setup(&self) -> Result<Setup> {
        setup_with(&self.rules)
    }

    pub(crate) fn read(&self) -> Result<RuleSet> {
        find_rules(&self.rules)
    }
}

pub(crate) fn find_rules(rules: &str) -> Result<RuleSet> {
    Ok(setup_with(rules)?.rule_set())
}

fn setup_with(rules: &str) -> Result<Setup> {
    Ok(Setup::from_options([("variant", "guideline"), ("rules", rules)])?)
}

#[derive(Args)]
pub(crate) struct Rules {
    /// The rule set to print as a rule file [default: list the built-in ones, and every setting]
    #[arg(value_name = "NAME|FILE|TOML")]
    rules: Option<String>,
}

impl Rules {
    pub(crate) fn run(self) -> Result<()> {
        if let Some(rules) = &self.rules {
            say!("{}", find_rules(rules)?.to_string().trim_end());
            return Ok(());
        }
        let mut rows = Vec::new();
        for name in RuleSet::names() {
            // Each built-in file opens with a comment that says whose rules it has.
            let comment = RuleSet::file_of(name).unwrap_or_default().lines();
            let about: Vec<&str> = comment.map_while(|line| line.strip_prefix("# ")).collect();
            rows.push(row![name, about.join(" ")]);
        }
        say!("{}\n", table("ll", &rows));
        say!(
            "A rule file may start from one of those, by base = \"NAME\", and change these settings:\n"
        );
        for setting in RuleSet::settings() {
            let (path, default) = (setting.path(), setting.default());
            say!("{path} = {default}  [{}]\n    {}", setting.values(), setting.help());
        }
        Ok(())
    }
}
