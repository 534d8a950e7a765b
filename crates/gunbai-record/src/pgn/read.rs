//! Reading the PGN-style text.

use std::collections::HashMap;
use std::time::Duration;

use gunbai_core::{Outcome, Reason, excerpt};
use gunbai_games::Variant;

use super::lexer::{Lexer, Token, take_string, take_tag, take_until, unescape};
use super::{OWN_TAGS, VERSION, winner};
use crate::builder::{Builder, Place, Source};
use crate::ending::Meaning;
use crate::evidence::Evidence;
use crate::findings::Findings;
use crate::text::{parse_seconds, take_number, trim};
use crate::{Ending, Eval, Field, Headers, Mark, ReadError, kakinoki, notation};

/// Makes a game from the definition that a record carries, or says why not.
pub type Define<'a> = dyn FnMut(&str) -> Result<Variant, String> + 'a;

/// What `line` says for this format.
pub(crate) fn evidence(line: &str) -> Evidence {
    match take_tag(line) {
        Some((Token::Tag { name, .. }, _)) if OWN_TAGS.contains(&name.as_str()) => Evidence::Strong,
        Some(_) => Evidence::Weak,
        None if begins_with_move(line) => Evidence::Strong,
        None => Evidence::None,
    }
}

/// Whether `line` begins as `1. P-7f` does.
fn begins_with_move(line: &str) -> bool {
    let word =
        line.strip_prefix("1.").and_then(|rest| rest.trim_start_matches('.').split_whitespace().next());
    word.is_some_and(is_like_move)
}

fn is_like_move(word: &str) -> bool {
    let has = |test: fn(&u8) -> bool| word.as_bytes().iter().any(test);
    word.len() < 20 && word.is_ascii() && has(u8::is_ascii_alphabetic) && has(u8::is_ascii_digit)
}

pub(crate) fn read(
    text: &str,
    variants: &[Variant],
    mut define: Option<&mut Define<'_>>,
    findings: &mut Findings,
) -> Result<(), ReadError> {
    let define = &mut |text: &str| match &mut define {
        Some(define) => define(text),
        None => Variant::from_definition(text).map_err(|error| error.to_string()),
    };
    let mut lexer = Lexer::new(text);
    let mut tags = Tags::default();
    let mut game: Option<PgnGame> = None;
    skip_prose(&mut lexer, findings);
    while let Some((line, token)) = lexer.next()? {
        if let Token::Tag { name, is_quoted, value } = token {
            game.take().map_or(Ok(()), |game| game.finish(None, findings))?;
            tags.add(line, name, is_quoted, value)?;
            continue;
        }
        let mut open =
            game.take().map_or_else(|| std::mem::take(&mut tags).open(variants, define, findings), Ok)?;
        match token {
            Token::Word(score) if (score == "*" || winner(score).is_some()) && open.returns.is_empty() => {
                open.finish(Some(score), findings)?;
                skip_prose(&mut lexer, findings);
            }
            token => {
                open.take(line, token)?;
                game = Some(open);
            }
        }
    }
    if game.is_none() && !(tags.own.is_empty() && tags.headers.is_empty()) {
        game = Some(tags.open(variants, define, findings)?);
    }
    game.map_or(Ok(()), |game| game.finish(None, findings))
}

/// Skips the titles and the like that stand between games.
fn skip_prose(lexer: &mut Lexer<'_>, findings: &mut Findings) {
    while let (line, text) = lexer.peek_line()
        && !text.is_empty()
        && evidence(text) == Evidence::None
    {
        if text.starts_with('[') && text.contains('"') {
            return;
        }
        if kakinoki::mentions_move(text)
            || text.split_whitespace().any(|word| is_like_move(word) && word.contains(['-', '>']))
        {
            findings.skip(line, text);
        }
        lexer.skip_line();
    }
}

#[derive(Default)]
struct Tags {
    headers: Headers,
    /// The format's own tags, each with its line.
    own: HashMap<String, (usize, String)>,
}

