//! `gunbai solve` and `gunbai puzzles`.

mod common;

use common::{complaint, gunbai, gunbai_with_input, output};

const THREE_PLIES: &str = "3sks3/9/4+P4/9/9/8B/9/9/9 b S2rb4gs4n4l17p 1";

const DIAGRAM: &str = "\
後手の持駒：残り全部
  ９ ８ ７ ６ ５ ４ ３ ２ １
+---------------------------+
| ・ ・ ・ ・v玉 ・ ・ ・ ・|一
| ・ ・ ・ ・ ・ ・ ・ ・ ・|二
| ・ ・ ・ ・ 歩 ・ ・ ・ ・|三
| ・ ・ ・ ・ ・ ・ ・ ・ ・|四
| ・ ・ ・ ・ ・ ・ ・ ・ ・|五
| ・ ・ ・ ・ ・ ・ ・ ・ ・|六
| ・ ・ ・ ・ ・ ・ ・ ・ ・|七
| ・ ・ ・ ・ ・ ・ ・ ・ ・|八
| ・ ・ ・ ・ ・ ・ ・ ・ ・|九
+---------------------------+
先手の持駒：金 歩二
";

#[test]
fn a_diagram_gets_its_mate_its_book_line_and_what_is_left_over() {
    let solve = |arguments| gunbai_with_input(arguments, DIAGRAM.as_bytes()).out;
    assert_eq!(solve(&["solve", "-"]), "mate 1 G*5b\nbook 1 G*5b\nshortest yes\nleft-over 2P\n");
    assert_eq!(solve(&["solve", "-", "--first", "--notation", "japanese"]), "mate 1 ５二金\n");
}

#[test]
fn a_game_is_solved_at_its_end_and_a_problem_at_its_start() {
    let solve = |text: &str| gunbai_with_input(&["solve", "-", "--first"], text.as_bytes());
    assert_eq!(solve("position sfen 4k4/9/4P4/9/9/9/9/9/9 b G 1 moves G*5b").out, "mate 1 G*5b\n");
    let game = solve("position startpos moves 7g7f 3c3d");
    assert!(game.out == "nomate\n" && game.err.contains("after move 2"), "{game:?}");
}

#[test]
fn a_limit_gives_unknown() {
    assert_eq!(output(&["solve", "--position", THREE_PLIES, "--nodes", "1"]), "unknown\n");
}

#[test]
fn all_lists_other_mates() {
    let out = output(&["solve", "--all", "--position", "4R1pkl/5G3/7p1/9/7N1/9/9/9/9 b g 1"]);
    assert!(out.starts_with("mate 5 5a3a ") && out.contains("\nbook 5 5a3a "), "{out}");
    assert!(out.contains("\ncook 3 ") && out.contains("\ndual 1 promotion 5a3a+ "), "{out}");
}

#[test]
fn bad_requests_are_refused() {
    assert!(complaint(&["solve", "no-such-problem.kif"]).contains("no-such-problem.kif"));
    assert!(complaint(&["solve", "--position", "9/9 b - 1"]).contains("position"));
    for arguments in [
        &["solve", "--time", "nan"][..],
        &["solve", "--memory", "0"],
        &["solve", "--first", "--all"],
        &["puzzles", "--lengths", "2"],
    ] {
        assert_eq!(gunbai(arguments).code, Some(2), "{arguments:?}");
    }
}

#[test]
fn mined_puzzles_are_repeatable_and_solve_as_listed() {
    let mine = || output(&["puzzles", "--count", "1", "--lengths", "1,3", "--level", "3"]);
    let table = mine();
    assert_eq!((table.lines().count(), &table), (3, &mine()));
    for row in table.lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        let first_move = fields[3].split(' ').next().unwrap();
        let out = output(&["solve", "--position", fields[0]]);
        assert!(out.starts_with(&format!("mate {} {first_move}", fields[1])), "{row}: {out}");
    }
}
