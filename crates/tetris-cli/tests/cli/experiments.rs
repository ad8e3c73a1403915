//! `tetris experiment`.

use std::{process::Stdio, thread::sleep, time::Duration};

use crate::Desk;

const PAGE: &str = include_str!("../../../../docs/experiments.md");

fn text(desk: &Desk, file: &str) -> String {
    String::from_utf8(desk.read(file)).unwrap()
}

#[test]
fn the_walk_through_gives_the_same_tables_when_it_is_killed_and_resumed() {
    let desk = Desk::new();
    desk.walk_through(PAGE);
    let table = text(&desk, "runs/methods/table.txt");
    assert!(PAGE.contains(&table), "{table}");

    let mut child =
        desk.command("experiment methods.toml --out killed").stdout(Stdio::null()).spawn().unwrap();
    while desk.read("killed/1-cem/seed-1/history.csv").is_empty() {
        sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(desk.read("killed/table.txt").is_empty());
    desk.refuses("experiment methods.toml --out killed", 1, "--resume");
    desk.text("experiment --resume killed --threads 1");
    for file in
        ["table.txt", "table.csv", "table.md", "table.tex", "runs.csv", "curves.svg", "report.html"]
    {
        assert_eq!(
            text(&desk, &format!("killed/{file}")),
            text(&desk, &format!("runs/methods/{file}"))
        );
    }
}

#[test]
fn names_stay_text_in_every_format() {
    let desk = Desk::new();
    let shared = "name = '<b>'\nseeds = 2\ntest.games = 3\n[recipe]\nsize = '4x4'\ngenerations = 1";
    desk.write(
        "e.toml",
        format!("{shared}\n[variants.'=A1,\"<i>|../_%']\n[grid]\npopulation = [4, 6]"),
    );
    let found = desk.json("experiment e.toml --out out");
    assert_eq!(found["variants"][1]["name"], "=A1,\"<i>|../_% population=6");
    for (file, escaped) in [
        ("table.csv", "\n\"'=A1,\"\"<i>|../_% population=4\",2,"),
        ("table.md", r#"| =A1,"\<i\>\|../\_% population=4 |"#),
        ("table.tex", r#"=A1,"\textless{}i\textgreater{}\textbar{}../\_\% population=4 &"#),
        ("report.html", "<h1>&lt;b&gt;</h1>"),
        ("curves.svg", "&lt;i&gt;"),
    ] {
        assert!(text(&desk, &format!("out/{file}")).contains(escaped), "{file}");
    }
    assert!(!text(&desk, "out/report.html").contains("<i>"));
}

#[test]
fn a_faulty_file_is_refused_before_anything_is_written() {
    let desk = Desk::new();
    for (contents, cause) in [
        ("", "write [variants.NAME]"),
        ("[variants.a]\n[variants.b]\nbase = 'cmaa'", "variant \"b\": unknown recipe"),
        ("[variants.a]\ngenerations = 'forever'", "must end"),
        ("[variants.a]\nseed = 3", "set seeds and first-seed"),
        ("variants = ['cem']", "write a table for each"),
        ("[grid]\npopulation = 5", "write a list"),
        (&format!("[grid]\npopulation = {:?}", Vec::from_iter(4..1004)), "there are 1,000"),
        (
            "test.objective = 'attack'\n[variants.a]\nsize = '4x4'\ngenerations = 1",
            "test.objective: the research game has no attack",
        ),
        ("seed = 5\n[variants.a]", "did you mean \"seeds\"?"),
    ] {
        desk.write("e.toml", contents);
        desk.refuses("experiment e.toml --out out", 1, cause);
    }
    desk.refuses("experiment --resume out", 1, "holds no experiment");
    assert!(!desk.0.path().join("out").exists());
}

#[test]
fn a_fixed_agent_is_tested_on_the_same_games_and_kept_with_the_folder() {
    let desk = Desk::new();
    desk.write("mine.toml", "[weights]\nholes = -4\nlanding-height = -1");
    let shared =
        "seeds = 2\ntest.games = 5\n[recipe]\nsize = '6x6'\ngenerations = 2\n[variants.cem]";
    desk.write("e.toml", format!("{shared}\n[agents]\nmine = 'mine.toml'\nagain = 'mine.toml'"));
    let found = desk.json("experiment e.toml --out out");
    let [_, mine, again] = &found["variants"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!(mine["runs"], again["runs"]);
    let curves = text(&desk, "out/curves.csv");
    assert!(curves.contains("\n\"mine\",1,0,"), "{curves}");
    assert!(curves.lines().skip(1).all(|line| line.ends_with(",pieces")), "{curves}");

    desk.write("mine.toml", "[weights]\nholes = 4");
    assert_eq!(desk.json("experiment --resume out"), found);
    desk.write("e.toml", format!("{shared}\n[agents]\nmine = 'duelist'"));
    desk.refuses("experiment e.toml --out other", 1, "mine");
}
