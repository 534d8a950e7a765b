use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use gunbai_games::Variant;

use crate::common::{reference_path, reference_rows};
use crate::support::{PATIENCE, entered_with_a_handicap};

const MATE_IN_ONE: &str = "sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1";
const CAN_DECLARE: &str = "sfen 9/RRBB1K3/GGGGSS3/9/9/9/9/9/4k4 b 2P 1";

struct Gui {
    engine: Child,
    lines: Receiver<String>,
}

impl Gui {
    fn start() -> Gui {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gunbai-usi"));
        let mut engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(engine.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        let mut gui = Gui { engine, lines };
        gui.send("setoption name USI_Hash value 1");
        gui
    }

    fn send(&mut self, lines: impl AsRef<[u8]>) {
        self.engine.stdin.as_mut().unwrap().write_all(&[lines.as_ref(), b"\r\n"].concat()).unwrap();
    }

    /// Sends `lines`, and gives all that comes up to a line that starts with `prefix`.
    fn until(&mut self, lines: impl AsRef<[u8]>, prefix: &str) -> Vec<String> {
        self.send(lines);
        let mut heard: Vec<String> = Vec::new();
        while !heard.last().is_some_and(|line| line.starts_with(prefix)) {
            heard.push(
                self.lines.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("no {prefix} in {heard:?}")),
            );
        }
        heard
    }

    /// The rest of the line that starts with `prefix`.
    fn ask(&mut self, lines: &str, prefix: &str) -> String {
        self.until(lines, prefix).pop().unwrap()[prefix.len()..].trim().to_owned()
    }

    fn assert_still_searching(&mut self) {
        let heard = self.until("isready", "readyok");
        assert!(!heard.iter().any(|line| line.starts_with("bestmove")), "{heard:?}");
    }

    /// Ends the input, and gives the answers that still come.
    fn hang_up(mut self) -> Vec<String> {
        drop(self.engine.stdin.take());
        let lines: Vec<String> = std::iter::from_fn(|| self.lines.recv_timeout(PATIENCE).ok()).collect();
        assert_eq!(self.lines.try_recv(), Err(mpsc::TryRecvError::Disconnected), "the engine lives on");
        assert!(self.engine.wait().unwrap().success());
        lines
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        let _ = self.engine.kill().and_then(|()| self.engine.wait());
    }
}

fn assert_legal(variant: Variant, answer: &str) {
    variant.parse_game(&format!("startpos moves {}", answer.replace("ponder", ""))).unwrap();
}

fn count(lines: &[String], prefix: &str) -> usize {
    lines.iter().filter(|line| line.starts_with(prefix)).count()
}

#[test]
fn every_option_takes_the_default_that_it_declares() {
    let mut gui = Gui::start();
    let greeting = gui.until("usi", "usiok");
    assert!(greeting[0].starts_with("id name Gunbai"));
    let mut names = Vec::new();
    for line in greeting.iter().filter(|line| line.starts_with("option")) {
        let words: Vec<&str> = line.split(' ').collect();
        gui.send(format!("setoption name {} value {}", words[2], words[6]));
        names.push(words[2]);
    }
    assert_eq!(
        names.join(" "),
        "USI_Hash Threads MultiPV Level Rating MoveOverhead MaxMovesToDraw USI_Ponder USI_Variant Style EnteringKingRule EvalFile"
    );
    assert_eq!(gui.until("isready", "readyok"), ["readyok"]);
}

#[test]
fn a_rating_takes_the_place_of_the_level_until_it_is_0_again() {
    let mut gui = Gui::start();
    let mut depth = |options: &str| {
        let lines = gui.until(format!("{options}\nposition startpos\ngo depth 4"), "bestmove");
        lines.iter().filter(|line| line.starts_with("info depth")).count()
    };
    assert_eq!(depth("setoption name Rating value 400\nsetoption name Level value 9"), 1);
    assert_eq!(depth("setoption name Rating value 0"), 4);
    assert_eq!(depth("setoption name Level value 1"), 1);
}

#[test]
fn every_form_of_go_gets_a_legal_move() {
    let mut gui = Gui::start();
    gui.send("setoption name Threads value 2\nusinewgame\nposition startpos");
    for limit in [
        "btime 0 wtime 0 byoyomi 50",
        "btime 200 wtime 200 binc 10 winc 10",
        "btime 300 wtime 300",
        "btime -5 wtime 0 byoyomi 0",
        "movetime 10",
        "nodes 1",
        "depth 0",
        "depth 3 nodes 99999999999999999999999",
    ] {
        assert_legal(Variant::SHOGI, &gui.ask(&format!("go {limit}"), "bestmove"));
    }
    assert!(gui.ask("go searchmoves 9g9f depth 2", "bestmove").starts_with("9g9f"));
}

