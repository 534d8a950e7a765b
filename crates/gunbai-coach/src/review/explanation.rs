//! Gives a judged move its findings. Where the solver proves a mate, it overrules the engine's scores.

use gunbai_core::{Move, Position, Side};
use gunbai_engine::Score;
use gunbai_games::{AnyGame, AnyPosition};

use super::annotation::SHOWN_PLIES;
use super::reviewer::{Opinion, Reviewer, one_ply_earlier};
use super::{Judgement, MoveReview};
use crate::findings::{self, Continuation, Finding, FindingKind, SHORT_MATE};

/// Below these winning chances, the engine's best check is only a way to last longer.
const HOPELESS: f64 = 0.05;
/// From these winning chances on, a side is still in the game.
const LEVEL: f64 = 0.4;
/// With these, it has lost.
const LOST: f64 = 0.1;

impl Reviewer<'_> {
    /// `mate` is the one that the mover had, and `next` the opinion of the position `after` the move.
    /// `None` once the review is stopped.
    pub(super) fn explain(
        &mut self,
        reviewed: &mut MoveReview,
        mate: Option<&[Move]>,
        after: &AnyPosition,
        next: &Opinion,
    ) -> Option<()> {
        if let Some(mate) = mate {
            self.explain_own_mate(reviewed, mate, after, next);
        }
        if let Some(mate) = &next.mate {
            self.explain_allowed_mate(reviewed, mate)?;
        }
        if reviewed.judgement.is_some() && mate.is_none() && next.mate.is_none() {
            self.explain_lines(reviewed, [&[reviewed.played], &next.line[..]].concat())?;
        }
        Some(())
    }

    fn explain_lines(&mut self, reviewed: &mut MoveReview, mut refutation: Vec<Move>) -> Option<()> {
        let causes = |reviewer: &Self, refutation: &[Move], best: &[Move]| {
            findings::causes(&reviewer.prover, reviewer.so_far.position(), refutation, best)
        };
        let mut found = causes(self, &refutation, &reviewed.best_line);
        // A search cuts its line short where it knows a position already, often before anything happens.
        if found.iter().all(|finding| finding.trade.won.is_empty()) && !reviewed.best_line.is_empty() {
            let grew = [self.lengthen(&mut refutation)?, self.lengthen(&mut reviewed.best_line)?];
            if grew.contains(&true) {
                found = causes(self, &refutation, &reviewed.best_line);
            }
        }
        // The checks of a side that stays behind are no attack.
        found.retain(|finding| match finding.kind {
            FindingKind::AllowedAttack => reviewed.after.winning_chances() <= 0.5,
            FindingKind::MissedAttack => reviewed.before.winning_chances() >= 0.5,
            _ => true,
        });
        reviewed.findings = found;
        Some(())
    }

    /// Finds out whether a good move was the only one. `None` once the review is stopped.
    pub(super) fn praise(&mut self, reviewed: &mut MoveReview) -> Option<()> {
        let (position, played) = (self.so_far.position().clone(), reviewed.played);
        let chances = reviewed.after.winning_chances();
        if reviewed.best_line.first() != Some(&played)
            || played == Move::Pass
            || chances < LEVEL
            || matches!(reviewed.after, Score::Mate(_))
            || !reviewed.findings.is_empty()
            || findings::is_obvious(&position, played, self.so_far.moves().last().copied())
        {
            return Some(());
        }
        let loss = |other: &Opinion| Judgement::of(chances - other.score.winning_chances());
        // Most good moves have a neighbour that a glance finds, so few take a whole search.
        if loss(&self.search_others(played, true)?) < Some(Judgement::Mistake) {
            return Some(());
        }
        let mut other = self.search_others(played, false)?;
        if loss(&other) == Some(Judgement::Blunder) && !other.line.is_empty() {
            other.line.truncate(SHOWN_PLIES);
            reviewed.findings.push(Finding::of_move(FindingKind::OnlyMove, &position, played, other.line));
        }
        Some(())
    }

    fn explain_own_mate(
        &self,
        reviewed: &mut MoveReview,
        mate: &[Move],
        after: &AnyPosition,
        next: &Opinion,
    ) {
        let still_wins = matches!(reviewed.after, Score::Mate(1..));
        let continuation = if next.line.is_empty() && !still_wins {
            // The referee has ended the game, perhaps for perpetual check.
            Continuation::Escapes
        } else if reviewed.played == mate[0] {
            Continuation::Mates { line: mate[1..].to_vec(), shortest: false }
        } else if still_wins && (next.line.is_empty() || !after.spec().has_hands()) {
            return;
        } else {
            self.prover.continuation(after)
        };
        let is_short = mate.len() <= SHORT_MATE;
        let finding = |kind| Finding::of_mate(kind, self.so_far.position(), mate.to_vec());
        (reviewed.before, reviewed.best_line) = (mate_in(mate.len()), mate.to_vec());
        match continuation {
            Continuation::Mates { line, shortest } => {
                reviewed.after = mate_in(line.len() + 1);
                if line.len() < mate.len() {
                    (reviewed.before, reviewed.best_line) =
                        (reviewed.after, [vec![reviewed.played], line].concat());
                } else if is_short && shortest {
                    reviewed.findings.push(finding(FindingKind::SlowerMate));
                }
                reviewed.judge(None);
            }
            // A long mate may have a neighbour that the solver could not reach.
            Continuation::Unknown if !is_short => reviewed.judge(None),
            Continuation::Unknown | Continuation::Escapes => {
                reviewed.findings.push(finding(FindingKind::MissedMate));
                reviewed.judge(Some(least_judgement(is_short && !still_wins)));
            }
        }
    }

    fn explain_allowed_mate(&mut self, reviewed: &mut MoveReview, mate: &[Move]) -> Option<()> {
        let position = self.so_far.position().clone();
        if !self.best_avoids_mate(reviewed, &position) {
            // Where every move is mated, this one is not to blame.
            let Some(defence) = self.prover.defence(&position).filter(|&mv| mv != reviewed.played) else {
                return Some(());
            };
            let reply = self.try_move(defence, true)?;
            (reviewed.before, reviewed.best_line) =
                (one_ply_earlier(reply.score), [vec![defence], reply.line].concat());
        }
        reviewed.after = one_ply_earlier(mate_in(mate.len()));
        let evidence = [&[reviewed.played], mate].concat();
        reviewed.findings.push(Finding::of_mate(FindingKind::AllowedMate, &position, evidence));
        if let Some(threat) = self.prover.threat(&position) {
            reviewed.findings.push(Finding::of_mate(FindingKind::IgnoredThreat, &position, threat));
        }
        let least = least_judgement(mate.len() <= SHORT_MATE);
        reviewed.judge(reviewed.judgement.max(Some(least)));
        Some(())
    }

    fn best_avoids_mate(&self, reviewed: &MoveReview, position: &AnyPosition) -> bool {
        let wins = matches!(reviewed.before, Score::Mate(1..));
        let Some(&best) = reviewed.best_line.first() else { return wins };
        let mut after = position.clone();
        let only_delays = after.play(best).is_ok()
            && after.in_check()
            && !position.in_check()
            && reviewed.before.winning_chances() < HOPELESS;
        best != reviewed.played && !only_delays && (wins || !self.prover.allows_mate(position, best))
    }
}

