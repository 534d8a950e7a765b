//! The whole solution: every defence's variation, and every other check's refutation.

use std::collections::{HashSet, VecDeque};

use gunbai_core::Move;

use crate::Flaw;
use crate::check::Rival;
use crate::line::{Departure, Ply};
use crate::search::Search;
use crate::value::Question;
use crate::watch::Halt;

/// What it may cost to decide a check that the book does not play, or whether a defence is futile.
const MOST_EFFORT: u64 = 250_000;

/// The variations of a book line. Each is whole: it ends in mate or in an escape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    /// Each after the one that it leaves.
    pub variations: Vec<Variation>,
    /// Whether none is missing for want of room or time.
    pub complete: bool,
}

/// A line that leaves another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    /// The variation that it leaves; `None` for the book line.
    pub parent: Option<usize>,
    /// How many moves lead to it from the problem's position.
    pub ply: usize,
    /// Its moves.
    pub moves: Vec<Move>,
    /// What its first move is.
    pub branch: Branch,
}

/// How a variation begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branch {
    /// With another defence, which is mated too (変化).
    Defence,
    /// With a check that fails, and then the defence that escapes (紛れ).
    Try,
    /// With a check that mates too.
    Mate(Flaw),
}

impl Branch {
    /// The name in lower case with hyphens.
    #[must_use]
    pub const fn as_str(self) -> &'static str {
        match self {
            Branch::Defence => "defence",
            Branch::Try => "try",
            Branch::Mate(flaw) => flaw.as_str(),
        }
    }

    /// A sentence for a record's comment; empty if none is needed.
    #[must_use]
    pub const fn comment(self) -> &'static str {
        match self {
            Branch::Defence => "",
            Branch::Try => Flaw::NoMate.comment(),
            Branch::Mate(flaw) => flaw.comment(),
        }
    }
}

struct Growth {
    tree: Tree,
    /// How many more moves it may have.
    room: usize,
    /// The variations whose own defences are yet to come, each with its whole line.
    buds: VecDeque<(usize, Vec<Ply>)>,
    /// The positions whose defences are in the tree, so that a transposition does not repeat them.
    expanded: HashSet<u64>,
}

impl Growth {
    fn add(&mut self, variation: Variation) -> Option<usize> {
        let Some(room) = self.room.checked_sub(variation.moves.len()) else {
            self.tree.complete = false;
            return None;
        };
        self.room = room;
        self.tree.variations.push(variation);
        Some(self.tree.variations.len() - 1)
    }
}

impl Search<'_> {
    /// The variations of `book`, with at most `most_moves`. Those nearest to it come first.
    pub fn tree(&mut self, book: &[Ply], most_moves: usize) -> Tree {
        let tree = Tree { variations: Vec::new(), complete: true };
        let mut growth = Growth { tree, room: most_moves, buds: VecDeque::new(), expanded: HashSet::new() };
        if self.grow(book, &mut growth).is_err() {
            growth.tree.complete = false;
        }
        growth.tree
    }

    /// The defence that escapes in the present position, unless the game has ended otherwise.
    pub fn refutation(&mut self) -> Result<Option<Move>, Halt> {
        Ok(self.winning_edge(Question::ANY_MATE)?.map(|edge| self.board.unpack(&edge)))
    }

    fn grow(&mut self, book: &[Ply], growth: &mut Growth) -> Result<(), Halt> {
        self.add_defences(None, book, 0, growth)?;
        let mates = self.add_tries(book, growth)?;
        while let Some((parent, line)) = growth.buds.pop_front() {
            let first = growth.tree.variations[parent].ply + 1;
            self.add_defences(Some(parent), &line, first, growth)?;
        }
        for variation in mates {
            growth.add(variation);
        }
        Ok(())
    }

    /// Adds the other defences from move `first` of `line` on.
    fn add_defences(
        &mut self,
        parent: Option<usize>,
        line: &[Ply],
        first: usize,
        growth: &mut Growth,
    ) -> Result<(), Halt> {
        let mut defences = self.after(&line[..first], |search| search.departures(&line[first..]));
        defences.iter_mut().for_each(|defence| defence.index += first);
        defences.retain(|defence| !defence.attacking && defence.index < line.len());
        for siblings in defences.chunk_by(|one, other| one.index == other.index) {
            let index = siblings[0].index;
            if index > 0 && !growth.expanded.insert(line[index - 1].edge.spot.hash()) {
                continue;
            }
            for defence in siblings {
                let Some(tail) = self.mate_after(line, defence)? else { continue };
                let moves = defence.followed_by(&tail);
                if let Some(added) =
                    growth.add(Variation { parent, ply: index, moves, branch: Branch::Defence })
                {
                    growth.buds.push_back((added, [&line[..index], &[defence.ply], &tail].concat()));
                } else if growth.room < 2 {
                    return Err(Halt);
                }
            }
        }
        Ok(())
    }

    /// The mate after `defence`, unless that is futile.
    fn mate_after(&mut self, line: &[Ply], defence: &Departure) -> Result<Option<Vec<Ply>>, Halt> {
        let (edge, question) = (&defence.ply.edge, Question::book(line[defence.index].plies));
        self.after(&line[..defence.index], |search| {
            let futile = search
                .after(&[defence.ply], |search| search.is_futile(edge, question.after(1), MOST_EFFORT))?;
            if futile == Some(true) {
                return Ok(None);
            }
            let rest = search.rest_after(edge, question)?;
            search.after(&[defence.ply], |search| search.side_line(rest)).map(Some)
        })
    }

    /// Adds the checks that fail, and returns those that mate.
    fn add_tries(&mut self, book: &[Ply], growth: &mut Growth) -> Result<Vec<Variation>, Halt> {
        let (mut checks, mut mates) = (self.departures(book), Vec::new());
        checks.retain(|check| check.attacking);
        self.in_turns(&mut checks, MOST_EFFORT, |search, check, effort| {
            let variation = |moves, branch| Variation { parent: None, ply: check.index, moves, branch };
            match search.try_rival(book, check, effort)? {
                Rival::Undecided => return Ok(false),
                Rival::Mates(finding) => mates.push(variation(finding.moves, Branch::Mate(finding.flaw))),
                Rival::Fails => {
                    let escape = search.departing(book, check, Search::refutation)?;
                    growth.add(variation([check.ply.mv].into_iter().chain(escape).collect(), Branch::Try));
                }
            }
            Ok(true)
        })?;
        growth.tree.complete &= checks.is_empty();
        Ok(mates)
    }
}
