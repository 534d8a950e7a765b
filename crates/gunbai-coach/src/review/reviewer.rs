//! The searches that judge each move.

use gunbai_core::{Move, Position};
use gunbai_engine::{Choice, Control, Engine, Level, Limits, Options, Score};
use gunbai_games::{AnyGame, AnyPosition};

use super::explanation::mark_turning_point;
use super::{MoveReview, Review};
use crate::findings::{Prover, engine_mate};

/// So many glances take as long as one search.
const GLANCES: u32 = 16;
/// And so many searches that lengthen a line.
const SEQUELS: u32 = 4;
/// A line of so many plies has room for a gain, and for showing that it holds.
const TELLING_LINE: usize = 9;

/// Reviews `game` at the engine's full strength, and calls `on_move` as each move is done.
///
/// `limits` bound each search, and must end it. Each position takes one search, and a move that
/// looks bad one more. Once `control` is stopped, the moves that are done are returned.
/// The turning point is known only at the end, so `on_move` never sees that finding.
pub fn review(
    engine: &mut Engine,
    game: &AnyGame,
    limits: &Limits,
    control: &Control,
    on_move: &mut dyn FnMut(&MoveReview),
) -> Review {
    review_rest(engine, game, &[], limits, control, on_move)
}

/// [`review`], but a move is not searched again if `kept` has its line, as [`MoveReview::kept`] gave it.
pub fn review_rest(
    engine: &mut Engine,
    game: &AnyGame,
    kept: &[Option<String>],
    limits: &Limits,
    control: &Control,
    on_move: &mut dyn FnMut(&MoveReview),
) -> Review {
    let mut moves = Vec::new();
    Reviewer::with(engine, game, limits, control, |reviewer| {
        let mut present = None;
        for (index, &played) in game.moves().iter().enumerate() {
            let line = kept.get(index).and_then(Option::as_deref);
            let known = line.and_then(|line| MoveReview::read(line, &game.positions()[index], index, played));
            let opinion = present.take();
            let reviewed = if let Some(known) = known {
                known
            } else {
                let opinion = opinion.or_else(|| reviewer.opinion())?;
                let (mut reviewed, next) = reviewer.judge(opinion, game)?;
                reviewer.praise(&mut reviewed)?;
                present = Some(next);
                reviewed
            };
            reviewer.so_far.replay(played).ok()?;
            on_move(&reviewed);
            moves.push(reviewed);
        }
        Some(())
    });
    let complete = moves.len() == game.moves().len();
    if complete {
        mark_turning_point(game, &mut moves);
    }
    Review { moves, complete }
}

/// Judges the last move of `game` alone. A `rival` is a move that a deeper search may have found, and that
/// this one must not overlook. `None` without a move, or once `control` is stopped.
pub fn review_last(
    engine: &mut Engine,
    game: &AnyGame,
    rival: Option<Move>,
    limits: &Limits,
    control: &Control,
) -> Option<MoveReview> {
    let (&played, earlier) = game.moves().split_last()?;
    Reviewer::with(engine, game, limits, control, |reviewer| {
        earlier.iter().try_for_each(|&mv| reviewer.so_far.replay(mv)).ok()?;
        let mut present = reviewer.opinion()?;
        let is_new = |rival: &Move| *rival != played && present.line.first() != Some(rival);
        if let Some(rival) = rival.filter(is_new)
            && let Some(reply) = reviewer.try_move(rival, true)
            && one_ply_earlier(reply.score).value() > present.score.value()
        {
            (present.score, present.line) =
                (one_ply_earlier(reply.score), [vec![rival], reply.line].concat());
        }
        Some(reviewer.judge(present, game)?.0)
    })
}

/// A position's worth to the side to move, and the best play from it.
pub(super) struct Opinion {
    pub score: Score,
    /// Empty where the game ends.
    pub line: Vec<Move>,
    /// A proven mate. It is looked for only in the positions of the game itself.
    pub mate: Option<Vec<Move>>,
}

impl Opinion {
    fn new(score: Score, line: Vec<Move>) -> Opinion {
        Opinion { score, line, mate: None }
    }
}

pub(super) struct Reviewer<'a> {
    engine: &'a mut Engine,
    /// The game up to the move under review, without a resignation or the like.
    pub so_far: AnyGame,
    pub prover: Prover<'a>,
    limits: &'a Limits,
    control: &'a Control,
}

