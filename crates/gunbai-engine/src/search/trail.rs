//! The positions that led to the present one, for finding repetitions.

use gunbai_core::{Outcome, Position, Repetition, Side};
use gunbai_games::AnyGame;

use crate::value::MAX_PLY;

/// The search sees no cycle longer than this.
const REMEMBERED_PLIES: usize = 512;
const FILTER_SIZE: usize = 1 << 12;

#[derive(Clone, Copy)]
struct Visit {
    key: u64,
    in_check: bool,
    /// A null move led here, so no real cycle reaches further back.
    after_pass: bool,
}

pub struct Trail {
    rule: Option<Repetition>,
    visits: Vec<Visit>,
    /// How many of them really happened: the root and those before it.
    played: usize,
    /// How many visits have each value of a key's low bits. Most nodes need look no further.
    filter: Box<[u16; FILTER_SIZE]>,
}

impl Trail {
    pub fn new(game: &AnyGame) -> Trail {
        let positions = game.positions();
        let recent = &positions[positions.len().saturating_sub(REMEMBERED_PLIES)..];
        let visits = Vec::with_capacity(recent.len() + MAX_PLY + 1);
        let rule = game.spec().endings.repetition;
        let mut trail = Trail { rule, visits, played: recent.len(), filter: Box::new([0; FILTER_SIZE]) };
        recent.iter().for_each(|position| trail.push(position.key(), position.in_check(), false));
        trail
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, in_check: bool, after_pass: bool) {
        self.filter[key as usize % FILTER_SIZE] += 1;
        self.visits.push(Visit { key, in_check, after_pass });
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some(visit) = self.visits.pop() {
            self.filter[visit.key as usize % FILTER_SIZE] -= 1;
        }
    }

    pub fn holds(&self, key: u64) -> bool {
        self.visits.iter().any(|visit| visit.key == key)
    }

    /// Whether the present position has occurred before.
    #[inline(always)]
    pub fn recurs(&self) -> bool {
        self.visits.split_last().is_some_and(|(last, earlier)| {
            self.filter[last.key as usize % FILTER_SIZE] > 1
                && earlier.iter().any(|visit| visit.key == last.key)
        })
    }

    /// The result of the repetition, if the present position makes one.
    ///
    /// A cycle below the root counts at once, as each way out of it is searched the first time round. The ways out of
    /// a position that was really played are not, so that must occur as often as the rule says.
    #[inline(always)]
    pub fn repetition(&self, turn: Side) -> Option<Outcome> {
        let key = self.visits.last()?.key;
        if self.filter[key as usize % FILTER_SIZE] < 2 { None } else { self.find_cycle(key, turn) }
    }

    fn find_cycle(&self, key: u64, turn: Side) -> Option<Outcome> {
        let rule = self.rule?;
        let mut always_checked = [true; 2];
        let mut mover = !turn;
        let mut occurrences = 1;
        for (index, pair) in self.visits.windows(2).enumerate().rev() {
            if pair[1].after_pass {
                return None;
            }
            always_checked[mover.index()] &= pair[1].in_check;
            if pair[0].key == key {
                occurrences += 1;
                if index >= self.played || occurrences >= rule.count {
                    return Some(rule.outcome(turn, always_checked));
                }
            }
            mover = !mover;
        }
        None
    }
}
