//! The search that a brain's networks learn from.
//!
//! A wide beam lives on a few lucky lines, so the mean worth of a well says little: fitted to that, a
//! network settles on plain stacking, which is safe for twenty lines and no more. What it is taught
//! instead is whether a line from the well was still in the beam some moves later. The planner's weights
//! keep the long view, and the correction learns which of the wells that they like can go on.

mod beam;
mod odds;

use tetris_agents::{Brain, BrainError, Kernel, unstable::WellSettings};
use tetris_core::Stream;
use tetris_hatetris::{Enemy, Well};
use tetris_hatetris_moves::{LANES, MoveGenerator};
use tetris_lessons::{Course, Lessons, Sheet};

use super::{
    Judge, Worker,
    inputs::{self, Table},
    network::points_per_output,
};
use beam::{Beam, Rated};

/// The share of a correction that each label takes back. Only differences between wells are taught, so
/// without this the correction would drift, and in time drown the planner's weights.
const DECAY: f32 = 0.02;
/// The rough network learns from so many times as many ordinary wells as the correction. It must know
/// them all, and its labels cost nothing.
const ROUGH_PER_ORDINARY: f64 = 4.0;

/// A well, and the correction that it should have.
struct Label {
    rated: Rated,
    correction: f32,
}

/// The lessons of one search by `brain`, which must be a well network. The search starts after up to
/// `opening` random moves, and the lessons' score is the lines of its best game.
///
/// # Errors
/// If the brain is of another kind, or its planner uses a feature that this game lacks.
pub fn lessons(
    brain: &Brain,
    opening: u32,
    kernel: Kernel,
    course: &Course<'_>,
) -> Result<Lessons, BrainError> {
    let judge = Judge::of(brain, kernel)?;
    let Some((_, settings)) = judge.networks else {
        return Err(BrainError::CannotSearch("a brain of the kind wellnet"));
    };
    let mut stream = Stream::new(course.seed, "lesson picks", 0);
    let mut worker = Worker::new(&judge)?;
    let opening = stream.below(opening + 1);
    let start = random_well(&mut worker, opening, &mut stream);

    let mut beam = Beam::new(worker, start, settings.shortlist as usize);
    let mut for_correction = Vec::new();
    let mut for_rough = Vec::new();
    while beam.depth() < course.moves
        && !(course.is_stopped)()
        && beam.advance(course.width, &mut stream)
    {
        for &rated in beam.shortlist() {
            let unchanged = || Label { rated, correction: rated.correction * (1.0 - DECAY) };
            let draw = stream.unit();
            for_correction.extend((draw < course.share).then(unchanged));
            for_rough.extend((draw < course.share * ROUGH_PER_ORDINARY).then(unchanged));
        }
    }
    let surprises = surprises(&beam, settings, course, &mut stream);
    let points_per_output = points_per_output(settings);
    let sheets = vec![
        correction_sheet(for_correction.iter().chain(&surprises), points_per_output, kernel),
        rough_sheet(for_rough.iter().chain(&surprises), points_per_output, kernel),
    ];
    let lines = (4 * i64::from(opening) + beam.most_cleared()) / Well::WIDTH as i64;
    Ok(Lessons { sheets, score: lines as f64, expanded: beam.tree.size() })
}

/// The well after so many random moves, or after as many as can be made.
fn random_well(worker: &mut Worker, moves: u32, stream: &mut Stream) -> Well {
    let mut well = Well::default();
    for _ in 0..moves {
        worker.find_children(&[well], Enemy::Mild, &|_, _| 0);
        let drawn = stream.below(worker.children.len().max(1) as u32);
        well = worker.children.get(drawn as usize).copied().unwrap_or(well);
    }
    well
}

/// Labels the wells whose lines lasted longer or less long than their scores foretold. Each is picked by
/// the size of the surprise, and moved by one step. On average, that is a step of logistic regression.
fn surprises(
    beam: &Beam,
    settings: WellSettings,
    course: &Course<'_>,
    stream: &mut Stream,
) -> Vec<Label> {
    let lifetimes = beam.tree.lifetimes();
    let step = course.trust * settings.temperature;
    let mut labels = Vec::new();
    for (depth, layer) in beam.layers.iter().enumerate() {
        // Near the end no line lasts, so there it is enough to be among the last.
        let moves_left = beam.depth() - depth;
        if moves_left < 4 || layer.len() < course.width {
            continue;
        }
        let wanted = (settings.lifetime as usize).min(moves_left - 1) as u32;
        let lasted: Vec<bool> =
            layer.iter().map(|(id, _)| lifetimes[id.index()] >= wanted).collect();
        let log_odds = layer.iter().map(|(_, rated)| rated.score / settings.temperature);
        let chances = odds::chances(log_odds, lasted.iter().filter(|&&lasted| lasted).count());
        for ((&(_, rated), lasted), chance) in layer.iter().zip(lasted).zip(chances) {
            let (surprise, change) = if lasted { (1.0 - chance, step) } else { (chance, -step) };
            if stream.unit() < f64::from(surprise) {
                labels.push(Label { rated, correction: rated.correction * (1.0 - DECAY) + change });
            }
        }
    }
    labels
}

fn correction_sheet<'a>(
    labels: impl Iterator<Item = &'a Label>,
    points_per_output: f32,
    kernel: Kernel,
) -> Sheet {
    let mut moves = MoveGenerator::new(kernel);
    let targets = labels.map(|label| (label.rated.well, label.correction / points_per_output));
    sheet_of(targets.unzip(), &mut |table, wells| {
        moves.generate(wells);
        inputs::full(table, &moves, kernel);
    })
}

/// The rough network is to guess the whole score.
fn rough_sheet<'a>(
    labels: impl Iterator<Item = &'a Label>,
    points_per_output: f32,
    kernel: Kernel,
) -> Sheet {
    let targets = labels.map(|&Label { rated, correction }| {
        (rated.well, (rated.score - rated.correction + correction) / points_per_output)
    });
    sheet_of(targets.unzip(), &mut |table, wells| inputs::rough(table, wells, kernel))
}

fn sheet_of(
    (wells, targets): (Vec<Well>, Vec<f32>),
    fill: &mut dyn FnMut(&mut Table, &[Well]),
) -> Sheet {
    let mut sheet = Sheet::default();
    let mut table = Table::new();
    for (wells, targets) in wells.chunks(LANES).zip(targets.chunks(LANES)) {
        fill(&mut table, wells);
        for (lane, &target) in targets.iter().enumerate() {
            sheet.add_position(table.on(lane));
            sheet.add_target(target);
        }
    }
    sheet
}
