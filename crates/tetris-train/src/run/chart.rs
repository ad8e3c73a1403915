//! A run's history, as SVG.

use super::Run;
use crate::{
    Generation,
    chart::{Chart, Curve},
};

fn curve(label: String, run: &Run, figure: impl Fn(&Generation) -> Option<f64>) -> Curve {
    Curve::new(label, run.history().iter().filter_map(|g| Some((g.number as f64, figure(g)?))))
}

/// The first generation and the pieces of each stage of a curriculum.
fn stages(run: &Run) -> Vec<(f64, String)> {
    let mut games = run.recipe().stages();
    games.extend((!games.is_empty()).then(|| run.recipe().setup().clone()));
    let mark = |stage: &[Generation]| {
        let pieces = games.get(stage[0].stage as usize)?.pieces().to_string();
        Some((stage[0].number as f64, tetris_text::shortened(&tetris_text::printable(&pieces), 20)))
    };
    run.history().chunk_by(|one, next| one.stage == next.stage).filter_map(mark).collect()
}

/// A learner's own figures are errors rather than scores, so its validation is drawn instead.
fn unit(run: &Run) -> &'static str {
    if run.recipe().evolves() {
        run.recipe().fitness_unit()
    } else {
        run.recipe().validation_unit()
    }
}

fn fitness_curves(run: &Run, named: bool) -> Vec<Curve> {
    type Figure = fn(&Generation) -> Option<f64>;
    let figures: [(&str, Figure); 3] =
        [("best", |g| Some(g.best)), ("mean", |g| Some(g.mean)), ("validation", |g| g.validation)];
    let figures = match (
        run.recipe().evolves(),
        run.recipe().fitness_unit() == run.recipe().validation_unit(),
    ) {
        (_, true) if !named => &figures[..],
        (true, _) => &figures[..2],
        (false, _) => &figures[2..],
    };
    let name = run.folder.file_name().unwrap_or_default().display();
    let label = |figure: &str| if named { format!("{name}: {figure}") } else { figure.into() };
    figures.iter().map(|&(name, figure)| curve(label(name), run, figure)).collect()
}

/// An SVG chart of the best and mean fitness of each generation of some runs.
pub fn fitness_chart(runs: &[&Run]) -> String {
    let curves: Vec<Curve> =
        runs.iter().flat_map(|run| fitness_curves(run, runs.len() > 1)).collect();
    let mut units: Vec<&str> = runs.iter().map(|run| unit(run)).collect();
    units.sort_unstable();
    units.dedup();
    let title = match runs {
        [run] => format!("{} on {}", run.recipe().title(), run.recipe().setup()),
        _ => "Fitness".into(),
    };
    let marks = if let [run] = runs { stages(run) } else { Vec::new() };
    Chart { marks, ..Chart::new(&title, &units.join(" or "), curves) }.svg()
}

/// An SVG chart of a run's [leading weights](crate::Progress::leading_weights).
pub fn weights_chart(run: &Run) -> String {
    let (unit, weights) = run.progress().leading_weights();
    let curves = weights
        .into_iter()
        .map(|(label, values)| Curve::new(label, (1..).map(f64::from).zip(values)));
    Chart::new("The leader's weights", unit, curves.collect()).svg()
}
