//! The shape of the workspace, as docs/architecture.md describes it.

mod layers;
mod sources;
