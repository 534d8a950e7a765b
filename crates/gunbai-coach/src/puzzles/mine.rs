//! Finds puzzles in the engine's games against itself.

use std::collections::{BTreeMap, HashSet};

use gunbai_core::{Move, Position, Setup, hash_key};
use gunbai_engine::{
    Choice, Control, Engine, Evaluation, Level, Limits, Line, Options, Score, random_opening,
};
use gunbai_games::{AnyGame, AnyPosition, Variant};
use gunbai_solver::vet;

use super::confirm::{CONFIRMING_NODES, Examiner, sole_brinkmate};
use super::{Puzzle, Task, Theme, difficulty};
use crate::findings::{Ply, Tactic, least_gain, threat_of_mate, worth};
use crate::{Planner, Style};

const OPENING_PLIES: u32 = 8;
const LONGEST_GAME: usize = 400;
const NODES_FOR_A_MOVE: u64 = 20_000;
/// Harder mates are passed over, so that judging a move in a puzzle stays instant.
const NODES_FOR_A_MATE: u64 = 40_000;
const LONGEST_MATE: u8 = 9;
/// Mates are looked for in so many of a game's last plies.
const CLOSING_PLIES: usize = 16;

/// A game's own moves seldom allow a clean tactic, so at each turn a weak level suggests a few more.
const SLIPS: usize = 8;
/// Level 1 leaves pieces hanging, and level 2 overlooks what takes a move to prepare.
const SLIPPING_LEVELS: [u8; 4] = [1, 2, 2, 2];
/// Every position gets a glance, and closer looks if the slip seems to cost this many centipawns.
const GLANCE_NODES: u64 = 500;
const GLANCE_RISE: i32 = 450;
/// Each look is taken only if the one before has found the puzzle.
const LOOKS: [u64; 3] = [3_000, 20_000, CONFIRMING_NODES];
/// A gain matters only if the loser's score was in this range before.
const OPEN_GAME: std::ops::Range<i32> = -700..600;
/// A brinkmate is looked for where the attacker's score is above this.
const CRUSHING: i32 = 1_400;
/// The puzzles of one game lie so many plies apart, since neighbours are too much alike.
const PLIES_APART: usize = 10;

/// The positions of a game at `level` from a random opening, as puzzles start. The hand-made evaluation plays it,
/// so a seed's game does not change with the network.
#[must_use]
pub fn plain_game(variant: Variant, level: Level, seed: u64) -> Vec<AnyPosition> {
    let options = Options { level, evaluation: Evaluation::HandMade, ..Options::default() };
    play(variant, options, Style::None, seed)
}

/// `position` without its past.
fn fresh(position: &AnyPosition) -> Option<AnyPosition> {
    let setup = Setup { ply: position.turn().index() as u32, quiet_plies: 0, ..position.setup() };
    Variant::of(position).position(&setup).ok()
}

fn play(variant: Variant, options: Options, style: Style, seed: u64) -> Vec<AnyPosition> {
    let plies = if style == Style::None { OPENING_PLIES } else { 0 };
    let start = random_opening(&AnyGame::new(variant.start()), plies, &mut fastrand::Rng::with_seed(seed));
    let Some(mut game) = start else { return Vec::new() };
    let mut engine = Engine::new(Options { hash_mb: 1, seed: Some(seed), ..options });
    let mut planner = Planner::new(style);
    while game.outcome().is_none() && game.moves().len() < LONGEST_GAME {
        let limits = Limits::nodes(NODES_FOR_A_MOVE);
        let verdict = planner.search(&mut engine, &game, &limits, &Control::new(), &mut |_| {});
        let Choice::Play { mv, .. } = verdict.choice else { break };
        if game.play(mv).is_err() {
            return Vec::new();
        }
    }
    game.positions().iter().filter_map(fresh).collect()
}

impl Puzzle {
    /// The mate in `position`, if it is within `longest` plies and has one solution. It has no rating.
    #[must_use]
    pub fn sole_mate(position: &AnyPosition, longest: u8) -> Option<Puzzle> {
        let solution = vet(position, longest, NODES_FOR_A_MATE)?;
        let themes = [vec![Theme::Mate], Theme::of_moves(position, &solution)].concat();
        Some(Puzzle { themes, ..Puzzle::mate(position.clone(), solution) })
    }

    /// The puzzle with its difficulty estimated.
    #[must_use]
    pub fn rated(self) -> Puzzle {
        Puzzle { rating: difficulty::estimate(&self), ..self }
    }
}

/// Mines puzzles until each of its themes has enough.
pub struct Miner {
    variant: Variant,
    /// How many are still wanted of each theme that lacks any.
    wanted: BTreeMap<Theme, u32>,
    seen: HashSet<u64>,
    slipper: Engine,
    glance: Engine,
    looks: [Examiner; LOOKS.len()],
}

impl Miner {
    /// A miner for `count` puzzles of each of `themes`.
    #[must_use]
    pub fn new(variant: Variant, themes: &[Theme], count: u32) -> Miner {
        Miner {
            variant,
            wanted: themes.iter().map(|&theme| (theme, count)).filter(|_| count > 0).collect(),
            seen: HashSet::new(),
            slipper: Engine::new(Options::default()),
            glance: Engine::new(Options { hash_mb: 1, ..Options::default() }),
            looks: LOOKS.map(Examiner::new),
        }
    }

    /// How many puzzles each theme still lacks, if any.
    #[must_use]
    pub fn wanted(&self) -> &BTreeMap<Theme, u32> {
        &self.wanted
    }

