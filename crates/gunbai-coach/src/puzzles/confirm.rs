//! Whether a search finds one move clearly best at each turn.

use std::collections::HashSet;

use gunbai_core::{Move, Position, Searchable};
use gunbai_engine::{Control, Engine, Limits, Line, Options, Report, Score};
use gunbai_games::{AnyGame, AnyPosition, with_position};
use gunbai_solver::{BrinkmateAnswer, BrinkmateTry, Goal, brinkmate, try_brinkmate};

use super::{Puzzle, Theme};
use crate::findings::{Ply, SHORT_MATE, Tactic, threat_of_mate};

/// The nodes of the search that has the last word on each move of a puzzle.
pub const CONFIRMING_NODES: u64 = 200_000;

/// The centipawns by which the first move leads the next best, and by which a later move does.
const FIRST_LEAD: i32 = 400;
const LATER_LEAD: i32 = 250;
/// A gain must leave the solver better off, and must matter: the next best move is not to win easily too.
const LEAST_AFTER_GAIN: i32 = 100;
const MOST_WITHOUT_GAIN: i32 = 1_000;
/// A defence must leave a game to play, where every other move loses.
const LEAST_AFTER_DEFENCE: i32 = -600;
const MOST_WITHOUT_DEFENCE: i32 = -800;
const DEFENCE_LEAD: i32 = 800;
/// The plies by which a brinkmate is quicker than any other way to mate.
const MATE_LEAD: i32 = 2;
/// A search finishes its iteration, unless that takes this many times its nodes.
const OVERRUN: u64 = 3;
/// With fewer moves to choose from, a guess would do.
const FEWEST_CHOICES: usize = 4;
const LONGEST_BRINKMATE: usize = 3;
const BRINKMATE_NODES: u64 = 5_000;
const RIVAL_NODES: u64 = 100_000;

/// The two best lines of a position.
struct Ranking {
    best: Line,
    second: Score,
}

impl Ranking {
    fn value(&self) -> i32 {
        self.best.score.value()
    }

    fn lead(&self) -> i32 {
        self.value() - self.second.value()
    }
}

/// The legal moves, without those that only repeat another: a rook that declines to promote, or a breakthrough by
/// another square.
#[must_use]
pub fn distinct_moves(position: &AnyPosition) -> Vec<Move> {
    let is_dominated =
        |mv| with_position!(position, |own| own.pack(mv).is_some_and(|it| own.is_dominated(it)));
    let mut reached = HashSet::new();
    let mut is_new = |mv| match mv {
        Move::Board { victim: Some(_), .. } => {
            Ply::new(position, mv).is_some_and(|ply| reached.insert(ply.after.key()))
        }
        _ => true,
    };
    let mut moves = position.legal_moves();
    moves.retain(|&mv| !is_dominated(mv) && is_new(mv));
    moves
}

/// Searches of one size.
pub struct Examiner {
    engine: Engine,
    nodes: u64,
}

impl Examiner {
    pub fn new(nodes: u64) -> Examiner {
        let hash_mb = if nodes < CONFIRMING_NODES { 1 } else { 16 };
        Examiner { engine: Engine::new(Options { hash_mb, multi_pv: 2, ..Options::default() }), nodes }
    }

    /// Forgets earlier searches, so that what follows depends on its own positions alone.
    pub fn forget(&mut self) {
        self.engine.new_game();
    }

    fn rank(&mut self, game: &AnyGame) -> Option<Ranking> {
        let limits =
            Limits { only_moves: distinct_moves(game.position()), ..Limits::nodes(OVERRUN * self.nodes) };
        // An unfinished iteration would compare scores of different depths.
        let (control, mut finished) = (Control::new(), Report::default());
        self.engine.search(game, &limits, &control, &mut |report| {
            if report.depth > finished.depth {
                finished = report.clone();
            }
            if report.nodes >= self.nodes {
                control.stop();
            }
        });
        let [best, second] = <[Line; 2]>::try_from(finished.lines).ok()?;
        Some(Ranking { best, second: second.score })
    }

    /// The gain or the defence in `position`, without a rating. Once its themes are known, it is given up
    /// unless they are `wanted`.
    pub fn examine(&mut self, position: &AnyPosition, wanted: &dyn Fn(&[Theme]) -> bool) -> Option<Puzzle> {
        let game = AnyGame::new(position.clone());
        let ranking = self.rank(&game).filter(|ranking| ranking.lead() >= FIRST_LEAD)?;
        if position.legal_moves().len() < FEWEST_CHOICES || matches!(ranking.best.score, Score::Mate(_)) {
            return None;
        }
        let puzzle = defence(position, &ranking).or_else(|| self.gain(game, ranking, wanted))?;
        wanted(&puzzle.themes).then_some(puzzle)
    }

