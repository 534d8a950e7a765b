//! Positions and USI lines: a game on each line.

use gunbai_core::{Move, Position, PositionError, Reason, excerpt};
use gunbai_games::{AnyPosition, Link, Variant, line_words};

use crate::builder::{Builder, Source};
use crate::ending::Meaning;
use crate::evidence::Evidence;
use crate::findings::Findings;
use crate::notation::NotationError;
use crate::output::Output;
use crate::text::{numbered_lines, put};
use crate::{Ending, Format, NodeId, ReadError, Record, kakinoki};

/// What programs put after the last move.
const WORDS: [(&str, Meaning); 7] = [
    ("resign", Meaning::MoverLoses(Reason::Resignation)),
    ("win", Meaning::MoverWins(Reason::Declaration)),
    ("timeout", Meaning::MoverLoses(Reason::Timeout)),
    ("time_up", Meaning::MoverLoses(Reason::Timeout)),
    ("rep_draw", Meaning::draw(Reason::Repetition)),
    ("draw", Meaning::draw(Reason::Impasse)),
    ("break", Meaning::Fixed(Ending::Interrupted)),
];

/// What `line` says for this format.
pub(crate) fn evidence(line: &str) -> Evidence {
    let mut words = line_words(line).skip_while(|word| matches!(*word, "position" | "moves"));
    if begins_game(line) {
        Evidence::Strong
    } else if link(line).is_some() || words.next().is_some_and(is_like_move) && words.take(3).all(is_listed) {
        Evidence::Weak
    } else {
        Evidence::None
    }
}

/// The link that `line` is, if that holds a position or moves.
fn link(line: &str) -> Option<Link> {
    Link::begins(line).then(|| Link::parse(line).ok())?
}

fn begins_game(line: &str) -> bool {
    let is_prefix = |word: &str| matches!(word, "position" | "sfen" | "fen");
    let mut words = line_words(line).peekable();
    let is_announced = words.peek().is_some_and(|word| is_prefix(word));
    let mut words = words.skip_while(|word| is_prefix(word));
    let Some(board) = words.next() else { return false };
    let ranks = board.split('/').count();
    let is_board = board.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/+*".contains(&byte));
    // A date or a path has slashes too.
    let is_sure = ranks >= 8 || (ranks >= 3 && matches!(words.next(), Some("b" | "w" | "r")));
    board == "startpos" || (is_announced && ranks > 1) || (is_board && is_sure && !board.starts_with('/'))
}

/// Whether `word` has the form of a move of some game: two squares, or a drop.
fn is_like_move(word: &str) -> bool {
    let letters = word.bytes().filter(u8::is_ascii_alphabetic).count();
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    let others = word.bytes().filter(|byte| b"+*:".contains(byte)).count();
    let has_parted_squares =
        word.split(|letter: char| !letter.is_ascii_digit()).filter(|run| matches!(run.len(), 1 | 2)).count()
            >= 2;
    letters + digits + others == word.len()
        && (2..=4).contains(&letters)
        && (has_parted_squares || (word.contains('*') && digits > 0))
}

/// Whether `word` may stand in a list of moves.
fn is_listed(word: &str) -> bool {
    is_like_move(word) || matches!(word, "pass" | "0000")
}

/// A word with the number of its line.
type Word<'a> = (usize, &'a str);

pub(crate) fn read(text: &str, variants: &[Variant], findings: &mut Findings) -> Result<Format, ReadError> {
    let mut words: Vec<Word<'_>> = Vec::new();
    let mut has_moves = false;
    for (number, line) in numbered_lines(text).filter(|(_, line)| !line.starts_with('#')) {
        let first = line_words(line).find(|&word| word != "position").unwrap_or(line);
        let link = link(line);
        // A list of moves belongs to the position above it, unless that has one already.
        let is_another_list = first == "moves" && words.iter().any(|&(_, word)| word == "moves");
        if begins_game(line) || is_another_list || link.is_some() {
            has_moves |= game(&words, &[], variants, findings)?;
            words.clear();
        }
        if let Some(link) = link {
            let words: Vec<_> = line_words(&link.line).map(|word| (number, word)).collect();
            let trunk: Vec<_> = link.trunk.iter().map(|word| (number, word.as_str())).collect();
            let variants: Vec<_> = link.variant.into_iter().chain(variants.iter().copied()).collect();
            has_moves |= game(&words, &trunk, &variants, findings)?;
            continue;
        } else if !begins_game(line) && first != "moves" && !is_listed(first) {
            if line.split_whitespace().any(is_like_move)
                || line.matches('/').count() >= 3
                || kakinoki::mentions_move(line)
            {
                findings.skip(number, line);
            }
            continue;
        }
        // A long list of moves may be wrapped over several lines.
        words.extend(line_words(line).map(|word| (number, word)));
    }
    has_moves |= game(&words, &[], variants, findings)?;
    Ok(if has_moves { Format::Usi } else { Format::Sfen })
}

