//! Reading JKF.

use std::time::Duration;

use gunbai_core::{Kind, Piece, Setup, Side, Square, excerpt};
use gunbai_games::{AnyPosition, Variant};

use super::json::{Json, Value};
use crate::builder::{Builder, Source};
use crate::ending::Meaning;
use crate::evidence::Evidence;
use crate::findings::Findings;
use crate::notation::Style;
use crate::notation::description::{Description, Flank, Motion, Target};
use crate::notation::japanese::{square_at, square_text};
use crate::notation::names::{Kinds, Names};
use crate::text::{split_lines, trim_start};
use crate::{Ending, Field, ReadError, Warning, csa, starts};

/// What a text that begins at the start of a line says for this format.
pub(crate) fn evidence(text: &str) -> Evidence {
    let key = text.strip_prefix('{').and_then(|rest| rest.trim_ascii_start().strip_prefix('"'));
    if key.is_some() { Evidence::Strong } else { Evidence::None }
}

/// Reads the games from the byte `start` on. There may be several, one after another.
pub(crate) fn read(text: &str, start: usize, findings: &mut Findings) -> Result<(), ReadError> {
    let breaks = |text: &str| split_lines(text).count() - 1;
    let (mut rest, mut line) = (&text[start..], 1 + breaks(&text[..start]));
    while rest.starts_with('{') {
        let (json, length) = Json::parse(rest, line as u32)?;
        let next = trim_start(&rest[length..]);
        let (used, _) = rest.split_at(rest.len() - next.len());
        game(json.root(), used.contains("\"from\""), findings)?;
        (rest, line) = (next, line + breaks(used));
    }
    if rest.contains('{') {
        findings.skip(line, rest);
    }
    Ok(())
}

/// `has_origins` tells that the file gives `from`, so that a move without one is a drop.
fn game(root: Value<'_>, has_origins: bool, findings: &mut Findings) -> Result<(), ReadError> {
    let moves = root.get("moves").filter(|moves| moves.raw() == "[");
    let moves =
        moves.ok_or_else(|| ReadError::at(root.line(), "this JSON is not JKF: it has no list of `moves`"))?;
    let mut builder =
        Builder::new(root.get("initial").map_or_else(|| Ok(starts::EVEN.clone()), start)?, findings);
    for (key, value) in root.get("header").into_iter().flat_map(Value::members) {
        if !matches!(value.raw(), "null" | "{" | "[") && key.text()? != "手合割" {
            builder.record.headers.push(Field::named(&key.text()?), value.text()?);
        }
    }
    // A line is read whole, and then its forks from the last to the first, as KIF lists them.
    let mut pending = vec![(0, moves)];
    while let Some((depth, line)) = pending.pop() {
        builder.rewind(depth);
        for entry in line.elements() {
            let (depth, earlier) = (builder.depth(), pending.len());
            step(entry, has_origins, &mut builder, findings)?;
            pending
                .extend(entry.get("forks").into_iter().flat_map(Value::elements).map(|fork| (depth, fork)));
            pending[earlier..].reverse();
        }
    }
    builder.finish(findings)
}

fn step(
    entry: Value<'_>,
    has_origins: bool,
    builder: &mut Builder,
    findings: &mut Findings,
) -> Result<(), ReadError> {
    if entry.raw() != "{" {
        return Err(ReadError::at(entry.line(), "each entry of a list of moves must be an object"));
    }
    if let Some(mv) = entry.get("move") {
        let (description, last_target) = (description(mv, has_origins)?, builder.last_target());
        let source = Source { line: mv.line(), text: &label(&description) };
        builder.play(source, |position| {
            description.identify(position, last_target, source.text, Style::Japanese)
        })?;
    } else if let Some(special) = entry.get("special") {
        let meaning = csa::meaning(&special.text()?);
        if meaning.is_none() {
            let cause = format!("the ending {} is read as an interruption", excerpt(special.raw()));
            findings.warn(|| Warning::at(special.line(), cause));
        }
        builder.end(meaning.unwrap_or(Meaning::Fixed(Ending::Interrupted)));
    } else if entry.get("to").is_some() {
        return Err(ReadError::at(entry.line(), "a move must stand under the key `move`"));
    }
    if let Some(now) = entry.get("time").and_then(|time| time.get("now")) {
        let part = |key| u64::from(now.get(key).and_then(Value::number).unwrap_or(0));
        builder.set_time(Duration::from_secs(3600 * part("h") + 60 * part("m") + part("s")));
    }
    for comment in entry.get("comments").into_iter().flat_map(Value::elements) {
        split_lines(&comment.text()?).for_each(|line| builder.remark(line));
    }
    Ok(())
}

