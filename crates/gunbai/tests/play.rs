//! `gunbai play`, with moves and commands piped in.

mod common;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use common::{Run, complaint, gunbai, gunbai_with_input, output};

fn play(arguments: &[&str], lines: &str) -> Run {
    let run = gunbai_with_input(&[&["play", "--hash", "1"], arguments].concat(), lines.as_bytes());
    assert_eq!(run.code, Some(0), "{}", run.err);
    run
}

/// The moves that the last `position` command printed.
fn moves(run: &Run) -> Vec<&str> {
    let line = run.out.lines().rfind(|line| line.starts_with("sfen ")).unwrap();
    line.split(' ').skip_while(|&word| word != "moves").skip(1).collect()
}

#[test]
fn friends_play_to_mate_in_any_notation() {
    let run = play(&["--friend"], "7g7f\r\nG6a-7b\n\n３三角成\n△４二金\nposition\n");
    assert_eq!(moves(&run), ["7g7f", "6a7b", "8h3c+", "4a4b"], "{}", run.err);
    assert!(run.out.contains("Check!") && run.out.contains("in hand: P") && !run.out.contains('\x1b'));

    let run = play(&["--friend", "--position", "4k4/9/4P4/9/9/9/9/9/4K4 b G 1"], "G*5b\n5a4a\n");
    assert!(run.out.contains("Result: sente wins (checkmate)."));
    assert_eq!(run.err, "the game is over: sente wins (checkmate)\n");
}

#[test]
fn a_refused_move_gives_its_reason_and_the_game_goes_on() {
    let run = play(&["--friend", "--variant", "chess-battle"], "f1f4\nxyzzy\nd3d5\nposition\n");
    assert!(run.err.contains("f1f4 is illegal: a bomber flies over at most one piece of its own side"));
    assert!(run.err.contains("`xyzzy` is not a move"));
    assert_eq!(moves(&run), ["d3d5"]);
}

#[test]
fn the_board_shows_a_shot_and_can_be_flipped() {
    let position = "**4h3**/**8**/12/2s7s1/12/12/12/12/2G9/12/**8**/**4H3** r";
    let run = play(&["--friend", "--variant", "chess-battle", "--position", position], "c4c9\nflip\n");
    assert!(run.out.contains("  9   :  . [×] .  :  .  :  .  :  .  s  .\n"), "{}", run.out);
    assert!(run.out.contains("l  k  j  i  h  g  f  e  d  c  b  a"));
    assert!(play(&["--colour", "always"], "").out.contains('\x1b'));
    assert!(play(&["--notation", "japanese"], "").out.contains("v飛"));
}

#[test]
fn the_engine_answers_and_undo_takes_back_both_moves() {
    let run = play(&["--level", "1"], "undo\n7g7f\nposition\n");
    assert_eq!(moves(&run).len(), 2);
    assert!(run.err.contains("there is no move of yours to take back") && run.err.contains("To go on later"));
    assert!(moves(&play(&["--level", "1"], "7g7f\nundo\nposition\n")).is_empty());
    assert_eq!(moves(&play(&["--level", "1"], "7g7f\nresign\nundo\nposition\n")).len(), 2);
}

#[test]
fn the_engine_opens_as_first_player_or_handicap_giver_in_every_game() {
    assert_eq!(moves(&play(&["--position", "two-pieces"], "position\n")).len(), 1);
    for variant in gunbai_games::Variant::built_in() {
        let run = play(&["--variant", variant.name(), "--side", "second", "--level", "1"], "position\n");
        assert_eq!(moves(&run).len(), 1, "{}", variant.name());
    }
}

#[test]
fn hints_and_lists_of_moves() {
    let arguments =
        ["--position", "4k4/9/4P4/9/9/9/9/9/4K4 b G 1", "--notation", "machine", "--movetime", "50ms"];
    let run = play(&arguments, "moves 5c\nmoves 1a\nhint\n");
    assert!(run.out.contains("\n  5c5b  5c5b+\n") && run.out.contains("Hint: G*5b\n"), "{}", run.out);
    assert_eq!(run.err, "you have no move from 1a\n");
}

#[test]
fn only_a_sound_declaration_is_made() {
    assert!(play(&[], "declare\n").err.contains("28 points"));
    let entered = "1+R7/3GKG1+B1/1+P+P+PS+P+P2/9/9/9/3+p+p+p3/4k4/9 b 2S2N2L4P 1";
    assert!(play(&["--position", entered], "declare\n").out.contains("sente wins (declaration)"));
}

#[test]
fn the_record_is_kept_up_to_date_and_replaces_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game.kif");
    let path = path.to_str().unwrap();
    play(&["--friend", "--save", path], "7g7f\n3c3d\n2g2f\nundo\nresign\n");
    assert!(output(&["convert", path, "--to", "csa"]).contains("%TORYO"));

    assert!(complaint(&["play", "--save", path]).contains("exists"));
    assert!(play(&["--friend"], &format!("save {path}\n")).err.contains("exists"));
    assert!(output(&["convert", path, "--to", "usi"]).ends_with("moves 7g7f 3c3d\n"));
    play(&["--friend"], &format!("save! {path}\n2g2f\n"));
    assert!(output(&["convert", path, "--to", "usi"]).ends_with("moves 2g2f\n"));
    assert!(complaint(&["play", "--variant", "chess-battle", "--save", path]).contains(".pgn"));
}

#[test]
fn a_silent_player_loses_on_time() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_gunbai"))
        .args(["play", "--friend", "--byoyomi", "50ms"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.find(|line| line.starts_with("Result")).unwrap(), "Result: gote wins (timeout).");
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_first_move_has_its_increment_and_the_record_has_the_date_and_the_clock() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("timed.csa");
    let run = play(
        &["--friend", "--time", "10m", "--increment", "30s", "--save", path.to_str().unwrap()],
        "7g7f\n",
    );
    assert!(run.out.contains("sente 10:30"), "{}", run.out);
    let text = std::fs::read_to_string(path).unwrap();
    assert!(text.contains("$START_TIME:2") && text.contains("600+0+30"), "{text}");
    assert!(text.lines().any(|line| line.starts_with('T') && !line.contains('.')), "{text}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_tells_how_to_go_on() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_gunbai"))
        .args(["play", "--friend", "--position", "startpos moves 7g7f"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (_input, mut lines) = (child.stdin.take(), BufReader::new(child.stdout.take().unwrap()).lines());
    lines.next().unwrap().unwrap();
    assert!(
        Command::new("sh").args(["-c", &format!("kill -s INT {}", child.id())]).status().unwrap().success()
    );
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(String::from_utf8_lossy(&output.stderr).contains("moves 7g7f"));
}

#[test]
fn junk_is_refused_line_by_line() {
    let junk = [&b"\xff\xfe\0\n"[..], &b"7".repeat(100_000), b"\n7g7f\nposition"].concat();
    let run = gunbai_with_input(&["play", "--friend"], &junk);
    assert_eq!((run.code, moves(&run), run.err.matches("is not a move").count()), (Some(0), vec!["7g7f"], 2));
    assert_eq!(gunbai(&["play", "--level", "11"]).code, Some(2));
}
