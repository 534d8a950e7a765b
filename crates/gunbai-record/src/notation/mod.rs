//! Moves as people write them: Japanese (`５八金右`) and Western (`G4i-5h`, `Sd3-d5`).

pub(crate) mod csa;
pub(crate) mod description;
pub(crate) mod japanese;
pub(crate) mod names;
pub(crate) mod western;

use gunbai_core::{Move, Notation, Position, Refusal, Side, excerpt};
use gunbai_games::{AnyPosition, Variant};

use crate::text::trim;
use crate::tree::mover;
use names::Names;

/// A way to write moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// `７六歩`, `同　銀`, `５八金右`. A game without kanji is written in the Western style.
    Japanese,
    /// `P-7f`, `Bx2b+`, `S*5e`; in Chess-Battle `Sd3-d5`, and `Gc4>c9` for a shot.
    #[default]
    Western,
}

/// Why a text is not a move that can be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    /// It does not have the form of a move.
    #[error("`{text}` is not a move: {cause}")]
    Malformed {
        /// The text.
        text: String,
        /// What was expected.
        cause: String,
    },
    /// A rule refuses it.
    #[error("{text} is illegal: {refusal}")]
    Illegal {
        /// The text.
        text: String,
        /// The rule.
        refusal: Refusal,
    },
    /// It fits several moves.
    #[error("{text} is ambiguous: it could be {}", choices.join(" or "))]
    Ambiguous {
        /// The text.
        text: String,
        /// The moves that it fits, each written so as to tell it from the others.
        choices: Vec<String>,
    },
}

impl NotationError {
    /// The rule that refuses the move, if that is the trouble.
    #[must_use]
    pub fn refusal(&self) -> Option<&Refusal> {
        match self {
            NotationError::Illegal { refusal, .. } => Some(refusal),
            _ => None,
        }
    }

    pub(crate) fn malformed(text: &str, cause: impl Into<String>) -> NotationError {
        NotationError::Malformed { text: excerpt(text), cause: cause.into() }
    }

    pub(crate) fn illegal(text: &str, refusal: Refusal) -> NotationError {
        NotationError::Illegal { text: excerpt(text), refusal }
    }
}

/// The sign that goes before a move of `side` in Japanese.
#[must_use]
pub const fn side_mark(side: Side) -> char {
    ['▲', '△'][side.index()]
}

/// The text of `mv` in `position`, without the player's mark. `previous` is the move before it.
#[must_use]
pub fn write(position: &AnyPosition, mv: Move, previous: Option<Move>, style: Style) -> String {
    let names = Names::of(position.spec());
    match description::moving_kind(position, mv) {
        None if mv == Move::Pass && style == Style::Japanese && names.has_kanji() => {
            japanese::PASS.to_owned()
        }
        None => position.spec().move_text(mv),
        Some(kind) if style == Style::Japanese && names.has_kanji() => {
            japanese::write(position, names, kind, mv, previous.and_then(Move::target))
        }
        Some(kind) => western::write(position, kind, mv),
    }
}

/// The text of `mv` with the mark of its player, if the style has such marks.
#[must_use]
pub fn write_marked(position: &AnyPosition, mv: Move, previous: Option<Move>, style: Style) -> String {
    let text = write(position, mv, previous, style);
    if text.is_ascii() { text } else { format!("{}{text}", side_mark(mover(position, mv))) }
}

/// The texts of `moves` played in turn from `position`, up to the first that is illegal.
#[must_use]
pub fn line(position: &AnyPosition, moves: &[Move], previous: Option<Move>, style: Style) -> Vec<String> {
    line_by(position, moves, previous, |position, mv, previous| write(position, mv, previous, style))
}

/// Like [`line`], with each player's mark if the style has such marks.
#[must_use]
pub fn marked_line(
    position: &AnyPosition,
    moves: &[Move],
    previous: Option<Move>,
    style: Style,
) -> Vec<String> {
    line_by(position, moves, previous, |position, mv, previous| write_marked(position, mv, previous, style))
}

fn line_by(
    position: &AnyPosition,
    moves: &[Move],
    mut previous: Option<Move>,
    text_of: impl Fn(&AnyPosition, Move, Option<Move>) -> String,
) -> Vec<String> {
    let mut position = position.clone();
    let texts = moves.iter().map_while(|&mv| {
        let text = text_of(&position, mv, previous.replace(mv));
        position.play(mv).ok().map(|()| text)
    });
    texts.collect()
}

/// The number of the move to be made in `position`: `12.` where plies are counted, as in shogi, and
/// `6.` or `6...` where pairs are, as in Chess-Battle.
#[must_use]
pub fn number(position: &AnyPosition) -> String {
    match (position.spec().notation, position.turn()) {
        (Notation::Sfen, _) => format!("{}.", position.ply() + 1),
        (Notation::Fen, Side::First) => format!("{}.", position.ply() / 2 + 1),
        (Notation::Fen, Side::Second) => format!("{}...", position.ply() / 2 + 1),
    }
}

/// Reads a legal move in the machine form, the Western or Japanese style, or CSA's.
///
/// # Errors
/// If the text is malformed or ambiguous, or the move is illegal.
pub fn parse(position: &AnyPosition, text: &str, previous: Option<Move>) -> Result<Move, NotationError> {
    let text = trim(text);
    let mv = identify(position, text, previous.and_then(Move::target))?;
    let played = if mv == Move::Pass { Err(Refusal::of_pass()) } else { position.clone().play(mv) };
    played.map(|()| mv).map_err(|refusal| NotationError::illegal(text, refusal))
}

/// The move that `text` names in any notation. It may be illegal.
pub(crate) fn identify(
    position: &AnyPosition,
    text: &str,
    last_target: Option<gunbai_core::Square>,
) -> Result<Move, NotationError> {
    let spec = position.spec();
    if let Ok(mv) = spec.parse_move(text) {
        return Ok(mv);
    }
    if Variant::of(position) == Variant::SHOGI && csa::is_move(text) {
        return csa::identify(position, text);
    }
    let names = Names::of(spec);
    let (side, rest) = japanese::take_mark(text).map_or((None, text), |(side, rest)| (Some(side), rest));
    // Chess programs write `--`, `Z0` or `@@@@`.
    if matches!(rest, japanese::PASS | "Pass" | "PASS" | "--" | "Z0" | "@@@@") {
        return Ok(Move::Pass);
    }
    let (style, found) = if rest.is_ascii() {
        (Style::Western, western::scan(spec, rest))
    } else {
        let whole = japanese::scan(names, rest).filter(|(_, rest)| trim(rest).is_empty());
        (Style::Japanese, whole.map(|(description, _)| description))
    };
    let mut description = found.ok_or_else(|| NotationError::malformed(text, expected_forms(position)))?;
    description.side = side;
    description.identify(position, last_target, text, style)
}

fn expected_forms(position: &AnyPosition) -> String {
    let Some(&example) = position.legal_moves().first() else {
        return "there is no move in this position".to_owned();
    };
    let mut forms = vec![position.spec().move_text(example)];
    forms.extend([Style::Western, Style::Japanese].map(|style| write(position, example, None, style)));
    forms.dedup();
    format!("write one as {}", forms.join(" or "))
}
