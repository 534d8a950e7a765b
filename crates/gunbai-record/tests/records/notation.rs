//! Japanese and Western notation.

use gunbai_core::{Position, Rule};
use gunbai_games::{AnyPosition, Variant};
use gunbai_record::notation::{self, NotationError, Style};

/// A shogi position with sente's `pieces`, such as `G5i +R1a`, a gold in hand and no kings.
fn placed(pieces: &str) -> AnyPosition {
    let spec = Variant::SHOGI.spec();
    let mut setup = spec.parse_setup("9/9/9/9/9/9/9/9/9 b G").unwrap();
    for piece in pieces.split(' ') {
        let (letters, square) = piece.split_at(piece.len() - 2);
        let piece =
            gunbai_core::Piece { side: gunbai_core::Side::First, kind: spec.kind_of(letters).unwrap() };
        setup.board[spec.parse_square(square).unwrap().index()] = Some(piece);
    }
    Variant::SHOGI.position(&setup).unwrap()
}

fn assert_written(position: &AnyPosition, machine: &str, text: &str, style: Style) {
    let mv = position.spec().parse_move(machine).unwrap();
    assert_eq!(notation::write(position, mv, None, style), text);
    assert_eq!(notation::parse(position, text, None), Ok(mv));
}

#[test]
fn like_pieces_are_told_apart_as_in_print() {
    for (pieces, machine, text) in [
        ("G9c G7b", "9c8b", "８二金上"),
        ("G9c G7b", "7b8b", "８二金寄"),
        ("S8i S7g", "7g8h", "８八銀引"),
        ("G9b G7b", "9b8a", "８一金左"),
        ("G3i G4i", "3i3h", "３八金直"),
        ("G3i G4i", "4i3h", "３八金左"),
        ("G6c G5c G4c", "4c5b", "５二金右"),
        ("+P7i +P8i +P9i +P9h +P8g", "7i8h", "８八と右"),
        ("+P7i +P8i +P9i +P9h +P8g", "9i8h", "８八と左上"),
        ("+P7i +P8i +P9i +P9h +P8g", "9h8h", "８八と寄"),
        ("S2i S1g S3i S3g", "1g2h", "２八銀右"),
        ("S2i S1g S3i S3g", "3g2h", "２八銀左引"),
        ("+R9a +R8d", "9a8b", "８二龍引"),
        ("+R9i +R8i", "8i8h", "８八龍右"),
        ("+R2h +R1i", "2h1g", "１七龍左"),
        ("+B9a +B8a", "8a8b", "８二馬右"),
        ("N4e N6e", "6e5c+", "５三桂左成"),
        ("S5d", "5d5c", "５三銀不成"),
        ("G5f", "G*5e", "５五金打"),
        ("S5f", "G*5e", "５五金"),
    ] {
        assert_written(&placed(pieces), machine, text, Style::Japanese);
    }
}

#[test]
fn gote_sees_left_and_right_from_the_other_side() {
    let game = Variant::SHOGI.parse_game("startpos moves 7g7f").unwrap();
    assert_written(game.position(), "6a5b", "５二金右", Style::Japanese);
    assert_written(game.position(), "6a5b", "G6a-5b", Style::Western);
}

#[test]
fn a_pinned_rival_is_named_in_writing_and_need_not_be_in_reading() {
    let position = Variant::SHOGI.parse_position("k3r4/9/9/9/9/9/9/4G4/3GK4 b - 1").unwrap();
    assert_written(&position, "6i6h", "６八金上", Style::Japanese);
    assert_eq!(notation::parse(&position, "68金", None), notation::parse(&position, "6i6h", None));
}

#[test]
fn a_line_is_written_in_either_style() {
    let game = Variant::SHOGI.parse_game("startpos moves 7g7f 3c3d 8h2b 3a2b B*4e").unwrap();
    let line = |style| notation::marked_line(game.start(), game.moves(), None, style).join(" ");
    assert_eq!(line(Style::Japanese), "▲７六歩 △３四歩 ▲２二角不成 △同　銀 ▲４五角");
    assert_eq!(line(Style::Western), "P-7f P-3d Bx2b= Sx2b B*4e");
}

#[test]
fn shots_and_breakthroughs_can_be_read_without_a_board() {
    let text = "**4h3**/**2S5**/5s6/2s9/12/12/12/12/2G9/12/**8**/**4H3** r 0 1";
    let position = Variant::CHESS_BATTLE.parse_position(text).unwrap();
    assert_written(&position, "c4c9", "Gc4>c9", Style::Western);
    assert_written(&position, "e11e12:f10", "Se11-e12:f10", Style::Japanese);
}

#[test]
fn a_refusal_names_the_rule() {
    let parse = |text| notation::parse(&Variant::SHOGI.start(), text, None);
    for text in ["7g7f", "P-7f", "p76", "▲７六歩", "76歩", "+7776FU", " ７六歩(77) "] {
        assert_eq!(parse(text), parse("7g7f"), "{text}");
    }
    assert_eq!(parse("B-2b").unwrap_err().refusal().unwrap().rule, Rule::Blocked);
    assert_eq!(parse("G-5h").unwrap_err().to_string(), "G-5h is ambiguous: it could be G6i-5h or G4i-5h");
    assert!(matches!(parse("同歩"), Err(NotationError::Malformed { .. })));
    assert!(matches!(parse(""), Err(NotationError::Malformed { .. })));
}
