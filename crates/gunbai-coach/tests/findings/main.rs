//! Findings in whole reviews.

mod evidence;
mod keeping;

use std::collections::BTreeMap;
use std::path::Path;

use gunbai_coach::findings::FindingKind;
use gunbai_coach::review::{Judgement, MoveReport, MoveReview, Review, review};
use gunbai_core::Position;
use gunbai_engine::{Control, Engine, Level, Limits, Options, Score};
use gunbai_games::{AnyGame, Variant};
use gunbai_record::notation::Style;
use gunbai_solver::{Answer, Goal};

/// The review of `game`, after each finding's evidence is checked.
fn checked_review(game: &AnyGame, limits: &Limits) -> Review {
    let mut engine = Engine::new(Options { hash_mb: 4, ..Options::default() });
    let review = review(&mut engine, game, limits, &Control::new(), &mut |_| {});
    for reviewed in &review.moves {
        for finding in &reviewed.findings {
            let (text, position) =
                (finding.text(game, reviewed.index, Style::Western), &game.positions()[reviewed.index]);
            let played = game.spec().move_text(reviewed.played);
            assert_eq!(
                evidence::check(game, reviewed, finding),
                Ok(()),
                "{} {played} {text}",
                position.text()
            );
        }
    }
    review
}

fn first_move(line: &str) -> MoveReview {
    checked_review(&Variant::SHOGI.parse_game(line).unwrap(), &Limits::depth(1)).moves.swap_remove(0)
}

fn kinds(reviewed: &MoveReview) -> Vec<FindingKind> {
    let kinds = reviewed.findings.iter().map(|finding| finding.kind);
    kinds.filter(|&kind| kind != FindingKind::TurningPoint).collect()
}

#[test]
fn a_missed_mate_is_marked_however_far_ahead_the_mover_stays() {
    let missed = first_move("3sks3/9/4S4/9/9/8B/9/RRGGGG3/K8 b S 1 moves 9i8i");
    assert_eq!((kinds(&missed), missed.before), (vec![FindingKind::MissedMate], Score::Mate(3)));
    assert!(missed.judgement.is_some() && missed.best_line == missed.findings[0].moves);
}

#[test]
fn another_mate_is_no_missed_one() {
    for mate in ["G*5b", "5c5b"] {
        let reviewed = first_move(&format!("4k4/9/4GG3/9/9/9/9/9/4K4 b G 1 moves {mate}"));
        assert_eq!((kinds(&reviewed), reviewed.judgement), (vec![], None));
    }
    let slower = first_move("4k4/9/4GG3/9/9/9/9/9/4K4 b 2G 1 moves G*4a");
    assert_eq!((kinds(&slower), slower.judgement), (vec![FindingKind::SlowerMate], None));
}

#[test]
fn an_allowed_mate_is_marked_however_far_behind_the_mover_is() {
    let ignored = first_move("rr2k2bb/gg3ssss/9/9/9/9/4p3P/9/4K4 b g 1 moves 1g1f");
    assert_eq!(kinds(&ignored), [FindingKind::AllowedMate, FindingKind::IgnoredThreat]);
    assert!(ignored.judgement >= Some(Judgement::Mistake) && ignored.after == Score::Mate(-2));

    let walked_in = first_move("4k4/9/9/9/9/9/4p4/9/5K3 b g 1 moves 4i5i");
    assert_eq!(kinds(&walked_in), [FindingKind::AllowedMate]);
}

#[test]
fn a_move_is_not_blamed_where_every_move_is_mated() {
    assert_eq!(kinds(&first_move("4k4/9/9/9/9/9/1g6P/9/K8 b 2g 1 moves 1g1f")), []);
}

#[test]
fn the_last_mistake_of_a_level_game_is_its_turning_point() {
    let game = Variant::SHOGI.parse_game("4k4/9/9/9/9/9/4p4/9/5K3 b 2Rg 1 moves 4i5i G*5h").unwrap();
    let review = checked_review(&game, &Limits::depth(3));
    assert_eq!(review.moves[0].findings.last().map(|finding| finding.kind), Some(FindingKind::TurningPoint));
}

/// A game between two of the engine's weak levels, which is full of mistakes.
fn self_play(variant: Variant, level: u8, seed: u64, plies: usize) -> AnyGame {
    let level = Level::new(level).unwrap();
    let mut engine = Engine::new(Options { hash_mb: 1, level, seed: Some(seed), ..Options::default() });
    let mut game = AnyGame::new(variant.start());
    while game.outcome().is_none() && game.moves().len() < plies {
        let Some(line) =
            engine.think(&game, &Limits::depth(level.number().into())).report.lines.into_iter().next()
        else {
            break;
        };
        game.play(line.moves[0]).unwrap();
    }
    game
}

