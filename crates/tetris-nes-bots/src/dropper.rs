//! A brain of the research game as a player.

use tetris_agents::{Brain, BrainError, Kernel};
use tetris_core::{Falling, Gravity, Keyboard, Size, View};
use tetris_nes::{Aim, Moves, Piece, Placement, Player, Situation};

/// A [`Player`] that only drops pieces straight down, in the places that it has the time to reach. It
/// knows nothing of levels or points.
pub struct Dropper(tetris_core::Player);

impl Dropper {
    /// `kernel` changes the speed and nothing else.
    ///
    /// # Errors
    /// If `brain` cannot play the research game on 10x20.
    pub fn new(brain: &Brain, kernel: Kernel) -> Result<Self, BrainError> {
        Ok(Self(brain.player(Size::default(), kernel)?))
    }

    /// Its choice among the `open` placements; the first that is inside if it likes none.
    fn choose(
        &self,
        situation: &Situation,
        previews: &[Piece],
        open: &[Placement],
    ) -> Option<Placement> {
        let board = situation.field.to_board();
        let dice = situation.field.columns().iter().fold(0, |dice: u64, &column| {
            (dice ^ u64::from(column)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
        });
        let view = View::new(&board, situation.piece).with_previews(previews).with_dice(dice);
        let open_cells: Vec<_> = open.iter().map(|placement| placement.cells()).collect();
        let as_open = |drop: tetris_core::Placement| {
            let mut cells = board.after(drop)?.1.cells();
            cells.sort_unstable();
            open_cells.iter().position(|&own| own == cells).map(|place| open[place])
        };
        let allowed: Vec<_> = view.placements().filter(|&drop| as_open(drop).is_some()).collect();
        let chosen = match &self.0 {
            tetris_core::Player::Agent(agent) => agent.choose_among(&view, &allowed),
            tetris_core::Player::Controller(controller) => {
                let falling = Falling::new(&board, situation.piece, Gravity::default());
                Some(Keyboard::play(&**controller, &view, falling, None).placement())
            }
        };
        chosen.and_then(as_open).or(open.iter().copied().find(|placement| placement.is_inside()))
    }
}

impl Player for Dropper {
    fn aim(&mut self, situation: &Situation, moves: &Moves) -> Option<Aim> {
        let (placements, aims): (Vec<Placement>, Vec<Aim>) = moves.all().into_iter().unzip();
        let chosen = self.choose(situation, &[], &placements)?;
        placements.iter().position(|&placement| placement == chosen).map(|place| aims[place])
    }

    fn adjust(
        &mut self,
        situation: &Situation,
        next: Piece,
        placements: &[Placement],
    ) -> Placement {
        self.choose(situation, &[next], placements).unwrap_or(placements[0])
    }
}
