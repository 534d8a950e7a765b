//! KIF, KI2 and BOD as people and programs write them.

use std::time::Duration;

use gunbai_core::{Outcome, Position, Reason, Side};
use gunbai_games::Variant;
use gunbai_record::{Ending, Eval, Field, Format, NodeId, Record, write};

use crate::common::{document, error, main_line, record};

const OPENING: &str = "1 ７六歩(77)\n2 ３四歩(33)\n";

const PROBLEM: &str = "\
  ９ ８ ７ ６ ５ ４ ３ ２ １
+---------------------------+
| ・ ・ ・ ・v玉 ・ ・ ・ ・|一
| ・ ・ ・ ・ ・ ・ ・ ・ ・|二
| ・ ・ ・ ・ と ・ ・ ・ ・|三
| 全 圭 杏 竜 ・ ・ ・ 桂 馬|四
| ・ ・ ・ ・ ・ ・ ・ ・ ・|五
| ・ ・ ・ ・ ・ ・ ・ ・ ・|六
| ・ ・ ・ ・ ・ ・ ・ ・ ・|七
| ・ ・ ・ ・ ・ ・ ・ ・ ・|八
| ・ ・ ・ ・ ・ ・ ・ ・ ・|九
+---------------------------+
";
const PROBLEM_BOARD: &str = "4k4/9/4+P4/+S+N+L+R3N+B/9/9/9/9/9";

fn won(winner: Side, reason: Reason) -> Option<Ending> {
    Some(Ending::Over(Outcome::win(winner, reason)))
}

#[test]
fn moves_are_read_however_they_are_typed() {
    for text in [
        "   1 ７六歩(77)   ( 0:4/)\n   2 ３四歩(33)   (00:01 / 00:00:01)+\n   3 ２二角成(88)\n   4 同　銀(31)",
        "１　７六歩（７７）\n２　３四歩（３３）\n３　２二角成（８８）\n４　同銀（３１）",
        "1 76歩(77)\n2 34歩(33)\n3 22角成(88)\n4 同 銀(31) # the exchange",
        "1.▲7六歩 2.△3四歩 3.▲2二角成 4.△同銀",
        "1手目 ▲７六歩\n2手目 △３四歩\n3手目 ▲２二角成\n4手目 △２二同銀",
        "☗７六歩、☖３四歩（第１図）、☗２二角成る、☖同銀。",
        "▲七六歩▽三四歩▲二二角成▽同じく銀",
        "７六歩 ３四歩\n２二角成 同　銀",
        "第１回 同好会 例会\n▲一二三 対 △同志社\nhttps://example.com/1\n----\n▲７六歩 △３四歩 ▲２二角成 △同銀\n以下略",
    ] {
        assert_eq!(main_line(&document(text).records[0]), "7g7f 3c3d 8h2b+ 3a2b", "{text}");
    }
}

#[test]
fn times_are_read_in_every_spelling() {
    for (time, seconds) in [
        ("( 0:4/)", 4),
        ("(01:02 / 00:01:02)", 62),
        ("(1:02:03/1:02:03)", 3723),
        ("（１２：００／１２：００）", 720),
    ] {
        let record = record(&format!("1 ７六歩(77) {time}"));
        assert_eq!(
            record.time(record.main_line().next().unwrap()),
            Some(Duration::from_secs(seconds)),
            "{time}"
        );
    }
}

#[test]
fn headers_keep_their_order_with_comments_among_them() {
    let record =
        record(&format!("場所:東京\n*first\n# skipped\n観戦記：某\n▲先手 ： 甲\n*second\n&start\n{OPENING}"));
    let headers: Vec<_> = record.headers.iter().map(|(field, value)| (field.name(), value)).collect();
    assert_eq!(headers, [("Site", "東京"), ("観戦記", "某"), ("First", "甲")]);
    let notes = record.notes(NodeId::ROOT);
    assert_eq!((notes.comment.as_str(), notes.bookmark.as_str()), ("first\nsecond", "start"));
}

#[test]
fn handicaps_are_known_by_any_spelling() {
    for (name, ranks) in [
        ("平手　　", "lnsgkgsnl/1r5b1/ppppppppp"),
        ("香落", "lnsgkgsn1/1r5b1/ppppppppp"),
        ("飛落ち", "lnsgkgsnl/7b1/ppppppppp"),
        ("2枚落ち", "lnsgkgsnl/9/ppppppppp"),
        ("左七枚落ち", "2sgkg3/9/ppppppppp"),
        ("１０枚落ち", "4k4/9/ppppppppp"),
        ("裸玉", "4k4/9/9"),
    ] {
        assert!(record(&format!("手合割：{name}")).start().text().starts_with(ranks), "{name}");
    }
    assert!(error("棋戦：x\n手合割：九枚落ち\n△４二玉").starts_with("line 2: 手合割 `九枚落ち`"));
}

