//! The options of a game. A file leaves out those that have the site's default.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Value, json};
use tetris_guideline::RuleSet;
use tetris_text::{printable, shortened};

use crate::{Doubt, ReplayError, file::Options};

/// The options that we model, by the site's names for them.
#[derive(Clone, Debug, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub(crate) seed: i64,
    pub(crate) handling: Handling,
    /// Whether the first piece is never S, Z or O.
    pub(crate) no_szo: bool,
    pub(crate) display_hold: bool,
    pub(crate) infinite_hold: bool,
    pub(crate) allow_harddrop: bool,
    allow180: bool,
    kickset: String,
    spinbonuses: String,
    clutch: bool,
    nolockout: bool,
    nextcount: u64,

    /// Gravity in rows per frame, what it gains in a second, and the frame from which it does.
    pub(crate) g: f64,
    pub(crate) gincrease: f64,
    pub(crate) gmargin: f64,
    pub(crate) locktime: f64,
    pub(crate) lockresets: u32,

    /// Whether attack is counted at all, which in most solo modes it is not.
    pub(crate) hasgarbage: bool,
    /// The factor of attack, what it gains in a second, and the frame from which it does.
    pub(crate) garbagemultiplier: f64,
    pub(crate) garbageincrease: f64,
    pub(crate) garbagemargin: f64,
    pub(crate) garbagecap: u32,
    /// The frames that an attack travels.
    pub(crate) garbagespeed: u32,
    /// The chances that the hole moves between two attacks, and between two rows of one.
    pub(crate) messiness_change: f64,
    pub(crate) messiness_inner: f64,
    pub(crate) openerphase: u64,
    garbagespecialbonus: bool,
    combotable: String,
    b2bchaining: bool,
    b2bcharging: bool,
    b2bcharge_at: u32,
    b2bcharge_base: u32,
    allclear_garbage: u32,
    allclear_b2b: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            seed: 0,
            handling: Handling::default(),
            no_szo: false,
            display_hold: true,
            infinite_hold: false,
            allow_harddrop: true,
            allow180: true,
            kickset: "SRS+".into(),
            spinbonuses: "T-spins".into(),
            clutch: true,
            nolockout: false,
            nextcount: 5,
            g: 0.02,
            gincrease: 0.0,
            gmargin: 0.0,
            locktime: 30.0,
            lockresets: 15,
            hasgarbage: false,
            garbagemultiplier: 1.0,
            garbageincrease: 0.0,
            garbagemargin: 0.0,
            garbagecap: 8,
            garbagespeed: 20,
            messiness_change: 1.0,
            messiness_inner: 0.0,
            openerphase: 0,
            garbagespecialbonus: false,
            combotable: "multiplier".into(),
            b2bchaining: false,
            b2bcharging: false,
            b2bcharge_at: 4,
            b2bcharge_base: 3,
            allclear_garbage: 10,
            allclear_b2b: 0,
        }
    }
}

/// A player's own settings of the keys. Times are in frames.
#[derive(Clone, Debug, Deserialize)]
#[serde(default)]
pub(crate) struct Handling {
    /// The delay before a held key repeats, and the time between repeats. With 0 it goes to the wall.
    pub(crate) das: f64,
    pub(crate) arr: f64,
    /// The pause in repeating after a turn or a new piece.
    pub(crate) dcd: f64,
    /// How many times faster a soft drop is than gravity.
    pub(crate) sdf: f64,
    /// Whether a hard drop is ignored just after a piece has locked by itself.
    pub(crate) safelock: bool,
    /// Whether letting one direction go restarts the delay of the other.
    pub(crate) cancel: bool,
    /// Whether an instant soft drop goes before a shift.
    pub(crate) may20g: bool,
    /// With `hold`, a key that is down as a piece appears turns it, or holds it.
    pub(crate) irs: String,
    pub(crate) ihs: String,
}

impl Default for Handling {
    fn default() -> Self {
        Self {
            das: 10.0,
            arr: 2.0,
            dcd: 0.0,
            sdf: 6.0,
            safelock: true,
            cancel: false,
            may20g: true,
            irs: "tap".into(),
            ihs: "tap".into(),
        }
    }
}

impl Handling {
    /// The highest factor stands for a soft drop that takes no time.
    pub(crate) fn drops_at_once(&self) -> bool {
        self.sdf >= 41.0
    }
}

