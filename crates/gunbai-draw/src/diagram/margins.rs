//! What stands above and below the board: hands, names and the caption.

use gunbai_core::{Kind, Piece, Side};

use super::{Band, Diagram, FRAME, PAPER};
use crate::PieceSet;
use crate::lettering::lettering;
use crate::piece::piece_art;
use crate::svg::{BLACK, INK, SQUARE, circle, escaped, outlined, placed};

const TEXT_SIZE: f32 = 36.0;

impl Diagram {
    /// A stand with the pieces that `side` holds, in a game with drops.
    pub(super) fn hand_band(&self, side: Side, set: PieceSet) -> Option<Band> {
        const GAP: f32 = 10.0;
        const STAND: f32 = 104.0;
        if !self.spec.has_hands() {
            return None;
        }
        let width = self.board_size().0;
        let count_of = |kind: &Kind| self.setup.hands[side.index()][kind.index()];
        let held: Vec<_> = self.spec.hand_order.iter().filter(|kind| count_of(kind) > 0).collect();
        let pitch = ((width - FRAME) / held.len().max(1) as f32).min(1.1 * SQUARE);
        let mut body =
            format!(r##"<rect y="{GAP}" width="{width}" height="{STAND}" rx="10" fill="#d2a560"/>"##);
        for (place, &kind) in held.into_iter().enumerate() {
            let (x, y) = (FRAME / 2.0 + (place as f32 + 0.5) * pitch, GAP + STAND / 2.0);
            let art = piece_art(self.spec, Piece { side, kind }, set, self.flipped);
            body += &placed((x, y), 0.8 * pitch / SQUARE, &art);
            if count_of(&kind) > 1 {
                let badge = (x + 0.33 * pitch, y + 25.0);
                body += &outlined(&circle(badge, 21.0), INK, PAPER, 2.0);
                body += &lettering(&count_of(&kind).to_string(), badge, 19.0, PAPER);
            }
        }
        Some(Band { height: STAND + 2.0 * GAP, body })
    }

    pub(super) fn name_band(&self, side: Side) -> Option<Band> {
        let ink = self.ink();
        let badge = if self.spec.checkered {
            let red = if self.as_in_a_book { ink } else { "#d23c2e" };
            outlined(&circle((26.0, 31.0), 16.0), [red, "#fff"][side.index()], ink, 2.5)
        } else {
            outlined("M26 13L38 18L42 48H10L14 18z", [ink, "#fff"][side.index()], ink, 2.5)
        };
        let band = self.text_band(&self.players[side.index()], 58.0, "start", TEXT_SIZE)?;
        Some(Band { body: badge + &band.body, ..band })
    }

    pub(super) fn caption_band(&self) -> Option<Band> {
        // A book's diagrams are printed small.
        let size = if self.as_in_a_book { 1.4 * TEXT_SIZE } else { TEXT_SIZE };
        self.text_band(&self.caption, self.board_size().0 / 2.0, "middle", size)
    }

    fn ink(&self) -> &'static str {
        if self.as_in_a_book { BLACK } else { INK }
    }

    fn text_band(&self, text: &str, x: f32, anchor: &str, size: f32) -> Option<Band> {
        let text = fitted(text.trim(), (self.board_size().0 - 2.0 * FRAME) / size);
        let (baseline, ink) = (size + 8.0, self.ink());
        let body = format!(
            r#"<text x="{x}" y="{baseline}" font-size="{size}" font-family="sans-serif" text-anchor="{anchor}" fill="{ink}">{}</text>"#,
            escaped(&text)
        );
        (!text.is_empty()).then_some(Band { height: size + 26.0, body })
    }
}

/// `text` cut to about `ems` of width. The font is not known, so the widths are typical ones.
fn fitted(text: &str, mut ems: f32) -> String {
    let mut shown = String::new();
    for letter in text.chars() {
        ems -= if letter < '\u{2000}' { 0.58 } else { 1.0 };
        if ems < 0.0 {
            return shown + "…";
        }
        shown.push(letter);
    }
    shown
}
