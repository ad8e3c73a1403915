//! A number that says whether a change altered the search's play. Tuning must leave it alone.

use tetris_agents::{Brain, Kernel};
use tetris_bots::BotMaker;
use tetris_guideline::{Game, Move, RuleSet};

/// Adds 80 moves of a game to `signature`, with what the bot rated and expected for each.
fn sign_game(signature: &mut crc32fast::Hasher, maker: BotMaker, mut game: Game) {
    let mut bot = maker.start(game.rules());
    while game.loss().is_none() && game.tally().pieces < 80 {
        let next = bot.suggest(game.situation()).unwrap();
        let Move { location, spin } = next;
        signature.update(&[location.piece.index() as u8, location.facing as u8, spin as u8]);
        signature.update(&[location.x as u8, location.y as u8]);
        signature.update(&bot.nodes().to_le_bytes());
        for term in bot.plan().unwrap_or_default().terms {
            signature.update(&term.value.to_le_bytes());
            signature.update(&term.adds.to_le_bytes());
        }
        game.play(next).unwrap();
    }
}

#[test]
fn the_search_has_its_signature_on_every_kernel() {
    for kernel in Kernel::available() {
        let mut signature = crc32fast::Hasher::new();
        for (name, nodes, previews, garbage) in [
            ("duelist", 20_000, 5, 0.0),
            ("duelist", 6000, 5, 0.8),
            ("duelist", 300, 14, 0.3),
            ("planner", 8000, 1, 0.3),
        ] {
            let maker = BotMaker::of(&Brain::find(name).unwrap(), kernel).unwrap();
            let rules = RuleSet::default().with_previews(previews).unwrap();
            let game = Game::new(rules, 1, 0).with_garbage(garbage);
            sign_game(&mut signature, maker.with_nodes(nodes), game);
        }
        assert_eq!(signature.finalize(), 716_130_812, "{kernel}");
    }
}

#[test]
fn the_search_by_a_network_has_its_signature_on_every_kernel() {
    for kernel in Kernel::available() {
        let mut signature = crc32fast::Hasher::new();
        for (name, rules) in [("champion", "usual"), ("champion-tetrio", "tetrio")] {
            let maker = BotMaker::of(&Brain::find(name).unwrap(), kernel).unwrap();
            let game = Game::new(RuleSet::named(rules).unwrap(), 1, 0).with_garbage(0.8);
            sign_game(&mut signature, maker.with_nodes(4000), game);
        }
        assert_eq!(signature.finalize(), 3_374_527_058, "{kernel}");
    }
}