impl Reviewer<'_> {
    /// Lends `engine`, at its full strength, to a reviewer that stands at the start of `game`.
    fn with<T>(
        engine: &mut Engine,
        game: &AnyGame,
        limits: &Limits,
        control: &Control,
        work: impl FnOnce(&mut Reviewer<'_>) -> Option<T>,
    ) -> Option<T> {
        let options = engine.options().clone();
        engine.set_options(Options { multi_pv: 1, level: Level::FULL, seed: None, ..options.clone() });
        let so_far = AnyGame::new(game.start().clone()).with_settings(game.settings());
        let done =
            work(&mut Reviewer { engine, so_far, prover: Prover::new(limits, control), limits, control });
        engine.set_options(options);
        done
    }

    fn opinion(&mut self) -> Option<Opinion> {
        let opinion = self.search(false)?;
        Some(self.with_mate(opinion, self.so_far.position()))
    }

    /// Reviews the next move of `game`, and gives the opinion of the position after it too.
    fn judge(&mut self, present: Opinion, game: &AnyGame) -> Option<(MoveReview, Opinion)> {
        let index = self.so_far.moves().len();
        let (played, after) = (game.moves()[index], &game.positions()[index + 1]);
        let next = self.try_move(played, index + 1 == game.moves().len())?;
        let next = self.with_mate(next, after);
        let mut reviewed = MoveReview {
            index,
            side: self.so_far.position().turn(),
            played,
            before: present.score,
            after: one_ply_earlier(next.score),
            best_line: present.line,
            loss: 0.0,
            judgement: None,
            findings: Vec::new(),
        };
        if played == Move::Pass {
            // A pass is a question that someone asked in analysis, and no player's choice.
            reviewed.before = reviewed.after;
        } else {
            self.weigh(&mut reviewed, &next)?;
            self.explain(&mut reviewed, present.mate.as_deref(), after, &next)?;
        }
        (!self.control.is_stopped()).then_some((reviewed, next))
    }

    /// Judges the move against the engine's best.
    fn weigh(&mut self, reviewed: &mut MoveReview, next: &Opinion) -> Option<()> {
        let played = reviewed.played;
        reviewed.judge(None);
        // The search after the move saw a ply further, and may have found trouble that the best
        // move does not escape either. So a move is marked only against an equally deep rival.
        if let Some(&best) = reviewed.best_line.first().filter(|&&best| best != played)
            && reviewed.judgement.is_some()
        {
            let reply = self.try_move(best, true)?;
            (reviewed.before, reviewed.best_line) =
                (one_ply_earlier(reply.score), [vec![best], reply.line].concat());
        }
        if reviewed.best_line.first() == Some(&played) || reviewed.after.value() > reviewed.before.value() {
            (reviewed.before, reviewed.best_line) = (reviewed.after, [&[played], &next.line[..]].concat());
        }
        reviewed.judge(None);
        Some(())
    }

    fn with_mate(&self, opinion: Opinion, position: &AnyPosition) -> Opinion {
        if opinion.line.is_empty() {
            return opinion;
        }
        let mates = [self.prover.mate(position), engine_mate(position, opinion.score, &opinion.line)];
        Opinion { mate: mates.into_iter().flatten().min_by_key(Vec::len), ..opinion }
    }

    pub(super) fn try_move(&mut self, mv: Move, may_end: bool) -> Option<Opinion> {
        self.so_far.replay(mv).ok()?;
        let opinion = self.search(may_end);
        self.so_far.undo();
        opinion
    }

    /// `None` once the review is stopped. A record may play on past a repetition, so the referee is
    /// heard only where the game `may_end`.
    fn search(&mut self, may_end: bool) -> Option<Opinion> {
        if may_end && let Some(outcome) = self.so_far.outcome() {
            let turn = self.so_far.position().turn();
            let score =
                outcome.winner.map_or(Score::Centipawns(0), |winner| Score::Mate((winner == turn).into()));
            return Some(Opinion::new(score, Vec::new()));
        }
        self.search_within(self.limits)
    }

    /// The best of the moves other than `played`, of which there must be one. A `glance` is a short search.
    pub(super) fn search_others(&mut self, played: Move, glance: bool) -> Option<Opinion> {
        let mut limits = self.part_of_limits(if glance { GLANCES } else { 1 });
        limits.only_moves = self.so_far.position().legal_moves();
        limits.only_moves.retain(|&mv| mv != played);
        self.search_within(&limits)
    }

    /// Searches on from the end of a `line` that is too short to show anything, and tells whether it grew.
    pub(super) fn lengthen(&mut self, line: &mut Vec<Move>) -> Option<bool> {
        let (length, mut searches) = (line.len(), 0);
        while line.len() < TELLING_LINE && searches < SEQUELS / 2 {
            let played = line.iter().take_while(|&&mv| self.so_far.replay(mv).is_ok()).count();
            let goes_on = played == line.len() && self.so_far.outcome().is_none();
            let sequel = goes_on.then(|| self.search_within(&self.part_of_limits(SEQUELS)));
            (0..played).for_each(|_| _ = self.so_far.undo());
            let Some(sequel) = sequel else { break };
            line.extend(sequel?.line);
            searches += 1;
        }
        Some(line.len() > length)
    }

    /// The limits of a search that takes one of so many `parts` of the usual time.
    fn part_of_limits(&self, parts: u32) -> Limits {
        Limits {
            depth: self.limits.depth.map(|depth| depth.saturating_sub(parts.ilog2()).max(1)),
            nodes: self.limits.nodes.map(|nodes| nodes.div_ceil(parts.into())),
            move_time: self.limits.move_time.map(|time| time / parts),
            ..self.limits.clone()
        }
    }

    fn search_within(&mut self, limits: &Limits) -> Option<Opinion> {
        let verdict = self.engine.search(&self.so_far, limits, self.control, &mut |_| {});
        let opinion = match verdict.report.lines.into_iter().next() {
            Some(line) => Opinion::new(line.score, line.moves),
            None => Opinion::new(Score::Mate((verdict.choice == Choice::Declare).into()), Vec::new()),
        };
        (!self.control.is_stopped()).then_some(opinion)
    }
}

