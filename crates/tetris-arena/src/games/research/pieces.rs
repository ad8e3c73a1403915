//! Where a game's pieces come from, the adversary included.

use std::sync::Arc;

use tetris_agents::{Adversary, Kernel, unstable::NamedBrain};
use tetris_core::{PieceSource, Size};
use tetris_settings::{Field, Label, NamedFiles, Problem, Reader, Setting, SettingError, Values};
use tetris_sim::Pieces;
use tetris_text::normalised;

use crate::{LabError, error::Result};

/// The adversary's judge, unless another is named.
const JUDGE: &str = "dellacherie";

/// A piece source that is not yet bound to a kernel.
#[derive(Clone)]
pub(crate) enum Source {
    Plain(Pieces),
    Adversary { percent: u8, judge: NamedBrain },
}

impl Source {
    pub(crate) fn parse(text: &str, files: &mut NamedFiles) -> Result<Self> {
        let (kind, rest) = text.split_once(':').unwrap_or((text, ""));
        match normalised(kind).as_str() {
            "file" => Ok(Self::Plain(format!("file:{}", files.path(rest).display()).parse()?)),
            "adversary" => {
                let (percent, name) = rest.split_once(':').unwrap_or((rest, JUDGE));
                let Ok(percent @ 0..=100) = percent.trim().trim_end_matches('%').parse() else {
                    return Err(LabError::AdversaryPercent(text.into()));
                };
                let judge = NamedBrain::find(name, "judge", files)?;
                match judge.brain.evaluator(Kernel::PORTABLE) {
                    Some(_) => Ok(Self::Adversary { percent, judge }),
                    None => Err(LabError::NoJudge(name.into())),
                }
            }
            _ => Ok(Self::Plain(text.parse()?)),
        }
    }

    /// Whether its judge, if it has one, can rate boards of `size`.
    pub(crate) fn check(&self, size: Size) -> Result<()> {
        match self {
            Self::Plain(_) => Ok(()),
            Self::Adversary { judge, .. } => Ok(judge.brain.check(size)?),
        }
    }

    pub(crate) fn percent(&self) -> u8 {
        match *self {
            Self::Plain(_) => 0,
            Self::Adversary { percent, .. } => percent,
        }
    }

    pub(crate) fn with_percent(self, percent: u8) -> Self {
        match self {
            Self::Adversary { judge, .. } => Self::Adversary { percent, judge },
            Self::Plain(_) if percent == 0 => self,
            Self::Plain(_) => {
                let judge = NamedBrain::find(JUDGE, "judge", &mut NamedFiles::default());
                Self::Adversary { percent, judge: judge.expect("it is built in") }
            }
        }
    }

    pub(crate) fn on(&self, kernel: Kernel) -> Arc<dyn PieceSource> {
        match self {
            Self::Plain(pieces) => Arc::new(pieces.clone()),
            Self::Adversary { percent, judge } => {
                let evaluator = judge.brain.evaluator(kernel).expect("the judge was checked");
                Arc::new(Adversary::new(*percent, evaluator, &judge.name))
            }
        }
    }
}

/// The setting that names a [`Source`].
pub(crate) struct SourceName;

fn setting(label: Label) -> Setting {
    const FORM: &str =
        "uniform, bag, nes, only:SZ, cycle:SZ, fixed:OLZS, file:PATH or adversary:PERCENT[:AGENT]";
    const EXAMPLES: &[&str] = &[
        "uniform",
        "bag",
        "nes",
        "only:O",
        "only:I",
        "only:IO",
        "only:SZ",
        "adversary:25:dellacherie",
    ];
    label.setting(Pieces::default(), Values::text(FORM, EXAMPLES))
}

impl Field for SourceName {
    type Value = Source;

    fn table(self, label: Label) -> Vec<Setting> {
        vec![setting(label)]
    }

    fn read(self, label: Label, reader: &mut Reader) -> std::result::Result<Source, SettingError> {
        reader.take(setting(label), |typed, files| {
            let source = Source::parse(&typed.joined(), files).map_err(Problem::invalid)?;
            let standard = source.on(Kernel::PORTABLE).to_string();
            Ok((source, standard.into()))
        })
    }
}
