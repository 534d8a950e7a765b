//! What the people at a table may do, and what comes of it.

use gunbai_core::{Outcome, Reason, Side};

use super::messages::{Action, Offer, TableMessage, TableRequest};
use super::sheet::{PlayerKind, checked_name};
use super::{Change, Role, SocketId, Table};
use crate::error::{Code, Result};
use crate::shapes::{Tree, View, to_json};

impl Table {
    /// The sides that `role` plays.
    pub(super) fn sides(&self, role: Role) -> Vec<Side> {
        let seats = |side: &Side| {
            matches!(
                (role, self.play.kind(*side)),
                (Role::Owner, PlayerKind::Human) | (Role::Friend, PlayerKind::Friend)
            )
        };
        Side::BOTH.into_iter().filter(|side| self.is_seated(role) && seats(side)).collect()
    }

    /// What `role` may do now. The page shows this list, and every request is held to it.
    pub(super) fn allowed(&self, role: Role) -> Vec<Action> {
        let (play, sides, by_link) = (&self.play, self.sides(role), self.play.sheet.is_by_link());
        let playing = !sides.is_empty() && !play.is_over();
        let to_move = playing && sides.contains(&play.turn());
        let asked_to_undo = matches!(self.offer(), Some((Offer::Takeback, _))) && playing;
        let may_undo = play.before_last_move_of(&sides).is_some() && (playing || !by_link);
        let presiding = role == Role::Owner && !play.is_over();
        [
            (Action::Move, to_move),
            (Action::Draw, playing && self.has_room_for(Offer::Draw)),
            (Action::Takeback, (may_undo || asked_to_undo) && self.has_room_for(Offer::Takeback)),
            (
                Action::Impasse,
                playing && self.has_room_for(Offer::Impasse) && play.game().impasse().is_some(),
            ),
            (Action::Rematch, play.is_over() && self.is_seated(role)),
            (Action::Decline, self.offer().is_some() && !sides.is_empty()),
            (Action::Resign, playing),
            (Action::Declare, to_move && play.game().declaration().is_some()),
            (Action::Hint, to_move && !by_link),
            (Action::Join, role == Role::Friend && !play.sheet.begun),
            (Action::Pause, presiding && sides.is_empty() && !self.is_halted()),
            (Action::Resume, presiding && self.is_halted()),
            (Action::Record, play.is_over()),
            (Action::Name, sides.len() == 1),
            (Action::View, true),
        ]
        .into_iter()
        .filter_map(|(action, allowed)| allowed.then_some(action))
        .collect()
    }

    pub(super) fn answer(&mut self, socket: SocketId, request: TableRequest) -> Result<Change> {
        let Some(role) = self.sitters.get(&socket).map(|sitter| sitter.role) else {
            return Ok(Change::Nothing);
        };
        let (sides, now) = (self.sides(role), self.now());
        if let TableRequest::Move { text, ply } = &request
            && !sides.is_empty()
            && self.play.sheet.moves.get(*ply) == Some(text)
        {
            // Sent again after a dropped socket. The state that shows it has been sent.
            return Ok(Change::Nothing);
        }
        if !self.allowed(role).contains(&request.action()) {
            let code = if role == Role::Spectator { Code::Forbidden } else { Code::NotNow };
            return Err(code.because(self.objection(role, &request)));
        }
        // At one screen, the side to move is the one that speaks.
        let side = if let [side] = *sides { side } else { self.play.turn() };
        match request {
            TableRequest::Move { ply, .. } if ply != self.play.sheet.moves.len() => {
                return Err(Code::NotNow.because("the position has changed since that move was made"));
            }
            TableRequest::Move { text, .. } => {
                self.play.play(&text, now)?;
                self.call_coach();
            }
            TableRequest::Resign => self.play.conclude(Outcome::win(!side, Reason::Resignation), now),
            TableRequest::Declare => self.play.declare(now),
            TableRequest::Draw => return self.propose(Offer::Draw, socket, role, side),
            TableRequest::Takeback => return self.propose(Offer::Takeback, socket, role, side),
            TableRequest::Impasse => return self.propose(Offer::Impasse, socket, role, side),
            TableRequest::Rematch => return self.propose(Offer::Rematch, socket, role, side),
            TableRequest::Decline => return Ok(self.drop_offer(side)),
            TableRequest::Hint => return Ok(self.hint(socket)),
            TableRequest::Join { name } => return self.join(&name),
            TableRequest::Pause => return Ok(self.pause()),
            TableRequest::Resume => return Ok(self.resume()),
            TableRequest::Record => return self.hand_over_record(socket),
            TableRequest::Name { name } => return self.rename(side, &name),
            TableRequest::View { ply } => return self.look_back(socket, ply),
        }
        Ok(Change::Game)
    }

    fn objection(&self, role: Role, request: &TableRequest) -> String {
        match request {
            _ if role == Role::Spectator => "a spectator can only watch".to_owned(),
            _ if self.play.is_over() => "the game is over".to_owned(),
            _ if !self.is_seated(role) => "join the game first".to_owned(),
            TableRequest::Join { .. } => "the seat is taken".to_owned(),
            TableRequest::Draw | TableRequest::Takeback | TableRequest::Impasse if self.offer().is_some() => {
                "another offer waits for its answer".to_owned()
            }
            TableRequest::Move { .. } => "it is not your move".to_owned(),
            TableRequest::Hint if self.play.sheet.is_by_link() => "a game by link has no hints".to_owned(),
            _ => format!("{} is not possible now", to_json(&request.action())),
        }
    }

    fn join(&mut self, name: &str) -> Result<Change> {
        let (name, sheet) = (checked_name(name)?, &mut self.play.sheet);
        for friend in sheet.players.iter_mut().filter(|player| player.kind == PlayerKind::Friend) {
            friend.name.clone_from(&name);
        }
        sheet.begun = true;
        Ok(Change::Sheet)
    }

    fn pause(&mut self) -> Change {
        self.play.sheet.paused = true;
        Change::Sheet
    }

    fn resume(&mut self) -> Change {
        self.interrupt();
        (self.play.sheet.paused, self.play.sheet.hold, self.engines.failure) = (false, None, None);
        Change::Sheet
    }

    fn hand_over_record(&mut self, socket: SocketId) -> Result<Change> {
        self.tell(socket, &TableMessage::Record { tree: &Tree::of(&self.play.record())? });
        Ok(Change::Nothing)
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

    fn look_back(&mut self, socket: SocketId, ply: usize) -> Result<Change> {
        let mut game = self.play.game().clone();
        if ply > game.moves().len() {
            return Err(Code::NotNow.because(format_args!("the game has only {} moves", game.moves().len())));
        }
        for _ in ply..game.moves().len() {
            game.undo();
        }
        self.tell(socket, &TableMessage::View { ply, view: &View::of(&game) });
        Ok(Change::Nothing)
    }
}
