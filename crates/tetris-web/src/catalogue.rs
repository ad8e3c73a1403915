//! What the page offers in its menus.

use serde_json::{Map, Value, json};
use tetris_agents::{Builtin, Feature, Kernel, Piece, Size};
use tetris_arena::{Setting, Setup, Values};
use tetris_train::Recipe;

pub(crate) fn all() -> Value {
    let agent = |agent: &Builtin| json!({"name": agent.name(), "about": agent.about()});
    let recipe = |name| json!({"name": name, "about": Recipe::about(name)});
    let shape = |piece: Piece| (piece.to_string(), json!(piece.flat().cells()));
    let option = |option: &Setting| setting(option, option.default());
    json!({
        "agents": Value::from_iter(Builtin::all().iter().map(agent)),
        "recipes": Value::from_iter(Recipe::names().map(recipe)),
        "options": Value::from_iter(Setup::options().iter().map(option)),
        "features": Value::from_iter(Feature::all(Size::default()).map(|each| each.to_string())),
        "shapes": Map::from_iter(Piece::ALL.map(shape)),
        "kernel": Kernel::fastest().to_string(),
    })
}

pub(crate) fn setting(setting: &Setting, value: &str) -> Value {
    let offered: &[&str] = match setting.values() {
        Values::Choice(names) => names,
        Values::Text { examples, .. } => examples,
        _ => &[],
    };
    json!({
        "path": setting.path(),
        "name": setting.name(),
        "value": value,
        "help": setting.help(),
        "range": setting.values().to_string(),
        "offered": offered,
        "isChoice": matches!(setting.values(), Values::Choice(_)),
        "needs": setting.condition().map(|(_, names)| names),
    })
}
