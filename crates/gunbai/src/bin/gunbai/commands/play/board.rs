//! The board as text.

use std::time::Duration;

use gunbai_core::{Effects, Kind, Notation, Piece, Position, Side, Spec, Square};
use gunbai_games::AnyPosition;

use super::sheet::Sheet;

/// Colours of the terminal's 256, each a foreground or a background of the board's own, so that they
/// read the same in a light and a dark terminal.
mod colours {
    pub const WOOD: u8 = 223;
    pub const OTHER_WOOD: u8 = 222;
    pub const LIGHT: u8 = 230;
    pub const DARK: u8 = 151;
    pub const LAST_MOVE: u8 = 220;
    pub const CHECK: u8 = 210;
    pub const BLACK: u8 = 16;
    pub const RED: u8 = 160;
    pub const BLUE: u8 = 20;
    pub const FAINT: u8 = 137;
}

const JAPANESE_RANKS: &str = "一二三四五六七八九";

/// How the board is shown.
#[derive(Clone, Copy)]
pub struct Look {
    pub bottom: Side,
    pub colour: bool,
    pub kanji: bool,
}

/// The board between the two players' lines.
pub fn render(sheet: &Sheet, look: Look) -> String {
    let board = Board::new(sheet, look);
    let spec = board.spec;
    let mut lines: Vec<String> = board.in_view(spec.height).map(|row| board.row(row)).collect();
    if !look.colour && spec.missing.is_empty() {
        let rule = format!("    +{}+", "-".repeat(usize::from(spec.width) * (board.face_width + 2)));
        lines = [vec![rule.clone()], lines, vec![rule]].concat();
    }
    lines.insert(if spec.notation == Notation::Sfen { 0 } else { lines.len() }, board.column_labels());
    format!(
        "\n{}\n{}\n{}\n",
        board.player(sheet, !look.bottom),
        lines.join("\n"),
        board.player(sheet, look.bottom)
    )
}

/// What each letter on the board stands for.
pub fn legend(spec: &Spec) -> Vec<String> {
    let unpromoted = spec.pieces.iter().filter(|piece| piece.promoted_from.is_none());
    let promotes = spec.pieces.iter().any(|piece| piece.letters.starts_with('+'));
    let entries = unpromoted.map(|piece| format!("{} {}", piece.letters, piece.name));
    entries.chain(promotes.then(|| "+ promoted".to_owned())).collect()
}

/// Such as `9:05`, rounded up so that a clock shows zero only when it has run out.
pub fn clock_text(time: Duration) -> String {
    let seconds = time.as_millis().div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Columns of the terminal. Kanji and kana take two.
pub fn width(text: &str) -> usize {
    text.chars().map(|letter| if letter < '\u{2e80}' { 1 } else { 2 }).sum()
}

struct Board<'a> {
    spec: &'static Spec,
    position: &'a AnyPosition,
    look: Look,
    /// The squares that the last move touched.
    touched: Vec<Square>,
    /// Those of them from which it removed a piece, and left nothing.
    emptied: Vec<Square>,
    face_width: usize,
}

