//! The rules of the built-in definitions, one at a time.

use gunbai_core::isa::Portable;
use gunbai_core::{Position, Reason, Rule, Searchable, Side};
use gunbai_games::{MoveError, Variant, parse_legal_move};

use crate::defined;

/// A Chu Shogi position with the kings in two corners and these pieces, such as `N7h n6g`.
fn chu(pieces: &str, moves: &str) -> String {
    let spec = Variant::named("chushogi").unwrap().spec();
    let mut setup = spec.parse_setup("k11/12/12/12/12/12/12/12/12/12/12/11K b").unwrap();
    for piece in pieces.split(' ') {
        let (letters, square) = piece.split_at(piece.find(|c: char| c.is_ascii_digit()).unwrap());
        let side = if letters.ends_with(char::is_uppercase) { Side::First } else { Side::Second };
        let piece = gunbai_core::Piece { side, kind: spec.kind_of(letters).unwrap() };
        setup.board[spec.parse_square(square).unwrap().index()] = Some(piece);
    }
    format!("{} moves {moves}", spec.setup_text(&setup))
}

fn refusal(variant: &str, line: &str, mv: &str) -> Option<Rule> {
    match parse_legal_move(defined(variant).parse_game(line).unwrap().position(), mv) {
        Ok(_) => None,
        Err(MoveError::Illegal { refusal, .. }) => Some(refusal.rule),
        Err(error) => panic!("{error}"),
    }
}

fn result(variant: &str, line: &str) -> Option<(Option<Side>, Reason)> {
    defined(variant).parse_game(line).unwrap().outcome().map(|outcome| (outcome.winner, outcome.reason))
}

#[test]
fn the_starts_have_their_known_counts() {
    for (name, depth, nodes) in
        [("minishogi", 4, 35_401), ("kyotoshogi", 4, 18_268), ("dobutsu", 5, 8122), ("chushogi", 2, 1296)]
    {
        assert_eq!(Variant::named(name).unwrap().start().perft(depth), nodes, "{name}");
    }
}

#[test]
fn a_lion_captures_twice_or_in_place_or_passes() {
    let after =
        |moves| defined("chushogi").parse_game(&chu("N7h g7g s6f r12c", moves)).unwrap().position().text();
    assert_eq!(after("7h7g6f"), "k11/12/r11/12/12/6N5/12/12/12/12/12/11K w - 2");
    assert_eq!(after("7h7g7h"), "k11/12/r11/12/12/6s5/12/5N6/12/12/12/11K w - 2");
    assert_eq!(after("7h8h7h"), "k11/12/r11/12/12/6s5/5g6/5N6/12/12/12/11K w - 2");
}

#[test]
fn lions_are_not_traded_lightly() {
    for (pieces, earlier, mv, expected) in [
        ("N7h n7f g7e", "", "7h7f", Some(Rule::ProtectedLion)),
        ("N7h n7f g1e", "", "7h7f", None),
        ("N7h n7g g7f", "", "7h7g", None),
        ("N7h n7f r7k", "", "7h7f", Some(Rule::ProtectedLion)),
        ("N7h n7f g7e p7g", "", "7h7g7f", Some(Rule::ProtectedLion)),
        ("N7h n7f g7e s7g", "", "7h7g7f", None),
        ("N7h n7f i7g", "", "7h7g7f", Some(Rule::ProtectedLion)),
        ("R3h n3f N9j r9b", "3h3f", "9b9j", Some(Rule::CounterStrike)),
        ("R3h n3f N9j r9b", "3h3f 12a12b 1l1k", "9b9j", None),
        ("N3g n3f N9j r9b", "3g3f", "9b9j", None),
        ("O3f n3d r3a", "3f3d+", "3a3d", None),
    ] {
        assert_eq!(refusal("chushogi", &chu(pieces, earlier), mv), expected, "{pieces}: {mv}");
    }
}

#[test]
fn a_chu_piece_promotes_on_entering_or_capturing() {
    for (pieces, mv, promotes) in [
        ("G5e r12c", "5e5d+", true),
        ("G5d r12c", "5d5c+", false),
        ("G5d r12c", "5d5e+", false),
        ("G5d p5e r12c", "5d5e+", true),
        ("P5c G1h r12c", "5c5b+", false),
        ("P5b G1h r12c", "5b5a+", true),
        ("P5b G1h r12c", "5b5a", true),
    ] {
        assert_eq!(refusal("chushogi", &chu(pieces, ""), mv).is_none(), promotes, "{pieces}: {mv}");
    }
}

