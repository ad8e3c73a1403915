//! Times the enemy's choice and the children of wells, without rating them. Build it with `--release`.

use std::{collections::BTreeSet, hint::black_box, time::Instant};

use tetris_hatetris::{Kernel, Survey, Well};

fn expand(survey: &mut Survey, wells: &[Well], mut each: impl FnMut(Well)) {
    for wells in wells.chunks(Survey::LANES) {
        survey.take(wells);
        (0..wells.len()).for_each(|lane| survey.outcomes(lane, survey.worst(lane), &mut each));
    }
}

fn main() {
    let mut survey = Survey::new(Kernel::fastest());
    let mut lowest = vec![Well::default()];
    let mut all = Vec::new();
    for _ in 0..14 {
        let mut children = BTreeSet::new();
        expand(&mut survey, &lowest, |well| _ = children.insert((well.height(), well)));
        lowest = children.into_iter().take(10_000).map(|(_, well)| well).collect();
        all.extend(&lowest);
    }
    let started = Instant::now();
    let mut children = 0;
    expand(&mut survey, &all, |well| children += black_box([well]).len());
    let rate = all.len() as f64 / started.elapsed().as_secs_f64();
    println!("{rate:.0} wells a second, with {} children each", children / all.len());
}
