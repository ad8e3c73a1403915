//! The crate's integration tests. They share one binary, since each binary is linked by itself.

mod games;
mod runs;
mod signature;
mod stepping;
mod verdicts;
