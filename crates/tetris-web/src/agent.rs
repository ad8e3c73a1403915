//! An agent, as the page names it, and its weights as a list to be edited.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tetris_agents::{Brain, find_feature};
use tetris_arena::Setup;
use toml::Table;

/// A built-in agent, unless it has a file or weights.
#[derive(Deserialize)]
pub(crate) struct Agent {
    pub(crate) name: String,
    file: Option<String>,
    /// As TOML.
    weights: Option<String>,
}

#[derive(Deserialize, Serialize)]
pub(crate) struct Weight {
    /// Empty for one that has just been typed.
    name: String,
    formula: Option<String>,
    weight: f64,
}

impl Agent {
    pub(crate) fn brain(&self) -> Result<Brain> {
        Ok(match (&self.weights, &self.file) {
            (Some(weights), _) => Brain::from_toml(weights),
            (_, Some(file)) => Brain::load(file.as_ref()),
            _ => Brain::find(&self.name),
        }?)
    }

    pub(crate) fn described(&self) -> Result<Value> {
        let brain = self.brain()?;
        let toml = matches!(brain, Brain::Linear(_) | Brain::Planner(_)).then(|| brain.to_toml());
        let table = toml.as_deref().map(str::parse).transpose()?;
        Ok(json!({
            "kind": brain.kind(),
            "game": Setup::game_of(&brain),
            "size": brain.size().map(|size| size.to_string()),
            "toml": toml,
            "weights": table.as_ref().and_then(listed),
        }))
    }

    /// The TOML of a brain of its kind with these weights.
    pub(crate) fn reweighed(&self, listed: Vec<Weight>) -> Result<String> {
        let mut features = Table::new();
        let mut weights = Table::new();
        for Weight { mut name, mut formula, weight } in listed {
            if name.is_empty() {
                let feature = find_feature(formula.as_deref().context("it has no formula")?.trim());
                formula = formula.filter(|_| feature.is_err());
                let mut unused = (1..).map(|number| format!("formula-{number}"));
                let own = unused.find(|name| !weights.contains_key(name)).unwrap_or_default();
                name = feature.map_or(own, |feature| feature.to_string());
            }
            features.extend(formula.map(|formula| (name.clone(), formula.into())));
            let earlier = weights.insert(name.clone(), weight.into());
            anyhow::ensure!(earlier.is_none(), "{name} has a weight already");
        }
        let kind = ("kind".into(), self.brain()?.kind().into());
        let tables = [("features".into(), features.into()), ("weights".into(), weights.into())];
        let toml = Table::from_iter([kind].into_iter().chain(tables)).to_string();
        Ok(Brain::from_toml(&toml)?.to_toml())
    }
}

fn listed(table: &Table) -> Option<Vec<Weight>> {
    let weight = |(name, weight): (&String, &toml::Value)| {
        let formula = table.get("features").and_then(|all| all.get(name)?.as_str()).map(Into::into);
        Some(Weight { name: name.clone(), formula, weight: weight.as_float()? })
    };
    table.get("weights")?.as_table()?.iter().map(weight).collect()
}
