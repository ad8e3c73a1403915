//! The planner's search and its features, on boards drawn as text.

use tetris_agents::{Board, Brain, Kernel, Size};
use tetris_bots::{Bot, BotMaker, Plan};
use tetris_guideline::*;

fn bot_on(brain: &Brain, nodes: u64, kernel: Kernel) -> Box<dyn Bot> {
    BotMaker::of(brain, kernel).unwrap().with_nodes(nodes).start(&RuleSet::default())
}

fn situation(rows: &str, queue: &str) -> Situation {
    let board = Board::parse(Size::new(10, 40).unwrap(), &rows.replace(' ', "\n")).unwrap();
    let queue = queue.chars().map(|letter| letter.try_into().unwrap()).collect();
    Situation { field: Field::from_board(&board).unwrap(), queue, ..Situation::default() }
}

fn plan(weights: &str, situation: &Situation) -> Plan {
    let brain = Brain::from_toml(&format!("kind = 'planner'\n[weights]\n{weights}")).unwrap();
    let mut bot = bot_on(&brain, 50_000, Kernel::fastest());
    let next = bot.suggest(situation).unwrap();
    let plan = bot.plan().unwrap();
    assert_eq!(plan.steps[0].next, next);
    plan
}

/// The values of `names` on `rows`, which is what an O leaves by clearing two rows above them.
fn values<const N: usize>(rows: &str, names: [&str; N]) -> [f32; N] {
    let weights: String = names.iter().map(|name| format!("{name} = 0\n")).collect();
    let plan = plan(
        &format!("lines = 1\n{weights}"),
        &situation(&format!("########.. ########.. {rows}"), "O"),
    );
    assert_eq!(plan.steps[0].lines, 2);
    names.map(|name| plan.terms.iter().find(|term| term.name == name).unwrap().value)
}

#[test]
fn a_slot_that_clears_two_rows_or_more_is_rated_as_if_it_had_been_used() {
    let names = ["slots", "slot-lines", "slot-cells", "holes", "max-height"];
    assert_eq!(values("##......## #...###### ##.#######", names), [0.0, 2.0, 0.0, 0.0, 1.0]);
    assert_eq!(values("##......## #...#..### ##.####.##", names), [1.0, 0.0, 3.0, 2.0, 3.0]);
    assert_eq!(
        values("##......## #.......## #.######## #..####### #.########", names),
        [0.0, 3.0, 0.0, 1.0, 2.0]
    );
    assert_eq!(values("#.......## #...###### ##.#######", names), [0.0, 0.0, 0.0, 0.0, 3.0]);
}

#[test]
fn the_well_and_the_holes_are_measured() {
    let names = ["well-rows", "well-column", "steps", "squared-steps", "parity"];
    assert_eq!(
        values("###.....## ###.#...## ###.###### ###.###### ####.#####", names),
        [2.0, 3.0, 4.0, 6.0, 1.0]
    );
    assert_eq!(
        values("##......## ##......## #.......## #####.####", ["overhangs", "dig", "peak"]),
        [1.0, 2.0, 1.0]
    );
}

#[test]
fn it_holds_and_prepares_to_reach_a_spin() {
    let plan = plan("attack = 1", &situation("#...###### ##.####### #####.####", "TOII"));
    let steps: Vec<String> = plan.steps.iter().map(ToString::to_string).collect();
    assert!(
        steps[0].starts_with('O') && steps[1] == "T at x 2, spin double, attack 4",
        "{steps:?}"
    );
}

#[test]
fn it_counts_garbage_that_it_is_told_of() {
    let rows = [".#########"; 4].join(" ") + " #########.";
    let first = |pending| {
        plan("garbage = -9\nlines = -1", &Situation { pending, ..situation(&rows, "I") }).steps[0]
            .lines
    };
    assert_eq!([first(0), first(4)], [0, 4]);
}

/// The moves of a game under garbage, which takes the stack through every width of word.
fn moves(kernel: Kernel) -> (Vec<Move>, u64) {
    let mut bot = bot_on(&Brain::find("duelist").unwrap(), 8000, kernel);
    let mut game = Game::new(RuleSet::default(), 3, 0).with_garbage(0.7);
    let mut moves = Vec::new();
    while game.loss().is_none() && moves.len() < 200 {
        moves.push(bot.suggest(game.situation()).unwrap());
        game.play(moves[moves.len() - 1]).unwrap();
    }
    (moves, bot.nodes())
}

#[test]
fn every_kernel_plays_the_same_game_within_the_budget() {
    let (first, nodes) = moves(Kernel::PORTABLE);
    assert!(first.len() > 30 && (6000..9000).contains(&(nodes / first.len() as u64)));
    assert!(Kernel::available().into_iter().all(|kernel| moves(kernel) == (first.clone(), nodes)));
}

#[test]
fn any_budget_and_any_queue_give_a_legal_move() {
    let duelist = Brain::find("duelist").unwrap();
    let tower = vec!["###.#####."; 21].join(" ").replace("###.##", "##....");
    for (rows, queue) in [("#.........", "T"), ("#.........", &"IO".repeat(20)), (&tower, "OSZ")] {
        for nodes in [0, 1, 5000] {
            let now = Situation {
                combo: u32::MAX,
                pending: u32::MAX,
                bag: Some(Vec::new()),
                ..situation(rows, queue)
            };
            let mut bot = bot_on(&duelist, nodes, Kernel::fastest());
            assert_eq!(
                bot.suggest(&now).is_ok_and(|next| now.check(next).is_ok()),
                !now.moves().is_empty()
            );
            assert!(bot.suggest(&Situation::default()).is_err() && bot.plan().is_none());
        }
    }
}

#[test]
fn a_feature_that_the_game_lacks_is_named() {
    for (name, hint) in [("atack", "attack"), ("eroded-cells", "eroded")] {
        let brain = Brain::from_toml(&format!("kind = 'planner'\nweights.{name} = 1")).unwrap();
        let error = BotMaker::of(&brain, Kernel::fastest()).err().unwrap().to_string();
        assert!(error.contains(name) && error.contains(hint), "{error}");
    }
}
