//! `tetris explain`.

mod line;
mod placements;
mod question;

use anyhow::{Result, bail};
use clap::{Args, error::ErrorKind};
use tetris_agents::Kernel;
use tetris_core::Piece;

use crate::{
    flags::{BotFlags, GameFlags, PositionFlags},
    output::say,
};
use question::Question;

#[derive(Args)]
pub(crate) struct Explain {
    #[arg(help = crate::flags::AGENT)]
    agent: String,
    #[command(flatten)]
    position: PositionFlags,
    /// The piece to place: I, L, J, S, Z, O or T. Further letters are previews. The research game needs
    /// it, and the guideline game deals what is missing
    #[arg(long)]
    piece: Option<String>,
    /// The piece in hold, in the guideline game
    #[arg(long, value_name = "PIECE")]
    hold: Option<char>,
    /// Print JSON, with every feature of every placement, or of the planned line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    bots: BotFlags,
}

impl Explain {
    pub(crate) fn run(self) -> Result<()> {
        let (brain, setup) = self.bots.find_one(&self.agent, &self.game, Kernel::fastest())?;
        if self.piece.is_none() && setup.is_research() {
            clap::Error::raw(
                ErrorKind::MissingRequiredArgument,
                "name the piece to place, as in --piece T\n",
            )
            .exit();
        }
        if self.piece.is_some() && setup.game() == "hatetris" {
            bail!("in HATETRIS the enemy chooses the piece, so leave --piece out");
        }
        if self.hold.is_some() && setup.game() != "guideline" {
            bail!("--hold is only for the guideline game");
        }
        let (setup, position) = self.position.applied_to(setup)?;
        let letters = self.piece.iter().flat_map(|letters| letters.chars());
        let pieces = letters.map(Piece::try_from).collect::<Result<Vec<_>, _>>()?;
        let mut quiz = setup.quiz().clone();
        quiz.hold = self.hold.map(Piece::try_from).transpose()?.or(quiz.hold);
        if !pieces.is_empty() {
            quiz.queue.clone_from(&pieces);
        }
        if !self.json && !position.note().is_empty() {
            say!("{}", position.note());
        }
        let question = Question {
            name: &self.agent,
            brain,
            setup: setup.with_quiz(quiz),
            position,
            pieces,
            seed: self.game.seed(),
            json: self.json,
        };
        if question.setup.is_research() {
            placements::explain(&question)
        } else {
            line::explain(&question)
        }
    }
}
