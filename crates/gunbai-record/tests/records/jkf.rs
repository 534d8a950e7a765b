//! JSON Kifu Format.

use gunbai_record::{Format, write};
use serde_json::{Value, json};

use crate::common::{assert_survives, error, main_line, record};

#[test]
fn moves_without_origins_are_found_by_their_relative_words() {
    let moves = json!([
        {},
        { "move": { "piece": "KI", "to": { "x": 5, "y": 8 }, "relative": "R" } },
        { "move": { "piece": "FU", "to": { "x": 3, "y": 4 } } },
    ]);
    assert_eq!(main_line(&record(&json!({ "header": {}, "moves": moves }).to_string())), "4i5h 3c3d");
}

#[test]
fn what_we_write_is_json_with_every_detail_of_a_move() {
    let text =
        write(&record("▲７六歩△３四歩▲２二角不成△同銀\n変化：4手\n△同飛\n変化：4手\n△４二玉"), Format::Jkf)
            .unwrap()
            .text;
    let moves = &serde_json::from_str::<Value>(&text).unwrap()["moves"];
    let (from, to) = (json!({ "x": 8, "y": 8 }), json!({ "x": 2, "y": 2 }));
    assert_eq!(
        moves[3]["move"],
        json!({ "color": 0, "from": from, "to": to, "piece": "KA", "promote": false, "capture": "KA" })
    );
    assert_eq!((&moves[4]["move"]["same"], moves[4]["forks"].as_array().unwrap().len()), (&json!(true), 2));
}

#[test]
fn an_error_names_its_line() {
    assert_eq!(
        error("title\n{\"moves\": [\n{},\n{]}"),
        "line 4: the JSON is broken: `]}` is not expected here"
    );
    assert_eq!(
        error("{\"moves\": [{},\n{\"move\": {\"piece\": \"FU\", \"to\": {\"x\": 0}}}]}"),
        "line 2: a square needs `x` and `y` from 1 to 9"
    );
    assert!(error("{\"name\": 1}").contains("not JKF"));
}

#[test]
fn an_illegal_drop_as_the_only_move_reads_back() {
    assert_survives(&record("▲５五銀打\nまで1手で後手の反則勝ち"), Format::Jkf, "a drop from an empty hand");
}
