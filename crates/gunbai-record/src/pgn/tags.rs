//! The tags above a game: its headers, its variant, its start and its result.

use std::collections::HashMap;

use gunbai_core::{Outcome, Reason, Side, excerpt};
use gunbai_games::{AnyPosition, Variant};

use super::{OWN_TAGS, VERSION, chess, psn};
use crate::{Ending, Field, Headers, ReadError};

/// Makes a game from the definition that a record carries, or says why not.
pub type Define<'a> = dyn FnMut(&str) -> Result<Variant, String> + 'a;

#[derive(Default)]
pub(super) struct Tags {
    /// Each header's line, name and value.
    headers: Vec<(usize, String, String)>,
    /// The format's own tags, each with its line.
    own: HashMap<String, (usize, String)>,
    /// Whether the game is in chess's coordinates. Otherwise Black is the first player, as in shogi.
    pub white_moves_first: bool,
}

impl Tags {
    pub(super) fn add(
        &mut self,
        line: usize,
        name: String,
        is_quoted: bool,
        value: String,
    ) -> Result<(), ReadError> {
        // Other programs write a tag's name in either case.
        let is_named = |own: &&&str| **own == name || (!self.is_ours() && own.eq_ignore_ascii_case(&name));
        match OWN_TAGS.iter().find(is_named).filter(|_| !is_quoted) {
            None => self.headers.push((line, name, value)),
            Some(&"Gunbai") if !value.parse().is_ok_and(|version: u32| version <= VERSION) => {
                let cause = format!(
                    "the record has format version {}, but this Gunbai reads only up to {VERSION}; install a newer one",
                    excerpt(&value)
                );
                return Err(ReadError::at(line, cause));
            }
            Some(&own) => drop(self.own.insert(own.to_owned(), (line, value))),
        }
        Ok(())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.own.is_empty() && self.headers.is_empty()
    }

    /// Whether Gunbai wrote them.
    pub(super) fn is_ours(&self) -> bool {
        self.own.contains_key("Gunbai")
    }

    /// The side that the record calls White.
    pub(super) fn white(&self) -> Side {
        if self.white_moves_first { Side::First } else { Side::Second }
    }

    pub(super) fn result(&self) -> &str {
        self.value("Result")
    }

    /// The ending that `Termination` names, in our words or in PGN's.
    pub(super) fn termination(&self, winner: Option<Side>) -> Option<Ending> {
        let name = self.value("Termination").to_ascii_lowercase();
        let reason = match name.as_str() {
            "time forfeit" => Reason::Timeout,
            "rules infraction" | "illegal move" => Reason::IllegalMove,
            "abandoned" => Reason::Forfeit,
            _ => return Ending::from_name(&name, winner),
        };
        Some(Ending::Over(Outcome { winner, reason }))
    }

    pub(super) fn start(
        &mut self,
        variants: &[Variant],
        define: &mut Define<'_>,
    ) -> Result<AnyPosition, ReadError> {
        let variant = self.variant(variants, define)?;
        let spec = variant.spec();
        let stated = ["Position", "SFEN", "FEN"].into_iter().find_map(|name| self.own.get(name));
        if let Some((line, text)) = stated.filter(|(_, text)| !matches!(text.trim(), "" | "startpos")) {
            let text = text.trim().trim_start_matches("sfen ");
            let converted = chess::sfen_of(spec, text);
            self.white_moves_first = converted.is_some();
            // Old PSN gives the board alone.
            let completed = || (!text.contains([' ', '_'])).then(|| format!("{text} b - 1"));
            let position = variant.parse_position(converted.or_else(completed).as_deref().unwrap_or(text));
            return position.map_err(|error| ReadError::at(*line, error));
        }
        let is_handicap = |(_, name, _): &&(usize, String, String)| name.eq_ignore_ascii_case("Handicap");
        let Some((line, _, name)) = self.headers.iter().find(is_handicap).filter(|_| !self.is_ours()) else {
            return Ok(variant.start());
        };
        let unknown =
            || format!("the handicap `{}` is not one that we know, and no SFEN tag is given", excerpt(name));
        let text = psn::handicap(spec, name).ok_or_else(|| ReadError::at(*line, unknown()))?;
        variant.parse_position(text).map_err(|error| ReadError::at(*line, error))
    }

    pub(super) fn into_headers(self) -> Headers {
        let (white, is_ours) = (self.white(), self.is_ours());
        let mut headers = Headers::default();
        for (_, name, value) in self.headers {
            let field = match name.to_ascii_lowercase().as_str() {
                _ if is_ours => Field::named(&name),
                "white" => Field::player(white),
                "black" => Field::player(!white),
                "sente" => Field::First,
                "gote" => Field::Second,
                _ => Field::named(&name),
            };
            headers.push(field, value);
        }
        headers
    }

    fn value(&self, name: &str) -> &str {
        self.own.get(name).map_or("", |(_, value)| value.trim())
    }

    fn variant(&self, variants: &[Variant], define: &mut Define<'_>) -> Result<Variant, ReadError> {
        if let Some((line, definition)) = self.own.get("Definition") {
            let faulty = |error| ReadError::at(*line, format!("the record's rules cannot be read: {error}"));
            return define(definition).map_err(faulty);
        }
        let Some((line, name)) = self.own.get("Variant") else {
            return Ok(variants.first().copied().unwrap_or(Variant::SHOGI));
        };
        let given = || variants.iter().copied().find(|variant| variant.name() == name);
        let respelled = || match name.to_ascii_lowercase().replace(' ', "").as_str() {
            "standard" | "fromposition" => Some(Variant::SHOGI),
            plain => Variant::named(plain).or_else(|_| Variant::named(plain.trim_end_matches("shogi"))).ok(),
        };
        Variant::named(name)
            .or_else(|error| given().or_else(respelled).ok_or_else(|| ReadError::at(*line, error)))
    }
}
