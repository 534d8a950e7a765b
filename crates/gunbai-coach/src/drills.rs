//! Which mistakes are worth a drill, and when a drill comes back.

use chrono::{DateTime, TimeDelta, Utc};
use rs_fsrs::{Card, FSRS, Parameters, Rating, State};
use serde::{Deserialize, Serialize};

use crate::findings::FindingKind;
use crate::review::{Judgement, MoveReview};

/// With worse chances even after the best move, nothing but a mate is worth finding.
const WORTH_SAVING: f64 = 0.25;
/// So long a wait already outlasts most players' interest in the game that it came from.
const LONGEST_WAIT_DAYS: i32 = 730;

/// Whether `reviewed` is a clear mistake, with a move to find in its place.
#[must_use]
pub fn is_worth_drilling(reviewed: &MoveReview) -> bool {
    let is_mated = reviewed.findings.iter().any(|finding| finding.kind == FindingKind::AllowedMate);
    reviewed.judgement >= Some(Judgement::Mistake)
        && !reviewed.best_line.is_empty()
        && (reviewed.before.winning_chances() >= WORTH_SAVING || is_mated && reviewed.loss > 0.1)
}

/// What FSRS knows of a drill that has been answered. Days count from 1970, by the player's calendar.
/// Libraries and backups store this.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    /// When it was first answered.
    pub first: u16,
    /// When it was last answered.
    pub last: u16,
    /// When it comes back.
    pub due: u16,
    /// The days after which nine in ten still remember it.
    pub stability: f64,
    /// From 1 to 10.
    pub difficulty: f64,
}

impl Schedule {
    /// The schedule after an answer on the day `today`, which was `right` at the first try or was not.
    #[must_use]
    pub fn after(earlier: Option<Schedule>, today: u16, right: bool) -> Schedule {
        let moment = |day: u16| DateTime::<Utc>::UNIX_EPOCH + TimeDelta::days(day.into());
        let card = earlier.map_or_else(Card::default, |earlier| Card {
            state: State::Review,
            last_review: moment(earlier.last.min(today)),
            stability: earlier.stability.clamp(0.01, 1e5),
            difficulty: earlier.difficulty.clamp(1.0, 10.0),
            ..Card::default()
        });
        // A position that is shown again within minutes tests nothing, so every wait is in days.
        let parameters = Parameters {
            enable_short_term: false,
            maximum_interval: LONGEST_WAIT_DAYS,
            ..Parameters::default()
        };
        let rating = if right { Rating::Good } else { Rating::Again };
        let Card { scheduled_days, stability, difficulty, .. } =
            FSRS::new(parameters).next(card, moment(today), rating).card;
        let due = today.saturating_add(scheduled_days.max(1).try_into().unwrap_or(u16::MAX));
        Schedule {
            first: earlier.map_or(today, |earlier| earlier.first),
            last: today,
            due,
            stability,
            difficulty,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waits_grow_with_each_right_answer_and_shrink_with_a_wrong_one() {
        let (mut schedule, mut waits) = (None::<Schedule>, Vec::new());
        for right in [false, true, true, true, false] {
            let next = Schedule::after(schedule, schedule.map_or(20_000, |it| it.due), right);
            waits.push(next.due - next.last);
            schedule = Some(next);
        }
        assert!(waits[0] == 1 && waits[..4].is_sorted_by(|a, b| a < b) && waits[4] < waits[3], "{waits:?}");
        assert_eq!(schedule.map(|it| it.first), Some(20_000));
    }
}
