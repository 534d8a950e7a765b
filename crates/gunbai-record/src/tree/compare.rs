//! What one record has that another lacks.

use std::collections::HashSet;

use gunbai_core::Position;

use super::{NodeId, Record, Step};
use crate::Field;

impl Record {
    /// The first kind of thing in `old` that this record does not hold as well, such as `variations`.
    /// Evaluations, marks and reviews do not count, since a review replaces them.
    #[must_use]
    pub fn lacks(&self, old: &Record) -> Option<&'static str> {
        if self.variant() != old.variant() || self.start.key() != old.start.key() {
            return Some("start position");
        }
        let mut lesser = None;
        let mut pending = vec![(NodeId::ROOT, NodeId::ROOT, true)];
        while let Some((ours, theirs, is_main)) = pending.pop() {
            let (kept, notes) = (self.notes(ours), old.notes(theirs));
            if !notes.comment.lines().all(|line| kept.comment.contains(line.trim()))
                || kept.bookmark.trim() != notes.bookmark.trim() && !notes.bookmark.is_empty()
            {
                lesser = Some("comments");
            } else if old.time(theirs).is_some() && self.time(ours).is_none() {
                lesser = lesser.or(Some("times"));
            }
            for (place, child) in old.children(theirs).enumerate() {
                let (step, is_main) = (old.step(child), is_main && place == 0);
                match self.children(ours).find(|&twin| is_alike(self.step(twin), step)) {
                    Some(twin) => pending.push((twin, child, is_main)),
                    None if !is_main => lesser = Some("variations"),
                    None if matches!(step, Step::End(_)) => return Some("result"),
                    None => return Some("moves"),
                }
            }
        }
        let values: HashSet<&str> = self.headers.iter().map(|(_, value)| value.trim()).collect();
        let is_lost = |(_, value): (&Field, &str)| !values.contains(value.trim());
        lesser.or(old.headers.iter().any(is_lost).then_some("headers"))
    }
}

/// Formats word an ending differently, so one with the same winner will do.
fn is_alike(one: Step, other: Step) -> bool {
    match (one, other) {
        (Step::End(one), Step::End(other)) => {
            one.outcome().map(|outcome| outcome.winner) == other.outcome().map(|outcome| outcome.winner)
        }
        _ => one == other,
    }
}
