//! Runs repeat exactly, resume exactly, and refuse what would harm them.

use std::{fs, ops::ControlFlow, path::Path};

use tempfile::{TempDir, tempdir};
use tetris_agents::{Brain, Kernel};
use tetris_train::*;

const NO_CHANGES: [(&str, &str); 0] = [];

/// Each built-in recipe, cut down to a moment's work.
fn small(name: &str) -> Recipe {
    let recipe = Recipe::find(name).unwrap();
    let small = [
        ("generations", "6"),
        ("game.size", "6x8"),
        ("optimizer.population", "12"),
        ("optimizer.elites", "1"),
        ("fitness.games", "3"),
        ("fitness.max-pieces", "300"),
        ("fitness.budget", "10000"),
        ("learner.boards", "600"),
        ("validation.games", "6"),
        ("validation.max-pieces", "300"),
        ("validation.budget", "10000"),
        ("validation.every", "2"),
        ("game.nodes", "100"),
        ("game.beam", "3"),
        ("learner.rounds", "2"),
        ("learner.searches", "2"),
        ("learner.moves", "40"),
        ("learner.width", "8"),
    ];
    let has = |key: &str| recipe.settings().iter().any(|(known, _)| known == key);
    recipe.with(small.into_iter().filter(|(key, _)| has(key))).unwrap()
}

fn finish(trainer: Result<Trainer, TrainError>) -> Run {
    trainer.unwrap().train(|_| ControlFlow::Continue(())).unwrap()
}

fn trained(recipe: Recipe) -> TempDir {
    let folder = tempdir().unwrap();
    finish(Trainer::start(recipe, Some(folder.path())));
    folder
}

fn files(folder: &Path) -> [Vec<u8>; 5] {
    ["best.brain", "history.csv", "checkpoint", "recipe.toml", "fitness.svg"]
        .map(|name| fs::read(folder.join(name)).unwrap())
}

fn refusal(trainer: Result<Trainer, TrainError>) -> String {
    trainer.err().expect("it should be refused").to_string()
}

#[test]
fn threads_kernels_and_resuming_change_no_byte() {
    for name in Recipe::names() {
        let whole = trained(small(name));
        let parts = tempdir().unwrap();
        let threads = rayon::ThreadPoolBuilder::new().num_threads(1);
        let half = small(name).with([("generations", "3")]).unwrap();
        let first = Trainer::start(half, Some(parts.path()))
            .map(|trainer| trainer.with_kernel(Kernel::PORTABLE));
        threads.build().unwrap().install(|| finish(first));
        finish(Trainer::resume(parts.path(), [("generations", "6")]));
        assert!(files(whole.path()) == files(parts.path()), "{name}");
    }
}

#[test]
fn the_stored_recipe_repeats_the_run_without_the_files_that_it_named() {
    let elsewhere = tempdir().unwrap();
    let path = elsewhere.path().join("mine.brain");
    Brain::find("lame").unwrap().save(&path).unwrap();
    let brain = path.to_str().unwrap();
    let seed = u64::MAX.to_string();
    let changes = [("start", brain), ("pieces", &format!("adversary:10:{brain}")), ("seed", &seed)];
    let first = trained(small("genetic").with(changes).unwrap());
    drop(elsewhere);
    let second = trained(Recipe::load(first.path()).unwrap());
    assert!(files(first.path()) == files(second.path()));
}

#[test]
fn a_folder_with_only_its_recipe_resumes_from_the_start() {
    let whole = trained(small("cem"));
    let bare = tempdir().unwrap();
    fs::copy(whole.path().join("recipe.toml"), bare.path().join("recipe.toml")).unwrap();
    finish(Trainer::resume(bare.path(), NO_CHANGES));
    assert!(files(whole.path()) == files(bare.path()));
}

#[test]
fn the_kept_brain_is_the_best_in_validation_not_the_last() {
    let folder = trained(small("genetic").with([("generations", "40"), ("every", "1")]).unwrap());
    let run = Run::open(folder.path()).unwrap();
    let best = run.history().iter().filter_map(Generation::validation).fold(0.0, f64::max);
    let (brain, generation) = run.kept().unwrap();
    assert_eq!(
        (generation.validation(), brain),
        (Some(best), &Brain::load(folder.path()).unwrap())
    );
    assert!(run.history().iter().any(|generation| !generation.is_kept()));
    assert!(best > 2.0 * run.history()[0].mean());
}

