//! Weighted sums for games that make their boards themselves, and have features of their own.

use crate::{
    FormulaError, Kernel, cpu,
    formula::{BLOCK, Code, Memory, Program, Step, compile, finite},
    lanes::{Cpu, Lanes, Work},
    measure::Stacks,
    terms::Terms,
};

const WIDTH: usize = 10;

type Row = [f32; BLOCK];

/// A feature that a game counts itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OwnFeature {
    /// It describes a move, and so adds up along a line of play.
    OfMove(&'static str),
    /// It describes where a line ends.
    OfPosition(&'static str),
}

impl OwnFeature {
    /// What formulas call it.
    pub const fn name(self) -> &'static str {
        let (Self::OfMove(name) | Self::OfPosition(name)) = self;
        name
    }
}

#[derive(Clone, Copy, Debug)]
struct Term {
    /// The row of floats that has its values.
    row: usize,
    weight: f32,
    is_of_move: bool,
}

/// Rates 64 boards of ten columns at a time, by weighted [formulas](crate::Formula) over the built-in
/// features of a board and a game's own. All kernels give the same bits.
///
/// ```
/// use tetris_features::{BlockScorer, Kernel, OwnFeature};
///
/// let own = [OwnFeature::OfMove("attack")];
/// let terms = [("attack^2", 1.0), ("holes", -4.0)];
/// let mut scorer = BlockScorer::new(&own, terms, 20, Kernel::fastest()).unwrap();
/// let mut columns = [[0; 64]; 10];
/// // Board 5 has one cell, in the second row of column 0.
/// columns[0][5] = 1 << 30;
/// scorer.own()[0][5] = 3.0;
/// let [moves, positions] = scorer.score(&columns);
/// assert_eq!([moves[5], positions[5]], [9.0, -4.0]);
/// ```
#[derive(Debug)]
pub struct BlockScorer {
    kernel: Kernel,
    height: usize,
    own_count: usize,
    code: Code,
    counted: Terms,
    terms: Vec<Term>,
    memory: Memory,
}

impl BlockScorer {
    /// `terms` are formulas with their weights, for boards of `height` rows.
    ///
    /// # Errors
    /// The place of the first term that is no formula, and why.
    pub fn new<'a>(
        own: &[OwnFeature],
        terms: impl IntoIterator<Item = (&'a str, f32)>,
        height: usize,
        kernel: Kernel,
    ) -> Result<Self, (usize, FormulaError)> {
        let mut program = Program::with_own(own.iter().map(|own| own.name()).collect());
        let compiled = |(place, (text, weight))| {
            let step = compile(text, WIDTH, &mut program).map_err(|cause| (place, cause))?;
            Ok((step, weight))
        };
        let terms: Vec<_> =
            terms.into_iter().enumerate().map(compiled).collect::<Result<_, _>>()?;
        let mut is_of_move: Vec<bool> = Vec::new();
        for &step in &program.steps {
            is_of_move.push(match step {
                Step::Constant(_) | Step::Rows => true,
                Step::Input(_) => false,
                Step::Own(number) => matches!(own[number], OwnFeature::OfMove(_)),
                Step::Unary(_, a) => is_of_move[a],
                Step::Binary(_, a, b) => is_of_move[a] && is_of_move[b],
            });
        }
        let steps: Vec<usize> = terms.iter().map(|&(step, _)| step).collect();
        let code = Code::new(&program, &steps);
        let term = |((step, weight), &row)| Term { row, weight, is_of_move: is_of_move[step] };
        Ok(Self {
            kernel,
            height,
            counted: Terms::new([].into_iter(), code.inputs.iter().copied()),
            terms: terms.into_iter().zip(&code.results).map(term).collect(),
            memory: Memory::default(),
            own_count: own.len(),
            code,
        })
    }

    /// Where the caller puts the values of its own features: a row for each, with a lane for each board.
    #[inline]
    pub fn own(&mut self) -> &mut [[f32; 64]] {
        &mut self.memory.rows(&self.code, 0).floats[..self.own_count]
    }

    /// The finite scores of each board's move and of its position. A column has its floor at the top
    /// bit, and no row may be full.
    pub fn score(&mut self, columns: &[[u32; 64]; 10]) -> [[f32; 64]; 2] {
        let mut scores = [[0.0; BLOCK]; 2];
        cpu::run(self.kernel, Job { scorer: self, columns, scores: &mut scores });
        scores
    }

    /// For one board of the last [`BlockScorer::score`], each term's value and whether it is of the move.
    ///
    /// # Panics
    /// If `lane` is 64 or more.
    pub fn values(&mut self, lane: usize) -> impl Iterator<Item = (f32, bool)> {
        let rows = &*self.memory.rows::<BLOCK>(&self.code, 0).floats;
        self.terms.iter().map(move |term| (rows[term.row][lane], term.is_of_move))
    }
}

struct Job<'a> {
    scorer: &'a mut BlockScorer,
    columns: &'a [[u32; BLOCK]; WIDTH],
    scores: &'a mut [Row; 2],
}

impl Work for Job<'_> {
    fn run<C: Cpu>(self) {
        C::enter(
            #[inline(always)]
            || self.score::<C::Tall>(),
        );
    }
}

impl Job<'_> {
    #[inline(always)]
    fn score<V: Lanes<Word = u32>>(self) {
        let BlockScorer { height, code, counted, terms, memory, .. } = self.scorer;
        let rows = &mut memory.rows::<BLOCK>(code, 0);
        let mut stacks = Stacks::<V>::blank(*height);
        let mut lane = 0;
        while lane < BLOCK {
            for x in 0..WIDTH {
                stacks.columns[x] = V::load(&self.columns[x][lane..]);
            }
            stacks.measure(WIDTH);
            counted.weigh(&stacks, WIDTH, rows, lane);
            lane += V::LANES;
        }
        code.run(*height, rows);
        for (scores, is_of_move) in self.scores.iter_mut().zip([true, false]) {
            let mut sums = [0.0; BLOCK];
            for term in terms.iter() {
                if term.is_of_move == is_of_move {
                    let values = &rows.floats[term.row];
                    for lane in 0..BLOCK {
                        sums[lane] += term.weight * values[lane];
                    }
                }
            }
            for lane in 0..BLOCK {
                scores[lane] = finite(sums[lane]);
            }
        }
    }
}
