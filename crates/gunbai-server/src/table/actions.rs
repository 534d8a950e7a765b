//! What the people at a table may do, and what comes of it.

use std::time::Instant;

use gunbai_core::{Outcome, Reason, Side};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Role;
use super::host::{Change, Table};
use super::sheet::{PlayerKind, checked_name};
use crate::error::{Code, Result};
use crate::library::tables;
use crate::shapes::View;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Request {
    Move {
        #[serde(rename = "move")]
        text: String,
        ply: usize,
    },
    Draw,
    Takeback,
    Impasse,
    Rematch,
    Decline,
    Resign,
    Declare,
    Hint,
    Name {
        name: String,
    },
    View {
        ply: usize,
    },
}

/// What needs the opponent's consent.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Offer {
    Draw,
    Takeback,
    Impasse,
    Rematch,
}

impl Request {
    fn action(&self) -> &'static str {
        match self {
            Request::Move { .. } => "move",
            Request::Draw => "draw",
            Request::Takeback => "takeback",
            Request::Impasse => "impasse",
            Request::Rematch => "rematch",
            Request::Decline => "decline",
            Request::Resign => "resign",
            Request::Declare => "declare",
            Request::Hint => "hint",
            Request::Name { .. } => "name",
            Request::View { .. } => "view",
        }
    }
}

impl Table {
    /// The sides that `role` plays.
    pub fn sides(&self, role: Role) -> Vec<Side> {
        let seats = |side: &Side| {
            matches!(
                (role, self.play.kind(*side)),
                (Role::Owner, PlayerKind::Human) | (Role::Friend, PlayerKind::Friend)
            )
        };
        Side::BOTH.into_iter().filter(seats).collect()
    }

