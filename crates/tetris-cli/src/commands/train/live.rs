//! What a terminal shows while training runs.

use indicatif::{HumanDuration, ProgressBar};
use tetris_agents::Kernel;
use tetris_text::{counted, printable, rounded};
use tetris_train::{Event, Run};

pub(super) fn introduce(progress: &ProgressBar, run: &Run, kernel: Kernel) {
    let recipe = run.recipe();
    let threads = counted(rayon::current_num_threads() as u64, "thread");
    progress.println(printable(&format!(
        "{} on {}: {threads}, {kernel} kernel, saving to {}\n\
         Best and mean are in {}, validation in {}; * marks a new kept brain. Ctrl-C stops.\n\n\
         {:>10}{:>14}{:>14}{:>14}",
        recipe.title(),
        recipe.setup(),
        run.folder().display(),
        recipe.fitness_unit(),
        recipe.validation_unit(),
        "generation",
        "best",
        "mean",
        "validation",
    )));
}

pub(super) fn report(progress: &ProgressBar, event: Event<'_>, warnings: &mut Vec<String>) {
    match event {
        Event::Generation { generation, run, remaining, .. } => {
            let number = generation.number();
            let best = rounded(generation.best());
            let mean = rounded(generation.mean());
            let validation = generation.validation().map(rounded).unwrap_or_default();
            let kept = if generation.is_kept() { " *" } else { "" };
            progress.println(format!("{number:>10}{best:>14}{mean:>14}{validation:>14}{kept}"));
            let of = run.recipe().generations().map(|all| format!(" of {all}")).unwrap_or_default();
            let left = remaining.map(|left| format!(", about {} left", HumanDuration(left)));
            progress.set_message(format!("{number}{of}{}", left.unwrap_or_default()));
        }
        Event::Saturated { advice, .. } => {
            let advice = format!("{advice}; --set KEY=VALUE changes a setting");
            progress.println(format!("Warning: {advice}."));
            warnings.push(advice);
        }
        _ => {}
    }
}
