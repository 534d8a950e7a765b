//! Between record files and the page's move trees.

use std::collections::{HashMap, HashSet};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use gunbai_coach::review::spell_out;
use gunbai_core::excerpt;
use gunbai_games::Variant;
use gunbai_record::{Allowance, Document, Field, Format, Reader, Record, Written, iso_date};
use serde::{Deserialize, Serialize};

use super::{Context, Played};
use crate::app::{App, Visitor};
use crate::error::{Code, Result};
use crate::library::games::{self, Entry};
use crate::library::variants;
use crate::limits::{DEFINITIONS_A_FILE, TREE_NODES};
use crate::shapes::{Kept, SentTree, Tree};

const MOST_TREES: usize = 100;
const MOST_WARNINGS: usize = 100;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct Assumed {
    /// The game to assume for a bare position.
    pub variant: Option<String>,
}

fn too_many_definitions() -> String {
    format!("a file may define at most {DEFINITIONS_A_FILE} games that the library does not know")
}

/// Refuses a file with too many new definitions before any of them takes room, which it would keep for good.
/// This knows only the tags that Gunbai writes; the reader finds out any others on its way.
fn count_definitions(app: &App, bytes: &[u8]) -> Result<()> {
    let tags = bytes.split(|&byte| byte == b'\n').filter(|line| line.starts_with(b"[Definition "));
    if HashSet::<&[u8]>::from_iter(tags).len() > DEFINITIONS_A_FILE + app.catalogue.count() {
        return Err(Code::TooLarge.because(too_many_definitions()));
    }
    Ok(())
}

/// Reads a record of any game that is on the menu, or that it defines itself.
pub fn read(app: &App, bytes: &[u8], assumed: Option<&str>, visitor: Visitor) -> Result<Document> {
    count_definitions(app, bytes)?;
    let assumed = assumed.filter(|id| !id.is_empty()).map(|id| app.catalogue.find(id)).transpose()?;
    let files = app.catalogue.learn_files(app.host.variant_files()).0;
    let added = app.library.read(variants::on_menu)?;
    let added = added.iter().filter_map(|id| app.catalogue.find(id).ok());
    let variants = Vec::from_iter(assumed.into_iter().chain(files).chain(added));
    let (mut defined, mut new) = (HashMap::<String, Variant>::new(), 0);
    let mut define = |definition: &str| {
        if let Some(&variant) = defined.get(definition) {
            return Ok(variant);
        }
        new += usize::from(!app.catalogue.knows(definition));
        if new > DEFINITIONS_A_FILE {
            return Err(too_many_definitions());
        }
        let variant = app.catalogue.define(definition, visitor)?;
        defined.insert(definition.to_owned(), variant);
        Ok(variant)
    };
    let allowance = Allowance { moves: TREE_NODES, define: Some(&mut define), ..Allowance::default() };
    let document = Reader { variants, ..Reader::default() }.read_within(bytes, allowance);
    let document = document.map_err(|error| Code::BadRecord.because(error))?;
    for record in &document.records {
        app.catalogue.learn(record.variant());
    }
    Ok(document)
}

pub fn warnings(document: &Document) -> Vec<String> {
    document.warnings.iter().take(MOST_WARNINGS).map(ToString::to_string).collect()
}

pub fn write(record: &Record, format: &str) -> Result<(Format, Written)> {
    let unknown = || Code::BadRequest.because(format_args!("there is no format `{}`", excerpt(format)));
    let format = Format::from_name(format).ok_or_else(unknown)?;
    let mut record = record.clone();
    spell_out(&mut record);
    Ok((format, gunbai_record::write(&record, format).map_err(|error| Code::BadRecord.because(error))?))
}

pub fn line(context: &Context<'_>, played: Played) -> Result<Tree> {
    Tree::of(&Record::from_game(&played.game(context.app)?))
}

/// The games of a file, none of which is stored.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Opened {
    /// The first hundred at most.
    trees: Vec<Tree>,
    total: usize,
    warnings: Vec<String>,
}

/// The library's game that is the same as `record`, which only its owner may learn.
fn twin(&Context { app, visitor, .. }: &Context<'_>, record: &Record) -> Result<Option<Kept>> {
    if visitor != Visitor::Owner {
        return Ok(None);
    }
    let Ok(text) = games::checked_text(record) else { return Ok(None) };
    let entry = Entry::new(record, text);
    app.library.read(|connection| games::twin(connection, &entry))
}

pub fn open(context: &Context<'_>, assumed: Assumed) -> Result<Opened> {
    let document = read(context.app, context.file, assumed.variant.as_deref(), context.visitor)?;
    let (mut trees, mut nodes) = (Vec::new(), 0);
    for record in document.records.iter().take(MOST_TREES) {
        let mut tree = Tree::of(record)?;
        nodes += tree.nodes.len();
        if nodes > TREE_NODES {
            break;
        }
        tree.kept = twin(context, record)?;
        trees.push(tree);
    }
    Ok(Opened { trees, total: document.records.len(), warnings: warnings(&document) })
}

/// Such as `2024-03-09 Alice - Bob`, from what is safe in a file's name on every system.
fn file_stem(record: &Record) -> String {
    let safe =
        |name: &str| name.chars().filter(|&c| c.is_alphanumeric() || c == ' ').take(30).collect::<String>();
    let players = Vec::from_iter(record.headers.players().into_iter().flatten().map(safe));
    let title = if players.is_empty() { record.variant().name().to_owned() } else { players.join(" - ") };
    match record.headers.get(&Field::Start).and_then(iso_date) {
        Some(date) => format!("{date} {title}"),
        None => title,
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExportQuery {
    tree: SentTree,
    format: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Exported {
    /// For a file.
    name: String,
    /// The file's bytes.
    base64: String,
    /// The same, for the clipboard.
    text: String,
    /// What the format could not hold.
    warnings: Vec<String>,
}

pub fn export(context: &Context<'_>, ExportQuery { tree, format }: ExportQuery) -> Result<Exported> {
    let record = tree.record(&context.app.catalogue)?;
    let (format, written) = write(&record, &format)?;
    Ok(Exported {
        name: format!("{}.{}", file_stem(&record), format.extension()),
        base64: STANDARD.encode(written.bytes()),
        text: written.text,
        warnings: written.losses,
    })
}
