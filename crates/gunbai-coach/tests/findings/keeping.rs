//! Reviews in their records, and the insights that they give.

use std::time::Duration;

use gunbai_coach::Names;
use gunbai_coach::insights::{Group, Insights, shares};
use gunbai_coach::review::{Judgement, MoveReview, Review, annotate, kept_reviews, review_last, review_rest};
use gunbai_core::{Position, Side};
use gunbai_engine::{Control, Engine, Limits, Options, Score};
use gunbai_games::{AnyGame, Variant};
use gunbai_record::notation::Style;
use gunbai_record::{Field, Format, Record, read, write};

use crate::{checked_review, self_play};

const BLUNDER: &str = "startpos moves 7g7f 3c3d 8h4d 2b4d";

fn annotated(game: &AnyGame, limits: &Limits) -> (Record, Review) {
    let (mut record, review) = (Record::from_game(game), checked_review(game, limits));
    annotate(&mut record, game, &review, Style::Western);
    (record, review)
}

fn parsed(text: impl AsRef<[u8]>) -> Record {
    read(text.as_ref(), &[]).unwrap().records.remove(0)
}

fn engine() -> Engine {
    Engine::new(Options { hash_mb: 1, ..Options::default() })
}

#[test]
fn a_review_comes_back_from_every_format_that_has_comments() {
    use Format::*;
    for (variant, formats) in
        [(Variant::SHOGI, &[Kif, Ki2u, Csa, Jkf, Pgn][..]), (Variant::CHESS_BATTLE, &[Pgn])]
    {
        let game = self_play(variant, 2, 1, 70);
        let (record, review) = annotated(&game, &Limits::nodes(500));
        assert!(review.moves.iter().any(|reviewed| !reviewed.findings.is_empty()));
        for &format in formats {
            let kept = Review::kept_in(&parsed(write(&record, format).unwrap().bytes()), &game).unwrap();
            for (kept, whole) in kept.moves.into_iter().zip(&review.moves) {
                assert!(whole.best_line.starts_with(&kept.best_line) && !kept.best_line.is_empty());
                assert_eq!(&MoveReview { best_line: whole.best_line.clone(), ..kept }, whole, "{format}");
            }
        }
    }
}

#[test]
fn an_edit_of_the_text_drops_the_reviews_from_there_on_and_only_those_are_searched_again() {
    let game = Variant::SHOGI.parse_game(&format!("{BLUNDER} 1g1f 1c1d")).unwrap();
    let text = write(&annotated(&game, &Limits::depth(4)).0, Format::Csa).unwrap().text;
    let edited = parsed(text.replace("\n+1716FU", "\n+9796FU"));
    let mut left = Vec::from_iter(kept_reviews(&edited).values().map(|reviewed| reviewed.index));
    left.sort_unstable();
    assert_eq!((left, Review::kept_in(&edited, &edited.game())), (vec![0, 1, 2, 3], None));

    let lines = Vec::from_iter(edited.main_line().map(|node| Some(edited.notes(node).review.clone())));
    let game = edited.game();
    let rest = review_rest(&mut engine(), &game, &lines, &Limits::depth(1), &Control::new(), &mut |_| {});
    let is_kept = |it: &MoveReview| Some(it.kept(&game.positions()[it.index])) == lines[it.index];
    assert_eq!(Vec::from_iter(rest.moves.iter().map(is_kept)), [true, true, true, true, false, false]);
}

#[test]
fn a_damaged_or_newer_line_is_no_review_and_an_unknown_finding_is_left_out() {
    let game = Variant::SHOGI.parse_game(BLUNDER).unwrap();
    let (position, played) = (&game.positions()[2], game.moves()[2]);
    let line = checked_review(&game, &Limits::depth(4)).moves[2].kept(position);
    let read = |line: &str| MoveReview::read(line, position, 2, played);
    assert_eq!(read(&line.replacen('1', "2", 1)), None);
    assert_eq!(read(&line.replace(";blunder;", ";blunder;9a9b ")), None);
    let unknown = read(&line.replace("hanging-piece", "zugzwang")).unwrap();
    assert_eq!(
        (unknown.judgement, unknown.findings.len()),
        (Some(Judgement::Blunder), read(&line).unwrap().findings.len() - 1)
    );
    for cut in (0..line.len()).filter_map(|length| read(&line[..length])) {
        cut.findings.iter().for_each(|finding| drop(finding.text(&game, 2, Style::Western)));
    }
}

#[test]
fn what_the_first_release_annotated_has_its_scores_marks_and_better_lines() {
    for text in [include_str!("review-0.1.kifu"), include_str!("review-0.1.pgn")] {
        let record = parsed(text);
        let all = kept_reviews(&record);
        let moves = Vec::from_iter(record.main_line().map(|node| &all[&node]));
        assert_eq!(
            Vec::from_iter(moves.iter().map(|it| it.after)),
            [30, -37, -1900, 2200].map(Score::Centipawns)
        );
        assert_eq!(
            Vec::from_iter(moves.iter().map(|it| it.judgement)),
            [None, None, Some(Judgement::Blunder), None]
        );
        assert_eq!(record.start().spec().moves_text(&moves[2].best_line), "5i4h 4a3b 6i7h 5a6b");
        assert!((moves[2].loss - 0.47).abs() < 0.01);
    }
    assert!(
        kept_reviews(&parsed("▲７六歩\n**評価値=40\n**判定=悪手")).is_empty(),
        "a person's mark is no review"
    );
}

#[test]
fn a_try_is_judged_against_an_answer_that_its_own_search_would_overlook() {
    let game = Variant::SHOGI.parse_game("startpos moves 7g7f 3c3d 8h4d 1c1d").unwrap();
    let answer = game.spec().parse_move("2b4d").unwrap();
    let blind = Limits { only_moves: vec![game.moves()[3]], ..Limits::depth(3) };
    let judged = |rival| review_last(&mut engine(), &game, rival, &blind, &Control::new()).unwrap();
    assert_eq!((judged(None).judgement, judged(Some(answer)).judgement), (None, Some(Judgement::Blunder)));
}

#[test]
fn moves_are_grouped_by_the_time_that_was_left() {
    let game = Variant::SHOGI.parse_game(&format!("{BLUNDER} 1g1f 1c1d 9g9f")).unwrap();
    let (mut record, review) = annotated(&game, &Limits::depth(4));
    for (node, seconds) in Vec::from_iter(record.main_line()).into_iter().zip([200, 1, 70, 1, 25, 1, 1]) {
        record.set_time(node, Some(Duration::from_secs(seconds)));
    }
    let clock = |record: &Record| {
        let groups = Insights::new(&shares(record, &game, &Names::of(&game), &review, Side::First)).clock;
        Vec::from_iter(
            groups.iter().map(|Group { key, moves, mistakes, .. }| format!("{key} {mistakes}/{moves}")),
        )
    };
    assert_eq!(clock(&record), [""; 0], "the time control is unknown");
    record.headers.set(Field::TimeControl, "5分切れ負け");
    assert_eq!(
        clock(&record),
        ["over-3-minutes 0/1", "under-3-minutes 1/1", "under-1-minute 0/1", "under-15-seconds 0/1"]
    );
}
