//! The description of shogi.

use std::sync::LazyLock;

use gunbai_core::{
    Action, Endings, Handicap, Kind, Notation, Path, Pattern, PieceSpec, Repetition, RepetitionResult, Spec,
};

use crate::evaluate::value;
use crate::piece::{
    BISHOP, Direction, GOLD, KINDS, KING, KNIGHT, LANCE, PAWN, PROMOTION, ROOK, SILVER, movement,
};

/// Letters, name and kanji, in the order of the kinds.
const FACES: [(&str, &str, &str); KINDS as usize] = [
    ("P", "pawn", "歩"),
    ("L", "lance", "香"),
    ("N", "knight", "桂"),
    ("S", "silver", "銀"),
    ("B", "bishop", "角"),
    ("R", "rook", "飛"),
    ("G", "gold", "金"),
    ("K", "king", "玉"),
    ("+P", "tokin", "と"),
    ("+L", "promoted lance", "成香"),
    ("+N", "promoted knight", "成桂"),
    ("+S", "promoted silver", "成銀"),
    ("+B", "horse", "馬"),
    ("+R", "dragon", "龍"),
];

/// The start position below gote's first two ranks.
const LOWER_RANKS: &str = "ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL";

/// Name, Japanese name, and gote's first two ranks. Left and right are gote's.
const HANDICAPS: [(&str, &str, &str); 15] = [
    ("lance", "香落ち", "lnsgkgsn1/1r5b1"),
    ("right-lance", "右香落ち", "1nsgkgsnl/1r5b1"),
    ("bishop", "角落ち", "lnsgkgsnl/1r7"),
    ("rook", "飛車落ち", "lnsgkgsnl/7b1"),
    ("rook-and-lance", "飛香落ち", "lnsgkgsn1/7b1"),
    ("two-pieces", "二枚落ち", "lnsgkgsnl/9"),
    ("three-pieces", "三枚落ち", "lnsgkgsn1/9"),
    ("four-pieces", "四枚落ち", "1nsgkgsn1/9"),
    ("five-pieces", "五枚落ち", "2sgkgsn1/9"),
    ("left-five-pieces", "左五枚落ち", "1nsgkgs2/9"),
    ("six-pieces", "六枚落ち", "2sgkgs2/9"),
    ("left-seven-pieces", "左七枚落ち", "2sgkg3/9"),
    ("right-seven-pieces", "右七枚落ち", "3gkgs2/9"),
    ("eight-pieces", "八枚落ち", "3gkg3/9"),
    ("ten-pieces", "十枚落ち", "4k4/9"),
];

/// The description of shogi.
#[must_use]
pub fn spec() -> &'static Spec {
    static SPEC: LazyLock<Spec> = LazyLock::new(|| Spec {
        name: "shogi".to_owned(),
        title: "Shogi".to_owned(),
        width: 9,
        height: 9,
        missing: Vec::new(),
        checkered: false,
        cues: crate::cues::COUNT as usize,
        former_cues: &[0, crate::cues::FORMER_COUNT as usize],
        promotion_ranks: 3,
        notation: Notation::Sfen,
        side_names: ["sente".to_owned(), "gote".to_owned()],
        pieces: (0..KINDS).map(Kind).map(piece_spec).collect(),
        hand_order: vec![ROOK, BISHOP, GOLD, SILVER, KNIGHT, LANCE, PAWN],
        start: format!("lnsgkgsnl/1r5b1/{LOWER_RANKS} b - 1"),
        handicaps: HANDICAPS
            .iter()
            .map(|&(name, japanese, ranks)| Handicap {
                name: name.to_owned(),
                japanese: japanese.to_owned(),
                position: format!("{ranks}/{LOWER_RANKS} w - 1"),
            })
            .collect(),
        endings: Endings {
            stalemate_draws: false,
            repetition: Some(Repetition {
                count: 4,
                perpetual_check_loses: true,
                result: RepetitionResult::Draw,
            }),
            no_progress_plies: None,
            entering_king: true,
        },
    });
    &SPEC
}

fn piece_spec(kind: Kind) -> PieceSpec {
    let (letters, name, kanji) = FACES[kind.index()];
    let (steps, slides) = movement(kind);
    let path = if kind == KNIGHT { Path::Leap } else { Path::Clear };
    let pattern = |range| {
        move |&(right, forward): &Direction| Pattern {
            right,
            forward,
            range,
            action: Action::MoveOrCapture,
            path,
            friends: 0,
            from_light: None,
        }
    };
    PieceSpec {
        letters: letters.to_owned(),
        name: name.to_owned(),
        kanji: kanji.to_owned(),
        promotes_to: (kind < GOLD).then_some(Kind(kind.0 + PROMOTION)),
        promoted_from: kind.0.checked_sub(PROMOTION).map(Kind),
        royal: kind == KING,
        value: value(kind),
        patterns: steps
            .iter()
            .map(pattern(1))
            .chain(slides.iter().map(pattern(Pattern::UNLIMITED)))
            .collect(),
        cannot_take: Vec::new(),
    }
}
