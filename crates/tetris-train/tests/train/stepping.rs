//! Training without a folder, and the journal that a folder keeps between checkpoints.

use std::{fs, ops::ControlFlow, path::Path, sync::Arc};

use tetris_sim::Monitor;
use tetris_train::{Event, Progress, Recipe, Run, Trainer, Training, Workforce, work};

fn tiny(generations: u64) -> Recipe {
    let changes = [("size", "4x4"), ("population", "4"), ("validation.games", "2")];
    let recipe = Recipe::find("genetic").unwrap().with(changes).unwrap();
    recipe.with([("generations", generations.to_string())]).unwrap()
}

pub(crate) fn finished(mut progress: Progress) -> Progress {
    let mut training = Training::new(&progress).unwrap();
    while !progress.is_finished() {
        progress.add(&training.step().unwrap());
    }
    progress
}

/// Trains in `folder`, and calls `look` with each generation's number once it is saved.
fn train(recipe: Recipe, folder: &Path, mut look: impl FnMut(u64)) -> Run {
    let report = |event: Event<'_>| {
        if let Event::Generation { generation, .. } = event {
            look(generation.number());
        }
        ControlFlow::Continue(())
    };
    Trainer::start(recipe, Some(folder)).unwrap().train(report).unwrap()
}

#[test]
fn steps_give_the_checkpoint_that_a_folder_gets_also_across_a_failure() {
    let folder = tempfile::tempdir().unwrap();
    train(tiny(6), folder.path(), |_| {});

    let mut progress = Progress::new(tiny(6));
    let mut training = Training::new(&progress).unwrap();
    progress.add(&training.step().unwrap());
    let stopped = Monitor::default();
    stopped.stop();
    let mut training = training.with_monitor(stopped);
    assert!(training.step().is_err());
    progress.add(&training.with_monitor(Monitor::default()).step().unwrap());
    let progress = finished(Progress::from_bytes(&progress.to_bytes()).unwrap());
    assert_eq!(progress.to_bytes(), fs::read(folder.path().join("checkpoint")).unwrap());
}

/// Answers jobs on the spot.
pub(crate) struct Here {
    pub(crate) validates: bool,
}

impl Workforce for Here {
    fn workers(&self) -> usize {
        3
    }

    fn run(&self, jobs: Vec<Vec<u8>>, _: &Monitor) -> Result<Vec<Vec<u8>>, String> {
        Ok(jobs.iter().map(|job| work(job, Monitor::default()).unwrap()).collect())
    }

    fn validates(&self) -> bool {
        self.validates
    }
}

#[test]
fn jobs_give_the_same_run_with_validation_among_them_or_not() {
    for validates in [false, true] {
        let mut progress = Progress::new(tiny(3));
        let training = Training::new(&progress).unwrap();
        let mut training = training.with_workforce(Arc::new(Here { validates }));
        (0..3).for_each(|_| progress.add(&training.step().unwrap()));
        assert_eq!(progress.to_bytes(), finished(Progress::new(tiny(3))).to_bytes());
    }
}

#[test]
fn only_the_end_of_a_run_can_be_moved_and_not_into_its_past() {
    let short = || finished(Progress::new(tiny(2)));
    let longer = finished(short().with_recipe(tiny(4)).unwrap());
    assert_eq!(longer.to_bytes(), finished(Progress::new(tiny(4))).to_bytes());
    assert!(short().with_recipe(tiny(1)).is_err());
    assert!(short().with_recipe(tiny(4).with([("seed", "1")]).unwrap()).is_err());
}

#[test]
fn the_checkpoint_is_rewritten_ever_more_rarely() {
    let folder = tempfile::tempdir().unwrap();
    let mut rewritten = Vec::new();
    train(tiny(1000), folder.path(), |number| {
        rewritten.extend((!folder.path().join("journal").exists()).then_some(number));
    });
    let in_last_half = rewritten.iter().filter(|&&number| number > 500).count();
    assert!((1..10).contains(&in_last_half), "{rewritten:?}");
    assert!(!folder.path().join("journal").exists());
}

/// The folder as a kill would leave it, with its number of generations.
fn killed_with_a_journal() -> (tempfile::TempDir, usize) {
    let live = tempfile::tempdir().unwrap();
    let copy = tempfile::tempdir().unwrap();
    let mut generations = 0;
    train(tiny(60), live.path(), |number| {
        if live.path().join("journal").metadata().is_ok_and(|journal| journal.len() > 600) {
            generations = number as usize;
            for entry in fs::read_dir(live.path()).unwrap().map(Result::unwrap) {
                fs::copy(entry.path(), copy.path().join(entry.file_name())).unwrap();
            }
        }
    });
    (copy, generations)
}

#[test]
fn half_an_entry_loses_only_its_own_generation() {
    let (folder, generations) = killed_with_a_journal();
    assert_eq!(Run::open(folder.path()).unwrap().history().len(), generations);
    let journal = folder.path().join("journal");
    let bytes = fs::read(&journal).unwrap();
    fs::write(&journal, &bytes[..bytes.len() - 9]).unwrap();
    assert_eq!(Run::open(folder.path()).unwrap().history().len(), generations - 1);

    let trainer = Trainer::resume(folder.path(), [("generations", "70")]).unwrap();
    let run = trainer.train(|_| ControlFlow::Continue(())).unwrap();
    assert_eq!(run.progress().to_bytes(), finished(Progress::new(tiny(70))).to_bytes());
    let rows = fs::read_to_string(folder.path().join("history.csv")).unwrap();
    assert_eq!(rows.lines().count(), 71);
}

#[test]
fn a_damaged_journal_is_an_error() {
    let (folder, _) = killed_with_a_journal();
    let journal = folder.path().join("journal");
    let mut bytes = fs::read(&journal).unwrap();
    bytes[40] ^= 1;
    fs::write(&journal, bytes).unwrap();
    let error = Run::open(folder.path()).unwrap_err().to_string();
    assert!(error.contains("journal") && error.contains("damaged"), "{error}");
}
