//! The instruction set, chosen once at run time.
//!
//! `cargo install` builds for the oldest processor of an architecture. Hot code is therefore generic
//! over an [`Isa`], whose value proves that the processor has it, and [`with_best_isa!`](crate::with_best_isa)
//! picks one above the hot loop.

/// An instruction set that this processor is known to have.
pub trait Isa: Copy + Send + Sync + 'static {
    /// Its name in `gunbai bench`.
    const NAME: &'static str;

    /// Calls `body` in a function compiled for this instruction set. Only what is inlined into it
    /// gains, so write `isa.run(#[inline(always)] || ...)`.
    fn run<R>(self, body: impl FnOnce() -> R) -> R;

    /// The proof that AVX2 intrinsics may be used, if this is that instruction set.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        None
    }
}

/// What every processor of the target has.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Isa for Portable {
    const NAME: &'static str = "portable";

    #[inline]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}

/// AVX2 with FMA, BMI1, BMI2, LZCNT and POPCNT: x86-64 since about 2013.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    /// The proof, if the processor has all of these.
    #[inline]
    #[must_use]
    pub fn detect() -> Option<Avx2> {
        use std::arch::is_x86_feature_detected as has;
        (has!("avx2") && has!("fma") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt"))
            .then_some(Avx2(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl Isa for Avx2 {
    const NAME: &'static str = "avx2";

    #[inline(always)]
    #[allow(unsafe_code)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        #[inline]
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: only `detect` makes an `Avx2`, and it has checked each of these features.
        unsafe { with_avx2(body) }
    }

    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        Some(self)
    }
}

/// The best instruction set of the target architecture, which the processor may lack.
#[cfg(target_arch = "x86_64")]
#[inline]
#[must_use]
pub fn detect() -> Option<Avx2> {
    Avx2::detect()
}

/// The best instruction set of the target architecture, which the processor may lack.
#[cfg(not(target_arch = "x86_64"))]
#[inline]
#[must_use]
pub fn detect() -> Option<Portable> {
    Some(Portable)
}

/// The name of the instruction set that [`with_best_isa!`](crate::with_best_isa) picks.
#[must_use]
pub fn best_name() -> &'static str {
    fn name<I: Isa>(_: I) -> &'static str {
        I::NAME
    }
    crate::with_best_isa!(|isa| name(isa))
}

/// Evaluates an expression with the best [`Isa`] that this processor has: `with_best_isa!(|isa| work(isa))`.
#[macro_export]
macro_rules! with_best_isa {
    (|$isa:ident| $body:expr) => {
        match $crate::isa::detect() {
            Some($isa) => $body,
            None => {
                let $isa = $crate::isa::Portable;
                $body
            }
        }
    };
}
