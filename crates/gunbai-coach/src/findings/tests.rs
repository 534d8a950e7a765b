//! Each cause, from lines that are given, so that no change to the engine moves these tests.

use gunbai_engine::{Control, Limits};
use gunbai_games::Variant;
use gunbai_record::notation::Style;

use super::*;

/// `kind: text` of each cause of the first move of `refutation`.
fn found(variant: Variant, position: &str, refutation: &str, best: &str) -> Vec<String> {
    let [game, best] =
        [refutation, best].map(|line| variant.parse_game(&format!("{position} moves {line}")).unwrap());
    let control = Control::new();
    let causes = causes(&Prover::new(&Limits::default(), &control), game.start(), game.moves(), best.moves());
    causes
        .iter()
        .map(|cause| format!("{}: {}", cause.kind.as_str(), cause.text(&game, 0, Style::Western)))
        .collect()
}

fn shogi(position: &str, refutation: &str, best: &str) -> Vec<String> {
    found(Variant::SHOGI, position, refutation, best)
}

const WAIT: &str = "1g1f";

#[test]
fn a_piece_is_taken_at_once() {
    let position = "4k4/9/4p4/4p4/9/9/8P/4R4/K8 b - 1";
    assert_eq!(
        shogi(position, "5h5e 5d5e 9i9h", WAIT),
        ["hanging-piece: leaves the rook on 5e to be taken: Px5e wins a rook"]
    );
    assert_eq!(
        shogi(position, "5h5d 5c5d 9i9h", WAIT),
        ["losing-exchange: starts a losing exchange: Px5d wins a rook for a pawn"]
    );
}

#[test]
fn a_piece_is_won_by_a_tactic() {
    for (position, refutation, expected) in [
        (
            "4k4/9/9/9/9/9/8P/9/K2G1R3 b n 1",
            "9i9h N*5g 4i4h 5g6i+ 9h9g",
            "fork: allows a fork of the rook on 4i and the gold on 6i: N*5g R-4h Nx6i+ wins a gold",
        ),
        (
            "4k4/9/9/9/9/9/8P/P3B4/4K4 b l 1",
            "9h9g L*5d 9g9f 5d5h+ 5i5h 5a5b",
            "pin: lets the bishop on 5h be pinned to the king on 5i: L*5d P-9f Lx5h+ Kx5h wins a bishop for a lance",
        ),
        (
            "k8/9/9/9/9/9/4K3P/P8/4R4 b l 1",
            "9h9g L*5d 5g4f 5d5i+ 9g9f",
            "skewer: allows a skewer through the king on 5g to the rook on 5i: L*5d K-4f Lx5i+ wins a rook",
        ),
        (
            "k3r4/9/9/4s4/9/9/1P6P/4B4/K8 b - 1",
            "8g8f 5d4e 8f8e 5a5h+ 8e8d",
            "discovered-attack: allows a discovered attack by the rook on 5a on the bishop on 5h: S-4e P-8e Rx5h+ wins a bishop",
        ),
        (
            "4k4/9/4g4/9/4S4/3P1P3/8P/9/K8 b p 1",
            "9i9h P*5d 9h9g 5d5e 9g9f",
            "trapped-piece: lets the silver on 5e be trapped: P*5d K-9g Px5e wins a silver",
        ),
        ("4k2r1/9/9/9/9/9/8P/9/K8 b - 1", "9i9h 2a2g+ 9h9i", "allowed-promotion: lets a rook promote: R-2g+"),
        (
            "4k4/9/9/9/9/4p4/8P/P8/4K4 b g 1",
            "9h9g 5f5g+",
            "allowed-threat: allows P-5g+, which threatens mate by G*5h",
        ),
    ] {
        assert_eq!(shogi(position, refutation, WAIT), [expected]);
    }
}

#[test]
fn a_chance_is_missed() {
    for (position, best, expected) in [
        (
            "k8/9/4g4/9/9/9/8P/4R4/K8 b - 1",
            "5h5c+ 9a9b",
            "missed-capture: misses the capture of the gold on 5c: Rx5c+ wins a gold",
        ),
        (
            "k2g1r3/9/9/9/9/9/8P/9/K8 b N 1",
            "N*5c 4a4b 5c6a+ 9a9b",
            "missed-fork: misses a fork of the rook on 4a and the gold on 6a: N*5c R-4b Nx6a+ wins a gold",
        ),
        (
            "4k4/9/9/4P4/9/9/8P/9/4K4 b G 1",
            "5d5c+",
            "missed-threat: misses P-5c+, which threatens mate by G*5b",
        ),
        ("k8/9/9/9/9/9/8P/4R4/K8 b - 1", "5h5c+", "missed-promotion: misses the promotion of a rook: R-5c+"),
    ] {
        assert_eq!(shogi(position, WAIT, best), [expected]);
    }
}

#[test]
fn an_attack_counts_before_it_wins_anything() {
    assert_eq!(
        shogi("4k4/9/9/9/9/9/8P/P8/KG5N1 b r 1", "9h9g R*5i 9g9f", "1g1f 5a4a"),
        ["allowed-drop: lets a rook be dropped into the camp: R*5i"]
    );
    assert_eq!(
        shogi("9/9/9/9/4k4/9/8P/9/K8 b 2G 1", WAIT, "G*5f 5e5d G*5e 5d5c"),
        ["missed-attack: misses an attack on the king: G*5f K-5d G*5e"]
    );
    // The piece is taken at once.
    assert_eq!(shogi("4k4/9/9/9/9/9/8P/P8/KG5N1 b g 1", "9h9g G*7i 8i7i", WAIT), [""; 0]);
}

#[test]
fn what_is_beside_the_point_is_not_said() {
    let none: [&str; 0] = [];
    // An even exchange.
    assert_eq!(shogi("4k4/9/4p4/4s4/4S4/9/8P/9/K8 b - 1", "5e5d 5c5d 9i9h", WAIT), none);
    // The best move loses the same piece.
    assert_eq!(shogi("k8/9/9/4p4/4S4/9/8P/9/K8 b - 1", "9i9h 5d5e 9h9g", "1g1f 5d5e 1f1e"), none);
    // The engine's line gives a piece away of its own accord.
    assert_eq!(shogi("4k4/9/4p4/4p4/9/9/8P/4R4/K8 b - 1", "9i9h 5a4a 5h5d 5c5d 9h9g", WAIT), none);
    // The line ends before the recapture.
    assert_eq!(shogi("k8/9/9/4s4/4S4/4P4/8P/9/K8 b - 1", "9i9h 5d5e", WAIT), none);
}

#[test]
fn chess_battle_has_its_own_ways_to_lose_a_piece() {
    for (middle, refutation, expected) in [
        (
            "12/4m7/12/12/12/4S7/12/12",
            "e5e6 e9e6 c2c3",
            "field-of-fire: steps into the fire of the machine-gun on e9",
        ),
        (
            "4b7/4s7/12/12/12/12/4G7/12",
            "c2c3 e10e4 c3c4",
            "strike-over-friend: lets the bomber on e10 strike over its own piece at the gun on e4",
        ),
        (
            "12/12/12/12/12/12/4G7/12",
            "c2c3 j2j1:e4 c3c4",
            "allowed-breakthrough: lets the soldier on j2 break through",
        ),
    ] {
        let position = format!("**4h3**/**s7**/{middle}/**S6s**/**4H3** r 0 1");
        let found = found(Variant::CHESS_BATTLE, &position, refutation, "g1f1");
        assert!(found.len() == 1 && found[0].starts_with(expected), "{found:?}");
    }
}
