//! Moves and positions as XBoard writes them: files from `a` at the first player's left, ranks from that player's edge.

use gunbai_core::{Move, Piece, Position, Side, Spec, Square};
use gunbai_games::{AnyPosition, MoveError, parse_legal_move};

const PASS: &str = "@@@@";

/// The number of the top rank. A board of exactly ten ranks counts them from 0.
fn top_rank(spec: &Spec) -> u8 {
    if spec.height == 10 { 9 } else { spec.height }
}

fn square_text(spec: &Spec, square: Square) -> String {
    format!("{}{}", char::from(b'a' + square.column()), top_rank(spec) - square.row())
}

fn take_square<'a>(spec: &Spec, text: &'a str) -> Option<(Square, &'a str)> {
    let column = text.bytes().next()?.checked_sub(b'a').filter(|&column| column < spec.width)?;
    let (digits, rest) = text[1..].split_at(text[1..].bytes().take_while(u8::is_ascii_digit).count());
    let row = top_rank(spec).checked_sub(digits.parse().ok()?).filter(|&row| row < spec.height)?;
    Some((Square::new(column, row), rest))
}

/// `mv` for an engine. A double move names its first step only if that captures.
pub(super) fn move_text(position: &AnyPosition, mv: Move) -> String {
    let spec = position.spec();
    let name = |square| square_text(spec, square);
    match mv {
        Move::Pass => PASS.to_owned(),
        Move::Drop { kind, to } => format!("{}@{}", spec.piece(kind).letters, name(to)),
        Move::Board { from, via, to, promotes, .. } => {
            let sign = if promotes { "+" } else { "" };
            match via.filter(|&via| position.piece_at(via).is_some()) {
                Some(via) => format!("{}{},{}{}{sign}", name(from), name(via), name(via), name(to)),
                None if from == to => PASS.to_owned(),
                None => format!("{}{}{sign}", name(from), name(to)),
            }
        }
    }
}

/// The legal move that an engine means by `text`, whose legs are joined by commas.
pub(super) fn parse_move(position: &AnyPosition, text: &str) -> Result<Move, MoveError> {
    let spec = position.spec();
    let named = read_move(spec, text);
    let usual = named.map_or_else(|| text.to_owned(), |mv| move_text(position, mv));
    // Several moves can have one effect, as a lion's ways to pass do.
    match position.legal_moves().into_iter().find(|&mv| move_text(position, mv) == usual) {
        Some(mv) => Ok(mv),
        None => parse_legal_move(position, &named.map_or(format!("({text})"), |mv| spec.move_text(mv))),
    }
}

fn read_move(spec: &Spec, text: &str) -> Option<Move> {
    if let Some((letters, square)) = text.split_once('@') {
        return Some(Move::Drop { kind: spec.kind_of(letters)?, to: take_square(spec, square)?.0 });
    }
    let leg = |text| {
        let (from, rest) = take_square(spec, text)?;
        take_square(spec, rest).map(|(to, rest)| (from, to, rest))
    };
    let (from, step, rest) = leg(text)?;
    let (via, to, sign) = match rest.strip_prefix(',') {
        Some(second) => {
            leg(second).filter(|leg| leg.0 == step).map(|(via, to, sign)| (Some(via), to, sign))?
        }
        None => (None, step, rest),
    };
    matches!(sign, "" | "=" | "+").then_some(Move::Board {
        from,
        via,
        to,
        promotes: sign == "+",
        victim: None,
    })
}

/// The argument of `setboard`.
pub(super) fn position_text(position: &AnyPosition) -> String {
    let (spec, text) = (position.spec(), position.text());
    let board = text.split(' ').next().unwrap_or_default();
    let pieces =
        Side::BOTH.into_iter().flat_map(|side| spec.hand_order.iter().map(move |&kind| Piece { side, kind }));
    let hands: String = pieces
        .map(|piece| spec.letters(piece).repeat(position.in_hand(piece.side, piece.kind).into()))
        .collect();
    let hands = match (spec.has_hands(), hands.is_empty()) {
        (false, _) => String::new(),
        (true, true) => "[-]".to_owned(),
        (true, false) => format!("[{hands}]"),
    };
    format!("{board}{hands} {} - - 0 1", if position.turn() == Side::First { 'w' } else { 'b' })
}

#[cfg(test)]
mod tests {
    use gunbai_games::Variant;

    use super::*;

    fn position(variant: &str, line: &str) -> AnyPosition {
        Variant::named(variant).unwrap().parse_game(line).unwrap().position().clone()
    }

    fn assert_both_ways(position: &AnyPosition, pairs: &[(&str, &str)]) {
        for &(ours, theirs) in pairs {
            let mv = parse_legal_move(position, ours).unwrap();
            assert_eq!(move_text(position, mv), theirs);
            assert_eq!(move_text(position, parse_move(position, theirs).unwrap()), theirs);
        }
    }

    #[test]
    fn shogi_has_drops_promotions_and_hands() {
        let position = position("shogi", "startpos moves 7g7f 3c3d 8h2b+ 3a2b 2g2f 4a3b 2f2e 1c1d 2e2d 1d1e");
        assert_both_ways(&position, &[("B*4e", "B@f5"), ("2d2c+", "h6h7+"), ("2d2c", "h6h7")]);
        assert_eq!(parse_move(&position, "h6h7="), parse_legal_move(&position, "2d2c"));
        assert!(position_text(&position).ends_with("/LNSGKGSNL[Bb] w - - 0 1"));
        assert!(matches!(parse_move(&position, "a3a5"), Err(MoveError::Illegal { .. })));
        for text in ["", "é", "a0a1", "a999a1", "a3a4,", "9g9f", PASS] {
            assert!(matches!(parse_move(&position, text), Err(MoveError::Malformed(_))), "{text}");
        }
    }

    #[test]
    fn a_lion_moves_in_legs_and_passes() {
        let position = position("chushogi", "k10r/12/12/12/5p6/5p6/5N6/12/12/12/12/K10R b - 1");
        let pairs = [("7g7f7e", "f6f7,f7f8"), ("7g7f7g", "f6f7,f7f6"), ("7g7e", "f6f8"), ("7g6g7g", PASS)];
        assert_both_ways(&position, &pairs);
        assert_both_ways(&position, &[("1l1a+", "l1l12+")]);
        assert_eq!(move_text(&position, parse_move(&position, "f6g6,g6f6").unwrap()), PASS);
    }
}
