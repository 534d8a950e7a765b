//! Telling a text's format from its lines.

use crate::evidence::Evidence;
use crate::text::numbered_lines;
use crate::{csa, jkf, kakinoki, pgn, usi};

/// The formats that share a reader.
#[derive(Clone, Copy)]
pub(crate) enum Family {
    Kakinoki,
    Csa,
    /// With the byte at which the JSON begins.
    Jkf(usize),
    Pgn,
    Usi,
}

/// The format of the first line that leaves no doubt, or else of the first that hints at one.
pub(crate) fn detect(text: &str) -> Option<Family> {
    let mut hinted = None;
    for (_, line) in numbered_lines(text) {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        let hint = |family, evidence| (evidence != Evidence::None).then_some((family, evidence));
        // Only Kakinoki's lines can begin with `#` or with anything but ASCII.
        let found = if line.starts_with(|first: char| first.is_ascii() && first != '#') {
            hint(Family::Jkf(start), jkf::evidence(&text[start..]))
                .or_else(|| hint(Family::Csa, csa::evidence(line)))
                .or_else(|| hint(Family::Pgn, pgn::evidence(line)))
                .or_else(|| hint(Family::Usi, usi::evidence(line)))
        } else {
            None
        };
        match found.or_else(|| hint(Family::Kakinoki, kakinoki::evidence(line))) {
            Some((family, Evidence::Strong)) => return Some(family),
            found => hinted = hinted.or(found.map(|(family, _)| family)),
        }
    }
    hinted
}
