//! The crate's integration tests. They share one binary, since each binary is linked by itself.

mod board;
mod falling;
mod fumen;
mod positions;
mod properties;
mod quizzes;
mod serde;
