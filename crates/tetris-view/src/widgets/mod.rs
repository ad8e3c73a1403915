//! The parts that screens share.

mod buttons;
mod panel;
mod pieces;
mod slider;
mod style;
mod well;

pub(crate) use buttons::Buttons;
pub(crate) use panel::{least_beside_panel, wells_and_panel};
pub(crate) use pieces::{piece_letters, piece_lines, small_pieces};
pub(crate) use slider::Slider;
pub(crate) use style::{ACCENT, BAD, GOOD, QUIET, WARM, bar, fact, heading, obey_no_color};
pub(crate) use well::Well;
