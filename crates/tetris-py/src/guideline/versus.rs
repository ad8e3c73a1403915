//! A match, as `tetris versus` plays it.

use std::path::PathBuf;

use pyo3::{prelude::*, types::PyDict};
use tetris_sim::Monitor;
use tetris_versus::{Budget, Contender, Tournament};

use super::bot::{Entry, time_of};
use crate::{
    error::{Raised, error},
    game::Game,
    work::interruptibly,
};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Terms {
    games: u64,
    think: Option<f64>,
    nodes: Option<u64>,
    pps: Option<[f64; 2]>,
    seed: u64,
    trace: Option<PathBuf>,
    threads: usize,
}

#[pyfunction]
pub(crate) fn versus<'py>(
    py: Python<'py>,
    entries: [(String, Entry<'py>); 2],
    game: &Game,
    terms: Terms,
) -> PyResult<Bound<'py, PyDict>> {
    let raised = Raised::default();
    let mut contenders: Vec<Contender> = Vec::new();
    for (side, (name, entry)) in entries.iter().enumerate() {
        let contender = entry.contender(name, game, &raised)?;
        contenders.push(match terms.pps {
            Some(paces) => contender.with_pps(paces[side]),
            None => contender,
        });
    }
    let budget = terms.nodes.map_or(Budget::Time(time_of(terms.think)?), Budget::Nodes);
    let monitor = Monitor::default();
    let mut tournament = Tournament::new(contenders.clone(), budget)
        .with_pairs(terms.games / 2)
        .with_rules(game.setup.rule_set())
        .with_seed(terms.seed)
        .with_monitor(monitor.clone());
    if let Some(path) = &terms.trace {
        tournament = tournament.with_trace(path, false);
    }
    let played = interruptibly(py, terms.threads, &monitor, || tournament.run())?;
    raised.check()?;
    let pairing = played.map_err(error)?.remove(0);

    let rate = pairing.win_rate();
    let forfeits = [0, 1].map(|side| {
        let own = pairing.forfeits().iter().filter(|(whose, _)| *whose == side);
        own.map(|(_, why)| why.as_str()).collect::<Vec<_>>()
    });
    let result = PyDict::new(py);
    result.set_item("games", pairing.games())?;
    result.set_item("wins", pairing.wins())?;
    result.set_item("draws", pairing.draws())?;
    result.set_item("win_rate", (rate.mean, rate.low, rate.high))?;
    result.set_item(
        "attack_per_piece",
        pairing.measures().map(|measures| measures.attack_per_piece),
    )?;
    result.set_item("forfeits", forfeits)?;
    result.set_item(
        "skipped_suggestions",
        [0, 1].map(|side| contenders[side].skipped().suggestions),
    )?;
    Ok(result)
}
