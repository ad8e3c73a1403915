//! All the guests of one experiment, and their results in its folder.

use std::{path::Path, sync::Arc};

use tetris_arena::FileKind;
use tetris_settings::Problem;

use super::{
    Trials,
    file::{Header, Variant},
    folder::Folder,
    guest::{Guest, OwnMethod, RECORD, Record, try_out},
};
use crate::{Recipe, Result, Setup, TrainError};

const FILE: &str = "entrants";

#[derive(Default)]
pub(super) struct Guests(Vec<Guest>);

fn fault(name: &str, message: impl std::fmt::Display) -> TrainError {
    Problem::invalid(message).at(name).into()
}

impl Guests {
    pub(super) fn load(folder: &Folder) -> Result<Self> {
        let Some(bytes) = folder.read(FILE)? else { return Ok(Self::default()) };
        let records: Vec<Record> = RECORD.open(&bytes)?;
        records.into_iter().map(Guest::of_record).collect::<Result<_>>().map(Self)
    }

    pub(super) fn save(&self, folder: &Folder) -> Result<()> {
        let records: Vec<&Record> = self.0.iter().map(|guest| &guest.record).collect();
        if records.is_empty() && folder.read(FILE)?.is_none() {
            return Ok(());
        }
        folder.write(FILE, &RECORD.seal(&records))
    }

    /// Makes its fixed agents those that the file names, as `(name, agent)`. Those that it has keep
    /// their brains and results, and the files of new ones are looked for `beside` the file.
    pub(super) fn set_agents(&mut self, agents: &[(String, String)], beside: &Path) -> Result<()> {
        let (mut earlier, methods): (Vec<_>, Vec<_>) =
            self.0.drain(..).partition(|guest| guest.record.agent.is_some());
        for (name, source) in agents {
            let is_same = |guest: &Guest| {
                guest.record.name == *name
                    && guest.record.agent.as_ref().is_some_and(|(known, _)| known == source)
            };
            self.0.push(match earlier.iter().position(is_same) {
                Some(place) => earlier.remove(place),
                None => {
                    let file = Some(beside.join(source)).filter(|path| path.exists());
                    let found = FileKind::find_brain(
                        &file.map_or(source.clone(), |path| path.to_string_lossy().into()),
                    );
                    Guest::fixed(
                        name,
                        source,
                        found.map_err(|cause| fault(&format!("agents.{name}"), cause))?,
                    )
                }
            });
        }
        self.0.extend(methods);
        Ok(())
    }

    /// Adds a method, or gives an earlier one its code back. One that has changed loses its results.
    pub(super) fn add_method(&mut self, name: &str, method: Arc<dyn OwnMethod>) {
        let guest = Guest::new(name, method);
        let is_earlier =
            |known: &&mut Guest| known.record.name == name && known.record.agent.is_none();
        match self.0.iter_mut().find(is_earlier) {
            Some(known) if known.record.fingerprint == guest.record.fingerprint => {
                known.method = guest.method
            }
            Some(known) => *known = guest,
            None => self.0.push(guest),
        }
    }

    /// Checks all that can be known before any time goes into training. `recipes` are the variants'.
    pub(super) fn check(
        &self,
        header: &Header,
        variants: &[Variant],
        recipes: &[Recipe],
    ) -> Result<()> {
        let setup = recipes[0].setup();
        for (place, Guest { record, method }) in self.0.iter().enumerate() {
            let name = &record.name;
            let earlier = self.0[..place].iter().map(|guest| &guest.record.name);
            if variants
                .iter()
                .map(|variant| &variant.name)
                .chain(earlier)
                .any(|other| other == name)
            {
                return Err(fault(name, "two entrants have this name"));
            }
            if let Some(other) =
                recipes.iter().find(|other| other.setup().to_string() != setup.to_string())
            {
                let games = format!("{setup} and {}", other.setup());
                return Err(fault(
                    name,
                    format!("it is tested on the variants' game, but they play both {games}"),
                ));
            }
            if let Some((_, brain)) = &record.agent {
                setup
                    .check(&tetris_agents::Brain::from_bytes(brain)?)
                    .map_err(|cause| fault(name, cause))?;
            }
            let is_done = |seed| {
                record.test == header.test.to_string()
                    && record.results.iter().any(|done| done.seed == seed)
            };
            if method.is_none() && !header.seeds().all(is_done) {
                return Err(fault(
                    name,
                    "this method of your own has runs left to do, so give it again",
                ));
            }
        }
        Ok(())
    }

    /// Does what is left to do, saving after each run. `recipe` and `setup` are those of any variant.
    pub(super) fn run(
        &mut self,
        header: &Header,
        recipe: &Recipe,
        setup: &Setup,
        folder: &Folder,
    ) -> Result<Vec<Trials>> {
        let mut all = Vec::new();
        for place in 0..self.0.len() {
            let mut runs = Vec::new();
            for seed in header.seeds() {
                let Guest { record, method } = &mut self.0[place];
                if record.test != header.test.to_string() {
                    record.test = header.test.to_string();
                    record.results.clear();
                }
                if let Some(done) = record.results.iter().find(|done| done.seed == seed) {
                    runs.push(done.trial());
                    continue;
                }
                let method = method
                    .as_deref()
                    .expect("a method with runs left to do was checked to be there");
                let done = try_out(
                    method,
                    &recipe.with([("seed", seed.to_string())])?,
                    setup,
                    &header.test,
                )?;
                let done = done.ok_or_else(|| fault(&record.name, "the method gave no player"))?;
                runs.push(done.trial());
                record.results.push(done);
                self.save(folder)?;
            }
            let name = self.0[place].record.name.clone();
            all.push(Trials { name, curve_unit: recipe.objective().unit(), runs });
        }
        Ok(all)
    }
}
