//! The installed app's icon.

use anyhow::{Context, Result};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

/// The picture's share of the side. A phone may cut the icon to a circle of 80% of it.
const SHARE: f32 = 0.72;

/// The page's icon on the page's colour, as a square PNG.
pub fn render(svg: &str, side: u32) -> Result<Vec<u8>> {
    let tree = Tree::from_str(svg, &Options::default(), &Resolvers::default())?;
    let mut pixels = Pixmap::new(side, side).context("an icon needs a size")?;
    pixels.fill(Color::from_rgba8(0xf3, 0xef, 0xe6, 0xff));
    let (scale, margin) = (side as f32 * SHARE / tree.size().width(), side as f32 * (1.0 - SHARE) / 2.0);
    let placed = Transform::from_scale(scale, scale).post_translate(margin, margin);
    resvg::render(&tree, placed, &mut pixels.as_mut());
    Ok(pixels.encode_png()?)
}
