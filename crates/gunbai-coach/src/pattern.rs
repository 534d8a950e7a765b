//! Patterns of pieces, as the knowledge files write them: `K2h|K3i S3h !G5h B*`.

use gunbai_core::{Kind, Move, Piece, Position, Side, Spec, Square};
use gunbai_games::{AnyPosition, Variant};

/// How one side sees the board. Knowledge is written for the first player.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Viewpoint {
    pub side: Side,
    spec: &'static Spec,
}

impl Viewpoint {
    /// The viewpoints of both sides, by [`Side::index`].
    pub fn both(variant: Variant) -> [Viewpoint; 2] {
        Side::BOTH.map(|side| Viewpoint { side, spec: variant.spec() })
    }

    /// The square of the board that is written as `square`.
    pub fn square(self, square: Square) -> Square {
        match self.side {
            Side::First => square,
            Side::Second => self.spec.rotated(square),
        }
    }

    /// The move on the board that is written as `mv`.
    pub fn turn_move(self, mv: Move) -> Move {
        match mv {
            Move::Board { from, to, promotes, .. } => {
                Move::board(self.square(from), self.square(to), promotes)
            }
            Move::Drop { kind, to } => Move::Drop { kind, to: self.square(to) },
            Move::Pass => mv,
        }
    }
}

/// Conditions that must all hold.
#[derive(Debug)]
pub(crate) struct Pattern(Vec<Condition>);

/// One word of a pattern: some of these pieces is in its place, or none is.
#[derive(Debug)]
struct Condition {
    negated: bool,
    choices: Vec<Placement>,
}

#[derive(Debug)]
struct Placement {
    own: bool,
    kind: Kind,
    /// The piece is on one of these; with none, it is in hand.
    squares: Vec<Square>,
}

impl Pattern {
    pub fn parse(spec: &Spec, text: &str) -> Result<Pattern, String> {
        let condition = |word: &str| {
            let choices = word.strip_prefix('!').unwrap_or(word).split('|');
            let choices = choices.map(|choice| Placement::parse(spec, choice)).collect::<Option<_>>();
            let choices = choices.ok_or_else(|| format!("`{word}` is not a piece with its place"))?;
            Ok(Condition { negated: word.starts_with('!'), choices })
        };
        text.split_whitespace().map(condition).collect::<Result<_, _>>().map(Pattern)
    }

    pub fn matches(&self, position: &AnyPosition, viewpoint: Viewpoint) -> bool {
        self.0.iter().all(|condition| {
            condition.choices.iter().any(|choice| choice.holds(position, viewpoint)) != condition.negated
        })
    }

    /// Whether a move from or to `square` can change if it matches. Any move may change a hand.
    pub fn depends_on(&self, square: Square) -> bool {
        let mut choices = self.0.iter().flat_map(|condition| &condition.choices);
        choices.any(|choice| choice.squares.is_empty() || choice.squares.contains(&square))
    }
}

impl Placement {
    fn parse(spec: &Spec, text: &str) -> Option<Placement> {
        let (letters, place) = text.split_at_checked(1 + usize::from(text.starts_with('+')))?;
        let squares = if place == "*" {
            Vec::new()
        } else {
            let (one, other) = place.split_once('-').unwrap_or((place, place));
            rectangle(spec.parse_square(one)?, spec.parse_square(other)?).collect()
        };
        let own = letters.bytes().any(|letter| letter.is_ascii_uppercase());
        Some(Placement { own, kind: spec.kind_of(letters)?, squares })
    }

    fn holds(&self, position: &AnyPosition, viewpoint: Viewpoint) -> bool {
        let side = if self.own { viewpoint.side } else { !viewpoint.side };
        if self.squares.is_empty() {
            return position.in_hand(side, self.kind) > 0;
        }
        let piece = Some(Piece { side, kind: self.kind });
        self.squares.iter().any(|&square| position.piece_at(viewpoint.square(square)) == piece)
    }
}

/// The squares of the rectangle that has these two as opposite corners.
pub(crate) fn rectangle(one: Square, other: Square) -> impl Iterator<Item = Square> {
    let span = |one: u8, other: u8| one.min(other)..=one.max(other);
    span(one.row(), other.row())
        .flat_map(move |row| span(one.column(), other.column()).map(move |column| Square::new(column, row)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_that_is_no_placement_is_named() {
        for word in ["K", "X2h", "K2j", "K2h-", "K2h|", "玉2h", "!"] {
            let error = Pattern::parse(Variant::SHOGI.spec(), &format!("S3h {word}")).unwrap_err();
            assert_eq!(error, format!("`{word}` is not a piece with its place"));
        }
    }

    #[test]
    fn both_sides_see_their_own_army_alike() {
        for (variant, text) in [(Variant::SHOGI, "R2h b2b !P*"), (Variant::CHESS_BATTLE, "Gc1 Ci1 sc10")] {
            let pattern = Pattern::parse(variant.spec(), text).unwrap();
            assert!(Viewpoint::both(variant).iter().all(|&view| pattern.matches(&variant.start(), view)));
        }
    }
}
