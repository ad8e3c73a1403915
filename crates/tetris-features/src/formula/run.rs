//! Running the instructions. The loops over lanes become vector instructions.

use std::hint::select_unpredictable;

use super::{
    code::{Code, Instruction, Operands, Operation, Width},
    program::{Binary, Unary},
    rows::Rows,
};

/// Fills each row of `rows` that `instruction` writes, with `value` of the lanes of the two that it reads.
#[inline(always)]
fn apply<T: Copy, const N: usize>(
    instruction: &Instruction,
    rows: &mut [[T; N]],
    value: impl Fn(T, T) -> T,
) {
    for step in 0..instruction.count {
        // An optimisation barrier, or the compiler vectorises this loop and not the one inside.
        std::hint::black_box(());
        let Operands { out, a, b } = instruction.operands(step);
        // Copies, so that the compiler need not fear that they overlap the row that it writes.
        let (a, b) = (rows[a as usize], rows[b as usize]);
        let out = &mut rows[out as usize];
        for lane in 0..N {
            out[lane] = value(a[lane], b[lane]);
        }
    }
}

/// As [`apply`], for an operation that lists are folded with. The running result then stays in registers.
#[inline(always)]
fn fold<T: Copy, const N: usize>(
    instruction: &Instruction,
    rows: &mut [[T; N]],
    value: impl Fn(T, T) -> T,
) {
    if !instruction.is_fold() {
        return apply(instruction, rows, value);
    }
    let mut all = rows[instruction.first.out as usize];
    for step in 0..instruction.count {
        std::hint::black_box(());
        let next = &rows[instruction.operands(step).b as usize];
        for lane in 0..N {
            all[lane] = value(all[lane], next[lane]);
        }
    }
    rows[instruction.first.out as usize] = all;
}

#[inline(always)]
fn widen<Narrow: Copy, Wide: From<Narrow>, const N: usize>(
    instruction: &Instruction,
    from: &[[Narrow; N]],
    to: &mut [[Wide; N]],
) {
    for step in 0..instruction.count {
        std::hint::black_box(());
        let Operands { out, a, .. } = instruction.operands(step);
        let a = from[a as usize];
        let out = &mut to[out as usize];
        for lane in 0..N {
            out[lane] = a[lane].into();
        }
    }
}

/// Runs an instruction on `$rows` of integers. Its results are known to fit, except in the lane of a
/// placement that loses.
macro_rules! run_whole {
    ($instruction:ident, $rows:expr, $integer:ty) => {
        match $instruction.operation {
            Operation::Constant(number) => apply($instruction, $rows, |_, _| number as $integer),
            Operation::Unary(Unary::Abs) => apply($instruction, $rows, |a, _| a.wrapping_abs()),
            Operation::Unary(Unary::Negate) => apply($instruction, $rows, |a, _| a.wrapping_neg()),
            Operation::Binary(operator) => match operator {
                Binary::Add => fold($instruction, $rows, <$integer>::wrapping_add),
                Binary::Subtract => apply($instruction, $rows, <$integer>::wrapping_sub),
                Binary::Multiply => apply($instruction, $rows, <$integer>::wrapping_mul),
                Binary::Min => fold($instruction, $rows, Ord::min),
                Binary::Max => fold($instruction, $rows, Ord::max),
                Binary::Less => apply($instruction, $rows, |a, b| (a < b).into()),
                Binary::AtMost => apply($instruction, $rows, |a, b| (a <= b).into()),
                Binary::Equal => apply($instruction, $rows, |a, b| (a == b).into()),
                Binary::Unequal => apply($instruction, $rows, |a, b| (a != b).into()),
                Binary::Divide => unreachable!("a quotient is a float"),
            },
            _ => unreachable!("the other operations give floats"),
        }
    };
}

