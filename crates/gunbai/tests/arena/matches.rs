use std::fs;
use std::path::Path;

use gunbai_arena::{Entrant, Match, Pace, Source, Tally};
use gunbai_core::Reason;
use gunbai_engine::{Control, Level, Options};
use gunbai_games::Variant;
use gunbai_record::{Eval, Field};
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::support::{entered_with_a_handicap, gunbai, saved_games, stderr};

/// The result of a match and what it said on the way.
fn play(folder: &Path, arguments: &str) -> (Value, String) {
    let output = gunbai(folder, &format!("match --json {arguments}")).output().unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
    (serde_json::from_slice(&output.stdout).unwrap(), stderr(&output))
}

#[test]
fn each_opening_is_played_with_both_colours_and_saved() {
    for variant in ["shogi", "chess-battle"] {
        let folder = tempdir().unwrap();
        let terms = "--games 3 --concurrency 2 --nodes 100 --move-limit 20 --option USI_Hash=1";
        let (result, _) =
            play(folder.path(), &format!("--variant {variant} {terms} --opponent name=Other depth=1"));
        assert_eq!(result["games"], 4);
        assert_eq!(result["engines"][0]["limits"], "nodes 100");
        assert_eq!(result["engines"][1]["limits"], "depth 1");
        assert_eq!(result["engines"][1]["median_depth"], 1);
        assert!(result["engines"][1]["ms_per_move"].as_f64().unwrap() > 0.0);

        let games = saved_games(&folder.path().join("match-1"));
        let is_other_first = games.iter().map(|game| game.headers.get(&Field::First) == Some("Other"));
        assert_eq!(is_other_first.collect::<Vec<_>>(), [false, true, false, true]);
        let openings: Vec<_> = games.iter().map(|game| game.game().moves()[..8].to_vec()).collect();
        assert!(openings[0] == openings[1] && openings[2] == openings[3] && openings[0] != openings[2]);
        assert!(games.iter().all(|game| game.outcome().is_some() && game.game().moves().len() <= 20));
    }
}

#[test]
fn an_engine_that_misbehaves_loses_that_game_and_the_match_goes_on() {
    for (words, reason, remark) in [
        ("arg=hang byoyomi=20ms", "timeout", "Mock: the engine did not send a move in time"),
        ("arg=chatter movetime=10ms margin=10ms", "timeout", "did not send a move"),
        ("arg=die", "forfeit", ", saying: out of tea"),
        ("arg=complain", "forfeit", ", saying: loading nn.bin; Error! : no such file"),
        ("arg=P*5e", "illegal-move", "Mock: P*5e is illegal: "),
        ("arg=e2e4", "illegal-move", "`e2e4` is not a move"),
        ("arg=win", "false-declaration", "(false declaration)"),
    ] {
        let folder = tempdir().unwrap();
        let terms = "--games 2 --depth 1 --opening-plies 0 -o games --engine option.USI_Hash=1";
        let (result, log) = play(folder.path(), &format!("{terms} --opponent MOCK {words}"));
        assert_eq!(
            (&result["wins"], &result["engines"][1]["faults"]),
            (&json!(2), &json!({ reason: 2 })),
            "{log}"
        );
        assert!(log.contains(remark), "{log}");
        assert_eq!(saved_games(&folder.path().join("games")).len(), 2);
    }
}

#[test]
fn a_true_declaration_wins() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("entered.txt"), "sfen 9/RRBB1K3/GGGGSS3/9/9/9/9/9/4k4 b 2P 1\n").unwrap();
    let terms =
        "--games 2 --depth 1 --openings entered.txt --no-save --engine MOCK arg=win --opponent MOCK arg=win";
    assert_eq!(play(folder.path(), terms).0["endings"], json!({ "declaration": 2 }));
    let stricter = play(folder.path(), &format!("{terms} --entering-king none")).0;
    assert_eq!(stricter["endings"], json!({ "false-declaration": 2 }));
}

#[test]
fn an_engine_hears_its_options_its_clock_and_the_result() {
    let folder = tempdir().unwrap();
    let engine = "--engine MOCK arg=resign option.mood=2 time=1m increment=2s";
    play(folder.path(), &format!("--games 2 --opening-plies 0 --no-save {engine} --opponent depth=1"));
    let heard = fs::read_to_string(folder.path().join("heard.txt")).unwrap();
    let first_game = "usi\nsetoption name USI_Ponder value false\nsetoption name Mood value 2\nisready\n\
        setoption name EnteringKingRule value CSARule27\nisready\nusinewgame\nposition startpos\n\
        go btime 60000 wtime 60000 binc 2000 winc 2000\ngameover lose\n";
    assert!(heard.starts_with(first_game) && heard.ends_with("quit\n"), "{heard}");
}

