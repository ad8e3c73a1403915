//! All that the kernel does for some weights on boards of one width.

use std::{cell::RefCell, hint::select_unpredictable};

use tetris_core::{Board, Landing};

use crate::{
    Feature, Formula,
    bound::Bound,
    cpu::portable::One,
    formula::{Code, Input, Memory, Program, Rows, Step, compile, finite},
    measure::Stacks,
    terms::Terms,
};

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) terms: Terms,
    /// `None` if every placement must be measured.
    pub(crate) bound: Option<Bound>,
    pub(crate) code: Code,
    /// The row that has each formula's value, and its weight.
    formulas: Vec<(usize, f32)>,
    /// Even ones without weight, if their values are handed out.
    has_formulas: bool,
    /// For each term whose values are handed out, the row that has them and what to divide it by.
    kept: Vec<(usize, f32)>,
    /// Whether every count of a stack of eight rows is below 256.
    pub(crate) fits_bytes: bool,
}

impl Plan {
    pub(crate) fn new<'a>(
        features: impl Iterator<Item = (Feature, f32)> + Clone,
        formulas: impl Iterator<Item = (&'a Formula, f32)>,
        width: usize,
        keep_values: bool,
    ) -> Self {
        let mut program = Program::default();
        let compiled = |(formula, weight): (&Formula, f32)| {
            let step = compile(formula.text(), width, &mut program);
            (step.unwrap_or_else(|_| program.add(Step::Constant(0))), weight)
        };
        let mut formulas: Vec<_> =
            formulas.filter(|term| keep_values || term.1 != 0.0).map(compiled).collect();
        let mut kept = Vec::new();
        if keep_values {
            let input = |(feature, _)| {
                (program.add(Step::Input(Input::of(feature))), feature.divisor(width))
            };
            kept.extend(features.clone().map(input));
            kept.extend(formulas.iter().map(|&(step, _)| (step, 1.0)));
        }
        let has_formulas = !formulas.is_empty();
        formulas.retain(|term| term.1 != 0.0);
        let steps: Vec<usize> = formulas.iter().chain(&kept).map(|&(step, _)| step).collect();
        let code = Code::new(&program, &steps);
        for ((place, _), &row) in formulas.iter_mut().chain(&mut kept).zip(&code.results) {
            *place = row;
        }
        let bound = Bound::new(features.clone(), width).filter(|_| code.is_empty());
        let terms = Terms::new(features, code.inputs.iter().copied());
        let fits_bytes = terms.features().all(|feature| feature.fits_a_byte(width));
        Self { terms, bound, code, formulas, has_formulas, kept, fits_bytes }
    }

    #[inline(always)]
    pub(crate) fn has_formulas(&self) -> bool {
        self.has_formulas
    }

    /// The terms whose values are handed out.
    pub(crate) fn kept(&self) -> usize {
        self.kept.len()
    }

    /// Copies each kept term's values from `rows` to the first of every `stride` of `values`.
    #[inline(always)]
    pub(crate) fn keep<const N: usize>(
        &self,
        rows: &[[f32; N]],
        values: &mut [[f32; N]],
        stride: usize,
    ) {
        for (&(row, divisor), values) in self.kept.iter().zip(values.iter_mut().step_by(stride)) {
            *values = rows[row];
            if divisor > 1.0 {
                for value in values {
                    *value /= divisor;
                }
            }
        }
    }

    /// Adds the formulas to those `scores` that are not minus infinity, given the counts in `rows`.
    #[inline(always)]
    pub(crate) fn add_formulas<const N: usize>(
        &self,
        height: usize,
        rows: &mut Rows<'_, N>,
        scores: &mut [f32; N],
    ) {
        self.code.run(height, rows);
        if !self.has_formulas() {
            return;
        }
        let mut sums = *scores;
        for &(row, weight) in &self.formulas {
            let values = &rows.floats[row];
            for lane in 0..N {
                sums[lane] += weight * values[lane];
            }
        }
        for (score, sum) in scores.iter_mut().zip(sums) {
            *score =
                select_unpredictable(*score > f32::NEG_INFINITY, finite(sum), f32::NEG_INFINITY);
        }
    }

    /// The score of one move.
    pub(crate) fn score(&self, stacks: &Stacks<One>, after: &Board) -> f32 {
        thread_local!(static MEMORY: RefCell<Memory> = RefCell::default());
        MEMORY.with_borrow_mut(|memory| {
            let rows = &mut memory.rows::<1>(&self.code, 0);
            let mut score = self.terms.weigh(stacks, after.width(), rows, 0);
            self.add_formulas(after.height(), rows, &mut score);
            score[0]
        })
    }
}

impl Formula {
    /// The value for one move, given the board after it. [`Scorer`](crate::Scorer) is the fast way
    /// to rate many.
    pub fn value(&self, after: &Board, landing: Landing) -> f32 {
        let plan = Plan::new([].into_iter(), [(self, 1.0)].into_iter(), after.width(), false);
        plan.score(&Stacks::of(after, landing), after)
    }
}
