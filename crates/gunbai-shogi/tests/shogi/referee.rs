//! The endings that a referee decides.

use gunbai_core::Side::{First, Second};
use gunbai_core::{EnteringKingRule, Game, Outcome, Position, Reason, Settings};
use gunbai_shogi::{ShogiPosition, spec};

use crate::{parse_move, position};

fn played(sfen: &str, moves: &str) -> Game<ShogiPosition> {
    let mut game = Game::new(position(sfen));
    moves.split_whitespace().for_each(|text| game.play(parse_move(text)).unwrap());
    game
}

fn under(entering_king: EnteringKingRule, game: Game<ShogiPosition>) -> Game<ShogiPosition> {
    game.with_settings(Settings { entering_king, ..Settings::default() })
}

#[test]
fn a_side_without_moves_has_lost() {
    let mated = played("4k4/9/4P4/9/9/9/9/9/9 b G 1", "G*5b");
    assert_eq!(mated.outcome(), Some(Outcome::win(First, Reason::Checkmate)));
    let stuck = played("k8/2G6/1G7/9/9/9/9/9/9 w - 1", "");
    assert_eq!(stuck.outcome(), Some(Outcome::win(First, Reason::NoMoves)));
}

#[test]
fn the_fourth_occurrence_draws() {
    let mut game = played(&spec().start, &"5i5h 5a5b 5h5i 5b5a ".repeat(3));
    assert_eq!(game.outcome(), Some(Outcome::draw(Reason::Repetition)));
    game.undo();
    assert_eq!(game.outcome(), None);
}

#[test]
fn the_same_board_with_other_hands_is_no_repetition() {
    let game = played("4k4/9/9/9/9/9/9/9/4K4 b 4P 1", &"P*5b 5a5b 5i5h 5b4a 5h5i 4a5a ".repeat(4));
    assert_eq!(game.outcome(), None);
}

#[test]
fn perpetual_check_loses_whoever_moves_last() {
    let lost = Some(Outcome::win(Second, Reason::PerpetualCheck));
    assert_eq!(played("8k/9/9/9/9/9/9/9/K6R1 b - 1", &"2i1i 1a2a 1i2i 2a1a ".repeat(3)).outcome(), lost);
    assert_eq!(played("8k/9/9/9/9/9/9/9/K7R w - 1", &"1a2a 1i2i 2a1a 2i1i ".repeat(3)).outcome(), lost);
    let with_a_pause = "2i3i 1a1b 3i2i 1b1a ".to_owned() + &"2i1i 1a2a 1i2i 2a1a ".repeat(2);
    let outcome = played("8k/9/9/9/9/9/9/9/K6R1 b - 1", &with_a_pause).outcome();
    assert_eq!(outcome, Some(Outcome::draw(Reason::Repetition)));
}

/// Sente's king has entered with ten pieces worth 18 points, and holds `pawns`.
fn entered(pawns: u32) -> ShogiPosition {
    position(&format!("K+R+BGGSSNN/LL7/9/9/9/9/9/9/8k b {pawns}P 1"))
}

#[test]
fn a_declaration_needs_its_points() {
    let (win, draw) =
        (|side| Some(Outcome::win(side, Reason::Declaration)), Some(Outcome::draw(Reason::Declaration)));
    let for_gote = |pawns| ShogiPosition::from_setup(&entered(pawns).setup().rotated(spec())).unwrap();
    for (rule, position, expected) in [
        (EnteringKingRule::Points27, entered(9), None),
        (EnteringKingRule::Points27, entered(10), win(First)),
        (EnteringKingRule::Points27, for_gote(8), None),
        (EnteringKingRule::Points27, for_gote(9), win(Second)),
        (EnteringKingRule::Points24, entered(5), None),
        (EnteringKingRule::Points24, entered(6), draw),
        (EnteringKingRule::Points24, entered(12), draw),
        (EnteringKingRule::Points24, entered(13), win(First)),
        (EnteringKingRule::Try, entered(18), None),
        (EnteringKingRule::None, entered(18), None),
    ] {
        assert_eq!(under(rule, Game::new(position.clone())).declaration(), expected, "{rule:?} {position:?}");
    }
    assert_eq!(for_gote(4).declaration(EnteringKingRule::Points27, [0, 5]), win(Second));
    assert_eq!(for_gote(4).declaration(EnteringKingRule::Points27, [5, 0]), None);
}

#[test]
fn a_declaration_that_fails_a_condition_loses() {
    for sfen in [
        "K+R+BGGSSNN/L8/9/1L7/9/9/9/9/8k b 18P 1",
        "1+R+BGGSSNN/LL7/9/K8/9/9/9/9/8k b 18P 1",
        "K+R+BGGSSNN/gLL6/9/9/9/9/9/9/8k b 18P 1",
    ] {
        assert_eq!(played(sfen, "").declare(), Outcome::win(Second, Reason::FalseDeclaration), "{sfen}");
    }
}

#[test]
fn a_try_wins_only_under_that_rule() {
    for (sfen, mv, winner) in
        [("9/4K4/9/9/9/9/9/9/k8 b - 1", "5b5a", First), ("K8/9/9/9/9/9/9/4k4/9 w - 1", "5h5i", Second)]
    {
        let game = played(sfen, mv);
        assert_eq!(game.outcome(), None);
        assert_eq!(under(EnteringKingRule::Try, game).outcome(), Some(Outcome::win(winner, Reason::Try)));
    }
}

#[test]
fn an_impasse_counts_every_piece() {
    let impasse = |hands| played(&format!("K8/9/9/9/R7b/9/9/9/8k b {hands} 1"), "").impasse();
    assert_eq!(impasse("R4G4S4N2Pb4l16p"), Some(Outcome::draw(Reason::Impasse)));
    assert_eq!(impasse("R4G4S4NPb4l17p"), Some(Outcome::win(Second, Reason::Impasse)));
    assert_eq!(played(&spec().start, "").impasse(), None);
}

#[test]
fn the_giver_of_a_handicap_moves_first_and_keeps_its_points() {
    let given: Vec<_> = spec().handicaps.iter().map(|handicap| position(&handicap.position)).collect();
    assert!(given.iter().all(|position| position.turn() == Second && position.handicap_points()[0] == 0));
    let points: Vec<u8> = given.iter().map(|position| position.handicap_points()[1]).collect();
    assert_eq!(points, [1, 1, 5, 5, 6, 10, 11, 12, 13, 13, 14, 15, 15, 16, 18]);
    assert_eq!(position(&spec().start).handicap_points(), [0, 0]);
    assert_eq!(position("4k4/9/9/9/9/9/9/9/4K4 b - 1").handicap_points(), [0, 0]);
}
