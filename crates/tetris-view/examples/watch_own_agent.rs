//! Writes a report on an agent of your own, and then shows it beside a built-in one.

use tetris_agents::{Agent, Brain, Own, Placement, Size, View};
use tetris_train::Setup;
use tetris_view::{Report, ViewError, Watch};

struct Lowest;

impl Agent for Lowest {
    fn choose(&self, view: &View<'_>) -> Option<Placement> {
        let lowest =
            view.outcomes().min_by_key(|(after, landing)| after.total_height() + landing.y());
        lowest.map(|(_, landing)| landing.placement())
    }
}

fn main() -> Result<(), ViewError> {
    let setup = Setup::new(Size::default());
    let mine = Brain::Own(Own::new(Lowest));
    let report = Report::default().with_player("lowest", mine.clone(), setup.clone());
    report.write("lowest.html".as_ref(), &[], |setup| setup)?;
    Watch::new(setup, vec![("lowest".into(), mine), ("lame".into(), Brain::find("lame")?)], 0)?
        .show()
}
