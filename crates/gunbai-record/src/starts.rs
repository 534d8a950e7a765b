//! Start positions, as shogi's formats name and build them.

use std::sync::LazyLock;

use gunbai_core::{Kind, Position, Setup, Side, Spec};
use gunbai_games::{AnyPosition, Variant};

/// Shogi's usual start, which nearly every record needs.
pub(crate) static EVEN: LazyLock<AnyPosition> = LazyLock::new(|| Variant::SHOGI.start());

/// The handicaps that every program knows, by their names in KIF and in JKF.
pub(crate) const COMMON_HANDICAPS: [(&str, &str); 10] = [
    ("香落ち", "KY"),
    ("右香落ち", "KY_R"),
    ("角落ち", "KA"),
    ("飛車落ち", "HI"),
    ("飛香落ち", "HIKY"),
    ("二枚落ち", "2"),
    ("四枚落ち", "4"),
    ("六枚落ち", "6"),
    ("八枚落ち", "8"),
    ("十枚落ち", "10"),
];

/// Handicaps that only some programs know, so that we write a diagram for them.
pub(crate) const RARE_HANDICAPS: [(&str, &str); 5] = [
    ("三枚落ち", "3"),
    ("五枚落ち", "5"),
    ("左五枚落ち", "5_L"),
    ("左七枚落ち", "7_L"),
    ("右七枚落ち", "7_R"),
];

/// The giver's three ranks and hand in handicaps that records name but the rules do not list.
const UNLISTED_HANDICAPS: [(&str, &str, &str); 4] = [
    ("両香落ち", "1nsgkgsn1/1r5b1/ppppppppp", "-"),
    ("トンボ", "4k4/1r5b1/ppppppppp", "-"),
    ("歩三兵", "4k4/9/9", "3p"),
    ("裸玉", "4k4/9/9", "-"),
];

/// The shogi handicap with the Japanese `name`, in any of its usual spellings.
pub(crate) fn handicap(name: &str) -> Option<Setup> {
    let plain = |name: &str| {
        let name = name.replace("10", "十").replace("１０", "十").replace(['ち', '車'], "");
        let kanji = |letter| {
            crate::text::digit(letter).and_then(|digit| "〇一二三四五六七八九".chars().nth(digit.into()))
        };
        name.chars().map(|letter| kanji(letter).unwrap_or(letter)).collect::<String>().replace("左香", "香")
    };
    let (spec, wanted) = (Variant::SHOGI.spec(), plain(name));
    let listed = spec.handicaps.iter().find(|handicap| plain(&handicap.japanese) == wanted);
    let position = listed.map(|handicap| handicap.position.clone()).or_else(|| {
        let (_, ranks, hand) = UNLISTED_HANDICAPS.iter().find(|(name, ..)| plain(name) == wanted)?;
        Some(format!("{ranks}/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w {hand} 1"))
    })?;
    spec.parse_setup(&position).ok()
}

/// The Japanese name of the handicap that `start` is.
pub(crate) fn handicap_name(start: &AnyPosition) -> Option<&'static str> {
    let text = start.text();
    let handicap = start.spec().handicaps.iter().find(|handicap| handicap.position == text)?;
    Some(handicap.japanese.as_str()).filter(|name| !name.is_empty())
}

/// Whether `start` is its game's usual one.
pub(crate) fn is_usual(start: &AnyPosition) -> bool {
    start.spec().parse_setup(&start.spec().start).is_ok_and(|setup| setup == start.setup())
}

/// Puts `count` pieces of `kind` into the hand of `side`.
pub(crate) fn add_to_hand(
    spec: &Spec,
    setup: &mut Setup,
    side: Side,
    kind: Kind,
    count: u32,
) -> Result<(), String> {
    let name = &spec.piece(kind).name;
    if !spec.hand_order.contains(&kind) {
        return Err(format!("a hand cannot hold a {name}"));
    }
    let held = &mut setup.hands[side.index()][kind.index()];
    let total = u8::try_from(count).ok().and_then(|count| held.checked_add(count));
    *held = total.ok_or_else(|| format!("the count of the {name} in hand is too large"))?;
    Ok(())
}

/// Gives `side` every piece of the set that is not yet in use, as in a mate problem.
pub fn give_the_rest(variant: Variant, setup: &mut Setup, side: Side) {
    let spec = variant.spec();
    let count = |setup: &Setup, kind: Kind| {
        let is_kind = |face: Kind| spec.piece(face).promoted_from.unwrap_or(face) == kind;
        let held: usize = setup.hands.iter().map(|hand| usize::from(hand[kind.index()])).sum();
        held + setup.pieces().filter(|(_, piece)| is_kind(piece.kind)).count()
    };
    let full = variant.start().setup();
    for &kind in &spec.hand_order {
        let unused = count(&full, kind).saturating_sub(count(setup, kind));
        setup.hands[side.index()][kind.index()] += unused as u8;
    }
}
