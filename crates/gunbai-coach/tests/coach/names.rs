//! Each definition has a game that earns it, for either side, and a near miss.

use std::collections::{BTreeMap, HashSet};

use gunbai_coach::{Name, NameKind, Names};
use gunbai_core::{Move, Position, Setup, Side, Square};
use gunbai_games::{AnyGame, Variant};

/// The game in which `side` plays the first player's part of `moves`, which may begin with a handicap.
fn game_for(variant: Variant, side: Side, moves: &[&str]) -> AnyGame {
    let spec = variant.spec();
    let (mut start, moves) = match variant.parse_game(moves[0]) {
        Ok(handicap) => (handicap.start().clone(), &moves[1..]),
        Err(_) => (variant.start(), moves),
    };
    if side == Side::Second && start.turn() == Side::Second {
        start = variant.position(&start.setup().rotated(spec)).unwrap();
    }
    let seen_by = |side, square: Square| match side {
        Side::First => square,
        Side::Second => spec.rotated(square),
    };
    let turned = |side, text| match spec.parse_move(text).unwrap() {
        Move::Board { from, to, promotes, .. } => {
            Move::board(seen_by(side, from), seen_by(side, to), promotes)
        }
        Move::Drop { kind, to } => Move::Drop { kind, to: seen_by(side, to) },
        Move::Pass => Move::Pass,
    };
    let waiting = if variant == Variant::SHOGI { ["4i3h", "3h4h", "4h3h"] } else { ["c3b3", "b3a3", "a3b3"] };
    let mut game = AnyGame::new(start);
    for text in moves {
        let mv = turned(side, text);
        let owner = mv.from().map_or(side, |from| game.position().piece_at(from).expect(text).side);
        if owner != game.position().turn() && game.moves().is_empty() {
            let setup = Setup { turn: owner, ..game.start().setup() };
            game = AnyGame::new(variant.position(&setup).unwrap());
        } else if owner != game.position().turn() {
            assert!(waiting.iter().any(|wait| game.replay(turned(!owner, wait)).is_ok()), "{moves:?}");
        }
        game.replay(mv).unwrap_or_else(|refusal| panic!("{text} in {moves:?}: {refusal}"));
    }
    game
}

fn check_examples(variant: Variant, examples: &str) {
    let examples: BTreeMap<String, [String; 2]> = toml::from_str(examples).unwrap();
    assert_eq!(examples.len(), Name::all(variant).count());
    let mut faults = Vec::new();
    for Name { id, .. } in Name::all(variant) {
        let [earning, mut missing] = examples[id].each_ref().map(|text| text.split(' ').collect::<Vec<_>>());
        if missing[0] == "+" {
            missing.splice(..1, earning[..earning.len() - 1].iter().copied());
        }
        for side in Side::BOTH {
            let game = game_for(variant, side, &earning);
            let names = Names::of(&game);
            let ply = names.earned(side).iter().find(|earned| earned.name.id == *id).map(|earned| earned.ply);
            if ply != Some(game.moves().len() as u32) {
                faults.push(format!("{side:?} earns {id} at {ply:?}, not with the last move"));
            }
            if Names::of(&game_for(variant, side, &missing)).has(side, id) {
                faults.push(format!("{side:?} earns {id} by the near miss"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

fn ids(line: &str, side: Side) -> Vec<(&'static str, u32)> {
    let names = Names::of(&Variant::SHOGI.parse_game(line).unwrap());
    names.earned(side).iter().map(|earned| (earned.name.id.as_str(), earned.ply)).collect()
}

#[test]
fn every_shogi_name_has_a_game_and_a_near_miss() {
    check_examples(Variant::SHOGI, include_str!("shogi-examples.toml"));
}

#[test]
fn every_chess_battle_name_has_a_game_and_a_near_miss() {
    for variant in [Variant::CHESS_BATTLE, Variant::SHAKHBOI] {
        check_examples(variant, include_str!("chess-battle-examples.toml"));
    }
}

#[test]
fn names_are_many_and_distinct() {
    let count = |kind| Name::all(Variant::SHOGI).filter(|name| name.kind == kind).count();
    assert!(count(NameKind::Opening) >= 30 && count(NameKind::Castle) >= 25);
    let mut seen = HashSet::new();
    for name in [Variant::SHOGI, Variant::CHESS_BATTLE].into_iter().flat_map(Name::all) {
        assert_eq!(Name::find(&name.id), Some(name));
        for text in [&name.id, &name.english, &name.japanese, &name.russian] {
            assert!(!text.is_empty() && seen.insert(text), "{text}");
        }
    }
}

#[test]
fn the_giver_of_a_handicap_earns_names() {
    let line = "lance moves 3c3d 7g7f 4c4d 2g2f 8b3b 2f2e 2b3c 3i4h 5a6b 5i6h 6b7b 6h7h 7b8b 4i5h 7a7b";
    assert_eq!(ids(line, Side::Second), [("third-file-rook", 5), ("half-mino", 15)]);
    assert_eq!(ids(line, Side::First), [("boat", 14)]);
}

#[test]
fn a_bare_position_shows_its_names_at_ply_0() {
    let line = "lnsgkgsnl/1r5b1/ppppppppp/9/9/2PP5/PPB1PPPPP/2SRG1SK1/LN3G1NL b - 1";
    assert_eq!(ids(line, Side::First), [("fourth-file-rook", 0), ("half-mino", 0), ("mino", 0)]);
    assert_eq!(ids(line, Side::Second), []);
}

#[test]
fn a_rook_that_swings_in_the_middlegame_makes_no_opening() {
    let line = "startpos moves 7g7f 3c3d 8h2b+ 3a2b B*3c 2a3c 2h6h";
    assert_eq!(ids(line, Side::First), [("fourth-file-rook", 7)]);
    assert_eq!(
        ids("startpos moves 7g7f 3c3d 8h2b+ 8c8d 2b1a 8d8e L*2b 3a2b 1a2b 8b2b 2h6h", Side::First),
        []
    );
}

#[test]
fn the_most_exact_names_stand_for_a_game() {
    let moves: Vec<_> = "7g7f 6g6f 2h7h 7f7e 5i4h 4h3h 3h2h 3i3h 6i5h".split(' ').collect();
    let names = Names::of(&game_for(Variant::SHOGI, Side::First, &moves));
    assert_eq!(names.opening(Side::First).unwrap().id, "ishida");
    assert_eq!(names.castle(Side::First).unwrap().id, "mino");
    assert_eq!(names.opening(Side::Second), None);
}

#[test]
fn other_games_have_no_names() {
    let minishogi = Variant::named("minishogi").unwrap();
    assert_eq!(Name::all(minishogi).count(), 0);
    assert_eq!(Names::of(&AnyGame::new(minishogi.start())).earned(Side::First), []);
}
