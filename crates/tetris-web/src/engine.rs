//! Each request, and what a worker keeps between them.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};
use tetris_sim::Monitor;

use crate::{
    agent::{Agent, Weight},
    catalogue,
    game::Game,
    open::{self, Viewer},
    play::{Moment, Play},
    recipe,
    reply::Reply,
    run::Run,
    score,
    watch::{Steps, Watch},
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Catalogue {},
    /// Without a part, it removes the file.
    PutFile {
        name: PathBuf,
    },
    Describe {
        agent: Agent,
    },
    Reweigh {
        agent: Agent,
        weights: Vec<Weight>,
    },
    SaveBrain {
        agent: Agent,
    },
    Score {
        agent: Agent,
        game: Game,
        effort: u32,
    },
    /// For the benchmark.
    PlayBatch {
        agent: Agent,
        game: Game,
        games: u64,
        pieces: u64,
    },

    Watch {
        id: u32,
        agents: Vec<Agent>,
        game: Game,
    },
    Seat {
        id: u32,
        agents: Vec<Agent>,
    },
    Step {
        id: u32,
        steps: Steps,
    },
    WatchPicture {
        id: u32,
    },

    Play {
        helper: Agent,
        rival: Option<Agent>,
        game: Game,
    },
    Pass {
        moment: Moment,
    },
    PlayPicture {},

    NewRun {
        recipe: String,
        changes: Vec<(String, String)>,
    },
    ChangeRun {
        changes: Vec<(String, String)>,
    },
    LoadRun {},
    StartRun {
        workers: usize,
    },
    Train {},
    Work {},

    Open {
        name: PathBuf,
        enemy: String,
    },
    Show {
        step: u64,
    },
    ShowFumen {
        step: u64,
    },
    ShowPicture {
        step: u64,
    },
}

#[derive(Default)]
pub(crate) struct Engine {
    watched: BTreeMap<u32, Watch>,
    play: Option<Play>,
    run: Option<Run>,
    viewer: Option<Viewer>,
}

fn started<T>(kept: Option<T>) -> Result<T> {
    kept.context("it has not been started")
}

impl Engine {
    pub(crate) fn answer(&mut self, mut parts: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        let request = serde_json::from_slice(&parts.remove(0));
        let reply = request.map_err(Into::into).and_then(|request| self.serve(request, parts));
        let missed = tetris_files::take_missed();
        let (value, parts) = match reply {
            Ok(Reply { value, parts }) => (json!({"value": value}), parts),
            Err(error) => (json!({"error": format!("{error:#}"), "missed": missed}), Vec::new()),
        };
        [value.to_string().into_bytes()].into_iter().chain(parts).collect()
    }

    fn serve(&mut self, request: Request, mut parts: Vec<Vec<u8>>) -> Result<Reply> {
        let first = parts.first().map_or(&[][..], Vec::as_slice);
        Ok(match request {
            Request::Catalogue {} => catalogue::all().into(),
            Request::PutFile { name } => {
                tetris_files::put(&name, parts.pop());
                Value::Null.into()
            }
            Request::Describe { agent } => agent.described()?.into(),
            Request::Reweigh { agent, weights } => json!(agent.reweighed(weights)?).into(),
            Request::SaveBrain { agent } => agent.brain()?.to_bytes().into(),
            Request::Score { agent, game, effort } => score::of(&agent, &game, effort)?.into(),
            Request::PlayBatch { agent, game, games, pieces } => {
                let setup = game.setup()?.with_max_pieces(Some(pieces));
                setup.arena().play(&[agent.brain()?], game.seed()?, games)?;
                json!(setup.monitor().pieces()).into()
            }

            Request::Watch { id, agents, game } => {
                self.watched.insert(id, Watch::new(&agents, &game)?);
                Value::Null.into()
            }
            Request::Seat { id, agents } => {
                started(self.watched.get_mut(&id))?.seat(&agents)?;
                Value::Null.into()
            }
            Request::Step { id, steps } => started(self.watched.get_mut(&id))?.step(&steps).into(),
            Request::WatchPicture { id } => started(self.watched.get(&id))?.film.picture()?.into(),

            Request::Play { helper, rival, game } => {
                self.play = Some(Play::new(&helper, rival.as_ref(), &game)?);
                Value::Null.into()
            }
            Request::Pass { moment } => started(self.play.as_mut())?.pass(&moment).into(),
            Request::PlayPicture {} => started(self.play.as_ref())?.film.picture()?.into(),

            Request::NewRun { recipe, changes } => recipe::new_run(&recipe, changes)?,
            Request::ChangeRun { changes } => recipe::changed_run(first, changes)?,
            Request::LoadRun {} => recipe::changed_run(first, Vec::new())?,
            Request::StartRun { workers } => {
                self.run = Some(Run::new(first, workers)?);
                Value::Null.into()
            }
            Request::Train {} => started(self.run.as_mut())?.step(parts)?,
            Request::Work {} => tetris_train::work(first, Monitor::default())?.into(),

            Request::Open { name, enemy } => open::file(&name, &enemy, &mut self.viewer)?.into(),
            Request::Show { step } => started(self.viewer.as_mut())?.show(step)?.into(),
            Request::ShowFumen { step } => started(self.viewer.as_mut())?.fumen(step)?.into(),
            Request::ShowPicture { step } => started(self.viewer.as_mut())?.picture(step)?.into(),
        })
    }
}
