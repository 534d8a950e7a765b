//! How games end.

use gunbai_battle::BattlePosition;
use gunbai_battle::Reading::{self, ChessBattle, Shakhboi};
use gunbai_core::Side::{First, Second};
use gunbai_core::{Game, Outcome, Position, Reason, Setup};

use crate::{mv, placed, setup_of};

fn outcome_from(start: BattlePosition, moves: &str) -> Option<Outcome> {
    let mut game = Game::new(start);
    moves.split_whitespace().for_each(|text| game.play(mv(text)).expect(text));
    game.outcome()
}

fn outcome(reading: Reading, pieces: &str, moves: &str) -> Option<Outcome> {
    outcome_from(placed(reading, pieces), moves)
}

#[test]
fn checkmate_wins_and_stalemate_draws() {
    assert_eq!(outcome(ChessBattle, "hj12 Sj10 Bc4", "c4j11"), Some(Outcome::win(First, Reason::Checkmate)));
    assert_eq!(outcome(ChessBattle, "hj12 Sj10 Bc4", "c4i4"), Some(Outcome::draw(Reason::Stalemate)));
}

#[test]
fn the_third_occurrence_draws_even_with_checks() {
    let cycle = "f5g5 g12f12 g5f5 f12g12 ";
    assert_eq!(outcome(ChessBattle, "Bf5", cycle), None);
    assert_eq!(outcome(ChessBattle, "Bf5", &cycle.repeat(2)), Some(Outcome::draw(Reason::Repetition)));
}

#[test]
fn two_hundred_quiet_plies_draw_unless_the_last_mates_or_removes_a_piece() {
    let setup = Setup { quiet_plies: 199, ..setup_of("hj12 Sj10 Bc4 Ma5 sa7") };
    let last = |text| outcome_from(BattlePosition::from_setup(ChessBattle, &setup).unwrap(), text);
    assert_eq!(last("g1g2"), Some(Outcome::draw(Reason::NoProgress)));
    assert_eq!(last("c4j11"), Some(Outcome::win(First, Reason::Checkmate)));
    assert_eq!(last("a5a7"), None);
}

#[test]
fn bare_headquarters_draw() {
    assert_eq!(outcome(ChessBattle, "Sd11", "d11d12"), Some(Outcome::draw(Reason::BareKings)));
    assert_eq!(outcome(ChessBattle, "Sd11 sa5", "d11d12:a5"), Some(Outcome::draw(Reason::BareKings)));
}

#[test]
fn in_shakhboi_the_last_soldier_decides() {
    let won_by = |side| Some(Outcome::win(side, Reason::NoSoldiers));
    assert_eq!(outcome(Shakhboi, "Sd4 sd5", "d4d5"), won_by(First));
    assert_eq!(outcome(Shakhboi, "Sd11 sa5 ta9", "d11d12:a9"), won_by(Second));
    assert_eq!(outcome(Shakhboi, "Sd11 sa5", "d11d12:a5"), won_by(Second));
    assert_eq!(outcome(Shakhboi, "Sd11 sa5", "d11d12"), None);
    assert_eq!(placed(Shakhboi, "Sd4").legal_moves(), []);
}

#[test]
fn a_game_of_ten_thousand_plies_works() {
    let mut game = Game::new(placed(ChessBattle, "Ta5"));
    for text in ["g1g2", "g12g11", "g2g1", "g11g12"].repeat(2500) {
        game.replay(mv(text)).unwrap();
    }
    assert!(game.position().text().ends_with("r 10000 5001"));
}
