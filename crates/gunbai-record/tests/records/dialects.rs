//! PSN, PGN in chess coordinates, lishogi's other games in KIF, and links.

use std::time::Duration;

use gunbai_core::{Outcome, Position, Reason, Side};
use gunbai_games::Variant;
use gunbai_record::{Allowance, Field, Reader};

use crate::common::{document, error, main_line, record};

#[test]
fn psn_has_times_endings_and_variations() {
    let psn = record(
        "[Sente \"A\"]\n[SFEN \"startpos\"]\n1.P7g-7f   (01:03 / 00:01:03)\n{\nfine\n}\n2.P3c-3d (00:02 / 00:00:02)\n3.Timeup (00:09 / 00:01:12)\n\nVariation:2\n2.P8c-8d (00:01 / 00:00:01)\n3.Resigns",
    );
    assert_eq!((main_line(&psn).as_str(), psn.move_count()), ("7g7f 3c3d", 3));
    assert_eq!(psn.time(psn.main_line().next().unwrap()), Some(Duration::from_secs(63)));
    assert_eq!(psn.outcome(), Some(Outcome::win(Side::Second, Reason::Timeout)));
    for (tail, outcome) in [
        ("3.Resigns", Outcome::win(Side::Second, Reason::Resignation)),
        ("--Black Won--", Outcome::win(Side::First, Reason::Resignation)),
        ("3.Resigns\n--White Won--", Outcome::win(Side::Second, Reason::Resignation)),
        ("3.Sennichite", Outcome::draw(Reason::Repetition)),
        ("3.Jishogi", Outcome::draw(Reason::Impasse)),
        ("--Sennichite--", Outcome::draw(Reason::Repetition)),
        ("--Draw--", Outcome::draw(Reason::Agreement)),
    ] {
        assert_eq!(
            record(&format!("[Black \"A\"]\n1.P7g-7f\n2.P3c-3d\n{tail}")).outcome(),
            Some(outcome),
            "{tail}"
        );
    }
    let declared = record("[SFEN \"RRBBGGGGK/SSSS5/9/9/9/9/9/9/k8 b - 1\"]\n1.Jishogi");
    assert_eq!(declared.outcome(), Some(Outcome::win(Side::First, Reason::Declaration)));
}

#[test]
fn old_psn_has_no_numbers_and_names_its_handicap() {
    let games = document("[Sente \"A\"]\n[Result \"0-1\"]\nP7g-7f P3c-3d B8hx2b+ S3ax2b B'4e\n\n[Handicap \"Rook and Lance\"]\nP3c-3d\n\n[Handicap \"2 piece\"]\nS7a-6b").records;
    assert_eq!(main_line(&games[0]), "7g7f 3c3d 8h2b+ 3a2b B*4e");
    assert!(
        games[1].start().text().starts_with("lnsgkgsn1/7b1/")
            && games[2].start().text().starts_with("lnsgkgsnl/9/")
    );
    assert!(error("[Handicap \"Queen\"]\nP3c-3d").contains("the handicap `Queen` is not one that we know"));
}

#[test]
fn in_chess_coordinates_white_moves_first() {
    const TAGS: &str = "[White \"Wen\"]\n[Black \"Bo\"]\n[Result \"0-1\"]\n[Variant \"Shogi\"]\n";
    const FEN: &str = "[FEN \"lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL[-] w 0 1\"]\n";
    for moves in [
        "1. Pc4 Pg6 2. Bxh8=H Sxh8 3. Gfe2 B@e5",
        "1. c4 g6 2. Bxh8+ Sxh8 3. Gf1e2 B*e5",
        "1. c3c4 g7g6 2. b2h8+ g9h8 3. f1e2 B@e5",
    ] {
        for fen in ["", FEN] {
            let game = record(&format!("{TAGS}{fen}\n{moves} 0-1"));
            assert_eq!(main_line(&game), "7g7f 3c3d 8h2b+ 3a2b 4i5h B*5e", "{moves}");
            assert_eq!(
                (game.headers.get(&Field::First), game.outcome().unwrap().winner),
                (Some("Wen"), Some(Side::Second))
            );
        }
    }
    assert_eq!(record(&format!("{TAGS}1. P-7f")).headers.get(&Field::First), Some("Bo"));
    assert!(error(&format!("{TAGS}1. Ge2 Pg6")).contains("Ge2 is ambiguous"));
    assert!(error(&format!("{TAGS}1. Pc5 Pg6")).contains("Pc5 is illegal"));
}

#[test]
fn a_plus_after_chess_coordinates_is_a_check_or_a_promotion() {
    let last = |text: &str| {
        let document = document(text);
        (main_line(&document.records[0]).rsplit(' ').next().unwrap().to_owned(), document.warnings.len())
    };
    assert_eq!(last("[Site \"https://www.pychess.org/x\"]\n1. Pc4 Pg6 2. Bg7+"), ("8h3c".to_owned(), 0));
    assert_eq!(last("1. Pc4 Pg6 2. Bg7=H+"), ("8h3c+".to_owned(), 0));
    assert_eq!(last("1. Pc4 Pg6 2. Bg7+"), ("8h3c+".to_owned(), 1));
}

