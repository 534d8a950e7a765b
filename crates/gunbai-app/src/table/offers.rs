//! What needs the opponent's consent: a draw, a take-back, a count of the pieces and a rematch.

use gunbai_core::{Outcome, Reason, Side};

use super::messages::{Offer, OpenOffer, TableMessage};
use super::play::Play;
use super::sheet::PlayerKind;
use super::stake::Unrated;
use super::thinking::Engines;
use super::{Change, Role, SocketId, Table};
use crate::error::{Code, Result};

impl Table {
    pub(super) fn offer(&self) -> Option<(Offer, Side)> {
        self.play.sheet.offer.map(|OpenOffer { what, by }| (what, by.into()))
    }

    /// Whether `offer` may be made or accepted. One that is open must be answered before another is made.
    pub(super) fn has_room_for(&self, offer: Offer) -> bool {
        self.offer().is_none_or(|(open, _)| open == offer)
    }

    pub(super) fn propose(
        &mut self,
        offer: Offer,
        socket: SocketId,
        role: Role,
        side: Side,
    ) -> Result<Change> {
        let mut asking = self.sides(role);
        if self.play.sheet.is_by_link() {
            if self.offer() != Some((offer, !side)) {
                if offer == Offer::Takeback && self.play.before_last_move_of(&asking).is_none() {
                    return Err(Code::NotNow.because("you have no move to take back"));
                }
                self.play.sheet.offer = Some(OpenOffer { what: offer, by: side.into() });
                return Ok(Change::Sheet);
            }
            asking = vec![!side];
        } else if self.play.kind(!side) == PlayerKind::Engine && !self.engine_agrees(offer, !side) {
            self.tell(socket, &TableMessage::Declined { what: offer });
            return Ok(Change::Nothing);
        }
        self.grant(offer, &asking)
    }

    fn grant(&mut self, offer: Offer, asking: &[Side]) -> Result<Change> {
        let (now, was_over) = (self.now(), self.play.is_over());
        let gone = || Code::NotNow.because("that is no longer possible");
        match offer {
            Offer::Draw => self.play.conclude(Outcome::draw(Reason::Agreement), now),
            Offer::Impasse => self.play.conclude(self.play.game().impasse().ok_or_else(gone)?, now),
            Offer::Takeback => {
                let kept = self.play.before_last_move_of(asking).ok_or_else(gone)?;
                self.play.rewind(kept, now);
                self.play.sheet.unrate(Unrated::Takeback);
                for sitter in self.sitters.values_mut() {
                    sitter.known = sitter.known.map(|known| known.min(kept));
                }
            }
            Offer::Rematch => {
                let engines = Engines::new(&*self.app.host)?;
                self.play = self.rematch()?;
                self.interrupt();
                self.engines = engines;
                self.sitters.values_mut().for_each(|sitter| sitter.known = None);
            }
        }
        self.play.sheet.offer = None;
        Ok(if was_over { Change::NewGame } else { Change::Game })
    }

    /// The next game. An engine that was matched to the user follows their new rating.
    fn rematch(&self) -> Result<Play> {
        let (mut next, variant) = (self.play.clone(), self.play.variant());
        next.rematch(self.app.host.date(), self.now());
        if next.sheet.is_matched() {
            next.sheet.match_engine(&self.app, variant)?;
        }
        next.sheet.set_stake(&self.app, variant)?;
        Ok(next)
    }

    /// Ends the open offer because of something that `side` did, and tells the other side so.
    pub(super) fn drop_offer(&mut self, side: Side) -> Change {
        let Some((what, by)) = self.offer() else { return Change::Nothing };
        self.play.sheet.offer = None;
        let news =
            if by == side { TableMessage::Withdrawn { what } } else { TableMessage::Declined { what } };
        self.tell_side(!side, &news);
        Change::Sheet
    }

    /// A move ends the open offer, except that an offer of a draw outlasts its maker's own move.
    pub(super) fn let_offer_lapse(&mut self) {
        let mover = !self.play.turn();
        if self.play.is_over() {
            self.play.sheet.offer = None;
        } else if self.offer() != Some((Offer::Draw, mover)) {
            self.drop_offer(mover);
        }
    }
}
