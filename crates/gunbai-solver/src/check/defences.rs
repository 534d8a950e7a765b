//! Other defences along a line: whether they escape, or hold out longer or as long.

use gunbai_core::{Move, Position};

use crate::line::{Departure, Ply, moves_of};
use crate::search::Search;
use crate::value::{Plies, Question};
use crate::watch::Halt;

/// How far an equally long variation is followed before it must rejoin the line. It bounds the recursion.
const LONGEST_EQUAL_VARIATION: usize = 200;

/// How a defence compares with the line's own.
pub(super) enum Resistance {
    Undecided,
    /// It is futile, or loses sooner, or leaves the attacker a piece.
    Weaker,
    /// With the mate after it.
    Equal(Vec<Move>),
    /// With the mate after it, unless it is undecided whether there is any.
    Longer(Option<Vec<Move>>),
    Escapes,
}

impl Search<'_> {
    /// Weighs `defence`, which was just played, against the rest of `line`. `spare` is whether the line
    /// itself leaves pieces over.
    pub(super) fn weigh(
        &mut self,
        line: &[Ply],
        spare: bool,
        defence: &Departure,
        effort: u64,
    ) -> Result<Resistance, Halt> {
        let rest = line.len() as Plies - defence.index as Plies - 1;
        let proof = self.ask(Question::ANY_MATE, effort)?;
        if proof.is_some_and(|verdict| !verdict.mate) {
            return Ok(Resistance::Escapes);
        }
        let weaker = self.loses_sooner(&defence.ply, rest, effort)?;
        if weaker == Some(true) {
            return Ok(Resistance::Weaker);
        }
        Ok(match (self.mates(Question::book(rest), effort)?, weaker) {
            (Some(false), _) => {
                let mate = proof.map(|proof| self.side_line(proof.plies)).transpose()?;
                Resistance::Longer(mate.as_deref().map(moves_of))
            }
            (Some(true), Some(_)) => {
                let last_node = self.watch.nodes.saturating_add(effort.saturating_mul(8));
                let rest = line.get(defence.index + 1..).unwrap_or_default();
                Surplus { spare, effort, last_node, length: rest.len() }.attack(self, rest)?
            }
            _ => Resistance::Undecided,
        })
    }

    /// Whether `defence`, which was just played, is futile or is mated in fewer than `rest` plies.
    fn loses_sooner(&mut self, defence: &Ply, rest: Plies, effort: u64) -> Result<Option<bool>, Halt> {
        let sooner = if rest >= 3 { self.mates(Question::book(rest - 2), effort)? } else { Some(false) };
        if sooner == Some(true) {
            return Ok(sooner);
        }
        let futile = self.is_futile(&defence.edge, Question::book(rest), effort)?;
        Ok(if futile == Some(false) { sooner } else { futile })
    }
}

/// Finds out whether the attacker can have a piece to spare in every variation of the full length.
/// The result is [`Resistance::Weaker`] if so, and else [`Resistance::Equal`].
struct Surplus {
    spare: bool,
    effort: u64,
    last_node: u64,
    length: usize,
}

impl Surplus {
    /// The attacker is to move, and mates in exactly as many plies as `rest`, the end of the line, has.
    fn attack(&self, search: &mut Search, rest: &[Ply]) -> Result<Resistance, Halt> {
        search.tick()?;
        if search.watch.nodes > self.last_node || self.length - rest.len() > LONGEST_EQUAL_VARIATION {
            return Ok(Resistance::Undecided);
        }
        let Some((intended, rest)) = rest.split_first() else { return Ok(Resistance::Weaker) };
        let (mut equal, mut undecided) = (None, false);
        for check in search.list_plies() {
            let outcome = search.after(&[check], |search| {
                Ok(match search.mates(Question::book(rest.len() as Plies), self.effort)? {
                    Some(false) => None,
                    None => Some(Resistance::Undecided),
                    Some(true) if check.edge.spot != intended.edge.spot => Some(self.defend(search, rest)?),
                    Some(true) if self.spare => Some(Resistance::Weaker),
                    Some(true) => Some(Resistance::Equal(moves_of(rest))),
                })
            })?;
            match outcome {
                None => {}
                Some(Resistance::Equal(tail)) => equal = equal.or(Some([vec![check.mv], tail].concat())),
                Some(Resistance::Undecided) => undecided = true,
                Some(_) => return Ok(Resistance::Weaker),
            }
        }
        Ok(if undecided {
            Resistance::Undecided
        } else {
            equal.map_or(Resistance::Weaker, Resistance::Equal)
        })
    }

    fn defend(&self, search: &mut Search, rest: &[Ply]) -> Result<Resistance, Halt> {
        let Some((_, rest)) = rest.split_first() else {
            let end = search.board.position();
            let is_spent = end.spec().hand_order.iter().all(|&kind| end.in_hand(!end.turn(), kind) == 0);
            return Ok(if is_spent { Resistance::Equal(Vec::new()) } else { Resistance::Weaker });
        };
        let mut strongest = Resistance::Weaker;
        for defence in search.list_plies() {
            let outcome = search.after(&[defence], |search| {
                match search.loses_sooner(&defence, rest.len() as Plies, self.effort)? {
                    Some(true) => Ok(Resistance::Weaker),
                    Some(false) => self.attack(search, rest),
                    None => Ok(Resistance::Undecided),
                }
            })?;
            match outcome {
                Resistance::Equal(tail) => return Ok(Resistance::Equal([vec![defence.mv], tail].concat())),
                Resistance::Undecided => strongest = Resistance::Undecided,
                _ => {}
            }
        }
        Ok(strongest)
    }
}
