//! The games. To add one, write a module with its [`Description`] and list it here. Nothing else
//! names it: its options become flags, keywords and fields, and every screen asks the description.

pub(crate) mod guideline;
pub(crate) mod hatetris;
pub(crate) mod nes;
pub(crate) mod research;

use crate::Description;

/// The first is played unless another is chosen.
pub(crate) static ALL: &[&Description] =
    &[&research::GAME, &guideline::GAME, &hatetris::GAME, &nes::GAME];

#[cfg(not(all(feature = "games-apart", target_os = "unknown")))]
pub(crate) fn linked() -> &'static [&'static Description] {
    ALL
}

/// As [`Description::link_all`] has left them.
#[cfg(all(feature = "games-apart", target_os = "unknown"))]
pub(crate) fn linked() -> &'static [&'static Description] {
    LINKED.get()
}

#[cfg(all(feature = "games-apart", target_os = "unknown"))]
thread_local! {
    pub(crate) static LINKED: std::cell::Cell<&'static [&'static Description]> = {
        static USUAL: &[&Description] = &[&research::GAME];
        std::cell::Cell::new(USUAL)
    };
}
