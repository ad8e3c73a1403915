//! Proofs that an x86 CPU has an instruction set, and the way into code that is compiled for it.

/// Proof that the CPU has AVX2, BMI1 and BMI2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2(());

impl Avx2 {
    /// Asks the CPU.
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        present.then_some(Self(()))
    }

    /// The proof, for code that could only have been reached with one.
    ///
    /// # Safety
    /// [`Avx2::detect`] must have succeeded.
    #[inline(always)]
    pub const unsafe fn assume() -> Self {
        Self(())
    }

    /// Runs `work` as a function of its own, compiled with these instructions.
    #[inline(always)]
    pub fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        fn enter<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `detect` has found every feature that `enter` is compiled with.
        unsafe { enter(work) }
    }
}

/// Proof that the CPU has AVX-512, with counts of bits and dot products in its vectors (Ice Lake,
/// Zen 4 and later).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512(());

impl Avx512 {
    /// Asks the CPU.
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bitalg")
            && is_x86_feature_detected!("avx512vpopcntdq")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("gfni")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        present.then_some(Self(()))
    }

    /// The proof, for code that could only have been reached with one.
    ///
    /// # Safety
    /// [`Avx512::detect`] must have succeeded.
    #[inline(always)]
    pub const unsafe fn assume() -> Self {
        Self(())
    }

    /// Runs `work` as a function of its own, compiled with these instructions.
    #[inline(always)]
    pub fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512bw,avx512cd,avx512vl,avx512bitalg,avx512vpopcntdq")]
        #[target_feature(enable = "avx512vbmi,avx512vnni,gfni,bmi1,bmi2")]
        fn enter<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `detect` has found every feature that `enter` is compiled with.
        unsafe { enter(work) }
    }
}
