//! `tetris explain`. The arena analyses, and this prints.

mod candidates;
mod line;

use anyhow::Result;
use clap::{Args, error::ErrorKind};
use tetris_agents::Kernel;
use tetris_arena::{Ability, GameError, LabError, Purpose, Question};

use crate::{
    flags::{BotFlags, GameFlags, PositionFlags, count, games_with},
    output::{merged, notes_json, say},
};

#[derive(Args)]
pub(crate) struct Explain {
    #[arg(help = crate::flags::agent_help())]
    agent: String,
    #[command(flatten)]
    position: PositionFlags,
    #[arg(long, help = format!(
        "The piece to place: I, L, J, S, Z, O or T. Further letters are previews. It is needed in {}; \
         elsewhere what is missing is dealt",
        games_with(Ability::Candidates)
    ))]
    piece: Option<String>,
    #[arg(long, value_name = "PIECE", help = format!("The piece in hold, in {}", games_with(Ability::Hold)))]
    hold: Option<String>,
    #[arg(long, value_name = "N", value_parser = count(0, 100), help = format!(
        "The locks in a row that have just cleared rows, in {}", games_with(Ability::Duels)
    ))]
    combo: Option<u64>,
    /// The clears in a row that were of four rows or spins; the flag alone means 1
    #[arg(long, visible_alias = "b2b", value_name = "N", num_args = 0..=1, default_missing_value = "1", value_parser = count(0, 100))]
    back_to_back: Option<u64>,
    /// The rows of garbage that wait, and rise after this piece unless it cancels or clears
    #[arg(long, value_name = "ROWS", value_parser = count(0, 100))]
    incoming: Option<u64>,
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
        let (setup, position) = self.position.applied_to(setup)?;
        let question = Question::default()
            .with_queue(self.piece.as_deref().unwrap_or_default())?
            .with_hold(self.hold.as_deref().unwrap_or_default())?
            .with_combo(self.combo.unwrap_or(0) as u32)
            .with_back_to_back(self.back_to_back.unwrap_or(0) as u32)
            .with_incoming(self.incoming.unwrap_or(0) as u32)
            .with_seed(self.game.seed());
        let purpose = Purpose::Analyse(&question);
        let mut notes = self.game.check_used(&setup, std::slice::from_ref(&brain), purpose)?;
        let analysis = match setup.analyse(&brain, &question) {
            Err(LabError::Game(GameError::NoPiece)) => {
                let message = "name the piece to place, as in --piece T\n";
                return Err(clap::Error::raw(ErrorKind::MissingRequiredArgument, message).into());
            }
            analysis => analysis?,
        };
        notes.extend(analysis.notes.iter().cloned());
        notes.extend(position.unused_pieces());
        notes.extend(self.bots.skipped_reports());

        let has_candidates = setup.description().can(Ability::Candidates);
        if self.json {
            let own =
                if has_candidates { candidates::json(&analysis) } else { line::json(&analysis) };
            say!("{}", merged([own, position.json(), notes_json(&notes)]));
            return Ok(());
        }
        if !position.note().is_empty() {
            say!("{}", position.note());
        }
        if has_candidates {
            candidates::print(&self.agent, &analysis)?;
        } else {
            line::print(&self.agent, &analysis, setup.description().loss_unit)?;
        }
        for note in notes {
            say!("\n{note}");
        }
        Ok(())
    }
}
