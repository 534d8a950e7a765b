//! Reading KIF, KI2 and BOD.

use gunbai_core::Position;
use gunbai_games::Variant;

use super::collapsed::{LOST_BREAKS, hides_move, is_collapsed, unfold};
use super::endings::{summary, take_word};
use super::fast_path;
use super::game::KifGame;
use super::line::{KifLine, classify};
use super::moves::{
    after_target, begins_like_move, may_begin_move, mentions_move, skip_filler, take_move_number, take_token,
    unnumbered,
};
use super::preamble::Preamble;
use crate::builder::Builder;
use crate::findings::Findings;
use crate::notation::NotationError;
use crate::notation::description::Description;
use crate::notation::names::Names;
use crate::text::numbered_lines;
use crate::{Ending, Field, Format, ReadError, Warning};

/// Reads every game of `text`, and tells which of the formats it was.
pub(crate) fn read(text: &str, is_shift_jis: bool, findings: &mut Findings) -> Result<Format, ReadError> {
    let mut reader = KifReader {
        findings,
        preamble: Preamble::default(),
        game: None,
        numbered: None,
        has_diagram: false,
        is_unfolding: false,
    };
    for (number, line) in numbered_lines(text) {
        reader.line(number, line)?;
    }
    reader.finish()?;
    Ok(match (reader.numbered, is_shift_jis) {
        (None, _) if reader.has_diagram => Format::Bod,
        (Some(false), true) => Format::Ki2,
        (Some(false), false) => Format::Ki2u,
        (_, true) => Format::Kif,
        (_, false) => Format::Kifu,
    })
}

struct KifReader<'a, 'f> {
    findings: &'f mut Findings,
    /// The lines above the first move. Once a game is open, those that may begin the next one.
    preamble: Preamble<'a>,
    game: Option<KifGame>,
    /// Whether the file's first move had a number.
    numbered: Option<bool>,
    has_diagram: bool,
    /// Whether the lines come from one that had lost its breaks.
    is_unfolding: bool,
}

