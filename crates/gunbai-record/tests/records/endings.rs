//! Results as servers state them, and as other programs must find them.

use gunbai_core::Side::{First, Second};
use gunbai_core::{Outcome, Reason, Side};
use gunbai_record::{Ending, Format, Record, write};

use crate::common::{assert_survives, document, record};

/// Sente is to move.
const GAME: &str = "V2\nN+aoi\nN-ren\nPI\n+\n+7776FU\nT1\n-3334FU\nT1\n";

fn result(tail: &str) -> Option<(Option<Side>, Reason)> {
    let record = record(&format!("{GAME}{tail}"));
    assert!(!record.has_variations(), "{tail}");
    record.outcome().map(|outcome| (outcome.winner, outcome.reason))
}

#[test]
fn every_ending_of_shogi_server_is_read_from_its_summary() {
    for (logged, summary, winner, reason) in [
        ("%TORYO\n", "toryo:aoi lose:ren win", Some(Second), Reason::Resignation),
        ("%TORYO\n", "abnormal:aoi win:ren lose", Some(First), Reason::Forfeit),
        ("", "abnormal:aoi lose:ren win", Some(Second), Reason::Forfeit),
        ("%TIME_UP\n", "time up:aoi lose:ren win", Some(Second), Reason::Timeout),
        ("", "time up:aoi lose:ren win", Some(Second), Reason::Timeout),
        ("%KACHI\nT1\n%KACHI\n", "kachi:aoi win:ren lose", Some(First), Reason::Declaration),
        ("%KACHI\nT1\n%KACHI\n", "illegal kachi:aoi lose:ren win", Some(Second), Reason::FalseDeclaration),
        ("'ILLEGAL_MOVE(+2725FU)\n", "illegal move:aoi lose:ren win", Some(Second), Reason::IllegalMove),
        ("", "uchifuzume:aoi lose:ren win", Some(Second), Reason::IllegalMove),
        ("", "oute_kaihimore:aoi lose:ren win", Some(Second), Reason::IllegalMove),
        ("", "outori:aoi lose:ren win", Some(Second), Reason::IllegalMove),
        ("", "oute_sennichite:aoi win:ren lose", Some(First), Reason::PerpetualCheck),
        ("", "oute_sennichite:ren win:aoi lose", Some(Second), Reason::PerpetualCheck),
        ("%SENNICHITE\n", "sennichite:aoi draw:ren draw", None, Reason::Repetition),
        ("", "max_moves:aoi draw:ren draw", None, Reason::MoveLimit),
    ] {
        let tail = format!("{logged}'P1-KY-KE\n'+\n'summary:{summary}\n'$END_TIME:2024/01/05 10:00:00\n");
        assert_eq!(result(&tail), Some((winner, reason)), "{summary}");
    }
    assert!(document(&format!("{GAME}'summary:what")).warnings[0].cause.contains("names no result"));
}

#[test]
fn the_announcements_of_81dojo_give_the_result() {
    for (tail, winner, reason) in [
        ("%TORYO\n#RESIGN\n#GOTE_WIN", Some(Second), Reason::Resignation),
        ("#RESIGN\n#SENTE_WIN", Some(First), Reason::Resignation),
        ("#TIME_UP", Some(Second), Reason::Timeout),
        ("#DISCONNECT\n#SENTE_WIN", Some(First), Reason::Forfeit),
        ("#ILLEGAL_MOVE\n#SENTE_WIN", Some(First), Reason::IllegalMove),
        ("%KACHI\n#JISHOGI\n#SENTE_WIN", Some(First), Reason::Declaration),
        ("%KACHI\n#ILLEGAL_MOVE", Some(Second), Reason::FalseDeclaration),
        ("#OUTE_SENNICHITE\n#SENTE_WIN", Some(First), Reason::PerpetualCheck),
        ("#SENNICHITE\n#DRAW", None, Reason::Repetition),
        ("+2725FU\n#ILLEGAL_MOVE\n#GOTE_WIN", Some(Second), Reason::IllegalMove),
        ("%KACHI\n#ILLEGAL_MOVE\n%KACHI\n#ILLEGAL_MOVE", Some(Second), Reason::FalseDeclaration),
        ("#GOTE_WIN", Some(Second), Reason::Resignation),
    ] {
        assert_eq!(result(tail), Some((winner, reason)), "{tail}");
    }
    assert_eq!(result("#SUSPEND"), None);
}

fn ended(outcome: Outcome) -> Record {
    let mut record = record(GAME);
    record.add_ending(record.main_line().last().unwrap(), Ending::Over(outcome));
    record
}

#[test]
fn every_ending_survives_in_words_that_other_programs_know() {
    for &reason in Reason::ALL {
        for winner in [Some(First), Some(Second), None] {
            let record = ended(Outcome { winner, reason });
            for format in [Format::Csa, Format::Kifu, Format::Ki2u] {
                assert_survives(&record, format, reason.as_str());
                assert!(!write(&record, format).unwrap().losses.iter().any(|loss| loss.contains("ending")));
            }
        }
    }
    let text = |format| write(&ended(Outcome::win(Second, Reason::Checkmate)), format).unwrap().text;
    assert!(text(Format::Csa).ends_with("%TORYO\n'ending:checkmate:-\n"));
    assert!(text(Format::Kifu).ends_with("   3 詰み\nまで2手で後手の勝ち\n"));
    assert!(
        text(Format::Ki2u).starts_with("先手：aoi\n")
            && text(Format::Ki2u).ends_with("#終局 詰み\nまで2手で後手の勝ち\n")
    );
}

#[test]
fn csa_is_written_in_the_oldest_version_that_holds_the_record() {
    let text = |csa: &str| write(&record(csa), Format::Csa).unwrap().text;
    assert!(text(GAME).starts_with("V2.2\nN+aoi\n"));
    assert!(text(&GAME.replace("aoi", "葵")).starts_with("'CSA encoding=UTF-8\nV2.2\n"));
    assert!(text(&GAME.replace("T1", "T1.5")).starts_with("'CSA encoding=UTF-8\nV3.0\n"));
}