    fn gain(
        &mut self,
        mut game: AnyGame,
        first: Ranking,
        wanted: &dyn Fn(&[Theme]) -> bool,
    ) -> Option<Puzzle> {
        let position = game.position().clone();
        let matters = first.value() >= LEAST_AFTER_GAIN && first.second.value() <= MOST_WITHOUT_GAIN;
        let mut line = matters.then_some(first.best.moves)?;
        let mut tactic = Tactic::in_line(&position, &line)?;
        if !wanted(&Theme::of_gain(&position, &tactic, &line)) {
            return None;
        }
        let mut length = 1;
        while length <= tactic.capture {
            line[length - 1..=length].iter().try_for_each(|&mv| game.play(mv)).ok()?;
            let ranking = self.rank(&game)?;
            let is_clear = ranking.lead() >= LATER_LEAD;
            if ranking.value() < LEAST_AFTER_GAIN || matches!(ranking.best.score, Score::Mate(_)) {
                return None;
            }
            // After a fork or the like the gain is plain, even if the capture could wait.
            if !is_clear && tactic.motif.is_some() && tactic.capture == length + 1 {
                break;
            }
            line.splice(length + 1.., Some(ranking).filter(|_| is_clear)?.best.moves);
            tactic = Tactic::in_line(&position, &line)?;
            length += 2;
        }
        if length > tactic.capture + 1 {
            return None;
        }
        // The shortest evidence that still shows the same.
        let shows = |end: &usize| Tactic::in_line(&position, &line[..*end]).as_ref() == Some(&tactic);
        let end = (tactic.plies.max(length)..=line.len()).find(shows)?;
        let (solution, evidence) = (line[..length].to_vec(), line[length..end].to_vec());
        Some(Puzzle {
            themes: Theme::of_gain(&position, &tactic, &line),
            evidence,
            ..Puzzle::mate(position, solution)
        })
    }

    /// Whether each move of `puzzle` is the search's choice, and clearly the quickest way to mate that it sees.
    pub fn prefers(&mut self, puzzle: &Puzzle) -> bool {
        let mut game = AnyGame::new(puzzle.position.clone());
        puzzle.solution.chunks(2).all(|moves| {
            let is_alone = |it: Ranking| {
                it.best.moves[0] == moves[0]
                    && matches!(it.best.score, Score::Mate(1..))
                    && it.lead() >= MATE_LEAD
            };
            self.rank(&game).is_some_and(is_alone) && moves.iter().all(|&mv| game.play(mv).is_ok())
        })
    }
}

/// The one move that meets a check or a threat of mate, where the others lose.
fn defence(position: &AnyPosition, ranking: &Ranking) -> Option<Puzzle> {
    if ranking.value() < LEAST_AFTER_DEFENCE
        || ranking.second.value() > MOST_WITHOUT_DEFENCE
        || ranking.lead() < DEFENCE_LEAD
    {
        return None;
    }
    let evidence = if position.in_check() {
        matches!(ranking.second, Score::Mate(_)).then(Vec::new)?
    } else {
        threat_of_mate(position).filter(|(_, mate)| mate.len() <= SHORT_MATE)?.1
    };
    let answer = Ply::new(position, ranking.best.moves[0])?;
    // A check only puts the question off.
    (!answer.after.in_check()).then(|| Puzzle {
        themes: vec![Theme::Defence],
        evidence,
        ..Puzzle::mate(position.clone(), vec![answer.mv])
    })
}

/// The brinkmate in `position`, if the solver proves that no other move at any turn makes one as soon.
pub fn sole_brinkmate(position: &AnyPosition) -> Option<Puzzle> {
    let options = gunbai_solver::Options {
        goal: Goal::First,
        time: None,
        nodes: Some(BRINKMATE_NODES),
        memory_mb: 8,
        ..Default::default()
    };
    let BrinkmateAnswer::Found(found) =
        brinkmate(position, LONGEST_BRINKMATE, &options, &|| false, &mut |_| {}).answer
    else {
        return None;
    };
    if found.is_mate {
        return None;
    }
    let mut at = position.clone();
    for (index, &mv) in found.moves.iter().enumerate() {
        let fails = |rival| {
            let tried = try_brinkmate(&at, rival, found.moves.len() - index, RIVAL_NODES);
            matches!(tried, BrinkmateTry::NoThreat | BrinkmateTry::Met(_))
        };
        if index % 2 == 0 && !distinct_moves(&at).into_iter().all(|rival| (rival != mv) == fails(rival)) {
            return None;
        }
        at.play(mv).ok()?;
    }
    let (_, threat) = threat_of_mate(&at).filter(|(_, mate)| mate.len() <= SHORT_MATE)?;
    let themes = [vec![Theme::Brinkmate], Theme::of_moves(position, &found.moves)].concat();
    Some(Puzzle { themes, evidence: threat, ..Puzzle::mate(position.clone(), found.moves) })
}