#[test]
fn an_unknown_engine_gets_its_move_time_as_byoyomi_and_is_stopped_then() {
    let folder = tempdir().unwrap();
    let engines = "--engine MOCK arg=wait movetime=20ms margin=60s --opponent depth=1 option.USI_Hash=1";
    let (result, log) = play(folder.path(), &format!("--games 2 --opening-plies 0 --no-save {engines}"));
    assert_eq!(result["endings"], json!({ "resignation": 2 }), "{log}");
    let heard = fs::read_to_string(folder.path().join("heard.txt")).unwrap();
    assert!(heard.contains("go btime 0 wtime 0 byoyomi 20\nstop\n"), "{heard}");
}

#[test]
fn a_saved_game_has_its_date_its_clocks_and_no_made_up_length_of_a_mate() {
    let folder = tempdir().unwrap();
    let engines = "--engine MOCK arg=7g7f#+ arg=resign --opponent MOCK arg=3c3d#-0 byoyomi=90s";
    play(folder.path(), &format!("--games 2 --opening-plies 0 -o games --time 10m --increment 2s {engines}"));
    let game = &saved_games(&folder.path().join("games"))[0];
    let scores = Vec::from_iter(game.main_line().filter_map(|node| game.notes(node).evaluation));
    assert_eq!(scores, [Eval::Centipawns(30_000); 2], "both say that sente wins");
    let clocks = [Field::FirstTime, Field::SecondTime].map(|field| game.headers.get(&field));
    assert_eq!(clocks, [Some("600+0+2"), Some("0+90+0")]);
    assert_eq!(game.headers.get(&Field::Start).unwrap().len(), "2026/01/31 14:05:00".len());
}

#[test]
fn a_handicap_counts_for_our_referee_and_the_engines_are_told_so() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("entered.txt"), entered_with_a_handicap()).unwrap();
    let terms = "--games 2 --depth 1 --openings entered.txt --no-save --engine option.USI_Hash=1";
    let (result, log) = play(folder.path(), &format!("{terms} --opponent MOCK arg=win"));
    assert_eq!(result["endings"], json!({ "declaration": 2 }), "{log}");
    assert!(fs::read_to_string(folder.path().join("heard.txt")).unwrap().contains("value CSARule27H\n"));
}

#[cfg(unix)]
#[test]
fn an_engine_runs_in_its_own_folder_and_still_finds_a_file_named_from_ours() {
    let folder = tempdir().unwrap();
    let home = folder.path().join("engine");
    fs::create_dir(&home).unwrap();
    std::os::unix::fs::symlink(&*crate::support::MOCK_ENGINE, home.join("mock")).unwrap();
    fs::write(folder.path().join("mine.db"), "").unwrap();
    let engine = "--engine engine/mock arg=resign option.Book=its.db option.Book=mine.db";
    play(folder.path(), &format!("--games 2 --depth 1 --no-save {engine} --opponent option.USI_Hash=1"));
    let heard = fs::read_to_string(home.join("heard.txt")).unwrap();
    assert!(heard.contains("Book value its.db\n") && heard.contains("/mine.db\n"), "{heard}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_result_so_far_and_blames_no_engine() {
    use std::process::Stdio;

    use crate::support::{as_a_job, await_heard, signal};

    let folder = tempdir().unwrap();
    // The first game ends at once. In the second, the opponent moves first and thinks for ever.
    let engines = "--engine MOCK arg=resign --opponent MOCK arg=wait";
    let mut command = gunbai(folder.path(), &format!("match --time 1000m --opening-plies 0 {engines}"));
    let job = as_a_job(&mut command).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    await_heard(folder.path(), "\ngo ", 2);
    signal(&job, "INT");
    let output = job.wait_with_output().unwrap();
    let summary = String::from_utf8_lossy(&output.stdout);
    assert!(summary.contains("1: +0 =0 -1") && summary.contains("Endings  1 resignation\n"), "{summary}");
    assert_eq!((output.status.code(), saved_games(&folder.path().join("match-1")).len()), (Some(130), 1));
}

#[cfg(unix)]
#[test]
fn a_full_disk_ends_the_match_and_leaves_no_empty_record() {
    let folder = tempdir().unwrap();
    let script =
        "trap '' XFSZ; ulimit -f 0; exec \"$0\" match --depth 1 --move-limit 10 --option USI_Hash=1 -o games";
    let mut shell = std::process::Command::new("sh");
    let output =
        shell.args(["-c", script, env!("CARGO_BIN_EXE_gunbai")]).current_dir(&folder).output().unwrap();
    let log = stderr(&output);
    assert!(log.contains("game 1 is not saved: position sfen") && log.contains("cannot write"), "{log}");
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stdout).contains("Games "));
    assert_eq!(fs::read_dir(folder.path().join("games")).unwrap().count(), 0);
}

