//! Judging a composer's line.

use std::collections::BTreeSet;

use fastrand::Rng;
use gunbai_core::{Move, Position};
use gunbai_games::{AnyPosition, Variant};
use gunbai_solver::{Check, Doubt, Flaw, Goal, Options, Soundness, problem_attacker};

use crate::brute_force::{count, crowded_king, is_lost_within, mates_within};
use crate::{after, options};

fn check(start: &AnyPosition, moves: &[Move], nodes: u64) -> Check {
    let options = Options { attacker: Some(problem_attacker(start)), ..options(Goal::Book, nodes) };
    let solution = gunbai_solver::check(start, moves, &options, &|| false, &mut |_| ());
    assert_eq!(solution.failure, None, "{}", start.text());
    solution.answer
}

/// The verdict on a position with its moves, and each finding's kind, move number and line.
fn report(line: &str) -> Vec<String> {
    let game = Variant::SHOGI.parse_game(line).unwrap();
    let (check, spec) = (check(game.start(), game.moves(), 2_000_000), game.spec());
    let findings = check.findings.iter().map(|finding| {
        let detail =
            finding.square.map_or_else(|| spec.moves_text(&finding.moves), |at| spec.square_name(at));
        format!("{} {} {detail}", finding.flaw.as_str(), finding.ply + 1).trim_end().to_owned()
    });
    [check.soundness().as_str().to_owned()].into_iter().chain(findings).collect()
}

const GOLD_ON_THE_HEAD: &str = "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1";

#[test]
fn a_sound_line_passes() {
    assert_eq!(report(&format!("{GOLD_ON_THE_HEAD} moves G*5b")), ["sound"]);
    assert_eq!(report("8k/8P/8S/9/9/9/9/9/9 w G2r2b3g3s4n4l17p 1 moves 1a2a G*2b")[0], "sound");
}

#[test]
fn a_move_that_does_not_mate_is_refuted_and_corrected() {
    let wrong = report(&format!("{GOLD_ON_THE_HEAD} moves G*4b 5a4b 5c5b+"));
    assert_eq!(wrong, ["unsound", "no-mate 1 G*4b 5a4b", "correction 1 G*5b"]);
    let quiet = report(&format!("{GOLD_ON_THE_HEAD} moves G*1i 5a4a"));
    assert_eq!(quiet, ["unsound", "not-check 1 G*1i", "correction 1 G*5b"]);
}

#[test]
fn pieces_left_over_and_idle_pieces_are_found() {
    assert_eq!(report("4k4/9/4P4/9/9/9/9/9/9 b GN 1 moves G*5b")[..2], ["unsound", "left-over 2"]);
    assert_eq!(report("4k4/9/4P4/9/9/9/9/p8/9 b G 1 moves G*5b"), ["sound", "idle-piece 1 9h"]);
}

/// The verdict and the faults alone.
fn faults(line: &str) -> Vec<String> {
    let mut lines = report(line);
    lines.retain(|line| {
        ["unsound", "sound", "cook", "shorter", "longer", "unfinished"]
            .iter()
            .any(|word| line.starts_with(word))
    });
    lines
}

const ROOK_AND_GOLD: &str = "7k1/9/9/7P1/9/9/9/9/9 b RG 1 moves R*2c";

#[test]
fn an_equal_defence_and_minor_duals_leave_a_line_sound() {
    let found = report(&format!("{ROOK_AND_GOLD} 2a3b G*4c 3b3a 2c3c+ 3a2a 4c3b 2a1a 3b2b"));
    let heads: Vec<_> =
        found.iter().map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(heads, ["sound", "equal 8", "promotion 5", "last-move 9", "last-move 9"]);
}

#[test]
fn a_defence_that_is_futile_or_leaves_a_piece_is_not_equal() {
    let futile = report("8k/9/6NG1/9/9/9/9/9/R8 b 2g 1 moves 9i9a+");
    assert!(
        futile[0] == "sound" && futile[1..].iter().all(|line| line.starts_with("last-move")),
        "{futile:?}"
    );
    // After either flight the gold or the silver mates, and the other is left.
    let spare = report("7k1/9/9/7P1/9/9/9/9/9 b RGS 1 moves R*2c 2a1a G*2b");
    assert!(spare.iter().all(|line| !line.starts_with("equal")), "{spare:?}");
}

