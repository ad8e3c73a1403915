//! Every game is as it describes itself.

use tetris_arena::*;

use crate::{brain, setup};

/// `game` with the options that keep its agents quick.
pub(crate) fn quick(game: &Description) -> Setup {
    setup(&[&[("variant", game.name)], game.quick_options].concat())
}

#[test]
fn each_game_can_do_what_it_says_and_no_more() {
    for &game in Description::all() {
        let setup = quick(game);
        let arena = setup.arena();
        let helper = brain(game.helper);
        for name in game.watched.iter().chain(&game.rival) {
            setup.check(&brain(name)).unwrap();
        }
        let session = arena.start_by_hand(&helper, 0, 0).unwrap();
        let found = [
            (Ability::Duels, arena.start_rival(&helper, 0, 0).is_ok()),
            (Ability::Duels, game.rival.is_some()),
            (Ability::Duels, !game.ladder.is_empty()),
            (Ability::Candidates, !session.alternatives().is_empty()),
            (Ability::Hints, session.aim().is_some()),
            (Ability::Positions, setup.clone().with_start(setup.start()).is_ok()),
            (Ability::Hold, game.controls.iter().any(|binding| binding.control == Control::Hold)),
            (Ability::Previews, !session.frame().queue.is_empty()),
        ];
        for (ability, is_there) in found {
            assert_eq!(game.can(ability), is_there, "{game:?}: {ability:?}");
        }
    }
}

#[test]
fn each_control_of_a_game_does_something_and_has_keys_of_its_own() {
    for &game in Description::all() {
        let mut keys = Vec::new();
        for binding in quick(game).controls() {
            // No turn shows on an O, so several games are tried.
            let is_obeyed = |seed| {
                let mut plays =
                    [(); 2].map(|()| PlayLoop::new(quick(game), &Brain::Random, seed, 0).unwrap());
                for play in &mut plays {
                    play.tap(Control::HardDrop);
                    play.advance(&[], 1);
                }
                // A game with its own clock may take a few frames to obey.
                let frames = if game.can(Ability::OwnClock) { 4 } else { 1 };
                plays[0].advance(&[binding.control], frames) != plays[1].advance(&[], frames)
            };
            assert!((3..6).any(is_obeyed), "{game:?}: {binding:?}");
            assert!(binding.keys.iter().all(|key| !keys.contains(key)));
            keys.extend(binding.keys);
        }
    }
}

#[test]
fn a_brain_is_of_its_own_game_and_another_says_so() {
    let own = [
        ("dt-20", "research"),
        ("duelist", "guideline"),
        ("well-weights", "hatetris"),
        ("nes-linear", "nes"),
        ("nes-player", "nes"),
    ];
    for (name, game) in own {
        assert_eq!(Description::of_brain(&brain(name)).name, game);
    }
    for (name, game, own) in [
        ("duelist", "hatetris", "guideline"),
        ("duelist", "research", "guideline"),
        ("well-weights", "guideline", "hatetris"),
        ("champion", "hatetris", "guideline"),
        ("wellnet", "guideline", "hatetris"),
        ("wellnet", "research", "hatetris"),
        ("valuenet-10", "guideline", "research"),
        ("valuenet-10", "hatetris", "research"),
    ] {
        let error = setup(&[("variant", game)]).check(&brain(name)).unwrap_err();
        assert_eq!(error.mend(), Some(Mend::Set { option: "variant".into(), value: own.into() }));
    }
}

#[test]
fn a_planner_with_a_slip_is_told_of_the_slip_in_its_own_game() {
    let text = "kind = 'planner'\n[weights]\nspoilt-rows = -1\nholes = -1\nsealed-hieght = -1";
    let planner = Brain::from_toml(text).unwrap();
    let game = Description::of_brain(&planner);
    let error = Setup::of(game).check(&planner).unwrap_err().to_string();
    assert!(game.name == "hatetris" && error.contains("sealed-hieght"), "{error}");
}

#[test]
fn the_half_turn_is_offered_only_by_rules_that_have_one() {
    let setup = |rules| Setup::from_options([("variant", "guideline"), ("rules", rules)]).unwrap();
    let offers = |rules| setup(rules).controls().iter().any(|key| key.control == Control::HalfTurn);
    assert!(offers("tetrio") && !offers("usual"));
    let mut play = PlayLoop::new(setup("tetrio"), &Brain::Random, 3, 0).unwrap();
    let before = play.advance(&[], 1);
    assert_ne!(play.advance(&[Control::HalfTurn], 1), before);
}