#[test]
fn the_sequential_test_ends_a_one_sided_match() {
    let folder = tempdir().unwrap();
    let terms = "--sprt -5,100 --depth 1 --opening-plies 0 --no-save --option USI_Hash=1";
    for (loser, verdict) in [("--opponent", "passed"), ("--engine", "failed")] {
        let (result, _) = play(folder.path(), &format!("{terms} {loser} MOCK arg=resign"));
        assert_eq!(result["sprt"]["verdict"], verdict);
        assert!((10..40).contains(&result["games"].as_u64().unwrap()), "{result}");
    }
}

#[test]
fn an_xboard_engine_moves_a_lion_in_legs_and_is_given_a_position_that_it_refuses_to_reach() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("lion.txt"), "k10g/12/12/12/5p6/5p6/5N6/12/12/12/12/K10G b - 1").unwrap();
    let mock =
        "MOCK protocol=xboard arg=move_f6f7,;move_f7f8 arg=move_@@@@ arg=resign movetime=1500ms margin=60s";
    let terms = "--variant chushogi --games 2 --openings lion.txt -o games --opponent depth=1";
    let (_, log) = play(folder.path(), &format!("{terms} --engine {mock}"));

    let game = saved_games(&folder.path().join("games"))[0].game();
    assert_eq!(game.outcome().unwrap().reason, Reason::Resignation, "{log}");
    assert_eq!(game.spec().move_text(game.moves()[0]), "7g7f7e");
    assert_eq!(game.moves()[2].from(), Some(game.moves()[2].to()));
    let heard = fs::read_to_string(folder.path().join("heard.txt")).unwrap();
    assert!(heard.contains("variant chu\n") && heard.contains("level 1 0:02 0\ntime 150\n"), "{heard}");
    assert!(heard.contains("/5N6/12/12/12/12/12/12/K10G w "), "{heard}");
}

#[test]
fn what_would_spoil_a_match_is_refused_before_it_begins() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("bad.txt"), "startpos moves 7g7f\nstartpos moves 7g7e\n").unwrap();
    for (arguments, code, cause) in [
        ("--opponent ./absent", 1, "the second engine: cannot start ./absent"),
        ("--engine MOCK option.Mod=1", 1, "Mock has no option `Mod`; it has Mood"),
        ("--engine MOCK option.Mood=4", 1, "takes a number from 1 to 3"),
        ("--engine MOCK --variant chess-battle", 1, "Mock does not play chess-battle"),
        ("--engine option.EvalFile=absent.nnue", 1, "absent.nnue"),
        ("--openings bad.txt", 1, "bad.txt: line 2: move 1: 7g7e is illegal"),
        ("--variant chess-battle --format csa", 1, "csa cannot hold"),
        ("--byoyomi 0", 1, "no limit"),
        ("--byoyomi 100", 2, "with a unit"),
        ("--engine nodse=5", 2, "`nodse` is no key"),
        ("--sprt 5,NaN", 2, "ELO0 must be less than ELO1"),
    ] {
        let output = gunbai(folder.path(), &format!("match {arguments}")).output().unwrap();
        assert!(output.status.code() == Some(code) && stderr(&output).contains(cause), "{}", stderr(&output));
    }
    assert!(!folder.path().join("match-1").exists());
}

#[test]
fn slices_of_a_seeded_match_add_up_to_the_whole() {
    let entrant = |level| {
        let options = Options { hash_mb: 1, level: Level::new(level).unwrap(), ..Options::default() };
        Entrant::new(Source::InProcess(options), Pace { nodes: Some(100), ..Pace::default() })
    };
    let play = |pairs, concurrency| {
        let mut terms =
            Match { pairs, concurrency, ..Match::new(Variant::SHOGI, [entrant(2), entrant(5)], 0) };
        terms.settings.move_limit = Some(30);
        let mut games = Vec::new();
        let tally =
            terms.run(&Control::new(), &mut |game, _| games.push((game.number, game.game().text()))).unwrap();
        games.sort();
        (tally, games)
    };
    let (whole, slices) = (play(0..3, 2), [play(0..1, 1), play(1..3, 1)]);
    let mut sum = Tally::default();
    slices.iter().for_each(|slice| sum.merge(&slice.0));
    assert_eq!(whole, (sum, slices.map(|slice| slice.1).concat()));
    assert_eq!(sum.games(), 6);
}
