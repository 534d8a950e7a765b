//! The two readings of the rules, and their descriptions.

use std::sync::LazyLock;

use gunbai_core::{
    Action, Endings, Notation, Path, Pattern, PieceSpec, Repetition, RepetitionResult, Spec, Square,
};

use crate::board::{Cell, SIZE};
use crate::geometry::{DIRECTIONS, GUN_RANGE, MACHINE_GUN_RANGE};
use crate::unit::Unit;

const START: &str =
    "**gcmbhmcg**/**sssstsss**/2ssssssss2/12/12/12/12/12/12/2SSSSSSSS2/**SSSSTSSS**/**GCMBHMCG** r 0 1";

/// A reading of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reading {
    /// As the English account has them.
    ChessBattle,
    /// As played online in Russia: a gun fires over one friend at most, a breakthrough is optional
    /// and needs a safe square, and a side without soldiers has lost.
    Shakhboi,
}

impl Reading {
    /// The game's description.
    #[must_use]
    pub fn spec(self) -> &'static Spec {
        static CHESS_BATTLE: LazyLock<Spec> = LazyLock::new(|| describe("chess-battle", "Chess-Battle"));
        static SHAKHBOI: LazyLock<Spec> = LazyLock::new(|| describe("shakhboi", "Shakhboi"));
        match self {
            Reading::ChessBattle => &CHESS_BATTLE,
            Reading::Shakhboi => &SHAKHBOI,
        }
    }

    /// How many pieces of its own side `unit` may fly or fire over along a line.
    #[inline(always)]
    pub(crate) const fn friends_passed(self, unit: Unit) -> u32 {
        match (unit, self) {
            (Unit::Gun, Reading::ChessBattle) => GUN_RANGE as u32,
            (Unit::Gun | Unit::Bomber, _) => 1,
            _ => 0,
        }
    }
}

fn describe(name: &str, title: &str) -> Spec {
    let size = SIZE as u8;
    let rectangle = (0..size).flat_map(|row| (0..size).map(move |column| Square::new(column, row)));
    Spec {
        name: name.to_owned(),
        title: title.to_owned(),
        width: size,
        height: size,
        missing: rectangle.filter(|&square| Cell::of(square).is_none()).collect(),
        checkered: true,
        cues: crate::cues::COUNT as usize,
        promotion_ranks: 0,
        notation: Notation::Fen,
        side_names: ["Red".to_owned(), "White".to_owned()],
        pieces: Unit::ALL.into_iter().map(describe_unit).collect(),
        hand_order: Vec::new(),
        start: START.to_owned(),
        handicaps: Vec::new(),
        endings: Endings {
            stalemate_draws: true,
            repetition: Some(Repetition {
                count: 3,
                perpetual_check_loses: false,
                result: RepetitionResult::Draw,
            }),
            no_progress_plies: Some(200),
            entering_king: false,
        },
    }
}

fn describe_unit(unit: Unit) -> PieceSpec {
    PieceSpec {
        letters: unit.name()[..1].to_ascii_uppercase(),
        name: unit.name().to_owned(),
        royal: unit == Unit::Headquarters,
        value: unit.value(),
        patterns: patterns(unit),
        ..PieceSpec::default()
    }
}

/// A pattern cannot say "from a light square", so the soldier's are those that it has on one.
fn patterns(unit: Unit) -> Vec<Pattern> {
    let along = |steps: &[(i8, i8)], range, action, path| -> Vec<Pattern> {
        steps.iter().map(|&(right, forward)| Pattern { right, forward, range, action, path }).collect()
    };
    let not_backward = &DIRECTIONS[..5];
    let step = || along(&DIRECTIONS, 1, Action::Move, Path::Clear);
    match unit {
        Unit::Soldier => [
            along(not_backward, 1, Action::MoveOrCapture, Path::Clear),
            along(&DIRECTIONS, 2, Action::Move, Path::Clear),
        ]
        .concat(),
        Unit::MachineGun => {
            [step(), along(&DIRECTIONS, MACHINE_GUN_RANGE, Action::Shoot, Path::Clear)].concat()
        }
        Unit::Gun => [step(), along(not_backward, GUN_RANGE, Action::Shoot, Path::OverFriends)].concat(),
        Unit::Cavalry => {
            let leaps: Vec<_> = [(1, 2), (2, 1), (1, 3), (3, 1), (2, 3), (3, 2)]
                .into_iter()
                .flat_map(|(right, forward)| {
                    [(right, forward), (-right, forward), (right, -forward), (-right, -forward)]
                })
                .collect();
            along(&leaps, 1, Action::MoveOrCapture, Path::OverFriends)
        }
        Unit::Tank => along(&DIRECTIONS, 2, Action::MoveOrCapture, Path::Clear),
        Unit::Bomber => along(&DIRECTIONS, Pattern::UNLIMITED, Action::MoveOrCapture, Path::OverFriends),
        Unit::Headquarters => along(&DIRECTIONS, 1, Action::MoveOrCapture, Path::Clear),
    }
}
