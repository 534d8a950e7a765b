//! Published move counts.

use gunbai_core::isa::Portable;
use gunbai_core::{Position, perft, perft_with};
use gunbai_shogi::spec;

use crate::position;

#[test]
fn perft_matches_the_published_counts_on_every_instruction_set() {
    for (sfen, depth, nodes) in [
        (spec().start.as_str(), 5, 19_861_490),
        ("l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1", 3, 4_809_015),
        ("R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1", 3, 53_393_368),
    ] {
        assert_eq!(perft(&position(sfen), depth), nodes, "{sfen}");
        assert_eq!(perft_with(Portable, &position(sfen), depth), nodes, "{sfen}");
    }
}

#[test]
fn odd_positions_have_more_moves_than_any_legal_one() {
    assert_eq!(position("R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1").legal_moves().len(), 593);
    let crowded = position("R8/1R7/2R6/3BBB3/9/9/9/9/5LLL1 b RBGSNLP 1");
    assert!(crowded.legal_moves().len() > 593);
    assert_eq!(crowded.legal_moves().len() as u64, perft(&crowded, 1));
}
