//! Curves as SVG.

mod axis;

use std::ops::Range;

use plotters::prelude::*;
use tetris_text::{printable, rounded, shortened};

use axis::Axis;

/// Masataka Okabe and Kei Ito's colours for the colour-blind, and three more.
const COLOURS: [(u8, u8, u8); 10] = [
    (0, 114, 178),
    (230, 159, 0),
    (0, 158, 115),
    (204, 121, 167),
    (213, 94, 0),
    (86, 180, 233),
    (0, 0, 0),
    (150, 140, 20),
    (130, 130, 130),
    (110, 60, 170),
];
/// Longer histories are thinned to about this many points.
const POINTS: usize = 600;

pub(crate) struct Curve {
    label: String,
    pub(crate) points: Vec<(f64, f64)>,
    /// For each x, the lower and the upper edge of a shaded band.
    pub(crate) band: Vec<(f64, f64, f64)>,
}

impl Curve {
    pub(crate) fn new(label: String, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let points: Vec<_> = points.into_iter().filter(|(_, y)| y.abs() < 1e100).collect();
        let thinned = points.iter().rev().step_by(points.len().div_ceil(POINTS).max(1)).rev();
        Self { label, points: thinned.copied().collect(), band: Vec::new() }
    }
}

pub(crate) struct Chart {
    pub(crate) title: String,
    pub(crate) unit: String,
    pub(crate) curves: Vec<Curve>,
    /// Whether x is the pieces played rather than the generation.
    pub(crate) by_pieces: bool,
    /// Upright lines, each with its x and its label.
    pub(crate) marks: Vec<(f64, String)>,
}

/// A tick, without what rounding has left in its last digits.
fn label(tick: &f64) -> String {
    let tick = (tick * 1e6).round() / 1e6 + 0.0;
    if tick.fract() == 0.0 { rounded(tick) } else { tick.to_string() }
}

impl Chart {
    pub(crate) fn new(title: &str, unit: &str, curves: Vec<Curve>) -> Self {
        Self { title: title.into(), unit: unit.into(), curves, by_pieces: false, marks: Vec::new() }
    }

    pub(crate) fn svg(&self) -> String {
        let mut svg = String::new();
        self.draw(&mut svg).expect("drawing to a string cannot fail");
        svg
    }

    fn draw(&self, svg: &mut String) -> Result<(), Box<dyn std::error::Error>> {
        let Self { title, unit, curves, by_pieces, marks } = self;
        let edges = curves
            .iter()
            .flat_map(|curve| &curve.band)
            .flat_map(|&(x, low, high)| [(x, low), (x, high)]);
        let points = curves.iter().flat_map(|curve| curve.points.iter().copied()).chain(edges);
        let across = points.clone().map(|point| point.0);
        let x_axis = if *by_pieces { Axis::fitted(across) } else { Axis::of_generations(across) };
        let y_axis = Axis::fitted(points.map(|point| point.1));
        let Range { start: bottom, end: top } = y_axis.range();

        let whole = SVGBackend::with_string(svg, (840, 420)).into_drawing_area();
        whole.fill(&WHITE)?;
        let longest = curves.iter().map(|curve| curve.label.chars().count()).max().unwrap_or(0);
        let (area, legend) = whole.split_horizontally(800 - 7 * longest.min(36) as u32);
        let mut chart = ChartBuilder::on(&area)
            .caption(printable(title), ("sans-serif", 22))
            .margin(14)
            .x_label_area_size(44)
            .y_label_area_size(100)
            .build_cartesian_2d(x_axis, y_axis)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(RGBColor(228, 228, 228))
            .label_style(("sans-serif", 16))
            .x_label_formatter(&label)
            .y_label_formatter(&label)
            .x_desc(if *by_pieces { "pieces played" } else { "generation" })
            .y_desc(unit)
            .draw()?;
        for ((row, curve), &(red, green, blue)) in (0..).zip(curves).zip(COLOURS.iter().cycle()) {
            let pen = RGBColor(red, green, blue).filled().stroke_width(2);
            let y = 56 + row * (350 / curves.len() as i32).min(22);
            if !curve.band.is_empty() {
                let lower = curve.band.iter().map(|&(x, low, _)| (x, low));
                let upper = curve.band.iter().rev().map(|&(x, _, high)| (x, high));
                let shade = RGBColor(red, green, blue).mix(0.18).filled();
                chart.draw_series([Polygon::new(lower.chain(upper).collect::<Vec<_>>(), shade)])?;
            }
            let line = curve.points.iter().copied();
            chart.draw_series(
                LineSeries::new(line, pen).point_size(if curve.points.len() < 60 { 2 } else { 0 }),
            )?;
            legend.draw(&PathElement::new([(0, y), (18, y)], pen))?;
            legend.draw(&Text::new(
                shortened(&printable(&curve.label), 36),
                (24, y - 6),
                ("sans-serif", 16),
            ))?;
        }
        for (row, (x, label)) in (0..).zip(marks) {
            let grey = RGBColor(110, 110, 110);
            chart.draw_series([PathElement::new([(*x, bottom), (*x, top)], grey)])?;
            // Stages may be short, so their labels stand on different lines.
            let text = Text::new(
                label.clone(),
                (4, -18 - 17 * (row % 8)),
                ("sans-serif", 15).into_font().color(&grey),
            );
            chart.draw_series([EmptyElement::at((*x, bottom)) + text])?;
        }
        Ok(whole.present()?)
    }
}
