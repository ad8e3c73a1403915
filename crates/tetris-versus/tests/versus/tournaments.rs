//! Whole tournaments between our agents: their results, traces and resuming.

use std::fs;

use tetris_agents::Kernel;
use tetris_guideline::RuleSet;
use tetris_versus::*;

/// Every clear attacks, so that games are short.
fn tournament(names: &[&str], pairs: u64) -> Tournament {
    let contenders = names.iter().map(|name| Contender::find(name, Kernel::fastest()).unwrap());
    let rules = RuleSet::from_toml("attack.plain = [0, 2, 4, 6, 8]").unwrap();
    Tournament::new(contenders.collect(), Budget::Nodes(1)).with_rules(rules).with_pairs(pairs)
}

fn on_threads(threads: usize, tournament: Tournament) -> Vec<Pairing> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| tournament.run()).unwrap()
}

#[test]
fn an_agent_against_itself_scores_half() {
    let pairing = &tournament(&["dt-20", "dt-20"], 20).run().unwrap()[0];
    assert_eq!((pairing.games(), pairing.win_rate().mean), (40, 0.5));
    assert!(pairing.wins()[0] > 15 && pairing.forfeits().is_empty());
}

#[test]
fn a_round_robin_rates_the_stronger_higher() {
    let pairings = tournament(&["lame", "dt-20", "random"], 10).run().unwrap();
    assert!(pairings.iter().map(Pairing::players).eq([[0, 1], [0, 2], [1, 2]]));
    let [lame, best, random] = ratings(&pairings, 3)[..] else { panic!() };
    assert!(best > lame && lame > random && (lame + best + random).abs() < 1e-6);
    // With two, the ratings differ by the Elo of the score with one more draw.
    let only = &pairings[..1];
    let score = (only[0].win_rate().mean * 20.0 + 0.5) / 21.0;
    assert!((ratings(only, 2)[0] - elo(score) / 2.0).abs() < 1e-6);
}

#[test]
fn threads_a_kill_and_resuming_change_no_byte() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, parts] = ["whole", "parts"].map(|name| folder.path().join(name));
    let with = |pairs, path, resumes| {
        tournament(&["dt-20", "lee", "random"], pairs)
            .with_sprt(Sprt::new(0.0, 100.0).unwrap())
            .with_trace(path, resumes)
    };
    let first = on_threads(1, with(30, &whole, false));
    assert!(first[1].verdict() == Some(Hypothesis::Higher) && first[1].games() < 30);
    on_threads(5, with(4, &parts, false));
    let written = fs::read(&parts).unwrap();
    fs::write(&parts, &written[..written.len() - 100]).unwrap();
    let second = on_threads(3, with(30, &parts, true));
    assert!(fs::read(whole).unwrap() == fs::read(parts).unwrap());
    assert!(first.iter().map(Pairing::pairs).eq(second.iter().map(Pairing::pairs)));
}

#[test]
fn a_trace_is_never_overwritten_or_taken_for_another_match() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trace");
    let usual = || tournament(&["dt-20", "random"], 2);
    usual().with_trace(&path, false).run().unwrap();
    let text = fs::read_to_string(&path).unwrap();
    for (tournament, resumes, contents, message) in [
        (usual(), false, text.clone(), "is there already"),
        (usual().with_seed(1), true, text.clone(), "the seed was 0 and is now 1"),
        (usual().with_rules(RuleSet::default()), true, text.clone(), "the rule set has changed"),
        (tournament(&["dt-20", "lee"], 2), true, text.clone(), "the list of players was"),
        (
            usual(),
            true,
            text.replacen("\"winner\":0", "\"winner\":1", 1),
            "line 2: its moves do not lead",
        ),
        (usual(), true, text.replacen("\"players\":[0,1]", "\"players\":[7,1]", 1), "out of order"),
        (usual(), true, "notes\n".into(), "not the trace of a match"),
    ] {
        fs::write(&path, &contents).unwrap();
        let error = tournament.with_trace(&path, resumes).run().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
        assert!(fs::read_to_string(&path).unwrap() == contents);
    }
}
