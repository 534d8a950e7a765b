//! Playing by a plan, with a short search that vetoes a planned move if it loses something.

use std::time::Duration;

use gunbai_core::{Move, Position};
use gunbai_engine::{Choice, Control, Engine, Level, Limits, Options, Report, Score, Verdict};
use gunbai_games::{AnyGame, AnyPosition};

use super::Style;
use super::progress::Agenda;

/// How many planned moves are tried before the plan gives way for a move.
const CANDIDATES: usize = 3;

/// The most positions that the judge visits for the best move, at the full level and below it.
const FULL_NODES: u64 = 100_000;
const LOWER_NODES: u64 = 1_500;

/// The centipawns that a planned move may cost. Winning a shogi pawn is worth 130 to 200.
const PRESSING_MARGIN: i32 = 170;
const LATER_MARGIN: i32 = 70;
const RECAPTURE_MARGIN: i32 = 35;

/// Makes an [`Engine`] play in a [`Style`].
pub struct Planner {
    style: Style,
    game_seed: u64,
    /// Judges for a lower level, which sees too little to judge for itself. Made at the first planned move.
    judge: Option<Engine>,
}

/// What the judge makes of an agenda.
pub(super) enum Ruling {
    /// A planned move is sound; this is the search of it alone.
    Approved(Verdict),
    /// None is, and this is the best move that the judge found.
    Vetoed(Option<Move>),
}

impl Planner {
    /// A planner for a first game.
    #[must_use]
    pub fn new(style: Style) -> Planner {
        Planner { style, game_seed: fastrand::u64(..), judge: None }
    }

    /// Plays in `style` from now on.
    pub fn set_style(&mut self, style: Style) {
        self.style = style;
    }

    /// Draws another plan, unless the engine's options have a seed, and forgets earlier searches.
    pub fn new_game(&mut self) {
        self.game_seed = fastrand::u64(..);
        self.judge.iter_mut().for_each(Engine::new_game);
    }

    /// [`Engine::search`], but a sound planned move is played at once. A search for several lines, or
    /// among given moves, is analysis and follows no plan.
    pub fn search(
        &mut self,
        engine: &mut Engine,
        game: &AnyGame,
        limits: &Limits,
        control: &Control,
        on_report: &mut dyn FnMut(&Report),
    ) -> Verdict {
        let options = engine.options();
        let seed = options.seed.unwrap_or(self.game_seed) ^ game.position().turn().index() as u64;
        let is_analysis = options.multi_pv > 1 || !limits.only_moves.is_empty();
        let is_full = options.level == Level::FULL;
        let matters = |agenda: &Agenda| !(is_analysis || (is_full && agenda.moves.is_empty()));
        let Some(agenda) = Agenda::of(game, self.style, seed).filter(matters) else {
            return engine.search(game, limits, control, on_report);
        };
        let share = share_of(limits, if is_full { FULL_NODES } else { LOWER_NODES }, options.move_overhead);
        // The full level is its own judge, so after a veto its table still holds the work.
        let judge = if is_full { &mut *engine } else { self.judge_for(options) };

        // A search on the opponent's time would not return before the opponent has moved.
        let steering = if control.is_pondering() { Control::new() } else { control.clone() };
        let (ruling, spent) = rule(judge, game, &agenda, &share, &steering);
        let mut limits = after_spending(limits, spent);
        match ruling {
            Ruling::Approved(verdict) => {
                on_report(&verdict.report);
                return verdict;
            }
            // Left alone, a lower level would wander off with the pieces that the plan needs.
            Ruling::Vetoed(best) if !is_full => limits.only_moves = harmless_moves(game, &agenda, best),
            Ruling::Vetoed(_) => {}
        }
        engine.search(game, &limits, control, on_report)
    }

    /// [`Planner::search`] with nobody steering or listening.
    pub fn think(&mut self, engine: &mut Engine, game: &AnyGame, limits: &Limits) -> Verdict {
        self.search(engine, game, limits, &Control::new(), &mut |_| {})
    }

    fn judge_for(&mut self, options: &Options) -> &mut Engine {
        let options = Options { hash_mb: 2, evaluation: options.evaluation.clone(), ..Options::default() };
        let judge = self.judge.get_or_insert_with(|| Engine::new(options.clone()));
        judge.set_options(options);
        judge
    }
}

