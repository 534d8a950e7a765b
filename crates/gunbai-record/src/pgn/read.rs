//! Reading the PGN-style text.

use std::cell::LazyCell;
use std::time::Duration;

use gunbai_core::{Outcome, Position, Reason, Side, excerpt};
use gunbai_games::Variant;

use super::chess::ChessMove;
use super::lexer::{Lexer, Token, seems_unclosed, take_string, take_tag, take_until, unescape};
use super::tags::{Define, Tags};
use super::{OWN_TAGS, psn, winner};
use crate::builder::{Builder, Place, Source};
use crate::ending::Meaning;
use crate::evidence::Evidence;
use crate::findings::Findings;
use crate::text::{parse_seconds, take_number, trim};
use crate::{Ending, Eval, Mark, ReadError, Warning, kakinoki, notation};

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
    // Fairy-Stockfish writes a promotion as `=H`, and keeps `+` for check.
    let marks_checks = LazyCell::new(|| {
        let promotes = |at: usize| {
            at > 0
                && text.as_bytes()[at - 1].is_ascii_digit()
                && text[at + 1..].starts_with(char::is_uppercase)
        };
        text.contains("pychess")
            || text.contains("PyChess")
            || memchr::memchr_iter(b'=', text.as_bytes()).any(promotes)
    });
    let mut open = |mut tags: Tags, findings: &Findings| {
        let builder = Builder::new(tags.start(variants, define)?, findings);
        let marks_checks = !tags.is_ours() && *marks_checks;
        Ok(PgnGame {
            builder,
            tags,
            returns: Vec::new(),
            early_comments: None,
            has_branched: false,
            has_last_word: false,
            marks_checks,
        })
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
        let mut current = game.take().map_or_else(|| open(std::mem::take(&mut tags), findings), Ok)?;
        let score = match token {
            Token::Word(score) => Some(score).filter(|&score| score == "*" || winner(score).is_some()),
            Token::Verdict(text) => {
                if let Some(meaning) = psn::meaning(text).filter(|_| current.builder.ending().is_none()) {
                    current.end_by_word(meaning);
                }
                psn::score(text, current.tags.white())
            }
            _ => None,
        };
        if score.is_some() && current.returns.is_empty() {
            current.finish(score, findings)?;
            skip_prose(&mut lexer, findings);
        } else {
            current.take(line, token, findings)?;
            game = Some(current);
        }
    }
    if game.is_none() && !tags.is_empty() {
        game = Some(open(tags, findings)?);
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

struct PgnGame {
    builder: Builder,
    tags: Tags,
    /// Where each open variation goes back to, and the line on which it began.
    returns: Vec<(Place, usize)>,
    /// The comments before a variation's first move, while that move has not come.
    early_comments: Option<Vec<String>>,
    /// Whether PSN's `Variation:6` has left the main line for good.
    has_branched: bool,
    /// Whether a word of PSN ended the main line, which does not always tell who won.
    has_last_word: bool,
    /// Whether a `+` after chess coordinates is known to mean check.
    marks_checks: bool,
}

impl PgnGame {
    fn take(&mut self, line: usize, token: Token<'_>, findings: &mut Findings) -> Result<(), ReadError> {
        match token {
            Token::Comment(text) => {
                if seems_unclosed(text) {
                    let cause =
                        "a comment runs into the next `{`, so it may lack its `}` and have swallowed moves";
                    findings.doubt(|| Warning::at(line, cause));
                }
                self.note(text);
            }
            Token::LineComment(text) => self.note(text),
            Token::Time(time) => self.builder.set_time(time),
            Token::Verdict(text) if psn::meaning(text).is_some() => {}
            Token::Verdict(text) => findings.skip(line, text),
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
            Token::Word(word) => self.word(line, word, findings)?,
            Token::Tag { .. } => {}
        }
        Ok(())
    }

    fn note(&mut self, text: &str) {
        match &mut self.early_comments {
            Some(comments) => comments.push(text.to_owned()),
            None => self.comment(text),
        }
    }

    fn word(&mut self, line: usize, word: &str, findings: &mut Findings) -> Result<(), ReadError> {
        if let Some((number, "")) = word.strip_prefix("Variation:").and_then(take_number) {
            return self.branch(line, number);
        }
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
        if let Some(meaning) = psn::meaning(text) {
            self.end_by_word(meaning);
        } else if !text.is_empty() && text != "*" && winner(text).is_none() {
            self.play(Source { line, text }, findings)?;
            self.settle();
        }
        if let Some(mark) = Mark::ALL.into_iter().find(|mark| mark.symbol() == &word[text.len()..]) {
            self.builder.notes().mark = Some(mark);
        }
        Ok(())
    }

    fn end_by_word(&mut self, meaning: Meaning) {
        self.has_last_word |= self.returns.is_empty() && !self.has_branched;
        self.builder.end(meaning);
        self.settle();
    }

    fn play(&mut self, source: Source<'_>, findings: &mut Findings) -> Result<(), ReadError> {
        let Some(chess) = ChessMove::scan(self.builder.position().spec(), source.text) else {
            let last_target = self.builder.last_target();
            return self
                .builder
                .play(source, |position| notation::identify(position, source.text, last_target));
        };
        self.tags.white_moves_first = true;
        self.builder.play(source, |position| {
            let (mv, is_doubtful) = chess.identify(position, source.text, self.marks_checks)?;
            self.marks_checks |= chess.marks_check(mv);
            if is_doubtful {
                let cause =
                    format!("{} is read as a promotion, though its `+` may mean only check", source.text);
                findings.doubt(|| Warning::at(source.line, cause));
            }
            Ok(mv)
        })
    }

    /// Begins a variation on the move with `number` of the line that was read last.
    fn branch(&mut self, line: usize, number: u32) -> Result<(), ReadError> {
        let depth = (number as usize)
            .checked_sub(1)
            .filter(|&depth| depth <= self.builder.depth() && self.returns.is_empty());
        let depth =
            depth.ok_or_else(|| ReadError::at(line, format!("a variation cannot begin at move {number}")))?;
        if !self.has_branched {
            self.conclude(None);
        }
        self.has_branched = true;
        self.builder.rewind(depth);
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
        if let Some(quoted) = text.strip_prefix("review ") {
            let (review, rest) = take_string(quoted)?;
            return rest.strip_prefix(']').inspect(|_| self.builder.notes().review = review);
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
        if !self.has_branched {
            self.conclude(score);
        } else if self.builder.record.ending().is_none() {
            self.builder.follow_main_line(usize::MAX);
            self.conclude(score);
        }
        self.builder.record.headers = self.tags.into_headers();
        self.builder.finish(findings)
    }

    /// Ends the main line, at whose end the builder stands, as the score and the tags say.
    fn conclude(&mut self, score: Option<&str>) {
        let winner = score.and_then(winner).or_else(|| winner(self.tags.result()));
        if self.has_last_word {
            return self.settle_last_word(winner);
        } else if self.builder.ending().is_some() {
            return;
        }
        let named = self
            .tags
            .termination(winner.flatten())
            .filter(|ending| ending.outcome().is_some() == winner.is_some());
        let implied = || {
            let winner = winner?;
            let on_board = self.builder.record.game().outcome().filter(|outcome| outcome.winner == winner);
            let reason = if winner.is_some() { Reason::Resignation } else { Reason::Agreement };
            Some(Ending::Over(on_board.unwrap_or(Outcome { winner, reason })))
        };
        if let Some(ending) = named.or_else(implied) {
            self.builder.end(Meaning::Fixed(ending));
        }
    }

    /// PSN has one word for an impasse and a declaration, and one for any repetition, so the board
    /// tells which it was. A stated `winner` outranks both.
    fn settle_last_word(&mut self, winner: Option<Option<Side>>) {
        let Some(Ending::Over(said)) = self.builder.ending() else { return };
        let game = self.builder.record.game_at(self.builder.last_move());
        let on_board = match said.reason {
            Reason::Impasse => game.declaration(),
            Reason::Repetition => game.outcome().filter(|outcome| outcome.reason == Reason::PerpetualCheck),
            _ => None,
        };
        let outcome =
            on_board.filter(|outcome| winner.is_none_or(|winner| winner == outcome.winner)).unwrap_or(said);
        self.builder.restate(Ending::Over(Outcome { winner: winner.unwrap_or(outcome.winner), ..outcome }));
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
