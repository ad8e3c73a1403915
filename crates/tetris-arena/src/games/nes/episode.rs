//! A game whose caller makes the moves, by frames or by placements.

use tetris_nes::{
    Aim, Buttons, Game, Generator, Moves, Phase, Piece, Pilot, Placement, Player, Situation,
};

use super::{Driver, Nes, Opening, Options};
use crate::Setup;

/// One game of NES Tetris, for an environment. Play it either by [frames](NesEpisode::press) or by
/// [placements](NesEpisode::choose), and not by both.
///
/// A piece takes up to two choices, as it does for our own players. The first is made without the next
/// piece, and sends the piece on its way. The second is among the placements that are still within reach
/// after the reaction time.
#[derive(Clone)]
pub struct NesEpisode {
    game: Game,
    driver: Driver,
    generator: Generator,
    /// The placements that can be chosen now, each with the aim that it stands for.
    open: Vec<(Placement, Aim)>,
    /// The next piece, once it may be taken into account.
    shown: Option<Piece>,
    tetrises: u64,
}

/// Gives the caller's choices to the pilot.
struct Script {
    aim: Aim,
    adjustment: Option<Placement>,
    /// The next piece and the open placements, if the pilot asked for an adjustment that is yet to be made.
    question: Option<(Piece, Vec<Placement>)>,
}

impl Player for Script {
    fn aim(&mut self, _: &Situation, _: &Moves) -> Option<Aim> {
        Some(self.aim)
    }

    fn adjust(&mut self, _: &Situation, next: Piece, placements: &[Placement]) -> Placement {
        self.adjustment.unwrap_or_else(|| {
            self.question = Some((next, placements.into()));
            placements[0]
        })
    }
}

impl NesEpisode {
    /// Game `number` of `seed`; `None` unless `setup` is of NES Tetris.
    pub fn new(setup: &Setup, seed: u64, number: u64) -> Option<Self> {
        let options = setup.options_as::<Options>()?;
        let Opening { game, driver, .. } = Nes::new(setup, options).opening(seed, number);
        let generator = Generator::new(options.hands());
        let (open, shown) = (Vec::new(), None);
        let mut episode = Self { game, driver, generator, open, shown, tetrises: 0 };
        episode.offer_aims();
        Some(episode)
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Its clears of four lines.
    pub fn tetrises(&self) -> u64 {
        self.tetrises
    }

    /// Plays one frame with these buttons held.
    pub fn press(&mut self, held: Buttons) {
        let lines = self.game.progress().lines;
        self.game.step(held);
        self.tetrises += u64::from(self.game.progress().lines == lines + 4);
    }

    /// The placements that can be chosen. There are none once the game is over.
    pub fn open(&self) -> impl Iterator<Item = Placement> {
        self.open.iter().map(|&(placement, _)| placement)
    }

    /// The next piece, if the present choice may take it into account.
    pub fn shown_piece(&self) -> Option<Piece> {
        self.shown
    }

    /// Makes the present choice. Anything but an [open](NesEpisode::open) placement gives the game up.
    pub fn choose(&mut self, is_chosen: impl Fn(Placement) -> bool) {
        let chosen = self.open.iter().copied().find(|&(placement, _)| is_chosen(placement));
        let Some((placement, aim)) = chosen else { return self.open.clear() };
        if self.shown.is_none() {
            self.offer_adjustments(aim);
            if self.shown.is_some() {
                return;
            }
        }
        self.place(aim, placement);
        self.offer_aims();
    }

    fn offer_aims(&mut self) {
        self.open.clear();
        self.shown = None;
        if self.game.is_over() {
            return;
        }
        let mut moves = Moves::default();
        self.generator.generate(&Pilot::situation(&self.game), &mut moves);
        self.open.extend(moves.all().into_iter().filter(|(placement, _)| placement.is_inside()));
        // A player who reacts at once has no aim to choose.
        if let [only] = moves.aims()[..] {
            self.offer_adjustments(only);
        }
    }

    /// Offers the placements that `aim` leaves open, if there are several. The next piece is drawn only as
    /// this one appears, so a copy of the game is played that far.
    fn offer_adjustments(&mut self, aim: Aim) {
        let (mut game, mut driver) = (self.game.clone(), self.driver.clone());
        let mut script = Script { aim, adjustment: None, question: None };
        while let Some(buttons) = driver.buttons(&game, &mut script)
            && game.phase() == Phase::Spawning
        {
            game.step(buttons);
        }
        let Some((next, placements)) = script.question else { return };
        let inside = placements.into_iter().filter(|placement| placement.is_inside());
        self.open = inside.map(|placement| (placement, aim)).collect();
        self.shown = Some(next);
    }

    /// Plays on until the piece has locked and its lines are counted.
    fn place(&mut self, aim: Aim, placement: Placement) {
        let mut script = Script { aim, adjustment: Some(placement), question: None };
        let pieces = self.game.pieces();
        while (self.game.pieces() == pieces || self.game.phase() != Phase::Spawning)
            && let Some(buttons) = self.driver.buttons(&self.game, &mut script)
        {
            self.press(buttons);
        }
    }
}
