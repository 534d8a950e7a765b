//! Every request that has one answer, and who may make it.

mod board;
mod coach;
mod drills;
mod learning;
mod library;
mod menu;
mod openings;
mod puzzles;
mod rating;
mod records;
mod sets;
mod tables;
mod training;

use std::cell::Cell;

use gunbai_core::{excerpt, hash_key};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::app::{App, Visitor};
use crate::error::{Code, Result};
use crate::shapes::{from_json, to_json};
pub use library::{GameList, GameQuery, Imported};

/// What a call takes and costs, by which a host sets its limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Load {
    /// It takes a few words, and little work.
    Lookup,
    /// It takes a position with its moves, or something of that size.
    Board,
    /// It sets up a table.
    NewTable,
    /// It runs a short search.
    Search,
    /// It takes a whole move tree.
    Tree,
    /// It takes a file beside its arguments.
    File,
    /// It gives or takes a whole library, the latter as a file.
    Backup,
}

/// A request that the page can make.
pub struct Call {
    /// What the page calls it.
    pub name: &'static str,
    /// Whether a guest of a shared server may make it.
    pub is_for_guests: bool,
    /// What it costs.
    pub load: Load,
    handler: fn(&Context<'_>, &[u8]) -> Result<Answer>,
}

const ANYONE: bool = true;
const OWNER: bool = false;

macro_rules! calls {
    ($($name:literal => $who:ident, $load:ident, $handler:path;)*) => {
        const CALLS: &[Call] = &[$(Call {
            name: $name,
            is_for_guests: $who,
            load: Load::$load,
            handler: |context, json| handle($handler, context, json),
        }),*];

        #[cfg(test)]
        pub fn declare(types: &mut crate::typescript::Types) {
            $(types.call($name, $handler);)*
        }
    };
}

calls! {
    "session" => ANYONE, Lookup, menu::session;
    "menu" => OWNER, Lookup, menu::menu;
    "variant" => ANYONE, Lookup, menu::variant;
    "addVariant" => OWNER, File, menu::add_variant;
    "removeVariant" => OWNER, Lookup, menu::remove_variant;

    "art" => ANYONE, Lookup, board::art;
    "view" => ANYONE, Board, board::view;
    "setup" => OWNER, Board, board::setup;
    "diagram" => ANYONE, Board, board::diagram;

    "line" => ANYONE, Board, records::line;
    "openRecord" => ANYONE, File, records::open;
    "export" => ANYONE, Tree, records::export;

    "games" => OWNER, Board, library::games;
    "importGames" => OWNER, File, library::import;
    "game" => OWNER, Lookup, library::open;
    "saveGame" => OWNER, Tree, library::save;
    "removeGame" => OWNER, Lookup, library::remove;
    "explorer" => OWNER, Board, openings::explore;
    "names" => OWNER, Lookup, openings::names;
    "backup" => OWNER, Backup, library::backup;
    "restore" => OWNER, Backup, library::restore;

    "coach" => OWNER, Lookup, coach::state;
    "players" => OWNER, Lookup, coach::players;
    "claimName" => OWNER, Board, coach::claim_name;
    "setQueue" => OWNER, Lookup, coach::set_queue;
    "nextTask" => OWNER, Board, coach::next_task;
    "keepReview" => OWNER, Tree, coach::keep_review;
    "keepCard" => OWNER, Board, coach::keep_card;
    "insights" => OWNER, Lookup, coach::insights;
    "groupGames" => OWNER, Lookup, coach::group_games;
    "nextDrill" => OWNER, Lookup, drills::next;
    "answerDrill" => OWNER, Lookup, drills::answer;
    "threat" => OWNER, Search, drills::threat;

    "progress" => OWNER, Lookup, learning::progress;
    "keepProgress" => OWNER, Board, learning::keep_progress;
    "perfectPlay" => OWNER, Search, learning::perfect_play;

    "puzzle" => OWNER, Lookup, puzzles::open;
    "tryPuzzle" => OWNER, Search, puzzles::try_move;
    "puzzleHint" => OWNER, Search, puzzles::hint;
    "puzzleTraining" => OWNER, Lookup, training::overview;
    "nextPuzzle" => OWNER, Lookup, training::next;
    "startPuzzleRun" => OWNER, Lookup, training::start_run;
    "keepRun" => OWNER, Lookup, training::keep_run;

    "gatherProblems" => OWNER, File, sets::gather;
    "openSet" => OWNER, File, sets::open;
    "keepSet" => OWNER, File, sets::keep;
    "sets" => OWNER, Lookup, sets::list;
    "set" => OWNER, Lookup, sets::get;
    "removeSet" => OWNER, Lookup, sets::remove;

    "tables" => OWNER, Lookup, tables::list;
    "newTable" => OWNER, NewTable, tables::create;
    "removeTable" => OWNER, Lookup, tables::remove;
    "rating" => OWNER, Lookup, rating::get;
}

impl Call {
    /// All that there are.
    pub const ALL: &[Call] = CALLS;

