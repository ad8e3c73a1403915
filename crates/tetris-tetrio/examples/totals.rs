//! Prints each game's totals and doubts, for the replays that are named on the command line.

use tetris_tetrio::Replay;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for path in std::env::args().skip(1) {
        let replay = Replay::parse(&std::fs::read_to_string(&path)?)?;
        for (round, games) in (1..).zip(&replay.rounds) {
            for game in games {
                let tally = game.tally;
                let apm = tally.measures(game.time).apm;
                println!(
                    "{path}, round {round}: {} pieces, {} lines, {apm:.1} APM",
                    tally.pieces, tally.lines
                );
                for doubt in &game.doubts {
                    println!("  but {doubt}");
                }
            }
        }
    }
    Ok(())
}
