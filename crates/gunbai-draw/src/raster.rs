//! The system's fonts, and PNG.

use std::sync::LazyLock;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{FontdbResolver, Node, Options, Resolvers, Tree, fontdb};

use crate::svg::{INK, JAPANESE_FAMILIES, SQUARE, document, kanji};

/// Why a picture could not be turned into PNG.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot draw the picture: {0}")]
pub struct DrawError(String);

/// The fonts are read when the first text needs one.
static FONTS: LazyLock<FontdbResolver> = LazyLock::new(|| {
    FontdbResolver::new(|| {
        let mut fonts = fontdb::Database::new();
        fonts.load_system_fonts();
        // The generic families default to fonts that a system may lack, and text in those would vanish.
        let installed: Vec<String> =
            fonts.faces().flat_map(|face| &face.families).map(|name| name.0.clone()).collect();
        let plain = ["Noto Sans", "DejaVu Sans", "Segoe UI", "Helvetica", "Arial", "Liberation Sans"];
        let known = plain
            .into_iter()
            .chain(JAPANESE_FAMILIES)
            .find(|&name| installed.iter().any(|have| have == name));
        if let Some(family) = known.or(installed.first().map(String::as_str)) {
            fonts.set_serif_family(family);
            fonts.set_sans_serif_family(family);
        }
        fonts
    })
});

fn parse(svg: &str) -> Result<Tree, DrawError> {
    let resolvers = Resolvers { font: &*FONTS, ..Resolvers::default() };
    Tree::from_str(svg, &Options::default(), &resolvers).map_err(|error| DrawError(error.to_string()))
}

/// Whether a font of this system can write the pieces' characters.
#[must_use]
pub fn has_japanese_font() -> bool {
    static FOUND: LazyLock<bool> = LazyLock::new(|| {
        let sample = document((SQUARE, SQUARE), 1.0, &kanji("歩と", (0.0, 0.0), SQUARE, INK));
        parse(&sample).is_ok_and(|tree| match tree.root().children() {
            [Node::Text(text)] => {
                let mut glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs).peekable();
                glyphs.peek().is_some() && glyphs.all(|glyph| glyph.id.0 != 0)
            }
            _ => false,
        })
    });
    *FOUND
}

/// A picture of this crate as PNG, at twice its stated size so that it is sharp on dense screens.
///
/// # Errors
/// If `svg` is not such a picture.
pub fn svg_to_png(svg: &str) -> Result<Vec<u8>, DrawError> {
    const SCALE: f32 = 2.0;
    let tree = parse(svg)?;
    let (width, height) = ((tree.size().width() * SCALE) as u32, (tree.size().height() * SCALE) as u32);
    let mut pixels =
        Pixmap::new(width, height).ok_or_else(|| DrawError(format!("{width}×{height} is no size")))?;
    resvg::render(&tree, Transform::from_scale(SCALE, SCALE), &mut pixels.as_mut());
    pixels.encode_png().map_err(|error| DrawError(error.to_string()))
}