/// The other options that change play, each with the values under which our game is the site's.
fn modelled_values() -> Value {
    json!({
        "boardwidth": [10], "boardheight": [20], "bagtype": ["7-bag", "7bag"],
        "kickset": ["SRS+", "SRS"], "spinbonuses": ["T-spins", "all-mini+", "none"],
        "combotable": ["multiplier", "none"], "garbageblocking": ["combo blocking"],
        "passthrough": ["zero"], "roundmode": ["down"], "allclear_b2b": [0, 1], "allclears": [true],
        "are": [0], "lineclear_are": [0], "garbageare": [0, 5], "garbageentry": ["instant"],
        "infinitemovement": [false], "infinite_movement": [false], "gravitymay20g": [true],
        "levels": [false], "masterlevels": [false], "stock": [0], "survivalmode": ["none"],
        "usebombs": [false], "garbageholesize": [1], "garbageabsolutecap": [0], "garbagephase": [0],
        "garbagecapincrease": [0], "garbagequeue": [false], "garbagetargetbonus": ["none"],
        "messiness_nosame": [false], "messiness_timeout": [0], "messiness_center": [false],
        "map": [null, ""], "zenith": [false],
    })
}

/// A doubt for each option that has a value which we do not model.
pub(crate) fn unmodelled(options: &Options) -> Vec<Doubt> {
    let modelled = modelled_values();
    let mut doubts = Vec::new();
    for (name, value) in options {
        if modelled[name].as_array().is_some_and(|values| !values.contains(value)) {
            let value = printable(&shortened(&value.to_string(), 40)).into();
            doubts.push(Doubt::Option { name: name.clone(), value });
        }
    }
    doubts
}

impl Settings {
    pub(crate) fn read(options: Options) -> Result<Self, ReplayError> {
        if !options.contains_key("seed") {
            return Err(ReplayError::Options("they lack the seed".into()));
        }
        let settings = Self::deserialize(Value::Object(options));
        settings.map_err(|error| {
            ReplayError::Options(printable(&shortened(&error.to_string(), 200)).into())
        })
    }

    /// Its movement and attack, as a rule file. Time and garbage are the engine's own business.
    pub(crate) fn rule_set(&self, known: &mut KnownRules) -> Result<RuleSet, ReplayError> {
        let is_all_mini = self.spinbonuses == "all-mini+";
        let text = format!(
            "base = 'tetrio'
            spins = '{spins}'
            least-spin = '{least_spin}'
            previews = {previews}
            movement.kicks = '{kicks}'
            movement.half-turns = '{half_turns}'
            movement.higher-spawn = '{higher_spawn}'
            movement.lock-out = {lock_out}
            attack.combo-multiplies = {combo_multiplies}
            attack.back-to-back-grows = {chain_grows}
            attack.surge-from = {surge_from}
            attack.surge = {surge}
            attack.perfect-clear = {perfect_clear}
            attack.perfect-clear-is-difficult = {perfect_clear_is_difficult}
            attack.garbage-clear = {garbage_clear}",
            spins = if is_all_mini { "all-mini" } else { "t-corners" },
            least_spin = if self.spinbonuses == "none" { "none" } else { "mini" },
            previews = self.nextcount.clamp(1, 6),
            kicks = if self.kickset == "SRS" { "srs" } else { "srs+" },
            half_turns = if self.allow180 { "tetrio" } else { "none" },
            higher_spawn = if self.clutch { "after-clear" } else { "never" },
            lock_out = !self.nolockout,
            combo_multiplies = self.combotable == "multiplier",
            chain_grows = self.b2bchaining,
            // The site counts a chain from its second clear.
            surge_from = if self.b2bcharging { u64::from(self.b2bcharge_at) + 1 } else { 0 },
            surge = u64::from(self.b2bcharge_base) + 1,
            perfect_clear = self.allclear_garbage,
            perfect_clear_is_difficult = self.allclear_b2b > 0,
            garbage_clear = u8::from(self.garbagespecialbonus),
        );
        if let Some(rules) = known.get(&text) {
            return Ok(rules.clone());
        }
        let rules =
            RuleSet::from_toml(&text).map_err(|error| ReplayError::Options(error.to_string()))?;
        Ok(known.entry(text).or_insert(rules).clone())
    }
}

/// Rule sets by their text. The games of a match share one, which takes half as long to read as a game to play.
pub(crate) type KnownRules = HashMap<String, RuleSet>;
