//! What all readers share: growing a record move by move, and telling a foul from a fault.

use std::collections::BTreeMap;
use std::time::Duration;

use gunbai_core::{Move, Position, Reason, Refusal, Rule, Side, Square};
use gunbai_games::AnyPosition;

use crate::ending::Meaning;
use crate::findings::Findings;
use crate::notation::NotationError;
use crate::tree::{Cursor, USUAL_LENGTH, is_nameable, mover};
use crate::{Ending, NodeId, Notes, ReadError, Record, Step, remarks};

/// A move as its file has it, for messages.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub line: usize,
    pub text: &'a str,
}

impl Source<'_> {
    pub(crate) fn error(self, error: NotationError) -> ReadError {
        ReadError { rule: error.refusal().map(|refusal| refusal.rule), ..ReadError::at(self.line, error) }
    }

    pub(crate) fn refused(self, refusal: Refusal) -> ReadError {
        self.error(NotationError::illegal(self.text, refusal))
    }
}

/// An illegal move, which is an error unless it proves to be the foul that ended a game.
struct Suspect {
    error: ReadError,
    culprit: Side,
    /// Whether the file's ending calls it a foul.
    confirmed: bool,
}

/// A place to come back to after a variation.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    node: NodeId,
    depth: usize,
    ending: Option<NodeId>,
}

pub(crate) struct Builder {
    pub record: Record,
    cursor: Cursor,
    /// The ending that was read after the cursor's node. It takes the notes that follow.
    ending: Option<NodeId>,
    suspects: BTreeMap<NodeId, Suspect>,
    has_comments: bool,
    most_moves: usize,
}

impl Builder {
    pub(crate) fn new(start: AnyPosition, findings: &Findings) -> Builder {
        let cursor = Cursor::new(&start);
        let mut record = Record::new(start);
        record.reserve(USUAL_LENGTH);
        Builder {
            record,
            cursor,
            ending: None,
            suspects: BTreeMap::new(),
            has_comments: false,
            most_moves: findings.most_moves,
        }
    }

    #[inline]
    pub(crate) fn position(&self) -> &AnyPosition {
        self.cursor.position()
    }

    /// The number of moves in the present line.
    pub(crate) fn depth(&self) -> usize {
        self.cursor.depth()
    }

    /// The node of the present line's last move.
    pub(crate) fn last_move(&self) -> NodeId {
        self.cursor.node()
    }

    /// Where the last move ended.
    #[inline]
    pub(crate) fn last_target(&self) -> Option<Square> {
        self.record.step(self.cursor.node()).legal_move().and_then(Move::target)
    }

    /// The ending that the present line was given.
    pub(crate) fn ending(&self) -> Option<Ending> {
        match self.record.step(self.ending?) {
            Step::End(ending) => Some(ending),
            _ => None,
        }
    }

    /// Adds the move that `identify` finds in the present position.
    #[inline]
    pub(crate) fn play(
        &mut self,
        source: Source<'_>,
        identify: impl FnOnce(&AnyPosition) -> Result<Move, NotationError>,
    ) -> Result<(), ReadError> {
        if let Some(suspect) = self.suspects.get(&self.cursor.node()) {
            return Err(suspect.error.clone());
        }
        let mv = identify(self.position()).map_err(|error| source.error(error))?;
        if let Err(refusal) = self.cursor.play(mv, |parent| self.record.attach(parent, Step::Move(mv))) {
            self.suspect(mv, source.refused(refusal))?;
        }
        if self.cursor.node().index() > self.most_moves {
            let cause =
                format!("a game may have at most {} moves here, with its variations", self.most_moves);
            return Err(ReadError::at(source.line, cause));
        }
        // A game that goes on after an adjournment is the main line.
        if matches!(self.ending(), Some(Ending::Interrupted | Ending::Sealed)) {
            self.record.promote(self.cursor.node());
        }
        self.ending = None;
        Ok(())
    }

    #[cold]
    fn suspect(&mut self, mv: Move, error: ReadError) -> Result<(), ReadError> {
        if !is_nameable(self.position(), mv) {
            return Err(error);
        }
        let culprit = mover(self.position(), mv);
        let (foul, _) = self.record.attach_foul(self.cursor.node(), mv, culprit);
        self.cursor.seek(&self.record, foul, self.depth() + 1);
        self.suspects.entry(foul).or_insert(Suspect { error, culprit, confirmed: false });
        Ok(())
    }