/// Reads one game, with a second line from its start, and tells whether it has moves.
fn game(
    words: &[Word<'_>],
    variation: &[Word<'_>],
    variants: &[Variant],
    findings: &mut Findings,
) -> Result<bool, ReadError> {
    let Some(&(line, _)) = words.first() else { return Ok(false) };
    let words =
        &words[words.iter().take_while(|(_, word)| matches!(*word, "position" | "sfen" | "fen")).count()..];
    let is_drawn = words.first().is_some_and(|(_, word)| word.contains('/'));
    // The hands, such as 2P3p, have the form of a move.
    let fixed = if is_drawn { 3 } else { 0 };
    let fields = words
        .iter()
        .enumerate()
        .take_while(|&(index, &(_, word))| {
            word != "moves" && (index < fixed || !is_listed(word) && meaning(word).is_none())
        })
        .count();
    let position = words[..fields].iter().map(|&(_, word)| word).collect::<Vec<_>>().join(" ");
    let moves = match &words[fields..] {
        [(_, "moves"), moves @ ..] | moves => moves,
    };
    let ranks = position.split(' ').next().map_or(0, |board| board.split('/').count());
    let mut failure = None;
    let likely = variants.iter().copied().chain([Variant::SHOGI]);
    // A definition is read only when the games before it have failed.
    let others = Variant::built_in_names().filter_map(|name| Variant::named(name).ok());
    for variant in likely
        .chain(others.take_while(|_| is_drawn))
        .filter(|variant| !is_drawn || usize::from(variant.spec().height) == ranks)
    {
        let start = start(variant, &position).map_err(|error| (false, ReadError::at(line, error)));
        let build = |start| {
            let mut builder = replay(Builder::new(start, findings), moves)?;
            builder.rewind(0);
            replay(builder, variation)
        };
        match start.and_then(|start| build(start).map_err(|error| (true, error))) {
            Ok(builder) => return builder.finish(findings).map(|()| !moves.is_empty()),
            // The first game whose position it is gives the best message.
            Err(error) if failure.as_ref().is_none_or(|(had_position, _)| error.0 && !had_position) => {
                failure = Some(error)
            }
            Err(_) => {}
        }
    }
    Err(failure.map_or_else(
        || ReadError::at(line, format!("`{}` has {ranks} ranks, as no known game has", excerpt(&position))),
        |(_, error)| error,
    ))
}

fn meaning(word: &str) -> Option<Meaning> {
    WORDS.iter().find(|(known, _)| *known == word).map(|&(_, meaning)| meaning)
}

fn start(variant: Variant, text: &str) -> Result<AnyPosition, PositionError> {
    match text {
        "" | "startpos" if variant == Variant::SHOGI => Ok(crate::starts::EVEN.clone()),
        "" | "startpos" => Ok(variant.start()),
        _ if text.starts_with("startpos ") => Err(PositionError::Malformed(format!(
            "`{}` follows `startpos`; a list of moves begins with `moves`",
            excerpt(&text["startpos ".len()..])
        ))),
        _ => variant.parse_position(text),
    }
}

/// These lines cannot say that a game ended in a foul, so every illegal move is an error.
fn replay(mut builder: Builder, moves: &[Word<'_>]) -> Result<Builder, ReadError> {
    for &(line, text) in moves {
        if let Some(meaning) = meaning(text) {
            builder.end(meaning);
            continue;
        }
        let mv: Move =
            builder.position().spec().parse_move(text).map_err(|error| ReadError::at(line, error))?;
        builder.play(Source { line, text }, |position| {
            position.clone().play(mv).map(|()| mv).map_err(|refusal| NotationError::illegal(text, refusal))
        })?;
    }
    Ok(builder)
}

pub(crate) fn write(record: &Record, output: &mut Output) {
    output.check_bare_line(record, false);
    if output.format == Format::Sfen {
        let last = record.main_line().last().unwrap_or(NodeId::ROOT);
        return put!(output.text, "{}\n", record.position_at(last).text());
    }
    put!(output.text, "position sfen {}", record.start().text());
    for (index, mv) in record.main_moves().enumerate() {
        put!(
            output.text,
            "{} {}",
            if index == 0 { " moves" } else { "" },
            record.start().spec().move_text(mv)
        );
    }
    output.text.push('\n');
}
