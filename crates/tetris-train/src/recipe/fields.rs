//! The top of the table of settings. Each field's type declares the rest.

use tetris_agents::{
    Brain,
    unstable::{AgentName, Design},
};
use tetris_settings::{
    Count, Parsed, Problem, Scalar, Selected, Table, Value, Values, Variant, settings,
};
use tetris_text::{normalised, parse_count};

use crate::{Setup, evolve::Evolve, learn::Learn, measure::Measure};

/// The format version that is written, and the latest that is read.
pub(super) const VERSION: u64 = 1;

#[derive(Clone)]
pub(crate) enum MethodSettings {
    Evolve(Evolve),
    Learn(Learn),
}

fn methods() -> Vec<Variant<MethodSettings>> {
    vec![
        Variant::new("evolve", MethodSettings::Evolve),
        Variant::new("learn", MethodSettings::Learn),
    ]
}

settings! {
    #[derive(Clone)]
    pub(crate) struct Fields {
        /// The version of the recipe's format.
        _version: u64 = Count::new(VERSION, 1..=VERSION),
        /// Names new run folders and charts.
        pub(crate) name: String = Parsed::new("run", Values::text("text", &[])),
        /// Whether a population evolves, or one brain learns from its play.
        _method: &'static str = Variant::choice(methods()),
        /// Decides every chance.
        pub(crate) seed: u64 = Count::new(0, 0..=u64::MAX),
        /// Where the run ends. It can be raised later.
        pub(crate) generations: Option<u64> = Generations,
        /// The brain to start from, rather than from nothing.
        pub(crate) start: Option<Brain> = AgentName("none"),
        pub(crate) game: Setup = Table::new(),
        pub(crate) brain: Design = Table::new(),
        pub(crate) method: MethodSettings = Selected::by("method", methods()),
        pub(crate) validation: Validation = Table::new().with_default("games", "100"),
    }
}

settings! {
    /// How the kept brain is chosen.
    #[derive(Clone)]
    pub(crate) struct Validation {
        /// What chooses the kept brain: pieces or lines for each loss in games played out, lines
        /// estimated by splitting, a rate times the share of `max-pieces` that was survived,
        /// wins in duels, or the points of NES Tetris.
        _measure: &'static str = Variant::choice(Measure::scores()),
        pub(crate) measure: Measure = Selected::by("measure", Measure::scores()),
        /// How many of a generation's leaders are tried. An optimiser's centre comes first.
        pub(crate) candidates: u64 = Count::new(1, 1..=16),
        /// The generations between tries. Generations 1, 2, 4, ... below it are tried too.
        pub(crate) every: u64 = Count::new(1, 1..=1_000_000),
    }
}

/// A count, or `None` for ever.
struct Generations;

impl Scalar for Generations {
    type Value = Option<u64>;

    fn default(&self) -> String {
        "27".into()
    }

    fn values(&self) -> Values {
        Values::text("1 to 4,294,967,295, or forever", &[])
    }

    fn parse(&self, text: &str) -> Result<(Option<u64>, Value), Problem> {
        if normalised(text) == "forever" {
            return Ok((None, "forever".into()));
        }
        match u32::try_from(parse_count(text)?) {
            Ok(count @ 1..) => Ok((Some(count.into()), count.into())),
            _ => Err(Problem::invalid(format!("use {}", self.values()))),
        }
    }
}
