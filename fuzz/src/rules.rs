//! What the rules' fuzz target checks: no panic, and the legality test agrees with the generator.

use std::sync::LazyLock;

use gunbai_core::isa::Portable;
use gunbai_core::{Move, PackedMove, Position, Searchable, Stage};
use gunbai_games::{AnyPosition, Variant, with_position};

/// How many plies are played on from the position, at most.
const PLIES: usize = 8;

/// The first line of `bytes` is a position of whichever games take it, and the rest picks moves.
pub fn check_rules(bytes: &[u8]) {
    static VARIANTS: LazyLock<Vec<Variant>> = LazyLock::new(Variant::built_in);
    let (text, choices) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').unwrap_or(bytes.len()));
    let Ok(text) = str::from_utf8(text) else { return };
    for &variant in &*VARIANTS {
        let Ok(mut position) = variant.parse_position(text) else { continue };
        let again = variant.parse_position(&position.text()).expect("a position's own text is valid");
        assert!(again.setup() == position.setup() && again.key() == position.key(), "{text}");
        for &choice in [0].iter().chain(choices.iter().skip(1)).take(PLIES) {
            let legal = position.legal_moves();
            with_position!(&position, |position| check_generator(position, &legal));
            check_legality(&position, &legal, choice.into());
            // One choice beyond the legal moves is the pass.
            let mv = legal.get(usize::from(choice) % (legal.len() + 1)).copied().unwrap_or(Move::Pass);
            if position.play(mv).is_ok()
                && let Ok(afresh) = variant.position(&position.setup())
            {
                assert_eq!(afresh.key(), position.key(), "the key after {mv:?} from {text}");
                assert_eq!(afresh.in_check(), position.in_check(), "the check after {mv:?} from {text}");
            }
        }
    }
}

/// The search's own view of the moves is the same as everyone else's.
fn check_generator<P: Searchable>(position: &P, legal: &[Move]) {
    let mut packed = Vec::new();
    position.generate(Portable, Stage::All, &mut packed);
    let counts = (packed.len(), position.count_moves(Portable), position.has_moves());
    assert_eq!(counts, (legal.len(), legal.len() as u64, !legal.is_empty()), "{}", position.text());
    for (index, &mv) in packed.iter().enumerate() {
        assert!(position.is_legal(Portable, mv), "{mv:?} in {}", position.text());
        // The transposition table can hand back any move, and near misses are the hardest.
        if let Some(other) = P::Packed::from_bits(mv.to_bits() ^ (1 << (index % 32))) {
            assert_eq!(
                position.is_legal(Portable, other),
                packed.contains(&other),
                "{other:?} in {}",
                position.text()
            );
        }
    }
}

/// `play` takes each legal move, and of all moves by one piece or from the hand, no other.
fn check_legality(position: &AnyPosition, legal: &[Move], choice: usize) {
    let spec = position.spec();
    let own: Vec<_> = spec
        .squares()
        .filter(|&square| position.piece_at(square).is_some_and(|piece| piece.side == position.turn()))
        .collect();
    let from = own.get(choice % own.len().max(1));
    let kind = spec.kinds().nth(choice % spec.pieces.len());
    let tried = spec.squares().flat_map(|to| {
        let steps = [false, true].map(|promotes| from.map(|&from| Move::board(from, to, promotes)));
        steps.into_iter().chain([kind.map(|kind| Move::Drop { kind, to })]).flatten()
    });
    for mv in tried.chain(legal.iter().copied()) {
        let played = position.clone().play(mv);
        assert_eq!(played.is_ok(), legal.contains(&mv), "{mv:?} in {}: {played:?}", position.text());
    }
}
