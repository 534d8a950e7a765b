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
        static CHESS_BATTLE: LazyLock<Spec> =
            LazyLock::new(|| describe(Reading::ChessBattle, "chess-battle", "Chess-Battle"));
        static SHAKHBOI: LazyLock<Spec> =
            LazyLock::new(|| describe(Reading::Shakhboi, "shakhboi", "Shakhboi"));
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

fn describe(reading: Reading, name: &str, title: &str) -> Spec {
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
        former_cues: &[0],
        promotion_ranks: 0,
        notation: Notation::Fen,
        side_names: ["Red".to_owned(), "White".to_owned()],
        pieces: Unit::ALL.into_iter().map(|unit| describe_unit(reading, unit)).collect(),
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

fn describe_unit(reading: Reading, unit: Unit) -> PieceSpec {
    PieceSpec {
        letters: unit.name()[..1].to_ascii_uppercase(),
        name: unit.name().to_owned(),
        royal: unit == Unit::Headquarters,
        value: unit.value(),
        patterns: patterns(reading, unit),
        cannot_take: Unit::ALL.into_iter().filter(|&prey| !unit.can_take(prey)).map(Unit::kind).collect(),
        ..PieceSpec::default()
    }
}

fn patterns(reading: Reading, unit: Unit) -> Vec<Pattern> {
    let along = |steps: &[(i8, i8)], range, action, friends| -> Vec<Pattern> {
        let path = if friends > 0 { Path::OverFriends } else { Path::Clear };
        let pattern = Pattern { right: 0, forward: 0, range, action, path, friends, from_light: None };
        steps.iter().map(|&(right, forward)| Pattern { right, forward, ..pattern }).collect()
    };
    let (not_backward, friends) = (&DIRECTIONS[..5], reading.friends_passed(unit) as u8);
    let step = || along(&DIRECTIONS, 1, Action::Move, 0);
    match unit {
        Unit::Soldier => {
            let mut marches = along(&DIRECTIONS, 2, Action::Move, 0);
            marches.iter_mut().for_each(|march| march.from_light = Some(true));
            [along(not_backward, 1, Action::MoveOrCapture, 0), step(), marches].concat()
        }
        Unit::MachineGun => [step(), along(&DIRECTIONS, MACHINE_GUN_RANGE, Action::Shoot, 0)].concat(),
        Unit::Gun => [step(), along(not_backward, GUN_RANGE, Action::Shoot, friends)].concat(),
        Unit::Cavalry => {
            let leaps: Vec<_> = [(1, 2), (2, 1), (1, 3), (3, 1), (2, 3), (3, 2)]
                .into_iter()
                .flat_map(|(right, forward)| {
                    [(right, forward), (-right, forward), (right, -forward), (-right, -forward)]
                })
                .collect();
            along(&leaps, 1, Action::MoveOrCapture, Pattern::UNLIMITED)
        }
        Unit::Tank => along(&DIRECTIONS, 2, Action::MoveOrCapture, 0),
        Unit::Bomber => along(&DIRECTIONS, Pattern::UNLIMITED, Action::MoveOrCapture, friends),
        Unit::Headquarters => along(&DIRECTIONS, 1, Action::MoveOrCapture, 0),
    }
}