    /// The wanted puzzles of a game at `level`. Every other seed's game follows the repertoire, if there is one.
    pub fn mine(&mut self, level: Level, seed: u64) -> Vec<Puzzle> {
        let is_styled = hash_key(seed).is_multiple_of(2) && Style::all(self.variant).contains(&Style::Varied);
        let style = if is_styled { Style::Varied } else { Style::None };
        let positions = play(self.variant, Options { level, ..Options::default() }, style, seed);
        self.slipper.set_options(Options {
            hash_mb: 1,
            level: Level::new(SLIPPING_LEVELS[hash_key(!seed) as usize % SLIPPING_LEVELS.len()])
                .unwrap_or(level),
            multi_pv: SLIPS,
            seed: Some(!seed),
            ..Options::default()
        });
        [&mut self.slipper, &mut self.glance].into_iter().for_each(Engine::new_game);
        self.looks.iter_mut().for_each(Examiner::forget);
        let (mut found, mut index) = (Vec::new(), 0);
        let closing = &positions[positions.len().saturating_sub(CLOSING_PLIES)..];
        if let Some(puzzle) = self.mate(closing, seed) {
            found.extend(self.take(puzzle));
        }
        let searches = |&theme: &Theme| theme != Theme::Mate;
        while let Some(position) = positions.get(index).filter(|_| self.wanted.keys().any(searches)) {
            let puzzle = self.after_a_slip(position).and_then(|puzzle| self.take(puzzle));
            index += if puzzle.is_some() { PLIES_APART } else { 1 };
            found.extend(puzzle);
        }
        found
    }

    fn take(&mut self, puzzle: Puzzle) -> Option<Puzzle> {
        self.seen.insert(puzzle.position.key()).then(|| {
            self.wanted.retain(|theme, count| {
                *count -= u32::from(puzzle.themes.contains(theme));
                *count > 0
            });
            puzzle.rated()
        })
    }

    /// The longest mate up to a length drawn by `seed`, so that all lengths get their share.
    fn mate(&self, closing: &[AnyPosition], seed: u64) -> Option<Puzzle> {
        self.wanted.get(&Theme::Mate)?;
        let longest = fastrand::Rng::with_seed(!seed).u8(1..=LONGEST_MATE) | 1;
        let mates = closing.iter().filter_map(|position| Puzzle::sole_mate(position, longest));
        mates.max_by_key(|puzzle| puzzle.solution.len())
    }

    fn brinkmate(&mut self, position: &AnyPosition) -> Option<Puzzle> {
        // A defender who has a check can nearly always put the mate off.
        let passed = Ply::new(position, Move::Pass)?.after;
        if Ply::all(&passed).any(|ply| ply.after.in_check())
            || self.glance(position)?.score.value() < CRUSHING
        {
            return None;
        }
        let puzzle = sole_brinkmate(&fresh(position)?)?;
        self.looks.last_mut()?.prefers(&puzzle).then_some(puzzle)
    }

    fn glance(&mut self, position: &AnyPosition) -> Option<Line> {
        let verdict = self.glance.think(&AnyGame::new(position.clone()), &Limits::nodes(GLANCE_NODES));
        verdict.report.lines.into_iter().next()
    }

    /// A puzzle for the opponent after one of the moves that a weak player might make in `position`.
    fn after_a_slip(&mut self, position: &AnyPosition) -> Option<Puzzle> {
        let score = self.glance(position)?.score.value();
        let is_open = OPEN_GAME.contains(&score)
            && self.wanted.keys().any(|theme| matches!(theme.task(), Task::Gain | Task::Defence));
        let is_lost = score < -CRUSHING / 2 && self.wanted.contains_key(&Theme::Brinkmate);
        if !is_open && !is_lost {
            return None;
        }
        let slips = self.slipper.think(&AnyGame::new(position.clone()), &Limits::default()).report.lines;
        let mut plies = slips.iter().filter_map(|slip| Ply::new(position, slip.moves[0]));
        plies.find_map(|ply| if is_open { self.after(&ply, -score) } else { self.brinkmate(&ply.after) })
    }

    /// The puzzle after `slip`, before which its solver had this `score`.
    fn after(&mut self, slip: &Ply, score: i32) -> Option<Puzzle> {
        let (position, spec) = (fresh(&slip.after)?, slip.after.spec());
        let line = self.glance(&position).filter(|line| matches!(line.score, Score::Centipawns(_)))?;
        let is_wanted = |themes: &[Theme]| themes.iter().any(|theme| self.wanted.contains_key(theme));
        // To take back is no gain, and to take a piece that gives check is no puzzle.
        let lost: i32 = slip.effects.removed.iter().map(|(_, piece)| worth(spec, piece.kind)).sum();
        let is_gain =
            |tactic: &Tactic| !position.in_check() && tactic.trade.worth(spec) >= lost + least_gain(spec);
        let gains = || {
            let tactic = Tactic::in_line(&position, &line.moves).filter(is_gain);
            line.score.value() >= score + GLANCE_RISE
                && tactic.is_some_and(|tactic| is_wanted(&Theme::of_gain(&position, &tactic, &line.moves)))
        };
        let defends = || {
            let takes_back = line.moves[0].target() == slip.stands_on();
            is_wanted(&[Theme::Defence])
                && line.score.value() >= OPEN_GAME.start
                && !takes_back
                && (position.in_check() || threat_of_mate(&position).is_some())
        };
        if !gains() && !defends() {
            return None;
        }
        let is_news = |puzzle: &Puzzle| puzzle.tactic().as_ref().is_none_or(is_gain);
        self.looks
            .iter_mut()
            .try_fold(None, |_, look| look.examine(&position, &is_wanted).filter(is_news).map(Some))?
    }
}
