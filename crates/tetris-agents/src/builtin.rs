//! The agents that ship inside the library. To add one, put its file in `brains/` and list it here.

use tetris_text::normalised;

/// An agent known by name.
///
/// ```
/// let lame = tetris_agents::Builtin::named("Lame").unwrap();
/// assert!(lame.about().contains("JTetris") && lame.brain().parameters().len() == 3);
/// ```
#[derive(Debug)]
pub struct Builtin {
    name: &'static str,
    about: &'static str,
    pub(crate) file: File,
}

#[derive(Debug)]
pub(crate) enum File {
    Toml(&'static str),
    /// `None` if it is kept apart.
    Brain(Option<&'static [u8]>),
}

macro_rules! published {
    ($name:literal, $about:literal) => {
        Builtin {
            name: $name,
            about: $about,
            file: File::Toml(include_str!(concat!("../brains/", $name, ".toml"))),
        }
    };
}

macro_rules! trained {
    ($name:literal, $about:literal) => {
        Builtin {
            name: $name,
            about: $about,
            file: File::Brain(if cfg!(all(feature = "brains-apart", target_os = "unknown")) {
                None
            } else {
                Some(include_bytes!(concat!("../brains/", $name, ".brain")))
            }),
        }
    };
}

static ALL: &[Builtin] = &[
    published!("random", "any placement that does not lose"),
    published!("gaps", "lines against squared height gaps (the first agent of eed3si9n's tetrix)"),
    published!("utility", "reward for lines minus a penalty for height (eed3si9n's tetrix)"),
    published!("lame", "height and holes (Nick Parlante's JTetris brain)"),
    trained!(
        "keynet-dense",
        "a dense network that presses keys; evolved on 8x15 (after František Špaček)"
    ),
    trained!(
        "keynet-dense-large",
        "a dense network that presses keys, and uses wide shapes too; evolved on 8x15"
    ),
    trained!(
        "keynet-evolved",
        "presses keys, seeing only heights; evolved on 8x15 (after František Špaček)"
    ),
    trained!("contour", "a table over short pieces of the contour (after Sam Sarjant)"),
    trained!("contour-large", "a larger table over a contour that is never cut"),
    trained!("scorer", "plays for tetrises, with one preview; evolved"),
    published!("lee", "four features, tuned for a bag and one preview (Yiyuan Lee)"),
    trained!("genetic", "five features, evolved by `tetris evolve genetic@1`"),
    published!("dellacherie", "six features, tuned by hand (Pierre Dellacherie)"),
    trained!("keynet", "presses keys, seeing only heights; taught by dt-20 on 10x20"),
    published!("bcts", "eight features, tuned by cross-entropy (Thiery and Scherrer)"),
    published!("dt-10", "nine features, learned on 10x10 (Gabillon, Ghavamzadeh and Scherrer)"),
    published!("dt-20", "nine features, best on 10x20 (Gabillon, Ghavamzadeh and Scherrer)"),
    trained!("linear-10", "twelve features, ten of them formulas; evolved on 10x10"),
    trained!("valuenet-10", "a network that rates each board's risk of losing, on 10x10"),
    trained!("valuenet", "a network that rates each board's risk of losing, on 10x20"),
    trained!("valuenet-fast", "an integer network that rates each board's risk, on 10x20"),
    trained!("valuenet-10-large", "a larger network that searches its close calls, on 10x10"),
    trained!("valuenet-large", "a larger network that searches its close calls, on 10x20"),
    trained!("valuenet-10-best", "an integer network that searches as its risk grows, on 10x10"),
    published!("planner", "searches the guideline game, by weights that a model guessed"),
    trained!("duelist", "searches the guideline game, by evolved weights"),
    trained!("duelist-tetrio", "searches the guideline game, by weights evolved for TETR.IO"),
    trained!("champion", "searches the guideline game by a network, and sees its opponent"),
    trained!(
        "champion-tetrio",
        "searches the guideline game by a network and a planner, for TETR.IO"
    ),
    published!("well-planner", "searches HATETRIS, by weights that a model guessed"),
    trained!("well-weights", "searches HATETRIS, by evolved weights"),
    trained!("wellnet", "searches HATETRIS, by weights that a network corrects"),
    published!("nes-planner", "plays NES Tetris, by weights that a model guessed"),
    trained!("nes-linear", "plays NES Tetris, by evolved weights"),
    trained!("nes-player", "plays NES Tetris, by a network that knows its level and its taps"),
];

impl Builtin {
    /// Every built-in agent.
    pub fn all() -> &'static [Self] {
        ALL
    }

    /// The one with this name, in any letter case and with `_` for `-`.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = normalised(name);
        ALL.iter().find(|builtin| builtin.name == name)
    }

    /// Its name.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What it is and whose idea, in one line.
    pub const fn about(&self) -> &'static str {
        self.about
    }
}
