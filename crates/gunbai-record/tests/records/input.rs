//! Encodings, limits, bare positions and output files.

use std::fs;

use gunbai_games::Variant;
use gunbai_record::{Field, Format, LARGEST_FILE, read, read_file, write, write_atomically};

use crate::common::{document, error, main_line, record};

#[test]
fn the_encoding_is_told_from_a_few_characters() {
    for text in ["N+羽生\nPI\n+\n+7776FU\n", "先手：羽生\n▲７六歩", "先手：ﾊﾌﾞ\n▲７六歩", "▲７六歩△３四歩"]
    {
        let encodings = [encoding_rs::SHIFT_JIS, encoding_rs::EUC_JP, encoding_rs::UTF_8];
        let mut savings = encodings.map(|encoding| encoding.encode(text).0.into_owned()).to_vec();
        savings.extend(
            [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| text.encode_utf16().flat_map(bytes).collect()),
        );
        for bytes in savings {
            assert!(read(&bytes, &[]).unwrap().records[0] == record(text), "{text} as {bytes:x?}");
        }
    }
}

#[test]
fn bytes_that_spell_a_mark_of_utf16_do_not_make_it_so() {
    let text = "$EVENT:ｳ%ｲ%ｳ%ｲ%\nPI\n+\n+7776FU\n";
    for padded in [text.to_owned(), format!("\n{text}")] {
        for encoding in [encoding_rs::SHIFT_JIS, encoding_rs::UTF_8] {
            assert!(
                read(&encoding.encode(&padded).0, &[]).unwrap().records[0] == record(text),
                "{encoding:?}"
            );
        }
    }
}

#[test]
fn a_damaged_byte_costs_one_character_and_is_reported() {
    let document =
        read(&["棋戦：名人戦\n先手：羽".as_bytes(), b"\xff\n", "▲７六歩".as_bytes()].concat(), &[]).unwrap();
    assert_eq!(document.records[0].headers.get(&Field::First), Some("羽\u{fffd}"));
    assert_eq!(document.warnings[0].to_string(), "line 2: some bytes are not UTF-8 text, and were replaced");
}

#[test]
fn shift_jis_says_which_characters_it_lacks() {
    let written = write(&record("先手：𠮷田\n▲７六歩"), Format::Kif).unwrap();
    assert_eq!(
        written.losses,
        ["kif cannot hold the characters `𠮷`, which Shift_JIS lacks; kifu keeps them"]
    );
    let back = read(&written.bytes(), &[]).unwrap();
    assert_eq!((back.format, back.records[0].headers.get(&Field::First)), (Format::Kif, Some("〓田")));
}

#[test]
fn a_position_or_a_line_finds_its_game() {
    for text in
        ["position startpos moves 7g7f 3c3d", "2024/01/05/a\nstartpos moves 7g7f\n3c3d resign", "7g7f 3c3d"]
    {
        assert_eq!(main_line(&document(text).records[0]), "7g7f 3c3d", "{text}");
    }
    for name in ["shogi", "chess-battle", "minishogi", "chushogi"] {
        let variant = Variant::named(name).unwrap();
        assert_eq!(record(&variant.spec().start).variant(), variant);
    }
    let shakhboi = read(Variant::SHAKHBOI.spec().start.as_bytes(), &[Variant::SHAKHBOI]).unwrap();
    assert_eq!(shakhboi.records[0].variant(), Variant::SHAKHBOI);
    assert!(error("startpos\nstartpos moves 7g7e").starts_with("line 2: 7g7e is illegal"));
}

#[test]
fn what_is_no_record_is_refused() {
    assert_eq!(error(" \n"), "the file is empty");
    assert!(error("Dear all,\nsubject: lunch").starts_with("this is not a game record"));
    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len(LARGEST_FILE as u64 + 1).unwrap();
    assert!(
        read_file(huge.path(), &[])
            .unwrap_err()
            .to_string()
            .ends_with("larger than 64 MB, the limit for a record")
    );
}

#[test]
fn a_file_is_replaced_whole_and_nothing_is_left_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.kif");
    fs::write(&path, "old").unwrap();
    let other_name = folder.path().join("link");
    fs::hard_link(&path, &other_name).unwrap();
    write_atomically(&path, b"new").unwrap();
    // The old file was never written to, as its other name shows.
    assert_eq!([&path, &other_name].map(|path| fs::read_to_string(path).unwrap()), ["new", "old"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn sparse_utf8_is_not_taken_for_shift_jis_wherever_its_characters_fall() {
    for gap in 100..140 {
        let name = format!("é{}é", "-".repeat(gap));
        assert_eq!(record(&format!("N+{name}\nPI\n+")).headers.get(&Field::First), Some(name.as_str()));
    }
}
