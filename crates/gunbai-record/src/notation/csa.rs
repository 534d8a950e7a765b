//! The Computer Shogi Association's notation: `+7776FU`.

use gunbai_core::{Kind, Move, Piece, Position, Refusal, Rule, Side, Square};
use gunbai_games::AnyPosition;

use super::description::{Description, Target, moving_kind};
use super::japanese::coordinates;
use super::names::Kinds;
use super::{NotationError, Style};
use crate::tree::mover;

/// The code of each of shogi's kinds of piece.
const CODES: [(&str, Kind); 14] = {
    use gunbai_shogi::*;
    [
        ("FU", PAWN),
        ("GI", SILVER),
        ("KI", GOLD),
        ("OU", KING),
        ("KA", BISHOP),
        ("HI", ROOK),
        ("KE", KNIGHT),
        ("KY", LANCE),
        ("UM", HORSE),
        ("RY", DRAGON),
        ("TO", TOKIN),
        ("NG", PROMOTED_SILVER),
        ("NK", PROMOTED_KNIGHT),
        ("NY", PROMOTED_LANCE),
    ]
};

#[inline]
pub(crate) fn kind_of(code: &[u8]) -> Option<Kind> {
    let code: [u8; 2] = code.try_into().ok()?;
    CODES.iter().find(|(known, _)| known.as_bytes() == code).map(|&(_, kind)| kind)
}

pub(crate) fn code_of(kind: Kind) -> &'static str {
    CODES.iter().find(|&&(_, known)| known == kind).map_or("??", |(code, _)| code)
}

pub(crate) const fn sign(side: Side) -> char {
    ['+', '-'][side.index()]
}

#[inline]
pub(crate) const fn side_of(sign: u8) -> Option<Side> {
    match sign {
        b'+' => Some(Side::First),
        b'-' => Some(Side::Second),
        _ => None,
    }
}

#[inline]
pub(crate) fn square_of(file: u8, rank: u8) -> Option<Square> {
    (matches!(file, b'1'..=b'9') && matches!(rank, b'1'..=b'9'))
        .then(|| Square::new(b'9' - file, rank - b'1'))
}

/// Whether `text` has the form of `+7776FU`.
#[inline]
pub(crate) fn is_move(text: &str) -> bool {
    matches!(
        text.as_bytes(),
        [b'+' | b'-', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'A'..=b'Z', b'A'..=b'Z']
    )
}

/// The move that `text` names in a shogi position. It may be illegal.
#[inline]
pub(crate) fn identify(position: &AnyPosition, text: &str) -> Result<Move, NotationError> {
    let malformed =
        || NotationError::malformed(text, "expected a sign, two squares and a piece, as in +7776FU");
    let &[sign, from_file, from_rank, file, rank, ref code @ ..] = text.as_bytes() else {
        return Err(malformed());
    };
    let (Some(side), Some(to), Some(kind)) = (side_of(sign), square_of(file, rank), kind_of(code)) else {
        return Err(malformed());
    };
    let mut description =
        Description { side: Some(side), ..Description::new(Kinds::only(kind), Target::At(to)) };
    if [from_file, from_rank] == *b"00" {
        description.drops = Some(true);
    } else {
        let from = square_of(from_file, from_rank).ok_or_else(malformed)?;
        // The code names the piece as it is after the move.
        match position.piece_at(from) {
            Some(piece) if piece == (Piece { side, kind }) => return Ok(Move::board(from, to, false)),
            Some(piece)
                if piece.side == side && position.spec().piece(piece.kind).promotes_to == Some(kind) =>
            {
                return Ok(Move::board(from, to, true));
            }
            _ => description.from = Some(from),
        }
    }
    description.identify(position, None, text, Style::Western)
}

/// Reads a legal move of shogi such as `+7776FU`.
///
/// # Errors
/// If the text is malformed or the move is illegal.
pub fn parse_move(position: &AnyPosition, text: &str) -> Result<Move, NotationError> {
    if !std::ptr::eq(position.spec(), gunbai_shogi::spec()) {
        return Err(NotationError::illegal(
            text,
            Refusal::new(Rule::NoPiece, "CSA names only shogi's pieces"),
        ));
    }
    let mv = identify(position, text)?;
    position.clone().play(mv).map_err(|refusal| NotationError::illegal(text, refusal))?;
    Ok(mv)
}

/// The text of `mv` in a shogi position, such as `+7776FU`.
#[must_use]
pub fn move_text(position: &AnyPosition, mv: Move) -> String {
    let spec = position.spec();
    let (from, to) = (mv.from().map_or((0, 0), |from| coordinates(spec, from)), coordinates(spec, mv.to()));
    let kind = moving_kind(position, mv);
    let promoted = kind.filter(|_| mv.promotes()).and_then(|kind| spec.piece(kind).promotes_to);
    let code = promoted.or(kind).map_or("??", code_of);
    format!("{}{}{}{}{}{code}", sign(mover(position, mv)), from.0, from.1, to.0, to.1)
}
