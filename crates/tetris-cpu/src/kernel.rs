//! The instruction sets that this CPU has, and their names.

use std::{fmt, str::FromStr};

#[cfg(target_arch = "x86_64")]
use crate::{Avx2, Avx512};

/// An instruction set that this CPU has. All kernels give the same scores, bit for bit.
///
/// ```
/// use tetris_cpu::Kernel;
///
/// assert_eq!("auto".parse(), Ok(Kernel::fastest()));
/// assert!(Kernel::available().contains(&Kernel::PORTABLE));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(Backend);

/// The instruction set of a [`Kernel`], for code that is written once for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    /// Whatever the whole program is compiled for.
    Portable,
    /// 256-bit vectors on x86.
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    /// 512-bit vectors on x86.
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    /// 128-bit vectors on Arm.
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon,
    /// 128-bit vectors in WebAssembly.
    #[cfg(target_feature = "simd128")]
    Simd128,
}

impl Backend {
    /// The one that `kernel` stands for.
    #[inline]
    pub const fn of(kernel: Kernel) -> Self {
        kernel.0
    }
}

/// A kernel that does not exist, or not on this CPU.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no kernel {name:?} on this CPU; use auto, {}", names().join(", "))]
pub struct KernelError {
    name: String,
}

fn names() -> Vec<String> {
    Kernel::available().iter().map(Kernel::to_string).collect()
}

impl Kernel {
    /// Plain Rust that the compiler vectorises for any CPU.
    pub const PORTABLE: Self = Self(Backend::Portable);

    /// Every kernel that this CPU can run, slowest first.
    pub fn available() -> Vec<Self> {
        let backends = [
            Some(Backend::Portable),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Backend::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Backend::Avx512),
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Some(Backend::Neon),
            #[cfg(target_feature = "simd128")]
            Some(Backend::Simd128),
        ];
        backends.into_iter().flatten().map(Self).collect()
    }

    /// The fastest kernel that this CPU can run.
    pub fn fastest() -> Self {
        Self::available().pop().unwrap_or(Self::PORTABLE)
    }

    /// Runs `work` compiled for this kernel's instructions, so that its plain loops vectorise. That
    /// reaches only what is inlined: mark the closure, and all that it calls, `#[inline(always)]`.
    ///
    /// ```
    /// use tetris_cpu::Kernel;
    ///
    /// let mut numbers = [1.5f32; 64];
    /// Kernel::fastest().accelerate(
    ///     #[inline(always)]
    ///     || {
    ///         for number in &mut numbers {
    ///             *number *= 2.0;
    ///         }
    ///     },
    /// );
    /// assert_eq!(numbers, [3.0; 64]);
    /// ```
    #[inline]
    pub fn accelerate<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(cpu) => cpu.enter(work),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(cpu) => cpu.enter(work),
            // The others need no instruction that the whole program lacks.
            _ => work(),
        }
    }
}

impl Default for Kernel {
    fn default() -> Self {
        Self::fastest()
    }
}

impl FromStr for Kernel {
    type Err = KernelError;

    /// Reads `auto` or the name that a kernel displays.
    fn from_str(name: &str) -> Result<Self, KernelError> {
        let named = |kernel: &Self| {
            name.eq_ignore_ascii_case("auto") || name.eq_ignore_ascii_case(&kernel.to_string())
        };
        Self::available().into_iter().rfind(named).ok_or_else(|| KernelError { name: name.into() })
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.0 {
            Backend::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(_) => "avx512",
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Backend::Neon => "neon",
            #[cfg(target_feature = "simd128")]
            Backend::Simd128 => "simd128",
        })
    }
}
