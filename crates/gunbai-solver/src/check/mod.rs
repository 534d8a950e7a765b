//! Judges a composer's own line by the conventions of problems.

mod alternatives;
mod defences;
mod examination;

pub(crate) use alternatives::Rival;
use examination::Examination;
use gunbai_core::{Move, Piece, Position, Side, Square};
use gunbai_games::{AnyPosition, Variant};

use crate::line::{Ply, moves_of};
use crate::search::{Search, UNSTINTED};
use crate::solve::searching;
use crate::value::{Counting, ENDLESS, Question};
use crate::watch::Halt;
use crate::{Doubt, Finding, Flaw, Options, Phase, Progress, Solution, board};

/// What each question may cost once the line is known to be wrong.
const EFFORT_FOR_EXPLAINING: u64 = 2_000_000;

/// What there is to say of a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Check {
    /// The gravest kind first, and each kind in the order of the line.
    pub findings: Vec<Finding>,
    /// What the limits left open.
    pub undecided: Vec<Doubt>,
}

/// Whether a problem and its line are fit to print.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Soundness {
    /// It has no [fault](Flaw::is_fault), and nothing is undecided.
    Sound,
    /// It has a fault.
    Unsound,
    /// None was found, but something is undecided.
    Unknown,
}

impl Soundness {
    /// The name in lower case.
    #[must_use]
    pub const fn as_str(self) -> &'static str {
        ["sound", "unsound", "unknown"][self as usize]
    }
}

impl Check {
    /// The verdict.
    #[must_use]
    pub fn soundness(&self) -> Soundness {
        if self.findings.iter().any(|finding| finding.flaw.is_fault()) {
            Soundness::Unsound
        } else if self.undecided.is_empty() {
            Soundness::Sound
        } else {
            Soundness::Unknown
        }
    }
}

/// Judges the legal `moves` as the solution of `position`. It runs as [`solve`](crate::solve) does, but has no goal.
pub fn check(
    position: &AnyPosition,
    moves: &[Move],
    options: &Options,
    stop: &dyn Fn() -> bool,
    progress: &mut dyn FnMut(&Progress),
) -> Solution<Check> {
    let problem = Problem { position, attacker: options.attacker.unwrap_or(position.turn()), moves };
    searching(position, options, stop, progress, |search| {
        search.watch.phase = Phase::Checking;
        let mut check = problem.judge(search);
        check.findings.sort_by_key(|finding| (finding.flaw, finding.ply, finding.moves.first().copied()));
        check.undecided.sort_unstable();
        check
    })
}

struct Problem<'a> {
    position: &'a AnyPosition,
    attacker: Side,
    moves: &'a [Move],
}

