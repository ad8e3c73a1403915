//! Names and numbers as people type and read them.
//!
//! This crate serves the other Tetris crates, and may change with them. Only the errors that they
//! pass on are stable.
//!
//! ```
//! use tetris_text::{counted, parse_count, rounded};
//!
//! assert_eq!(counted(parse_count("1.5k")?, "line"), "1,500 lines");
//! assert_eq!(rounded(51_234_567.0), "51.2 million");
//! # Ok::<(), tetris_text::CountError>(())
//! ```

mod columns;
mod count;
mod escape;
mod figures;
mod names;
mod printable;
mod setting_error;

pub use columns::table;
pub use count::{CountError, parse_count};
pub use escape::{in_csv, in_html, in_latex, in_markdown};
pub use figures::{counted, fixed, grouped, rounded, rounded_with};
pub use names::{normalised, suggest};
pub use printable::{printable, shortened};
pub use setting_error::{Problem, SettingError, SettingErrorKind};
