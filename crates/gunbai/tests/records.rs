//! `gunbai convert` and `gunbai analyse FILE`.

mod common;

use std::fs;
use std::path::Path;

use common::{Run, complaint, gunbai, gunbai_with_input, output, reference_path, reference_rows};
use serde_json::Value;

const GAME: &str = "先手：<b>&\n▲７六歩 △３四歩 ▲４四角 △同角\nまで4手で後手の勝ち\n";
const START: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";

fn piped(command: &str, input: &str, arguments: &[&str]) -> Run {
    gunbai_with_input(&[&[command, "-"], arguments].concat(), input.as_bytes())
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn the_main_line_and_the_final_position_stop_before_a_foul() {
    let foul = "▲７六歩 △３四歩 ▲７四歩(76)\nまで3手で後手の反則勝ち";
    let (usi, sfen) = (piped("convert", foul, &["--to", "usi"]), piped("convert", foul, &["--to", "SFEN"]));
    assert_eq!((usi.code, usi.out), (Some(0), format!("position sfen {START} moves 7g7f 3c3d\n")));
    assert_eq!(sfen.out, "lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL b - 3\n");
    assert!(usi.err.contains("stops before the illegal move 7f7d") && sfen.err.contains("foul"));
}

#[test]
fn a_file_gets_the_format_and_encoding_of_its_name_and_survives_a_failure() {
    let folder = tempfile::tempdir().unwrap();
    let (good, bad) = (folder.path().join("game.KIF"), folder.path().join("bad.kif"));
    assert_eq!(piped("convert", GAME, &["-o", text(&good)]).code, Some(0));
    let bytes = fs::read(&good).unwrap();
    assert!(str::from_utf8(&bytes).is_err() && bytes.ends_with(b"\r\n"));
    assert_eq!(output(&["convert", text(&good), "--to", "sfen", "--ply", "0"]), format!("{START}\n"));
    fs::write(&bad, "\n▲７六歩 △３四歩 ▲５八金 △８四歩").unwrap();
    assert!(
        complaint(&["convert", text(&bad), "-o", text(&good)]).contains("bad.kif:2: ▲５八金 is ambiguous")
    );
    assert_eq!(fs::read(&good).unwrap(), bytes);
}

#[test]
fn a_folder_is_converted_past_a_bad_file() {
    let folder = tempfile::tempdir().unwrap();
    let (input, out) = (folder.path().join("in"), folder.path().join("out"));
    fs::create_dir_all(input.join("sub")).unwrap();
    let two_games = "PI\n+\n+7776FU\n/\nPI\n+\n+2726FU\n";
    let files = [
        ("a.ki2", GAME),
        ("a.txt", GAME),
        ("bad.kif", "▲５八金"),
        ("notes.md", "hello"),
        ("sub/two.csa", two_games),
    ];
    files.iter().for_each(|(name, contents)| fs::write(input.join(name), contents).unwrap());
    let run = gunbai(&["convert", text(&input), "--to", "kifu", "-o", text(&out)]);
    assert_eq!(run.code, Some(1));
    assert!(run.err.contains("bad.kif:1:") && run.err.contains("converted 3 of 4 files"), "{}", run.err);
    for name in ["a.ki2.kifu", "a.txt.kifu", "sub/two-1.kifu", "sub/two-2.kifu"] {
        assert!(fs::read_to_string(out.join(name)).unwrap().contains("   1 "), "{name}");
    }
    assert_eq!(output(&["convert", text(&out), "--to", "usi"]).lines().count(), 4);
}

#[test]
fn a_diagram_keeps_names_as_text() {
    let svg = piped("convert", GAME, &["--to", "svg", "--ply", "2", "--pieces", "shapes"]).out;
    assert!(svg.contains("&lt;b&gt;&amp;") && svg.contains("2. P-3d") && !svg.contains("<b>"));
    assert!(piped("convert", GAME, &["--to", "png", "--pieces", "shapes"]).out.starts_with("\u{fffd}PNG"));
    assert!(piped("convert", GAME, &["--to", "svg", "--ply", "5"]).err.contains("the main line ends at 4"));
}

#[test]
fn a_missing_or_unknown_format_is_bad_usage() {
    for arguments in [&[][..], &["--to", "doc"], &["-o", "game.doc"]] {
        assert_eq!(piped("convert", GAME, arguments).code, Some(2), "{arguments:?}");
    }
}

#[test]
fn a_record_with_a_pass_is_reviewed_in_every_form() {
    let review = |more: &[&str]| {
        let run = piped("analyse", "startpos moves 7g7f pass 2g2f 3c3d", &[&["--depth", "2"], more].concat());
        assert_eq!(run.code, Some(0), "{}", run.err);
        run.out
    };
    let json: Value = serde_json::from_str(&review(&["--json"])).unwrap();
    assert_eq!((&json["moves"][1]["move"], &json["moves"][1]["mark"]), (&"pass".into(), &Value::Null));
    assert!(review(&["--notation", "japanese"]).contains("パス"));
    let annotated = gunbai::Record::parse(review(&["--to", "kifu"])).unwrap();
    assert!(annotated.game().to_string().ends_with("moves 7g7f pass 2g2f 3c3d"));
}

#[test]
fn a_review_keeps_the_released_fields() {
    let json: Value = serde_json::from_str(&piped("analyse", GAME, &["--depth", "1", "--json"]).out).unwrap();
    for (object, fields) in [
        (&json, "variant start moves result players"),
        (&json["moves"][0], "ply side move text score best best_score best_line loss mark"),
        (&json["moves"][0]["score"], "cp"),
        (&json["result"], "winner reason"),
        (&json["players"]["second"], "name accuracy inaccuracies mistakes blunders"),
    ] {
        fields.split(' ').for_each(|field| assert!(object.get(field).is_some(), "{field} in {object}"));
    }
}

#[test]
fn a_review_marks_the_blunder_in_text_json_and_a_record() {
    let review = |more: &[&str]| {
        piped("analyse", GAME, &[&["--depth", "4", "--hash", "1", "--eval", "hand-made"], more].concat()).out
    };
    let text = review(&[]);
    assert!(text.contains("3. B-4d??") && text.contains("better was"), "{text}");
    let json: Value = serde_json::from_str(&review(&["--json"])).unwrap();
    assert_eq!(
        (&json["moves"][2]["mark"], &json["players"]["first"]["blunders"]),
        (&"blunder".into(), &1.into())
    );
    assert!(json["moves"][2]["score"]["cp"].as_i64().unwrap() < -500);
    let annotated = gunbai_record::read(review(&["--to", "kifu"]).as_bytes(), &[]).unwrap().records.remove(0);
    let blunder = annotated.notes(annotated.main_line().nth(2).unwrap());
    assert_eq!(blunder.mark, Some(gunbai_record::Mark::Blunder));
    assert!(
        blunder.evaluation.is_some() && annotated.has_variations() && annotated.main_moves().count() == 4
    );
}

#[test]
fn an_encoding_can_be_named() {
    let koi8 = b"[First \"\xf1\xce\"]\n1. P-7f";
    let run = gunbai_with_input(&["convert", "-", "--to", "csa", "--encoding", "koi8-r"], koi8);
    assert!(run.out.contains("N+Ян\n") && run.err.is_empty(), "{run:?}");
    assert_eq!(piped("convert", GAME, &["--to", "csa", "--encoding", "klingon"]).code, Some(2));
}

#[test]
#[ignore = "needs the reference data"]
fn reference_reported_records_give_their_line_or_result() {
    let mut checked = 0;
    for row in reference_rows("reported/expected.tsv") {
        let path = reference_path("reported").join(&row[0]);
        let convert = |format| output(&["convert", text(&path), "--to", format]);
        match row[1].split_once(' ') {
            Some(("line", line)) => assert_eq!(
                convert("usi"),
                format!("position sfen {}\n", line.replace("startpos", START)),
                "{path:?}"
            ),
            Some(("result", result)) => {
                assert!(convert("pgn").contains(&format!("[Result \"{result}\"]")), "{path:?}")
            }
            _ => continue,
        }
        checked += 1;
    }
    assert!(checked >= 11, "only {checked} rows are records");
}
