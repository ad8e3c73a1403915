//! From a player's choices to the buttons of each frame.

use tetris_core::Piece;

use crate::{Aim, Buttons, Game, Generator, Hands, Inputs, Moves, Phase, Placement, Situation};

/// Whoever chooses where pieces go. It is told of the next piece only once it has committed to an aim.
pub trait Player {
    /// Chooses among [`Moves::aims`]. `None` gives the game up.
    fn aim(&mut self, situation: &Situation, moves: &Moves) -> Option<Aim>;

    /// Chooses among the `placements` that its aim has left open, of which there are two or more.
    fn adjust(&mut self, situation: &Situation, next: Piece, placements: &[Placement])
    -> Placement;
}

/// How far the present piece has been decided.
#[derive(Clone, Debug)]
enum Plan {
    Undecided,
    /// The piece has not appeared yet, so the one after it is not known.
    Aimed {
        situation: Situation,
        aim: Aim,
        early: Buttons,
    },
    Placed {
        placement: Placement,
        inputs: Inputs,
        frame: usize,
    },
    GivenUp,
}

/// Presses the buttons that carry out a [`Player`]'s choices, within the limits of some [`Hands`].
///
/// ```
/// use tetris_nes::*;
///
/// struct Lowest;
///
/// impl Player for Lowest {
///     fn aim(&mut self, _: &Situation, moves: &Moves) -> Option<Aim> {
///         moves.all().into_iter().min_by_key(|(placement, _)| placement.pivot().1).map(|(_, aim)| aim)
///     }
///
///     fn adjust(&mut self, _: &Situation, _: Piece, placements: &[Placement]) -> Placement {
///         *placements.iter().min_by_key(|placement| placement.pivot().1).unwrap()
///     }
/// }
///
/// let mut game = Game::new(Rules::new(18), Randomiser::gym(0x123456));
/// let mut pilot = Pilot::new(Hands::new(Taps::PerSecond(12), Some(18)));
/// while let Some(buttons) = pilot.buttons(&game, &mut Lowest) {
///     game.step(buttons);
/// }
/// assert!(game.pieces() > 30);
/// ```
#[derive(Clone, Debug)]
pub struct Pilot {
    generator: Generator,
    moves: Moves,
    plan: Plan,
    /// The game's locked pieces when that plan was made.
    pieces: u64,
}

impl Pilot {
    /// It must take a game over between two pieces, or before the first has moved.
    pub fn new(hands: Hands) -> Self {
        Self {
            generator: Generator::new(hands),
            moves: Moves::default(),
            plan: Plan::Undecided,
            pieces: 0,
        }
    }

    /// The buttons for the next frame of `game`, which must then be played. `None` if the game is over, or
    /// the player has given it up or chosen what it cannot do.
    pub fn buttons(&mut self, game: &Game, player: &mut dyn Player) -> Option<Buttons> {
        self.decide(game, player);
        match &mut self.plan {
            _ if game.is_over() => None,
            Plan::GivenUp => None,
            Plan::Undecided => Some(Buttons::NONE),
            Plan::Aimed { early, .. } => Some(*early),
            Plan::Placed { inputs, frame, .. } => {
                *frame += 1;
                Some(inputs.frames().get(*frame - 1).copied().unwrap_or_default())
            }
        }
    }

    /// Asks the player whatever can be asked at this point of `game`. [`Pilot::buttons`] does so too.
    pub fn decide(&mut self, game: &Game, player: &mut dyn Player) {
        if std::mem::replace(&mut self.pieces, game.pieces()) != game.pieces() {
            self.plan = Plan::Undecided;
        }
        let phase = game.phase();
        if matches!(self.plan, Plan::Undecided) && matches!(phase, Phase::Spawning | Phase::Falling)
        {
            self.plan = self.aimed(Self::situation(game), player).unwrap_or(Plan::GivenUp);
        }
        if let (&Plan::Aimed { situation, aim, .. }, Phase::Falling) = (&self.plan, phase) {
            self.plan =
                self.placed(&situation, aim, game.next_piece(), player).unwrap_or(Plan::GivenUp);
        }
    }

    /// What its player is shown of `game` when it is asked for an aim.
    pub fn situation(game: &Game) -> Situation {
        // Once the piece has appeared, it is too late to hold a direction for it.
        let charge = if game.phase() == Phase::Spawning { game.charge() } else { 0 };
        game.situation().with_charge(charge)
    }

    fn aimed(&mut self, situation: Situation, player: &mut dyn Player) -> Option<Plan> {
        self.generator.generate(&situation, &mut self.moves);
        let aim = player.aim(&situation, &self.moves)?;
        // All the placements of an aim begin with the same buttons.
        let any = *self.moves.open_to(aim).first()?;
        let early = self.generator.inputs(&situation, &self.moves, aim, any)?.early();
        Some(Plan::Aimed { situation, aim, early })
    }

    fn placed(
        &mut self,
        situation: &Situation,
        aim: Aim,
        next: Piece,
        player: &mut dyn Player,
    ) -> Option<Plan> {
        let placement = match self.moves.open_to(aim) {
            &[only] => only,
            open => player.adjust(situation, next, open),
        };
        let inputs = self.generator.inputs(situation, &self.moves, aim, placement)?;
        Some(Plan::Placed { placement, inputs, frame: 0 })
    }

    /// Where the falling piece is going and by which buttons, once that is decided.
    pub fn intent(&self) -> Option<(Placement, &Inputs)> {
        match &self.plan {
            Plan::Placed { placement, inputs, .. } => Some((*placement, inputs)),
            _ => None,
        }
    }

    /// Whether the player has given the game up.
    pub fn has_given_up(&self) -> bool {
        matches!(self.plan, Plan::GivenUp)
    }
}
