//! The pass, which people make in analysis.

use gunbai_core::{Move, Position};
use gunbai_games::{Variant, parse_legal_move};
use gunbai_record::{Format, Record, write};

use crate::common::{assert_survives, error, main_line, record};

#[test]
fn a_pass_is_read_in_each_format() {
    for text in [
        "1 ７六歩(77)\n2 パス   ( 0:00/00:00:00)\n3 ２六歩(27)",
        "▲７六歩 △パス ▲２六歩",
        "startpos moves 7g7f pass 2g2f",
        "position startpos moves 7g7f 0000 2g2f",
        "1. P-7f 2. pass 3. P-2f",
        "1. Pc4 -- 2. Ph4",
        "PI\n+\n+7776FU\n%PASS\n+2726FU",
    ] {
        assert_eq!(main_line(&record(text)), "7g7f pass 2g2f", "{text}");
    }
    assert!(error("▲７六歩 ▲パス").ends_with("it is gote's turn"));
    assert!(
        error("4k4/4R4/9/9/9/9/9/9/4K4 w - 1 moves pass").ends_with("gote is in check, and so cannot pass")
    );
}

#[test]
fn a_pass_hands_the_turn_over_in_every_game_but_is_never_legal() {
    for variant in Variant::built_in() {
        let mut game = variant.parse_game("startpos moves pass").unwrap();
        let start = variant.start();
        assert_eq!((game.position().turn(), game.position().ply()), (!start.turn(), 1), "{}", variant.name());
        assert_eq!(variant.parse_position(&game.position().text()).unwrap().key(), game.position().key());
        assert!(game.play(Move::Pass).is_err() && parse_legal_move(&start, "pass").is_err());
        game.play(game.position().legal_moves()[0]).unwrap();
        for &format in Format::ALL
            .iter()
            .filter(|format| format.holds(variant) && !matches!(format, Format::Csa | Format::Jkf))
        {
            assert_survives(&Record::from_game(&game), format, variant.name());
        }
    }
}

#[test]
fn a_format_without_a_pass_stops_before_it() {
    for format in [Format::Csa, Format::Jkf] {
        for (text, kept) in [
            ("1. P-7f 2. pass (2. P-3d) 3. P-2f", "7g7f"),
            ("1. P-7f 2. P-3d (2. pass 3. P-2f)", "7g7f 3c3d"),
        ] {
            let written = write(&record(text), format).unwrap();
            assert_eq!(written.losses, [format!("{format} cannot hold a pass; a line stops before it")]);
            assert_eq!(main_line(&record(&written.text)), kept);
        }
    }
}
