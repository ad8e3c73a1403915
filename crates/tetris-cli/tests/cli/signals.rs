//! Jobs that are stopped, killed, suspended or run twice at once.

use std::{process::Command, thread::sleep, time::Duration};

use serde_json::{Value, json};

use crate::{
    Desk,
    background::{Background, has_ended, wait_until},
    binary,
    versus::{on_suggest, versus},
};

/// Starts a command whose agent is `bot.sh`, in place of the word `BOT`.
fn start_with_bot(desk: &Desk, line: &str) -> Background {
    let words = line.split(' ').map(|word| if word == "BOT" { "tbp:sh bot.sh" } else { word });
    Background::start(desk.command("").args(words))
}

/// A bot that never answers `suggest`, nor ends by itself. It lists its processes in `started`.
fn hanging_bot() -> String {
    let hang = "sleep 600 & echo $$ $! >> started; wait";
    format!("trap '' HUP TERM\n{}\nsleep 600", on_suggest(hang))
}

#[test]
fn a_search_saves_when_its_terminal_closes_unless_that_is_to_be_ignored() {
    let desk = Desk::new();
    // The tests themselves may have been started with the signal ignored.
    let solve = |launcher: &[&str], folder: &str| {
        let mut command = Command::new(launcher[0]);
        command.args(&launcher[1..]).arg(binary()).current_dir(desk.0.path());
        command.args(["solve", "--game", "hatetris", "--width", "100k", "--out", folder]);
        let mut search = Background::start(&mut command);
        wait_until("it has begun", || !desk.read(&format!("{folder}/best.txt")).is_empty());
        search.signal("HUP");
        search
    };
    assert!(solve(&["env", "--default-signal=HUP"], "closed").finish().status.success());
    assert!(!desk.read("closed/beam").is_empty());

    let mut search = solve(&["nohup"], "detached");
    sleep(Duration::from_millis(500));
    assert!(search.is_running());
}

#[test]
fn a_trace_takes_one_process_at_a_time() {
    let desk = Desk::new();
    let long_match = "versus dt-20 lee --nodes 1 --games 1M --threads 1 --trace match";
    let long_game = "eval dt-20 --games 1000 --threads 1 --trace game";
    for (line, file, second) in [
        (long_match, "match", "versus dt-20 lee --nodes 1 --games 2 --trace match --resume"),
        (long_game, "game", "eval lame --trace game"),
    ] {
        let mut first = Background::start(&mut desk.command(line));
        wait_until("it has begun", || !desk.read(file).is_empty());
        first.signal("STOP");
        desk.refuses(second, 1, "another process is writing");
    }
}

#[test]
fn an_experiment_takes_one_process_at_a_time() {
    let desk = Desk::new();
    desk.write("e.toml", "[variants.long]\ngenerations = 100000");
    let _first = Background::start(&mut desk.command("experiment e.toml --out out --threads 1"));
    wait_until("it has begun", || !desk.read("out/experiment.toml").is_empty());
    desk.refuses("experiment --resume out", 1, "another process");
}

#[test]
fn a_match_that_is_killed_before_its_first_pair_can_be_resumed() {
    let desk = Desk::new();
    desk.write("bot.sh", hanging_bot());
    let line = "versus BOT lee --games 2 --think 0ms --rules rounds=2 --trace match";
    let mut referee = start_with_bot(&desk, line);
    wait_until("the bot is asked", || !desk.read("started").is_empty());
    referee.signal("KILL");
    referee.finish();
    desk.write("bot.sh", format!("exec '{}' bot lee", binary()));
    let resumed = versus(&desk, "tbp:sh bot.sh", "--rules rounds=2 --trace match --resume");
    assert_eq!(resumed["draws"], 2);
}

#[test]
fn no_bot_outlives_its_referee_and_one_signal_ends_a_wait() {
    for (line, signal) in [
        ("versus BOT lee --patience 50m", "KILL"),
        ("versus BOT lee --patience 50m", "TERM"),
        ("versus BOT lee --patience 50m", "INT"),
        ("eval BOT", "KILL"),
    ] {
        let desk = Desk::new();
        desk.write("bot.sh", hanging_bot());
        let mut referee = start_with_bot(&desk, &format!("{line} --threads 1"));
        wait_until("the bot hangs", || !desk.read("started").is_empty());
        referee.signal(signal);
        assert!(referee.finish().stdout.is_empty());
        let started = desk.read_text("started");
        wait_until("the bot has ended", || started.split_whitespace().all(has_ended));
    }
}

#[test]
fn a_bot_is_told_to_stop_and_quit_and_has_time_to_save() {
    let desk = Desk::new();
    let bot = format!("tee -a heard | '{}' bot lee\nsleep 0.2\necho done >> saved", binary());
    desk.write("bot.sh", bot);
    versus(&desk, "tbp:sh bot.sh", "--rules rounds=2 --threads 1");
    assert_eq!(desk.read_text("saved"), "done\ndone\n");
    let farewell = "{\"type\":\"stop\"}\n{\"type\":\"quit\"}\n";
    assert_eq!(desk.read_text("heard").matches(farewell).count(), 2);
}

#[test]
fn a_suspended_referee_blames_no_bot() {
    let desk = Desk::new();
    // The bot holds back its first answer until the referee has been suspended and woken.
    let hold_back = "echo > asked; while [ ! -e woken ]; do sleep 0.01; done";
    let filter = format!(
        r#"while read -r line; do case $line in *suggestion*) {hold_back};; esac; echo "$line"; done"#
    );
    desk.write("bot.sh", format!("'{}' bot lee | {filter}", binary()));
    let line = "versus BOT lee --games 2 --think 0ms --rules rounds=2 --patience 3s --json";
    let mut referee = start_with_bot(&desk, line);
    wait_until("the bot is asked", || !desk.read("asked").is_empty());
    referee.signal("STOP");
    sleep(Duration::from_millis(3200));
    referee.signal("CONT");
    desk.write("woken", "");
    let result: Value = serde_json::from_slice(&referee.finish().stdout).unwrap();
    assert_eq!((&result["forfeits"], &result["draws"]), (&json!([0, 0]), &json!(2)));
}

#[test]
fn running_out_of_file_descriptors_is_an_error_and_no_forfeit() {
    let desk = Desk::new();
    desk.write("bot.sh", format!("exec '{}' bot lee", binary()));
    for line in [
        "versus 'tbp:sh bot.sh' 'tbp:sh bot.sh' --rules rounds=9",
        "eval 'tbp:sh bot.sh' --max-pieces 9",
    ] {
        let script = format!("ulimit -n 20; exec '{}' {line} --games 16 --threads 8", binary());
        let mut shell = Command::new("sh");
        let output = shell.args(["-c", &script]).current_dir(desk.0.path()).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && stderr.contains("open files"),
            "{line}: {stderr}"
        );
    }
}
