//! From a formula's text to the steps of a program, by recursive descent. A list is as long as the
//! board says, so it becomes a step for each entry.

use tetris_core::Size;
use tetris_text::suggest;

use super::{
    FormulaError,
    FormulaErrorKind::{self, Arguments, NotAList, TooLarge},
    program::{Binary, Input, Program, Step, Unary},
    tokens::Tokens,
};
use crate::{Feature, column::Column};

pub(super) const LONGEST: usize = 1000;
const MOST_DEPTH: usize = 32;
type OfColumn = fn(u8) -> Column;
const LISTS: [(&str, OfColumn); 4] = [
    ("heights", Column::Height),
    ("holes", Column::Holes),
    ("covers", Column::Cover),
    ("well-depths", Column::WellDepth),
];
const WORDS: [&str; 10] =
    ["abs", "diff", "exp", "max", "mean", "min", "sqrt", "sum", "board-width", "board-height"];

/// The step of a number, or of each entry of a list.
#[derive(Clone)]
enum Value {
    Number(usize),
    List(Vec<usize>),
}

type Result<T> = std::result::Result<T, FormulaError>;

struct Compiler<'a> {
    tokens: Tokens<'a>,
    program: &'a mut Program,
    width: usize,
    depth: usize,
    /// Within a function that needs a list, `holes` is the list and not the total.
    wants_list: bool,
}

/// Adds `text` to `program`, and returns the step that has its value.
pub(crate) fn compile(text: &str, width: usize, program: &mut Program) -> Result<usize> {
    if text.chars().nth(LONGEST).is_some() {
        let text = text.chars().take(LONGEST + 1).collect();
        return Err(FormulaError { text, column: LONGEST + 1, kind: TooLarge("1,000 characters") });
    }
    let tokens = Tokens::new(text);
    let mut compiler = Compiler { tokens, program, width, depth: 0, wants_list: false };
    match compiler.comparison()? {
        _ if !compiler.tokens.is_done() => Err(compiler.tokens.expected("an operator or the end")),
        Value::Number(step) => Ok(step),
        Value::List(_) => Err(compiler.tokens.error(0, FormulaErrorKind::NotANumber)),
    }
}

fn constant(number: f32) -> Step {
    Step::Constant(number.to_bits())
}

fn is_known(name: &str) -> bool {
    Feature::named(name).is_some()
        || WORDS.contains(&name)
        || LISTS.iter().any(|list| list.0 == name)
}

