//! The games that the app knows, by id.
//!
//! A built-in game's id is its name. A file's id also holds a fingerprint of its rules, and the
//! library keeps those rules, so that editing or deleting the file never breaks a stored game.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use gunbai_core::excerpt;
use gunbai_games::{AnyGame, Variant, VariantFile};
use serde::Serialize;

use crate::app::Visitor;
use crate::error::{Code, Error, Result};
use crate::limits::{self, DEFINITIONS_A_RUN};
use crate::secrets::fingerprint;

pub struct Catalogue {
    /// Definitions by id, and those of the files also by name.
    definitions: Mutex<HashMap<String, String>>,
    /// The new definitions that records have brought: the owner's, and the guests'.
    brought: Mutex<[HashSet<String>; 2]>,
}

/// A variant file that cannot be played.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FileFault {
    pub file: String,
    pub message: String,
}

pub fn id_of(variant: Variant) -> String {
    match variant.definition() {
        Some(definition) => format!("{}~{:016x}", variant.name(), fingerprint(definition)),
        None => variant.name().to_owned(),
    }
}

impl Catalogue {
    pub fn new(stored: HashMap<String, String>) -> Catalogue {
        Catalogue { definitions: Mutex::new(stored), brought: Mutex::default() }
    }

    fn definitions(&self) -> MutexGuard<'_, HashMap<String, String>> {
        self.definitions.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The games that `files` define, which can be found by name from now on, and the files that are faulty.
    pub fn learn_files(&self, files: Vec<VariantFile>) -> (Vec<Variant>, Vec<FileFault>) {
        let (mut variants, mut faults) = (Vec::new(), Vec::new());
        for file in files {
            match file.variant {
                Ok(variant) => variants.push(variant),
                Err(error) => faults
                    .push(FileFault { file: file.path.display().to_string(), message: error.to_string() }),
            }
        }
        for &variant in &variants {
            let id = self.learn(variant);
            let mut definitions = self.definitions();
            if let Some(definition) = definitions.get(&id).cloned() {
                definitions.insert(variant.name().to_owned(), definition);
            }
        }
        (variants, faults)
    }

    /// The id of `variant`, by which it can be found from now on.
    pub fn learn(&self, variant: Variant) -> String {
        let id = id_of(variant);
        if let Some(definition) = variant.definition() {
            self.learn_definition(&id, definition);
        }
        id
    }

    pub fn learn_definition(&self, id: &str, definition: &str) {
        self.definitions().entry(id.to_owned()).or_insert_with(|| definition.to_owned());
    }

    /// No fewer than the definitions that it knows.
    pub fn count(&self) -> usize {
        self.definitions().len()
    }

    /// Whether a game with exactly these rules can be found already.
    pub fn knows(&self, definition: &str) -> bool {
        self.definitions().values().any(|known| known == definition)
    }

    /// The game that a record of `visitor` defines, unless too many have come that way.
    pub fn define(&self, definition: &str, visitor: Visitor) -> Result<Variant, String> {
        let mut brought = self.brought.lock().unwrap_or_else(PoisonError::into_inner);
        let is_new = !brought.iter().any(|some| some.contains(definition)) && !self.knows(definition);
        let share = usize::from(visitor == Visitor::Guest);
        let most = DEFINITIONS_A_RUN[share];
        if is_new && brought[share].len() >= most {
            return Err(format!(
                "records have defined {most} new games, which is the limit until Gunbai restarts"
            ));
        }
        let variant = Variant::from_definition(definition).map_err(|error| error.to_string())?;
        brought[share].extend(is_new.then(|| definition.to_owned()));
        Ok(variant)
    }

    /// The game with this id or name. No request can make this read a file.
    pub fn find(&self, id: &str) -> Result<Variant> {
        let definition = self.definitions().get(id).cloned();
        match definition {
            Some(definition) => {
                Variant::from_definition(&definition).map_err(|error| Code::Storage.because(error))
            }
            None => Variant::named(id).map_err(|_| {
                Code::NotFound.because(format_args!("there is no game called `{}`", excerpt(id)))
            }),
        }
    }

    /// A position with its moves, as `--position` takes it.
    pub fn game(&self, id: &str, position: &str) -> Result<AnyGame> {
        parse_game(self.find(id)?, position)
    }
}

pub fn parse_game(variant: Variant, position: &str) -> Result<AnyGame> {
    limits::check_plies(position.split_whitespace().skip_while(|&word| word != "moves").skip(1).count())?;
    variant.parse_game(position).map_err(|error| Error::of_line(variant.spec(), error))
}
