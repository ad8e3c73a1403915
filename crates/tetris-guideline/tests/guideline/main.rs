//! The crate's integration tests. They share one binary, since each binary is linked by itself.

mod diagnosis;
mod games;
mod perft;
mod properties;
mod sites;
