//! An agent, as the page names it, and its weights as a list to be edited.

use anyhow::{Context, Result, ensure};
use tetris_agents::{Brain, find_feature};
use tetris_arena::Description;
use toml::Table;

use crate::protocol::{Agent, AgentDescription, Weight};

impl Agent {
    pub(super) fn brain(&self) -> Result<Brain> {
        Ok(match (&self.weights, &self.file) {
            (Some(weights), _) => Brain::from_toml(weights),
            (_, Some(file)) => Brain::load(file.as_ref()),
            _ => Brain::find(&self.name),
        }?)
    }

    pub(super) fn description(&self) -> Result<AgentDescription> {
        let brain = self.brain()?;
        let toml = matches!(brain, Brain::Linear(_) | Brain::Planner(_)).then(|| brain.to_toml());
        let table = toml.as_deref().map(str::parse).transpose()?;
        Ok(AgentDescription {
            game: Description::of_brain(&brain).name.into(),
            size: brain.size().map(|size| size.to_string()),
            weights: table.as_ref().and_then(listed_weights),
            toml,
        })
    }

    /// The TOML of a brain of its kind with these weights.
    pub(super) fn reweighed(&self, listed: Vec<Weight>) -> Result<String> {
        let mut features = Table::new();
        let mut weights = Table::new();
        for given in listed {
            let Weight { name, formula, weight } =
                if given.name.is_empty() { named(given, &weights)? } else { given };
            ensure!(!weights.contains_key(&name), "{name} has a weight already");
            if let Some(formula) = formula {
                features.insert(name.clone(), formula.into());
            }
            weights.insert(name, weight.into());
        }
        let mut table: Table = self.brain()?.to_toml().parse()?;
        table.insert("features".into(), features.into());
        table.insert("weights".into(), weights.into());
        Ok(Brain::from_toml(&table.to_string())?.to_toml())
    }
}

/// A weight that has just been typed is for a feature that has a name, or else its formula gets one.
fn named(typed: Weight, others: &Table) -> Result<Weight> {
    let text = typed.formula.as_deref().context("it has no formula")?;
    if let Ok(feature) = find_feature(text.trim()) {
        return Ok(Weight { name: feature.to_string(), formula: None, ..typed });
    }
    let mut names = (1..).map(|number| format!("formula-{number}"));
    let name = names.find(|name| !others.contains_key(name)).expect("the names have no end");
    Ok(Weight { name, ..typed })
}

fn listed_weights(table: &Table) -> Option<Vec<Weight>> {
    let mut listed = Vec::new();
    for (name, weight) in table.get("weights")?.as_table()? {
        let formula = table.get("features").and_then(|all| all.get(name)?.as_str());
        listed.push(Weight {
            name: name.clone(),
            formula: formula.map(String::from),
            weight: weight.as_float()?,
        });
    }
    Some(listed)
}
