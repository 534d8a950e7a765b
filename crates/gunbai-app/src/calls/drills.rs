//! The drills that are due, and the threats that a learner should see.

use gunbai_coach::drills::Schedule;
use gunbai_coach::findings::threat_of_mate;
use gunbai_games::AnyGame;
use serde::{Deserialize, Serialize};

use super::coach::{Today, own_names, position_text, read_review, stored_move};
use super::{Context, Played};
use crate::catalogue::id_of;
use crate::error::{Code, Result};
use crate::jobs::Reviewed;
use crate::library::cards::{self, Card, DrillCounts, StoredMove};
use crate::shapes::MoveShape;

/// A position in which the player went wrong.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Drill {
    at: StoredMove,
    variant: String,
    /// The game up to the mistake.
    position: String,
    players: [String; 2],
    date: Option<String>,
    mistake: MoveShape,
    /// What is wrong with it, and the answer.
    review: Reviewed,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NextDrill {
    drill: Option<Drill>,
    counts: DrillCounts,
}

pub fn next(context: &Context<'_>, Today { today }: Today) -> Result<NextDrill> {
    loop {
        let found = context.app.library.read(|connection| {
            let names = own_names(connection)?;
            let counts = cards::count(connection, &names, today)?;
            let at = cards::next_due(connection, &names, today)?.filter(|_| counts.due > 0);
            let Some(at) = at else { return Ok(Ok(NextDrill { drill: None, counts })) };
            let (record, game, index) = stored_move(connection, at)?;
            let card = cards::of(connection, at)?.ok_or_else(missing)?;
            let Some(reviewed) = card.review.and_then(|line| read_review(&line, &game, index)) else {
                return Ok(Err(card.id));
            };
            let drill = Drill {
                at,
                variant: id_of(record.variant()),
                position: position_text(&game, index),
                players: record.headers.player_names(),
                date: record.headers.date(),
                mistake: MoveShape::played(&game, index),
                review: Reviewed::new(&game, &reviewed),
            };
            Ok(Ok(NextDrill { drill: Some(drill), counts }))
        })?;
        match found {
            Ok(next) => return Ok(next),
            // A card from a newer release's backup must not block the others. The queue makes it anew.
            Err(unreadable) => {
                context.app.library.write(|connection| cards::remove(connection, unreadable))?
            }
        }
    }
}

fn missing() -> crate::Error {
    Code::NotFound.because("that move is no longer a drill")
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrillAnswer {
    at: StoredMove,
    today: u16,
    /// Whether the first try was good.
    right: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rescheduled {
    /// The days until the drill comes back.
    wait: u16,
}

/// Only the first answer to a card that is due counts, so a second one changes nothing.
pub fn answer(context: &Context<'_>, DrillAnswer { at, today, right }: DrillAnswer) -> Result<Rescheduled> {
    context.app.library.write(|connection| {
        let card = cards::of(connection, at)?.filter(|card| card.review.is_some()).ok_or_else(missing)?;
        let waiting = card.schedule.filter(|schedule| schedule.due > today);
        let schedule = waiting.unwrap_or_else(|| Schedule::after(card.schedule, today, right));
        cards::put(connection, &Card { schedule: Some(schedule), ..card })?;
        Ok(Rescheduled { wait: schedule.due.saturating_sub(today) })
    })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Threat {
    /// The opponent's mate if the side to move passed. It is empty if none is found, and in check.
    line: Vec<MoveShape>,
}

pub fn threat(context: &Context<'_>, played: Played) -> Result<Threat> {
    let found = threat_of_mate(played.game(context.app)?.position());
    Ok(Threat {
        line: found
            .map(|(passed, mate)| MoveShape::line(&AnyGame::new(passed), 0, &mate))
            .unwrap_or_default(),
    })
}