/// A position's score as the side that moved into it sees it.
pub(super) fn one_ply_earlier(score: Score) -> Score {
    match score {
        Score::Centipawns(value) => Score::Centipawns(-value),
        Score::Mate(plies) if plies > 0 => Score::Mate(-plies - 1),
        Score::Mate(plies) => Score::Mate(1 - plies),
    }
}

#[cfg(test)]
mod tests {
    use gunbai_core::Side;
    use gunbai_engine::Evaluation;
    use gunbai_games::Variant;

    use super::*;
    use crate::review::Judgement;

    fn reviewed(line: &str, control: &Control, on_move: &mut dyn FnMut(&MoveReview)) -> Review {
        let mut engine =
            Engine::new(Options { hash_mb: 1, evaluation: Evaluation::HandMade, ..Options::default() });
        review(&mut engine, &Variant::SHOGI.parse_game(line).unwrap(), &Limits::depth(4), control, on_move)
    }

    #[test]
    fn a_bishop_given_away_is_a_blunder_and_taking_it_is_not() {
        let review = reviewed("startpos moves 7g7f 3c3d 8h4d 2b4d", &Control::new(), &mut |_| {});
        let judgements: Vec<_> = review.moves.iter().map(|mv| mv.judgement).collect();
        assert_eq!(judgements, [None, None, Some(Judgement::Blunder), None]);
        assert_ne!(review.moves[2].best_line[0], review.moves[2].played);
        let (first, second) = (review.summary(Side::First), review.summary(Side::Second));
        assert!(review.complete && first.blunders == 1 && first.accuracy < second.accuracy);
    }

    #[test]
    fn the_mating_move_is_worth_mate_in_one() {
        let review = reviewed("4k4/9/4P4/9/9/9/9/9/4K4 b G 1 moves G*5b", &Control::new(), &mut |_| {});
        let mate = &review.moves[0];
        assert_eq!((mate.before, mate.after, mate.loss), (Score::Mate(1), Score::Mate(1), 0.0));
    }

    #[test]
    fn a_pass_is_not_judged() {
        let review = reviewed("startpos moves 7g7f 3c3d 8h2b+ pass 2b3a", &Control::new(), &mut |_| {});
        let pass = &review.moves[3];
        assert_eq!((pass.played, pass.loss, pass.judgement), (Move::Pass, 0.0, None));
        assert!(review.complete && !pass.best_line.contains(&Move::Pass));
        assert_eq!(review.summary(Side::Second).blunders, 0);
    }

    #[test]
    fn a_stopped_review_keeps_the_moves_that_are_done() {
        let control = Control::new();
        let review = reviewed("startpos moves 7g7f 3c3d 2g2f", &control, &mut |_| control.stop());
        assert_eq!((review.moves.len(), review.complete), (1, false));
    }
}
