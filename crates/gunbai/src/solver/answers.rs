//! What a solver finds.

use std::fmt;

use gunbai_core::Kind;
use gunbai_solver::{Answer, BrinkmateAnswer, Doubt};

use crate::{Move, Piece, Side, Variant};

/// The answer to a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solution {
    /// There is a mate.
    Mate(Mate),
    /// It is proven that there is none.
    NoMate,
    /// A limit came first.
    Unknown,
    /// Something went wrong inside the solver. It is a bug, and more time would not help.
    Failed(&'static str),
}

/// A proven mate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mate {
    /// A line that ends in checkmate, in which every legal defence counts. If the king can be taken at
    /// once, it is that capture.
    pub moves: Vec<Move>,
    /// Whether it is proven that no mate is shorter.
    pub shortest: bool,
    /// The line that a problem book prints, without futile interpositions, if it was looked for.
    pub book: Option<Vec<Move>>,
    /// Whether it is proven that no book line is shorter.
    pub book_shortest: bool,
    /// What the attacker still holds at the end of the book line.
    pub left_over: Vec<(Piece, usize)>,
    /// The other checks along the book line that mate or are undecided, if they were
    /// [asked for](crate::Solver::with_alternatives).
    pub alternatives: Vec<Remark>,
    /// The variations of the book line, if they were [asked for](crate::Solver::with_variations).
    /// Each ends in mate or in an escape, and comes after the one that it leaves.
    pub variations: Vec<Variation>,
    /// Whether those are all, and none is missing for want of room or time.
    pub complete: bool,
    /// What went wrong inside the solver after the proof, if anything did.
    pub failure: Option<&'static str>,
}

/// A line that leaves the book line, or another variation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// `defence` for another defence and its mate, `try` for a check and its refutation, or the
    /// [kind](Remark::kind) of a check that mates too.
    pub kind: &'static str,
    /// The variation that it leaves, by its place in [`Mate::variations`]; `None` for the book line.
    pub parent: Option<usize>,
    /// How many moves lead to it from the problem's position.
    pub ply: usize,
    /// Its moves.
    pub moves: Vec<Move>,
    pub(super) comment: &'static str,
}

/// Something to be said about a problem's line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remark {
    /// A fault: `not-check`, `no-mate`, `unfinished`, `shorter`, `cook`, `longer` or `left-over`. A blemish:
    /// `equal` or `idle-piece`. A minor dual: `move-order`, `detour`, `promotion`, `drop-distance` or
    /// `last-move`. Or `correction`, the mate where the line went wrong; or `undecided`.
    pub kind: &'static str,
    /// Whether it makes the problem unsound.
    pub is_fault: bool,
    /// Whether it is a minor dual.
    pub is_dual: bool,
    /// How many of the line's moves come before it.
    pub ply: usize,
    /// The line from there that shows it.
    pub moves: Vec<Move>,
    /// The square of the piece that it is about.
    pub square: Option<String>,
    /// The pieces that are left over, and how many of each.
    pub pieces: Vec<(Piece, usize)>,
    /// A sentence for people.
    pub text: &'static str,
}

/// What there is to say of a composer's line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// The verdict.
    pub soundness: Soundness,
    /// The gravest first, and what is undecided last.
    pub findings: Vec<Remark>,
    /// What went wrong inside the solver, if anything did.
    pub failure: Option<&'static str>,
}

/// Whether a problem and its line are fit to print. It displays in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Soundness {
    /// It has no fault, and nothing is undecided.
    Sound,
    /// It has a fault.
    Unsound,
    /// None was found, but something is undecided.
    Unknown,
}

impl fmt::Display for Soundness {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["sound", "unsound", "unknown"][*self as usize])
    }
}

/// The answer to a brinkmate problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BrinkmateSolution {
    /// There is a brinkmate, or even a mate.
    Brinkmate(Brinkmate),
    /// It is proven that there is none within the plies allowed.
    None,
    /// A limit came first.
    #[non_exhaustive]
    Unknown {
        /// It is proven that there is none within so many plies.
        none_within: usize,
    },
    /// Something went wrong inside the solver.
    Failed(&'static str),
}

/// A proven brinkmate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Brinkmate {
    /// The moves up to the last threat, against the longest defence.
    pub moves: Vec<Move>,
    /// Whether it is proven that none is shorter.
    pub shortest: bool,
    /// The mate that the last move threatens, unless a limit came first.
    pub threat: Vec<Move>,
    /// Whether no threat is needed, and `moves` is a mate by checks.
    pub is_mate: bool,
}