#[test]
fn a_diagram_gives_the_start_with_its_hands() {
    let start = |text: String| record(&text).start().text();
    let rest = format!("{PROBLEM_BOARD} b Grb3g3s2n3l17p 1");
    assert_eq!(start(format!("手合割：詰将棋\n後手の持駒：残り全部\n{PROBLEM}先手の持駒：金")), rest);
    assert_eq!(start(format!("{}持駒 金", PROBLEM.replace(' ', ""))), rest);
    let numbered = format!("後手の持駒：歩１２ 銀二\n{PROBLEM}先手の持駒：なし\n手数＝7  ▲５三と  まで\n");
    assert_eq!(start(numbered), format!("{PROBLEM_BOARD} w 2s12p 8"));
    assert_eq!(main_line(&record(&format!("後手の持駒：金\n{PROBLEM}△５二金"))), "G*5b");
    assert_eq!(document(&format!("{PROBLEM}\n{PROBLEM}")).records.len(), 2);
    assert_eq!(
        error(&PROBLEM.replace("と ・", "と")),
        "line 5: this row of the diagram has 8 squares, not 9"
    );
}

#[test]
fn endings_are_read_from_the_word_or_the_summary() {
    for (text, ending) in [
        ("3 投了\nまで2手で後手の勝ち", won(Side::Second, Reason::Resignation)),
        ("3 Time-up ( 0:0/)", won(Side::Second, Reason::Timeout)),
        ("3 反則勝ち", won(Side::First, Reason::IllegalMove)),
        ("3 封じ手", Some(Ending::Sealed)),
        ("投了", won(Side::Second, Reason::Resignation)),
        ("まで、2手で時間切れにより後手の勝ち", won(Side::Second, Reason::Timeout)),
        ("まで2手で先手の反則負け", won(Side::Second, Reason::IllegalMove)),
        ("まで２手で山田九段の勝ち", won(Side::Second, Reason::Resignation)),
        ("まで2手で千日手", Some(Ending::Over(Outcome::draw(Reason::Repetition)))),
        ("まで2手", None),
    ] {
        assert_eq!(record(&format!("{OPENING}{text}")).ending(), ending, "{text}");
    }
}

#[test]
fn a_game_goes_on_after_an_adjournment_but_not_after_its_result() {
    assert_eq!(main_line(&record(&format!("{OPENING}3 封じ手\n3 ２六歩(27)"))), "7g7f 3c3d 2g2f");
    let resigned = document(&format!("{OPENING}3 投了\n3 ２六歩(27)"));
    assert_eq!(
        (main_line(&resigned.records[0]).as_str(), resigned.records[0].move_count()),
        ("7g7f 3c3d", 3)
    );
    assert_eq!(resigned.warnings[0].line, Some(4));
}

#[test]
fn variations_hang_on_the_line_that_was_read_last() {
    let text = "▲７六歩△３四歩▲２六歩\n変化：2手\n△８四歩▲６八銀\n変化：3手\n▲５六歩\n変化:1\n▲２六歩\n変化 3手\n▲６六歩";
    let written = write(&record(text), Format::Pgn).unwrap().text;
    let moves = written.split("\n\n").nth(1).unwrap().replace('\n', " ");
    assert_eq!(moves, "1. P-7f (1. P-2f) 2. P-3d (2. P-8d 3. S-6h (3. P-5f)) 3. P-2f (3. P-6f) * ");
    assert!(error("▲７六歩\n変化：9手\n▲２六歩").starts_with("line 2: a variation cannot begin at move 9"));
}

#[test]
fn a_final_illegal_move_is_a_foul_and_any_other_is_an_error() {
    const TWO_PAWNS: &str =
        "▲７六歩△３四歩▲２二角成△同銀▲７五歩△３五歩▲７四歩△３六歩▲同歩△８四歩\n▲５四歩打\n";
    const CAUSE: &str = "line 2: ▲５四歩打 is illegal: sente already has a pawn on file 5";
    let kept = record(&format!("{TWO_PAWNS}まで11手で後手の反則勝ち"));
    assert_eq!(
        (kept.game().spec().move_text(kept.foul().unwrap()).as_str(), kept.main_moves().count()),
        ("P*5d", 10)
    );
    assert_eq!(kept.ending(), won(Side::Second, Reason::IllegalMove));
    let unmarked = document(TWO_PAWNS);
    assert!(unmarked.records[0] == kept && unmarked.warnings[0].to_string().starts_with(CAUSE));
    assert_eq!(error(&format!("{TWO_PAWNS}△同歩")), CAUSE);
    assert!(error(&format!("{OPENING}変化：2手\n2 ３五歩(33)")).starts_with("line 4: ３五歩(33) is illegal"));
}

