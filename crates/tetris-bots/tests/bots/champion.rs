//! The search by a network: what it makes of its opponent, and on several threads.

use tetris_agents::{Brain, Kernel};
use tetris_bots::BotMaker;
use tetris_guideline::*;

fn maker(name: &str, nodes: u64) -> BotMaker {
    BotMaker::of(&Brain::find(name).unwrap(), Kernel::fastest()).unwrap().with_nodes(nodes)
}

/// So many rows that lack only their last cell.
fn ready_rows(rows: usize) -> Field {
    Field::from_fn(|x, y| x < 9 && y < rows)
}

/// What a tetris is worth to the champion, against an opponent with so many rows of messy garbage.
fn worth_of_a_tetris(garbage_rows: usize) -> f32 {
    let own = Game::new(RuleSet::default(), 0, 0).with_field(ready_rows(5)).with_queue(&[Piece::I]);
    let messy = Field::from_fn(|x, y| y < garbage_rows && x != y * 7 % 10);
    let context = own.context_against(&Game::new(RuleSet::default(), 0, 0).with_field(messy));
    let tetris = own.moves().into_iter().find(|&next| own.clear_of(next).lines == 4).unwrap();
    let mut bot = maker("champion", 3000).start(own.rules());
    bot.appraise(own.situation(), &context, tetris).unwrap().worth
}

#[test]
fn an_attack_is_worth_more_against_a_stack_that_it_would_push_to_the_top() {
    assert!(worth_of_a_tetris(17) > worth_of_a_tetris(2) + 3.0);
}

#[test]
fn the_terms_of_its_plan_add_up_to_the_score_of_the_line() {
    for (name, has_planners_terms) in [("champion", false), ("champion-tetrio", true)] {
        let game =
            Game::new(RuleSet::default(), 0, 0).with_field(ready_rows(9)).with_queue(&[Piece::I]);
        // So few nodes leave none for guesses, and the worth of a move is then that of its plan.
        let mut bot = maker(name, 300).start(game.rules());
        let next = bot.suggest(game.situation()).unwrap();
        let appraisal = bot.appraise(game.situation(), &game.context(), next).unwrap();
        let Plan { steps, terms, .. } = &appraisal.plan;
        let names: Vec<&str> = terms.iter().map(|term| term.name.as_str()).collect();
        assert_eq!(names[..2], ["attack", "network"]);
        assert_eq!(names.contains(&"holds-i"), has_planners_terms, "{name}");
        assert!(!names[1..].contains(&"attack"));

        let attack: u32 = steps.iter().map(|step| step.attack).sum();
        assert!(attack >= 4 && terms[0].value == attack as f32);
        let sum: f32 = terms.iter().map(|term| term.adds).sum();
        assert!((sum - appraisal.worth).abs() < 0.001, "{name}: {sum} and {}", appraisal.worth);
    }
}

#[test]
fn it_builds_a_wide_well_and_empties_it_in_one_combo() {
    let longest_combo = |number| {
        let mut game = Game::new(RuleSet::default(), 0, number);
        let mut bot = maker("champion", 3000).start(game.rules());
        let combos = (0..60).map(|_| {
            game.play(bot.suggest(game.situation()).unwrap()).unwrap();
            game.situation().combo
        });
        combos.max().unwrap()
    };
    assert!((0..3).map(longest_combo).max().unwrap() >= 14);
}

/// The score of the line that a bot expects from the first position of a game, and its move.
fn first_search(maker: &BotMaker) -> (f32, Move) {
    let game = Game::new(RuleSet::default(), 4, 0).with_field(ready_rows(3));
    let mut bot = maker.start(game.rules());
    let next = bot.suggest(game.situation()).unwrap();
    (bot.plan().unwrap().terms.iter().map(|term| term.adds).sum(), next)
}

#[test]
fn threads_share_one_search_and_find_as_good_a_line_on_any_pool() {
    for name in ["duelist", "champion"] {
        let alone = first_search(&maker(name, 100_000));
        let shared = maker(name, 100_000).with_threads(3);
        let on = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let found = on(3).install(|| first_search(&shared));
        assert_eq!(found, on(1).install(|| first_search(&shared)), "{name}");
        assert!((found.0 - alone.0).abs() < 0.001, "{name}: {found:?} and {alone:?}");
    }
}
