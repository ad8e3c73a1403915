//! The boilerplate that the AVX2 and AVX-512 vectors share.

/// Runs intrinsics from a method of one of a CPU file's private types.
macro_rules! intrinsics {
    ($($body:tt)*) => {
        // SAFETY: the type is private to its file, where only the entry point names it. That is
        // reached through a value whose constructor has seen that the CPU has these instructions.
        // Pointers come from slices just cut to the length of a vector.
        unsafe { $($body)* }
    };
}

/// Implements the operators of a vector newtype, given the intrinsic for each.
macro_rules! operators {
    ($name:ident: $and:ident $or:ident $xor:ident $add:ident $sub:ident $mul:ident $shl:ident $shr:ident) => {
        operators!(@pair $name: BitAnd bitand $and, BitOr bitor $or, BitXor bitxor $xor);
        operators!(@pair $name: Add add $add, Sub sub $sub, Mul mul $mul);
        operators!(@shift $name: Shl shl $shl, Shr shr $shr);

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
                Self(intrinsics!($intrinsic(self.0, _mm_cvtsi32_si128(count as i32))))
            }
        }
    )*};
}

/// Methods that are one intrinsic on two vectors.
macro_rules! pairwise {
    ($($method:ident $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(intrinsics!($intrinsic(self.0, other.0)))
        }
    )*};
}

/// `splat`, `load` and `store`.
macro_rules! memory {
    ($splat:ident $load:ident $store:ident) => {
        #[inline(always)]
        fn splat(bits: u64) -> Self {
            Self(intrinsics!($splat(bits as _)))
        }

        #[inline(always)]
        fn load(words: &[Self::Word]) -> Self {
            Self(intrinsics!($load(words[..Self::LANES].as_ptr().cast())))
        }

        #[inline(always)]
        fn store(self, words: &mut [Self::Word]) {
            intrinsics!($store(words[..Self::LANES].as_mut_ptr().cast(), self.0))
        }
    };
}
