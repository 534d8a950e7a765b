//! `gunbai solve` and `gunbai puzzles`.

mod common;

use std::collections::{HashSet, VecDeque};
use std::fs;

use common::{complaint, gunbai, gunbai_with_input, output};
use gunbai::{Format, Game, Move, Node, Record, Solution, Solver, Variant};
use rayon::prelude::*;
use serde_json::{Value, json};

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
fn a_defender_in_check_moves_first_if_the_attacker_has_no_king_or_on_request() {
    let solve = |position: &str, more: &[&str]| {
        gunbai(&[&["solve", "--first", "--position", position], more].concat())
    };
    assert_eq!(solve("8k/8P/8S/9/9/9/9/9/9 w G 1", &[]).out, "mate 2 1a2a G*2b\n");
    let with_king = solve("8k/8P/8S/9/9/9/9/9/K8 w G 1", &[]);
    assert!(with_king.out == "nomate\n" && with_king.err.contains("--defender-first"), "{with_king:?}");
    assert_eq!(solve("8k/8P/8S/9/9/9/9/9/K8 w G 1", &["--defender-first"]).out, "mate 2 1a2a G*2b\n");
    assert!(complaint(&["solve", "--defender-first", "--position", THREE_PLIES]).contains("in check"));
}

#[test]
fn check_judges_the_records_own_line() {
    let check = |moves: &str, more: &[&str]| {
        let record = format!("position sfen 4k4/9/4P4/9/9/9/9/9/9 b G 1 moves {moves}");
        gunbai_with_input(&[&["solve", "-", "--check"], more].concat(), record.as_bytes()).out
    };
    assert_eq!(check("G*5b", &[]), "sound\n");
    assert_eq!(check("G*4b", &[]), "unsound\nno-mate 1 G*4b 5a4b\ncorrection 1 G*5b\n");
    assert_eq!(check("G*4b", &["--notation", "japanese"]).lines().nth(1), Some("no-mate 1 ４二金 同玉"));
    assert!(check("G*5b", &["--nodes", "1"]).starts_with("unknown\nundecided 1 "));
    let answer: Value = serde_json::from_str(&check("G*4b", &["--json"])).unwrap();
    assert_eq!(
        (&answer["answer"], &answer["findings"][0]["moves"]),
        (&json!("unsound"), &json!(["G*4b", "5a4b"]))
    );
    assert!(check("G*4b", &["-o", "-"]).contains("This mates instead."));
    assert!(complaint(&["solve", "--check", "--position", THREE_PLIES]).contains("no moves to check"));
}

#[test]
fn a_brinkmate_comes_with_its_threat() {
    let solve = |position| output(&["solve", "--brinkmate", "--plies", "3", "--position", position]);
    assert_eq!(solve("7k1/9/9/9/9/9/9/9/9 b P 1"), "none\n");
    let found = solve("8k/9/9/8P/9/9/9/9/9 b GS 1");
    assert!(found.starts_with("brinkmate 1 ") && found.contains("\nthreat "), "{found}");
}

#[test]
fn a_written_solution_checks_as_sound_and_keeps_the_headers() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let mut problem = Record::from_game(&Game::parse(Variant::SHOGI, THREE_PLIES).unwrap());
    problem.set_header("作者", "不詳");
    problem.write(Format::Kifu).unwrap().save(path("problem.kifu")).unwrap();
    assert!(output(&["solve", &path("problem.kifu"), "-o", &path("solution.kif")]).starts_with("mate 3 "));
    let solution = Record::open(path("solution.kif")).unwrap();
    assert!(solution.header("作者") == Some("不詳") && solution.root().children().count() > 1);
    assert!(output(&["solve", &path("solution.kif"), "--check"]).starts_with("sound\n"));
    assert!(complaint(&["solve", &path("problem.kifu"), "-o", &path("solution.doc")]).contains("--to"));
}

