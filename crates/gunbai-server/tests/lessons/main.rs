//! Plays every lesson through the real rules, and confirms what it claims.

mod claims;
mod files;

use std::collections::{BTreeSet, HashSet};

use gunbai_coach::Names;
use gunbai_coach::endings::{Perfect, perfect_result};
use gunbai_coach::puzzles::puzzles;
use gunbai_core::{Move, Position, Refusal, Rule, Side};
use gunbai_engine::Level;
use gunbai_games::{AnyGame, Variant};

use files::{LessonStep, chapters, courses, lessons};

const MAIN_GAMES: [Variant; 2] = [Variant::SHOGI, Variant::CHESS_BATTLE];
const DEEP_NODES: u64 = 600_000;
/// Without optimisation, the deep search looks only at the claims that a search of this size doubts.
const QUICK_NODES: u64 = 60_000;

fn after(game: &AnyGame, mv: Move) -> Result<AnyGame, Refusal> {
    let mut next = game.clone();
    next.play(mv).map(|()| next)
}

/// The moves that are accepted at each turn of `step`, and its own line.
fn moves_of(variant: Variant, step: &LessonStep) -> (Vec<Vec<Move>>, Vec<Move>) {
    let (parse, turns) = (|text: &String| variant.spec().parse_move(text).unwrap(), step.turns());
    let line = turns.iter().flat_map(|turn| turn.accept[..1].iter().chain(&turn.reply)).map(parse).collect();
    (turns.iter().map(|turn| turn.accept.iter().map(parse).collect()).collect(), line)
}

fn play_step(variant: Variant, step: &LessonStep, place: &str) {
    let spec = variant.spec();
    let parse = |text: &String| spec.parse_move(text).unwrap_or_else(|error| panic!("{place}: {error}"));
    let start = variant.parse_game(&step.position).unwrap_or_else(|error| panic!("{place}: {error}"));
    assert_eq!((start.position().turn(), start.outcome()), (Side::First, None), "{place}");
    let marks = step.marks.iter().map(|name| spec.parse_square(name).unwrap());
    assert!(
        marks.chain(step.arrows.iter().map(|arrow| parse(arrow).to())).all(|at| spec.contains(at)),
        "{place}"
    );
    assert!(step.tasks() <= 1 && step.play.is_none_or(|level| Level::new(level).is_some()), "{place}");

    let mut game = start.clone();
    for turn in step.turns() {
        assert_eq!(game.position().turn(), Side::First, "{place}: a reply is missing");
        for (index, text) in turn.accept.iter().enumerate().rev() {
            let mut next =
                after(&game, parse(text)).unwrap_or_else(|refusal| panic!("{place}: {text}: {refusal}"));
            if step.claim.is_none() {
                assert_eq!(
                    next.outcome().map(|outcome| outcome.reason.to_string()),
                    step.ends,
                    "{place}: {text}"
                );
            }
            if let Some(reply) = turn.reply.as_ref().filter(|_| index == 0 || step.claim.is_none()) {
                assert_eq!(next.play(parse(reply)), Ok(()), "{place}: {text} {reply}");
            }
            if index == 0 {
                game = next;
            }
        }
    }
    if let Some(name) = &step.earns {
        assert!(
            Names::of(&game).has(Side::First, name) && !Names::of(&start).has(Side::First, name),
            "{place}"
        );
    }
    if step.ends.is_some() {
        let wins = |&mv: &Move| {
            after(&start, mv).unwrap().outcome().is_some_and(|end| end.winner == Some(Side::First))
        };
        let winning: BTreeSet<_> = start.position().legal_moves().into_iter().filter(wins).collect();
        assert_eq!(winning, step.accept.iter().map(parse).collect(), "{place}: every win must be accepted");
    }
    if let Some(refused) = &step.refuse {
        assert!(!refused.moves.is_empty(), "{place}");
        for text in &refused.moves {
            let rule = after(&start, parse(text)).err().map(|refusal| refusal.rule.as_str());
            assert_eq!(rule, Some(refused.rule.as_str()), "{place}: {text}");
        }
    }
}

#[test]
fn every_lesson_plays_to_its_end() {
    for (variant, chapters) in courses() {
        let mut ids = HashSet::new();
        for lesson in lessons(&chapters) {
            assert!(
                ids.insert(&lesson.id) && variant.spec().kind_of(&lesson.piece).is_some(),
                "{}",
                lesson.id
            );
            assert!(lesson.steps.iter().any(|step| step.tasks() > 0), "{}", lesson.id);
            for (index, step) in lesson.steps.iter().enumerate() {
                play_step(variant, step, &format!("{} {} step {}", variant.name(), lesson.id, index + 1));
            }
        }
    }
}

fn confirm(variant: Variant, step: &LessonStep, nodes: u64) -> Result<(), String> {
    let start = variant.parse_game(&step.position).unwrap().position().clone();
    if let Some(plies) = step.ending {
        let found = perfect_result(&start);
        return (found == Some(Perfect::Mate(plies))).then_some(()).ok_or_else(|| format!("it is {found:?}"));
    }
    let Some(claim) = &step.claim else {
        return (step.tasks() == 0).then_some(()).ok_or_else(|| "it needs a claim".to_owned());
    };
    let (turns, line) = moves_of(variant, step);
    for (accepted, ply) in turns.iter().zip((0..).step_by(2)) {
        let position = line[..ply].iter().fold(start.clone(), |position, &mv| claims::after(&position, mv));
        claim.check_turn(&position, ply, accepted, &line[ply..], nodes)?;
    }
    claim.check_line(&start, &line, nodes)
}

