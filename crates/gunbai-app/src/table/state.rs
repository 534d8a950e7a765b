//! The message that tells a page how the game stands.

use std::time::Duration;

use gunbai_core::Side;
use serde::Serialize;

use super::coaching::Doubt;
use super::messages::{Action, OpenOffer, TableMessage};
use super::sheet::{EnteringKing, HandicapName, PlayerKind, Terms};
use super::stake::Stake;
use super::{Output, Role, Sitter, Table};
use crate::error::Error;
use crate::shapes::{MoveShape, SideName, VariantShape, View, milliseconds, to_json};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct GameState<'a> {
    /// Keep this many of the moves that you have, and add `moves`.
    keep: usize,
    moves: Vec<MoveShape>,
    /// On connecting, and on a rematch, which keeps the tokens.
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<VariantShape>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<&'a str>,
    /// The sides that this token plays: both, one or none.
    you: Vec<SideName>,
    /// What this token may do now.
    can: Vec<Action>,
    /// For the owner's seat only.
    #[serde(skip_serializing_if = "Option::is_none")]
    links: Option<Links<'a>>,
    /// Why an engine gave no move, for the owner's seat only.
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<&'a Error>,
    #[serde(flatten)]
    common: &'a Common,
}

/// The part that is the same for everyone.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Common {
    /// The game's id in the library, once it is there.
    id: Option<i64>,
    players: [PlayerState; 2],
    /// For the friend to join; the clock has not started.
    waiting: bool,
    halt: Option<Halt>,
    doubt: Option<Doubt>,
    conditions: Conditions,
    clock: Option<ClockState>,
    offer: Option<OpenOffer>,
    /// Its result includes resignation, time and the like.
    view: View,
}

/// The tokens that open the table for others.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Links<'a> {
    friend: Option<&'a str>,
    spectator: &'a str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Player"))]
struct PlayerState {
    kind: PlayerKind,
    name: String,
    present: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ClockState {
    #[serde(flatten)]
    terms: Terms,
    /// The main time at the start of the turn.
    remaining: [u64; 2],
    running: Option<SideName>,
    /// How much of the turn had passed when the state was sent, or when the clock stopped.
    elapsed: u64,
}

/// What sets a game apart from the usual one.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Conditions {
    handicap: Option<HandicapName>,
    entering_king: EnteringKing,
    move_limit: Option<u32>,
    /// Only a game between the user and the built-in engine has one.
    stake: Option<Stake>,
}

/// Why a game that is not over stands still.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Halt {
    Paused,
    EngineFailed,
    /// Everyone has left, and not all the players are back.
    Adjourned,
    /// The coach looks at the last move, or has a `doubt` about it.
    Coach,
}

impl Table {
    /// Sends the state to newcomers, and to everyone if it has `changed` or a player has come or gone.
    pub(super) fn show(&mut self, changed: bool) {
        let present = [Role::Owner, Role::Friend].map(|role| self.is_present(role));
        let changed = std::mem::replace(&mut self.shown_present, present) != present || changed;
        let due = self.sitters.iter().filter(|(_, sitter)| changed || sitter.known.is_none());
        let mut common = None;
        let messages: Vec<_> = due
            .map(|(&socket, sitter)| {
                let state = self.state(sitter, common.get_or_insert_with(|| self.common()));
                (socket, to_json(&TableMessage::State(&state)))
            })
            .collect();
        for (socket, text) in messages {
            self.sitters
                .entry(socket)
                .and_modify(|sitter| sitter.known = Some(self.play.game().moves().len()));
            self.outputs.push(Output::Send { socket, text });
        }
    }

    fn state<'a>(&'a self, sitter: &Sitter, common: &'a Common) -> GameState<'a> {
        let (game, keep, new) = (self.play.game(), sitter.known.unwrap_or(0), sitter.known.is_none());
        let links = Links { friend: self.tokens.friend.as_deref(), spectator: &self.tokens.spectator };
        GameState {
            keep,
            moves: (keep..game.moves().len()).map(|index| MoveShape::played(game, index)).collect(),
            variant: new.then(|| VariantShape::of(self.play.variant())),
            start: new.then_some(&self.play.sheet.start),
            you: self.sides(sitter.role).into_iter().map(SideName::from).collect(),
            can: self.allowed(sitter.role),
            links: (sitter.role == Role::Owner).then_some(links),
            failure: self.engines.failure.as_ref().filter(|_| sitter.role == Role::Owner),
            common,
        }
    }

    fn common(&self) -> Common {
        let sheet = &self.play.sheet;
        Common {
            id: self.filed_as,
            players: Side::BOTH.map(|side| self.player(side)),
            waiting: !sheet.begun && !self.play.is_over(),
            halt: self.halt(),
            doubt: self.doubt(),
            conditions: Conditions {
                handicap: sheet.handicap(self.play.variant()),
                entering_king: sheet.entering_king,
                move_limit: sheet.move_limit,
                stake: sheet.stake.clone(),
            },
            clock: self.clock(self.now()),
            offer: sheet.offer,
            view: View::of(self.play.game()),
        }
    }

    fn halt(&self) -> Option<Halt> {
        let sheet = &self.play.sheet;
        let halts = [
            (Halt::EngineFailed, self.engines.failure.is_some()),
            (Halt::Paused, sheet.paused),
            (Halt::Adjourned, sheet.begun && !self.has_met),
            (Halt::Coach, sheet.hold.is_some()),
        ];
        halts.into_iter().find_map(|(halt, holds)| (holds && !self.play.is_over()).then_some(halt))
    }

    fn player(&self, side: Side) -> PlayerState {
        let player = &self.play.sheet.players[side.index()];
        let role = if player.kind == PlayerKind::Friend { Role::Friend } else { Role::Owner };
        PlayerState {
            kind: player.kind,
            name: player.name.clone().unwrap_or_default(),
            present: self.is_present(role),
        }
    }

    fn clock(&self, now: Duration) -> Option<ClockState> {
        let (timed, running) = (self.play.timed(), self.play.timed().is_running());
        Some(ClockState {
            terms: self.play.sheet.clock?,
            remaining: Side::BOTH.map(|side| milliseconds(timed.clock(side).unwrap_or_default().main)),
            running: running.then(|| timed.turn().into()),
            elapsed: milliseconds(timed.elapsed(now)),
        })
    }
}
