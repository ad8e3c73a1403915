//! The boilerplate that the AVX2 and AVX-512 vectors share.
//!
//! These macros are only for a CPU file's private vector types. Those are reached only through the
//! file's proof type, such as `Avx2`, whose constructor has seen that the CPU has the instructions.

/// Implements the operators of a vector newtype, given the intrinsic for each.
macro_rules! operators {
    ($name:ident: $and:ident $or:ident $xor:ident $add:ident $sub:ident $($mul:ident $shl:ident $shr:ident)?) => {
        operators!(@pair $name: BitAnd bitand $and, BitOr bitor $or, BitXor bitxor $xor);
        operators!(@pair $name: Add add $add, Sub sub $sub);
        $(
            operators!(@pair $name: Mul mul $mul);
            operators!(@shift $name: Shl shl $shl, Shr shr $shr);
        )?

        impl std::ops::Not for $name {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(!0)
            }
        }
    };
    (@pair $name:ident: $($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl std::ops::$operator for $name {
            type Output = Self;
            pairwise!($method $intrinsic);
        }
    )*};
    (@shift $name:ident: $($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl std::ops::$operator<u32> for $name {
            type Output = Self;
            #[inline(always)]
            fn $method(self, count: u32) -> Self {
                // SAFETY: a shift within registers, defined for any count. The vector's CPU has it.
                Self(unsafe { $intrinsic(self.0, _mm_cvtsi32_si128(count as i32)) })
            }
        }
    )*};
}

/// Methods that are one intrinsic on two vectors.
macro_rules! pairwise {
    ($($method:ident $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            // SAFETY: the intrinsic takes two registers and no memory. The vector's CPU has it.
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )*};
}

/// `splat`, `load` and `store`.
macro_rules! memory {
    ($splat:ident $load:ident $store:ident) => {
        #[inline(always)]
        fn splat(bits: u64) -> Self {
            // SAFETY: a broadcast into a register, called only behind the file's proof type.
            Self(unsafe { $splat(bits as _) })
        }

        #[inline(always)]
        fn load(words: &[Self::Word]) -> Self {
            let words = &words[..Self::LANES];
            // SAFETY: `words` is exactly one vector long, and the load needs no alignment. It is
            // called only behind the file's proof type.
            Self(unsafe { $load(words.as_ptr().cast()) })
        }

        #[inline(always)]
        fn store(self, words: &mut [Self::Word]) {
            let words = &mut words[..Self::LANES];
            // SAFETY: `words` is exactly one vector long and ours to write, and the store needs no
            // alignment. The vector's CPU has it.
            unsafe { $store(words.as_mut_ptr().cast(), self.0) }
        }
    };
}
