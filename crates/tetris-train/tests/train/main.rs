//! The crate's integration tests. They share one binary, since each binary is linked by itself.

mod games;
mod learning_from_search;
mod runs;
mod signature;
mod stepping;
mod verdicts;
