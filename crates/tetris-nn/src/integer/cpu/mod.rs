//! [`Vector`](super::vector::Vector) for each instruction set. All of the crate's `unsafe` code is here.

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
#[expect(unsafe_code)]
mod neon;
#[cfg(not(target_feature = "simd128"))]
mod portable;
#[cfg(target_feature = "simd128")]
#[expect(unsafe_code)]
mod simd128;
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code)]
mod x86;

use tetris_cpu::{Backend, Kernel};

use super::vector::Work;

/// Does `work` with the vectors of `kernel`.
pub(super) fn run(kernel: Kernel, work: impl Work) {
    match Backend::of(kernel) {
        #[cfg(not(target_feature = "simd128"))]
        Backend::Portable => portable::run(work),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2(proof) => x86::run_avx2(proof, work),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512(proof) => x86::run_avx512(proof, work),
        #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
        Backend::Neon => neon::run(work),
        // Such a module runs nowhere without these vectors, so a second copy would only add size.
        #[cfg(target_feature = "simd128")]
        Backend::Portable | Backend::Simd128 => simd128::run(work),
    }
}
