//! Playing by a plan, unless a search finds that the planned move loses something.
//!
//! A lower level sees too little to tell, so a judge's short search decides for it. The full level decides in its
//! own search, with a bonus for the planned moves: a judge as deep would take a large share of every move's time.

use std::time::Duration;

use gunbai_core::{Move, Position};
use gunbai_engine::{Choice, Control, Engine, Level, Limits, Options, Report, Score, Verdict};
use gunbai_games::{AnyGame, AnyPosition};

use super::Style;
use super::progress::Agenda;

/// How many planned moves are tried before the plan gives way for a move.
const CANDIDATES: usize = 3;

/// The most positions that the judge visits for one move.
const JUDGE_NODES: u64 = 1_500;

/// The percentage of the margin by which the full level favours each candidate. With all of it, `varied` plays far worse.
const FAVOURS: [i32; CANDIDATES] = [60, 35, 25];
/// The same for the move that the judge approves, in an opening that was asked for by name and so is worth more.
const NAMED_FAVOUR: i32 = 150;

/// The centipawns that a planned move may cost. Winning a shogi pawn is worth 130 to 200.
const PRESSING_MARGIN: i32 = 170;
const LATER_MARGIN: i32 = 70;
const RECAPTURE_MARGIN: i32 = 35;

/// Makes an [`Engine`] play in a [`Style`].
pub struct Planner {
    style: Style,
    game_seed: u64,
    /// Made when it is first consulted.
    judge: Option<Engine>,
}

/// What the judge makes of an agenda.
pub(super) enum Ruling {
    /// A planned move is sound. This is the search of it alone, and what it may cost beyond the margin.
    Approved { verdict: Verdict, spare: i32 },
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

    /// [`Engine::search`], but a sound planned move is preferred, and played early. A search for several lines, or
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
        let Some(agenda) = Agenda::of(game, self.style, seed).filter(|_| !is_analysis) else {
            return engine.search(game, limits, control, on_report);
        };
        let mut limits = limits.clone();
        let ruling = self.consult_judge(options, game, &agenda, &mut limits, control);
        match ruling {
            _ if options.level == Level::FULL => {
                limits.favoured = favours(game, &agenda, &ruling, self.style)
            }
            Ruling::Approved { verdict, .. } => {
                on_report(&verdict.report);
                return verdict;
            }
            // Left alone, a lower level would wander off with the pieces that the plan needs.
            Ruling::Vetoed(best) => limits.only_moves = harmless_moves(game, &agenda, best),
        }
        engine.search(game, &limits, control, on_report)
    }

    /// [`Planner::search`] with nobody steering or listening.
    pub fn think(&mut self, engine: &mut Engine, game: &AnyGame, limits: &Limits) -> Verdict {
        self.search(engine, game, limits, &Control::new(), &mut |_| {})
    }

    /// The judge's ruling. The time that it takes comes off `limits`.
    fn consult_judge(
        &mut self,
        options: &Options,
        game: &AnyGame,
        agenda: &Agenda,
        limits: &mut Limits,
        control: &Control,
    ) -> Ruling {
        let options = Options { hash_mb: 2, evaluation: options.evaluation.clone(), ..Options::default() };
        let judge = self.judge.get_or_insert_with(|| Engine::new(options.clone()));
        judge.set_options(options);
        // A search on the opponent's time would not return before the opponent has moved.
        let steering = if control.is_pondering() { Control::new() } else { control.clone() };
        let (ruling, spent) = rule(judge, game, agenda, &share_of(limits), &steering);
        spend(limits, spent);
        ruling
    }
}

/// The next planned moves, each with the centipawns by which another move must beat it.
fn favours(game: &AnyGame, agenda: &Agenda, ruling: &Ruling, style: Style) -> Vec<(Move, i32)> {
    let can_retake = game.position().legal_moves().into_iter().any(|mv| is_recapture(game, mv));
    let bonus = |percent| margin(agenda, can_retake) * percent / 100;
    let mut favours: Vec<_> = agenda.moves.iter().copied().zip(FAVOURS.map(bonus)).collect();
    if let Ruling::Approved { verdict: Verdict { choice: Choice::Play { mv, .. }, .. }, spare } = *ruling {
        if style.name().is_some() {
            favours.insert(0, (mv, bonus(NAMED_FAVOUR) + spare));
        } else if let Some((_, favour)) = favours.iter_mut().find(|(planned, _)| *planned == mv) {
            *favour += spare;
        }
    }
    favours
}

fn margin(agenda: &Agenda, retakes: bool) -> i32 {
    if retakes {
        return RECAPTURE_MARGIN;
    }
    let margin = if agenda.pressing { PRESSING_MARGIN } else { LATER_MARGIN };
    if agenda.in_opening { margin } else { margin / 2 }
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
    let retakes = is_recapture(game, best_move);
    let margin = margin(agenda, retakes);
    let can_wait = agenda.pressing && !retakes && !takes_piece(game, &[best_move]);
    for &mv in agenda.moves.iter().take(CANDIDATES) {
        if mv == best_move {
            break;
        }
        let alone = Limits { depth: Some(best.report.depth.max(1)), only_moves: vec![mv], ..limits.clone() };
        let verdict = judge.search(game, &alone, control, &mut |_| {});
        spent += verdict.report.time;
        let Some(line) = verdict.report.lines.first() else { continue };
        let score = line.score.value();
        // A player who is well ahead can put off an attack to finish the opening, but gives nothing away.
        let only_delays = can_wait && !takes_piece(game, &line.moves);
        let spare = if only_delays { score.max(0) / 2 } else { 0 };
        if score + margin + spare >= best_score && !control.is_stopped() {
            return (Ruling::Approved { verdict, spare }, spent);
        }
    }
    if agenda.moves.contains(&best_move) {
        return (Ruling::Approved { verdict: best, spare: 0 }, spent);
    }
    (Ruling::Vetoed(Some(best_move)), spent)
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

/// The limits of one of the judge's searches. All of them together leave the engine half its time.
fn share_of(limits: &Limits) -> Limits {
    let on_clock = limits.clock.map(|clock| (clock.main / 40).saturating_add(clock.byoyomi));
    let time = limits.move_time.into_iter().chain(on_clock).min();
    Limits {
        depth: limits.depth,
        nodes: Some(limits.nodes.map_or(JUDGE_NODES, |nodes| JUDGE_NODES.min(nodes / 2))),
        move_time: time.map(|time| time / (2 * (CANDIDATES as u32 + 1))),
        ..Limits::default()
    }
}

fn spend(limits: &mut Limits, spent: Duration) {
    limits.move_time = limits.move_time.map(|time| time.saturating_sub(spent));
    if let Some(clock) = &mut limits.clock {
        clock.byoyomi = clock.byoyomi.saturating_sub(spent.saturating_sub(clock.main));
        clock.main = clock.main.saturating_sub(spent);
    }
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