    /// The call with this name.
    ///
    /// # Errors
    /// If there is none.
    pub fn named(name: &str) -> Result<&'static Call> {
        let unknown = || Code::NotFound.because(format_args!("there is no call `{}`", excerpt(name)));
        CALLS.iter().find(|call| call.name == name).ok_or_else(unknown)
    }

    /// Lets `visitor` pass if this call is for them.
    ///
    /// # Errors
    /// If not.
    pub fn admit(&self, visitor: Visitor) -> Result<()> {
        if self.is_for_guests { Ok(()) } else { visitor.require_owner() }
    }

    /// The answer to the arguments `json`, and the id of a table that the call removed, which the host closes.
    ///
    /// # Errors
    /// If the call is refused.
    pub fn run(
        &self,
        app: &App,
        visitor: Visitor,
        json: &[u8],
        file: &[u8],
    ) -> Result<(Answer, Option<i64>)> {
        self.admit(visitor)?;
        let context = Context { app, visitor, file, removed_table: Cell::new(None) };
        let answer = (self.handler)(&context, if json.is_empty() { b"{}" } else { json })?;
        Ok((answer, context.removed_table.get()))
    }
}

/// What a call has besides its arguments.
pub struct Context<'a> {
    app: &'a App,
    visitor: Visitor,
    file: &'a [u8],
    removed_table: Cell<Option<i64>>,
}

/// What a call gives.
#[derive(Debug)]
pub enum Answer {
    /// A shape.
    Json(String),
    /// A file to save.
    File(File),
}

/// A file for the user.
#[derive(Debug)]
pub struct File {
    /// What to call it, in ASCII.
    pub name: String,
    /// Its media type, with its encoding if it is text.
    pub media_type: &'static str,
    /// What it holds.
    pub bytes: Vec<u8>,
}

trait IntoAnswer {
    fn into_answer(self) -> Answer;
}

impl<T: Serialize> IntoAnswer for T {
    fn into_answer(self) -> Answer {
        Answer::Json(to_json(&self))
    }
}

impl IntoAnswer for File {
    fn into_answer(self) -> Answer {
        Answer::File(self)
    }
}

fn handle<A: DeserializeOwned, R: IntoAnswer>(
    handler: fn(&Context<'_>, A) -> Result<R>,
    context: &Context<'_>,
    json: &[u8],
) -> Result<Answer> {
    handler(context, from_json(json)?).map(R::into_answer)
}

/// No arguments, or no more to say than that it is done.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Nothing {}

/// A game so far.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Played {
    variant: String,
    /// Anything that `--position` takes, such as `startpos moves 7g7f` or a handicap's name.
    position: String,
}

impl Played {
    fn game(&self, app: &App) -> Result<gunbai_games::AnyGame> {
        app.catalogue.game(&self.variant, &self.position)
    }
}

/// Stored problem sets are named by this, so it never changes.
fn hash_text(seed: u64, text: &str) -> u64 {
    text.bytes().fold(seed, |hash, byte| hash_key(hash ^ u64::from(byte)))
}
