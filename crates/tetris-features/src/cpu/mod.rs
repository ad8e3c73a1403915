//! [`Lanes`](crate::lanes::Lanes) for each instruction set. All of the crate's `unsafe` code is here.

#[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
#[macro_use]
mod bytes;
#[cfg(target_arch = "x86_64")]
#[macro_use]
mod x86;

#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code)]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code)]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
#[expect(unsafe_code)]
mod neon;
pub(crate) mod portable;
#[cfg(target_feature = "simd128")]
#[expect(unsafe_code)]
mod simd128;

use tetris_cpu::{Backend, Kernel};

use crate::lanes::Work;

/// Does `work` with the vectors of `kernel`.
pub(crate) fn run(kernel: Kernel, work: impl Work) {
    match Backend::of(kernel) {
        #[cfg(not(target_feature = "simd128"))]
        Backend::Portable => work.run::<portable::Portable>(),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2(proof) => avx2::run(proof, work),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512(proof) => avx512::run(proof, work),
        #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
        Backend::Neon => work.run::<neon::Neon>(),
        // Such a module runs nowhere without these vectors, so a second copy would only add size.
        #[cfg(target_feature = "simd128")]
        Backend::Portable | Backend::Simd128 => work.run::<simd128::Simd128>(),
    }
}
