//! A game whose moves are being read: their numbers, and where variations hang.

use gunbai_core::{Move, Position, Side, Square, excerpt};
use gunbai_games::AnyPosition;

use super::line::KifLine;
use super::moves::{Entry, Token};
use crate::builder::{Builder, Source};
use crate::findings::Findings;
use crate::notation::description::{Description, check_turn};
use crate::notation::names::Names;
use crate::notation::{NotationError, Style};
use crate::{ReadError, Warning};

/// Far more than a real record needs, and few enough to keep the time of reading linear.
const MOST_RETRACED: usize = 100_000;

pub(super) struct KifGame {
    pub builder: Builder,
    pub names: &'static Names,
    /// Whether the present line's ending is known exactly, so that its summary adds nothing.
    pub has_exact_ending: bool,
    /// Where the move before the start position ended.
    opening_target: Option<Square>,
    /// What the file's numbers add to ours, once a move has shown it.
    offset: Option<i64>,
    /// Half of a double move, with its line.
    first_step: Option<(usize, Description)>,
    /// How many moves were played again to find variations that are out of order.
    retraced: usize,
}

impl KifGame {
    pub(super) fn new(builder: Builder, names: &'static Names, opening_target: Option<Square>) -> KifGame {
        KifGame {
            builder,
            names,
            has_exact_ending: false,
            opening_target,
            offset: None,
            first_step: None,
            retraced: 0,
        }
    }

    /// The number that the file should give the next move.
    #[inline]
    pub(super) fn next_number(&self) -> i64 {
        self.builder.depth() as i64 + 1 + self.offset.unwrap_or(0)
    }

    pub(super) fn note(&mut self, line: KifLine<'_>) {
        match line {
            KifLine::Comment(text) => self.builder.remark(text),
            KifLine::Bookmark(name) => name.clone_into(&mut self.builder.notes().bookmark),
            _ => {}
        }
    }

    /// Begins a variation on the move with `number` of the line that was read last.
    pub(super) fn branch(&mut self, line: usize, number: u32) -> Result<(), ReadError> {
        self.has_exact_ending = false;
        // Moves without numbers may count from the diagram, or on from its 手数.
        let plies = i64::from(self.builder.record.start().ply());
        let counted_on = || self.depth_of(i64::from(number) - plies).filter(|_| self.offset.is_none());
        if let Some(depth) = self.depth_of(number.into()).or_else(counted_on) {
            self.builder.rewind(depth);
            return Ok(());
        }
        // Some programs list the main line's variations from the first to the last instead.
        let last = self.next_number() - 1;
        let depth = usize::try_from(i64::from(number) - 1 - self.offset.unwrap_or(0)).unwrap_or(usize::MAX);
        self.retraced = self.retraced.saturating_add(depth);
        if self.retraced <= MOST_RETRACED && self.builder.follow_main_line(depth) {
            return Ok(());
        }
        let cause =
            format!("a variation cannot begin at move {number}: the line above it ends at move {last}");
        Err(ReadError::at(line, cause))
    }

    /// How many moves of the present line come before the one that the file gives `number`.
    fn depth_of(&self, number: i64) -> Option<usize> {
        let depth = usize::try_from(number - 1 - self.offset.unwrap_or(0)).ok()?;
        (depth <= self.builder.depth()).then_some(depth)
    }

    #[inline]
    pub(super) fn take(
        &mut self,
        line: usize,
        token: &Token<'_>,
        findings: &mut Findings,
    ) -> Result<(), ReadError> {
        let source = Source { line, text: token.text };
        match (token.entry, self.first_step.take()) {
            (Entry::FirstStep(description), None) => {
                self.first_step = Some((line, description));
                return Ok(());
            }
            (Entry::SecondStep(second), Some((_, first))) => {
                let to = second.to;
                let description = Description {
                    via: Some(first.to),
                    to,
                    promotes: second.promotes.or(first.promotes),
                    ..first
                };
                self.play(source, token.number, described(&description, source), findings)?;
            }
            (_, Some((line, _))) => return Err(half_a_move(line)),
            (Entry::SecondStep(_), None) => return Err(half_a_move(line)),
            (Entry::Move(description), None) => {
                self.play(source, token.number, described(&description, source), findings)?
            }
            (Entry::Pass(side), None) => self.play(source, token.number, pass(side, source), findings)?,
            (Entry::End(meaning), None) => self.builder.end(meaning),
        }
        if let Some(time) = token.time {
            self.builder.set_time(time);
        }
        Ok(())
    }

    #[inline]
    fn play(
        &mut self,
        source: Source<'_>,
        number: Option<u32>,
        identify: impl Identify,
        findings: &mut Findings,
    ) -> Result<(), ReadError> {
        if let Some(number) =
            number.map(i64::from).filter(|&number| self.offset.is_none() || number != self.next_number())
        {
            self.renumber(source, number, &identify, findings);
        }
        if self.builder.ending().is_some_and(|ending| ending.outcome().is_some()) {
            let cause = format!(
                "{} comes after the end of the game, and is kept as a variation",
                excerpt(source.text)
            );
            findings.warn(|| Warning::at(source.line, cause));
        }
        let last_target = self.last_target();
        self.builder.play(source, |position| identify(position, last_target))
    }

    #[inline]
    fn last_target(&self) -> Option<Square> {
        self.builder.last_target().or(self.opening_target)
    }

    /// Deals with the first number, or one that does not follow on. A lower one begins a variation
    /// that lacks its heading if the move is legal there, and is a slip otherwise.
    #[cold]
    fn renumber(
        &mut self,
        source: Source<'_>,
        number: i64,
        identify: &impl Identify,
        findings: &mut Findings,
    ) {
        let expected = self.next_number();
        if self.offset.is_none() {
            self.offset = Some(number - expected);
            if number == expected || !crate::starts::is_usual(self.builder.record.start()) {
                return;
            }
        } else if let Some(depth) = self.depth_of(number) {
            let (mut position, last_target) = self.builder.peek(depth);
            if identify(&position, last_target).is_ok_and(|mv| position.play(mv).is_ok()) {
                self.builder.rewind(depth);
                return findings.warn(|| {
                    Warning::at(source.line, format!("move {number} comes again, and is kept as a variation"))
                });
            }
        }
        findings.warn(|| Warning::at(source.line, format!("move {expected} has the number {number}")));
    }

    pub(super) fn finish(self, findings: &mut Findings) -> Result<(), ReadError> {
        self.first_step.map_or(Ok(()), |(line, _)| Err(half_a_move(line)))?;
        self.builder.finish(findings)
    }
}

/// Finds a move in a position, given where the last one ended.
trait Identify: Fn(&AnyPosition, Option<Square>) -> Result<Move, NotationError> {}

impl<F: Fn(&AnyPosition, Option<Square>) -> Result<Move, NotationError>> Identify for F {}

#[inline]
fn described(description: &Description, source: Source<'_>) -> impl Identify {
    move |position: &AnyPosition, last_target| {
        description.identify(position, last_target, source.text, Style::Japanese)
    }
}

fn pass(side: Option<Side>, source: Source<'_>) -> impl Identify {
    move |position: &AnyPosition, _| {
        check_turn(position, side)
            .map(|()| Move::Pass)
            .map_err(|refusal| NotationError::illegal(source.text, refusal))
    }
}

fn half_a_move(line: usize) -> ReadError {
    ReadError::at(line, "a double move needs both its lines, 一歩目 and then 二歩目")
}
