//! Links that hold a position or a game, as lishogi's and KENTO's do. Nothing is ever fetched.

use gunbai_core::{PositionError, excerpt};
use percent_encoding::percent_decode_str;

use crate::Variant;

/// What a link holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The game, if the link names it.
    pub variant: Option<Variant>,
    /// The line that the link shows, as [`Variant::parse_game`] takes it.
    pub line: String,
    /// The game's own moves, where the line is a branch that leaves them.
    pub trunk: Vec<String>,
}

impl Link {
    /// Whether `text` begins as a link does. Browsers hide the scheme, so the usual hosts need none.
    #[must_use]
    pub fn begins(text: &str) -> bool {
        ["https://", "http://", "lishogi.org/", "www.kento-shogi.com/", "kento-shogi.com/"]
            .iter()
            .any(|start| text.get(..start.len()).is_some_and(|text| text.eq_ignore_ascii_case(start)))
    }

    /// Reads a link. The part after `#`, which tells the move on show, is left aside.
    ///
    /// # Errors
    /// If it holds neither a position nor moves, or names a game that is unknown.
    pub fn parse(text: &str) -> Result<Link, PositionError> {
        let address = text.trim().split('#').next().unwrap_or(text);
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let parameter = |names: &[&str]| {
            let mut pairs = query.split('&').filter_map(|pair| pair.split_once('='));
            pairs
                .find(|(name, value)| names.contains(name) && !value.is_empty())
                .map(|(_, value)| decode(value))
        };
        let page = ["/analysis", "/editor"].iter().find_map(|page| path.split_once(page));
        let in_path = page.map(|(_, rest)| decode(rest.trim_matches('/')));
        let (name, drawn) = split_variant(in_path.as_deref().unwrap_or(""));
        let variant = name.map(str::to_owned).or_else(|| parameter(&["variant"]));
        let variant = variant.as_deref().map(variant_named).transpose()?;
        let start = parameter(&["initpos", "sfen", "fen"]).or((!drawn.is_empty()).then(|| drawn.to_owned()));
        let list = |names| parameter(names).map(|text| split_moves(&text));
        let (moves, branch) = (list(&["moves", "usi"]), list(&["branch"]));
        if page.is_none() && start.is_none() && moves.is_none() && branch.is_none() {
            return Err(PositionError::Malformed(format!(
                "the link `{}` holds no position and no moves; download its record, and open that",
                excerpt(text)
            )));
        }
        let (mut moves, mut trunk) = (moves.unwrap_or_default(), Vec::new());
        if let Some(branch) = branch {
            let fork = parameter(&["branchFrom"]).and_then(|number| number.parse().ok()).unwrap_or(0);
            trunk = moves.clone();
            moves.truncate(fork);
            moves.extend(branch);
        }
        let mut line = start.map_or_else(|| "startpos".to_owned(), |text| with_spaces(&text));
        if !moves.is_empty() {
            line = format!("{line} moves {}", moves.join(" "));
        }
        Ok(Link { variant, line, trunk })
    }
}

/// A plus sign stays as it is, since links carry a promoted piece's both bare and escaped.
fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// The game's name that may come before a position in a path, and the position.
fn split_variant(path: &str) -> (Option<&str>, &str) {
    let (first, rest) = path.split_once('/').unwrap_or((path, ""));
    let is_name = first.ends_with("shogi")
        || matches!(first, "standard" | "dobutsu" | "fromPosition")
        || (rest.is_empty() && !first.is_empty());
    if is_name { (Some(first), rest) } else { (None, path) }
}

fn variant_named(name: &str) -> Result<Variant, PositionError> {
    match name {
        "standard" | "fromPosition" => Ok(Variant::SHOGI),
        _ => Variant::named(name).map_err(|error| PositionError::Malformed(error.to_string())),
    }
}

/// `position` with spaces between its fields, where a form put plus signs.
fn with_spaces(position: &str) -> String {
    if position.contains([' ', '_']) {
        return position.replace('_', " ");
    }
    // Only the board has plus signs of its own, so the fields are counted from the end.
    let has_number = position.rsplit('+').next().is_some_and(|last| last.parse::<u32>().is_ok());
    let mut fields: Vec<&str> = position.rsplitn(if has_number { 4 } else { 3 }, '+').collect();
    fields.reverse();
    fields.join(" ")
}

fn split_moves(text: &str) -> Vec<String> {
    text.split(['.', ',', '_', ' ']).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
