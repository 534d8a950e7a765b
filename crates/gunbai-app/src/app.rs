//! What all requests share, and what they need of the program that hosts them.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use gunbai_core::excerpt;
use gunbai_games::VariantFile;
use serde::Serialize;

use crate::catalogue::Catalogue;
use crate::error::{Code, Result};
use crate::library::{Library, variants};

/// The program around the app. Those methods that have a body are for a server.
pub trait Host: Send + Sync {
    /// The time since some fixed moment. It never goes back.
    fn now(&self) -> Duration;

    /// The local date and time as records write it: `2024/03/09 10:00:00`.
    fn date(&self) -> String;

    /// Fills `bytes` so that nobody can guess them.
    ///
    /// # Errors
    /// If the system gives no random numbers.
    fn random(&self, bytes: &mut [u8]) -> Result<()>;

    /// What the owner can do here.
    fn abilities(&self) -> &[Ability] {
        &[Ability::Library, Ability::Engine]
    }

    /// What a link for a friend starts with.
    fn origin(&self) -> &str {
        ""
    }

    /// Whether other computers can reach the host.
    fn is_shared(&self) -> bool {
        false
    }

    /// The variant files in the user's data folder, read anew.
    fn variant_files(&self) -> Vec<VariantFile> {
        Vec::new()
    }

    /// The other programs that can play and analyse.
    fn outside_engines(&self) -> Vec<OutsideEngine> {
        Vec::new()
    }
}

/// Something that not every host offers to every visitor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Ability {
    /// Keeping games and progress.
    Library,
    /// Playing the engine, analysing, reviewing and solving.
    Engine,
    /// Games with a friend by link.
    Links,
    /// Running other programs as engines.
    OutsideEngines,
    /// Reading variant files from a folder.
    VariantFolder,
}

/// An engine from the command line. The page learns its id and name, never its command.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OutsideEngine {
    /// What requests call it.
    pub id: String,
    /// What it calls itself.
    pub name: String,
}

impl OutsideEngine {
    /// The refusal of an id that no engine has.
    #[must_use]
    pub fn unknown(id: &str) -> crate::Error {
        Code::NotFound
            .because(format_args!("no engine `{}` was given to `gunbai serve --engine`", excerpt(id)))
    }
}

/// Who sent a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visitor {
    /// The one whose library this is.
    Owner,
    /// Anyone else who reaches a shared server.
    Guest,
}

impl Visitor {
    /// Lets only the owner pass.
    ///
    /// # Errors
    /// For a guest.
    pub fn require_owner(self) -> Result<()> {
        let message = "this is for the server's owner: open the address that `gunbai serve` printed";
        if self == Visitor::Owner { Ok(()) } else { Err(Code::Forbidden.because(message)) }
    }
}

/// The application. Its methods compute and wait for the disk on the caller's thread.
pub struct App {
    pub(crate) host: Box<dyn Host>,
    pub(crate) library: Library,
    pub(crate) catalogue: Catalogue,
    searches: AtomicU32,
}

impl App {
    /// The app of this library.
    ///
    /// # Errors
    /// If the library cannot be read.
    pub fn new(library: Library, host: Box<dyn Host>) -> Result<App> {
        let catalogue = Catalogue::new(library.read(variants::definitions)?);
        catalogue.learn_files(host.variant_files());
        Ok(App { host, library, catalogue, searches: AtomicU32::new(0) })
    }

    /// Its library.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// A number for a table's search, by which its answers find their way back.
    pub(crate) fn next_search(&self) -> u32 {
        self.searches.fetch_add(1, Ordering::Relaxed)
    }

    pub(crate) fn outside_engine(&self, id: &str) -> Result<OutsideEngine> {
        let mut engines = self.host.outside_engines().into_iter();
        engines.find(|engine| engine.id == id).ok_or_else(|| OutsideEngine::unknown(id))
    }

    pub(crate) fn can(&self, ability: Ability) -> bool {
        self.host.abilities().contains(&ability)
    }
}
