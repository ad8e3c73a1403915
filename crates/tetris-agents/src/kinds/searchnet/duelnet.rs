//! A network that rates positions of the guideline game.

use tetris_settings::{Inline, Number, settings};

use super::{GameSettings, Layers, SearchNet, planner};
use crate::{Brain, BrainError, brain::AgentName};

/// A network that rates positions of the guideline game, with a [`Planner`](crate::Planner) for a second
/// opinion. `tetris-bots` plays by it.
///
/// ```
/// use tetris_agents::Brain;
///
/// let brain = Brain::find("champion")?;
/// assert!(matches!(brain, Brain::DuelNet(_)) && brain.game() == Some("guideline"));
/// # Ok::<(), tetris_agents::BrainError>(())
/// ```
pub type DuelNet = SearchNet<DuelSettings>;

settings! {
    /// What a [`DuelNet`]'s values mean, and how its search uses them. Values are in rows of attack.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct DuelSettings {
        /// What an attack or a loss counts for, for each move that it lies ahead.
        pub discount: f32 = Number::new(0.98, 0.5..=0.999).single(),
        /// What losing costs in rows of attack, besides the attacks that are then never made.
        pub loss: f32 = Number::new(42.0, 0.0..=200.0).single(),
        /// What a row of attack is worth if it only cancels waiting garbage.
        pub cancel_worth: f32 = Number::new(0.5, 0.0..=10.0).single(),
        /// What a sent row gains in worth with each clear of a combo, from the fifth to the twelfth.
        pub combo_worth: f32 = Number::new(0.06, 0.0..=1.0).single(),
        /// In play, how strongly it prefers attacks that would push the opponent's stack towards the
        /// top. At 0 it ignores that stack.
        pub aggression: f32 = Number::new(0.2, 0.0..=1.0).single(),
        /// In play, the share of a line's score that the planner decides.
        pub planner_share: f32 = Number::new(0.0, 0.0..=1.0).single(),
        /// In play, the chance that a line can be followed for one more move. Below 1, the positions
        /// along it count too, and not only its last.
        pub plan_trust: f32 = Number::new(0.9, 0.5..=1.0).single(),
    }
}

impl DuelSettings {
    /// The inputs of the network.
    pub const INPUTS: usize = 14_694;
}

settings! {
    pub(crate) struct Shape {
        /// The planner that gives a second opinion in play.
        planner: Option<Brain> = AgentName("duelist"),
        layers: Layers = Inline::default(),
        settings: DuelSettings = Inline::default(),
    }
}

impl GameSettings for DuelSettings {
    const KIND: &str = "duelnet";
    const GAME: &str = "guideline";
    const INPUTS_OF_EACH: &[usize] = &[Self::INPUTS];

    type Shape = Shape;

    fn blank(shape: &Shape) -> Result<DuelNet, BrainError> {
        let wanted = "a planner, such as duelist, as brain.planner";
        super::blank(&shape.layers, shape.settings, planner(shape.planner.as_ref(), wanted)?)
    }

    fn to_toml(self) -> String {
        let Self {
            discount,
            loss,
            cancel_worth,
            combo_worth,
            aggression,
            planner_share,
            plan_trust,
        } = self;
        format!(
            "discount = {discount:?}\nloss = {loss:?}\ncancel-worth = {cancel_worth:?}\n\
             combo-worth = {combo_worth:?}\naggression = {aggression:?}\n\
             planner-share = {planner_share:?}\nplan-trust = {plan_trust:?}\n"
        )
    }
}
