//! A move's review as one line of its record. `docs/programmers/records.md` describes the line.
//!
//! The line carries a check of its position and move, so an edit anywhere drops just the reviews that it touches.

use std::collections::HashMap;

use gunbai_core::{Kind, Move, Position, Spec};
use gunbai_engine::Score;
use gunbai_games::{AnyGame, AnyPosition};
use gunbai_record::{NodeId, Record};

use super::annotation::SHOWN_PLIES;
use super::explanation::mark_turning_point;
use super::{Judgement, MoveReview, Review, released};
use crate::findings::{Finding, FindingKind, Trade};

const VERSION: &str = "1";
/// No search gives a larger score, and no review more findings or longer evidence.
const LARGEST_SCORE: i32 = 32_000;
const MOST_FINDINGS: usize = 8;
const LONGEST_LINE: usize = 500;

impl MoveReview {
    /// The line that keeps this review of a move from `position`. It leaves out the turning point, which
    /// depends on the rest of the game.
    #[must_use]
    pub fn kept(&self, position: &AnyPosition) -> String {
        let spec = position.spec();
        let plies = if self.judgement.is_some() { SHOWN_PLIES } else { 1 };
        let head = [
            VERSION.to_owned(),
            check(position, self.played).unwrap_or_default(),
            score_text(self.after),
            score_text(self.before),
            self.judgement.map_or("", Judgement::as_str).to_owned(),
            spec.moves_text(&self.best_line[..self.best_line.len().min(plies)]),
        ];
        let findings = self.findings.iter().filter(|finding| finding.kind != FindingKind::TurningPoint);
        let parts = [head.join(";")].into_iter().chain(findings.map(|finding| finding_text(spec, finding)));
        Vec::from_iter(parts).join("|")
    }

    /// The review that `line` keeps, unless it is malformed, newer, or not of `played` in `position`.
    #[must_use]
    pub fn read(line: &str, position: &AnyPosition, index: usize, played: Move) -> Option<MoveReview> {
        let mut parts = line.split('|');
        let [VERSION, checked, after, before, mark, best_line] = fields(parts.next()?)? else { return None };
        if checked != check(position, played)? {
            return None;
        }
        let judgement = if mark.is_empty() { None } else { Some(Judgement::named(mark)?) };
        let mut reviewed = MoveReview {
            index,
            side: position.turn(),
            played,
            before: read_score(before)?,
            after: read_score(after)?,
            best_line: read_moves(position, best_line)?,
            loss: 0.0,
            judgement,
            // A later release may know more kinds.
            findings: parts.take(MOST_FINDINGS).filter_map(|part| read_finding(position, part)).collect(),
        };
        reviewed.judge(judgement);
        Some(reviewed)
    }
}

impl Review {
    /// The review that `record` keeps of its main line, `game`, if it has that of every move.
    #[must_use]
    pub fn kept_in(record: &Record, game: &AnyGame) -> Option<Review> {
        let read = |(index, (node, &played)): (usize, (NodeId, &Move))| {
            MoveReview::read(&record.notes(node).review, &game.positions()[index], index, played)
        };
        let mut moves =
            record.main_line().zip(game.moves()).enumerate().map(read).collect::<Option<Vec<_>>>()?;
        mark_turning_point(game, &mut moves);
        (!moves.is_empty()).then_some(Review { moves, complete: true })
    }
}

/// Every review that `record` keeps, in its variations too. Of a record that release 0.1 annotated, it is
/// what that wrote down, and those nodes have no line.
#[must_use]
pub fn kept_reviews(record: &Record) -> HashMap<NodeId, MoveReview> {
    let mut all = HashMap::new();
    if record.nodes().all(|node| record.notes(node).review.is_empty() && record.notes(node).mark.is_none()) {
        return all;
    }
    record.walk(|visit| {
        let line = &record.notes(visit.node).review;
        let read = |played| MoveReview::read(line, visit.before, visit.depth - 1, played);
        all.extend(visit.step.legal_move().and_then(read).map(|reviewed| (visit.node, reviewed)));
    });
    let game = record.game();
    let main = if all.is_empty() { released::review(record, &game) } else { Review::kept_in(record, &game) };
    all.extend(record.main_line().zip(main.into_iter().flat_map(|review| review.moves)));
    all
}

/// `record` without the reviews that it keeps; `None` if it keeps none.
#[must_use]
pub fn without_reviews(record: &Record) -> Option<Record> {
    let reviewed = Vec::from_iter(record.nodes().filter(|&node| !record.notes(node).review.is_empty()));
    let mut bare = (!reviewed.is_empty()).then(|| record.clone())?;
    reviewed.into_iter().for_each(|node| bare.notes_mut(node).review.clear());
    Some(bare)
}

fn check(position: &AnyPosition, played: Move) -> Option<String> {
    let mut after = position.clone();
    after.play(played).ok()?;
    Some(format!("{:06x}", (position.key() ^ after.key().rotate_left(32)) >> 40))
}

fn fields<const N: usize>(text: &str) -> Option<[&str; N]> {
    Vec::from_iter(text.splitn(N + 1, ';')).try_into().ok()
}

fn score_text(score: Score) -> String {
    match score {
        Score::Centipawns(value) => value.to_string(),
        Score::Mate(plies) => format!("#{plies}"),
    }
}

fn read_score(text: &str) -> Option<Score> {
    let number =
        |text: &str| text.parse().ok().filter(|value| (-LARGEST_SCORE..=LARGEST_SCORE).contains(value));
    match text.strip_prefix('#') {
        Some(plies) => number(plies).map(Score::Mate),
        None => number(text).map(Score::Centipawns),
    }
}

/// The moves of `text`, if they can be played from `position`.
fn read_moves(position: &AnyPosition, text: &str) -> Option<Vec<Move>> {
    let mut position = position.clone();
    let play = |word| position.spec().parse_move(word).ok().filter(|&mv| position.play(mv).is_ok());
    text.split_whitespace().take(LONGEST_LINE).map(play).collect()
}

fn finding_text(spec: &Spec, finding: &Finding) -> String {
    let letters = |&kind: &Kind| spec.piece(kind).letters.as_str();
    let pieces = finding
        .pieces
        .iter()
        .map(|(square, kind)| format!("{}={}", spec.square_name(*square), letters(kind)));
    let [won, given] = [&finding.trade.won, &finding.trade.given]
        .map(|kinds| Vec::from_iter(kinds.iter().map(letters)).join(" "));
    let (pieces, moves) = (Vec::from_iter(pieces).join(" "), spec.moves_text(&finding.moves));
    format!("{};{pieces};{moves};{won};{given}", finding.kind.as_str())
}

fn read_finding(position: &AnyPosition, text: &str) -> Option<Finding> {
    let (spec, [kind, pieces, moves, won, given]) = (position.spec(), fields(text)?);
    let piece = |word: &str| {
        let (square, letters) = word.split_once('=')?;
        spec.parse_square(square).zip(spec.kind_of(letters))
    };
    let kinds = |text: &str| text.split_whitespace().map(|word| spec.kind_of(word)).collect::<Option<_>>();
    Some(Finding {
        kind: FindingKind::named(kind).filter(|&kind| kind != FindingKind::TurningPoint)?,
        pieces: pieces.split_whitespace().map(piece).collect::<Option<_>>()?,
        moves: read_moves(position, moves).filter(|moves| !moves.is_empty())?,
        trade: Trade { won: kinds(won)?, given: kinds(given)? },
    })
}
