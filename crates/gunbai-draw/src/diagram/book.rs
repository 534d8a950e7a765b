//! The diagram of a problem book: black on white, with each hand in a column beside the board.

use gunbai_core::{Kind, Piece, Side};

use super::board::KANJI_DIGITS;
use super::{Band, Diagram, FRAME, PADDING};
use crate::PieceSet;
use crate::lettering::lettering;
use crate::piece::printed_piece;
use crate::svg::{BLACK, SQUARE, WHITE, filled, group, kanji, outlined, placed, square, stroked};

const HAND_COLUMN: f32 = 80.0;
const DARK_SQUARE: &str = "#d6d6d6";
const MIDDLE: (f32, f32) = (SQUARE / 2.0, SQUARE / 2.0);

impl Diagram {
    pub(super) fn draw_for_a_book(&self, set: PieceSet) -> String {
        let ((top, bottom), (width, height)) = (self.seats(), self.board_size());
        let mut board = self.printed_board(set);
        let mut margin = PADDING;
        if self.spec.has_hands() {
            margin += HAND_COLUMN;
            board += &self.hand_column(bottom, set);
            let half_turn = format!("rotate(180 {} {})", width / 2.0, height / 2.0);
            board += &group(&half_turn, &self.hand_column(top, set));
        }
        let board = Some(Band { height, body: board });
        let bands = [self.caption_band(), self.name_band(top), board, self.name_band(bottom)];
        self.stacked(bands.into_iter().flatten(), margin, WHITE)
    }

    fn printed_board(&self, set: PieceSet) -> String {
        let all = self.path_of(self.spec.squares());
        // Of a thick line round every square, only the part outside the board stays in view.
        let mut body = stroked(&all, BLACK, 10.0);
        if self.spec.checkered {
            let dark = self.path_of(self.spec.squares().filter(|&square| !self.spec.is_light(square)));
            body += &(outlined(&all, WHITE, WHITE, 1.0) + &filled(&dark, DARK_SQUARE));
        } else {
            body += &(outlined(&all, WHITE, BLACK, 2.0) + &self.star_points(BLACK));
        }
        let target = self.last_move.as_ref().and_then(|(mv, _)| mv.target());
        if let Some(target) = target.filter(|&target| self.spec.contains(target)) {
            body += &stroked(&square(self.centre(target)), BLACK, 8.0);
        }
        for (at, piece) in self.setup.pieces() {
            body += &placed(self.centre(at), 0.95, &printed_piece(self.spec, piece, set, self.flipped));
        }
        // In a problem it goes without saying that the side without a king moves.
        if self.has_king(self.setup.turn) {
            body += &self.turn_mark(BLACK);
        }
        body + &self.coordinates(set, BLACK)
    }

    fn has_king(&self, side: Side) -> bool {
        self.setup.pieces().any(|(_, piece)| piece.side == side && self.spec.piece(piece.kind).royal)
    }

    /// Whether `side` defends a problem and holds all that is not shown, which books leave unsaid.
    fn holds_the_rest(&self, side: Side) -> bool {
        let Ok(start) = self.spec.parse_setup(&self.spec.start) else { return false };
        let count = |setup: &gunbai_core::Setup| {
            let held: usize = setup.hands.iter().flatten().map(|&count| usize::from(count)).sum();
            held + setup.pieces().filter(|(_, piece)| !self.spec.piece(piece.kind).royal).count()
        };
        self.has_king(side) && !self.has_king(!side) && count(&self.setup) == count(&start)
    }

    /// The hand of `side`, read downwards to the right of the board.
    fn hand_column(&self, side: Side, set: PieceSet) -> String {
        if self.holds_the_rest(side) {
            return String::new();
        }
        let badge = outlined("M50 14L74 24L82 86H18L26 24z", [BLACK, WHITE][side.index()], BLACK, 5.0);
        let mut cells = vec![badge];
        cells.extend(self.hand_cells(side, set));
        let (width, height) = self.board_size();
        let pitch = ((height - 2.0 * FRAME) / cells.len() as f32).min(0.9 * HAND_COLUMN);
        let place = |(index, cell): (usize, &String)| {
            placed((width + HAND_COLUMN / 2.0, FRAME + (index as f32 + 0.5) * pitch), pitch / SQUARE, cell)
        };
        cells.iter().enumerate().map(place).collect()
    }

    /// Each sign that spells the hand, drawn in one square.
    fn hand_cells(&self, side: Side, set: PieceSet) -> Vec<String> {
        let count_of = |kind: Kind| self.setup.hands[side.index()][kind.index()];
        let held: Vec<Kind> =
            self.spec.hand_order.iter().copied().filter(|&kind| count_of(kind) > 0).collect();
        let in_kanji = set == PieceSet::Kanji && self.spec.pieces.iter().any(|face| !face.kanji.is_empty());
        let write = |text: &str| -> Vec<String> {
            text.chars().map(|letter| kanji(&letter.to_string(), MIDDLE, 86.0, BLACK)).collect()
        };
        let mut cells = match (in_kanji, held.is_empty()) {
            (true, true) => write("持駒なし"),
            (true, false) => [write("持駒"), vec![String::new()]].concat(),
            (false, true) => vec![stroked("M30 50H70", BLACK, 6.0)],
            (false, false) => Vec::new(),
        };
        for kind in held {
            cells.push(printed_piece(self.spec, Piece { side, kind }, set, side == Side::Second));
            match count_of(kind) {
                1 => {}
                count if in_kanji => cells.extend(write(&kanji_number(count))),
                count => cells.push(lettering(&count.to_string(), MIDDLE, 46.0, BLACK)),
            }
        }
        cells
    }
}

/// 二, 十, 十八, 二十一.
fn kanji_number(count: u8) -> String {
    let digit = |digit: u8| {
        digit.checked_sub(1).and_then(|index| KANJI_DIGITS.get(usize::from(index))).unwrap_or(&"")
    };
    match count / 10 {
        0 => (*digit(count)).to_owned(),
        1 => format!("十{}", digit(count % 10)),
        2..10 => format!("{}十{}", digit(count / 10), digit(count % 10)),
        _ => count.to_string(),
    }
}
