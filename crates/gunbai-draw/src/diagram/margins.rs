//! What stands above and below the board: hands, names and the caption.

use gunbai_core::{Kind, Piece, Side};

use super::{Band, Diagram, FRAME, PAPER};
use crate::PieceSet;
use crate::lettering::lettering;
use crate::piece::piece_art;
use crate::svg::{INK, SQUARE, circle, escaped, outlined, placed};

const TEXT_SIZE: f32 = 36.0;
const TEXT_BAND: f32 = 62.0;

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
        let badge = if self.spec.checkered {
            outlined(&circle((26.0, 31.0), 16.0), ["#d23c2e", "#fff"][side.index()], INK, 2.5)
        } else {
            outlined("M26 13L38 18L42 48H10L14 18z", [INK, "#fff"][side.index()], INK, 2.5)
        };
        let band = self.text_band(&self.players[side.index()], 58.0, "start")?;
        Some(Band { body: badge + &band.body, ..band })
    }

    pub(super) fn caption_band(&self) -> Option<Band> {
        self.text_band(&self.caption, self.board_size().0 / 2.0, "middle")
    }

    fn text_band(&self, text: &str, x: f32, anchor: &str) -> Option<Band> {
        let text = fitted(text.trim(), (self.board_size().0 - 2.0 * FRAME) / TEXT_SIZE);
        let body = format!(
            r#"<text x="{x}" y="44" font-size="{TEXT_SIZE}" font-family="sans-serif" text-anchor="{anchor}" fill="{INK}">{}</text>"#,
            escaped(&text)
        );
        (!text.is_empty()).then_some(Band { height: TEXT_BAND, body })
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