fn description(mv: Value<'_>, has_origins: bool) -> Result<Description, ReadError> {
    let to = match mv.get("to") {
        None if mv.get("same").and_then(Value::flag) == Some(true) => Target::Same,
        to => Target::At(square(to.ok_or_else(|| ReadError::at(mv.line(), "a move lacks `to`"))?)?),
    };
    let kind = kind(mv.get("piece").ok_or_else(|| ReadError::at(mv.line(), "a move lacks `piece`"))?)?;
    let mut description = Description::new(Kinds::only(kind), to);
    description.from = mv
        .get("from")
        .filter(|from| from.get("x").and_then(Value::number) != Some(0))
        .map(square)
        .transpose()?;
    description.side = mv.get("color").and_then(side);
    description.promotes = mv.get("promote").and_then(Value::flag);
    for letter in mv.get("relative").map_or("", Value::raw).chars() {
        match letter {
            'L' => description.flank = Some(Flank::Left),
            'C' => description.flank = Some(Flank::Straight),
            'R' => description.flank = Some(Flank::Right),
            'U' => description.motion = Some(Motion::Forward),
            'M' => description.motion = Some(Motion::Sideways),
            'D' => description.motion = Some(Motion::Back),
            'H' => description.drops = Some(true),
            _ => {}
        }
    }
    if has_origins && (description.from, description.flank, description.motion) == (None, None, None) {
        description.drops = Some(true);
    }
    Ok(description)
}

/// What a message calls the move.
fn label(description: &Description) -> String {
    let spec = Variant::SHOGI.spec();
    let target = match description.to {
        Target::At(square) => square_text(spec, square),
        Target::Same => "同".to_owned(),
    };
    let piece = Names::of(spec).forms(description.kinds.first()).short;
    target + piece + if description.drops == Some(true) { "打" } else { "" }
}

fn square(value: Value<'_>) -> Result<Square, ReadError> {
    let part = |key| u8::try_from(value.get(key)?.number()?).ok();
    let square =
        part("x").zip(part("y")).and_then(|(file, rank)| square_at(Variant::SHOGI.spec(), file, rank));
    square.ok_or_else(|| ReadError::at(value.line(), "a square needs `x` and `y` from 1 to 9"))
}

fn kind(value: Value<'_>) -> Result<Kind, ReadError> {
    let unknown = || ReadError::at(value.line(), format!("{} is not a piece", excerpt(value.raw())));
    crate::notation::csa::kind_of(value.text()?.as_bytes()).ok_or_else(unknown)
}

/// Early versions wrote `true` for sente.
fn side(value: Value<'_>) -> Option<Side> {
    match value.raw() {
        "0" | "true" => Some(Side::First),
        "1" | "false" => Some(Side::Second),
        _ => None,
    }
}

fn start(initial: Value<'_>) -> Result<AnyPosition, ReadError> {
    let preset = initial.get("preset").map(Value::text).transpose()?;
    let setup = match (preset.as_deref(), initial.get("data")) {
        (None | Some("OTHER"), Some(data)) => setup(data)?,
        (None | Some("HIRATE"), _) => return Ok(starts::EVEN.clone()),
        (Some(preset), _) => {
            let named = starts::COMMON_HANDICAPS
                .iter()
                .chain(&starts::RARE_HANDICAPS)
                .find(|(_, code)| *code == preset);
            named.and_then(|(name, _)| starts::handicap(name)).ok_or_else(|| {
                ReadError::at(
                    initial.line(),
                    format!("the preset `{}` is unknown, or lacks its `data`", excerpt(preset)),
                )
            })?
        }
    };
    Variant::SHOGI.position(&setup).map_err(|error| ReadError::at(initial.line(), error))
}

fn setup(data: Value<'_>) -> Result<Setup, ReadError> {
    let spec = Variant::SHOGI.spec();
    let mut setup = Setup::empty(spec);
    setup.turn = data.get("color").and_then(side).unwrap_or(Side::First);
    let is_nine = |list: Value<'_>| list.raw() == "[" && list.elements().count() == 9;
    let board = data.get("board").filter(|&board| is_nine(board) && board.elements().all(is_nine));
    let board =
        board.ok_or_else(|| ReadError::at(data.line(), "`board` must list nine files of nine squares"))?;
    for (column, file) in (0..9).rev().zip(board.elements()) {
        for (row, cell) in (0..9).zip(file.elements()) {
            let Some(code) = cell.get("kind") else { continue };
            let side = cell
                .get("color")
                .and_then(side)
                .ok_or_else(|| ReadError::at(cell.line(), "a piece lacks `color`"))?;
            setup.board[Square::new(column, row).index()] = Some(Piece { side, kind: kind(code)? });
        }
    }
    for (side, hand) in Side::BOTH.into_iter().zip(data.get("hands").into_iter().flat_map(Value::elements)) {
        for (code, count) in hand.members().filter(|(_, count)| count.raw() != "0") {
            let number = count
                .number()
                .ok_or_else(|| ReadError::at(count.line(), "a count in a hand must be a whole number"))?;
            starts::add_to_hand(spec, &mut setup, side, kind(code)?, number)
                .map_err(|cause| ReadError::at(count.line(), cause))?;
        }
    }
    Ok(setup)
}
