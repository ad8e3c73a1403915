//! Fitness by generation, as SVG.

use plotters::prelude::*;
use tetris_files::rounded;

use super::{Generation, Run};

const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(213, 94, 0),
    RGBColor(86, 180, 233),
];
/// Longer histories are thinned to about this many points.
const POINTS: usize = 600;

struct Curve {
    label: String,
    points: Vec<(f64, f64)>,
}

type Figure = fn(&Generation) -> Option<f64>;

/// A learner's own figures are errors rather than scores, so its validation is drawn instead.
fn unit(run: &Run) -> &'static str {
    if run.recipe.evolves() { run.recipe.fitness_unit() } else { run.recipe.validation_unit() }
}

fn curves(run: &Run, named: bool) -> Vec<Curve> {
    let figures: [(&str, Figure); 3] =
        [("best", |g| Some(g.best)), ("mean", |g| Some(g.mean)), ("validation", |g| g.validation)];
    let figures =
        match (run.recipe.evolves(), run.recipe.fitness_unit() == run.recipe.validation_unit()) {
            (_, true) if !named => &figures[..],
            (true, _) => &figures[..2],
            (false, _) => &figures[2..],
        };
    let curve = |(label, figure): (&str, Figure)| {
        let points = run.history.iter().filter_map(|g| Some((g.number as f64, figure(g)?)));
        let points: Vec<_> = points.filter(|(_, y)| y.abs() < 1e100).collect();
        let thinned = points.iter().rev().step_by(points.len().div_ceil(POINTS).max(1)).rev();
        let label = if named { format!("{}: {label}", run.folder.display()) } else { label.into() };
        Curve { label, points: thinned.copied().collect() }
    };
    figures.iter().copied().map(curve).collect()
}

/// An SVG chart of the best and mean fitness of each generation of some runs.
pub fn fitness_chart(runs: &[&Run]) -> String {
    let curves: Vec<Curve> = runs.iter().flat_map(|run| curves(run, runs.len() > 1)).collect();
    let mut units: Vec<&str> = runs.iter().map(|run| unit(run)).collect();
    units.sort_unstable();
    units.dedup();
    let title = match runs {
        [run] => format!("{} on {}", run.recipe.name(), run.recipe.setup()),
        _ => "Fitness".into(),
    };
    let mut svg = String::new();
    draw(&mut svg, &title, &units.join(" or "), &curves).expect("drawing to a string cannot fail");
    svg
}

fn draw(
    svg: &mut String,
    title: &str,
    unit: &str,
    curves: &[Curve],
) -> Result<(), Box<dyn std::error::Error>> {
    let points = || curves.iter().flat_map(|curve| &curve.points);
    let last = points().map(|point| point.0).fold(2.0, f64::max);
    let least = points().map(|point| point.1).fold(f64::INFINITY, f64::min);
    let most = points().map(|point| point.1).fold(1.0, f64::max);
    // Scores that grow by orders of magnitude are drawn by their logarithm.
    let log = least >= 0.0 && most > 30.0 * least.max(1.0);
    let scaled = |y: f64| if log { y.max(1.0).log10() } else { y };
    let (bottom, top) = if log {
        (scaled(least).floor(), scaled(most).ceil())
    } else {
        (least.min(0.0), most * 1.05)
    };

    let area = SVGBackend::with_string(svg, (800, 440)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .caption(title, ("sans-serif", 22))
        .margin(14)
        .x_label_area_size(44)
        .y_label_area_size(100)
        .build_cartesian_2d(1.0..last, bottom..top)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(RGBColor(228, 228, 228))
        .label_style(("sans-serif", 16))
        .x_labels((last as usize).min(10))
        .x_label_formatter(&|x| rounded(*x))
        .y_labels(if log { (top - bottom) as usize + 1 } else { 8 })
        .y_label_formatter(&|y| rounded(if log { 10f64.powf(*y).round() } else { *y }))
        .x_desc("generation")
        .y_desc(unit)
        .draw()?;
    for (curve, colour) in curves.iter().zip(COLOURS.iter().cycle()) {
        let line = curve.points.iter().map(|&(x, y)| (x, scaled(y)));
        let dots = if curve.points.len() < 60 { 2 } else { 0 };
        chart
            .draw_series(LineSeries::new(line, colour.filled().stroke_width(2)).point_size(dots))?
            .label(&curve.label)
            .legend(|(x, y)| PathElement::new([(x, y), (x + 18, y)], colour.stroke_width(2)));
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::LowerRight).background_style(WHITE.mix(0.85));
    legend.label_font(("sans-serif", 16)).draw()?;
    Ok(area.present()?)
}
