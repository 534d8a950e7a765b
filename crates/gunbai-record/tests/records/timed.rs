//! The timed game, and its record.

use std::time::Duration;

use gunbai_core::{Move, Outcome, Reason, Side, TimeControl, TimedGame};
use gunbai_games::{AnyPosition, Variant};
use gunbai_record::{Field, Record};

fn at(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

fn control(main: u64, byoyomi: u64, increment: u64) -> Option<TimeControl> {
    Some(TimeControl { main: at(main), byoyomi: at(byoyomi), increment: at(increment) })
}

fn mv(text: &str) -> Move {
    Variant::SHOGI.spec().parse_move(text).unwrap()
}

/// Gote is to move, and the clock has run since 0.
fn running(control: Option<TimeControl>) -> TimedGame<AnyPosition> {
    let mut timed = TimedGame::new(Variant::SHOGI.parse_game("startpos moves 7g7f").unwrap(), [control; 2]);
    timed.run_clock(true, at(0));
    timed
}

fn main_times(timed: &TimedGame<AnyPosition>) -> [u64; 2] {
    Side::BOTH.map(|side| timed.clock(side).unwrap().main.as_secs())
}

#[test]
fn the_first_move_has_its_increment_too() {
    let mut timed = running(control(0, 0, 5));
    assert_eq!(timed.deadline(), Some(at(5)));
    assert!(timed.play(mv("3c3d"), at(4)).unwrap());
    assert_eq!((main_times(&timed), timed.deadline()), ([5, 6], Some(at(9))));
}

#[test]
fn byoyomi_follows_the_main_time_and_a_late_move_loses() {
    let mut timed = running(control(5, 10, 0));
    assert_eq!(timed.time_left(Side::Second, at(7)).unwrap().allowance(), at(8));
    assert!(timed.play(mv("3c3d"), at(14)).unwrap());
    assert!(timed.play(mv("2g2f"), at(15)).unwrap());
    assert_eq!((main_times(&timed), timed.deadline()), ([4, 0], Some(at(25))));
    assert!(!timed.play(mv("8c8d"), at(25)).unwrap());
    assert_eq!(timed.game().outcome(), Some(Outcome::win(Side::First, Reason::Timeout)));
    assert_eq!((timed.game().moves().len(), timed.deadline()), (3, None));
    assert!(timed.play(mv("8c8d"), at(26)).is_err());
}

#[test]
fn a_pause_costs_nothing_and_a_stored_game_resumes_with_its_clocks() {
    let mut timed = running(control(10, 5, 0));
    timed.play(mv("3c3d"), at(2)).unwrap();
    timed.run_clock(false, at(5));
    assert!(!timed.call_time(at(100)));
    let (times, elapsed) = (timed.times().to_vec(), timed.elapsed(at(100)));
    let mut resumed = TimedGame::resume(timed.game().clone(), timed.controls(), times, elapsed);
    resumed.run_clock(true, at(1000));
    assert_eq!((main_times(&resumed), resumed.given(), resumed.deadline()), ([10, 8], 1, Some(at(1012))));
}

#[test]
fn a_take_back_restores_the_clock_and_forgets_a_resignation() {
    let mut timed = running(control(10, 0, 1));
    timed.play(mv("3c3d"), at(4)).unwrap();
    timed.conclude(Outcome::win(Side::Second, Reason::Resignation), at(6));
    timed.rewind(2, at(7));
    assert_eq!((timed.outcome(), timed.game().outcome(), main_times(&timed)), (None, None, [11, 8]));
    timed.rewind(0, at(8));
    assert_eq!((main_times(&timed), timed.given(), timed.elapsed(at(9))), ([11, 11], 0, at(0)));
}

#[test]
fn the_record_has_the_date_the_time_control_and_the_times() {
    let mut timed = running(control(600, 0, 10));
    timed.play(mv("3c3d"), at(4)).unwrap();
    let record = Record::from_timed_game(&timed, ["Ann", ""], "2026/01/31 14:05:00");
    let headers: Vec<_> = record.headers.iter().map(|(field, value)| (field.name(), value)).collect();
    assert_eq!(headers, [("First", "Ann"), ("Start", "2026/01/31 14:05:00"), ("TimeControl", "600+0+10")]);
    assert_eq!(record.main_line().map(|node| record.time(node)).collect::<Vec<_>>(), [None, Some(at(4))]);
}

#[test]
fn another_referees_times_and_result_stand() {
    let game = Variant::SHOGI.parse_game("4k4/9/4P4/9/9/9/9/9/4K4 b G 1").unwrap();
    let mut timed = TimedGame::new(game, [control(1, 0, 0), None]);
    timed.replay(mv("G*5b"), at(9)).unwrap();
    let resigned = Outcome::win(Side::First, Reason::Resignation);
    assert_eq!(timed.conclude(resigned, at(0)).reason, Reason::Checkmate);
    timed.overrule(resigned);
    let record = Record::from_timed_game(&timed, ["", ""], "");
    assert_eq!((record.outcome(), record.headers.get(&Field::FirstTime)), (Some(resigned), Some("1+0+0")));
}