impl Tags {
    fn add(&mut self, line: usize, name: String, is_quoted: bool, value: String) -> Result<(), ReadError> {
        if is_quoted || !OWN_TAGS.contains(&name.as_str()) {
            self.headers.push(Field::named(&name), value);
        } else if name == "Gunbai" && !value.parse().is_ok_and(|version: u32| version <= VERSION) {
            let cause = format!(
                "the record has format version {}, but this Gunbai reads only up to {VERSION}; install a newer one",
                excerpt(&value)
            );
            return Err(ReadError::at(line, cause));
        } else {
            self.own.insert(name, (line, value));
        }
        Ok(())
    }

    fn variant(&self, variants: &[Variant], define: &mut Define<'_>) -> Result<Variant, ReadError> {
        if let Some((line, definition)) = self.own.get("Definition") {
            let faulty = |error| ReadError::at(*line, format!("the record's rules cannot be read: {error}"));
            return define(definition).map_err(faulty);
        }
        let Some((line, name)) = self.own.get("Variant") else {
            return Ok(variants.first().copied().unwrap_or(Variant::SHOGI));
        };
        let given = variants.iter().copied().find(|variant| variant.name() == name);
        Variant::named(name).or_else(|error| given.ok_or(error)).map_err(|error| ReadError::at(*line, error))
    }

    fn open(
        mut self,
        variants: &[Variant],
        define: &mut Define<'_>,
        findings: &Findings,
    ) -> Result<PgnGame, ReadError> {
        let variant = self.variant(variants, define)?;
        let start = match ["Position", "SFEN", "FEN"].into_iter().find_map(|name| self.own.get(name)) {
            Some((line, text)) => {
                variant.parse_position(text).map_err(|error| ReadError::at(*line, error))?
            }
            None => variant.start(),
        };
        let mut builder = Builder::new(start, findings);
        builder.record.headers = self.headers;
        let [result, termination] =
            ["Result", "Termination"].map(|name| self.own.remove(name).unwrap_or_default().1);
        Ok(PgnGame { builder, returns: Vec::new(), early_comments: None, result, termination })
    }
}

struct PgnGame {
    builder: Builder,
    /// Where each open variation goes back to, and the line on which it began.
    returns: Vec<(Place, usize)>,
    /// The comments before a variation's first move, while that move has not come.
    early_comments: Option<Vec<String>>,
    result: String,
    termination: String,
}

impl PgnGame {
    fn take(&mut self, line: usize, token: Token<'_>) -> Result<(), ReadError> {
        match token {
            Token::Comment(text) => match &mut self.early_comments {
                Some(comments) => comments.push(text.to_owned()),
                None => self.comment(text),
            },
            Token::Open => {
                let depth = self.builder.fork_depth().filter(|_| self.early_comments.is_none());
                let depth = depth.ok_or_else(|| {
                    ReadError::at(line, "a variation must follow the move that it replaces")
                })?;
                self.returns.push((self.builder.place(), line));
                self.builder.rewind(depth);
                self.early_comments = Some(Vec::new());
            }
            Token::Close => {
                let (place, _) =
                    self.returns.pop().ok_or_else(|| ReadError::at(line, "`)` closes no variation"))?;
                self.builder.resume(place);
                self.settle();
            }
            Token::Ending(text) => {
                let (name, score) = trim(text).split_once(' ').unwrap_or((trim(text), "*"));
                let ending = Ending::from_name(name, winner(trim(score)).flatten());
                let ending = ending
                    .ok_or_else(|| ReadError::at(line, format!("`{}` is not an ending", excerpt(text))))?;
                self.builder.end(Meaning::Fixed(ending));
                self.settle();
            }
            Token::Word(word) => self.word(line, word)?,
            Token::Tag { .. } => {}
        }
        Ok(())
    }