impl Problem<'_> {
    fn attacks_at(&self, index: usize) -> bool {
        index.is_multiple_of(2) == (self.position.turn() == self.attacker)
    }

    fn judge(&self, search: &mut Search) -> Check {
        let found = |findings| Check { findings, undecided: Vec::new() };
        if let Some(odd) = self.odd_start(search) {
            return found(odd);
        }
        let line = self.read_line(search);
        if self.attacks_at(line.len()) {
            let breach = match self.moves.get(line.len()) {
                Some(&mv) => Finding::new(Flaw::NotCheck, line.len(), vec![mv]),
                None => Finding::new(Flaw::Unfinished, line.len(), Vec::new()),
            };
            return found(self.explain(search, &line, breach));
        }
        let pieces = search.left_over(&line);
        let mut examination = Examination::new(&line, !pieces.is_empty(), None);
        // A limit shows in what is undecided.
        _ = examination.run(search, UNSTINTED);
        if let Some(breach) = examination.breach() {
            return found(self.explain(search, &line, breach.clone()));
        }
        let mut check = Check { findings: examination.findings, undecided: examination.undecided };
        if !pieces.is_empty() {
            check.findings.push(Finding { pieces, ..Finding::new(Flaw::LeftOver, line.len(), Vec::new()) });
        }
        if check.soundness() == Soundness::Sound {
            self.find_idle_pieces(search, &line, &mut check);
        }
        check
    }

    /// The findings where there is nothing to search: a king can be taken, or the defender moves unchecked.
    fn odd_start(&self, search: &Search) -> Option<Vec<Finding>> {
        let capture = search.board.king_capture();
        if !self.attacks_at(0) {
            let fails = capture.is_some() || !self.position.in_check();
            return fails.then(|| vec![Finding::new(Flaw::NoMate, 0, Vec::from_iter(capture))]);
        }
        let capture = vec![capture?];
        Some(Vec::from_iter((self.moves != capture).then(|| Finding::new(Flaw::Shorter, 0, capture))))
    }

    /// The moves, as far as they are checks and defences.
    fn read_line(&self, search: &mut Search) -> Vec<Ply> {
        let mut line = Vec::new();
        for &mv in self.moves.iter().take(ENDLESS as usize - 1) {
            let Some(ply) = search.list_plies().into_iter().find(|ply| ply.mv == mv) else { break };
            search.board.push(&ply.edge, Counting::Book);
            line.push(ply);
        }
        line.iter().for_each(|_| search.board.pop());
        line
    }

    /// Where `line` first goes wrong, which is no later than `breach`, and what would have mated there.
    fn explain(&self, search: &mut Search, line: &[Ply], mut breach: Finding) -> Vec<Finding> {
        let mut earlier: Vec<usize> = (0..breach.ply).rev().filter(|&index| self.attacks_at(index)).collect();
        search.watch.allow(0.5, 0.0);
        _ = search.in_turns(&mut earlier, EFFORT_FOR_EXPLAINING, |search, &mut index, effort| {
            if index >= breach.ply {
                return Ok(true);
            }
            search.after(&line[..=index], |search| {
                let mates = search.mates(Question::ANY_MATE, effort)?;
                if mates == Some(false) {
                    let moves = [line[index].mv].into_iter().chain(search.refutation()?).collect();
                    breach = Finding::new(Flaw::NoMate, index, moves);
                }
                Ok(mates.is_some())
            })
        });
        search.watch.allow(1.0, 0.0);
        let mate = search.after(&line[..breach.ply], |search| {
            let wanted = search.board.attacking();
            let proof = wanted.then(|| search.ask(Question::ANY_MATE, EFFORT_FOR_EXPLAINING))?.ok()??;
            proof.mate.then(|| search.side_line(proof.plies).ok())?
        });
        match mate.as_deref().map(moves_of) {
            Some(moves) if breach.flaw == Flaw::Unfinished => vec![Finding { moves, ..breach }],
            Some(moves) => vec![Finding::new(Flaw::Correction, breach.ply, moves), breach],
            None => vec![breach],
        }
    }

    /// Adds the pieces without which the sound `line` is as good.
    fn find_idle_pieces(&self, search: &mut Search, line: &[Ply], check: &mut Check) {
        let is_touched =
            |square| line.iter().any(|ply| ply.mv.from() == Some(square) || ply.mv.to() == square);
        let (setup, spec) = (self.position.setup(), self.position.spec());
        let bystanders =
            setup.pieces().filter(|&(at, piece)| !spec.piece(piece.kind).royal && !is_touched(at));
        let (mut open, mut idle) = (bystanders.collect::<Vec<_>>(), Vec::new());
        _ = search.in_turns(&mut open, UNSTINTED, |search, &mut (square, piece), effort| {
            let Some(position) = self.without(square, piece) else { return Ok(true) };
            // The table serves on, since a board and the attacker's hand still imply the defender's.
            let board = std::mem::replace(&mut search.board, board::open(&position, self.attacker));
            let holds =
                Problem { position: &position, ..*self }.holds(search, line.len(), &check.findings, effort);
            search.board = board;
            if holds? == Some(true) {
                idle.push(Finding { square: Some(square), ..Finding::new(Flaw::IdlePiece, 0, Vec::new()) });
            }
            Ok(holds?.is_some())
        });
        check.findings.extend(idle);
        check.undecided.extend(open.iter().map(|&(square, _)| Doubt::Piece(square)));
    }

    /// The position with `piece` off its `square`. Like all that a diagram does not show, it is in the defender's hand.
    fn without(&self, square: Square, piece: Piece) -> Option<AnyPosition> {
        let (mut setup, spec) = (self.position.setup(), self.position.spec());
        setup.board[square.index()] = None;
        let kind = spec.piece(piece.kind).promoted_from.unwrap_or(piece.kind);
        if spec.hand_order.contains(&kind) {
            let held = &mut setup.hands[(!self.attacker).index()][kind.index()];
            *held = held.checked_add(1)?;
        }
        Variant::of(self.position).position(&setup).ok()
    }

    /// Whether the first `length` moves are a solution with no other findings than the `known` ones.
    fn holds(
        &self,
        search: &mut Search,
        length: usize,
        known: &[Finding],
        effort: u64,
    ) -> Result<Option<bool>, Halt> {
        let line = self.read_line(search);
        if self.odd_start(search).is_some() || line.len() != length || self.position.decided().is_some() {
            return Ok(Some(false));
        }
        let mut examination = Examination::new(&line, false, Some(known));
        examination.run(search, effort)?;
        Ok(if examination.has_news() {
            Some(false)
        } else {
            examination.undecided.is_empty().then_some(true)
        })
    }
}
