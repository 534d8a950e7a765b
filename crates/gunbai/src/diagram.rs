//! Pictures of a record's position.

use gunbai_core::{Position, Side};
use gunbai_draw::PieceSet;
use gunbai_record::NodeId;
use gunbai_record::notation::{self, Style};

use crate::{Error, ErrorKind, Record, Result};

/// How a [`Diagram`] draws pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pieces {
    /// With their Japanese names.
    Kanji,
    /// With shapes that need no font.
    Shapes,
}

/// A picture of where a record's main line ends, with the last move and the players' names.
///
/// ```
/// use gunbai::{Pieces, Record};
///
/// let mut record = Record::parse("▲７六歩 △３四歩 ▲２六歩")?;
/// record.truncate(2)?;
/// assert!(record.diagram().pieces(Pieces::Shapes).svg().contains("2. P-3d"));
/// # Ok::<(), gunbai::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Diagram<'a> {
    record: &'a Record,
    flipped: bool,
    book: bool,
    pieces: Option<Pieces>,
}

impl Record {
    /// A picture of the position after the last legal move of the main line.
    #[must_use]
    pub fn diagram(&self) -> Diagram<'_> {
        Diagram { record: self, flipped: false, book: false, pieces: None }
    }
}

impl Diagram<'_> {
    /// Puts the second player at the bottom.
    #[must_use]
    pub fn flipped(self, flipped: bool) -> Self {
        Diagram { flipped, ..self }
    }

    /// Draws as a problem book does, in black and white. Without a move, the caption is the record's title.
    #[must_use]
    pub fn book(self, book: bool) -> Self {
        Diagram { book, ..self }
    }

    /// Chooses the pieces. Otherwise they are kanji where the system has a Japanese font, and else shapes.
    #[must_use]
    pub fn pieces(self, pieces: Pieces) -> Self {
        Diagram { pieces: Some(pieces), ..self }
    }

    /// The picture as SVG.
    #[must_use]
    pub fn svg(self) -> String {
        self.drawing().svg()
    }

    /// The picture as the contents of a PNG file.
    ///
    /// # Errors
    /// If it needs a font that the system lacks.
    pub fn png(self) -> Result<Vec<u8>> {
        self.drawing().png().map_err(|error| Error::new(ErrorKind::Record, error))
    }

    fn drawing(self) -> gunbai_draw::Diagram {
        let record = &self.record.inner;
        let set = self.pieces.map(|pieces| match pieces {
            Pieces::Kanji => PieceSet::Kanji,
            Pieces::Shapes => PieceSet::Shapes,
        });
        let last = record.main_line().map_while(|node| Some((node, record.step(node).legal_move()?))).last();
        let position = record.position_at(last.map_or(NodeId::ROOT, |(node, _)| node));
        let mut drawing = gunbai_draw::Diagram::new(&position).flipped(self.flipped).book(self.book);
        if self.book {
            let title = ["作品名", "Title"].into_iter().find_map(|name| self.record.header(name));
            drawing = drawing.caption(title.unwrap_or_default());
        }
        if let Some((node, mv)) = last {
            let before = record.position_at(record.parent(node).unwrap_or(NodeId::ROOT));
            let is_kanji = set.map_or_else(gunbai_draw::has_japanese_font, |set| set == PieceSet::Kanji);
            let text = notation::write_marked(
                &before,
                mv,
                None,
                if is_kanji { Style::Japanese } else { Style::Western },
            );
            drawing = drawing.after(&before, mv).caption(&format!("{} {text}", notation::number(&before)));
        }
        let names = record.headers.players();
        if names != [None; 2] {
            drawing = drawing.players(
                Side::BOTH.map(|side| names[side.index()].unwrap_or(position.spec().side_name(side))),
            );
        }
        match set {
            Some(set) => drawing.set(set),
            None => drawing,
        }
    }
}
