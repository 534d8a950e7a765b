//! The message that tells a page how the game stands.

use std::time::Instant;

use gunbai_core::Side;
use gunbai_games::Variant;
use serde::Serialize;
use serde_json::{Value, json};

use super::Role;
use super::host::{Guest, Table};
use super::sheet::PlayerKind;
use crate::shapes::{MoveShape, SideName, View, describe, milliseconds};

/// The part that is the same for everyone.
#[derive(Serialize)]
struct Common {
    id: Option<i64>,
    players: [Value; 2],
    waiting: bool,
    clock: Option<Value>,
    offer: Option<Value>,
    view: View,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "state")]
struct State<'a> {
    keep: usize,
    moves: Vec<MoveShape>,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<&'a str>,
    you: Vec<SideName>,
    can: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    links: Option<Value>,
    #[serde(flatten)]
    common: &'a Common,
}

impl Table {
    /// Sends the state to newcomers, and to everyone if it has `changed` or a player has come or gone.
    pub fn show(&mut self, changed: bool) {
        let present = [Role::Owner, Role::Friend].map(|role| self.is_present(role));
        let changed = std::mem::replace(&mut self.shown_present, present) != present || changed;
        let due = self.guests.iter().filter(|(_, guest)| changed || guest.known.is_none());
        let mut common = None;
        let messages: Vec<_> = due
            .map(|(&line, guest)| {
                let state = self.state(guest, common.get_or_insert_with(|| self.common()));
                (line, serde_json::to_string(&state).unwrap_or_default())
            })
            .collect();
        for (line, message) in messages {
            self.guests.entry(line).and_modify(|guest| guest.known = Some(self.play.game.moves().len()));
            self.tell(line, message);
        }
    }

    fn state<'a>(&'a self, guest: &Guest, common: &'a Common) -> State<'a> {
        let (game, keep, new) = (&self.play.game, guest.known.unwrap_or(0), guest.known.is_none());
        let links = || json!({ "friend": self.tokens.friend, "spectator": self.tokens.spectator });
        State {
            keep,
            moves: (keep..game.moves().len()).map(|index| MoveShape::played(game, index)).collect(),
            variant: new.then(|| describe(Variant::of(game.start()))),
            start: new.then_some(&self.play.sheet.start),
            you: self.sides(guest.role).into_iter().map(SideName::from).collect(),
            can: self.allowed(guest.role),
            links: (guest.role == Role::Owner).then(links),
            common,
        }
    }

    fn common(&self) -> Common {
        Common {
            id: self.filed_as,
            players: Side::BOTH.map(|side| self.player(side)),
            waiting: !self.play.sheet.begun && !self.play.is_over(),
            clock: self.clock(),
            offer: self.offer.map(|(what, by)| json!({ "what": what, "by": SideName::from(by) })),
            view: View::of(&self.play.game),
        }
    }

    fn player(&self, side: Side) -> Value {
        let player = &self.play.sheet.players[side.index()];
        let role = if player.kind == PlayerKind::Friend { Role::Friend } else { Role::Owner };
        json!({
            "kind": player.kind,
            "name": player.name.as_deref().unwrap_or_default(),
            "level": player.level,
            "present": self.is_present(role),
        })
    }

    fn clock(&self) -> Option<Value> {
        let (terms, turn) = (self.play.sheet.clock?, self.play.turn());
        let mut remaining = self.play.clock()?.remaining.map(milliseconds);
        let mut elapsed = milliseconds(self.play.elapsed(Instant::now()));
        if !self.play.is_running() {
            remaining[turn.index()] = remaining[turn.index()].saturating_sub(std::mem::take(&mut elapsed));
        }
        Some(json!({
            "main": terms.main,
            "byoyomi": terms.byoyomi,
            "increment": terms.increment,
            "remaining": remaining,
            "running": self.play.is_running().then(|| SideName::from(turn)),
            "elapsed": elapsed,
        }))
    }
}