#[test]
fn a_folder_gives_one_table_in_order_and_goes_on_past_a_bad_file() {
    let folder = tempfile::tempdir().unwrap();
    let (problems, solutions) = (folder.path().join("problems"), folder.path().join("solutions/"));
    fs::create_dir(&problems).unwrap();
    fs::write(problems.join("a.sfen"), "4k4/9/4P4/9/9/9/9/9/9 b G 1\n4k4/9/9/9/9/9/9/9/9 b P 1\n").unwrap();
    fs::write(problems.join("b.txt"), "not a record").unwrap();
    fs::write(problems.join("c.bod"), DIAGRAM).unwrap();
    let [problems, out] = [&problems, &solutions].map(|path| path.to_str().unwrap());
    let run = gunbai(&["solve", problems, "--threads", "3", "-o", out, "--to", "kifu"]);
    let rows: Vec<Vec<&str>> = run.out.lines().map(|row| row.split('\t').take(2).collect()).collect();
    let expected =
        [["mate 1 G*5b", "a.sfen#1"], ["nomate", "a.sfen#2"], ["error", "b.txt"], ["mate 1 G*5b", "c.bod"]];
    assert!(run.code == Some(1) && rows == expected, "{run:?}");
    assert!(solutions.join("a-1.kifu").is_file() && solutions.join("c.kifu").is_file());
    let table: Value = serde_json::from_str(&gunbai(&["solve", problems, "--json"]).out).unwrap();
    assert_eq!((&table[3]["name"], &table[3]["left_over"]), (&json!("c.bod"), &json!("2P")));
}

fn after(game: &Game, mv: Move) -> Game {
    let mut game = game.clone();
    game.play(mv).unwrap();
    game
}

fn checks(game: &Game) -> Vec<Game> {
    let moves = if game.outcome().is_none() { game.legal_moves() } else { Vec::new() };
    moves.into_iter().map(|mv| after(game, mv)).filter(Game::is_check).collect()
}

/// Proves by the rules alone that a defender in Chess-Battle escapes: it looks for a set of positions, none more
/// than `reach` checks from the start, in which every check has a reply that stays in the set.
fn escapes_within(start: &Game, reach: u32) -> bool {
    let without_counts = |game: &Game| {
        let position = format!("{} 0 1", game.position().rsplitn(3, ' ').last().unwrap());
        Game::parse(game.variant(), &position).unwrap()
    };
    let mut ruled_out = HashSet::new();
    while !ruled_out.contains(&start.key()) {
        let (mut set, mut waiting) = (HashSet::from([start.key()]), VecDeque::from([(start.clone(), 0)]));
        let before = ruled_out.len();
        while let Some((game, distance)) = waiting.pop_front() {
            for check in checks(&without_counts(&game)) {
                let mut replies: Vec<_> =
                    check.legal_moves().into_iter().map(|mv| after(&check, mv)).collect();
                replies.retain(|it| {
                    !ruled_out.contains(&it.key()) && (distance < reach || set.contains(&it.key()))
                });
                match replies.into_iter().min_by_key(|it| (!set.contains(&it.key()), checks(it).len())) {
                    Some(reply) => waiting.extend(set.insert(reply.key()).then_some((reply, distance + 1))),
                    None => _ = ruled_out.insert(game.key()),
                }
            }
        }
        if ruled_out.len() == before {
            return true;
        }
    }
    false
}

/// Asserts that each line below `node` ends in mate or in an escape, and returns how many there are of each.
fn leaves(node: Node, attacker: gunbai::Side) -> [usize; 2] {
    if node.children().next().is_some() {
        let counts = node.children().map(|child| leaves(child, attacker));
        return counts.fold([0; 2], |sum, count| [sum[0] + count[0], sum[1] + count[1]]);
    }
    let end = Game::parse(node.game().variant(), &node.game().position()).unwrap();
    let solver = Solver::new().with_time(None).with_nodes(200_000).with_memory_mb(64);
    if end.turn() == attacker {
        match solver.solve(&end) {
            Solution::NoMate => {}
            // Checks that go round in circles can outlast a search that starts with an empty table.
            Solution::Unknown => {
                assert!([7, 12, 20].into_iter().any(|reach| escapes_within(&end, reach)), "{}", node.game())
            }
            other => panic!("{other:?} after {}", node.game()),
        }
        return [0, 1];
    }
    // Futile interpositions may be left, which a book line does not count.
    let is_mate = || matches!(solver.clone().defender_first().solve(&end), Solution::Mate(mate) if mate.book == Some(Vec::new()));
    assert!(end.is_check() && (end.legal_moves().is_empty() || is_mate()), "{}", node.game());
    [1, 0]
}