#[test]
fn a_longer_defence_a_shorter_mate_and_an_early_end_are_faults() {
    let longer = faults(&format!("{ROOK_AND_GOLD} 2a3a 2c3c+ 3a4a G*4b"));
    assert!(
        longer.len() == 2 && longer[0] == "unsound" && longer[1].starts_with("longer 2 2a3b G*4c "),
        "{longer:?}"
    );
    let shorter = faults(&format!("{ROOK_AND_GOLD} 2a3b G*4c 3b3a 2c3c 3a2a 4c3b 2a1b 2d2c+ 1b1a 3b2b"));
    assert!(shorter[0] == "unsound" && shorter[1].starts_with("shorter 5 2c3c+ "), "{shorter:?}");
    let early = faults(&format!("{ROOK_AND_GOLD} 2a1a"));
    assert!(early[0] == "unsound" && early[1].starts_with("unfinished 3 "), "{early:?}");
    assert!(faults(ROOK_AND_GOLD)[1].starts_with("unfinished 2 "));
}

#[test]
fn another_order_of_the_same_moves_is_no_cook() {
    let found = report("6s1k/9/6+P+P1/6N2/9/9/9/9/9 b - 1 moves 2c2b 3a2b 3c2b");
    assert!(
        found[1].starts_with("cook 1 3d2b+ 3a2b ") && found[3] == "move-order 1 3c2b 3a2b 2c2b",
        "{found:?}"
    );
}

#[test]
fn nothing_undecided_is_sound() {
    let game = Variant::SHOGI.parse_game(&format!("{GOLD_ON_THE_HEAD} moves G*5b")).unwrap();
    for nodes in [0, 1, 5] {
        assert_eq!(check(game.start(), game.moves(), nodes).soundness(), Soundness::Unknown);
    }
}

/// A line from a position that is mate within `plies`, with any defence and any check that mates in time.
fn careless_line(position: &AnyPosition, plies: usize, random: &mut Rng) -> Vec<Move> {
    let mating =
        position.legal_moves().into_iter().filter(|&mv| is_lost_within(&after(position, mv), plies - 1));
    let check = random.choice(mating.collect::<Vec<_>>()).unwrap();
    let checked = after(position, check);
    match random.choice(checked.legal_moves()) {
        Some(defence) => {
            [vec![check, defence], careless_line(&after(&checked, defence), plies - 2, random)].concat()
        }
        None => vec![check],
    }
}

/// Without hands no interposition is futile, so brute force knows each length.
#[test]
fn shorter_longer_and_equal_agree_with_brute_force() {
    let (mut random, mut seen) = (Rng::with_seed(3), BTreeSet::new());
    let positions: Vec<_> =
        (0..count() * 2).filter_map(|_| crowded_king(Variant::CHESS_BATTLE, &mut random)).collect();
    for start in positions.iter().filter(|position| mates_within(position, 5)) {
        let line = careless_line(start, 5, &mut random);
        let (mut position, mut expected) = (start.clone(), BTreeSet::new());
        for (ply, &played) in line.iter().enumerate() {
            let rest = line.len() - ply - 1;
            for mv in position.legal_moves().into_iter().filter(|&mv| mv != played) {
                let next = after(&position, mv);
                let flaw = match ply % 2 {
                    0 => (rest > 0 && is_lost_within(&next, rest - 2)).then_some(Flaw::Shorter),
                    _ if !mates_within(&next, rest) => Some(Flaw::Longer),
                    _ => (rest == 1 || !mates_within(&next, rest - 2)).then_some(Flaw::Equal),
                };
                expected.extend(flaw.map(|flaw| (flaw, ply, mv)));
            }
            position = after(&position, played);
        }
        let checked = check(start, &line, 20_000);
        // A limit may hide a finding, but only behind a doubt.
        let is_open = |&(_, ply, mv): &(Flaw, usize, Move)| checked.undecided.contains(&Doubt::Move(ply, mv));
        expected.retain(|finding| !is_open(finding));
        let found = checked.findings.iter();
        let lengths =
            found.filter(|finding| matches!(finding.flaw, Flaw::Shorter | Flaw::Longer | Flaw::Equal));
        let found: BTreeSet<_> =
            lengths.map(|finding| (finding.flaw, finding.ply, finding.moves[0])).collect();
        assert_eq!(found, expected, "{} moves {}", start.text(), start.spec().moves_text(&line));
        seen.extend(expected.iter().map(|finding| finding.0));
    }
    assert_eq!(seen.len(), 3);
}