#[test]
fn a_line_that_may_be_a_move_is_never_skipped_in_silence() {
    for (text, message) in [
        ("3 ５八金", "line 3: ５八金 is ambiguous: it could be ５八金左 or ５八金右"),
        ("3 ２六銀(27)", "line 3: ２六銀(27) is illegal: the piece on 2g is a pawn, not a silver"),
        ("3 ２六ほ(27) ( 0:01/00:00:01)", "line 3: `２六ほ(27) ( 0:01/00:00:01)` is not a move"),
        ("▲２六歩 △０四歩", "line 3: `△０四歩` is not a move"),
        ("△８四歩", "line 3: △８四歩 is illegal: it is sente's turn"),
    ] {
        let found = error(&format!("{OPENING}{text}"));
        assert!(found.starts_with(message), "{found}");
    }
    assert!(error("手数----指手--\n1 ７六ほ(77)").starts_with("line 2:"));
    for text in ["3 P-2f", "3 待機", "▲２六歩は普通の手。", "ここで▲２六歩もある", "+2726FU", "7 ２六歩(27)"]
    {
        assert_eq!(document(&format!("{OPENING}{text}")).warnings[0].line, Some(3), "{text}");
    }
}

#[test]
fn games_that_were_joined_stay_apart() {
    let game = |name| format!("先手：{name}\n手合割：平手\n{OPENING}3 投了\n");
    let records = document(&(game("甲") + &game("乙"))).records;
    let names: Vec<_> = records.iter().map(|record| record.headers.get(&Field::First)).collect();
    assert_eq!(names, [Some("甲"), Some("乙")]);
}

#[test]
fn evaluations_are_found_in_the_comments_of_other_programs() {
    for (comment, evaluation, is_kept) in [
        ("**評価値=-35", Eval::Centipawns(-35), false),
        ("**詰み=後手勝ち:7手", Eval::Mate(-7), false),
        ("** 120 -3334FU", Eval::Centipawns(120), true),
        ("**解析 0 深さ 8 評価値 -8 読み筋 △３四歩(33)", Eval::Centipawns(-8), true),
    ] {
        let record = record(&format!("1 ７六歩(77)\n{comment}"));
        let notes = record.notes(record.main_line().next().unwrap());
        assert_eq!((notes.evaluation, !notes.comment.is_empty()), (Some(evaluation), is_kept), "{comment}");
    }
}

fn kif_of(variant: &str, line: &str) -> String {
    let game = Variant::named(variant).unwrap().parse_game(line).unwrap();
    let text = write(&Record::from_game(&game), Format::Kifu).unwrap().text;
    assert_eq!(record(&text).game().text(), game.text());
    text
}

#[test]
fn chu_shogi_and_minishogi_are_written_as_lishogi_writes_them() {
    let chu = kif_of("chushogi", "startpos moves 7j7h 6c6e 7h7g6f 6e6f 1i1h 6f6g6f");
    let expected = [
        "   1手目   7八獅子 （←7十）",
        "   2手目   6五獅子 （←6三）",
        "   3手目一歩目 7七獅子 （←7八）",
        "   3手目二歩目 6六獅子 （←7七）",
        "   4手目   仝獅子 （←6五）",
        "   5手目   1八歩兵 （←1九）",
        "   6手目一歩目 6七獅子 （←6六）",
        "   6手目二歩目 6六獅子(じっと) （←6七）",
    ];
    assert_eq!(chu.lines().skip(2).collect::<Vec<_>>(), expected);
    let mini = kif_of("minishogi", "startpos moves 1e1b 2a1b");
    assert!(
        mini.contains("手合割：5五将棋\n") && mini.ends_with("   1 １二飛(15)\n   2 同　金(21)\n"),
        "{mini}"
    );
}

#[test]
fn a_header_that_looks_like_csa_stays_a_header_above_a_diagram() {
    let original = record("手合割：平手\nP3-FU：x");
    assert!(record(&write(&original, Format::Bod).unwrap().text) == original);
}
