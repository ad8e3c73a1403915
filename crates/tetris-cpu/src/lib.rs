//! The choice of vector instructions, made at run time.
//!
//! This crate serves the other Tetris crates, and may change with them. Only [`Kernel`] and
//! [`KernelError`], which they re-export, are stable.

mod kernel;
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code)]
mod x86;

pub use kernel::{Backend, Kernel, KernelError};
#[cfg(target_arch = "x86_64")]
pub use x86::{Avx2, Avx512};
