//! The settings that shape a brain, which its TOML and recipes share.

use tetris_core::{Placement, Size};
use tetris_features::{Feature, Weights};
use tetris_files::{Section, SettingError, normalised, parse_count, suggest};

use super::Brain;
use crate::{Contour, KeyDesign, KeyNet, ValueNet, Wiring};

pub(super) const WIRINGS: [(Wiring, &str); 3] =
    [(Wiring::Dense, "dense"), (Wiring::Shared, "shared"), (Wiring::SharedLocal, "shared-local")];

impl Brain {
    /// A brain of `kind` whose parameters are all zero, shaped by the settings in `table`.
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

/// The feature that a person means by `name`.
///
/// # Errors
/// Suggests the nearest.
pub fn find_feature(name: &str) -> Result<Feature, String> {
    let unknown =
        || format!("unknown feature {name:?}; {}", suggest(name, Feature::all(Size::default())));
    Feature::named(&normalised(name)).ok_or_else(unknown)
}

fn linear(table: &mut Section) -> Result<Brain, SettingError> {
    let zeros = table.list("features", "holes,wells,max-height,mean-height,bumpiness", |name| {
        let feature = find_feature(name)?;
        Ok(((feature, 0.0), feature.to_string().into()))
    })?;
    if zeros.is_empty() {
        return Err(table.error("features", "name at least one"));
    }
    Weights::new(zeros).map(Brain::Linear).map_err(|error| table.error("features", error))
}
