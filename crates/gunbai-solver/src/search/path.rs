//! The positions on the present path, and the disproofs that hold only because they are on it.
//!
//! The attacker gains nothing by returning to a board with no more in hand, so such a move fails.
//! But it fails only below the position that it repeats. A disproof that rests on it therefore stays
//! out of the table until the search has backed up to that position.

use crate::hand::Hand;
use crate::value::{ENDLESS, Question, Reliance, Spot, Verdict};

const BUCKETS: usize = 1 << 10;
const WAYS: usize = 4;
const MOST_NOTES: usize = 1 << 18;

#[derive(Clone, Copy, Default)]
struct Link {
    spot: Spot,
    /// The sum of the hashes of the path up to here, so that any stretch of it has a hash.
    sum: u64,
    /// The depth of the previous position in the same bucket; 0 if there is none.
    previous: u16,
}

/// A disproof that holds wherever a certain stretch of positions is on the path.
#[derive(Clone, Copy)]
struct Note {
    subject: u64,
    first_key: u64,
    stretch: u64,
    verdict: Verdict,
}

pub(super) struct Path {
    /// By depth. Depth 0 stands before the root, for disproofs that must never count.
    links: Vec<Link>,
    latest: [u16; BUCKETS],
    notes: Vec<Option<Note>>,
    written: usize,
}

impl Path {
    pub fn new() -> Path {
        Path { links: vec![Link::default()], latest: [0; BUCKETS], notes: Vec::new(), written: 0 }
    }

    /// The depth of the last position; the root has 1.
    #[inline(always)]
    pub fn depth(&self) -> u16 {
        (self.links.len() - 1) as u16
    }

    #[inline(always)]
    pub fn push(&mut self, spot: Spot) {
        let sum = self.links[self.links.len() - 1].sum.wrapping_add(spot.hash());
        let previous =
            std::mem::replace(&mut self.latest[spot.key as usize % BUCKETS], self.links.len() as u16);
        self.links.push(Link { spot, sum, previous });
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some(link) = self.links.pop() {
            self.latest[link.spot.key as usize % BUCKETS] = link.previous;
        }
    }

    /// The depths at which the board `key` is on the path, deepest first.
    #[inline(always)]
    fn depths_of(&self, key: u64) -> impl Iterator<Item = u16> {
        let link = |depth: u16| &self.links[usize::from(depth)];
        std::iter::successors(Some(self.latest[key as usize % BUCKETS]), move |&depth| {
            Some(link(depth).previous)
        })
        .take_while(|&depth| depth != 0)
        .filter(move |&depth| link(depth).spot.key == key)
    }

    /// The disproof of `spot` if the attacker has stood at least as well before.
    #[inline(always)]
    pub fn repetition(&self, spot: Spot) -> Option<Verdict> {
        let depth = self
            .depths_of(spot.key)
            .find(|&depth| self.links[usize::from(depth)].spot.hand.covers(spot.hand))?;
        Some(Verdict { reliance: Reliance::on(depth), ..Verdict::escape(Hand::ANY, ENDLESS) })
    }

    fn stretch(&self, reliance: Reliance) -> Option<u64> {
        let before = self.links.get(usize::from(reliance.shallowest).checked_sub(1)?)?;
        Some(self.links.get(usize::from(reliance.deepest))?.sum.wrapping_sub(before.sum))
    }

    fn bucket(&self, subject: u64) -> usize {
        (subject as usize).wrapping_mul(WAYS) % self.notes.len().max(1)
    }

    /// Remembers, as long as there is room, that `verdict` disproves `spot` on this path.
    pub fn note(&mut self, spot: Spot, verdict: Verdict) {
        let Some(stretch) = self.stretch(verdict.reliance) else { return };
        if self.written >= self.notes.len() && self.notes.len() < MOST_NOTES {
            self.notes = vec![None; (self.notes.len() * 8).max(64)];
        }
        self.written += 1;
        let subject = spot.hash();
        let first_key = self.links[usize::from(verdict.reliance.shallowest)].spot.key;
        let bucket = self.bucket(subject);
        self.notes[bucket..bucket + WAYS].rotate_right(1);
        self.notes[bucket] = Some(Note { subject, first_key, stretch, verdict });
    }

    /// A noted disproof of `spot` that answers `question` on this path.
    pub fn recall(&self, spot: Spot, question: Question) -> Option<Verdict> {
        let subject = spot.hash();
        let mut notes = self.notes.iter().skip(self.bucket(subject)).take(WAYS).flatten().filter(|note| {
            note.subject == subject
                && note.verdict.plies >= question.bound
                && note.verdict.only.is_none_or(|only| only == question.counting)
        });
        notes.find_map(|note| {
            let span = note.verdict.reliance.deepest - note.verdict.reliance.shallowest;
            self.depths_of(note.first_key)
                .map(|shallowest| Reliance { shallowest, deepest: shallowest + span })
                .find(|&reliance| self.stretch(reliance) == Some(note.stretch))
                .map(|reliance| Verdict { reliance, ..note.verdict })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spot(key: u64, pawns: u8) -> Spot {
        Spot { key, hand: Hand([pawns, 0, 0, 0, 0, 0, 0, 0]) }
    }

    #[test]
    fn only_a_return_without_gain_is_a_repetition() {
        let mut path = Path::new();
        path.push(spot(1, 2));
        assert!(path.repetition(spot(1, 2)).is_some() && path.repetition(spot(1, 1)).is_some());
        assert!(
            path.repetition(spot(1, 3)).is_none() && path.repetition(spot(1 + BUCKETS as u64, 2)).is_none()
        );
        path.pop();
        assert!(path.repetition(spot(1, 2)).is_none());
    }

    #[test]
    fn a_note_holds_only_below_what_it_repeats() {
        let mut path = Path::new();
        path.push(spot(1, 0));
        let verdict = path.repetition(spot(1, 0)).unwrap();
        path.note(spot(9, 0), verdict);
        path.pop();
        path.push(spot(2, 0));
        assert_eq!(path.recall(spot(9, 0), Question::ANY_MATE), None);
        path.push(spot(1, 0));
        assert_eq!(path.recall(spot(9, 0), Question::ANY_MATE).unwrap().reliance, Reliance::on(2));
    }
}
