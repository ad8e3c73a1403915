//! The closing summary of a run.

use anyhow::Result;
use serde_json::{Value, json};
use tetris_agents::Brain;
use tetris_arena::{Ability, Objective};
use tetris_text::{counted, rounded};
use tetris_train::{Generation, Recipe, Run, WinRate};

use super::{
    closing_test::{ClosingTest, NamedScore},
    command,
};
use crate::{
    output::{merged, row, say, score_json, table},
    shell,
};

/// What to say of a test that `--time` has cut short.
pub(super) fn warning(test: &ClosingTest) -> Option<&'static str> {
    if !test.is_cut_short {
        None
    } else if test.scores.is_empty() {
        Some("--time left no room to score the kept brain on fresh games")
    } else {
        Some("--time cut the closing test short, so its scores are rough and may be far too low")
    }
}

/// The fields that tell how good the kept brain is.
pub(super) fn json(run: &Run, test: &ClosingTest) -> Value {
    let kept = run.kept().map(|(_, generation)| generation);
    let stage =
        |stage: &NamedScore| merged([json!({"name": stage.name}), score_json(&stage.results)]);
    let validation = |score| json!({"score": score, "unit": run.recipe().validation_unit()});
    let wins = |wins: &WinRate| {
        json!({
            "opponent": wins.opponent,
            "games": wins.duels,
            "win_rate": {"mean": wins.mean, "low": wins.low, "high": wins.high},
        })
    };
    json!({
        "kept_generation": kept.map(Generation::number),
        "validation": kept.and_then(Generation::validation).map(validation),
        "test_cut_short": test.is_cut_short,
        "score": test.scores.first().map(|kept| score_json(&kept.results)),
        "lame": test.scores.get(1).map(|lame| score_json(&lame.results)),
        "stages": Value::from_iter(test.scores.iter().skip(2).map(stage)),
        "duels": test.wins.as_ref().map(wins),
    })
}

pub(super) fn print(run: &Run, test: &ClosingTest) -> Result<()> {
    let recipe = run.recipe();
    if let Some((_, generation)) = run.kept() {
        print_kept(run, generation)?;
        if let Some(score) = generation.validation().filter(|_| test.is_cut_short) {
            say!(
                "Its validation score, on the games that it was chosen by, is {} {}.",
                rounded(score),
                recipe.validation_unit()
            );
        }
    }
    if !test.scores.is_empty() {
        let games = if test.is_cut_short { "a few fresh games" } else { "fresh games" };
        say!("\nOn {games} ({}), with 95% intervals:", recipe.setup());
        say!("{}", scores_table(recipe, &test.scores));
    }
    if let Some(wins) = &test.wins {
        let [mean, low, high] = [wins.mean, wins.low, wins.high].map(|share| 100.0 * share);
        say!(
            "Its win rate against {} is {mean:.1}% ({low:.1} to {high:.1}) in {}, with a draw as half.",
            wins.opponent,
            counted(wins.duels, "duel")
        );
    }
    print_next_commands(run)
}

fn print_kept(run: &Run, kept: &Generation) -> Result<()> {
    let file = run.folder().join(Brain::IN_RUN);
    say!(
        "Kept {}, from generation {}; fitness.svg beside it charts the run.",
        file.display(),
        kept.number()
    );
    let is_untried = |each: &&Generation| !each.is_kept() && each.validation().is_none();
    let untried = run.history().iter().rev().take_while(is_untried).count();
    if untried > 0 {
        say!("Generations since the last validation: {untried}. They are saved for --resume.");
    }
    Ok(())
}

fn scores_table(recipe: &Recipe, scores: &[NamedScore]) -> String {
    let mut shown = vec![Objective::Pieces, Objective::Lines];
    if recipe.setup().description().can(Ability::Duels) {
        // Without an opponent, even weak bots last until the cap. Only their attack tells them apart.
        shown.push(Objective::Attack);
    }
    if !shown.contains(&recipe.objective()) {
        shown.push(recipe.objective());
    }
    let mut head = row![""];
    head.extend(shown.iter().map(|objective| objective.unit().into()));
    let mut rows = vec![head];
    for NamedScore { name, results } in scores {
        let mut cells = row![format!("  {name}")];
        cells.extend(shown.iter().map(|objective| objective.of(results).to_string()));
        cells.push(results.score().method());
        rows.push(cells);
    }
    table("llllll", &rows)
}

fn print_next_commands(run: &Run) -> Result<()> {
    let program = shell::program();
    let folder = shell::argument(run.folder());
    say!("\nTry next:");
    if run.kept().is_some() {
        say!("  {program} eval {folder}");
    }
    let mut resume = format!("{} --resume {folder}", command(run.recipe()));
    if run.is_finished() {
        resume += &format!(" --generations {}", 2 * run.history().len());
    }
    say!("  {program} {resume}");
    Ok(())
}
