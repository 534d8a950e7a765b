//! The board of a diagram: squares, coordinates, pieces and the last move.

use gunbai_core::{Move, Notation, Side, Square};

use super::{Diagram, FRAME};
use crate::PieceSet;
use crate::lettering::lettering;
use crate::marks::Mark;
use crate::piece::piece_art;
use crate::svg::{Point, SQUARE, circle, filled, kanji, outlined, placed, square, stroked};

const WOOD: &str = "#e9bf73";
const LINES: &str = "#4a3216";
const LIGHT: &str = "#efe6c8";
const DARK: &str = "#9aa678";
const LABELS: &str = "#5c4524";
pub(super) const KANJI_DIGITS: [&str; 9] = ["一", "二", "三", "四", "五", "六", "七", "八", "九"];

fn translucent(opacity: f32, body: &str) -> String {
    format!(r#"<g opacity="{opacity}">{body}</g>"#)
}

impl Diagram {
    pub(super) fn board(&self, set: PieceSet) -> String {
        let pieces: String = self
            .setup
            .pieces()
            .map(|(at, piece)| placed(self.centre(at), 0.97, &piece_art(self.spec, piece, set, self.flipped)))
            .collect();
        let squares = if self.spec.checkered { self.chequers() } else { self.wooden_grid() };
        [
            squares,
            self.coordinates(set, LABELS),
            self.highlights(),
            self.removals(set),
            pieces,
            self.turn_mark(LABELS),
        ]
        .concat()
    }

    pub(super) fn centre(&self, square: Square) -> Point {
        let shown = if self.flipped { self.spec.rotated(square) } else { square };
        let middle = |index: u8| FRAME + (f32::from(index) + 0.5) * SQUARE;
        (middle(shown.column()), middle(shown.row()))
    }

    pub(super) fn path_of(&self, squares: impl Iterator<Item = Square>) -> String {
        squares.map(|at| square(self.centre(at))).collect()
    }

    fn chequers(&self) -> String {
        let all = self.path_of(self.spec.squares());
        let dark = self.path_of(self.spec.squares().filter(|&square| !self.spec.is_light(square)));
        // Of a thick line round every square, only the part outside the board stays in view.
        stroked(&all, "#454b33", 12.0) + &outlined(&all, LIGHT, LIGHT, 1.0) + &filled(&dark, DARK)
    }

    fn wooden_grid(&self) -> String {
        let (width, height) = self.board_size();
        let all = self.path_of(self.spec.squares());
        let slab = format!(r#"<rect width="{width}" height="{height}" rx="10" fill="{WOOD}"/>"#);
        slab + &stroked(&all, LINES, 8.0) + &outlined(&all, WOOD, LINES, 2.0) + &self.star_points(LINES)
    }

    /// The four dots at the corners of the promotion zones.
    pub(super) fn star_points(&self, colour: &str) -> String {
        let (zone, (width, height)) = (self.spec.promotion_ranks, self.board_size());
        if zone < 2 || 2 * zone >= self.spec.width.min(self.spec.height) {
            return String::new();
        }
        let inset = FRAME + f32::from(zone) * SQUARE;
        let corners = [
            (inset, inset),
            (width - inset, inset),
            (inset, height - inset),
            (width - inset, height - inset),
        ];
        filled(&corners.map(|corner| circle(corner, 6.0)).concat(), colour)
    }

    /// Shogi's go above and to the right, Chess-Battle's below and to the left.
    pub(super) fn coordinates(&self, set: PieceSet, colour: &str) -> String {
        let (width, height) = self.board_size();
        let (spec, near) = (self.spec, FRAME / 2.0 - 2.0);
        let (x, y) =
            if spec.notation == Notation::Sfen { (width - near, near) } else { (near, height - near) };
        let in_kanji = spec.notation == Notation::Sfen && set == PieceSet::Kanji && spec.height <= 9;
        let columns = (0..spec.width).map(|column| {
            lettering(&spec.column_name(column), (self.centre(Square::new(column, 0)).0, y), 21.0, colour)
        });
        let rows = (0..spec.height).map(|row| {
            let point = (x, self.centre(Square::new(0, row)).1);
            if in_kanji {
                kanji(KANJI_DIGITS[usize::from(row)], point, 29.0, colour)
            } else {
                lettering(&spec.row_name(row), point, 21.0, colour)
            }
        });
        columns.chain(rows).collect()
    }

    /// The squares of the last move, and a glow under a royal piece in check.
    fn highlights(&self) -> String {
        let mut body = String::new();
        if let Some(&(mv, _)) = self.last_move.as_ref() {
            let via = if let Move::Board { via, .. } = mv { via } else { None };
            let colour = if self.spec.checkered { "#f5d327" } else { "#5e9c3c" };
            for (at, opacity) in [(mv.from(), 0.35), (via, 0.35), (Some(mv.to()), 0.6)] {
                let at = at.filter(|&at| self.spec.contains(at));
                body.extend(at.map(|at| translucent(opacity, &filled(&square(self.centre(at)), colour))));
            }
        }
        for (at, piece) in self.setup.pieces() {
            if self.in_check && piece.side == self.setup.turn && self.spec.piece(piece.kind).royal {
                body += &translucent(0.55, &filled(&square(self.centre(at)), "#ff3b30"));
                body += &translucent(0.6, &filled(&circle(self.centre(at), 49.0), "#ff3b30"));
            }
        }
        body
    }

    /// A ghost of each piece that was removed from afar, and the line of a shot.
    fn removals(&self, set: PieceSet) -> String {
        let Some((mv, effects)) = &self.last_move else { return String::new() };
        let mut body = String::new();
        if let Some(from) = mv.from().filter(|_| effects.shot) {
            let (start, end) = (self.centre(from), self.centre(mv.to()));
            let line =
                stroked(&format!("M{} {}L{} {}", start.0, start.1, end.0, end.1), Mark::Shoot.colour(), 8.0);
            body += &format!(r#"<g stroke-dasharray="10 17">{line}</g>"#);
        }
        for &(at, piece) in effects.removed.iter().filter(|(at, _)| self.setup.board[at.index()].is_none()) {
            let mark = if effects.shot { Mark::Shoot } else { Mark::CaptureOnly };
            body += &translucent(
                0.35,
                &placed(self.centre(at), 0.97, &piece_art(self.spec, piece, set, self.flipped)),
            );
            body += &mark.draw(self.centre(at), 22.0, mark.colour());
        }
        body
    }

    /// A triangle in the corner of the side to move.
    pub(super) fn turn_mark(&self, colour: &str) -> String {
        let (width, height) = self.board_size();
        let x =
            if self.spec.notation == Notation::Sfen { FRAME / 2.0 - 2.0 } else { width - FRAME / 2.0 + 2.0 };
        let path = if (self.setup.turn == Side::First) != self.flipped {
            format!("M{x} {}l13 26h-26z", height - FRAME - 28.0)
        } else {
            format!("M{x} {}l13-26h-26z", FRAME + 28.0)
        };
        filled(&path, colour)
    }
}
