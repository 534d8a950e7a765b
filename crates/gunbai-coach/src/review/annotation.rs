//! A review in words, and written into its record.

use gunbai_core::{Move, Side};
use gunbai_engine::Score;
use gunbai_games::AnyGame;
use gunbai_record::notation::{self, Style};
use gunbai_record::{Eval, Mark, NodeId, Notes, Record};

use super::{Judgement, MoveReview, Review, kept_reviews};
use crate::findings::FindingKind;

/// How much of the better line is shown. Its far end is the least trustworthy.
pub(super) const SHOWN_PLIES: usize = 7;

/// The worth of the position after the move to the first player; `None` once the game is won.
pub(super) fn evaluation(reviewed: &MoveReview) -> Option<Eval> {
    let sign = if reviewed.side == Side::First { 1 } else { -1 };
    match reviewed.after {
        Score::Centipawns(value) => Some(Eval::Centipawns(sign * value)),
        Score::Mate(plies) => (plies.abs() > 1).then(|| Eval::Mate(sign * (plies - plies.signum()))),
    }
}

/// The mark that a record gives a move so judged.
pub(super) fn mark(judgement: Judgement) -> Mark {
    match judgement {
        Judgement::Inaccuracy => Mark::Inaccuracy,
        Judgement::Mistake => Mark::Mistake,
        Judgement::Blunder => Mark::Blunder,
    }
}

/// The mark of a bad move, or of the only good one.
pub(super) fn mark_of(reviewed: &MoveReview) -> Option<Mark> {
    let is_only = reviewed.findings.iter().any(|finding| finding.kind == FindingKind::OnlyMove);
    reviewed.judgement.map(mark).or(is_only.then_some(Mark::Good))
}

/// Notes what other programs can read of a review. A person's praise of a good move stays.
fn note(notes: &mut Notes, reviewed: &MoveReview) {
    notes.evaluation = evaluation(reviewed);
    notes.mark = reviewed.judgement.map(mark).or(notes.mark).or(mark_of(reviewed));
}

/// Gives each move whose review `record` keeps its evaluation and its mark.
pub fn spell_out(record: &mut Record) {
    for (node, reviewed) in kept_reviews(record) {
        if !record.notes(node).review.is_empty() {
            note(record.notes_mut(node), &reviewed);
        }
    }
}

/// The texts of `moves`, played in place of the move at `index`.
pub(super) fn texts(game: &AnyGame, index: usize, moves: &[Move], style: Style) -> Vec<String> {
    let previous = index.checked_sub(1).map(|index| game.moves()[index]);
    notation::marked_line(&game.positions()[index], moves, previous, style)
}

/// What is wrong with a bad move, with so many `plies` of the better line.
pub(super) fn criticism(game: &AnyGame, reviewed: &MoveReview, plies: usize, style: Style) -> Option<String> {
    let judgement = reviewed.judgement?.as_str();
    let [before, after] = [reviewed.before, reviewed.after].map(|score| 100.0 * score.winning_chances());
    let line = &reviewed.best_line[..reviewed.best_line.len().min(plies)];
    let better = if line.is_empty() {
        "to declare".to_owned()
    } else {
        texts(game, reviewed.index, line, style).join(" ")
    };
    // A mate is marked even where the chances stay as they were.
    let fall = if reviewed.loss < 0.01 { String::new() } else { format!(": {before:.0}% to {after:.0}%") };
    Some(format!("{judgement}{fall}; better was {better}"))
}

/// Gives each move its evaluation and its review, and each bad one a mark, a comment with its findings, and the better line.
/// `game` is the record's main line, and `review` its review.
pub fn annotate(record: &mut Record, game: &AnyGame, review: &Review, style: Style) {
    let nodes: Vec<NodeId> = record.main_line().collect();
    for (reviewed, node) in review.moves.iter().zip(nodes) {
        let notes = record.notes_mut(node);
        let position = &game.positions()[reviewed.index];
        let earlier = MoveReview::read(&notes.review, position, reviewed.index, reviewed.played);
        notes.mark.take_if(|&mut mark| earlier.as_ref().and_then(mark_of) == Some(mark));
        note(notes, reviewed);
        notes.review = reviewed.kept(position);
        let findings = reviewed.findings.iter().map(|finding| finding.text(game, reviewed.index, style));
        for remark in criticism(game, reviewed, 1, style).into_iter().chain(findings) {
            if !notes.comment.contains(&remark) {
                notes.comment += if notes.comment.is_empty() { "" } else { "\n" };
                notes.comment += &remark;
            }
        }
        if reviewed.judgement.is_none() {
            continue;
        }
        let parent = record.parent(node).unwrap_or(NodeId::ROOT);
        let better = &reviewed.best_line[..reviewed.best_line.len().min(SHOWN_PLIES)];
        record.add_line(parent, position, better);
    }
}