/// Finds the first planned move that is nearly as good as the best, and tells the time that it took.
pub(super) fn rule(
    judge: &mut Engine,
    game: &AnyGame,
    agenda: &Agenda,
    limits: &Limits,
    control: &Control,
) -> (Ruling, Duration) {
    let best = judge.search(game, limits, control, &mut |_| {});
    let mut spent = best.report.time;
    let Choice::Play { mv: best_move, .. } = best.choice else { return (Ruling::Vetoed(None), spent) };
    let Some(Score::Centipawns(best_score)) = best.report.lines.first().map(|line| line.score) else {
        return (Ruling::Vetoed(Some(best_move)), spent);
    };
    let margin = if agenda.pressing { PRESSING_MARGIN } else { LATER_MARGIN };
    let margin = if agenda.in_opening { margin } else { margin / 2 };
    let retakes = is_recapture(game, best_move);
    let margin = if retakes { RECAPTURE_MARGIN } else { margin };
    let can_wait = agenda.pressing && !retakes && !takes_piece(game, &[best_move]);
    for &mv in agenda.moves.iter().take(CANDIDATES) {
        if mv == best_move {
            break;
        }
        let alone = Limits {
            depth: Some(best.report.depth.max(1)),
            move_time: limits.move_time.map(|time| time / (CANDIDATES as u32 + 1)),
            only_moves: vec![mv],
            ..limits.clone()
        };
        let verdict = judge.search(game, &alone, control, &mut |_| {});
        spent += verdict.report.time;
        let is_sound = verdict.report.lines.first().is_some_and(|line| {
            let score = line.score.value();
            // A player who is well ahead can put off an attack to finish the opening, but gives nothing away.
            let only_delays = can_wait && !takes_piece(game, &line.moves);
            score + margin + if only_delays { score.max(0) / 2 } else { 0 } >= best_score
        });
        if is_sound && !control.is_stopped() {
            return (Ruling::Approved(verdict), spent);
        }
    }
    let is_planned = agenda.moves.contains(&best_move);
    (if is_planned { Ruling::Approved(best) } else { Ruling::Vetoed(Some(best_move)) }, spent)
}

/// Whether `mv` takes the piece that has just taken one.
fn is_recapture(game: &AnyGame, mv: Move) -> bool {
    let last = game.moves().iter().zip(game.positions()).next_back();
    let is_held = |position: &AnyPosition| position.piece_at(mv.to()).is_some();
    // After a shot the square is empty.
    last.is_some_and(|(last, before)| last.to() == mv.to() && is_held(before) && is_held(game.position()))
}

/// Whether one of the first two moves of `line` takes more than the least of the pieces.
fn takes_piece(game: &AnyGame, line: &[Move]) -> bool {
    let spec = game.spec();
    let least = spec.pieces.iter().filter(|piece| !piece.royal).map(|piece| piece.value).min();
    let mut position = game.position().clone();
    line.iter().take(2).any(|&mv| {
        let taken = position.piece_at(mv.to()).map(|piece| spec.piece(piece.kind).value);
        position.play(mv).is_ok() && taken > least
    })
}

/// The limits of the judge's search for the best move: half of what the move may take.
fn share_of(limits: &Limits, most_nodes: u64, overhead: Duration) -> Limits {
    let on_clock =
        limits.clock.map(|clock| (clock.main / 40).saturating_add(clock.byoyomi.saturating_sub(overhead)));
    let time = limits.move_time.into_iter().chain(on_clock).min();
    Limits {
        depth: limits.depth,
        nodes: Some(limits.nodes.map_or(most_nodes, |nodes| most_nodes.min(nodes / 2))),
        move_time: time.map(|time| time / 2),
        ..Limits::default()
    }
}

fn after_spending(limits: &Limits, spent: Duration) -> Limits {
    let mut limits = limits.clone();
    limits.move_time = limits.move_time.map(|time| time.saturating_sub(spent));
    if let Some(clock) = &mut limits.clock {
        clock.byoyomi = clock.byoyomi.saturating_sub(spent.saturating_sub(clock.main));
        clock.main = clock.main.saturating_sub(spent);
    }
    limits
}

/// All moves but early drops, and idle moves of pieces that the plan needs. `best` stays, since it may be
/// the only defence.
fn harmless_moves(game: &AnyGame, agenda: &Agenda, best: Option<Move>) -> Vec<Move> {
    let position = game.position();
    // Without a best move there is a win to declare, which a search among given moves would not do.
    let mut moves = if best.is_some() { position.legal_moves() } else { Vec::new() };
    moves.retain(|&mv| {
        let is_reserved = mv.from().map_or(agenda.in_opening, |from| agenda.reserved.contains(&from));
        !is_reserved || position.piece_at(mv.to()).is_some() || Some(mv) == best
    });
    moves
}
