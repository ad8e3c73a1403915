//! The crate's integration tests. They share one binary, since each binary is linked by itself.

mod champion;
mod protocol;
mod search;
mod signature;
