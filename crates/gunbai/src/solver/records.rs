//! A solver's answers as records.

use gunbai_core::{Outcome, Position, Reason};
use gunbai_games::{AnyGame, AnyPosition};
use gunbai_record::{Ending, Mark, NodeId};

use super::{Brinkmate, Check, Mate};
use crate::{Error, ErrorKind, Game, Move, Record, Result};

impl Mate {
    /// The book line with its variations as a record. `problem` is the game that was solved.
    ///
    /// # Errors
    /// If it is another game, so that the moves are illegal.
    pub fn record(&self, problem: &Game) -> Result<Record> {
        let mut draft = Draft::new(problem.0.position());
        let main = draft.add(&[NodeId::ROOT], self.book.as_ref().unwrap_or(&self.moves))?;
        draft.end_in_mate(&main);
        let mut lines: Vec<Vec<NodeId>> = Vec::new();
        for variation in &self.variations {
            let parent = variation.parent.map_or(Some(&main), |parent| lines.get(parent));
            let line =
                draft.add(head(parent.map_or(&[], Vec::as_slice), variation.ply)?, &variation.moves)?;
            draft.comment(line.get(variation.ply + 1), variation.comment);
            if variation.kind == "try" {
                draft.end_in_escape(&line, variation.ply);
            } else {
                draft.end_in_mate(&line);
            }
            lines.push(line);
        }
        for cook in self.alternatives.iter().filter(|other| other.is_fault || other.is_dual) {
            let is_known =
                |other: &super::Variation| other.ply == cook.ply && other.moves.first() == cook.moves.first();
            if !self.variations.iter().any(|other| other.parent.is_none() && is_known(other)) {
                let line = draft.add(head(&main, cook.ply)?, &cook.moves)?;
                draft.comment(line.get(cook.ply + 1), cook.text);
                draft.end_in_mate(&line);
            }
        }
        if self.book.is_some() && !self.variations.is_empty() && !self.complete {
            draft.comment(main.first(), "Some variations are left out.");
        }
        Ok(draft.0)
    }
}

impl Check {
    /// The line that was checked as a record, with a variation or a comment for each finding.
    ///
    /// # Errors
    /// If `line` is another game, so that the moves are illegal.
    pub fn record(&self, line: &Game) -> Result<Record> {
        let mut draft = Draft::new(line.0.start());
        let main = draft.add(&[NodeId::ROOT], &line.moves().collect::<Vec<_>>())?;
        draft.comment(main.first(), &format!("The check says: {}.", self.soundness));
        for finding in &self.findings {
            let shown = draft.add(head(&main, finding.ply)?, &finding.moves)?;
            let place = finding.square.as_ref().map_or(String::new(), |square| format!("{square}: "));
            draft.comment(shown.get(finding.ply + 1).or(shown.last()), &(place + finding.text));
        }
        Ok(draft.0)
    }
}

impl Brinkmate {
    /// The line as a record, with the last threat in a comment. `problem` is the game that was solved.
    ///
    /// # Errors
    /// If it is another game, so that the moves are illegal.
    pub fn record(&self, problem: &Game) -> Result<Record> {
        let mut draft = Draft::new(problem.0.position());
        let line = draft.add(&[NodeId::ROOT], &self.moves)?;
        if self.is_mate {
            draft.end_in_mate(&line);
        } else {
            let threat: Vec<String> = self.threat.iter().map(Move::to_string).collect();
            let threat = if threat.is_empty() {
                String::new()
            } else {
                format!(" The threat is {}.", threat.join(" "))
            };
            draft.comment(line.last(), &format!("Brinkmate.{threat}"));
        }
        Ok(draft.0)
    }
}

/// The root and the first `ply` moves of `line`.
fn head(line: &[NodeId], ply: usize) -> Result<&[NodeId]> {
    line.get(..=ply)
        .ok_or_else(|| Error::new(ErrorKind::Move, "a variation begins beyond the end of its line"))
}

/// A record under way. Its lines are given by their nodes, from the root on.
struct Draft(Record);

impl Draft {
    fn new(start: &AnyPosition) -> Draft {
        let mut record = Record::from_game(&Game(AnyGame::new(start.clone())));
        // A start that is already mate has its ending, which is for the solution to add.
        record.inner = gunbai_record::Record::new(start.clone());
        Draft(record)
    }

    fn add(&mut self, head: &[NodeId], moves: &[Move]) -> Result<Vec<NodeId>> {
        let (mut line, mut node) = (head.to_vec(), head.last().copied().unwrap_or(NodeId::ROOT));
        for mv in moves {
            let refused = |refusal| Error::new(ErrorKind::Move, format!("{mv} is illegal: {refusal}"));
            node = self.0.inner.add_move(node, mv.inner).map_err(refused)?;
            line.push(node);
        }
        Ok(line)
    }

    fn comment(&mut self, node: Option<&NodeId>, text: &str) {
        if let Some(&node) = node.filter(|_| !text.is_empty()) {
            let comment = &mut self.0.inner.notes_mut(node).comment;
            *comment += if comment.is_empty() { "" } else { "\n" };
            *comment += text;
        }
    }

    fn end_in_mate(&mut self, line: &[NodeId]) {
        let Some(&last) = line.last() else { return };
        let end = self.0.inner.position_at(last);
        let outcome = end.decided().unwrap_or(Outcome::win(!end.turn(), Reason::Checkmate));
        self.0.inner.add_ending(last, Ending::Over(outcome));
    }

    /// Ends a line whose move after `ply` is a check that fails.
    fn end_in_escape(&mut self, line: &[NodeId], ply: usize) {
        if let (Some(&check), Some(&last)) = (line.get(ply + 1), line.last()) {
            self.0.inner.notes_mut(check).mark = Some(Mark::Mistake);
            self.0.inner.add_ending(last, Ending::NoMate);
        }
    }
}