    fn word(&mut self, line: usize, word: &str) -> Result<(), ReadError> {
        if let Some((glyph, _)) = word.strip_prefix('$').and_then(take_number) {
            if let Some(&mark) = Mark::ALL.get((glyph as usize).wrapping_sub(1)) {
                self.builder.notes().mark = Some(mark);
            }
            return Ok(());
        }
        let word = take_number(word)
            .filter(|(_, rest)| rest.is_empty() || rest.starts_with(['.', '…']))
            .map_or(word, |(_, rest)| rest);
        let word = word.trim_start_matches(['.', '…']);
        let text = word.trim_end_matches(['!', '?']);
        if !text.is_empty() && text != "*" && winner(text).is_none() {
            let last_target = self.builder.last_target();
            self.builder
                .play(Source { line, text }, |position| notation::identify(position, text, last_target))?;
            self.settle();
        }
        if let Some(mark) = Mark::ALL.into_iter().find(|mark| mark.symbol() == &word[text.len()..]) {
            self.builder.notes().mark = Some(mark);
        }
        Ok(())
    }

    /// Gives the comments that came before a variation's first move to that move.
    fn settle(&mut self) {
        self.early_comments.take().into_iter().flatten().for_each(|text| self.comment(&text));
    }

    /// Takes the commands such as `[%eval 0.35]` out of a comment, and keeps the rest.
    fn comment(&mut self, text: &str) {
        let (mut kept, mut rest) = (String::new(), text);
        let mut has_commands = false;
        while let Some((before, after)) = take_until(rest, '[') {
            kept += before;
            rest = match after.strip_prefix('%').and_then(|command| self.command(command)) {
                Some(rest) => {
                    has_commands = true;
                    rest
                }
                None => {
                    kept.push('[');
                    after
                }
            };
        }
        kept += rest;
        let kept = if has_commands { kept.trim() } else { &kept };
        if !kept.is_empty() {
            self.builder.comment(&unescape(kept));
        }
    }

    /// Obeys the command at the start of `text`, and returns what follows its bracket.
    fn command<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        if let Some(quoted) = text.strip_prefix("bookmark ") {
            let (name, rest) = take_string(quoted)?;
            return rest.strip_prefix(']').inspect(|_| self.builder.notes().bookmark = name);
        }
        let (name, value) =
            ["emt ", "eval "].into_iter().find_map(|name| Some((name, text.strip_prefix(name)?)))?;
        let (value, rest) =
            value.split_at(value.find(|letter: char| !letter.is_ascii_digit() && !"#+-.:".contains(letter))?);
        let rest = rest.strip_prefix(']')?;
        if name == "emt " {
            self.builder.set_time(elapsed(value)?);
        } else {
            self.builder.notes().evaluation = Some(evaluation(value)?);
        }
        Some(rest)
    }

    fn finish(mut self, score: Option<&str>, findings: &mut Findings) -> Result<(), ReadError> {
        if let Some(&(_, line)) = self.returns.last() {
            return Err(ReadError::at(line, "a variation is never closed"));
        }
        if self.builder.ending().is_none() {
            let winner = score.and_then(winner).or_else(|| winner(&self.result));
            let named = Ending::from_name(&self.termination, winner.flatten())
                .filter(|ending| ending.outcome().is_some() == winner.is_some());
            let implied = || {
                let winner = winner?;
                let on_board =
                    self.builder.record.game().outcome().filter(|outcome| outcome.winner == winner);
                let reason = if winner.is_some() { Reason::Resignation } else { Reason::Agreement };
                Some(Ending::Over(on_board.unwrap_or(Outcome { winner, reason })))
            };
            if let Some(ending) = named.or_else(implied) {
                self.builder.end(Meaning::Fixed(ending));
            }
        }
        self.builder.finish(findings)
    }
}

/// `0:01:05.25`
fn elapsed(text: &str) -> Option<Duration> {
    let (whole, seconds) = text.rsplit_once(':')?;
    let minutes = whole
        .split(':')
        .try_fold(0u64, |minutes, part| minutes.checked_mul(60)?.checked_add(part.parse().ok()?))?;
    Duration::from_secs(minutes.checked_mul(60)?).checked_add(parse_seconds(seconds)?)
}

/// Pawns, or `#` and the plies to mate.
fn evaluation(text: &str) -> Option<Eval> {
    match text.strip_prefix('#') {
        Some(plies) => plies.parse().ok().map(Eval::Mate),
        None => text.parse::<f64>().ok().map(|pawns| Eval::Centipawns((pawns * 100.0).round() as i32)),
    }
}
