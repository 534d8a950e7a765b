//! The two operations of inference, for each set of vector instructions. All give identical values:
//! sums wrap in the same number of bits everywhere.
//!
//! Adding rows is plain Rust that the compiler vectorises for each set. The output layer needs
//! multiply-and-add instructions that it does not find by itself, so that is written out.

#![allow(unsafe_code)]

use super::{ACTIVATION_UNIT, LANES};

/// A cache line of weights or activations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Block(pub [i16; LANES]);

/// A set of instructions that this processor is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
}

/// Rows to add to an accumulator and to take from it, by their numbers in `weights`.
pub struct Update<'a> {
    pub weights: &'a [Block],
    pub added: &'a [u32],
    pub removed: &'a [u32],
}

impl Kernel {
    /// Plain Rust, for any processor.
    pub const PORTABLE: Kernel = Kernel(Instructions::Portable);

    /// Every kernel that this processor can run, the fastest last.
    #[must_use]
    pub fn available() -> Vec<Kernel> {
        let candidates = [
            (Instructions::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx2, is_x86_feature_detected!("avx2")),
            #[cfg(target_arch = "x86_64")]
            (
                Instructions::Avx512,
                is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw"),
            ),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            (Instructions::Neon, true),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            (Instructions::Simd128, true),
        ];
        candidates
            .into_iter()
            .filter(|&(_, present)| present)
            .map(|(instructions, _)| Kernel(instructions))
            .collect()
    }

    /// The fastest kernel that this processor can run.
    #[must_use]
    pub fn best() -> Kernel {
        Kernel::available().pop().unwrap_or(Kernel::PORTABLE)
    }

    /// Its name in `gunbai bench`.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self.0 {
            Instructions::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => "avx512",
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Instructions::Neon => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Instructions::Simd128 => "simd128",
        }
    }

    /// Calls `body` in a function of its own, compiled for these instructions. Only what is inlined into it gains.
    #[inline(always)]
    pub(crate) fn run(self, body: impl FnOnce()) {
        match self.0 {
            // SAFETY: only `available` makes this kernel, after it has detected the feature.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { x86::run_avx2(body) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { x86::run_avx512(body) },
            _ => run_portable(body),
        }
    }

    /// Sets `target` to `source` changed by `update`.
    #[inline(always)]
    pub(super) fn apply(self, target: &mut [Block], source: &[Block], update: &Update) {
        match self.0 {
            // SAFETY: only `available` makes this kernel, after it has detected the feature.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { x86::apply_avx2(target, source, update) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { x86::apply_avx512(target, source, update) },
            _ => apply_portable(target, source, update),
        }
    }

    /// The sum of each clipped and squared activation times its weight.
    #[inline(always)]
    pub(super) fn weigh(self, activations: &[Block], weights: &[Block]) -> i32 {
        match self.0 {
            Instructions::Portable => weigh_portable(activations, weights),
            // SAFETY: only `available` makes this kernel, after it has detected the feature.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { x86::weigh_avx2(activations, weights) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { x86::weigh_avx512(activations, weights) },
            // SAFETY: this is compiled only for targets that always have NEON.
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Instructions::Neon => unsafe { weigh_neon(activations, weights) },
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Instructions::Simd128 => weigh_simd128(activations, weights),
        }
    }
}

#[inline(always)]
fn apply(target: &mut [Block], source: &[Block], update: &Update) {
    // The built-in networks' width, at which a row's place is a shift away.
    if let (Ok(target), Ok(source)) =
        (<&mut [Block; 2]>::try_from(&mut *target), <&[Block; 2]>::try_from(source))
    {
        apply_blocks::<2>(target, source, update, 0);
        return;
    }
    let mut done = 0;
    while target.len() - done >= 4 {
        done += apply_blocks::<4>(target, source, update, done);
    }
    if target.len() - done >= 2 {
        done += apply_blocks::<2>(target, source, update, done);
    }
    if done < target.len() {
        apply_blocks::<1>(target, source, update, done);
    }
}

/// Updates `COUNT` blocks from `first` on, which stay in registers meanwhile.
#[inline(always)]
fn apply_blocks<const COUNT: usize>(
    target: &mut [Block],
    source: &[Block],
    update: &Update,
    first: usize,
) -> usize {
    let mut sums: [Block; COUNT] = std::array::from_fn(|index| source[first + index]);
    let (blocks, weights) = (target.len(), update.weights);
    let row = |row: u32| {
        let start = row as usize * blocks + first;
        &weights[start..start + COUNT]
    };
    for &added in update.added {
        combine(&mut sums, row(added), i16::wrapping_add);
    }
    for &removed in update.removed {
        combine(&mut sums, row(removed), i16::wrapping_sub);
    }
    target[first..][..COUNT].copy_from_slice(&sums);
    COUNT
}

#[inline(always)]
fn combine<const COUNT: usize>(
    sums: &mut [Block; COUNT],
    row: &[Block],
    operation: impl Fn(i16, i16) -> i16,
) {
    for (sum, weights) in sums.iter_mut().zip(row) {
        for (lane, &weight) in sum.0.iter_mut().zip(&weights.0) {
            *lane = operation(*lane, weight);
        }
    }
}

