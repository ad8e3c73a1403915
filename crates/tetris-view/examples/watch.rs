//! Shows two agents side by side in the terminal.

use tetris_agents::{Brain, Size};
use tetris_train::Setup;
use tetris_view::{ViewError, Watch};

fn main() -> Result<(), ViewError> {
    let named = |name: &str| Brain::find(name).map(|brain| (name.to_owned(), brain));
    Watch::new(Setup::new(Size::default()), vec![named("lame")?, named("dt-20")?], 0)?.show()
}
