//! A program in the form that is run: instructions on rows, with a lane for each placement.
//!
//! Most steps of most formulas work on small whole numbers, such as heights. Floats hold those exactly,
//! so bytes or shorts give the same results, with four or two times as many lanes in a vector. The
//! range of each step is worked out beforehand, and decides which it gets.

use std::collections::HashMap;

use tetris_core::Size;

use super::program::{Binary, Input, Program, Step, Unary};

/// The most that can be counted of one column: the rows of the highest board, with its spare rows.
const TALLEST: i32 = Size::MAX.height() as i32 + 4;

/// What a row holds, from the narrowest to the widest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Width {
    Byte,
    Short,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operation {
    Constant(f32),
    /// The rows of the board.
    Rows,
    /// From a row of this width.
    Widen(Width),
    Unary(Unary),
    Binary(Binary),
}

/// One operation on some rows after another, as on the entries of a list. Finding out what to do next
/// takes longer than doing it to a row of bytes, so each such run is one instruction.
#[derive(Clone, Copy, Debug)]
pub(super) struct Instruction {
    pub(super) operation: Operation,
    pub(super) width: Width,
    pub(super) first: Operands,
    /// What is added to `first` for each further row.
    pub(super) stride: Operands,
    pub(super) count: u32,
}

/// The numbers of the rows that an operation writes and reads, as far as it has any. But for
/// [`Operation::Widen`], all have one width. It may write a row that it reads.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Operands {
    pub(super) out: u32,
    pub(super) a: u32,
    pub(super) b: u32,
}

impl Instruction {
    #[inline(always)]
    pub(super) fn operands(&self, step: u32) -> Operands {
        let Self { first, stride, .. } = self;
        Operands {
            out: first.out + step * stride.out,
            a: first.a + step * stride.a,
            b: first.b + step * stride.b,
        }
    }

    /// Whether it only takes further rows into the one that it writes, as the sum of a list does.
    #[inline(always)]
    pub(super) fn is_fold(&self) -> bool {
        let Self { first, stride, count, .. } = *self;
        let takes_its_own = (first.b..=self.operands(count - 1).b).contains(&first.out);
        first.a == first.out && stride.a == 0 && stride.out == 0 && !takes_its_own
    }

