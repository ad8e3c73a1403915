//! Reads loosely typed settings and prints them complete.

use tetris_files::{Section, SettingError, parse_table};

fn main() -> Result<(), SettingError> {
    let mut settings = Section::new(parse_table("Max_Pieces = \"30M\"")?);
    settings.count("max-pieces", 1000, 1..=u64::MAX)?;
    settings.number("rate", 0.15, 0.0..=1.0)?;
    print!("{}", settings.finish()?);
    Ok(())
}
