//! The folder of a tuning. It holds all that the tuning needs but the commands.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tetris_agents::Brain;
use tetris_arena::{FileKind, Setup};
use tetris_evo::State;
use tetris_files::{Envelope, JobFolder, JobKind, Request};
use tetris_guideline::RuleSet;
use tetris_text::in_csv;

use crate::{Iteration, TuneError, error::Result, plan::Plan};

/// The copy of the tuning's file, which people may edit to add iterations.
pub(crate) const FILE: &str = "tune.toml";
const CHECKPOINT_FILE: &str = "checkpoint";
const HISTORY_FILE: &str = "history.csv";
const CHECKPOINT: Envelope = Envelope::new("checkpoint of a tuning", *b"TUNE", 1);
const TUNING: JobKind =
    JobKind { name: "tuning", request: CHECKPOINT_FILE, results: &[HISTORY_FILE] };

/// This is stored, so its fields keep their order.
#[derive(Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    pub(crate) request: Request,
    pub(crate) named: NamedContents,
    pub(crate) state: State,
    pub(crate) history: Vec<Iteration>,
    /// Why a candidate first gave a game away, if one has.
    pub(crate) first_forfeit: Option<String>,
}

/// What the names in a tuning's file stood for when it started.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct NamedContents {
    rules: String,
    pub(crate) template: Option<String>,
    /// Each opponent's brain, or nothing for `start`.
    opponents: Vec<Option<Vec<u8>>>,
}

impl NamedContents {
    /// Files are looked for beside the tuning's `file`.
    pub(crate) fn read(plan: &Plan, file: &Path) -> Result<Self> {
        let beside = |name: &str| file.with_file_name("").join(name);
        let file_or_name = |name: &str| match beside(name) {
            path if path.exists() => path.to_string_lossy().into_owned(),
            _ => name.to_owned(),
        };
        let fields = &plan.fields;
        let setup = Setup::from_options([
            ("variant", "guideline"),
            ("rules", &file_or_name(&fields.rules)),
        ]);
        let setup = setup.map_err(|cause| TuneError::in_file(file, cause))?;
        let mut opponents = Vec::new();
        for name in &fields.opponents {
            let find = || {
                let brain = FileKind::find_brain(&file_or_name(name))?;
                setup.check(&brain).map(|()| brain.to_bytes())
            };
            let brain = (name != "start").then(find).transpose();
            opponents.push(
                brain.map_err(|cause| TuneError::in_file(file, format!("opponents: {cause}")))?,
            );
        }
        let template = Some(&fields.template).filter(|name| !name.is_empty());
        let template = template.map(|name| tetris_files::read_text(&beside(name))).transpose()?;
        Ok(Self { rules: setup.rule_set().to_string(), template, opponents })
    }

    pub(crate) fn rules(&self) -> Result<RuleSet> {
        Ok(RuleSet::from_toml(&self.rules).map_err(|cause| CHECKPOINT.damaged(cause))?)
    }

    pub(crate) fn opponents(&self) -> Result<Vec<Option<Brain>>> {
        let read = |bytes: &Option<Vec<u8>>| bytes.as_deref().map(Brain::from_bytes).transpose();
        let brains = self.opponents.iter().map(read).collect::<std::result::Result<_, _>>();
        Ok(brains.map_err(|cause| CHECKPOINT.damaged(cause))?)
    }
}

pub(crate) struct Folder(JobFolder);

impl Folder {
    /// It holds a tuning only once it has been [saved](Folder::save) to.
    pub(crate) fn create(path: &Path) -> Result<Self> {
        Ok(Self(JobFolder::create(TUNING, path)?))
    }

    /// Stores a copy of the tuning's file, unless the folder has that very file already.
    pub(crate) fn keep_file(&self, text: &str) -> Result<()> {
        let path = self.file(FILE);
        match tetris_files::if_there(tetris_files::read_text(&path))? {
            None => self.write(FILE, text),
            Some(there) if there == text => Ok(()),
            Some(_) => {
                Err(TuneError::in_file(path, "it would be overwritten; choose another folder"))
            }
        }
    }

    pub(crate) fn reopen(path: &Path) -> Result<(Self, Checkpoint)> {
        let folder = Self(JobFolder::reopen(TUNING, path)?);
        let file = folder.file(CHECKPOINT_FILE);
        let checkpoint = CHECKPOINT.open(&tetris_files::read(&file)?);
        Ok((folder, checkpoint.map_err(|cause| TuneError::in_file(file, cause))?))
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.0.file(name)
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        Ok(self.0.write(name, text.as_bytes())?)
    }

    /// The checkpoint comes first. The history is made from it, so a kill between the two loses nothing.
    pub(crate) fn save(&self, plan: &Plan, checkpoint: &Checkpoint) -> Result<()> {
        self.0.write(CHECKPOINT_FILE, &CHECKPOINT.seal(checkpoint))?;
        let mut csv = String::from("iteration,games,forfeits,mean_fitness");
        for parameter in &plan.parameters {
            csv += &format!(",{}", in_csv(&parameter.name));
        }
        for Iteration { number, games, forfeits, mean_fitness, values } in &checkpoint.history {
            csv += &format!("\n{number},{games},{forfeits},{mean_fitness}");
            csv.extend(values.iter().map(|value| format!(",{value}")));
        }
        self.write(HISTORY_FILE, &(csv + "\n"))
    }
}
