//! One module for each command.

mod agents;
mod bot;
mod compare;
mod eval;
mod experiment;
mod explain;
mod install;
mod moves;
mod pc;
mod perft;
mod replay;
mod reproduce;
mod review;
mod screens;
mod settings;
mod solve;
mod train;
mod versus;

use anyhow::Result;
use clap::Subcommand;
pub(crate) use versus::join_sprt_bounds;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Evolve a player with a population method
    #[command(after_help = "Examples:
  tetris evolve
  tetris evolve cem --out runs/mine --generations 5 --set optimizer.elite=0.2
  tetris evolve --resume runs/mine --generations 10")]
    Evolve(train::Train),
    /// Train a player from its own play, such as contour, valuenet or nes-player
    #[command(after_help = "Examples:
  tetris learn contour
  tetris learn valuenet --size 8x12 --time 1m")]
    Learn(train::Train),
    /// Run variants of a recipe over many seeds, and say which is better
    #[command(after_help = "Examples:
  tetris experiment methods.toml --out runs/methods
  tetris experiment --resume runs/methods")]
    Experiment(experiment::Experiment),
    /// List the settings of recipes, each with its default, range and meaning
    #[command(after_help = "Examples:\n  tetris settings\n  tetris settings cma --set kind=cem")]
    Settings(settings::Settings),
    /// Score a player, with a 95% interval
    #[command(after_help = "Examples:
  tetris eval dt-20
  tetris eval lame --games 1000 --size 10x10 --json")]
    Eval(eval::Eval),
    /// Rank players on the same pieces
    #[command(after_help = "Example:\n  tetris compare dellacherie bcts dt-10 --size 10x10")]
    Compare(compare::Compare),
    /// Measure the published agents, and show the published figures beside ours
    #[command(after_help = "Example:\n  tetris reproduce")]
    Reproduce(reproduce::Reproduce),
    /// Show how an agent rates each placement of a piece, or the line that it plans
    #[command(
        after_help = "Examples:\n  tetris explain dellacherie --piece T\n  tetris explain duelist --piece TSZL --hold I"
    )]
    Explain(explain::Explain),
    /// List every legal placement of a piece, with its spin and its keys
    #[command(
        after_help = "Examples:\n  tetris moves --piece T\n  tetris moves --piece S --rules tetrio --position board.txt"
    )]
    Moves(moves::Moves),
    /// List the rule sets of modern Tetris, or print one as a rule file
    #[command(after_help = "Examples:\n  tetris rules\n  tetris rules tetrio > mine.toml")]
    Rules(versus::Rules),
    /// Let bots meet at modern Tetris, and say which is stronger
    #[command(after_help = "Examples:
  tetris versus dt-20 lee --nodes 2000
  tetris versus \"tbp:./my-bot --fast\" dt-20 --think 20ms --sprt")]
    Versus(versus::Versus),
    /// Check that your bot follows the Tetris Bot Protocol: moves, hold, garbage, restarts and more
    #[command(after_help = "Example:\n  tetris check-bot \"tbp:python3 bot.py\" --log logs")]
    CheckBot(versus::CheckBot),
    /// Tune the parameters of your bot, by its wins or by its attack
    #[command(after_help = "Examples:
  tetris tune tune.toml --bot \"tbp:./my-bot --holes {holes}\" --out runs/tuned
  tetris tune --resume runs/tuned --bot \"tbp:./my-bot --holes {holes}\"")]
    Tune(versus::Tune),
    /// Find the moves of a recording that lost the most, each with a better line
    #[command(
        after_help = "Examples:\n  tetris review games.jsonl\n  tetris review match.ttrm --out review.html"
    )]
    Review(review::Review),
    /// Find a perfect clear, or count the queues that have one
    #[command(
        after_help = "Examples:\n  tetris pc --queue TIOLJSZTIOL\n  tetris pc --position board.txt --patterns '*p7' --failed"
    )]
    Pc(pc::Pc),
    /// Be a bot for any front end that speaks the Tetris Bot Protocol, on stdin and stdout
    #[command(after_help = "Example:\n  tetris bot dt-20")]
    Bot(bot::Bot),
    /// Count the ways to place a queue of pieces under modern rules, with kicks and tucks
    #[command(after_help = "Example:\n  tetris perft --queue IOLJ")]
    Perft(perft::Perft),
    /// Search for the most lines in HATETRIS, or in a fixed sequence of the research game
    #[command(after_help = "Examples:
  tetris solve --game hatetris --out runs/record --time 10m
  tetris solve --resume runs/record --time 1h
  tetris solve --pieces fixed:IOLJSZTIOL --size 4x8")]
    Solve(solve::Solve),
    /// List the built-in agents
    #[command(after_help = "Example:\n  tetris agents")]
    Agents(agents::Agents),
    /// Print an agent's weights as TOML, which any command takes back as an agent
    #[command(after_help = "Example:\n  tetris show dt-20")]
    Show(agents::Show),
    /// Play the falling game yourself, with hints from an agent
    #[command(
        after_help = "Examples:\n  tetris play\n  tetris play --game guideline --against duelist\n  tetris play lame --auto --pieces fixed:OLZSZJJTTT"
    )]
    Play(screens::Play),
    /// Watch agents play side by side, and see why they move
    #[command(
        after_help = "Examples:\n  tetris watch keynet\n  tetris watch lame dt-20 --pieces adversary:25"
    )]
    Watch(screens::Watch),
    /// Set up, steer and watch a run on screen
    #[command(after_help = "Examples:\n  tetris lab\n  tetris lab keynet-dense --pieces only:O")]
    Lab(screens::Lab),
    /// Step through a trace, a match, a replay text or the pages of a fumen
    #[command(
        after_help = "Example:\n  tetris eval lame --games 3 --trace moves.jsonl\n  tetris replay moves.jsonl"
    )]
    Replay(replay::Replay),
    /// Write one HTML file about some runs
    #[command(after_help = "Example:\n  tetris report runs/genetic-1 runs/genetic-2")]
    Report(screens::Report),
    /// Print a shell's completions for this command
    #[command(after_help = "Example:\n  tetris completions bash > tetris.bash")]
    Completions(install::Completions),
    /// Write the manual pages
    #[command(after_help = "Example:\n  tetris manual man1")]
    Manual(install::Manual),
}

impl Command {
    /// `root` describes the whole command line.
    pub(crate) fn run(self, root: fn() -> clap::Command) -> Result<()> {
        match self {
            Self::Evolve(command) => command.run(true),
            Self::Learn(command) => command.run(false),
            Self::Experiment(command) => command.run(),
            Self::Settings(command) => command.run(),
            Self::Eval(command) => command.run(),
            Self::Compare(command) => command.run(),
            Self::Reproduce(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Moves(command) => command.run(),
            Self::Rules(command) => command.run(),
            Self::Versus(command) => command.run(),
            Self::CheckBot(command) => command.run(),
            Self::Tune(command) => command.run(),
            Self::Review(command) => command.run(),
            Self::Pc(command) => command.run(),
            Self::Bot(command) => command.run(),
            Self::Perft(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Agents(command) => command.run(),
            Self::Show(command) => command.run(),
            Self::Play(command) => command.run(),
            Self::Watch(command) => command.run(),
            Self::Lab(command) => command.run(),
            Self::Replay(command) => command.run(),
            Self::Report(command) => command.run(),
            Self::Completions(command) => command.run(root()),
            Self::Manual(command) => command.run(root()),
        }
    }
}
