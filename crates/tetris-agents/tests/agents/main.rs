//! The crate's integration tests. They share one binary, since each binary is linked by itself.

mod brains;
mod contour;
mod integer_networks;
mod networks;
mod properties;
