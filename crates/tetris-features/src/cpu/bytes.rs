//! Byte lanes on CPUs that neither shift nor multiply bytes: x86 and WebAssembly.

/// Gives `U8` those operators, through `U16`.
macro_rules! bytes_by_words {
    () => {
        impl std::ops::Mul for U8 {
            type Output = Self;
            #[inline(always)]
            fn mul(self, other: Self) -> Self {
                let even = (U16(self.0) * U16(other.0)) & U16::splat(0x00ff);
                let odd = (U16(self.0) & U16::splat(0xff00)) * (U16(other.0) >> 8);
                Self((even | odd).0)
            }
        }

        impl std::ops::Shl<u32> for U8 {
            type Output = Self;
            #[inline(always)]
            fn shl(self, count: u32) -> Self {
                if count == 1 {
                    self + self
                } else {
                    Self((U16(self.0) << count).0) & Self::splat(0xff << count)
                }
            }
        }

        impl std::ops::Shr<u32> for U8 {
            type Output = Self;
            #[inline(always)]
            fn shr(self, count: u32) -> Self {
                Self((U16(self.0) >> count).0) & Self::splat(0xff >> count)
            }
        }
    };
}

/// Two to the power of each index, as far as a byte holds it.
pub(super) const POWERS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