/// Finds the last mistake that the loser made while still level, once the whole game is reviewed.
pub(super) fn mark_turning_point(game: &AnyGame, moves: &mut [MoveReview]) {
    let Some(last) = moves.last() else { return };
    let chances = |side: Side| {
        let own = last.after.winning_chances();
        if side == last.side { own } else { 1.0 - own }
    };
    let has_won = |side| game.outcome().is_some_and(|outcome| outcome.winner == Some(side));
    let Some(loser) = Side::BOTH.into_iter().find(|&side| chances(side) <= LOST && !has_won(side)) else {
        return;
    };
    let was_level =
        |reviewed: &&mut MoveReview| reviewed.side == loser && reviewed.before.winning_chances() >= LEVEL;
    if let Some(turn) = moves.iter_mut().rfind(was_level)
        && turn.judgement >= Some(Judgement::Mistake)
        && turn.after.winning_chances() < LEVEL
    {
        let (position, played) = (&game.positions()[turn.index], turn.played);
        turn.findings.push(Finding::of_move(FindingKind::TurningPoint, position, played, vec![played]));
    }
}

fn mate_in(plies: usize) -> Score {
    Score::Mate(plies as i32)
}

/// A mate missed or allowed is marked however the score stands.
fn least_judgement(is_plain_to_see: bool) -> Judgement {
    if is_plain_to_see { Judgement::Mistake } else { Judgement::Inaccuracy }
}
