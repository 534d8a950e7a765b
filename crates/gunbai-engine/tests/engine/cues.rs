use gunbai_core::isa::Portable;
use gunbai_core::{Cues, Position, Searchable, Side, hash_key};
use gunbai_engine::random_opening;
use gunbai_games::{AnyGame, AnyPosition, Variant, with_position};

/// The cues of `side`, sorted.
pub fn cues(position: &AnyPosition, side: Side) -> Vec<u32> {
    let mut lists = <[Cues; 2]>::default();
    with_position!(position, |position| position.cues(Portable, &mut lists));
    let mut cues = lists[side.index()].take().to_vec();
    cues.sort_unstable();
    cues
}

pub fn random_positions(variant: Variant) -> Vec<AnyPosition> {
    let start = AnyGame::new(variant.start());
    let games = (0..20)
        .filter_map(|seed| random_opening(&start, 20 * seed, &mut fastrand::Rng::with_seed(seed.into())));
    let positions: Vec<_> = games.flat_map(|game| game.positions().to_vec()).collect();
    assert!(positions.len() > 1_000);
    positions
}

#[test]
fn cues_are_in_range_and_the_same_from_either_seat() {
    for variant in [Variant::SHOGI, Variant::CHESS_BATTLE, Variant::SHAKHBOI] {
        for position in random_positions(variant) {
            let turned = variant.position(&position.setup().rotated(variant.spec())).unwrap();
            for side in Side::BOTH {
                let found = cues(&position, side);
                assert!(found.iter().all(|&cue| (cue as usize) < variant.spec().cues), "{}", position.text());
                assert_eq!(found, cues(&turned, !side), "{}", position.text());
            }
        }
    }
}

#[test]
fn cues_stay_as_networks_have_learned_them() {
    assert_eq!([Variant::SHOGI, Variant::CHESS_BATTLE].map(|variant| variant.spec().cues), [2_936, 419]);
    for (variant, count, digest) in [
        (Variant::SHOGI, 822, 10_490_022_268_396_139_087),
        (Variant::SHOGI, 2_936, 4_776_999_217_413_620_516),
        (Variant::CHESS_BATTLE, 419, 9_006_762_045_272_193_806),
    ] {
        let spec = variant.spec();
        assert!(spec.cues == count || spec.former_cues.contains(&count));
        let all = random_positions(variant).into_iter().flat_map(|position| cues(&position, Side::First));
        let known = all.filter(|&cue| (cue as usize) < count);
        assert_eq!(known.fold(0, |digest, cue| hash_key(digest ^ u64::from(cue))), digest, "{count}");
    }
}
