//! Brains as TOML, for people to read and write.

use tetris_core::{Placement, Size};
use tetris_features::{Feature, Weights};
use tetris_files::{Section, SettingError, parse_count, parse_table, suggest};

use super::{Brain, BrainError};
use crate::{Contour, KeyDesign, KeyNet, ValueNet, Wiring};

const WIRINGS: [(Wiring, &str); 3] =
    [(Wiring::Dense, "dense"), (Wiring::Shared, "shared"), (Wiring::SharedLocal, "shared-local")];

impl Brain {
    /// TOML that [`Brain::from_toml`] reads back exactly.
    pub fn to_toml(&self) -> String {
        let (kind, settings) = match self {
            Self::Random => return "kind = \"random\"\n".into(),
            Self::Linear(weights) => {
                let lines =
                    weights.iter().map(|(feature, weight)| format!("{feature} = {weight:?}\n"));
                return format!("[weights]\n{}", lines.collect::<String>());
            }
            Self::Contour(table) => (
                "contour",
                format!("cull = {}\nheight-penalty = {:?}", table.cull(), table.height_penalty()),
            ),
            Self::KeyNet(net) => {
                let (size, hidden, holes) =
                    (net.design().size(), net.design().hidden(), net.design().sees_holes());
                let wiring: String = WIRINGS
                    .iter()
                    .filter(|(w, _)| *w == net.design().wiring())
                    .map(|w| w.1)
                    .collect();
                (
                    "keynet",
                    format!(
                        "size = \"{size}\"\nwiring = \"{wiring}\"\nhidden = {hidden:?}\nholes = {holes}"
                    ),
                )
            }
            Self::ValueNet(net) => (
                "valuenet",
                format!(
                    "size = \"{}\"\nhidden = {:?}\nshortlist = {}",
                    net.size(),
                    net.hidden(),
                    net.shortlist()
                ),
            ),
        };
        let line = |numbers: &[f32]| {
            format!("   {}\n", numbers.iter().map(|x| format!(" {x:?},")).collect::<String>())
        };
        let parameters: String = self.parameters().chunks(8).map(line).collect();
        format!("kind = \"{kind}\"\n{settings}\nparameters = [\n{parameters}]\n")
    }

    /// Reads what [`Brain::to_toml`] writes. A linear brain is a `[weights]` table of feature
    /// name = number.
    ///
    /// # Errors
    /// Names the key that is unknown or out of range.
    pub fn from_toml(text: &str) -> Result<Self, BrainError> {
        let mut top = Section::new(parse_table(text)?);
        let brain = match top
            .choice("kind", &["linear", "random", "contour", "keynet", "valuenet"])?
        {
            "random" => Self::Random,
            "linear" => Self::Linear(top.section("weights", weights)?),
            kind => {
                let size =
                    if kind == "contour" { Size::default() } else { top.parsed("size", "10x20")? };
                let blank = Self::blank(kind, size, &mut top)?;
                let number = |text: &str| {
                    text.parse()
                        .map(|x| (x, 0.into()))
                        .map_err(|_| format!("{text} is not a number"))
                };
                blank.with_parameters(&top.list("parameters", "", number)?)?
            }
        };
        if matches!(&brain, Self::Linear(weights) if weights.iter().len() == 0) {
            let advice = "none are given; write a [weights] table with lines such as holes = -4";
            let error = top.error("weights", advice);
            let misspelt = top.unread().iter().any(|key| Feature::named(key).is_none());
            return Err(top.finish().err().filter(|_| misspelt).unwrap_or(error).into());
        }
        top.finish()?;
        Ok(brain)
    }

    /// A brain of `kind` whose parameters are all zero, shaped by the settings in `table`. Recipes
    /// have the same settings as brains.
    #[doc(hidden)]
    pub fn blank(kind: &str, size: Size, table: &mut Section) -> Result<Self, SettingError> {
        let hidden = |table: &mut Section, default| {
            let units = |text: &str| {
                parse_count(text).map(|n| n.min(1 << 20)).map(|n| (n as usize, (n as i64).into()))
            };
            table.list("hidden", default, units)
        };
        let blank = match kind {
            "linear" => return linear(table),
            "contour" => {
                let cull = table.count("cull", 6, 0..=Size::MAX.height() as u64)? as u8;
                let penalty =
                    table.number("height-penalty", 1.0, 0.0..=Contour::LARGEST_PENALTY.into())?;
                Contour::new(vec![0.0; Contour::VALUES], cull, penalty as f32).map(Self::Contour)
            }
            "keynet" => {
                let name = table.choice("wiring", &WIRINGS.map(|(_, name)| name))?;
                let wiring =
                    WIRINGS.iter().find(|(_, known)| *known == name).map_or(Wiring::Dense, |w| w.0);
                let design = KeyDesign::new(size, wiring, hidden(table, "20,20")?);
                KeyNet::new(design.with_holes(table.flag("holes", false)?)).map(Self::KeyNet)
            }
            _ => {
                let net = ValueNet::new(size, hidden(table, "64")?);
                let shortlist = table.count("shortlist", 8, 1..=Placement::MOST as u64)? as usize;
                net.map(|net| Self::ValueNet(net.with_shortlist(shortlist)))
            }
        };
        blank.map_err(|error| table.error("hidden", error))
    }
}

fn feature(name: &str) -> Result<Feature, String> {
    let unknown = || format!("unknown feature; {}", suggest(name, Feature::all(Size::default())));
    Feature::named(&tetris_files::normalised(name)).ok_or_else(unknown)
}

fn linear(table: &mut Section) -> Result<Brain, SettingError> {
    let zeros = table.list("features", "holes,wells,max-height,mean-height,bumpiness", |name| {
        let feature = feature(name).map_err(|problem| format!("{name:?} is an {problem}"))?;
        Ok(((feature, 0.0), feature.to_string().into()))
    })?;
    if zeros.is_empty() {
        return Err(table.error("features", "name at least one"));
    }
    Weights::new(zeros).map(Brain::Linear).map_err(|error| table.error("features", error))
}

fn weights(table: &mut Section) -> Result<Weights, SettingError> {
    let largest = f64::from(Weights::LARGEST);
    let mut weights = Vec::new();
    for name in table.unread() {
        let feature = feature(&name).map_err(|problem| table.error(&name, problem))?;
        weights.push((feature, table.number(&name, 0.0, -largest..=largest)? as f32));
    }
    Weights::new(weights).map_err(|error| table.error("", error))
}
