//! What can be counted of one column.

use crate::Feature;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Column {
    Height(u8),
    Step(u8),
    Holes(u8),
    /// The filled cells on its highest hole.
    Cover(u8),
    /// How far it lies below the lower of its neighbours.
    WellDepth(u8),
}

impl Column {
    /// Makes each kind, given a column.
    pub(crate) const KINDS: [fn(u8) -> Self; 5] =
        [Self::Height, Self::Step, Self::Holes, Self::Cover, Self::WellDepth];

    /// The column that it is of.
    #[inline(always)]
    pub(crate) fn x(self) -> u8 {
        let (Self::Height(x)
        | Self::Step(x)
        | Self::Holes(x)
        | Self::Cover(x)
        | Self::WellDepth(x)) = self;
        x
    }

    pub(crate) fn of(feature: Feature) -> Option<Self> {
        match feature {
            Feature::Height(x) => Some(Self::Height(x)),
            Feature::Step(x) => Some(Self::Step(x)),
            _ => None,
        }
    }
}
