//! Reading CSA.

use gunbai_core::{Move, Outcome, Piece, Position, Reason, Setup, Side, Square, excerpt};
use gunbai_games::{AnyPosition, Variant};

use super::endings::{Announcement, Verdict, announcement, exact_ending, meaning, summary};
use crate::builder::{Builder, Source};
use crate::ending::Meaning;
use crate::evidence::Evidence;
use crate::findings::Findings;
use crate::notation::csa::{identify, is_move, kind_of, side_of, square_of};
use crate::text::{numbered_lines, parse_seconds, trim};
use crate::{Ending, Field, Headers, ReadError, Warning, starts};

/// What `line` says for this format.
pub(crate) fn evidence(line: &str) -> Evidence {
    let statement = split_statement(line).map_or(line, |(first, _)| first);
    if is_move(statement)
        || is_position(statement)
        || is_version(statement)
        || line.starts_with("'CSA encoding=")
    {
        Evidence::Strong
    } else if line.starts_with("N+") || line.starts_with("N-") {
        Evidence::Weak
    } else {
        Evidence::None
    }
}

fn is_version(text: &str) -> bool {
    matches!(text.as_bytes(), [b'V', b'1'..=b'9'] | [b'V', b'1'..=b'9', b'.', b'0'..=b'9'])
}

fn is_position(text: &str) -> bool {
    match text.as_bytes() {
        [b'P', b'I' | b'+' | b'-'] | [b'P', b'I' | b'+' | b'-', b'0'..=b'9', b'0'..=b'9', ..] => true,
        [b'P', b'1'..=b'9', rest @ ..] => matches!(rest.trim_ascii_start(), [b'*' | b'+' | b'-', ..]),
        _ => false,
    }
}

pub(crate) fn read(text: &str, findings: &mut Findings) -> Result<(), ReadError> {
    let mut reader = CsaReader { findings, preamble: Preamble::default(), game: None, announced: None };
    for (number, mut line) in numbered_lines(text) {
        while let Some((statement, rest)) = split_statement(line) {
            reader.statement(number, statement)?;
            line = rest;
        }
        reader.statement(number, line)?;
    }
    reader.finish()
}

/// The first statement of a line that has more, and the rest. A comma parts them, and in pasted text
/// a space after a move does. Comments and headers run to the end of the line.
#[inline]
fn split_statement(line: &str) -> Option<(&str, &str)> {
    const MOVE: usize = "+7776FU".len();
    let end = match line.as_bytes() {
        [b'\'' | b'N' | b'$', ..] => return None,
        [_, _, _, _, _, _, _, b' ' | b'\t', ..] if is_move(&line[..MOVE]) => MOVE,
        bytes => bytes.iter().position(|&byte| byte == b',')?,
    };
    Some((trim(&line[..end]), trim(&line[end + 1..])))
}

/// What comes before a game's first move.
#[derive(Default)]
struct Preamble<'a> {
    headers: Headers,
    comments: Vec<&'a str>,
    /// The lines that give the position, with their numbers.
    position: Vec<(usize, &'a str)>,
    turn: Option<Side>,
}

struct CsaReader<'a, 'f> {
    findings: &'f mut Findings,
    preamble: Preamble<'a>,
    game: Option<Builder>,
    /// The reason that a server gave for the end of the open game.
    announced: Option<Reason>,
}

