//! Evaluations, marks, bookmarks and reviews as lines of comment, which is all that shogi formats offer.
//!
//! A line of a real comment that would be taken for one of these is written after a space.

use std::borrow::Cow;

use crate::text::{one_line, split_lines};
use crate::{Eval, Format, Mark, Notes};

/// A line that says one thing and nothing else.
enum Statement<'a> {
    Evaluation(Eval),
    Mark(Mark),
    Bookmark(&'a str),
    Review(&'a str),
}

fn statement(line: &str) -> Option<Statement<'_>> {
    let rest = line.strip_prefix('*')?.trim_end();
    if let Some(word) = rest.strip_prefix("判定=") {
        Mark::ALL.into_iter().find(|mark| mark.japanese() == word).map(Statement::Mark)
    } else if let Some(name) = rest.strip_prefix("しおり=") {
        Some(Statement::Bookmark(name))
    } else if let Some(review) = rest.strip_prefix("Gunbai=") {
        Some(Statement::Review(review))
    } else {
        let bare = || rest.strip_prefix(' ')?.parse().ok().map(Eval::Centipawns);
        keyed_evaluation(rest).or_else(bare).map(Statement::Evaluation)
    }
}

/// ShogiHome's `評価値=120` and `詰み=先手勝ち:7手`.
fn keyed_evaluation(text: &str) -> Option<Eval> {
    if let Some(value) = text.strip_prefix("評価値=") {
        return value.parse().ok().map(Eval::Centipawns);
    }
    let (winner, plies) = text.strip_prefix("詰み=")?.strip_suffix('手')?.split_once("勝ち:")?;
    let sign = match winner {
        "先手" => "",
        "後手" => "-",
        _ => return None,
    };
    format!("{sign}{plies}").parse().ok().map(Eval::Mate)
}

/// The evaluation in a line that says more, and so stays in the comment: floodgate's
/// `* 120 +7776FU`, ShogiGUI's `*解析 … 評価値 120 読み筋 …`, or ShogiHome's `#評価値=120`.
fn mentioned_evaluation(line: &str) -> Option<Eval> {
    if let Some(rest) = line.strip_prefix('#') {
        return keyed_evaluation(rest.trim_end());
    }
    let rest = line.strip_prefix('*')?;
    let after = rest.strip_prefix(' ').or_else(|| Some(rest.split_once(" 評価値 ")?.1))?;
    let number = after.split(' ').next()?.trim_end_matches(['↑', '↓']);
    number.parse().ok().map(Eval::Centipawns)
}

fn needs_escape(line: &str) -> bool {
    statement(line.trim_start_matches(' ')).is_some()
}

/// Puts what `line` states into `notes`, and returns what is left of it for the comment.
pub(crate) fn read<'a>(line: &'a str, notes: &mut Notes) -> Option<&'a str> {
    if !line.starts_with(['*', '#', ' ']) {
        return Some(line);
    }
    match statement(line) {
        Some(Statement::Evaluation(evaluation)) => notes.evaluation = Some(evaluation),
        Some(Statement::Mark(mark)) => notes.mark = Some(mark),
        Some(Statement::Bookmark(name)) => name.clone_into(&mut notes.bookmark),
        Some(Statement::Review(review)) => review.clone_into(&mut notes.review),
        None if needs_escape(line) => return Some(&line[1..]),
        None => {
            notes.evaluation = notes.evaluation.or_else(|| mentioned_evaluation(line));
            return Some(line);
        }
    }
    None
}

/// The comment lines that hold `notes` in `format`. Kakinoki's formats have their own bookmarks.
pub(crate) fn lines(notes: &Notes, format: Format) -> Vec<Cow<'_, str>> {
    let mut lines: Vec<Cow<'_, str>> = Vec::new();
    if !notes.comment.is_empty() {
        lines.extend(split_lines(&notes.comment).map(|line| match one_line(line) {
            line if needs_escape(&line) => format!(" {line}").into(),
            line => line,
        }));
    }
    let mentioned = lines.iter().find_map(|line| mentioned_evaluation(line));
    let evaluation = notes.evaluation.filter(|&evaluation| Some(evaluation) != mentioned);
    lines.extend(evaluation.map(|evaluation| {
        Cow::Owned(match evaluation {
            Eval::Centipawns(value) if format == Format::Csa => format!("* {value}"),
            Eval::Centipawns(value) => format!("*評価値={value}"),
            Eval::Mate(plies) => {
                format!("*詰み={}勝ち:{}手", if plies < 0 { "後手" } else { "先手" }, plies.unsigned_abs())
            }
        })
    }));
    lines.extend(notes.mark.map(|mark| format!("*判定={}", mark.japanese()).into()));
    if !notes.review.is_empty() {
        lines.push(format!("*Gunbai={}", one_line(&notes.review)).into());
    }
    if matches!(format, Format::Csa | Format::Jkf) && !notes.bookmark.is_empty() {
        lines.push(format!("*しおり={}", one_line(&notes.bookmark)).into());
    }
    lines
}