#[test]
fn an_endless_search_answers_isready_and_waits_for_stop() {
    let mut gui = Gui::start();
    for end in ["stop", "gameover lose"] {
        gui.until("position startpos\ngo infinite", "info depth");
        gui.assert_still_searching();
        assert_legal(Variant::SHOGI, &gui.ask(end, "bestmove"));
    }
    gui.until(format!("position {MATE_IN_ONE}\ngo infinite"), "info depth");
    gui.assert_still_searching();
    assert_eq!(gui.ask("stop", "bestmove"), "G*5b");
    assert_eq!(gui.until("stop\nponderhit\nisready", "readyok"), ["readyok"]);
}

#[test]
fn pondering_ends_only_at_ponderhit_or_stop() {
    let mut gui = Gui::start();
    for end in ["ponderhit", "stop"] {
        gui.until("usinewgame\ngo ponder btime 0 wtime 0 byoyomi 1", "info depth 4");
        gui.assert_still_searching();
        assert_legal(Variant::SHOGI, &gui.ask(end, "bestmove"));
    }
}

#[test]
fn a_clock_that_comes_with_ponderhit_ends_the_search() {
    let mut gui = Gui::start();
    for (go, clock) in [
        ("go ponder", "btime 0 wtime 9999999 byoyomi 50"),
        ("go ponder", "btime 1 wtime 1 binc 50 winc 9999999"),
        ("go ponder btime 999999999 wtime 0 byoyomi 9999999", "btime 50 wtime 50"),
    ] {
        gui.until(format!("usinewgame\n{go}"), "info depth 2");
        gui.assert_still_searching();
        assert_legal(Variant::SHOGI, &gui.ask(&format!("ponderhit {clock}"), "bestmove"));
    }
}

#[test]
fn the_increment_can_be_used_when_the_clock_is_nearly_empty() {
    let heard = Gui::start().until("go btime 1 wtime 1 binc 900000 winc 900000 depth 7", "bestmove");
    assert!(count(&heard, "info depth 7") > 0, "{heard:?}");
}

#[test]
fn the_position_after_a_pass_is_searched() {
    let mut gui = Gui::start();
    for (moves, turn) in [("2g2f pass", "b"), ("0000", "w"), ("2g2f pass 2f2e", "w")] {
        let answer = gui.ask(&format!("position startpos moves {moves}\ngo depth 3"), "bestmove");
        assert_legal(Variant::SHOGI, &format!("{moves} {answer}"));
        assert_eq!(answer[1..2].starts_with(['a', 'b', 'c']), turn == "w", "{answer}");
    }
}

