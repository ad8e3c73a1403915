//! Each request, and what a worker keeps between them.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, Result, bail};
use tetris_sim::Monitor;

use super::{
    analysis,
    answer::{Answer, Parts},
    catalogue,
    open::{self, Viewer},
    play::Play,
    recipe,
    run::Run,
    score, study,
    watch::Watch,
    wording::worded,
};
use crate::protocol::{Failure, Reply, Request};

pub(super) struct Engine {
    /// Answers what only the whole engine can. Behind a pointer, the light one is linked without it.
    serve_rest: Option<fn(&mut Self, Request) -> Result<Answer>>,
    watched: BTreeMap<u32, Watch>,
    run: Option<Run>,
    play: Option<Play>,
    viewer: Option<Viewer>,
}

fn started<T>(kept: Option<T>) -> Result<T> {
    kept.context("it has not been started")
}

impl Engine {
    pub(super) fn light() -> Self {
        Self { serve_rest: None, watched: BTreeMap::new(), run: None, play: None, viewer: None }
    }

    pub(super) fn whole() -> Self {
        Self { serve_rest: Some(Self::serve_rest), ..Self::light() }
    }

    /// The first part of each is JSON.
    pub(super) fn answer(&mut self, mut parts: Parts) -> Parts {
        let request = serde_json::from_slice(&parts.remove(0));
        let uses_what_is_kept =
            matches!(request, Ok(Request::Train {} | Request::Seat { .. } | Request::Step { .. }));
        let served = request.map_err(Into::into).and_then(|request| self.serve(request, parts));
        let missed = tetris_files::take_missed();
        let Answer { reply, mut parts } = served.unwrap_or_else(|error| {
            let failure = Failure {
                message: worded(&error),
                missed_file: missed.map(|path| path.display().to_string()),
                // What the light engine refuses may be sound in a game that it does not know.
                needs_whole_engine: self.serve_rest.is_none() && !uses_what_is_kept,
            };
            Reply::Failure(failure).alone()
        });
        parts.insert(0, serde_json::to_vec(&reply).expect("every key of a reply is text"));
        parts
    }

    fn serve(&mut self, request: Request, mut parts: Parts) -> Result<Answer> {
        let first = parts.first().map_or(&[][..], Vec::as_slice);
        Ok(match request {
            Request::PutFile { name } => {
                tetris_files::put(Path::new(&name), parts.pop());
                Reply::PutFile(()).alone()
            }
            Request::Score { agent, game, effort } => {
                Reply::Score(score::of(&agent, &game, effort)?).alone()
            }

            Request::Watch { id, agents, game } => {
                self.watched.insert(id, Watch::new(&agents, &game)?);
                Reply::Watch(()).alone()
            }
            Request::Seat { id, agents } => {
                started(self.watched.get_mut(&id))?.seat(&agents)?;
                Reply::Seat(()).alone()
            }
            Request::Step { id, steps } => {
                Reply::Step(started(self.watched.get_mut(&id))?.step(&steps)).alone()
            }

            Request::NewRun { recipe, changes } => {
                recipe::answer(&recipe::new_run(&recipe, changes)?, Reply::NewRun)
            }
            Request::ChangeRun { changes } => {
                recipe::answer(&recipe::changed_run(first, changes)?, Reply::ChangeRun)
            }
            Request::RestartRun {} => {
                recipe::answer(&recipe::restarted_run(first)?, Reply::RestartRun)
            }
            Request::StartRun { workers } => {
                self.run = Some(Run::new(first, workers)?);
                Reply::StartRun(()).alone()
            }
            Request::Train {} => started(self.run.as_mut())?.step(parts)?,
            Request::Work {} => {
                Reply::Work(()).with_part(tetris_train::work(first, Monitor::default())?)
            }

            other => self.serve_rest.context("that needs the whole engine")?(self, other)?,
        })
    }

    fn serve_rest(&mut self, request: Request) -> Result<Answer> {
        Ok(match request {
            Request::Catalogue {} => Reply::Catalogue(catalogue::all()?).alone(),
            Request::Check { agents, game } => Reply::Check(game.check(&agents)?).alone(),
            Request::Describe { agent } => Reply::Describe(agent.description()?).alone(),
            Request::Reweigh { agent, weights } => {
                Reply::Reweigh(agent.reweighed(weights)?).alone()
            }
            Request::SaveBrain { agent } => {
                Reply::SaveBrain(()).with_part(agent.brain()?.to_bytes())
            }
            Request::PlayBatch { agent, game, games, pieces } => {
                let setup = game.setup()?.with_max_pieces(Some(pieces));
                setup.arena().play(&[agent.brain()?], game.seed()?, games)?;
                Reply::PlayBatch(setup.monitor().pieces()).alone()
            }
            Request::WatchPicture { id } => {
                Reply::WatchPicture(()).with_part(started(self.watched.get(&id))?.film.picture()?)
            }

            Request::Play { game, rung } => {
                self.play = Some(Play::new(&game, rung)?);
                Reply::Play(()).alone()
            }
            Request::Pass { moment } => {
                Reply::Pass(started(self.play.as_mut())?.pass(&moment)?).alone()
            }
            Request::PlayPicture {} => {
                Reply::PlayPicture(()).with_part(started(self.play.as_ref())?.film.picture()?)
            }

            Request::Open { name, options } => {
                Reply::Open(open::file(Path::new(&name), &options, &mut self.viewer)?).alone()
            }
            Request::Show { step } => {
                Reply::Show(started(self.viewer.as_mut())?.show(step)?).alone()
            }
            Request::ShowFumen { step } => {
                Reply::ShowFumen(started(self.viewer.as_mut())?.fumen(step)?).alone()
            }
            Request::ShowPicture { step } => {
                Reply::ShowPicture(()).with_part(started(self.viewer.as_mut())?.picture(step)?)
            }
            Request::Review { game } => {
                Reply::Review(study::review(&mut started(self.viewer.as_mut())?.0, game)?).alone()
            }

            Request::EmptyBoard { game } => {
                Reply::EmptyBoard(analysis::empty_board(&game)?).alone()
            }
            Request::Analyse { agent, game, position } => {
                Reply::Analyse(analysis::line(&agent, &game, &position)?).alone()
            }
            Request::PerfectClear { game, position } => {
                Reply::PerfectClear(study::perfect_clear(&game, &position)?).alone()
            }
            Request::PerfectClearChance { game, position, patterns } => {
                Reply::PerfectClearChance(study::chance(&game, &position, &patterns)?).alone()
            }
            Request::ReadFumen { text } => Reply::ReadFumen(analysis::read_fumen(&text)?).alone(),
            Request::WriteFumen { game, position } => {
                Reply::WriteFumen(analysis::write_fumen(&game, &position)?).alone()
            }

            _ => bail!("the first screen's requests are answered before these"),
        })
    }
}
