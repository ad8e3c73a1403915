//! `evolve`, also when it is interrupted or killed.

use std::process::{Child, Stdio};

use crate::{Desk, SMALL};

/// Starts a run, and returns once it has saved a few generations.
fn under_way(desk: &Desk, line: &str, folder: &str) -> Child {
    let mut child = desk.command(line).stdout(Stdio::piped()).spawn().unwrap();
    while desk.read(&format!("{folder}/history.csv")).len() < 150 {
        assert!(child.try_wait().unwrap().is_none(), "it ended early");
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child
}

#[test]
fn the_summary_scores_the_brain_and_suggests_commands_that_work() {
    let desk = Desk::new();
    let summary = desk.text(&format!("{SMALL} --generations 5"));
    assert!(summary.contains("kept brain") && summary.contains("lame"), "{summary}");
    let next: Vec<&str> =
        summary.lines().filter_map(|line| line.strip_prefix("  tetris ")).collect();
    assert_eq!(next, ["eval runs/genetic-1", "evolve --resume runs/genetic-1 --generations 10"]);
    assert!(
        desk.text(next[0]).contains("played out")
            && desk.text(next[1]).contains("Finished 10 generations")
    );
    desk.refuses("evolve --out runs/genetic-1", 1, "already holds a run");
}

#[test]
fn a_killed_run_resumes_to_the_same_bytes() {
    let desk = Desk::new();
    let mut child = under_way(
        &desk,
        &format!("{SMALL} --generations forever --threads 1 --out killed"),
        "killed",
    );
    child.kill().unwrap();
    child.wait().unwrap();
    let all = desk.read("killed/history.csv").split(|&byte| byte == b'\n').count() + 5;
    desk.text(&format!("evolve --resume killed --generations {all} --kernel portable"));
    desk.text(&format!("{SMALL} --generations {all} --threads 2 --out whole"));
    for file in ["best.brain", "history.csv"] {
        assert_eq!(desk.read(&format!("killed/{file}")), desk.read(&format!("whole/{file}")));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_cleanly_and_a_second_process_is_refused() {
    let desk = Desk::new();
    let child = under_way(&desk, &format!("{SMALL} --generations forever --out run"), "run");
    desk.refuses("evolve --resume run", 1, "another process is training in run");
    let interrupt = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    let output = child.wait_with_output().unwrap();
    let summary = String::from_utf8(output.stdout).unwrap();
    assert!(
        output.status.success() && summary.ends_with("tetris evolve --resume run\n"),
        "{summary}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_leaves_the_last_checkpoint_whole() {
    let desk = Desk::new();
    desk.text(&format!("{SMALL} --generations 2 --out run"));
    let before = desk.read("run/checkpoint");
    std::os::unix::fs::symlink("/dev/full", desk.0.path().join("run/.checkpoint.tmp")).unwrap();
    let resume = "evolve --resume run --generations 3";
    desk.refuses(resume, 1, "cannot write run/checkpoint: No space left on device");
    assert_eq!(desk.read("run/checkpoint"), before);
    assert!(desk.text(resume).contains("Finished 3 generations"));
}

#[test]
fn flags_and_recipes_that_do_not_fit_are_refused_before_anything_is_written() {
    let desk = Desk::new();
    desk.refuses("learn contour --games 4", 1, "--games does not apply to contour");
    desk.refuses("learn valuenet --pieces only:O", 1, "--set validation.measure=lines");
    desk.refuses("evolve cma --set stages=O:10", 1, "--set fitness.measure=lines");
    assert!(!desk.0.path().join("runs").exists());

    let summary = desk.text(&format!(
        r#"{SMALL} --generations 5 --out run --set every=9 --set features=["holes"]"#
    ));
    assert!(summary.contains("since the last validation: 1."), "{summary}");
    desk.write(
        "other.toml",
        String::from_utf8(desk.read("run/recipe.toml"))
            .unwrap()
            .replace("population = 30", "population = 31"),
    );
    desk.refuses("evolve other.toml --resume run", 1, "optimizer.population was 30 and is now 31");
}

#[test]
fn a_run_resumes_without_the_file_of_its_starting_brain() {
    let desk = Desk::new();
    desk.write("mine.toml", "[weights]\nholes = -1");
    desk.text(&format!("{SMALL} --generations 1 --start mine.toml --out run"));
    std::fs::remove_file(desk.0.path().join("run/start.brain")).unwrap();
    assert!(desk.text("evolve --resume run --generations 2").contains("Finished 2 generations"));
}

#[test]
fn a_time_limit_also_ends_a_generation_that_would_take_hours() {
    let endless =
        "evolve --pieces only:O --start genetic --max-pieces 1T --population 4 --time 1ms";
    assert!(Desk::new().text(endless).contains("generation 1 was abandoned"));
}

#[test]
fn a_report_takes_a_budget_shows_a_typical_game_and_replaces_only_a_report() {
    let desk = Desk::new();
    desk.text(&format!("{SMALL} --generations 3 --out run"));
    desk.text("report run --budget 10k");
    desk.text("report run --games 7");
    let html = String::from_utf8(desk.read("run/report.html")).unwrap();
    let traced = desk.text("eval run --games 31 --trace moves");
    let moves = String::from_utf8(desk.read("moves")).unwrap();
    let mut lengths: Vec<_> =
        (0..31).map(|game| moves.matches(&format!("\"game\":{game},")).count()).collect();
    lengths.sort_unstable();
    let typical = format!("lost after {} pieces", lengths[15]);
    assert!(html.contains("7 games played out") && html.contains(&typical), "{traced}");

    desk.write("run/report.html", "mine");
    desk.refuses("report run", 1, "is not a report");
    desk.text("report run --games 2 --out other.html");
    assert!(desk.read("run/report.html") == b"mine" && !desk.read("other.html").is_empty());
}

#[test]
fn a_closing_test_that_time_cuts_short_says_so_and_gives_the_validation_score() {
    // Training is of four moves, and the full test of thousands that each take long.
    let brief = "--set validation.games=1 --set validation.max-pieces=1 --games 1 --max-pieces 1";
    let line =
        format!("evolve versus --nodes 500k --population 4 --generations 1 {brief} --time 1s");
    let text = Desk::new().text(&line);
    assert!(text.contains("Warning: --time") && text.contains("Its validation score"), "{text}");
}

#[test]
fn a_run_that_trains_by_wins_closes_with_a_win_rate() {
    let desk = Desk::new();
    let brief = "--population 4 --generations 1 --games 1 --nodes 200 --set validation.games=1";
    let wins = "--set fitness.measure=wins --set fitness.opponent=random";
    let summary = desk.json(&format!("evolve versus {brief} {wins} --out run"));
    let duels = &summary["duels"];
    assert!(duels["opponent"] == "random" && duels["games"] == 40, "{summary}");
    // Wilson's interval for 40 wins of 40.
    let low = duels["win_rate"]["low"].as_f64().unwrap();
    assert!(duels["win_rate"]["mean"] == 1.0 && (low - 0.9124).abs() < 1e-4, "{duels}");
    assert!(desk.text("evolve --resume run").contains("win rate against random is 100.0%"));
}
