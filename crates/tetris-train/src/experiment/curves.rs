//! How each variant improves with the pieces that it plays.

use tetris_text::in_csv;

use super::{Findings, Trials};
use crate::chart::{Chart, Curve};

const POINTS: u32 = 120;

/// The pieces by which all its runs have a score, and those at which the last ends. `None` for an
/// entrant that played none, such as a fixed agent.
fn span(variant: &Trials) -> Option<(f64, f64)> {
    let starts = variant.runs.iter().filter_map(|run| run.curve.first());
    let ends = variant.runs.iter().filter_map(|run| run.curve.last());
    let first = starts.fold(1.0, |most, point| point.0.max(most));
    let last = ends.fold(0.0, |most, point| point.0.max(most));
    (last > 0.0).then_some((first, last))
}

/// The median run from `first` to `last` pieces, in a band from the worst to the best.
fn curve(variant: &Trials, (first, last): (f64, f64)) -> Curve {
    let mut curve = Curve::new(variant.name.clone(), []);
    for step in 0..=POINTS {
        let pieces = last * libm::pow(first / last, f64::from(POINTS - step) / f64::from(POINTS));
        // A run that has ended keeps its last score.
        let reached = variant
            .runs
            .iter()
            .filter_map(|run| run.curve.iter().rfind(|point| point.0 <= pieces + 0.5));
        let mut scores: Vec<f64> = reached.map(|point| point.1).collect();
        scores.sort_by(f64::total_cmp);
        if let (Some(&worst), Some(&best)) = (scores.first(), scores.last()) {
            curve
                .points
                .push((pieces, scores[(scores.len() - 1) / 2].midpoint(scores[scores.len() / 2])));
            curve.band.push((pieces, worst, best));
        }
    }
    curve
}

pub(super) fn curves(findings: &Findings) -> String {
    let mut units: Vec<&str> = findings.variants.iter().map(|variant| variant.curve_unit).collect();
    units.sort_unstable();
    units.dedup();
    // An entrant that does not train is a level line across all the others.
    let spans = findings.variants.iter().filter_map(span);
    let whole =
        spans.reduce(|one, other| (one.0.min(other.0), one.1.max(other.1))).unwrap_or((1.0, 10.0));
    let curves = findings
        .variants
        .iter()
        .map(|variant| curve(variant, span(variant).unwrap_or(whole)))
        .collect();
    let chart = Chart::new(
        "Best validation so far: median and range of seeds",
        &units.join(" or "),
        curves,
    );
    Chart { by_pieces: true, ..chart }.svg()
}

/// Each point of each run's curve.
pub(super) fn curves_csv(findings: &Findings) -> String {
    let mut csv = String::from("variant,seed,pieces,score,unit\n");
    for variant in &findings.variants {
        let (name, unit) = (in_csv(&variant.name), variant.curve_unit);
        for run in &variant.runs {
            csv.extend(
                run.curve.iter().map(|(pieces, score)| {
                    format!("{name},{},{pieces},{score},{unit}\n", run.seed)
                }),
            );
        }
    }
    csv
}
