//! 128 bits in one vector register where the target always has those, and in two words elsewhere.
//!
//! Two words a set leave too few registers for a loop that juggles several sets.

pub use imp::Lanes;

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
mod imp {
    use std::arch::x86_64::{__m128i, _mm_and_si128, _mm_andnot_si128, _mm_or_si128, _mm_xor_si128};

    #[derive(Clone, Copy)]
    pub struct Lanes(__m128i);

    impl Lanes {
        #[inline(always)]
        pub const fn new(bits: u128) -> Lanes {
            // SAFETY: both types are 128 bits, of which any pattern is valid.
            Lanes(unsafe { std::mem::transmute::<u128, __m128i>(bits) })
        }

        #[inline(always)]
        pub const fn bits(self) -> u128 {
            // SAFETY: as in `new`.
            unsafe { std::mem::transmute::<__m128i, u128>(self.0) }
        }
    }

    macro_rules! operations {
        ($($name:ident = $intrinsic:ident,)*) => {
            impl Lanes {$(
                #[inline(always)]
                pub fn $name(self, other: Lanes) -> Lanes {
                    // SAFETY: this module exists only where SSE2 is part of the target.
                    Lanes(unsafe { $intrinsic(other.0, self.0) })
                }
            )*}
        };
    }

    operations! {
        and = _mm_and_si128,
        or = _mm_or_si128,
        xor = _mm_xor_si128,
        without = _mm_andnot_si128,
    }
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
mod imp {
    #[derive(Clone, Copy)]
    pub struct Lanes(u128);

    impl Lanes {
        #[inline(always)]
        pub const fn new(bits: u128) -> Lanes {
            Lanes(bits)
        }

        #[inline(always)]
        pub const fn bits(self) -> u128 {
            self.0
        }

        #[inline(always)]
        pub fn and(self, other: Lanes) -> Lanes {
            Lanes(self.0 & other.0)
        }

        #[inline(always)]
        pub fn or(self, other: Lanes) -> Lanes {
            Lanes(self.0 | other.0)
        }

        #[inline(always)]
        pub fn xor(self, other: Lanes) -> Lanes {
            Lanes(self.0 ^ other.0)
        }

        #[inline(always)]
        pub fn without(self, other: Lanes) -> Lanes {
            Lanes(self.0 & !other.0)
        }
    }
}