    /// Takes in `next`, which is of one row, if that goes on with this run.
    fn absorb(&mut self, next: &Self) -> Option<()> {
        let Operands { out, a, b } = next.first;
        let stride = match self.count {
            1 => Operands {
                out: out.checked_sub(self.first.out)?,
                a: a.checked_sub(self.first.a)?,
                b: b.checked_sub(self.first.b)?,
            },
            _ => self.stride,
        };
        let longer = Self { stride, count: self.count + 1, ..*self };
        let is_alike = (self.operation, self.width) == (next.operation, next.width);
        (is_alike && longer.operands(self.count) == next.first).then(|| *self = longer)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Code {
    pub(super) instructions: Vec<Instruction>,
    /// How many rows of each [`Width`] it needs.
    pub(super) row_counts: [usize; 3],
    /// What must be counted before it runs, each with its row: of bytes for a column, and of floats for
    /// a named feature. A game's own features go into the first rows of floats.
    pub(crate) inputs: Vec<(usize, Input)>,
    /// The row of floats for each result that was asked for.
    pub(crate) results: Vec<usize>,
}

/// The least and the greatest value of a step that is always whole.
#[derive(Clone, Copy)]
struct Range(i32, i32);

impl Range {
    /// `None` if no integer lane holds it.
    fn checked(self) -> Option<Self> {
        (self.0 >= i16::MIN.into() && self.1 <= i16::MAX.into()).then_some(self)
    }

    fn width(range: Option<Self>) -> Width {
        match range {
            Some(Self(-128.., ..=127)) => Width::Byte,
            Some(_) => Width::Short,
            None => Width::Float,
        }
    }

    fn after_unary(self, operator: Unary) -> Option<Self> {
        let Self(least, most) = self;
        match operator {
            Unary::Abs => Self(0, most.max(-least)).checked(),
            Unary::Negate => Self(-most, -least).checked(),
            Unary::Exp | Unary::Sqrt => None,
        }
    }

    fn after_binary(self, operator: Binary, other: Self) -> Option<Self> {
        match operator {
            Binary::Add => Self(self.0 + other.0, self.1 + other.1),
            Binary::Subtract => Self(self.0 - other.1, self.1 - other.0),
            Binary::Multiply => {
                let corners =
                    [self.0 * other.0, self.0 * other.1, self.1 * other.0, self.1 * other.1];
                Self(corners.into_iter().min()?, corners.into_iter().max()?)
            }
            Binary::Divide => return None,
            Binary::Min => Self(self.0.min(other.0), self.1.min(other.1)),
            Binary::Max => Self(self.0.max(other.0), self.1.max(other.1)),
            Binary::Less | Binary::AtMost | Binary::Equal | Binary::Unequal => Self(0, 1),
        }
        .checked()
    }
}

/// Where a step's values are.
#[derive(Clone, Copy)]
struct Value {
    width: Width,
    row: u32,
    /// `None` if they are floats.
    range: Option<Range>,
}

#[derive(Default)]
struct Translation {
    code: Code,
    own_count: usize,
    /// For each step, how often it is still to be read.
    uses: Vec<u32>,
    /// For each step that has been translated.
    values: HashMap<usize, Value>,
    /// The rows of those that were needed in a wider form too.
    widened: HashMap<(usize, Width), u32>,
}

impl Code {
    /// Works out those steps of `program` that `results` need.
    pub(crate) fn new(program: &Program, results: &[usize]) -> Self {
        let mut translation = Translation { uses: program.uses_for(results), ..Default::default() };
        translation.own_count = program.own.len();
        translation.code.row_counts[Width::Float as usize] = program.own.len();
        for (place, &step) in program.steps.iter().enumerate() {
            if translation.uses[place] > 0 {
                let value = translation.translate(step);
                translation.values.insert(place, value);
            }
        }
        let rows = results.iter().map(|&step| translation.row_as(Width::Float, step) as usize);
        Self { results: rows.collect(), ..translation.code }
    }

    /// Whether it has no result to work out.
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.results.is_empty()
    }
}

impl Translation {
    fn translate(&mut self, step: Step) -> Value {
        match step {
            Step::Own(number) => Value { width: Width::Float, row: number as u32, range: None },
            Step::Input(input) => {
                let range = matches!(input, Input::Column(_)).then_some(Range(0, TALLEST));
                let width = Range::width(range);
                let row = self.new_row(width);
                self.code.inputs.push((row as usize, input));
                Value { width, row, range }
            }
            Step::Constant(bits) => {
                let number = f32::from_bits(bits);
                let whole = number as i32;
                let range = Range(whole, whole).checked().filter(|_| whole as f32 == number);
                self.emit(None, Operation::Constant(number), [0, 0], Range::width(range), range)
            }
            Step::Rows => self.emit(None, Operation::Rows, [0, 0], Width::Float, None),
            Step::Unary(operator, a) => {
                let operand = self.values[&a];
                let range = operand.range.and_then(|range| range.after_unary(operator));
                let width = Range::width(range).max(operand.width);
                let operands = [self.row_as(width, a), 0];
                let spare = self.spare_row(width, a);
                self.emit(spare, Operation::Unary(operator), operands, width, range)
            }
            Step::Binary(operator, a, b) => {
                // A running sum comes later than the entry that is added to it. In front, it keeps its row.
                let (a, b) = if operator == Binary::Add { (a.max(b), a.min(b)) } else { (a, b) };
                let (left, right) = (self.values[&a], self.values[&b]);
                let ranges = left.range.zip(right.range);
                let range = ranges.and_then(|(left, right)| left.after_binary(operator, right));
                let width = Range::width(range).max(left.width).max(right.width);
                let operands = [self.row_as(width, a), self.row_as(width, b)];
                let spare = [self.spare_row(width, a), self.spare_row(width, b)];
                let operation = Operation::Binary(operator);
                self.emit(spare[0].or(spare[1]), operation, operands, width, range)
            }
        }
    }

    /// Counts one use of `step` at `width`. After the last, its row may be written over, which keeps all
    /// rows in the first-level cache. A game's own features stay, since it may read them again.
    fn spare_row(&mut self, width: Width, step: usize) -> Option<u32> {
        self.uses[step] -= 1;
        (self.uses[step] == 0 && step >= self.own_count).then(|| self.row_as(width, step))
    }

    /// The row that has the values of `step` at `width`, which is no less than their own.
    fn row_as(&mut self, width: Width, step: usize) -> u32 {
        let value = self.values[&step];
        if value.width == width {
            return value.row;
        }
        if let Some(&row) = self.widened.get(&(step, width)) {
            return row;
        }
        let row = self.emit(None, Operation::Widen(value.width), [value.row, 0], width, None).row;
        self.widened.insert((step, width), row);
        row
    }

    /// Adds an operation that writes a `spare` row, or else a new one.
    fn emit(
        &mut self,
        spare: Option<u32>,
        operation: Operation,
        [a, b]: [u32; 2],
        width: Width,
        range: Option<Range>,
    ) -> Value {
        let out = spare.unwrap_or_else(|| self.new_row(width));
        let first = Operands { out, a, b };
        let next = Instruction { operation, width, first, stride: Operands::default(), count: 1 };
        let absorbed = match (&mut self.code.instructions[..], operation) {
            // A list's entries are widened one by one, between their uses. One that the last instruction
            // cannot have made may go ahead of that.
            ([.., earlier, last], Operation::Widen(from)) if last.width != from => {
                last.absorb(&next).or_else(|| earlier.absorb(&next))
            }
            ([.., last], _) => last.absorb(&next),
            ([], _) => None,
        };
        if absorbed.is_none() {
            self.code.instructions.push(next);
        }
        Value { width, row: out, range }
    }

    fn new_row(&mut self, width: Width) -> u32 {
        let count = &mut self.code.row_counts[width as usize];
        *count += 1;
        (*count - 1) as u32
    }
}