impl Code {
    /// Works out the results from the inputs in `rows`, for a board of `height` rows.
    #[inline(always)]
    pub(crate) fn run<const N: usize>(&self, height: usize, rows: &mut Rows<'_, N>) {
        for instruction in &self.instructions {
            match (instruction.width, instruction.operation) {
                (Width::Byte, _) => run_whole!(instruction, rows.bytes, i8),
                (Width::Short, Operation::Widen(_)) => widen(instruction, rows.bytes, rows.shorts),
                (Width::Short, _) => run_whole!(instruction, rows.shorts, i16),
                (Width::Float, _) => run_floats(instruction, height, rows),
            }
        }
    }
}

#[inline(always)]
fn run_floats<const N: usize>(instruction: &Instruction, height: usize, rows: &mut Rows<'_, N>) {
    let floats = &mut *rows.floats;
    match instruction.operation {
        Operation::Constant(number) => apply(instruction, floats, |_, _| number),
        Operation::Rows => apply(instruction, floats, |_, _| height as f32),
        Operation::Widen(Width::Byte) => widen(instruction, rows.bytes, floats),
        Operation::Widen(_) => widen(instruction, rows.shorts, floats),
        Operation::Unary(operator) => match operator {
            Unary::Abs => apply(instruction, floats, |a, _| a.abs()),
            Unary::Exp => apply(
                instruction,
                floats,
                #[inline(always)]
                |a, _| exp(a),
            ),
            Unary::Negate => apply(instruction, floats, |a, _| -a),
            Unary::Sqrt => {
                apply(instruction, floats, |a, _| (if a > 0.0 { a } else { 0.0 }).sqrt())
            }
        },
        Operation::Binary(operator) => match operator {
            Binary::Add => fold(instruction, floats, |a, b| a + b),
            Binary::Subtract => apply(instruction, floats, |a, b| a - b),
            Binary::Multiply => apply(instruction, floats, |a, b| a * b),
            Binary::Divide => {
                apply(instruction, floats, |a, b| select_unpredictable(b == 0.0, 0.0, a / b))
            }
            Binary::Min => apply(instruction, floats, |a, b| if b < a { b } else { a }),
            Binary::Max => apply(instruction, floats, |a, b| if b > a { b } else { a }),
            Binary::Less => apply(instruction, floats, |a, b| truth(a < b)),
            Binary::AtMost => apply(instruction, floats, |a, b| truth(a <= b)),
            Binary::Equal => apply(instruction, floats, |a, b| truth(a == b)),
            Binary::Unequal => apply(instruction, floats, |a, b| truth(a != b)),
        },
    }
}

#[inline(always)]
fn truth(holds: bool) -> f32 {
    if holds { 1.0 } else { 0.0 }
}

/// The nearest finite number; the lowest for NaN.
#[inline(always)]
pub(crate) fn finite(number: f32) -> f32 {
    let number = if number > f32::MIN { number } else { f32::MIN };
    if number < f32::MAX { number } else { f32::MAX }
}

/// A library's `exp` takes one number at a time. This one vectorises, and is right to six digits
/// from -87 to 88, where it is clipped.
#[inline(always)]
fn exp(x: f32) -> f32 {
    /// Adding this leaves a number's nearest whole in its lowest bits.
    const ROUNDER: f32 = 12_582_912.0;
    let x = if x > -87.0 { x } else { -87.0 };
    let x = if x < 88.0 { x } else { 88.0 };
    let shifted = x * std::f32::consts::LOG2_E + ROUNDER;
    let twos = shifted - ROUNDER;
    // ln 2 in two parts, the first of which multiplies exactly.
    let r = (x - twos * (355.0 / 512.0)) + twos * 2.121_944_4e-4;
    let tail = 1.0 / 24.0 + r * (1.0 / 120.0 + r * (1.0 / 720.0));
    let series = 1.0 + r * (1.0 + r * (0.5 + r * (1.0 / 6.0 + r * tail)));
    series * f32::from_bits(shifted.to_bits().wrapping_add(127) << 23)
}

#[cfg(test)]
mod tests {
    #[test]
    fn exp_is_right_to_six_digits() {
        for x in (-8700..8800).map(|x| x as f32 / 100.0) {
            assert!((f64::from(super::exp(x)) / f64::from(x).exp() - 1.0).abs() < 1e-6, "{x}");
        }
    }
}