impl Compiler<'_> {
    fn comparison(&mut self) -> Result<Value> {
        // Each with whether its sides change places.
        const SIGNS: [(&str, (Binary, bool)); 6] = [
            ("<=", (Binary::AtMost, false)),
            (">=", (Binary::AtMost, true)),
            ("<", (Binary::Less, false)),
            (">", (Binary::Less, true)),
            ("==", (Binary::Equal, false)),
            ("!=", (Binary::Unequal, false)),
        ];
        let left = self.sum()?;
        let place = self.tokens.place();
        let Some((operator, swapped)) = self.tokens.take_any(&SIGNS) else { return Ok(left) };
        let right = self.sum()?;
        if SIGNS.iter().any(|(sign, _)| self.tokens.is_next(sign)) {
            return Err(self.tokens.error(self.tokens.place(), FormulaErrorKind::Chained));
        }
        match swapped {
            true => self.binary(operator, right, left, place),
            false => self.binary(operator, left, right, place),
        }
    }

    fn sum(&mut self) -> Result<Value> {
        self.chain(&[("+", Binary::Add), ("-", Binary::Subtract)], Self::product)
    }

    fn product(&mut self) -> Result<Value> {
        self.chain(&[("*", Binary::Multiply), ("/", Binary::Divide)], Self::signed)
    }

    fn chain(
        &mut self,
        signs: &[(&str, Binary)],
        operand: fn(&mut Self) -> Result<Value>,
    ) -> Result<Value> {
        let mut value = operand(self)?;
        loop {
            let place = self.tokens.place();
            let Some(operator) = self.tokens.take_any(signs) else { return Ok(value) };
            let right = operand(self)?;
            value = self.binary(operator, value, right, place)?;
        }
    }

    /// Every kind of nesting passes through here.
    fn signed(&mut self) -> Result<Value> {
        if self.depth == MOST_DEPTH {
            return Err(self.tokens.error(self.tokens.place(), TooLarge("32 levels of nesting")));
        }
        self.depth += 1;
        let value = match self.tokens.take("-") {
            true => self.signed().map(|value| self.unary(Unary::Negate, value)),
            false => self.power(),
        };
        self.depth -= 1;
        value
    }

    fn power(&mut self) -> Result<Value> {
        let base = self.indexed()?;
        if !self.tokens.take("^") && !self.tokens.take("**") {
            return Ok(base);
        }
        let place = self.tokens.place();
        let exponent =
            self.tokens.number()?.filter(|n| n.fract() == 0.0 && (1.0..=8.0).contains(n));
        let expected = FormulaErrorKind::Expected("a whole number from 1 to 8");
        let exponent = exponent.ok_or_else(|| self.tokens.error(place, expected))?;
        (1..exponent as u8).try_fold(base.clone(), |power, _| {
            self.binary(Binary::Multiply, power, base.clone(), place)
        })
    }

    /// Indices and slices are Python's, but one past the end of the list is an error.
    fn indexed(&mut self) -> Result<Value> {
        let mut value = self.atom()?;
        loop {
            let place = self.tokens.place();
            if !self.tokens.take("[") {
                return Ok(value);
            }
            let list = self.list(value, place)?;
            let from_start = |index: isize| match usize::try_from(index) {
                Ok(index) => index,
                Err(_) => list.len().wrapping_add_signed(index),
            };
            let first = self.tokens.whole()?.map(from_start);
            let chosen = if self.tokens.take(":") {
                let end = self.tokens.whole()?.map_or(list.len(), from_start);
                let slice = list.get(first.unwrap_or(0)..end).filter(|slice| !slice.is_empty());
                slice.map(|slice| Value::List(slice.into()))
            } else {
                let index = first.ok_or_else(|| self.tokens.expected("a whole number"))?;
                list.get(index).copied().map(Value::Number)
            };
            self.close("]")?;
            value = chosen
                .ok_or_else(|| self.tokens.error(place, FormulaErrorKind::OutOfList(list.len())))?;
        }
    }

    fn atom(&mut self) -> Result<Value> {
        let place = self.tokens.place();
        if let Some(number) = self.tokens.number()? {
            return Ok(self.number(constant(number)));
        }
        if self.tokens.take("(") {
            let value = self.comparison()?;
            return self.close(")").map(|()| value);
        }
        let own = &self.program.own;
        let name = self.tokens.name(|name| is_known(name) || own.contains(&name));
        let name = name.ok_or_else(|| self.tokens.expected("a number, a name or ("))?;
        if let Some(step) = own.iter().position(|own| *own == name) {
            return Ok(Value::Number(step));
        }
        let is_list = name != "holes" || self.wants_list || self.tokens.is_next("[");
        if let Some((_, column)) = LISTS.iter().find(|list| list.0 == name && is_list) {
            let steps = (0..self.width as u8).map(|x| Step::Input(Input::Column(column(x))));
            return Ok(Value::List(steps.map(|step| self.program.add(step)).collect()));
        }
        // A game with features of its own shows only boards, so it must count those of the move too.
        let is_counted = |feature: &Feature| own.is_empty() || !feature.is_of_move();
        match (name.as_str(), Feature::named(&name).filter(is_counted)) {
            (_, Some(feature)) if feature.least_width() > self.width => {
                Err(self.tokens.error(place, FormulaErrorKind::OutOfList(self.width)))
            }
            (_, Some(feature)) => Ok(self.feature(feature)),
            ("board-width", _) => Ok(self.number(constant(self.width as f32))),
            ("board-height", _) => Ok(self.number(Step::Rows)),
            (function, _) if WORDS.contains(&function) => self.call(function, place),
            _ => {
                let words = LISTS.iter().map(|list| list.0).chain(WORDS);
                let words = words.chain(own.iter().copied()).map(String::from);
                let features = Feature::all(Size::MIN)
                    .filter(|feature| is_counted(feature) && Column::of(*feature).is_none());
                let hint = suggest(&name, words.chain(features.map(|feature| feature.to_string())));
                Err(self.tokens.error(place, FormulaErrorKind::UnknownName { name, hint }))
            }
        }
    }

    fn feature(&mut self, feature: Feature) -> Value {
        let count = self.program.add(Step::Input(Input::of(feature)));
        match feature.divisor(self.width) {
            1.0 => Value::Number(count),
            divisor => {
                let divisor = self.program.add(constant(divisor));
                self.number(Step::Binary(Binary::Divide, count, divisor))
            }
        }
    }

    fn call(&mut self, function: &str, place: usize) -> Result<Value> {
        self.close("(")?;
        let outer = self.wants_list;
        self.wants_list |= match function {
            "min" | "max" => !self.tokens.has_comma(),
            _ => matches!(function, "sum" | "mean" | "diff"),
        };
        let first_place = self.tokens.place();
        let first = self.comparison()?;
        let mut others = Vec::new();
        while self.tokens.take(",") {
            others.push(self.comparison()?);
        }
        self.wants_list = outer;
        self.close(")")?;
        let operator = match function {
            "min" => Binary::Min,
            "max" => Binary::Max,
            _ if !others.is_empty() => {
                return Err(self.tokens.error(place, Arguments("one argument")));
            }
            "abs" => return Ok(self.unary(Unary::Abs, first)),
            "exp" => return Ok(self.unary(Unary::Exp, first)),
            "sqrt" => return Ok(self.unary(Unary::Sqrt, first)),
            _ => Binary::Add,
        };
        if !others.is_empty() {
            return others
                .into_iter()
                .try_fold(first, |all, next| self.binary(operator, all, next, place));
        }
        let list = self.list(first, first_place)?;
        if function == "diff" {
            let steps =
                list.windows(2).map(|pair| Step::Binary(Binary::Subtract, pair[1], pair[0]));
            let steps: Vec<usize> = steps.map(|step| self.program.add(step)).collect();
            let too_short = self.tokens.error(place, FormulaErrorKind::OutOfList(1));
            return if steps.is_empty() { Err(too_short) } else { Ok(Value::List(steps)) };
        }
        let all = list[1..]
            .iter()
            .fold(list[0], |all, &next| self.program.add(Step::Binary(operator, all, next)));
        if function != "mean" {
            return Ok(Value::Number(all));
        }
        let count = self.program.add(constant(list.len() as f32));
        Ok(self.number(Step::Binary(Binary::Divide, all, count)))
    }

    fn close(&mut self, sign: &'static str) -> Result<()> {
        if self.tokens.take(sign) { Ok(()) } else { Err(self.tokens.expected(sign)) }
    }

    fn number(&mut self, step: Step) -> Value {
        Value::Number(self.program.add(step))
    }

    fn list(&self, value: Value, place: usize) -> Result<Vec<usize>> {
        match value {
            Value::List(list) => Ok(list),
            Value::Number(_) => Err(self.tokens.error(place, NotAList)),
        }
    }

    fn unary(&mut self, operator: Unary, value: Value) -> Value {
        let mut apply = |step| self.program.add(Step::Unary(operator, step));
        match value {
            Value::Number(step) => Value::Number(apply(step)),
            Value::List(list) => Value::List(list.into_iter().map(apply).collect()),
        }
    }

    /// A number meets each entry of a list; lists meet entry by entry.
    fn binary(
        &mut self,
        operator: Binary,
        left: Value,
        right: Value,
        place: usize,
    ) -> Result<Value> {
        let mut apply = |a, b| self.program.add(Step::Binary(operator, a, b));
        Ok(Value::List(match (left, right) {
            (Value::Number(a), Value::Number(b)) => return Ok(Value::Number(apply(a, b))),
            (Value::Number(a), Value::List(b)) => b.into_iter().map(|b| apply(a, b)).collect(),
            (Value::List(a), Value::Number(b)) => a.into_iter().map(|a| apply(a, b)).collect(),
            (Value::List(a), Value::List(b)) if a.len() == b.len() => {
                a.into_iter().zip(b).map(|(a, b)| apply(a, b)).collect()
            }
            (Value::List(a), Value::List(b)) => {
                return Err(self.tokens.error(place, FormulaErrorKind::Lengths(a.len(), b.len())));
            }
        }))
    }
}
