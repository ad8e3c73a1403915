//! [`Lanes`](crate::lanes::Lanes) for each instruction set. The only `unsafe` code is here.

#[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
#[macro_use]
mod bytes;
#[cfg(target_arch = "x86_64")]
#[macro_use]
mod x86;

#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code)]
pub(crate) mod avx2;
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code)]
pub(crate) mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
#[expect(unsafe_code)]
pub(crate) mod neon;
pub(crate) mod portable;
#[cfg(target_feature = "simd128")]
#[expect(unsafe_code)]
pub(crate) mod simd128;