#[test]
fn damage_and_conflict_are_errors_and_harm_nothing() {
    let folder = trained(small("cma"));
    let path = folder.path();
    let before = files(folder.path());
    assert!(refusal(Trainer::start(small("cma"), Some(path))).contains("already holds a run"));
    let conflict = refusal(Trainer::resume(path, [("population", "14"), ("generations", "9")]));
    assert!(conflict.ends_with("optimizer.population was 12 and is now 14"), "{conflict}");
    assert!(
        refusal(Trainer::resume(path, [("generations", "2")])).contains("6 generations already")
    );
    let holder = Trainer::resume(path, NO_CHANGES).unwrap();
    assert!(refusal(Trainer::resume(path, NO_CHANGES)).contains("another process"));
    drop(holder);

    let checkpoint = path.join("checkpoint");
    fs::write(&checkpoint, &before[2][..100]).unwrap();
    assert!(refusal(Trainer::resume(path, NO_CHANGES)).contains("this checkpoint is damaged"));
    fs::remove_file(&checkpoint).unwrap();
    assert!(refusal(Trainer::resume(path, NO_CHANGES)).contains("is missing"));
    fs::write(&checkpoint, &before[2]).unwrap();
    assert!(files(path) == before);
}

#[test]
fn saturation_is_reported_once_with_advice() {
    let recipe = small("genetic").with([("start", "genetic"), ("max-pieces", "4")]).unwrap();
    let folder = tempdir().unwrap();
    let mut warnings = Vec::new();
    let trainer = Trainer::start(recipe, Some(folder.path())).unwrap();
    let report = |event: Event<'_>| {
        if let Event::Saturated { advice, .. } = event {
            warnings.push(advice.to_owned());
        }
        ControlFlow::Continue(())
    };
    trainer.train(report).unwrap();
    assert!(matches!(&warnings[..], [advice] if advice.contains("fitness.max-pieces")));
}

#[test]
fn a_time_limit_ends_an_endless_run_at_a_checkpoint() {
    let recipe = small("genetic").with([("generations", "forever")]).unwrap();
    let folder = tempdir().unwrap();
    let run = finish(
        Trainer::start(recipe, Some(folder.path())).map(|t| t.with_time_limit(Default::default())),
    );
    assert_eq!((run.history().len(), run.is_finished()), (1, false));
    assert_eq!(Run::open(folder.path()).unwrap().history(), run.history());
}

#[test]
fn any_optimizer_can_train_on_the_splitting_estimate() {
    let text = "base = 'cma'\ngenerations = 2\nstart = 'dt-20'\n[game]\nsize = '10x20'\n\
        [optimizer]\nkind = 'es'\npopulation = 2\n[fitness]\nmeasure = 'splitting'\nbudget = 3e5\n\
        [validation]\nmeasure = 'splitting'\nbudget = '300k'";
    let run = Run::open(trained(Recipe::from_toml(text).unwrap()).path()).unwrap();
    assert!(run.history()[1].best() > 1e6);
}

#[test]
fn bad_recipes_name_their_fault() {
    assert!(
        Recipe::find("genetik").unwrap_err().to_string().ends_with("did you mean \"genetic\"?")
    );
    for (text, message) in [
        (
            "[optimizer]\npopulaton = 5",
            "optimizer.populaton: unknown setting; did you mean \"population\"?",
        ),
        ("population = 5", "it belongs under [optimizer]"),
        ("[optimizer]\npopulation = 1e9", "the limits are 2 and 100,000"),
        ("[brain]\nfeatures = ['hole']", "did you mean \"holes\"?"),
        ("[brain]\nfeatures = ['holes', 'Holes']", "holes is given twice"),
        ("[game]\nsize = '20x10'", "boards run from 4x4 to 16x40"),
        ("[game]\npieces = 'adversary:101'", "from 0 to 100"),
        ("version = 2", "format version 2"),
    ] {
        let error = Recipe::from_toml(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_name_stays_text_in_the_chart() {
    let folder = trained(small("genetic").with([("name", "<script>&")]).unwrap());
    let chart = fs::read_to_string(folder.path().join("fitness.svg")).unwrap();
    assert!(chart.contains("&lt;script&gt;&amp;") && !chart.contains("<script"));
}

#[test]
fn a_run_by_duels_keeps_its_champions_across_a_resume() {
    let changes =
        [("fitness.measure", "wins"), ("validation.measure", "wins"), ("population", "4")];
    let unopposed = small("versus").with(changes).unwrap();
    let folder = tempdir().unwrap();
    assert!(
        refusal(Trainer::start(unopposed.clone(), Some(folder.path())))
            .contains("validation.opponent")
    );
    let recipe = unopposed.with([("validation.opponent", "lame"), ("generations", "8")]).unwrap();
    let whole = trained(recipe.clone());
    let parts = trained(recipe.with([("generations", "6")]).unwrap());
    let run = finish(Trainer::resume(parts.path(), [("generations", "8")]));
    assert!(files(whole.path()) == files(parts.path()));
    assert!(run.history()[7].validation() > Some(0.5) && run.history()[7].mean() < 1.0);
}