#[test]
fn no_finding_in_self_play_is_false() {
    for (name, games) in [("chess-battle", 3), ("shakhboi", 1), ("minishogi", 3)] {
        let games = (0..games).map(|seed| self_play(Variant::named(name).unwrap(), 2, seed, 160));
        let reviewed = games.flat_map(|game| checked_review(&game, &Limits::nodes(1_000)).moves);
        assert!(reviewed.filter(|reviewed| !reviewed.findings.is_empty()).count() > 0, "{name}");
    }
}

/// Prints each blunder of `GUNBAI_GAMES` games between amateurs' levels, for a person to read.
#[test]
#[ignore = "is for reading"]
fn blunders_of_self_play() {
    let name = std::env::var("GUNBAI_VARIANT").unwrap_or("shogi".to_owned());
    let (mut blunders, mut explained) = (0, 0);
    for seed in 0..setting("GUNBAI_GAMES", 4) as u64 {
        let game = self_play(Variant::named(&name).unwrap(), 3 + seed as u8 % 3, seed, 200);
        for reviewed in checked_review(&game, &Limits::nodes(setting("GUNBAI_NODES", 2_000) as u64)).moves {
            let is_blunder = reviewed.judgement == Some(Judgement::Blunder);
            if is_blunder || kinds(&reviewed) == [FindingKind::OnlyMove] {
                let report = MoveReport::new(&game, &reviewed, Style::Western);
                let (position, best) = (game.positions()[reviewed.index].text(), report.best_line.join(" "));
                println!(
                    "{position} {} {:.2} to {:.2}; better {best}",
                    report.text, report.best_chances, report.chances
                );
                report.findings.iter().for_each(|finding| println!("    {}", finding.text));
            }
            blunders += usize::from(is_blunder);
            explained += usize::from(is_blunder && kinds(&reviewed).iter().any(|kind| kind.is_cause()));
        }
    }
    println!("{explained} of {blunders} blunders have a cause");
    assert!(explained > 0);
}

fn setting(name: &str, usual: usize) -> usize {
    std::env::var(name).map_or(usual, |value| value.parse().unwrap())
}

#[test]
fn the_manual_lists_every_kind() {
    // A package is built without the manual.
    let Ok(manual) = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/coach.md"))
    else {
        return;
    };
    FindingKind::ALL
        .iter()
        .for_each(|kind| assert!(manual.contains(&format!("`{}`", kind.as_str())), "{kind:?}"));
}

/// `GUNBAI_GAMES` and `GUNBAI_NODES` make this a longer run, whose counts `--nocapture` shows.
#[test]
#[ignore = "needs the reference data"]
fn reference_games_have_true_findings_and_every_short_mate() {
    let folder = std::env::var_os("GUNBAI_DATA").expect("GUNBAI_DATA names the reference data's folder");
    let table = std::fs::read_to_string(Path::new(&folder).join("named-games.tsv")).unwrap();
    let (mut counts, mut blunders, mut explained, mut short_mates) = (BTreeMap::new(), 0, 0, 0);
    for row in table.lines().skip(1).take(setting("GUNBAI_GAMES", 24)) {
        let game = Variant::SHOGI
            .parse_game(&format!("startpos moves {}", row.rsplit('\t').next().unwrap()))
            .unwrap();
        for reviewed in checked_review(&game, &Limits::nodes(setting("GUNBAI_NODES", 1_000) as u64)).moves {
            let (kinds, positions) = (kinds(&reviewed), &game.positions()[reviewed.index..]);
            if matches!(evidence::solved(&positions[0], Goal::Shortest), Answer::Mate(mate) if mate.moves.len() <= 7)
                && !evidence::may_still_mate(&positions[1])
            {
                assert!(kinds.contains(&FindingKind::MissedMate), "{}", positions[0].text());
                short_mates += 1;
            }
            if reviewed.judgement == Some(Judgement::Blunder) {
                (blunders, explained) =
                    (blunders + 1, explained + usize::from(kinds.iter().any(|kind| kind.is_cause())));
            }
            kinds.iter().for_each(|kind| *counts.entry(kind.as_str()).or_insert(0) += 1);
        }
    }
    println!("{short_mates} short mates missed; {explained} of {blunders} blunders have a cause; {counts:?}");
    assert!(short_mates > 0 && explained > 0);
}