#[test]
fn games_end_as_their_definitions_say() {
    let first = |reason| Some((Some(Side::First), reason));
    for (variant, line, expected) in [
        ("chushogi", chu("R12h g5e", "12h12a"), first(Reason::KingCaptured)),
        ("chushogi", chu("R12h g5e +e6e", "12h12a"), None),
        ("chushogi", chu("R5h g5e", "5h5e"), first(Reason::BareKing)),
        ("chushogi", chu("R11h g11b", "11h11b"), None),
        ("chushogi", chu("R11h g11b", "11h11b 12a11b"), Some((None, Reason::BareKings))),
        ("chushogi", chu("P5f g5e", "5f5e"), None),
        ("chushogi", chu("R5h g5e p3l", "5h5e"), first(Reason::BareKing)),
        ("dobutsu", "3/K2/2k/3 b - 1 moves 3b3a".into(), first(Reason::Try)),
        ("dobutsu", "1r1/K2/2k/3 b - 1 moves 3b3a".into(), None),
        ("dobutsu", "1r1/K2/2k/3 b - 1 moves 3b3a 2a1a".into(), first(Reason::Try)),
        (
            "dobutsu",
            "1r1/K2/2k/3 b - 1 moves 3b3a 2a3a".into(),
            Some((Some(Side::Second), Reason::KingCaptured)),
        ),
        (
            "kyotoshogi",
            format!("startpos moves{}", " 3e3d 3a3b 3d3e 3b3a".repeat(2)),
            Some((None, Reason::Repetition)),
        ),
        ("judkins", "5k/6/5P/6/6/K5 b G 1 moves G*1b".into(), first(Reason::Checkmate)),
    ] {
        assert_eq!(result(variant, &line), expected, "{variant} {line}");
    }
}

#[test]
fn a_refusal_names_its_rule() {
    let battle = "**h7**/**3S4**/12/12/12/4t7/4s7/4M7/4S7/12/**8**/**7H** r 0 1";
    for (variant, line, mv, rule) in [
        ("minishogi", "startpos", "1e1a", Rule::Blocked),
        ("minishogi", "startpos", "5d5c+", Rule::CannotPromote),
        ("minishogi", "startpos", "P*3c", Rule::NotInHand),
        ("minishogi", "4k/P4/5/5/K4 b P", "5b5a", Rule::MustPromote),
        ("minishogi", "4k/P4/5/5/K4 b P", "P*5c", Rule::DoubledPawn),
        ("minishogi", "4k/P4/5/5/K4 b P", "P*3a", Rule::DeadDrop),
        ("gorogoro", "4k/2G2/4G/5/5/K4 b P", "P*1b", Rule::PawnDropMate),
        ("kyotoshogi", "startpos", "1e1d", Rule::MustPromote),
        ("chess-battle", battle, "f11f12", Rule::VictimNeeded),
        ("chess-battle", battle, "f11f12:c12", Rule::BadVictim),
        ("chess-battle", battle, "e5e7", Rule::Immune),
        ("chess-battle", battle, "j1k1", Rule::OffBoard),
    ] {
        assert_eq!(refusal(variant, line, mv), Some(rule), "{variant} {mv}");
    }
}

#[test]
fn derived_values_rank_the_pieces_as_players_do() {
    for (name, order) in
        [("shogi", "P L S G B R +R"), ("chushogi", "P I C S G V B R H D Q +D N"), ("chess-battle", "S T B")]
    {
        let spec = defined(name).spec();
        let values: Vec<i32> =
            order.split(' ').map(|letters| spec.piece(spec.kind_of(letters).unwrap()).value).collect();
        assert!(values.is_sorted(), "{name}: {values:?}");
    }
}

#[test]
fn an_exchange_counts_recaptures_and_captures_in_place() {
    for (pieces, mv, is_safe) in [
        ("R5h g5e r12c", "5h5e", true),
        ("R5h g5e p5d", "5h5e", false),
        ("G5f R5h g5e p5d", "5f5e", true),
        ("R5h R5i n4d", "5h5e", false),
        ("N5f g5e p5d", "5f5e", false),
        ("N5f g5e p5d", "5f5e5f", true),
    ] {
        let game = defined("chushogi").parse_game(&chu(pieces, "")).unwrap();
        let mv = game.spec().parse_move(mv).unwrap();
        let found = gunbai_games::with_position!(game.position(), |at| at.exchange_at_least(
            Portable,
            at.pack(mv).unwrap(),
            0
        ));
        assert_eq!(found, is_safe, "{pieces}");
    }
}
