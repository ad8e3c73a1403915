//! Settings that are declared once, with a name, type, default, range and help. The declaration
//! gives the parser, the complete TOML, and the list that menus, flags and manuals are made from.
//!
//! This crate serves the other Tetris crates. Only what they pass on is stable: [`Setting`],
//! [`Values`] and the errors.
//!
//! ```
//! use tetris_settings::{Count, Given, NamedFiles, Number, Settings, settings};
//!
//! settings! {
//!     struct Search {
//!         /// Where a game is capped.
//!         max_pieces: u64 = Count::new(1000, 1..=u64::MAX),
//!         /// The share of offspring that mutate.
//!         rate: f64 = Number::new(0.15, 0.0..=1.0),
//!     }
//! }
//!
//! let (search, complete) = Search::parse(Given::from_toml("Max_Pieces = '30M'")?, NamedFiles::default())?;
//! assert_eq!((search.max_pieces, search.rate), (30_000_000, 0.15));
//! assert_eq!(complete.to_string(), "max-pieces = 30000000\nrate = 0.15\n");
//! assert_eq!(Search::table()[0].help(), "Where a game is capped.");
//! # Ok::<(), tetris_settings::SettingError>(())
//! ```

mod changes;
mod complete;
mod declare;
mod given;
mod groups;
mod named_files;
mod reader;
mod scalars;
mod setting;
mod syntax;

pub use complete::Complete;
pub use declare::{Field, Label, Settings};
pub use given::{Given, Typed};
pub use groups::{Inline, Selected, Table, Variant};
pub use named_files::NamedFiles;
pub use reader::Reader;
pub use scalars::{Choice, Count, Flag, List, Number, Parsed, Quiet, Scalar, Single};
pub use setting::{Setting, Values};
pub use tetris_text::{Problem, SettingError, SettingErrorKind};
pub use toml::Value;
