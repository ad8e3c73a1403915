//! The part of a rule set that decides where a piece can go, and what counts as a spin.

use tetris_core::Piece;

use crate::{
    Facing, Field, Location,
    field::{SPAWN_X, SPAWN_Y},
    kicks::{HalfTurns, KickSystem, Kicks},
    rule_set::settings::Rules,
};

/// What happens to a piece that is blocked where it should appear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum HigherSpawn {
    OneRow,
    Never,
    /// Directly after a clear it appears as much higher as it needs. TETR.IO calls this a clutch.
    AfterClear,
}

/// Which locks are spins. A piece is immobile if it can move neither left, right, up nor down, so
/// only a turn can have brought it there, unless it has just appeared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SpinRule {
    /// Only a T spins, by its corners.
    TCorners,
    /// Besides that, any immobile piece is at least a mini.
    AllMini,
    /// Any immobile piece is a full spin, and corners do not count.
    Immobile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Movement {
    pub(crate) kicks: KickSystem,
    pub(crate) half_turns: HalfTurns,
    pub(crate) spawn_row: i8,
    pub(crate) higher_spawn: HigherSpawn,
    /// Whether the last lock cleared a row.
    pub(crate) is_after_clear: bool,
    pub(crate) spins: SpinRule,
}

impl Movement {
    pub(crate) const USUAL: Self = Self {
        kicks: KickSystem::Srs,
        half_turns: HalfTurns::None,
        spawn_row: SPAWN_Y,
        higher_spawn: HigherSpawn::OneRow,
        is_after_clear: false,
        spins: SpinRule::TCorners,
    };

    pub(crate) fn of(rules: &Rules) -> Self {
        Self {
            kicks: rules.movement.kicks,
            half_turns: rules.movement.half_turns,
            spawn_row: rules.movement.spawn_row as i8,
            higher_spawn: rules.movement.higher_spawn,
            is_after_clear: false,
            spins: rules.spins,
        }
    }

    /// The highest row in which the centre of a piece may appear.
    #[inline(always)]
    pub(crate) fn highest_spawn_row(self) -> i8 {
        match self.higher_spawn {
            HigherSpawn::OneRow => self.spawn_row + 1,
            HigherSpawn::AfterClear if self.is_after_clear => Field::HEIGHT as i8 - 1,
            HigherSpawn::AfterClear | HigherSpawn::Never => self.spawn_row,
        }
    }

    /// No piece has a cell below its centre when it appears.
    pub(crate) fn safe_height(self) -> usize {
        Self { is_after_clear: false, ..self }.highest_spawn_row() as usize
    }

    /// Where `piece` appears; `None` if it is blocked out.
    pub(crate) fn spawn(self, field: &Field, piece: Piece) -> Option<Location> {
        let at = |y| Location { piece, facing: Facing::North, x: SPAWN_X, y };
        (self.spawn_row..=self.highest_spawn_row()).map(at).find(|&location| field.fits(location))
    }

    /// The kicks of a turn between two different facings. A half turn has none if the rules lack it.
    #[inline]
    pub(crate) fn kicks(self, piece: Piece, from: Facing, to: Facing) -> Kicks {
        if to == from.opposite() {
            self.half_turns.kicks(piece, from)
        } else {
            self.kicks.kicks(piece, from, to)
        }
    }

    /// Whether turning can move the cells of `piece`.
    #[inline(always)]
    pub(crate) fn turns_move(self, piece: Piece) -> bool {
        piece != Piece::O || self.kicks == KickSystem::Botris
    }
}