fn confirm_claims(variant: Variant) {
    let chapters = chapters(variant);
    let steps = lessons(&chapters[1..])
        .flat_map(|lesson| lesson.steps.iter().zip(1..).map(move |step| (lesson, step)));
    let faults = Vec::from_iter(steps.filter_map(|(lesson, (step, number))| {
        if cfg!(debug_assertions) && confirm(variant, step, QUICK_NODES).is_ok() {
            return None;
        }
        confirm(variant, step, DEEP_NODES).err().map(|fault| format!("{} step {number}: {fault}", lesson.id))
    }));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_claims_of_shogi_hold() {
    confirm_claims(Variant::SHOGI);
}

#[test]
fn the_claims_of_chess_battle_hold() {
    confirm_claims(Variant::CHESS_BATTLE);
}

#[test]
fn chapters_end_in_play_and_lessons_lead_to_puzzles_that_exist() {
    for variant in MAIN_GAMES {
        let chapters = chapters(variant);
        for chapter in &chapters[1..] {
            assert!(chapter.lessons.last().unwrap().steps.iter().all(|step| step.play.is_some()));
        }
        for theme in lessons(&chapters).filter_map(|lesson| lesson.theme) {
            assert!(puzzles(variant).iter().any(|puzzle| puzzle.themes.contains(&theme)), "{theme}");
        }
    }
}

/// Composers may set up doubled pawns, so the rules let such a position pass.
#[test]
fn no_lesson_shows_doubled_pawns() {
    let (spec, chapters) = (Variant::SHOGI.spec(), chapters(Variant::SHOGI));
    for step in lessons(&chapters).flat_map(|lesson| &lesson.steps) {
        let (game, mut seen) = (Variant::SHOGI.parse_game(&step.position).unwrap(), HashSet::new());
        for square in spec.squares() {
            let pawn = game.position().piece_at(square).filter(|it| Some(it.kind) == spec.kind_of("P"));
            assert!(pawn.is_none_or(|it| seen.insert((it.side, square.column()))), "{}", step.position);
        }
    }
}

#[test]
fn each_mistake_that_the_coach_counts_has_one_lesson() {
    let texts = include_str!("../../page/js/texts/coach-groups.js");
    let rows = texts[texts.find("  \"missed-mate").unwrap()..].lines().filter_map(|row| row.split_once(':'));
    let mistakes = Vec::from_iter(rows.map(|(key, _)| key.trim().trim_matches('"')));
    let foreign =
        [["field-of-fire", "strike-over-friend", "breakthrough"].as_slice(), &["promotion", "drop"]];
    for (variant, foreign) in MAIN_GAMES.into_iter().zip(foreign) {
        let chapters = chapters(variant);
        let mut cured = Vec::from_iter(lessons(&chapters).flat_map(|lesson| &lesson.cures));
        cured.sort();
        let wanted =
            BTreeSet::from_iter(mistakes.iter().filter(|kind| !foreign.iter().any(|it| kind.ends_with(it))));
        assert_eq!(cured, Vec::from_iter(wanted));
        assert!(lessons(&chapters).all(|lesson| lesson.cures.is_empty() || lesson.theme.is_some()));
    }
}

#[test]
fn every_text_is_in_three_languages() {
    for (_, chapters) in courses() {
        let steps = lessons(&chapters).flat_map(|lesson| &lesson.steps);
        let texts = steps.flat_map(|step| [Some(&step.text), step.done.as_ref()]).flatten();
        let titles =
            lessons(&chapters).map(|lesson| &lesson.title).chain(chapters.iter().map(|it| &it.title));
        for text in texts.chain(titles) {
            let is_english = |letter: char| letter.is_ascii() || "玉王".contains(letter);
            assert!(text.en.chars().all(is_english) && !text.en.is_empty(), "{}", text.en);
            assert!(text.ja.contains(|letter| ('ぁ'..='龥').contains(&letter)), "{}", text.en);
            assert!(text.ru.contains(|letter| ('а'..='я').contains(&letter)), "{}", text.en);
        }
    }
}

#[test]
fn the_learner_moves_every_piece_and_meets_each_ban() {
    let bans = [
        (Variant::SHOGI, vec![Rule::DoubledPawn, Rule::DeadDrop, Rule::PawnDropMate, Rule::LeavesCheck]),
        (Variant::CHESS_BATTLE, vec![Rule::Immune, Rule::Blocked, Rule::CannotCapture, Rule::LeavesCheck]),
    ];
    for (variant, rules) in bans {
        let chapters = chapters(variant);
        let (spec, steps) = (variant.spec(), || lessons(&chapters[..1]).flat_map(|lesson| &lesson.steps));
        let mover = |step: &LessonStep| {
            let from = spec.parse_move(step.accept.first()?).unwrap().from()?;
            Some(variant.parse_position(&step.position).unwrap().piece_at(from)?.kind)
        };
        let moved: HashSet<_> = steps().filter_map(mover).collect();
        assert!(spec.kinds().all(|kind| moved.contains(&kind) || spec.piece(kind).promoted_from.is_some()));
        let met: HashSet<_> = steps().filter_map(|step| Some(step.refuse.as_ref()?.rule.as_str())).collect();
        assert!(rules.iter().all(|rule| met.contains(rule.as_str())), "{}", spec.name);
    }
}
