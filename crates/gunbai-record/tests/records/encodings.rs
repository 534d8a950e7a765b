//! Legacy encodings, and text that was damaged before it came to us.

use encoding_rs::{EUC_JP, Encoding, GBK, IBM866, KOI8_R, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use gunbai_record::{Document, Field, Format, Reader, read, write};

use crate::common::{document, error, main_line, record};

fn battle(name: &str, comment: &str) -> String {
    format!(
        "[Variant \"chess-battle\"]\n[First \"{name}\"]\n\n1. Sd3-d5 {{{comment}}} Sd10-d9 2. Sd5-d6 {{{name}}} *"
    )
}

fn saved_as(encoding: &'static Encoding, text: &str) -> Document {
    let document = read(&encoding.encode(text).0, &[]).unwrap_or_else(|error| panic!("{error} in {text}"));
    assert!(
        document.records[0] == record(text),
        "{text} as {encoding:?} gave {:?}",
        document.records[0].headers
    );
    document
}

#[test]
fn russian_and_western_code_pages_are_not_taken_for_shift_jis() {
    const RUSSIAN: &str = "Красные занимают центр и готовят прорыв танка на левом фланге";
    for encoding in [WINDOWS_1251, KOI8_R, IBM866] {
        assert_eq!(saved_as(encoding, &battle("Пётр", RUSSIAN)).warnings, []);
    }
    for (name, comment) in [("Ольга", "да"), ("Ян", "ok"), ("Boris", "ошибка"), ("Юрий", "Лучше было иначе")]
    {
        saved_as(WINDOWS_1251, &battle(name, comment));
    }
    for (name, comment) in [
        ("José", "bien joué"),
        ("Jürgen", "ein großer Fehler"),
        ("Ann", "it’s “forced”"),
        ("Zoë", "voilà"),
        ("Ann", "½"),
    ] {
        saved_as(WINDOWS_1252, &battle(name, comment));
    }
    saved_as(WINDOWS_1251, "V2.2\nN+Ольга\nN-Юрий\nPI\n+\n+7776FU\n");
    saved_as(WINDOWS_1252, "V2.2\nN+Jürgen\nN-Françoise\nPI\n+\n+7776FU\n");
    saved_as(GBK, "先手：王小明\n手合割：平手\n1 ７六歩(77)\n");
}

#[test]
fn japanese_needs_no_warning_and_a_guess_from_little_gets_one() {
    for text in ["N+森\nPI\n+\n+7776FU\n", "[Sente \"羽生善治\"]\n1.P7g-7f", "▲７六歩"] {
        assert_eq!(saved_as(SHIFT_JIS, text).warnings, [], "{text}");
    }
    assert_eq!(saved_as(EUC_JP, "先手：森\n▲７六歩").warnings, []);
    let unsure = saved_as(WINDOWS_1252, &battle("José", "ok"));
    assert!(unsure.is_partial && unsure.warnings[0].cause.contains("taken for windows-1252"));
}

#[test]
fn a_stated_encoding_is_obeyed() {
    let bytes = KOI8_R.encode("[First \"Ян\"]\n1. P-7f").0;
    let document = Reader { encoding: "KOI8-R".parse().ok(), ..Reader::default() }.read(&bytes).unwrap();
    assert_eq!(
        (document.records[0].headers.get(&Field::First), &document.warnings[..]),
        (Some("Ян"), &[][..])
    );
    let name = |name: &str| name.parse::<gunbai_record::Encoding>().map(|encoding| encoding.to_string());
    assert_eq!(
        ["cp932", "Win1251", "cp1252", "utf8"].map(|text| name(text).unwrap()),
        ["Shift_JIS", "windows-1251", "windows-1252", "UTF-8"]
    );
    assert!(name("klingon").unwrap_err().to_string().starts_with("unknown encoding `klingon`"));
}

#[test]
fn an_unclosed_comment_is_never_silent() {
    assert_eq!(error("1. P-7f {good 2. P-3d"), "line 1: a comment is never closed");
    for text in ["1. P-7f {good 2. P-3d {fine} *", "1. P-7f {C:\\} 2. P-3d {fine} *"] {
        assert!(document(text).warnings[0].cause.contains("may lack its `}`"), "{text}");
    }
    assert_eq!(main_line(&record("1. P-7f {a {b\\} c} 2. P-3d")), "7g7f 3c3d");
}

#[test]
fn text_that_is_already_lost_is_said_to_be() {
    let kif = "#KIF version=2.0\n先手：甲\n手合割：平手\n手数----指手--\n   1 ７六歩(77)\n";
    for text in [kif, &kif[17..], "▲７六歩 △３四歩"] {
        let spoilt = String::from_utf8_lossy(&SHIFT_JIS.encode(text).0).into_owned();
        assert!(error(&spoilt).contains("another program saved it in the wrong encoding"), "{text}");
    }
    assert_eq!(document("手合割：平手\n*\u{fffd}").warnings.len(), 1);
    let kept = document("N+\u{fffd}\u{fffd}\nPI\n+\n+7776FU");
    assert!(kept.warnings[0].to_string().starts_with("line 1: the file holds U+FFFD"));
}

#[test]
fn a_record_without_its_line_breaks_is_read_or_refused() {
    let kif = "# ---- Kifu ----\n開始日時：2024/01/05\n手合割：平手\n先手：甲 初段\n後手：乙\n手数----指手---------消費時間--\n   1 ７六歩(77)   ( 0:01/00:00:01)\n*普通の手\n   2 ３四歩(33)   ( 0:02/00:00:02)+\n   3 投了\nまで2手で後手の勝ち\n\n変化：2手\n   2 ８四歩(83)";
    let short = "先手：甲\n1 ７六歩(77)\n2 ３四歩(33)";
    let moves = "1 ７六歩(77)\n*普通の手\n2 ３四歩(33)";
    for text in [
        kif,
        &kif[kif.find("先手").unwrap()..],
        &kif[kif.find("手数").unwrap()..],
        short,
        moves,
        "先手：甲\n後手：乙\n▲７六歩 △３四歩",
    ] {
        let found = document(&text.replace('\n', " "));
        assert!(found.records == [record(text)], "{text}");
        assert!(found.warnings[0].cause.contains("lost its line breaks"), "{text}");
    }
    assert!(document(&kif.replace('\n', "")).records[0].main_moves().count() == 2);
    assert!(
        error("先手：甲 後手：乙 *▲２六歩もある ▲７六歩 △３四歩").contains("cannot be read without them")
    );
    for text in [
        "先手:甲 後手:乙 1 ７六歩(77) 2 ３四歩(33)",
        "先手：甲 1 ７六歩(77)",
        "開始日時：2024/01/05 ▲７六歩 △３四歩",
    ] {
        let said = read(text.as_bytes(), &[])
            .map_or_else(|error| error.cause, |found| found.warnings[0].cause.clone());
        assert!(said.contains("lost its line breaks"), "{text}");
    }
    let quoting = write(&record("[First \"甲 後手：乙 ▲７六歩\"]\n1. P-2f"), Format::Kifu).unwrap();
    assert_eq!(main_line(&record(&quoting.text)), "2g2f");
    assert_eq!(
        record("戦型：初手▲７六歩△３四歩\n▲２六歩").headers.get(&Field::Opening),
        Some("初手▲７六歩△３四歩")
    );
}
