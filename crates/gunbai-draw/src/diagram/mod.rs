//! The diagram of a position.

mod board;
mod book;
mod margins;

use gunbai_core::{Effects, Move, Position, Setup, Side, Spec};

use crate::PieceSet;
use crate::svg::{Point, SQUARE, document, escaped, filled, group};

/// Pixels to a picture unit: a square is 48 pixels wide.
const SCALE: f32 = 0.48;
const PAPER: &str = "#fbf7ee";
const PADDING: f32 = 20.0;
/// The border round the squares, which holds the coordinates.
const FRAME: f32 = 50.0;

/// A picture of a position, with the last move and any check marked.
///
/// ```
/// let position = gunbai_games::Variant::CHESS_BATTLE.start();
/// let svg = gunbai_draw::Diagram::new(&position).caption("The start").svg();
/// assert!(svg.starts_with("<svg") && svg.contains("The start"));
/// ```
#[derive(Clone, Debug)]
pub struct Diagram {
    spec: &'static Spec,
    setup: Setup,
    in_check: bool,
    last_move: Option<(Move, Effects)>,
    flipped: bool,
    as_in_a_book: bool,
    set: Option<PieceSet>,
    caption: String,
    players: [String; 2],
}

impl Diagram {
    /// The diagram of `position`, with the first player at the bottom.
    #[must_use]
    pub fn new(position: &impl Position) -> Diagram {
        Diagram {
            spec: position.spec(),
            setup: position.setup(),
            in_check: position.in_check(),
            last_move: None,
            flipped: false,
            as_in_a_book: false,
            set: None,
            caption: String::new(),
            players: Default::default(),
        }
    }

    /// Marks `mv`, which led here from `before`.
    #[must_use]
    pub fn after<P: Position>(self, before: &P, mv: Move) -> Diagram {
        let mut after = before.clone();
        let effects = after.play(mv).map(|()| Effects::between(before, mv, &after)).unwrap_or_default();
        Diagram { last_move: Some((mv, effects)), ..self }
    }

    /// Puts the second player at the bottom.
    #[must_use]
    pub fn flipped(self, flipped: bool) -> Diagram {
        Diagram { flipped, ..self }
    }

    /// Draws in the style of a problem book: black on white, with the hands beside the board and the caption above.
    #[must_use]
    pub fn book(self, as_in_a_book: bool) -> Diagram {
        Diagram { as_in_a_book, ..self }
    }

    /// Chooses the pieces. Otherwise they are kanji, or shapes if the system is known to lack a Japanese font.
    #[must_use]
    pub fn set(self, set: PieceSet) -> Diagram {
        Diagram { set: Some(set), ..self }
    }

    /// Adds a line of text.
    #[must_use]
    pub fn caption(self, caption: &str) -> Diagram {
        Diagram { caption: caption.to_owned(), ..self }
    }

    /// Names the first and the second player. An empty name is left out.
    #[must_use]
    pub fn players(self, players: [&str; 2]) -> Diagram {
        Diagram { players: players.map(str::to_owned), ..self }
    }

    /// The picture as SVG.
    #[must_use]
    pub fn svg(&self) -> String {
        self.draw(self.set.unwrap_or_else(|| self.best_set()))
    }

    /// The picture as PNG. Without a Japanese font the pieces are shapes, whichever set was chosen.
    ///
    /// # Errors
    /// If the picture cannot be encoded.
    #[cfg(feature = "png")]
    pub fn png(&self) -> Result<Vec<u8>, crate::DrawError> {
        crate::svg_to_png(
            &self.draw(self.set.filter(|&set| set == PieceSet::Shapes).unwrap_or_else(|| self.best_set())),
        )
    }

    fn best_set(&self) -> PieceSet {
        let has_kanji = self.spec.pieces.iter().any(|piece| !piece.kanji.is_empty());
        #[cfg(feature = "png")]
        let has_kanji = has_kanji && crate::has_japanese_font();
        if has_kanji { PieceSet::Kanji } else { PieceSet::Shapes }
    }

    /// The board with its frame.
    fn board_size(&self) -> Point {
        let length = |squares: u8| f32::from(squares) * SQUARE + 2.0 * FRAME;
        (length(self.spec.width), length(self.spec.height))
    }

    /// The sides at the top and at the bottom.
    fn seats(&self) -> (Side, Side) {
        if self.flipped { (Side::First, Side::Second) } else { (Side::Second, Side::First) }
    }

    fn draw(&self, set: PieceSet) -> String {
        if self.as_in_a_book {
            return self.draw_for_a_book(set);
        }
        let (top, bottom) = self.seats();
        let bands = [
            self.name_band(top),
            self.hand_band(top, set),
            Some(Band { height: self.board_size().1, body: self.board(set) }),
            self.hand_band(bottom, set),
            self.name_band(bottom),
            self.caption_band(),
        ];
        self.stacked(bands.into_iter().flatten(), PADDING, PAPER)
    }

    /// The whole picture: `bands` from top to bottom, with `margin` to their left and right.
    fn stacked(&self, bands: impl Iterator<Item = Band>, margin: f32, paper: &str) -> String {
        let (mut body, mut y) = (String::new(), PADDING);
        for band in bands {
            body += &group(&format!("translate({margin} {y})"), &band.body);
            y += band.height;
        }
        let (width, height) = (self.board_size().0 + 2.0 * margin, y + PADDING);
        let title = format!("<title>{}</title>", escaped(&self.spec.setup_text(&self.setup)));
        document(
            (width, height),
            SCALE,
            &(title + &filled(&format!("M0 0H{width}V{height}H0z"), paper) + &body),
        )
    }
}

/// A part of the picture as wide as the board, drawn from its own top left corner.
struct Band {
    height: f32,
    body: String,
}
