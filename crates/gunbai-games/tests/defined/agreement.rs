//! The definitions of Shogi and Chess-Battle against their tuned code.

use gunbai_core::{EnteringKingRule, Position};
use gunbai_games::{AnyPosition, Variant};

use crate::{defined, move_texts, random_move, scattered};

const SAMPLE: usize = 3000;
const TUNED: [Variant; 3] = [Variant::SHOGI, Variant::CHESS_BATTLE, Variant::SHAKHBOI];

fn compare(tuned: &AnyPosition, other: &AnyPosition) {
    let text = tuned.text();
    assert_eq!(other.text(), text);
    assert_eq!(move_texts(other), move_texts(tuned), "{text}");
    let facts = |position: &AnyPosition| {
        let declared = position.declaration(EnteringKingRule::Points24, [0; 2]);
        (position.in_check(), position.decided(), declared, position.impasse([0; 2]))
    };
    assert_eq!(facts(other), facts(tuned), "{text}");
}

/// Half of the positions come from games that begin at the start, and half from scattered pieces.
fn agree_on(count: usize) {
    for variant in TUNED {
        let (twin, mut random) = (defined(variant.name()), fastrand::Rng::with_seed(7));
        let mut compared = [0, 0];
        while compared[0] + compared[1] < count {
            let scatters = compared[1] < compared[0];
            let mut tuned = if scatters { scattered(variant, &mut random) } else { variant.start() };
            let mut other =
                twin.parse_position(&tuned.text()).unwrap_or_else(|error| panic!("{tuned:?}: {error}"));
            for _ in 0..if scatters { 8 } else { 250 } {
                compare(&tuned, &other);
                compared[usize::from(scatters)] += 1;
                let Some(mv) = random_move(&tuned, &mut random) else { break };
                other.play(twin.spec().parse_move(&variant.spec().move_text(mv)).unwrap()).unwrap();
                tuned.play(mv).unwrap();
            }
        }
    }
}

#[test]
fn a_sample_of_positions_has_the_tuned_moves() {
    agree_on(SAMPLE);
}

#[test]
#[ignore = "takes some seconds"]
fn a_hundred_thousand_positions_have_the_tuned_moves() {
    agree_on(100_000);
}

#[test]
fn the_descriptions_agree() {
    for variant in TUNED {
        let (tuned, other) = (variant.spec(), defined(variant.name()).spec());
        assert_eq!((&other.start, &other.handicaps), (&tuned.start, &tuned.handicaps));
        assert_eq!((other.endings, &other.side_names), (tuned.endings, &tuned.side_names));
        assert_eq!(other.squares().collect::<Vec<_>>(), tuned.squares().collect::<Vec<_>>());
        for piece in &tuned.pieces {
            let twin = other.piece(other.kind_of(&piece.letters).unwrap());
            assert_eq!((&twin.name, &twin.kanji, twin.royal), (&piece.name, &piece.kanji, piece.royal));
        }
        for handicap in &tuned.handicaps {
            let given = |game: Variant| game.parse_position(&handicap.position).unwrap().handicap_points();
            assert_eq!(given(defined(variant.name())), given(variant));
        }
    }
}
