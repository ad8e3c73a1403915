//! Keeping genomes near one length.
//!
//! Only the ratios of linear weights matter, so longer genomes feel the same noise less and score
//! higher. Left alone, CMA-ES grows them without end, and stops exploring.

use tetris_files::{Section, SettingError};

#[derive(Clone, Copy, Debug)]
pub(super) struct Leash {
    length: f64,
    penalty: f64,
}

impl Leash {
    pub(super) fn read(table: &mut Section) -> Result<Self, SettingError> {
        let penalty = table.number("length-penalty", 0.0, 0.0..=1e6)?;
        Ok(Self { penalty, length: table.number("length", 10.0, 1e-6..=1e6)? })
    }

    /// What the optimiser is told of `fitness`.
    pub(super) fn hold(self, genes: &[f64], fitness: f64) -> f64 {
        let length =
            genes.iter().map(|gene| gene * gene).sum::<f64>().sqrt().max(f64::MIN_POSITIVE);
        let stray = libm::log(length / self.length);
        let factor = 1.0 + self.penalty * stray * stray;
        if fitness < 0.0 { fitness * factor } else { fitness / factor }
    }
}