impl<'a> KifReader<'a, '_> {
    fn line(&mut self, number: usize, text: &'a str) -> Result<(), ReadError> {
        if let Some(game) = self.game.as_mut().filter(|_| !self.preamble.is_used) {
            if let Some(comment) = text.strip_prefix('*') {
                game.builder.remark(comment);
                return Ok(());
            } else if let Some(token) = fast_path::token(game.names, text) {
                return game.take(number, &token, self.findings);
            }
        }
        if may_begin_move(text) && self.moves(number, text)? {
            return Ok(());
        }
        if !self.is_unfolding && is_collapsed(text) {
            return self.collapsed(number, text);
        }
        let line = classify(text);
        let is_between_games = self.preamble.announces_game;
        match (line, &mut self.game) {
            (KifLine::Ignored, _) => {}
            (KifLine::Comment(_) | KifLine::Bookmark(_), Some(game)) if !is_between_games => game.note(line),
            (KifLine::Variation(ply), Some(game)) => game.branch(number, ply)?,
            (KifLine::Variation(_), None) => {}
            (KifLine::Summary(_), Some(game)) if game.has_exact_ending && !is_between_games => {
                game.has_exact_ending = false
            }
            (KifLine::Summary(rest), _) => self.summary(number, rest)?,
            (KifLine::ExactEnding(rest), _) => self.exact_ending(rest)?,
            (KifLine::Unknown, _) => self.unknown(number, text)?,
            _ => {
                if self.preamble.is_full_before(line) {
                    self.open(None, "")?;
                }
                self.preamble.add(number, line);
            }
        }
        Ok(())
    }

    #[cold]
    fn collapsed(&mut self, number: usize, text: &'a str) -> Result<(), ReadError> {
        let lines = unfold(text).ok_or_else(|| {
            ReadError::at(number, format!("{LOST_BREAKS}, and cannot be read without them"))
        })?;
        self.findings.doubt(|| {
            Warning::at(number, format!("{LOST_BREAKS}; its headers and comments may have run together"))
        });
        self.is_unfolding = true;
        lines.into_iter().try_for_each(|line| self.line(number, line))?;
        self.is_unfolding = false;
        Ok(())
    }

    /// Reads `text` if it begins with a move.
    #[inline]
    fn moves(&mut self, line: usize, text: &'a str) -> Result<bool, ReadError> {
        let names = match &self.game {
            Some(game) if !self.preamble.announces_game => game.names,
            _ => Names::of(self.preamble.variant(text).spec()),
        };
        let Some((mut token, mut rest)) = take_token(names, text) else { return Ok(false) };
        let mut next = skip_filler(rest);
        let is_glued = |next: &str| {
            take_token(names, next).is_none() && !next.starts_with("まで") && !begins_like_move(next)
        };
        if token.number.is_none() && !next.is_empty() && next.len() == rest.len() && is_glued(next) {
            // A sentence that begins with a move, such as ▲７六歩は普通の手.
            return Ok(false);
        }
        if self.game.is_none() || self.preamble.is_used {
            self.open(token.entry.description(), text)?;
            self.numbered.get_or_insert(token.number.is_some());
        }
        while let Some(game) = &mut self.game {
            game.take(line, &token, self.findings)?;
            if next.is_empty() {
                return Ok(true);
            }
            let Some(found) = take_token(names, next) else { break };
            (token, rest) = found;
            next = skip_filler(rest);
        }
        self.leftover(line, next, next.len() == rest.len()).map(|()| true)
    }

    /// Deals with what follows a line's last move. `is_glued` tells that nothing parts the two.
    fn leftover(&mut self, line: usize, text: &'a str, is_glued: bool) -> Result<(), ReadError> {
        let next = self.game.as_ref().map_or(1, KifGame::next_number);
        let goes_on = text.contains("変化：") && !text.starts_with(['*', '＊']) || hides_move(text, next);
        if goes_on && !self.is_unfolding && text.starts_with(['*', '＊', '&', 'ま', '変']) {
            self.collapsed(line, text)?;
        } else if let Some(rest) = text.strip_prefix("まで") {
            self.summary(line, rest)?;
        } else if let (Some(comment), Some(game)) = (text.strip_prefix(['*', '＊']), &mut self.game) {
            game.builder.remark(comment);
        } else if begins_like_move(unnumbered(text))
            || (is_glued && !text.starts_with('#') && !text.starts_with(['(', '（']))
        {
            return Err(not_a_move(line, text));
        } else if let (Some((meaning, "")), Some(game)) = (take_word(text), &mut self.game) {
            game.builder.end(meaning);
        } else if !text.starts_with('#') {
            self.findings.skip(line, text);
        }
        Ok(())
    }

    fn summary(&mut self, line: usize, text: &str) -> Result<(), ReadError> {
        let Some(summary) = summary(text) else {
            if mentions_move(text) {
                self.findings.skip(line, text);
            }
            return Ok(());
        };
        if self.game.is_none() || self.preamble.announces_game {
            self.open(None, "")?;
        }
        let Some(KifGame { builder, .. }) = &mut self.game else { return Ok(()) };
        let stated = summary.meaning.ending(builder.position().turn());
        match builder.ending() {
            None => builder.end(summary.meaning),
            Some(Ending::Interrupted) => builder.restate(stated),
            // The numbered word comes first, and the summary may only say more exactly why.
            Some(ending @ Ending::Over(_))
                if summary.gives_reason
                    && stated.outcome().is_some()
                    && stated.winner() == ending.winner() =>
            {
                builder.restate(stated);
            }
            Some(_) => {}
        }
        Ok(())
    }

    fn exact_ending(&mut self, text: &str) -> Result<(), ReadError> {
        let Some(summary) = summary(text) else { return Ok(()) };
        if self.game.is_none() || self.preamble.announces_game {
            self.open(None, "")?;
        }
        if let Some(game) = &mut self.game {
            game.builder.restate(summary.meaning.ending(game.builder.position().turn()));
            game.has_exact_ending = true;
        }
        Ok(())
    }

    fn unknown(&mut self, line: usize, text: &str) -> Result<(), ReadError> {
        let (number, rest) = (take_move_number(text).map(|(number, _)| i64::from(number)), unnumbered(text));
        let names = self.game.as_ref().map_or_else(|| Names::of(Variant::SHOGI.spec()), |game| game.names);
        let is_sentence = number.is_none() && take_token(names, text).is_some();
        let next_number =
            if self.preamble.announces_game { Some(1) } else { self.game.as_ref().map(KifGame::next_number) };
        let follows_on = number.is_some() && number == next_number;
        if (begins_like_move(rest) && !is_sentence) || (follows_on && after_target(rest).is_some()) {
            return Err(not_a_move(line, rest));
        }
        if let (Some((meaning, "")), Some(game)) = (take_word(text), &mut self.game) {
            if game.builder.ending().is_none() {
                game.builder.end(meaning);
            }
        } else if follows_on || mentions_move(text) {
            self.findings.skip(line, text);
        }
        Ok(())
    }

    /// Makes sure that a game is open: the present one if the preamble only interrupts it.
    fn open(&mut self, first_move: Option<&Description>, moves: &str) -> Result<(), ReadError> {
        let preamble = std::mem::take(&mut self.preamble);
        self.has_diagram |= preamble.has_diagram();
        let variant = preamble.variant(moves);
        let start = preamble.position(variant, first_move);
        let goes_on = |game: &KifGame| {
            let board = |position: &gunbai_games::AnyPosition| position.setup().board;
            let shows_present =
                start.as_ref().is_ok_and(|start| board(start) == board(game.builder.position()));
            let names_players =
                [Field::First, Field::Start].iter().any(|field| preamble.headers.get(field).is_some());
            let has_ended = game.builder.ending().is_some();
            if preamble.has_diagram() {
                shows_present && game.builder.depth() > 0 && (!has_ended || first_move.is_none())
            } else {
                !(preamble.announces_game || (names_players && has_ended && !moves.is_empty()))
            }
        };
        let mut game = match self.game.take() {
            Some(game) if goes_on(&game) => game,
            finished => {
                finished.map_or(Ok(()), |game| game.finish(self.findings))?;
                let names = Names::of(variant.spec());
                KifGame::new(Builder::new(start?, self.findings), names, preamble.last_target(names))
            }
        };
        game.builder.record.headers.append(preamble.headers);
        preamble.notes.into_iter().for_each(|line| game.note(line));
        self.game = Some(game);
        Ok(())
    }

    fn finish(&mut self) -> Result<(), ReadError> {
        if self.game.is_none() && self.preamble.hides_moves() {
            return Err(ReadError::new(format!("the only moves stand in a header; {LOST_BREAKS}")));
        }
        if self.preamble.is_used || self.game.is_none() {
            // Headers below the last move are no game of their own.
            self.preamble.announces_game = false;
            self.open(None, "")?;
        }
        self.game.take().map_or(Ok(()), |game| game.finish(self.findings))
    }
}

fn not_a_move(line: usize, text: &str) -> ReadError {
    let cause = "expected a square, a piece and its details, as in ７六歩(77) or ▲５八金右";
    ReadError::at(line, NotationError::malformed(text, cause))
}
