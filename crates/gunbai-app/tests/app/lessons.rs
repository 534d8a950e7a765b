//! Plays every lesson to its end through the real rules.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use gunbai_core::{Move, Position, Rule, Side};
use gunbai_games::{AnyGame, Variant};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Course {
    lessons: Vec<Lesson>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lesson {
    id: String,
    /// The letters of the piece that stands for the lesson in a menu.
    piece: String,
    title: Text,
    steps: Vec<LessonStep>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Text {
    en: String,
    ja: String,
    ru: String,
}

/// A step with neither `accept` nor `refuse` is only read.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LessonStep {
    position: String,
    text: Text,
    #[serde(default)]
    marks: Vec<String>,
    #[serde(default)]
    arrows: Vec<String>,
    /// The moves that pass the step.
    #[serde(default)]
    accept: Vec<String>,
    /// The opponent's answer to any of them.
    reply: Option<String>,
    /// The reason for which the accepted moves, and no others, win the game.
    ends: Option<String>,
    /// The illegal moves that the learner is asked to try.
    refuse: Option<Refused>,
    /// Shown once the step is passed.
    done: Option<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Refused {
    moves: Vec<String>,
    rule: String,
}

fn courses() -> Vec<(Variant, Vec<Lesson>)> {
    let read = |path: &Path| {
        let variant = Variant::named(path.file_stem().unwrap().to_str().unwrap()).unwrap();
        let course: Course = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        (variant, course.lessons)
    };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("lessons");
    folder.read_dir().unwrap().map(|entry| read(&entry.unwrap().path())).collect()
}

fn after(game: &AnyGame, mv: Move) -> Result<AnyGame, gunbai_core::Refusal> {
    let mut next = game.clone();
    next.play(mv).map(|()| next)
}

fn play_step(variant: Variant, step: &LessonStep, place: &str) {
    let spec = variant.spec();
    let parse = |text: &String| spec.parse_move(text).unwrap_or_else(|error| panic!("{place}: {error}"));
    let game = variant.parse_game(&step.position).unwrap_or_else(|error| panic!("{place}: {error}"));
    assert_eq!((game.position().turn(), game.outcome()), (Side::First, None), "{place}");
    let marks = step.marks.iter().map(|name| spec.parse_square(name).unwrap());
    assert!(
        marks.chain(step.arrows.iter().map(|arrow| parse(arrow).to())).all(|at| spec.contains(at)),
        "{place}"
    );
    assert!(step.accept.is_empty() || step.refuse.is_none(), "{place}");

    for text in &step.accept {
        let next = after(&game, parse(text)).unwrap_or_else(|refusal| panic!("{place}: {text}: {refusal}"));
        assert_eq!(next.outcome().map(|outcome| outcome.reason.to_string()), step.ends, "{place}: {text}");
        if let Some(reply) = &step.reply {
            assert_eq!(after(&next, parse(reply)).err(), None, "{place}: {text} {reply}");
        }
    }
    if step.ends.is_some() {
        let wins = |&mv: &Move| {
            after(&game, mv).unwrap().outcome().is_some_and(|end| end.winner == Some(Side::First))
        };
        let winning: BTreeSet<_> = game.position().legal_moves().into_iter().filter(wins).collect();
        assert_eq!(winning, step.accept.iter().map(parse).collect(), "{place}: every win must be accepted");
    }
    if let Some(refused) = &step.refuse {
        assert!(!refused.moves.is_empty(), "{place}");
        for text in &refused.moves {
            let rule = after(&game, parse(text)).err().map(|refusal| refusal.rule.as_str());
            assert_eq!(rule, Some(refused.rule.as_str()), "{place}: {text}");
        }
    }
}

#[test]
fn every_lesson_plays_to_its_end() {
    for (variant, lessons) in courses() {
        let mut ids = HashSet::new();
        for lesson in &lessons {
            assert!(
                ids.insert(&lesson.id) && variant.spec().kind_of(&lesson.piece).is_some(),
                "{}",
                lesson.id
            );
            assert!(
                lesson.steps.iter().any(|step| !step.accept.is_empty() || step.refuse.is_some()),
                "{}",
                lesson.id
            );
            for (index, step) in lesson.steps.iter().enumerate() {
                play_step(variant, step, &format!("{} {} step {}", variant.name(), lesson.id, index + 1));
            }
        }
    }
}

#[test]
fn every_text_is_in_three_languages() {
    for lesson in courses().iter().flat_map(|(_, lessons)| lessons) {
        let texts = lesson.steps.iter().flat_map(|step| [Some(&step.text), step.done.as_ref()]).flatten();
        for text in texts.chain([&lesson.title]) {
            let is_english = |letter: char| letter.is_ascii() || "玉王".contains(letter);
            assert!(text.en.chars().all(is_english) && !text.en.is_empty(), "{}", lesson.id);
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
    let courses = courses();
    for (variant, rules) in bans {
        let (_, lessons) = courses.iter().find(|course| course.0 == variant).unwrap();
        let (spec, steps) = (variant.spec(), || lessons.iter().flat_map(|lesson| &lesson.steps));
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
