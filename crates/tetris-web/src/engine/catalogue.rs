//! What the page offers in its menus.

use anyhow::Result;
use tetris_agents::{Builtin, Feature, Kernel, Piece, Size};
use tetris_arena::{Ability, AutoRepeat, Binding, Control, Description, PlayLoop, Values};
use tetris_train::Recipe;

use super::analysis;
use crate::protocol::{
    Catalogue, ControlDescription, GameDescription, Offer, Repeat, Rung, Scale, Setting,
};

pub(super) fn all() -> Result<Catalogue> {
    let agent = |agent: &Builtin| Offer { name: agent.name().into(), about: agent.about().into() };
    let recipe =
        |name: &str| Offer { name: name.into(), about: Recipe::about(name).unwrap_or_default() };
    let repeat = AutoRepeat::default();
    Ok(Catalogue {
        games: Description::all().iter().copied().map(game).collect::<Result<_>>()?,
        agents: Builtin::all().iter().map(agent).collect(),
        recipes: Recipe::names().map(recipe).collect(),
        features: Feature::all(Size::default()).map(|feature| feature.to_string()).collect(),
        shapes: Piece::ALL.map(|piece| (piece.to_string(), piece.flat().cells().into())).into(),
        kernel: Kernel::fastest().to_string(),
        speeds: Scale { values: PlayLoop::SPEEDS.into(), usual: PlayLoop::USUAL_SPEED },
        paces: Scale { values: PlayLoop::PACES.into(), usual: PlayLoop::USUAL_PACE },
        repeat: Repeat {
            delay: repeat.delay_ms(),
            interval: repeat.interval_ms(),
            down: repeat.soft_drop_ms(),
        },
    })
}

fn game(game: &Description) -> Result<GameDescription> {
    let texts = |texts: &[&str]| texts.iter().map(|&text| text.into()).collect();
    let by_hand = game.quick_options.iter().map(|&(name, value)| (name.into(), value.into()));
    Ok(GameDescription {
        name: game.name.into(),
        title: game.title.into(),
        about: game.about.into(),
        options: game.options().iter().map(|option| setting(option, option.default())).collect(),
        options_by_hand: by_hand.collect(),
        replay_options: texts(game.replay_options),
        unanalysed_options: analysis::unused_options(game)?,
        controls: game.controls.iter().map(control).collect(),
        watched: texts(game.watched),
        helper: game.helper.into(),
        rival: game.rival.map(String::from),
        ladder: game.ladder.iter().map(rung).collect(),
        has_hints: game.can(Ability::Hints),
        has_gravity: game.can(Ability::Gravity),
        has_own_clock: game.can(Ability::OwnClock),
        has_own_score: game.can(Ability::OwnScore),
        has_adversary: game.can(Ability::Adversary),
        has_candidates: game.can(Ability::Candidates),
        has_hold: game.can(Ability::Hold),
        has_perfect_clears: game.can(Ability::PerfectClears),
        takes_positions: game.can(Ability::Positions) && game.can(Ability::Queue),
    })
}

fn rung(&tetris_arena::Rung { number, agent, pps, rating, .. }: &tetris_arena::Rung) -> Rung {
    Rung { number, agent: agent.into(), pps, rating }
}

/// What the page calls `control`, and stores a changed key under.
pub(super) fn name_of(control: Control) -> String {
    format!("{control:?}")
}

fn control(binding: &Binding) -> ControlDescription {
    let mut letters = binding.label.chars();
    let capital = letters.next().into_iter().flat_map(char::to_uppercase);
    ControlDescription {
        name: name_of(binding.control),
        title: capital.chain(letters).collect(),
        key: binding.keys.first().copied().unwrap_or_default().into(),
        steers: matches!(binding.control, Control::Left | Control::Right | Control::SoftDrop),
    }
}

pub(super) fn setting(setting: &tetris_arena::Setting, value: &str) -> Setting {
    let offered: &[&str] = match setting.values() {
        Values::Choice(names) => names,
        Values::Text { examples, .. } => examples,
        _ => &[],
    };
    Setting {
        path: setting.path().into(),
        name: setting.name().into(),
        value: value.into(),
        help: setting.help().into(),
        range: setting.values().to_string(),
        offered: offered.iter().map(|&name| name.into()).collect(),
        is_choice: matches!(setting.values(), Values::Choice(_)),
    }
}
