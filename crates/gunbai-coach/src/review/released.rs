//! The review in a record that release 0.1 annotated. That wrote an evaluation for each move, and for a bad
//! one a mark, the better line as a variation, and a comment such as `mistake: 72% to 61%; better was P-7f`.

use std::iter::successors;

use gunbai_core::{Move, Position, Side};
use gunbai_engine::Score;
use gunbai_games::AnyGame;
use gunbai_record::notation::Style;
use gunbai_record::{Eval, NodeId, Record};

use super::annotation::{SHOWN_PLIES, texts};
use super::reviewer::one_ply_earlier;
use super::{Judgement, MoveReview, Review};

/// As much of the review as `record` tells about `game`, its main line. Evaluations alone are no review.
pub fn review(record: &Record, game: &AnyGame) -> Option<Review> {
    let mut moves = Vec::<MoveReview>::new();
    for (index, (node, &played)) in record.main_line().zip(game.moves()).enumerate() {
        let (notes, side) = (record.notes(node), game.positions()[index].turn());
        let after = match notes.evaluation {
            Some(evaluation) => worth(evaluation, side),
            None if index + 1 == game.moves().len() && !game.position().has_moves() => Score::Mate(1),
            None => break,
        };
        let best_line = vec![played];
        let mut reviewed = MoveReview {
            index,
            side,
            played,
            before: after,
            after,
            best_line,
            loss: 0.0,
            judgement: None,
            findings: vec![],
        };
        if let Some((judgement, chances, better)) = notes.comment.lines().rev().find_map(criticism) {
            (reviewed.before, reviewed.best_line) =
                (score_of(chances), better_line(record, node, game, index, better));
            reviewed.judge(None);
            reviewed.judgement = Some(judgement);
        } else if let Some(Score::Centipawns(value)) = moves.last().map(|earlier| earlier.after) {
            // The worth of the best move is that of the position before, unless that would have earned a mark.
            reviewed.before = Score::Centipawns(-value);
            reviewed.judge(None);
            if reviewed.judgement.is_some() || reviewed.loss == 0.0 {
                reviewed.before = after;
                reviewed.judge(None);
            }
        }
        moves.push(reviewed);
    }
    let complete = moves.len() == game.moves().len();
    moves.iter().any(|reviewed| reviewed.judgement.is_some()).then_some(Review { moves, complete })
}

/// What a move by `side` is worth to it, where `evaluation` is that of the position after.
fn worth(evaluation: Eval, side: Side) -> Score {
    let opponents = |value: i32| value.clamp(-30_000, 30_000) * if side == Side::First { -1 } else { 1 };
    one_ply_earlier(match evaluation {
        Eval::Centipawns(value) => Score::Centipawns(opponents(value)),
        Eval::Mate(plies) => Score::Mate(opponents(plies)),
    })
}

/// The verdict, the chances before the move in percent, and the better move.
fn criticism(line: &str) -> Option<(Judgement, u8, &str)> {
    let (judgement, rest) = line.split_once(": ")?;
    let (chances, rest) = rest.split_once("% to ")?;
    Some((Judgement::named(judgement)?, chances.parse().ok()?, rest.split_once("%; better was ")?.1))
}

fn score_of(percent: u8) -> Score {
    let chances = (f64::from(percent) / 100.0).clamp(0.002, 0.998);
    Score::Centipawns((f64::from(Score::SCALE) * (chances / (1.0 - chances)).ln()).round() as i32)
}

/// The variation on `node` that begins with the move written as `better`. CSA has lost it, but for that move.
fn better_line(record: &Record, node: NodeId, game: &AnyGame, index: usize, better: &str) -> Vec<Move> {
    let is_named = |&mv: &Move| {
        [Style::Western, Style::Japanese].iter().any(|&style| texts(game, index, &[mv], style) == [better])
    };
    let Some(first) = game.positions()[index].legal_moves().into_iter().find(is_named) else {
        return Vec::new();
    };
    let mut variations = successors(Some(node), |&node| record.next_variation(node));
    let start = variations.find(|&node| record.step(node).legal_move() == Some(first));
    let rest = successors(start, |&node| record.children(node).next()).skip(1);
    [first]
        .into_iter()
        .chain(rest.map_while(|node| record.step(node).legal_move()))
        .take(SHOWN_PLIES)
        .collect()
}