fn hand(variant: Variant, attacker: Side, held: &[(Kind, u8)]) -> Vec<(Piece, usize)> {
    let piece = |kind| Piece::wrap(variant.0.spec(), gunbai_core::Piece { side: attacker.inner(), kind });
    held.iter().map(|&(kind, count)| (piece(kind), count.into())).collect()
}

fn findings(
    variant: Variant,
    attacker: Side,
    found: &[gunbai_solver::Finding],
    doubts: &[Doubt],
) -> Vec<Remark> {
    let name = |square| variant.0.spec().square_name(square);
    let found = found.iter().map(|finding| Remark {
        kind: finding.flaw.as_str(),
        is_fault: finding.flaw.is_fault(),
        is_dual: finding.flaw.is_dual(),
        ply: finding.ply,
        moves: Move::wrap_all(variant, &finding.moves),
        square: finding.square.map(name),
        pieces: hand(variant, attacker, &finding.pieces),
        text: finding.flaw.comment(),
    });
    let undecided = doubts.iter().map(|&doubt| {
        let (ply, moves, square, text) = match doubt {
            Doubt::Move(ply, mv) => {
                (ply, Move::wrap_all(variant, &[mv]), None, "Undecided within the limits.")
            }
            Doubt::Piece(at) => {
                (0, Vec::new(), Some(name(at)), "It is undecided whether this piece is needed.")
            }
        };
        Remark {
            kind: "undecided",
            is_fault: false,
            is_dual: false,
            ply,
            moves,
            square,
            pieces: Vec::new(),
            text,
        }
    });
    found.chain(undecided).collect()
}

impl Solution {
    pub(super) fn wrap(variant: Variant, attacker: Side, solution: gunbai_solver::Solution) -> Solution {
        let mate = match solution.answer {
            Answer::Mate(mate) => mate,
            Answer::NoMate => return Solution::NoMate,
            Answer::Unknown => return solution.failure.map_or(Solution::Unknown, Solution::Failed),
        };
        let variations = mate.tree.iter().flat_map(|tree| &tree.variations).map(|variation| Variation {
            kind: variation.branch.as_str(),
            parent: variation.parent,
            ply: variation.ply,
            moves: Move::wrap_all(variant, &variation.moves),
            comment: variation.branch.comment(),
        });
        let book = mate.book.as_ref();
        Solution::Mate(Mate {
            moves: Move::wrap_all(variant, &mate.moves),
            shortest: mate.shortest,
            book: book.map(|book| Move::wrap_all(variant, &book.moves)),
            book_shortest: book.is_some_and(|book| book.shortest),
            left_over: book.map_or(Vec::new(), |book| hand(variant, attacker, &book.left_over)),
            alternatives: findings(variant, attacker, &mate.alternatives, &mate.undecided),
            variations: variations.collect(),
            complete: mate.tree.as_ref().is_some_and(|tree| tree.complete),
            failure: solution.failure,
        })
    }
}

impl Check {
    pub(super) fn wrap(
        variant: Variant,
        attacker: Side,
        solution: gunbai_solver::Solution<gunbai_solver::Check>,
    ) -> Check {
        let check = solution.answer;
        let soundness = match check.soundness() {
            gunbai_solver::Soundness::Sound => Soundness::Sound,
            gunbai_solver::Soundness::Unsound => Soundness::Unsound,
            gunbai_solver::Soundness::Unknown => Soundness::Unknown,
        };
        let findings = findings(variant, attacker, &check.findings, &check.undecided);
        Check { soundness, findings, failure: solution.failure }
    }
}

impl BrinkmateSolution {
    pub(super) fn wrap(
        variant: Variant,
        solution: gunbai_solver::Solution<BrinkmateAnswer>,
    ) -> BrinkmateSolution {
        match solution.answer {
            BrinkmateAnswer::Found(found) => BrinkmateSolution::Brinkmate(Brinkmate {
                moves: Move::wrap_all(variant, &found.moves),
                shortest: found.shortest,
                threat: Move::wrap_all(variant, &found.threat),
                is_mate: found.is_mate,
            }),
            BrinkmateAnswer::None => BrinkmateSolution::None,
            BrinkmateAnswer::Unknown { none_within } => {
                solution.failure.map_or(BrinkmateSolution::Unknown { none_within }, BrinkmateSolution::Failed)
            }
        }
    }
}