#[test]
fn a_handicap_counts_only_under_the_name_with_an_h() {
    let mut gui = Gui::start();
    gui.send(format!("position {}", entered_with_a_handicap()));
    assert_ne!(gui.ask("go depth 1", "bestmove"), "win");
    for (rule, declares) in [("CSARule27H", true), ("CSARule27", false)] {
        let answer =
            gui.ask(&format!("setoption name EnteringKingRule value {rule}\ngo depth 1"), "bestmove");
        assert_eq!(answer == "win", declares, "{rule}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_table_that_cannot_be_had_is_reported_once() {
    let script =
        "ulimit -v 900000; printf 'setoption name USI_Hash value 4096\\nisready\\ngo depth 1\\n' | \"$0\"";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_gunbai-usi")]).env("MALLOC_ARENA_MAX", "1");
    let heard = String::from_utf8(shell.output().unwrap().stdout).unwrap();
    assert_eq!(
        heard.matches("info string USI_Hash is 4096 MB, but the system gave only").count(),
        1,
        "{heard}"
    );
    assert!(heard.contains("bestmove"), "{heard}");
}

#[test]
#[ignore = "reads the reference data"]
fn reference_scripts_get_the_expected_answers() {
    let mut scripts = 0;
    for row in reference_rows("reported/expected.tsv").iter().filter(|row| row[0].ends_with(".usi")) {
        let script = std::fs::read_to_string(reference_path(&format!("reported/{}", row[0]))).unwrap();
        if !script.lines().any(|line| line.starts_with("go")) {
            continue;
        }
        // Finding something in time depends on the machine, so the second becomes fewer nodes than one gives.
        let script =
            if row[1] == "finds-mate" { script.replace("byoyomi 1000", "nodes 300000") } else { script };
        let mut gui = Gui::start();
        gui.until("setoption name USI_Hash value 64\nisready", "readyok");
        let heard = gui.until(script.trim_end(), "bestmove");
        let score = heard.iter().rev().find_map(|line| {
            let mut words = line.split_once(" score ")?.1.split(' ');
            Some((words.next()?, words.next()?.parse::<i32>().unwrap()))
        });
        let holds = match row[1].as_str() {
            "not-winning" => score.is_none_or(|(_, value)| value <= 0),
            "finds-mate" => matches!(score, Some(("mate", 1..))),
            "moves" => heard.last().unwrap() != "bestmove resign",
            other => panic!("{other}"),
        };
        assert!(holds, "{row:?}: {heard:#?}");
        scripts += 1;
    }
    assert!(scripts >= 4);
}

#[test]
fn the_end_of_input_finishes_searches_with_a_limit_and_stops_the_rest() {
    let mut gui = Gui::start();
    gui.send("go depth 5\nposition startpos moves 7g7f\ngo depth 5\ngo ponder byoyomi 100000\ngo infinite");
    let lines = gui.hang_up();
    assert_eq!(count(&lines, "bestmove"), 4);
    assert!(count(&lines, "info depth 5") >= 2, "{lines:?}");

    let mut gui = Gui::start();
    gui.send("go movetime 100000000\nquit\nusi");
    assert_eq!(count(&gui.hang_up(), "usiok"), 0);
}

#[test]
fn a_bad_line_gets_an_info_string_and_the_engine_lives_on() {
    let mut gui = Gui::start();
    let endless = vec![b'x'; 2 << 20];
    for line in [
        &b"hello"[..],
        b"\xFF\xFE\0",
        &endless,
        b"setoption",
        b"setoption name Nothing value 1",
        b"setoption name Threads value 0",
        b"setoption name USI_Hash value 99999999999999999999",
        b"setoption name USI_Variant value draughts",
        b"setoption name EnteringKingRule value maybe",
        b"setoption name EvalFile value no such file",
        b"go depth",
    ] {
        let heard = gui.until([line, b"\nisready"].concat(), "readyok");
        assert!(heard.len() == 2 && heard[0].starts_with("info string error: "), "{heard:?}");
    }
    assert_legal(Variant::SHOGI, &gui.ask("go depth 1", "bestmove"));
}

#[test]
fn a_bad_position_is_not_searched_as_the_one_before() {
    let mut gui = Gui::start();
    for (position, cause) in
        [("startpos moves 7g7f 7f7e", "7f7e is illegal"), ("sfen 9/9 b - 1", "malformed"), ("", "malformed")]
    {
        let heard = gui.until(format!("position startpos\nposition {position}\ngo depth 1"), "bestmove");
        assert!(heard[0].contains(cause) && heard[2] == "bestmove resign", "{heard:?}");
    }
    assert_legal(Variant::SHOGI, &gui.ask("position startpos\ngo depth 1", "bestmove"));
}

#[test]
fn it_resigns_when_mated_and_declares_by_the_rule_in_force() {
    let mut gui = Gui::start();
    assert_eq!(gui.ask(&format!("position {MATE_IN_ONE} moves G*5b\ngo depth 3"), "bestmove"), "resign");
    assert_eq!(gui.ask(&format!("position {CAN_DECLARE}\ngo depth 3"), "bestmove"), "win");
    assert_ne!(
        gui.ask("setoption name EnteringKingRule value NoEnteringKing\ngo depth 3", "bestmove"),
        "win"
    );
    assert_eq!(gui.ask("setoption name EnteringKingRule value CSARule27H\ngo depth 3", "bestmove"), "win");
}

#[test]
fn the_move_limit_makes_a_won_game_a_draw() {
    let mut gui = Gui::start();
    let heard = gui.until(
        "setoption name MaxMovesToDraw value 100\nposition sfen 4k4/9/9/9/9/9/9/9/4K4 b 2R2B 100\ngo depth 3",
        "bestmove",
    );
    assert!(heard[heard.len() - 2].contains("score cp 0 "), "{heard:?}");
}

#[test]
fn it_plays_every_variant_under_either_name_of_the_option() {
    let mut gui = Gui::start();
    gui.send("setoption name MultiPV value 2\nsetoption name EvalFile value hand-made");
    for (variant, option) in
        Variant::built_in().into_iter().zip(["USI_Variant", "UCI_Variant"].iter().cycle())
    {
        let commands =
            format!("setoption name {option} value {}\nposition startpos\ngo depth 2", variant.name());
        let heard = gui.until(commands, "bestmove");
        assert!(heard.iter().any(|line| line.contains(" multipv 2 score ")), "{heard:?}");
        assert_legal(variant, &heard.last().unwrap()["bestmove".len()..]);
    }
}

#[test]
fn go_mate_gets_the_standard_replies() {
    let mut gui = Gui::start();
    assert_eq!(gui.ask(&format!("position {MATE_IN_ONE}\ngo mate infinite"), "checkmate"), "G*5b");
    assert_eq!(gui.ask("position startpos\ngo mate 60000", "checkmate"), "nomate");
    // Hundreds of checks, and as many defences.
    gui.send("position sfen 9/9/9/9/4k4/9/9/9/9 b 2R2B4N4L4g4s18p 1");
    assert_eq!(gui.ask("go mate 1", "checkmate"), "timeout");
    assert_eq!(gui.ask("go mate infinite\nstop", "checkmate"), "timeout");
}