    /// What `role` may do now. The page shows this list, and every request is held to it.
    pub fn allowed(&self, role: Role) -> Vec<&'static str> {
        let (play, sides, by_link) = (&self.play, self.sides(role), self.play.sheet.is_by_link());
        let playing = !sides.is_empty() && !play.is_over();
        let to_move = playing && sides.contains(&play.turn());
        let asked_to_undo = matches!(self.offer, Some((Offer::Takeback, _))) && playing;
        let may_undo = play.before_last_move_of(&sides).is_some() && (playing || !by_link);
        [
            ("move", to_move),
            ("draw", playing),
            ("takeback", may_undo || asked_to_undo),
            ("impasse", playing && play.game.impasse().is_some()),
            ("rematch", play.is_over() && role != Role::Spectator),
            ("decline", self.offer.is_some() && !sides.is_empty()),
            ("resign", playing),
            ("declare", to_move && play.game.declaration().is_some()),
            ("hint", to_move && !by_link),
            ("name", sides.len() == 1),
            ("view", true),
        ]
        .into_iter()
        .filter_map(|(action, allowed)| allowed.then_some(action))
        .collect()
    }

    pub async fn answer(&mut self, line: u64, request: Request) -> Result<Change> {
        let Some(role) = self.guests.get(&line).map(|guest| guest.role) else { return Ok(Change::Nothing) };
        let (sides, now) = (self.sides(role), Instant::now());
        if let Request::Move { text, ply } = &request
            && !sides.is_empty()
            && self.play.sheet.moves.get(*ply) == Some(text)
        {
            // Sent again after a dropped line. The state that shows it has been sent.
            return Ok(Change::Nothing);
        }
        if !self.allowed(role).contains(&request.action()) {
            let code = if role == Role::Spectator { Code::Forbidden } else { Code::NotNow };
            return Err(code.because(self.objection(role, &request)));
        }
        // At one screen, the side to move is the one that speaks.
        let side = if let [side] = *sides { side } else { self.play.turn() };
        match request {
            Request::Move { ply, .. } if ply != self.play.sheet.moves.len() => {
                return Err(Code::NotNow.because("the position has changed since that move was made"));
            }
            Request::Move { text, .. } => self.play.play(self.play.game.spec().parse_move(&text)?, now)?,
            Request::Resign => self.play.conclude(Outcome::win(!side, Reason::Resignation), now),
            Request::Declare => self.play.declare(now),
            Request::Draw => return self.propose(Offer::Draw, line, role, side).await,
            Request::Takeback => return self.propose(Offer::Takeback, line, role, side).await,
            Request::Impasse => return self.propose(Offer::Impasse, line, role, side).await,
            Request::Rematch => return self.propose(Offer::Rematch, line, role, side).await,
            Request::Decline => return Ok(self.decline(side)),
            Request::Hint => return Ok(self.hint(line)),
            Request::Name { name } => return self.rename(side, &name),
            Request::View { ply } => return self.look_back(line, ply),
        }
        Ok(Change::Game)
    }

    fn objection(&self, role: Role, request: &Request) -> String {
        match request {
            _ if role == Role::Spectator => "a spectator can only watch".to_owned(),
            _ if self.play.is_over() => "the game is over".to_owned(),
            Request::Move { .. } => "it is not your move".to_owned(),
            Request::Hint if self.play.sheet.is_by_link() => "a game by link has no hints".to_owned(),
            _ => format!("`{}` is not possible now", request.action()),
        }
    }

    async fn propose(&mut self, offer: Offer, line: u64, role: Role, side: Side) -> Result<Change> {
        let mut asking = self.sides(role);
        if self.play.sheet.is_by_link() {
            if self.offer != Some((offer, !side)) {
                if offer == Offer::Takeback && self.play.before_last_move_of(&asking).is_none() {
                    return Err(Code::NotNow.because("you have no move to take back"));
                }
                self.offer = Some((offer, side));
                return Ok(Change::Shown);
            }
            asking = vec![!side];
        } else if self.play.kind(!side) == PlayerKind::Engine && !self.engine_agrees(offer, !side) {
            self.tell(line, json!({ "type": "declined", "what": offer }).to_string());
            return Ok(Change::Nothing);
        }
        self.grant(offer, &asking).await
    }

    async fn grant(&mut self, offer: Offer, asking: &[Side]) -> Result<Change> {
        let (now, was_over) = (Instant::now(), self.play.is_over());
        let gone = || Code::NotNow.because("that is no longer possible");
        match offer {
            Offer::Draw => self.play.conclude(Outcome::draw(Reason::Agreement), now),
            Offer::Impasse => self.play.conclude(self.play.game.impasse().ok_or_else(gone)?, now),
            Offer::Takeback => {
                let kept = self.play.before_last_move_of(asking).ok_or_else(gone)?;
                self.play.rewind(kept, now);
                for guest in self.guests.values_mut() {
                    guest.known = guest.known.map(|known| known.min(kept));
                }
            }
            Offer::Rematch => {
                self.play.rematch(self.app.library.read(tables::now).await?, now);
                self.minds = self.minds.afresh();
                self.guests.values_mut().for_each(|guest| guest.known = None);
            }
        }
        Ok(if was_over { Change::NewGame } else { Change::Game })
    }

    fn decline(&mut self, side: Side) -> Change {
        if let Some((offer, by)) = self.offer.take().filter(|&(_, by)| by != side) {
            for line in self.lines_of(|role| self.sides(role).contains(&by)) {
                self.tell(line, json!({ "type": "declined", "what": offer }).to_string());
            }
        }
        Change::Shown
    }

    fn rename(&mut self, side: Side, name: &str) -> Result<Change> {
        let (name, sheet) = (checked_name(name)?, &mut self.play.sheet);
        if sheet.players[side.index()].name == name {
            return Ok(Change::Nothing);
        }
        sheet.players[side.index()].name = name;
        // A finished game is in the library already, and stays as it is there.
        sheet.unfiled |= sheet.result.is_none();
        Ok(Change::Sheet)
    }

    fn look_back(&mut self, line: u64, ply: usize) -> Result<Change> {
        let mut game = self.play.game.clone();
        if ply > game.moves().len() {
            return Err(Code::NotNow.because(format_args!("the game has only {} moves", game.moves().len())));
        }
        for _ in ply..game.moves().len() {
            game.undo();
        }
        self.tell(line, json!({ "type": "view", "ply": ply, "view": View::of(&game) }).to_string());
        Ok(Change::Nothing)
    }
}
