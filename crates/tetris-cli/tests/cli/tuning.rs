//! `tetris tune`, on our own bot with weights from a template.

use std::process::Output;

use serde_json::Value;

use crate::{Desk, binary};

const TEMPLATE: &str = "[weights]\nholes = {holes}\nlanding-height = -1\nrow-transitions = -1\n";
const FILE: &str = "template = 'weights.toml'\nthink = '0ms'\npopulation = 4\ngames = 1\n\
    max-pieces = 80\nclosing-games = 10\niterations = 8\n\
    [parameters]\nholes = { start = 4, min = -20, max = 5, step = 8 }\n";

fn desk_with(settings: &str) -> Desk {
    let desk = Desk::new();
    desk.write("weights.toml", TEMPLATE);
    desk.write("tune.toml", format!("{settings}\n{FILE}"));
    desk
}

fn tune(desk: &Desk, flags: &str, bot: &str) -> Output {
    desk.command(&format!("tune {flags} --json --bot")).arg(bot).output().unwrap()
}

fn our_bot() -> String {
    format!("tbp:'{}' bot {{config}}", binary())
}

#[track_caller]
fn tuned(desk: &Desk, flags: &str) -> Value {
    let output = tune(desk, flags, &our_bot());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
fn refused(desk: &Desk, flags: &str, bot: &str, cause: &str) {
    let output = tune(desk, flags, bot);
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && message.contains(cause), "{message}");
}

#[test]
fn each_method_mends_a_weight_of_the_wrong_sign() {
    for settings in ["", "method = 'cma'\nopponents = ['start']", "objective = 'attack'"] {
        let result = tuned(&desk_with(settings), "tune.toml --out out");
        assert!(result["values"]["holes"].as_f64().unwrap() < 0.0, "{settings}: {result}");
        assert!(result["win_rate"]["mean"].as_f64().unwrap() > 0.7, "{settings}: {result}");
    }
}

#[test]
fn a_resumed_tuning_equals_an_unbroken_one_and_keeps_its_settings() {
    let desk = desk_with("");
    tuned(&desk, "tune.toml --out whole");
    desk.write("short.toml", FILE.replace("iterations = 8", "iterations = 3"));
    tuned(&desk, "short.toml --out parts");
    refused(&desk, "tune.toml --out parts", &our_bot(), "already holds a tuning");
    refused(&desk, "--resume parts", &format!("{} --think 1ms", our_bot()), "the bot's command");
    desk.write("parts/tune.toml", FILE.replace("max = 5", "max = 30"));
    refused(&desk, "--resume parts", &our_bot(), "parameters.holes");

    desk.write("parts/tune.toml", FILE);
    tuned(&desk, "--resume parts");
    assert_eq!(desk.read_text("parts/history.csv"), desk.read_text("whole/history.csv"));
}

#[test]
fn a_value_stays_within_its_argument() {
    let desk = Desk::new();
    desk.write(
        "tune.toml",
        FILE.replace("template = 'weights.toml'", "").replace("= 8\n", "= 1\n"),
    );
    desk.write("bot.sh", format!("echo \"$#:$1\" >> heard\nexec '{}' bot lee", binary()));
    assert!(tune(&desk, "tune.toml --out one", "tbp:sh bot.sh 'a {holes}; b'").status.success());
    assert!(tune(&desk, "tune.toml --out two", "tbp:sh bot.sh").status.success());
    let heard = desk.read_text("heard");
    assert!(heard.lines().all(|line| line.starts_with("1:")), "{heard}");
    assert!(heard.contains("1:a 4; b\n") && heard.contains("1:--holes=4\n"), "{heard}");
}

#[test]
fn a_faulty_file_or_command_is_refused_and_leaves_no_tuning() {
    for (settings, cause) in [
        ("command = 'touch made'", "never read from a file"),
        ("opponents = ['tbp:touch made']", "never read from a file"),
        ("opponents = ['duelsit']", "duelist"),
        ("methd = 'cma'", "did you mean \"method\""),
        ("garbage = 1", "only for the solo games"),
    ] {
        let desk = desk_with(settings);
        refused(&desk, "tune.toml --out out", &our_bot(), cause);
        assert!(!desk.0.path().join("made").exists() && !desk.0.path().join("out").exists());
    }
    let desk = desk_with("");
    refused(&desk, "tune.toml --out out", "tbp:./bot {config} {hole}", "did you mean \"holes\"");
    refused(&desk, "tune.toml --out out", "tbp:false {config}", "cannot play with holes = 4");
    tuned(&desk, "tune.toml --out out");
}