#[inline(never)]
fn run_portable(body: impl FnOnce()) {
    body();
}

#[inline(never)]
fn apply_portable(target: &mut [Block], source: &[Block], update: &Update) {
    apply(target, source, update);
}

#[inline(never)]
fn weigh_portable(activations: &[Block], weights: &[Block]) -> i32 {
    let mut sum = 0_i32;
    for (activations, weights) in activations.iter().zip(weights) {
        for (&activation, &weight) in activations.0.iter().zip(&weights.0) {
            let clipped = i32::from(activation).clamp(0, ACTIVATION_UNIT);
            sum = sum.wrapping_add(clipped * clipped * i32::from(weight));
        }
    }
    sum
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{ACTIVATION_UNIT, Block, Update, apply};

    #[inline(never)]
    #[target_feature(enable = "avx2")]
    pub fn run_avx2(body: impl FnOnce()) {
        body();
    }

    #[inline(never)]
    #[target_feature(enable = "avx512f,avx512bw")]
    pub fn run_avx512(body: impl FnOnce()) {
        body();
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn apply_avx2(target: &mut [Block], source: &[Block], update: &Update) {
        apply(target, source, update);
    }

    #[target_feature(enable = "avx512f,avx512bw")]
    pub fn apply_avx512(target: &mut [Block], source: &[Block], update: &Update) {
        apply(target, source, update);
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn weigh_avx2(activations: &[Block], weights: &[Block]) -> i32 {
        let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(ACTIVATION_UNIT as i16));
        let mut sum = zero;
        for (&activations, &weights) in activations.iter().zip(weights) {
            // SAFETY: both types are the same number of plain bytes.
            let [activations, weights] =
                unsafe { transmute::<[Block; 2], [[__m256i; 2]; 2]>([activations, weights]) };
            for half in 0..2 {
                let clipped = _mm256_min_epi16(_mm256_max_epi16(activations[half], zero), one);
                sum = _mm256_add_epi32(
                    sum,
                    _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weights[half]), clipped),
                );
            }
        }
        let sum = _mm_add_epi32(_mm256_castsi256_si128(sum), _mm256_extracti128_si256::<1>(sum));
        let sum = _mm_add_epi32(sum, _mm_unpackhi_epi64(sum, sum));
        _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_shuffle_epi32::<1>(sum)))
    }

    #[target_feature(enable = "avx512f,avx512bw")]
    pub fn weigh_avx512(activations: &[Block], weights: &[Block]) -> i32 {
        let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(ACTIVATION_UNIT as i16));
        let mut sum = zero;
        for (&activations, &weights) in activations.iter().zip(weights) {
            // SAFETY: both types are the same number of plain bytes.
            let [activations, weights] =
                unsafe { transmute::<[Block; 2], [__m512i; 2]>([activations, weights]) };
            let clipped = _mm512_min_epi16(_mm512_max_epi16(activations, zero), one);
            sum = _mm512_add_epi32(sum, _mm512_madd_epi16(_mm512_mullo_epi16(clipped, weights), clipped));
        }
        _mm512_reduce_add_epi32(sum)
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
#[target_feature(enable = "neon")]
fn weigh_neon(activations: &[Block], weights: &[Block]) -> i32 {
    use std::arch::aarch64::*;

    let (zero, one) = (vdupq_n_s16(0), vdupq_n_s16(ACTIVATION_UNIT as i16));
    let (mut low, mut high) = (vdupq_n_s32(0), vdupq_n_s32(0));
    for (&activations, &weights) in activations.iter().zip(weights) {
        // SAFETY: both types are the same number of plain bytes.
        let [activations, weights] =
            unsafe { std::mem::transmute::<[Block; 2], [[int16x8_t; 4]; 2]>([activations, weights]) };
        for quarter in 0..4 {
            let clipped = vminq_s16(vmaxq_s16(activations[quarter], zero), one);
            let product = vmulq_s16(clipped, weights[quarter]);
            low = vmlal_s16(low, vget_low_s16(product), vget_low_s16(clipped));
            high = vmlal_high_s16(high, product, clipped);
        }
    }
    vaddvq_s32(vaddq_s32(low, high))
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[inline]
fn weigh_simd128(activations: &[Block], weights: &[Block]) -> i32 {
    use std::arch::wasm32::*;

    let (zero, one) = (i16x8_splat(0), i16x8_splat(ACTIVATION_UNIT as i16));
    let mut sum = zero;
    for (&activations, &weights) in activations.iter().zip(weights) {
        // SAFETY: both types are the same number of plain bytes.
        let [activations, weights] =
            unsafe { std::mem::transmute::<[Block; 2], [[v128; 4]; 2]>([activations, weights]) };
        for quarter in 0..4 {
            let clipped = i16x8_min(i16x8_max(activations[quarter], zero), one);
            sum = i32x4_add(sum, i32x4_dot_i16x8(i16x8_mul(clipped, weights[quarter]), clipped));
        }
    }
    let sum = i32x4_add(sum, i32x4_shuffle::<2, 3, 0, 1>(sum, sum));
    i32x4_extract_lane::<0>(sum).wrapping_add(i32x4_extract_lane::<1>(sum))
}
