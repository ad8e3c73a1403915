//! The games that a network learns from.
//!
//! A position's label is the mean, over the true odds of the next piece, of that piece's best placement.
//! That has no luck in it, but looks only one piece ahead. So each label also takes in a share of by how
//! much the next position's label surprised the network (TD(λ)). That share must be small: a surprise is
//! mostly the network's own error, and with a λ near 1 the labels are too noisy to rank good placements.

use tetris_agents::{Brain, BrainError, Kernel};
use tetris_core::Stream;
use tetris_lessons::{Course, Lessons, Sheet};
use tetris_nes::{Field, Generator, Hands, Piece, Progress, Rules, Taps, odds};

use crate::{
    child::{Child, Node, sort},
    forecast::{Forecast, Stage},
    network::output_for,
    tree::{Tree, mean_over_pieces},
};

/// A game's taps are drawn from these. Players use the first and the last rate most.
const TAPS: [Taps; 12] = {
    use Taps::{AutoRepeat, PerSecond as Hz};
    [
        Hz(30),
        Hz(30),
        Hz(30),
        Hz(30),
        Hz(24),
        Hz(20),
        Hz(15),
        Hz(12),
        Hz(12),
        Hz(12),
        Hz(10),
        AutoRepeat,
    ]
};
/// Games start at any count of lines below this.
const LINES: u32 = 430;
/// One piece in so many begins a drought, in which no I comes for up to so many pieces. Droughts show the
/// network the high stacks that games are lost on.
const PIECES_PER_DROUGHT: u32 = 200;
const LONGEST_DROUGHT: u32 = 24;

/// A position of a game that is played for lessons.
struct Step {
    stage: Stage,
    /// The planner's part of its rating.
    guess: f32,
    /// The points to come, by a search of one piece.
    searched: f32,
    /// What the position that followed was rated; `None` if it did not come by the odds and the best move.
    next_rating: Option<f32>,
}

/// The lessons of `course.width` short games by `brain`, which must be a NES network. Most are played
/// under `rules`, and the others under the cartridge's. The lessons' score is their tetris rate.
///
/// # Errors
/// If the brain is of another kind, or its planner uses a feature that this game lacks.
pub fn lessons(
    brain: &Brain,
    rules: Rules,
    kernel: Kernel,
    course: &Course<'_>,
) -> Result<Lessons, BrainError> {
    let tree = Tree::new(brain, Hands::new(TAPS[0], None), kernel)?;
    let Some(discount) = tree.network.as_ref().map(|network| network.settings.discount) else {
        return Err(BrainError::CannotSearch("a brain of the kind nesnet"));
    };
    let stream = Stream::new(course.seed, "nes lessons", 0);
    let mut practice =
        Practice { tree, course, stream, sheet: Sheet::default(), lines: 0, tetrises: 0 };
    let mut expanded = 0;
    for _ in 0..course.width {
        if (course.is_stopped)() {
            break;
        }
        let start = practice.draw_start(rules);
        let steps = practice.play(start);
        expanded += steps.len() as u64;
        for target in targets(&steps, course.trust, discount) {
            practice.sheet.add_target(target);
        }
    }
    let score = 4.0 * f64::from(practice.tetrises) / f64::from(practice.lines.max(1));
    Ok(Lessons { sheets: vec![practice.sheet], score, expanded })
}

fn targets(steps: &[Step], trust: f32, discount: f32) -> Vec<f32> {
    let mut targets = vec![0.0; steps.len()];
    // What the next position should have been rated, going by its label.
    let mut due: Option<f32> = None;
    for (step, target) in steps.iter().zip(&mut targets).rev() {
        let surprise = due.zip(step.next_rating).map_or(0.0, |(due, rating)| due - rating);
        let label = step.searched + trust * surprise;
        *target = output_for(label, step.guess, &step.stage);
        due = Some(step.stage.points + discount * (label - step.stage.points));
    }
    targets
}

