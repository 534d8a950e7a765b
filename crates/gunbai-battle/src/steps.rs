//! Counts the steps of all soldiers, guns and tanks at once, with AVX2.
//!
//! In a `u128` the short ranks make a step's shift depend on where it starts. Here each rank gets a
//! 16-bit lane of its own, so that one shift moves every piece.

use std::arch::x86_64::{
    __m256i, _mm256_add_epi8, _mm256_and_si256, _mm256_extract_epi64, _mm256_mullo_epi16, _mm256_or_si256,
    _mm256_sad_epu8, _mm256_set_epi64x, _mm256_set1_epi8, _mm256_set1_epi16, _mm256_setzero_si256,
    _mm256_shuffle_epi8, _mm256_slli_epi16, _mm256_srli_epi16, _mm256_testz_si256,
};

use gunbai_core::Side;
use gunbai_core::isa::Avx2;

use crate::board::{Cell, Cells};
use crate::generate::Steps;

/// How to fill each lane with one rank, with file a in bit 4.
struct Spread {
    /// The two bytes of a set of cells that hold the rank.
    bytes: [u64; 4],
    /// A left shift, as a factor.
    factors: [u64; 4],
}

impl Spread {
    /// Lane `n` gets rank `n + offset`, or nothing if the board lacks it.
    const fn new(offset: i8) -> Spread {
        const NO_BYTE: u64 = 0x80;
        let mut spread = Spread { bytes: [0; 4], factors: [0; 4] };
        let mut lane = 0;
        while lane < 16 {
            let rank = lane as i8 + offset;
            let (bytes, factor) = match (Cell::at(0, rank), Cell::at(2, rank)) {
                (Some(first), _) => {
                    let byte = first.index() as u64 / 8;
                    (byte | (byte + 1) << 8, 16 >> (first.index() % 8))
                }
                (None, Some(first)) => ((first.index() as u64 / 8) | NO_BYTE << 8, 64),
                (None, None) => (0, 0),
            };
            spread.bytes[lane / 4] |= bytes << (lane % 4 * 16);
            spread.factors[lane / 4] |= factor << (lane % 4 * 16);
            lane += 1;
        }
        spread
    }
}

/// For rank offsets from -2 to 2.
const SPREADS: [Spread; 5] =
    [Spread::new(-2), Spread::new(-1), Spread::new(0), Spread::new(1), Spread::new(2)];

#[inline]
#[target_feature(enable = "avx2")]
fn vector(words: [u64; 4]) -> __m256i {
    _mm256_set_epi64x(words[3] as i64, words[2] as i64, words[1] as i64, words[0] as i64)
}

/// `cells` in both halves of a vector.
#[inline]
#[target_feature(enable = "avx2")]
fn twice(cells: Cells) -> __m256i {
    vector([cells as u64, (cells >> 64) as u64, cells as u64, (cells >> 64) as u64])
}

/// In each rank's lane, the cells that lie `offset` ranks above it.
#[inline]
#[target_feature(enable = "avx2")]
fn ranks(cells: __m256i, offset: isize) -> __m256i {
    let spread = &SPREADS[(offset + 2) as usize];
    let lanes = _mm256_mullo_epi16(_mm256_shuffle_epi8(cells, vector(spread.bytes)), vector(spread.factors));
    _mm256_and_si256(lanes, _mm256_set1_epi16(!0xF))
}

/// Adds the number of bits in each byte of `bits` to that byte of `counts`.
#[inline]
#[target_feature(enable = "avx2")]
fn tally(counts: __m256i, bits: __m256i) -> __m256i {
    let bits_in_nibble = twice(0x0403_0302_0302_0201_0302_0201_0201_0100);
    let count =
        |nibbles| _mm256_shuffle_epi8(bits_in_nibble, _mm256_and_si256(nibbles, _mm256_set1_epi8(0xF)));
    _mm256_add_epi8(counts, _mm256_add_epi8(count(bits), count(_mm256_srli_epi16::<4>(bits))))
}

#[inline]
#[target_feature(enable = "avx2")]
fn count_with_avx2(steps: &Steps) -> u64 {
    let and = |one, other| _mm256_and_si256(one, other);
    // What lies to the left and to the right of each square, one or two files away.
    let beside = |lanes| [_mm256_slli_epi16::<1>(lanes), _mm256_srli_epi16::<1>(lanes)];
    let two_off = |lanes| [_mm256_slli_epi16::<2>(lanes), _mm256_srli_epi16::<2>(lanes)];
    let lanes = |cells| ranks(twice(cells), 0);
    let (walkers, marchers, soldiers) = (lanes(steps.walkers), lanes(steps.marchers), lanes(steps.soldiers));
    let (empty, prey) = (twice(steps.empty), twice(steps.prey));

    let mut counts = _mm256_setzero_si256();
    let passed_and_reached = [
        (beside(ranks(empty, 1)), two_off(ranks(empty, 2))),
        (beside(ranks(empty, 0)), two_off(ranks(empty, 0))),
        (beside(ranks(empty, -1)), two_off(ranks(empty, -2))),
        ([ranks(empty, 1), ranks(empty, -1)], [ranks(empty, 2), ranks(empty, -2)]),
    ];
    for (passed, reached) in passed_and_reached {
        for way in 0..2 {
            counts = tally(counts, and(walkers, passed[way]));
            counts = tally(counts, and(marchers, and(passed[way], reached[way])));
        }
    }
    let ahead = if steps.side == Side::First { ranks(prey, 1) } else { ranks(prey, -1) };
    let ([left, right], [ahead_left, ahead_right]) = (beside(ranks(prey, 0)), beside(ahead));
    let captures = [left, right, ahead, ahead_left, ahead_right];
    let mut any = _mm256_setzero_si256();
    for prey in captures {
        any = _mm256_or_si256(any, prey);
    }
    if _mm256_testz_si256(soldiers, any) == 0 {
        for prey in captures {
            counts = tally(counts, and(soldiers, prey));
        }
    }
    let sums = _mm256_sad_epu8(counts, _mm256_setzero_si256());
    // The last quarter holds no rank.
    (_mm256_extract_epi64::<0>(sums) + _mm256_extract_epi64::<1>(sums) + _mm256_extract_epi64::<2>(sums))
        as u64
}

/// The number of moves in `steps`.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn count(_proof: Avx2, steps: &Steps) -> u64 {
    // SAFETY: an `Avx2` exists only on a processor that has AVX2.
    unsafe { count_with_avx2(steps) }
}