#[test]
fn every_shipped_puzzles_solution_reads_back_and_ends_in_mates_and_refutations() {
    let solver = Solver::new().with_time(None).with_memory_mb(64).with_variations(200);
    let mut total = [0; 2];
    for (variant, format) in [(Variant::SHOGI, Format::Kif), (Variant::CHESS_BATTLE, Format::Pgn)] {
        let table = output(&["puzzles", "--shipped", "--variant", variant.name()]);
        let count_leaves = |row: &str| {
            let problem = Game::parse(variant, row.split('\t').next().unwrap()).unwrap();
            let Solution::Mate(mate) = solver.clone().with_nodes(20_000).solve(&problem) else {
                panic!("{row}")
            };
            let record =
                Record::parse(mate.record(&problem).unwrap().write(format).unwrap().bytes()).unwrap();
            assert_eq!(Some(record.game().moves().collect()), mate.book, "{row}");
            let [mates, refutations] = leaves(record.root(), problem.turn());
            assert_eq!((mates + refutations, mate.failure), (mate.variations.len() + 1, None), "{row}");
            [mates, refutations]
        };
        let counts: Vec<_> = table.lines().skip(1).par_bridge().map(count_leaves).collect();
        total = counts.iter().fold(total, |sum, count| [sum[0] + count[0], sum[1] + count[1]]);
    }
    assert!(total[0] > 1000 && total[1] > 1000, "{total:?}");
}

#[test]
fn a_books_diagram_shows_the_problem_and_not_its_answer() {
    let record = format!("作品名：頭金\n{DIAGRAM}▲５二金");
    let draw = |more: &[&str]| {
        gunbai_with_input(&[&["convert", "-", "--to", "svg", "--book"], more].concat(), record.as_bytes()).out
    };
    assert!(draw(&[]).contains("<title>4k4/9/4P4/") && draw(&[]).contains(">頭金<"));
    assert!(draw(&["--ply", "1"]).contains("<title>4k4/4G4/4P4/"));
}

#[test]
fn bad_requests_are_refused() {
    assert!(complaint(&["solve", "no-such-problem.kif"]).contains("no-such-problem.kif"));
    assert!(complaint(&["solve", "--position", "9/9 b - 1"]).contains("position"));
    for arguments in [
        &["solve", "--time", "nan"][..],
        &["solve", "--memory", "0"],
        &["solve", "--first", "--all"],
        &["solve", "--check", "--brinkmate"],
        &["solve", "--threads", "0"],
        &["puzzles", "--lengths", "2"],
        &["puzzles", "--shipped", "--theme", "forks"],
        &["puzzles", "--theme", "fork", "--lengths", "3"],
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

#[test]
fn shipped_puzzles_are_listed_by_theme() {
    let themes = |more: &[&str]| {
        let table = output(&[&["puzzles", "--shipped"], more].concat());
        assert!(table.starts_with("position\tlength\tname\tsolution\tthemes\trating\n"));
        Vec::from_iter(table.lines().skip(1).map(|row| row.split('\t').nth(4).unwrap().to_owned()))
    };
    let all = themes(&["--theme", "all"]);
    let with =
        |name| Vec::from_iter(all.iter().filter(|it| it.split(',').any(|theme| theme == name)).cloned());
    assert_eq!((themes(&[]), themes(&["--theme", "fork"])), (with("mate"), with("fork")));
    assert!(all.len() > with("mate").len() + with("fork").len());
}

#[test]
fn a_theme_is_mined_with_its_evidence() {
    let table = output(&["puzzles", "--variant", "chess-battle", "--theme", "field-of-fire", "--count", "1"]);
    let row = Vec::from_iter(table.lines().nth(1).unwrap().split('\t'));
    assert!(row[4].contains("field-of-fire") && row[5].parse::<u16>().unwrap() >= 600, "{table}");
    Game::parse(Variant::CHESS_BATTLE, &format!("{} moves {} {}", row[0], row[3], row[6])).unwrap();
}