impl<'a> CsaReader<'a, '_> {
    #[inline]
    fn statement(&mut self, line: usize, text: &'a str) -> Result<(), ReadError> {
        match text.as_bytes() {
            [sign @ (b'+' | b'-'), b'0'..=b'9', ..]
                if self.game.is_some() || is_move(text) || text.len() < 9 =>
            {
                self.game(side_of(*sign))?
                    .play(Source { line, text }, |position| identify(position, text))?;
            }
            [b'T', b'0'..=b'9', ..] if self.game.is_some() => {
                match (parse_seconds(&text[1..]), &mut self.game) {
                    (Some(time), Some(game)) => game.set_time(time),
                    _ => self.findings.warn(|| {
                        Warning::at(line, format!("skipped `{}`, which is not a time", excerpt(text)))
                    }),
                }
            }
            _ => self.rare_statement(line, text)?,
        }
        Ok(())
    }

    fn rare_statement(&mut self, line: usize, text: &'a str) -> Result<(), ReadError> {
        match *text.as_bytes() {
            [b'\'', ..] => self.comment(line, &text[1..])?,
            [b'#', b'A'..=b'Z', ..] if self.has_begun() => self.announce(line, &text[1..])?,
            _ if matches!(text, "%PASS" | "+PASS" | "-PASS") => {
                self.game(None)?.play(Source { line, text }, |_| Ok(Move::Pass))?
            }
            [sign @ (b'+' | b'-')] if self.game.is_none() => self.preamble.turn = side_of(sign),
            [b'%', b'A'..=b'Z' | b'+' | b'-', ..] => {
                if meaning(&text[1..]).is_none() {
                    self.findings.warn(|| {
                        Warning::at(
                            line,
                            format!("the ending `{}` is read as an interruption", excerpt(text)),
                        )
                    });
                }
                self.game(None)?.end(meaning(&text[1..]).unwrap_or(Meaning::Fixed(Ending::Interrupted)));
            }
            [b'/'] => self.finish()?,
            [b'N', b'+' | b'-', ..] => {
                self.finish_if_playing()?;
                self.preamble.headers.push(Field::named(&text[..2]), trim(&text[2..]));
            }
            [b'$', ..] if text.contains(':') => self.header(&text[1..]),
            _ if is_version(text) => self.finish_if_playing()?,
            _ if is_position(text) => {
                self.finish_if_playing()?;
                self.preamble.position.push((line, text));
            }
            _ if may_hold_move(text) => self.findings.skip(line, text),
            _ => {}
        }
        Ok(())
    }

    fn header(&mut self, text: &str) {
        let Some((name, value)) = text.split_once(':') else { return };
        let headers = self.game.as_mut().map_or(&mut self.preamble.headers, |game| &mut game.record.headers);
        match trim(name) {
            "NOTE" => headers.push(
                Field::Note,
                trim(value)
                    .split("\\\\")
                    .map(|part| part.replace("\\n", "\n"))
                    .collect::<Vec<_>>()
                    .join("\\"),
            ),
            name => headers.push(Field::named(name), trim(value)),
        }
    }

    /// `'*` marks a comment for people. Older files have only `'`, which is kept after a move.
    fn comment(&mut self, line: usize, text: &'a str) -> Result<(), ReadError> {
        if let Some(text) = text.strip_prefix("summary:").filter(|_| self.has_begun()) {
            let headers = &self.game(None)?.record.headers;
            match summary(text, headers.players()) {
                Some(verdict) => return self.decide(verdict),
                None => self
                    .findings
                    .warn(|| Warning::at(line, format!("the summary `{}` names no result", excerpt(text)))),
            }
        }
        match (text.strip_prefix('*'), &mut self.game) {
            (Some(text), Some(game)) => game.remark(text),
            (Some(text), None) => self.preamble.comments.push(text),
            (None, _) if text.starts_with("$END_TIME:") => self.header(&text[1..]),
            (None, Some(game)) if !text.starts_with("CSA encoding=") => match exact_ending(text) {
                Some(ending) if game.ending().is_some() => game.restate(ending),
                _ => game.comment(text),
            },
            (None, _) => {}
        }
        Ok(())
    }

    fn has_begun(&self) -> bool {
        self.game.is_some() || self.preamble.turn.is_some() || !self.preamble.position.is_empty()
    }

    /// Takes a server's line that begins with `#`.
    fn announce(&mut self, line: usize, word: &str) -> Result<(), ReadError> {
        let Some(announcement) = announcement(word) else {
            // Which side `#WIN` means, only the player who kept the log knows.
            if word.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
                && self.game(None)?.ending().is_none()
            {
                self.findings
                    .warn(|| Warning::at(line, format!("`#{}` is not read as a result", excerpt(word))));
            }
            return Ok(());
        };
        let game = self.game(None)?;
        let (turn, stated) = (game.position().turn(), game.ending());
        match announcement {
            Announcement::Winner(winner) => return self.decide(Verdict { winner, reason: self.announced }),
            Announcement::OnlyWhy(reason) => {
                if stated.is_none() {
                    game.end(Meaning::Fixed(Ending::Interrupted));
                }
                self.announced = Some(reason);
            }
            Announcement::Why(meaning) => {
                match (stated.and_then(Ending::reason), meaning.ending(turn).reason()) {
                    (Some(Reason::Declaration), Some(Reason::IllegalMove)) => {
                        game.restate(Ending::Over(Outcome::win(!turn, Reason::FalseDeclaration)));
                    }
                    _ if stated.is_none() => game.end(meaning),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// Takes a server's word on the result, which outranks what a player claimed.
    fn decide(&mut self, Verdict { winner, reason }: Verdict) -> Result<(), ReadError> {
        let game = self.game(None)?;
        let turn = game.position().turn();
        let reason = match (reason.or(game.ending().and_then(Ending::reason)), winner) {
            (Some(Reason::Declaration), Some(side)) if side != turn => Reason::FalseDeclaration,
            (Some(Reason::Impasse), Some(side)) if side == turn => Reason::Declaration,
            (Some(Reason::Repetition), Some(_)) => Reason::PerpetualCheck,
            (Some(reason), _) => reason,
            (None, Some(_)) => Reason::Resignation,
            (None, None) => Reason::Agreement,
        };
        game.restate(Ending::Over(Outcome { winner, reason }));
        Ok(())
    }

    /// The open game. `first_mover` stands in for a missing line that gives the side to move.
    #[inline]
    fn game(&mut self, first_mover: Option<Side>) -> Result<&mut Builder, ReadError> {
        match &mut self.game {
            Some(game) => Ok(game),
            closed => Ok(closed.insert(std::mem::take(&mut self.preamble).open(first_mover, self.findings)?)),
        }
    }

    /// Files are joined without `/` too.
    fn finish_if_playing(&mut self) -> Result<(), ReadError> {
        if self.game.is_some() { self.finish() } else { Ok(()) }
    }

    fn finish(&mut self) -> Result<(), ReadError> {
        if self.has_begun() {
            self.game(None)?;
        }
        self.announced = None;
        self.game.take().map_or(Ok(()), |game| game.finish(self.findings))
    }
}

fn may_hold_move(text: &str) -> bool {
    let is_square_pair = |window: &[u8]| {
        window[..4].iter().all(u8::is_ascii_digit) && window[4..].iter().all(u8::is_ascii_alphabetic)
    };
    text.as_bytes().windows(6).any(is_square_pair) || crate::kakinoki::mentions_move(text)
}

impl Preamble<'_> {
    fn open(self, first_mover: Option<Side>, findings: &Findings) -> Result<Builder, ReadError> {
        let mut game = Builder::new(self.start(self.turn.or(first_mover).unwrap_or(Side::First))?, findings);
        game.record.headers = self.headers;
        self.comments.into_iter().for_each(|comment| game.remark(comment));
        Ok(game)
    }

    fn start(&self, turn: Side) -> Result<AnyPosition, ReadError> {
        let lines = self.position.iter().map(|&(_, text)| text).filter(|text| !matches!(*text, "P+" | "P-"));
        let is_even = self.position.is_empty() || lines.clone().eq(["PI"]) || lines.eq(EVEN_ROWS);
        if is_even && turn == Side::First {
            return Ok(starts::EVEN.clone());
        }
        let mut setup = if is_even { starts::EVEN.setup() } else { Setup::empty(Variant::SHOGI.spec()) };
        // `00AL` stands for what is left once all the other lines have had their share.
        let (rest, given): (Vec<_>, Vec<_>) =
            self.position.iter().partition(|(_, text)| text.contains("00AL"));
        for &(line, text) in given.into_iter().chain(rest).filter(|_| !is_even) {
            let text: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
            place(&text, &mut setup).map_err(|cause| ReadError::at(line, cause))?;
        }
        setup.turn = turn;
        let line = self.position.first().map(|&(line, _)| line);
        Variant::SHOGI.position(&setup).map_err(|error| ReadError { line, ..ReadError::new(error) })
    }
}

/// Nearly every file starts so, and is spared building and checking the position.
const EVEN_ROWS: [&str; 9] = [
    "P1-KY-KE-GI-KI-OU-KI-GI-KE-KY",
    "P2 * -HI *  *  *  *  * -KA *",
    "P3-FU-FU-FU-FU-FU-FU-FU-FU-FU",
    "P4 *  *  *  *  *  *  *  *  *",
    "P5 *  *  *  *  *  *  *  *  *",
    "P6 *  *  *  *  *  *  *  *  *",
    "P7+FU+FU+FU+FU+FU+FU+FU+FU+FU",
    "P8 * +KA *  *  *  *  * +HI *",
    "P9+KY+KE+GI+KI+OU+KI+GI+KE+KY",
];

/// Applies a line that begins with `P`, from which the spaces are gone.
fn place(text: &[u8], setup: &mut Setup) -> Result<(), String> {
    let (kind, list) = (text[1], &text[2..]);
    if kind.is_ascii_digit() {
        return place_row(list, kind - b'1', setup);
    }
    if kind == b'I' {
        setup.board = starts::EVEN.setup().board;
    }
    for entry in list.chunks(4) {
        let malformed =
            || format!("`{}` is not a square and a piece, as 82HI is", String::from_utf8_lossy(entry));
        let &[file, rank, ref code @ ..] = entry else { return Err(malformed()) };
        match (side_of(kind), square_of(file, rank), kind_of(code)) {
            (Some(side), None, None) if entry == b"00AL" => {
                starts::give_the_rest(Variant::SHOGI, setup, side)
            }
            (Some(side), None, Some(kind)) if entry.starts_with(b"00") => {
                starts::add_to_hand(Variant::SHOGI.spec(), setup, side, kind, 1)?
            }
            (Some(side), Some(square), Some(kind)) => {
                setup.board[square.index()] = Some(Piece { side, kind })
            }
            (None, Some(square), Some(kind)) => {
                if setup.board[square.index()].take().is_none_or(|piece| piece.kind != kind) {
                    return Err(format!(
                        "the start position has no {} to take away",
                        String::from_utf8_lossy(entry)
                    ));
                }
            }
            _ => return Err(malformed()),
        }
    }
    Ok(())
}

fn place_row(mut text: &[u8], row: u8, setup: &mut Setup) -> Result<(), String> {
    let malformed = |problem| {
        format!("row P{} {problem}; each of its nine squares is ` * ` or a piece such as `+FU`", row + 1)
    };
    for column in 0..9 {
        let piece;
        (piece, text) = match text {
            [b'*', rest @ ..] => (None, rest),
            [sign, first, second, rest @ ..] => match (side_of(*sign), kind_of(&[*first, *second])) {
                (Some(side), Some(kind)) => (Some(Piece { side, kind }), rest),
                _ => return Err(malformed("has an unknown piece")),
            },
            _ => return Err(malformed("is too short")),
        };
        setup.board[Square::new(column, row).index()] = piece;
    }
    // A full stop may guard the row's trailing space.
    if matches!(text, [] | [b'.']) { Ok(()) } else { Err(malformed("is too long")) }
}
