//! The sizes of an integer network's layers, and the scale of its numbers.

/// A parameter, or the value of a unit, is its whole number over `1 << SCALE_BITS`.
pub(super) const SCALE_BITS: u32 = 9;
pub(super) const SCALE: f32 = (1 << SCALE_BITS) as f32;

/// The most inputs, so that each has a 16-bit number.
const MOST_INPUTS: usize = 1 << 16;
/// The first hidden layer is made of blocks of so many units: one cache line of weights.
pub(super) const BLOCK: usize = 32;
pub(super) const WIDEST_FIRST: usize = 512;
/// The second is made of groups of so many. A block holds a group's weights for two units of the first.
pub(super) const GROUP: usize = BLOCK / 2;
pub(super) const WIDEST_SECOND: usize = 64;

/// Layer sizes that an [`IntegerNetwork`](crate::IntegerNetwork) cannot have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IntegerShapeError {
    /// There are no inputs, or too many.
    #[error("an integer network has 1 to {MOST_INPUTS} inputs, not {0}")]
    Inputs(usize),
    /// The hidden layers are too few, too many or of the wrong sizes.
    #[error(
        "an integer network cannot have the hidden layers {0:?}: the first has a multiple of {BLOCK} \
         units up to {WIDEST_FIRST}, and a second may follow with a multiple of {GROUP} up to \
         {WIDEST_SECOND}"
    )]
    Hidden(Vec<usize>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) inputs: usize,
    /// The units of the first hidden layer.
    pub(super) first: usize,
    /// Those of the second, or 0 if there is none.
    pub(super) second: usize,
}

impl Shape {
    pub(super) fn new(inputs: usize, hidden: &[usize]) -> Result<Self, IntegerShapeError> {
        if !(1..=MOST_INPUTS).contains(&inputs) {
            return Err(IntegerShapeError::Inputs(inputs));
        }
        let fits =
            |units: usize, step, most| (1..=most).contains(&units) && units.is_multiple_of(step);
        let first_fits = |units| fits(units, BLOCK, WIDEST_FIRST);
        match *hidden {
            [first] if first_fits(first) => Ok(Self { inputs, first, second: 0 }),
            [first, second] if first_fits(first) && fits(second, GROUP, WIDEST_SECOND) => {
                Ok(Self { inputs, first, second })
            }
            _ => Err(IntegerShapeError::Hidden(hidden.into())),
        }
    }

    /// The parameters of the first layer: a row for each input, and one of biases.
    pub(super) fn first_count(self) -> usize {
        (self.inputs + 1) * self.first
    }

    /// The parameters of the second layer: for each of its units, the weights and a bias.
    #[inline(always)]
    pub(super) fn second_count(self) -> usize {
        self.second * (self.first + 1)
    }

    /// The parameters after the first layer's: the second layer's, and then the output's.
    pub(super) fn later_count(self) -> usize {
        let before_output = if self.second == 0 { self.first } else { self.second };
        self.second_count() + before_output + 1
    }
}

/// The whole number that is nearest to standing for `value`.
#[inline(always)]
pub(super) fn rounded(value: f32) -> i16 {
    /// Adding this leaves a number's nearest whole in its lowest bits. Unlike a cast, that vectorises.
    const ROUNDER: f32 = 12_582_912.0;
    ((value * SCALE).clamp(-32_767.0, 32_767.0) + ROUNDER).to_bits() as i16
}