impl<'a> Board<'a> {
    fn new(sheet: &'a Sheet, look: Look) -> Board<'a> {
        let (game, spec) = (sheet.game(), sheet.game().spec());
        let look =
            Look { kanji: look.kanji && spec.pieces.iter().all(|piece| !piece.kanji.is_empty()), ..look };
        let mut board = Board {
            spec,
            position: game.position(),
            look,
            touched: Vec::new(),
            emptied: Vec::new(),
            face_width: 0,
        };
        if let ([.., before, after], Some(&mv)) = (game.positions(), game.moves().last()) {
            board.emptied =
                Effects::between(before, mv, after).removed.iter().map(|&(square, _)| square).collect();
            board.touched =
                [mv.from(), mv.target()].into_iter().flatten().chain(board.emptied.clone()).collect();
        }
        let widths = spec.kinds().map(|kind| width(&board.face(Piece { side: Side::Second, kind })));
        board.face_width = widths.max().unwrap_or(1);
        board
    }

    /// Rows or columns in the order in which they are shown.
    fn in_view(&self, count: u8) -> impl Iterator<Item = u8> + use<> {
        let flipped = self.look.bottom == Side::Second;
        (0..count).map(move |index| if flipped { count - 1 - index } else { index })
    }

    fn kanji(&self, kind: Kind) -> &str {
        match self.spec.piece(kind).kanji.as_str() {
            "成香" => "杏",
            "成桂" => "圭",
            "成銀" => "全",
            other => other,
        }
    }

    /// Small letters mark the second player. Kanji that point down get a `v`, as in a printed diagram.
    fn face(&self, piece: Piece) -> String {
        if self.look.kanji {
            format!("{}{}", if piece.side == self.look.bottom { ' ' } else { 'v' }, self.kanji(piece.kind))
        } else {
            self.spec.letters(piece)
        }
    }

    fn padded(&self, text: &str) -> String {
        " ".repeat(self.face_width.saturating_sub(width(text))) + text
    }

    fn cell(&self, square: Square) -> String {
        if !self.spec.contains(square) {
            return " ".repeat(self.face_width + 2);
        }
        let piece = self.position.piece_at(square);
        let text = self.padded(&match piece {
            Some(piece) => self.face(piece),
            None if self.emptied.contains(&square) => "×".to_owned(),
            None if self.look.colour && self.spec.checkered => String::new(),
            None if self.spec.checkered && !self.spec.is_light(square) => ":".to_owned(),
            None => if self.look.kanji { "・" } else { "." }.to_owned(),
        });
        if self.look.colour {
            let (ink, ground) = (self.ink(piece), self.ground(square, piece));
            format!("\x1b[1;38;5;{ink};48;5;{ground}m {text} \x1b[0m")
        } else if self.touched.contains(&square) {
            format!("[{text}]")
        } else {
            format!(" {text} ")
        }
    }

    fn ink(&self, piece: Option<Piece>) -> u8 {
        match piece.map(|piece| piece.side) {
            None => colours::FAINT,
            Some(Side::First) if self.spec.checkered => colours::RED,
            Some(Side::First) => colours::BLACK,
            Some(Side::Second) => colours::BLUE,
        }
    }

    fn ground(&self, square: Square, piece: Option<Piece>) -> u8 {
        let is_royal = |piece: Piece| piece.side == self.position.turn() && self.spec.piece(piece.kind).royal;
        match (self.spec.checkered, self.spec.is_light(square)) {
            _ if piece.is_some_and(is_royal) && self.position.in_check() => colours::CHECK,
            _ if self.touched.contains(&square) => colours::LAST_MOVE,
            (true, true) => colours::LIGHT,
            (true, false) => colours::DARK,
            (false, true) => colours::WOOD,
            (false, false) => colours::OTHER_WOOD,
        }
    }

    /// Shogi's ranks are named on the right, Chess-Battle's on the left.
    fn row(&self, row: u8) -> String {
        let cells: String =
            self.in_view(self.spec.width).map(|column| self.cell(Square::new(column, row))).collect();
        let edge = if !self.look.colour && self.spec.missing.is_empty() { "|" } else { " " };
        let japanese =
            JAPANESE_RANKS.chars().nth(row.into()).filter(|_| self.look.kanji && self.spec.height <= 9);
        let name = self.spec.row_name(row);
        match self.spec.notation {
            Notation::Sfen => format!("    {edge}{cells}{edge} {}", japanese.map_or(name, String::from)),
            Notation::Fen => format!("{name:>3} {edge}{cells}{edge}").trim_end().to_owned(),
        }
    }

    fn column_labels(&self) -> String {
        let label =
            |column| format!("{:>width$} ", self.spec.column_name(column), width = self.face_width + 1);
        format!("     {}", self.in_view(self.spec.width).map(label).collect::<String>().trim_end())
    }

    /// A side's name, clock and hand.
    fn player(&self, sheet: &Sheet, side: Side) -> String {
        let mut parts = vec![self.spec.side_name(side).to_owned()];
        parts.extend(
            Some(&sheet.players[side.index()])
                .filter(|name| !name.is_empty())
                .map(|name| format!("({name})")),
        );
        if let Some(clock) = sheet.clock(side) {
            parts.push(clock_text(clock.main));
            let byoyomi = clock.byoyomi;
            parts.extend((!byoyomi.is_zero()).then(|| format!("then {} a move", clock_text(byoyomi))));
        }
        let held = self.spec.hand_order.iter().filter_map(|&kind| {
            let name = if self.look.kanji {
                self.kanji(kind).to_owned()
            } else {
                self.spec.letters(Piece { side, kind })
            };
            match self.position.in_hand(side, kind) {
                0 => None,
                1 => Some(name),
                count => Some(format!("{name}×{count}")),
            }
        });
        let held: Vec<_> = held.collect();
        parts.extend((!held.is_empty()).then(|| format!(" in hand: {}", held.join(" "))));
        format!("    {}", parts.join(" "))
    }
}