#[test]
fn chess_coordinates_name_pieces_by_other_letters() {
    for (variant, fen, moves, expected) in [
        (
            "Shogi",
            "4k4/9/+P8/9/9/9/9/9/+B3K4[Pp] b 0 3",
            "3... P@e5 4. Ga8 Kf9 5. Ha2",
            "P*5e 9c9b 5a4a 9i9h",
        ),
        ("Kyotoshogi", "p+nks+l/5/5/5/+LSK+NP[-] w 0 1", "1. Pe2=R Gb4=N 2. Ga2=L", "1e1d+ 4a4b+ 5e5d+"),
        ("Dobutsu", "gle/1c1/1C1/ELG[-] w 0 1", "1. Cxb3 Exb3 2. Gc2", "2c2b 1a2b 1d1c"),
    ] {
        assert_eq!(
            main_line(&record(&format!("[Variant \"{variant}\"]\n[FEN \"{fen}\"]\n{moves}"))),
            expected
        );
    }
}

#[test]
fn kyoto_and_dobutsu_shogi_are_read_from_kif() {
    let kyoto =
        record("手合割：京都将棋\n1 １四歩(15)\n2 １二と成(11)\n3 １二飛成(14)\n4 ４二玉(31)\n5 ３三香打");
    assert_eq!(main_line(&kyoto), "1e1d+ 1a1b+ 1d1b+ 3a4b L*3c");
    let rows = "| ・ ・v玉 ・ ・|一\n| ・ ・ ・ ・ ・|二\n| ・ ・ ・ ・ ・|三\n| ・ ・ ・ ・ ・|四\n| と 銀 玉 金 歩|五\n";
    assert_eq!(record(&format!("手合割：京都将棋\n{rows}上手番")).start().text(), "2k2/5/5/5/TSKGP w - 1");
    assert_eq!(main_line(&record("手合割：どうぶつしょうぎ\n1 ２二ひよこ(23)\n2 同　ぞう(11)")), "2c2b 1a2b");
}

#[test]
fn links_underscores_and_bare_moves_are_lines_and_records_alike() {
    const BOARD: &str = "4k4/9/4+P4/9/9/9/9/9/4K4";
    let escaped = BOARD.replace('/', "%2F").replace('+', "%2B");
    let mate = format!("sfen {BOARD} b G 1 moves G*5b");
    let opening = Variant::SHOGI.parse_game("startpos moves 7g7f 3c3d 8h2b+").unwrap().text();
    for (text, expected) in [
        (format!("{BOARD}_b_G_1 moves G*5b"), &mate),
        (format!("position_sfen_{BOARD}_b_G_1_moves_G*5b"), &mate),
        (format!("https://lishogi.org/analysis/{BOARD}_b_G_1"), &format!("sfen {BOARD} b G 1")),
        (format!("lishogi.org/editor/standard/{escaped}_b_G?color=gote"), &format!("sfen {BOARD} b G 1")),
        (format!("https://lishogi.org/editor?sfen={BOARD}_b_G_1"), &format!("sfen {BOARD} b G 1")),
        (format!("https://www.kento-shogi.com/?initpos={escaped}+b+G+1&moves=G%2A5b#1"), &mate),
        (
            format!("https://www.kento-shogi.com/?branch=G%2A5b&branchFrom=0&initpos={escaped}%20b%20G%201"),
            &mate,
        ),
        ("https://www.kento-shogi.com/?moves=7g7f.3c3d.8h2b%2B#3".to_owned(), &opening),
        ("https://www.kento-shogi.com/?moves=7g7f.8c8d&branch=3c3d.8h2b+&branchFrom=1".to_owned(), &opening),
        ("moves 7g7f 3c3d 8h2b+".to_owned(), &opening),
        ("position moves 7g7f 3c3d 8h2b+".to_owned(), &opening),
    ] {
        assert_eq!(&Variant::SHOGI.parse_game(&text).unwrap().text(), expected, "{text}");
        assert_eq!(&record(&text).game().text(), expected, "{text}");
    }
    assert_eq!(
        record("https://www.kento-shogi.com/?moves=7g7f.8c8d&branch=3c3d&branchFrom=1").move_count(),
        3
    );
    assert_eq!(document("moves 7g7f\nmoves 2g2f").records.len(), 2);
    let kyoto = "https://lishogi.org/analysis/kyotoshogi/2k2/5/5/5/1SK2_b_-_1";
    assert_eq!(record(kyoto).variant().name(), "kyotoshogi");
    assert!(Variant::SHOGI.parse_game(kyoto).unwrap_err().to_string().contains("a game of kyotoshogi"));
    assert!(error("https://lishogi.org/AbCdEfGh").contains("holds no position and no moves"));
    assert_eq!(main_line(&record("https://lishogi.org/analysis\n▲７六歩")), "7g7f");
}

#[test]
fn a_caller_bounds_what_is_read() {
    let within = |text: &str, allowance| Reader::default().read_within(text.as_bytes(), allowance);
    let moves = |moves| Allowance { moves, ..Allowance::default() };
    assert!(within("▲７六歩 △３四歩", moves(2)).is_ok());
    assert!(within("▲７六歩 △３四歩", moves(1)).unwrap_err().cause.contains("at most 1 moves"));
    let mut refuse = |_: &str| Err("not here".to_owned());
    let allowance = Allowance { define: Some(&mut refuse), ..Allowance::default() };
    let refused = Reader::default().read_within(b"[Definition \"x\"]", allowance).unwrap_err();
    assert_eq!(refused.cause, "the record's rules cannot be read: not here");
}
