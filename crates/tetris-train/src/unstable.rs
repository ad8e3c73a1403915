//! What only our own front ends need. It may change in any release.

pub use crate::page::html_page;
