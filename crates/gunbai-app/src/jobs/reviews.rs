//! Reviews as the page is told them.

use std::collections::HashMap;

use gunbai_coach::findings::FindingKind;
use gunbai_coach::review::{MoveReport, MoveReview, Players, kept_reviews, review_last, review_rest};
use gunbai_core::{Move, Position};
use gunbai_engine::{Control, Engine, Limits};
use gunbai_games::{AnyGame, AnyPosition};
use gunbai_record::notation::Style;
use gunbai_record::{NodeId, Record};
use serde::Serialize;

use super::answers::{LONGEST_VARIATION, News};
use crate::error::{Code, Result};
use crate::shapes::MoveShape;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reviewed {
    #[serde(flatten)]
    report: MoveReport,
    /// The start of `best_line`, to be drawn.
    line: Vec<MoveShape>,
    /// The start of each finding's `moves`, to be drawn.
    evidence: Vec<Vec<MoveShape>>,
    /// From 0 to 100. A side's is the mean over its moves, but for passes.
    accuracy: f64,
    /// What keeps this review in its record. Release 0.1 wrote too little for that.
    kept: Option<String>,
}

impl Reviewed {
    pub fn new(game: &AnyGame, judged: &MoveReview) -> Reviewed {
        Reviewed::at(&game.positions()[judged.index], game.moves()[..judged.index].last().copied(), judged)
    }

    fn at(position: &AnyPosition, previous: Option<Move>, judged: &MoveReview) -> Reviewed {
        let shown = |moves: &[Move]| {
            let (mut position, mut previous) = (position.clone(), previous);
            let shape = |&mv| {
                MoveShape::new(&position, mv, previous.replace(mv)).filter(|_| position.play(mv).is_ok())
            };
            moves.iter().take(LONGEST_VARIATION).map_while(shape).collect()
        };
        Reviewed {
            report: MoveReport::at(position, previous, judged, Style::Western),
            line: shown(&judged.best_line),
            evidence: judged.findings.iter().map(|finding| shown(&finding.moves)).collect(),
            accuracy: (judged.accuracy() * 100.0).round() / 100.0,
            kept: Some(judged.kept(position)),
        }
    }

    /// Each review that `record` keeps.
    pub fn all_in(record: &Record) -> HashMap<NodeId, Reviewed> {
        let (reviews, mut all) = (kept_reviews(record), HashMap::new());
        if !reviews.is_empty() {
            record.walk(|visit| {
                let Some(judged) = reviews.get(&visit.node) else { return };
                let mut reviewed = Reviewed::at(visit.before, visit.previous, judged);
                reviewed.kept.take_if(|_| record.notes(visit.node).review.is_empty());
                all.insert(visit.node, reviewed);
            });
        }
        all
    }
}

/// Reviews the moves of `game` that `kept` has no line for, and tells of all.
pub fn review(
    engine: &mut Engine,
    game: &AnyGame,
    kept: &[Option<String>],
    limits: &Limits,
    control: &Control,
    tell: &mut dyn FnMut(News),
) {
    let mut report = |judged: &MoveReview| tell(News::Reviewed(Reviewed::new(game, judged)));
    let whole = review_rest(engine, game, kept, limits, control, &mut report);
    let turns = |judged: &&MoveReview| judged.findings.iter().any(|it| it.kind == FindingKind::TurningPoint);
    whole.moves.iter().filter(turns).for_each(report);
    if whole.complete {
        tell(News::Summary { players: Players::new(&whole, [None, None]) });
    }
}

/// The verdict on a try.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TryVerdict {
    good: bool,
    /// `null` for the answer and for the mistake itself, which take no search.
    review: Option<Reviewed>,
}

/// Judges the last move of `game`: it is good unless a review would mark it. `None` once that is stopped.
pub fn judge(
    engine: &mut Engine,
    game: &AnyGame,
    [answer, mistake]: [&Option<String>; 2],
    limits: &Limits,
    control: &Control,
) -> Result<Option<TryVerdict>> {
    let tried =
        game.moves().last().copied().ok_or_else(|| Code::BadRequest.because("there is no move to judge"))?;
    // The answer may be `win`, which is no move.
    let [answer, mistake] = [answer, mistake].map(|text| game.spec().parse_move(text.as_ref()?).ok());
    if [answer, mistake].contains(&Some(tried)) {
        return Ok(Some(TryVerdict { good: answer == Some(tried), review: None }));
    }
    let judged = review_last(engine, game, answer, limits, control);
    Ok(judged.map(|judged| TryVerdict {
        good: judged.judgement.is_none(),
        review: Some(Reviewed::new(game, &judged)),
    }))
}