    /// Ends the present line. After a foul, the foul is the ending, whatever the file calls it.
    pub(crate) fn end(&mut self, meaning: Meaning) {
        let mut turn = self.position().turn();
        if let Some(suspect) = self.suspects.get_mut(&self.cursor.node()) {
            turn = !suspect.culprit;
            suspect.confirmed |= meaning.ending(turn).reason() == Some(Reason::IllegalMove);
        }
        self.ending = Some(self.record.add_ending(self.cursor.node(), meaning.ending(turn)));
    }

    /// Replaces the present line's ending with a more exact one.
    pub(crate) fn restate(&mut self, ending: Ending) {
        match self.ending {
            Some(node) if !self.suspects.contains_key(&self.cursor.node()) => {
                self.ending = Some(self.record.restate(node, ending));
            }
            _ => self.end(Meaning::Fixed(ending)),
        }
    }

    /// Goes back along the present line until `depth` moves are left.
    pub(crate) fn rewind(&mut self, depth: usize) {
        self.cursor.rewind(&self.record, depth);
        self.ending = None;
    }

    /// Goes to the end of the main line's first `depth` moves, and tells whether it has so many.
    pub(crate) fn follow_main_line(&mut self, depth: usize) -> bool {
        self.rewind(0);
        let moves = self.record.main_line().take_while(|&node| self.record.step(node).legal_move().is_some());
        for (index, node) in moves.take(depth).enumerate() {
            self.cursor.seek(&self.record, node, index + 1);
        }
        self.depth() == depth
    }

    /// The position after `depth` moves of the present line, and where the last of them ended.
    pub(crate) fn peek(&self, depth: usize) -> (AnyPosition, Option<Square>) {
        let (node, position) = self.cursor.at(&self.record, depth);
        (position, self.record.step(node).legal_move().and_then(Move::target))
    }

    pub(crate) fn place(&self) -> Place {
        Place { node: self.cursor.node(), depth: self.depth(), ending: self.ending }
    }

    /// The number of moves before the last move or ending; `None` at the root.
    pub(crate) fn fork_depth(&self) -> Option<usize> {
        if self.ending.is_some() { Some(self.depth()) } else { self.depth().checked_sub(1) }
    }

    /// Returns to `place` from a variation on its last move or ending.
    pub(crate) fn resume(&mut self, place: Place) {
        self.cursor.seek(&self.record, place.node, place.depth);
        self.ending = place.ending;
    }

    #[inline]
    pub(crate) fn set_time(&mut self, time: Duration) {
        let node = self.latest();
        // A variation that repeats a move must not overwrite the game's own time.
        if self.record.time(node).is_none() {
            self.record.set_time(node, Some(time));
        }
    }

    /// The notes of the last move or ending.
    pub(crate) fn notes(&mut self) -> &mut Notes {
        self.record.notes_mut(self.latest())
    }

    /// Adds a line of plain comment.
    pub(crate) fn comment(&mut self, line: &str) {
        self.has_comments = true;
        let comment = &mut self.notes().comment;
        comment.reserve(line.len() + 1);
        comment.push_str(line);
        comment.push('\n');
    }

    /// Adds a comment line of a shogi format, which may state an evaluation or the like.
    pub(crate) fn remark(&mut self, line: &str) {
        if let Some(text) = remarks::read(line, self.notes()) {
            self.comment(text);
        }
    }

    pub(crate) fn finish(mut self, findings: &mut Findings) -> Result<(), ReadError> {
        if self.has_comments {
            for notes in self.record.all_notes_mut() {
                notes.comment.pop();
            }
        }
        for (node, Suspect { mut error, .. }) in
            self.suspects.into_iter().filter(|(_, suspect)| !suspect.confirmed)
        {
            // A move out of turn more likely follows a missing line.
            if error.rule == Some(Rule::WrongSide) || !self.record.main_line().any(|main| main == node) {
                return Err(error);
            }
            error.cause += "; it is kept as the foul that ended the game";
            findings.warn(|| error);
        }
        self.record.trim_memory();
        findings.add(self.record)
    }

    #[inline]
    fn latest(&self) -> NodeId {
        self.ending.unwrap_or(self.cursor.node())
    }
}