struct Practice<'a> {
    tree: Tree,
    course: &'a Course<'a>,
    stream: Stream,
    sheet: Sheet,
    /// Of all its games.
    lines: u32,
    tetrises: u32,
}

impl Practice<'_> {
    /// Sets the tree up for some player, and gives a stage of a game that this player may well reach.
    fn draw_start(&mut self, usual: Rules) -> Node {
        let stream = &mut self.stream;
        let taps = TAPS[stream.below(TAPS.len() as u32) as usize];
        let rules = match stream.below(10) {
            0 => Rules::new(stream.below(20) as u8),
            1 => Rules::new(usual.start().level),
            _ => usual,
        };
        let lines = rules.line_cap().unwrap_or(LINES).clamp(1, LINES);
        let progress = loop {
            let progress: Progress = rules.start().after(stream.below(lines) as usize);
            self.tree.forecast = Forecast::new(rules, taps, progress);
            let stage = self.tree.forecast.at(progress);
            // Where a game is all but over, there is little to learn.
            if stage.points > stage.tetris || stream.below(8) == 0 {
                break progress;
            }
        };
        self.tree.generator = Generator::new(Hands::new(taps, None));
        Node { field: Field::EMPTY, progress, last: Piece::ALL[stream.below(7) as usize] }
    }

    fn play(&mut self, start: Node) -> Vec<Step> {
        let mut steps = Vec::new();
        // Only a position that a move has led to is ever rated, so the lessons begin after one.
        self.tree.stack.clear();
        self.tree.expand(&start, [start.last]);
        sort(&mut self.tree.stack);
        let Some(&Child { mut node, mut guess, .. }) = self.tree.stack.first() else {
            return steps;
        };
        let mut drought = 0;
        while steps.len() < self.course.moves && !self.tree.forecast.rules.is_capped(node.progress)
        {
            let Tree { forecast, network, .. } = &mut self.tree;
            forecast.move_to(forecast.rules, node.progress);
            let stage = *forecast.at(node.progress);
            if let Some(network) = network {
                self.sheet.add_position(network.inputs.of([&node].into_iter(), forecast).on(0));
            }
            self.tree.stack.clear();
            let lists = self.tree.expand(&node, Piece::ALL);
            let best = |list: std::ops::Range<usize>| {
                self.tree.stack[list].iter().map(Child::worth).fold(0.0, f32::max)
            };
            let searched = mean_over_pieces(node.last, lists.clone().map(best));

            if self.stream.below(PIECES_PER_DROUGHT) == 0 {
                drought = self.stream.below(LONGEST_DROUGHT);
            }
            drought = drought.saturating_sub(1);
            let piece = self.draw_piece(node.last, drought > 0);
            let children = &mut self.tree.stack[lists[piece.index()].clone()];
            sort(children);
            let is_tried = self.stream.unit() < self.course.share;
            let rank = if is_tried { self.stream.below(children.len().max(1) as u32) } else { 0 };
            let child = children.get(rank as usize);
            let is_natural = rank == 0 && drought == 0;
            steps.push(Step {
                stage,
                guess,
                searched,
                next_rating: child.filter(|_| is_natural).map(|child| child.rating),
            });
            let Some(child) = child else { break };
            self.lines += u32::from(child.lines);
            self.tetrises += u32::from(child.lines == 4);
            (node, guess) = (child.node, child.guess);
        }
        steps
    }

    fn draw_piece(&mut self, last: Piece, is_drought: bool) -> Piece {
        let odds = |piece| if is_drought && piece == Piece::I { 0 } else { odds(last, piece) };
        let mut drawn = self.stream.below(Piece::ALL.into_iter().map(odds).sum());
        for piece in Piece::ALL {
            match drawn.checked_sub(odds(piece)) {
                Some(rest) => drawn = rest,
                None => return piece,
            }
        }
        unreachable!("the draw is below the sum of the odds")
    }
}
