//! Errors in the page's words: the libraries say what is wrong, and this adds which field mends it.

use tetris_arena::{LabError, Mend};

pub(super) fn worded(error: &anyhow::Error) -> String {
    let mend = error.chain().find_map(|cause| cause.downcast_ref::<LabError>()?.mend());
    let advice = match &mend {
        Some(Mend::Set { option, value }) => format!("; set {} to {value}", field(option)),
        Some(Mend::Choose { option }) => format!("; choose another {}", field(option)),
        Some(Mend::Remove { option }) => format!("; leave {} out", field(option)),
        _ => String::new(),
    };
    format!("{error:#}{advice}")
}

/// What the page and its links call an option.
fn field(option: &str) -> &str {
    if option == "variant" { "game" } else { option }
}
