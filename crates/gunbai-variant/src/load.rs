//! From a file or a text to rules: following `extends`, and keeping each game once.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use gunbai_core::excerpt;

use crate::definition::{Definition, LONGEST_NAME, Node, Value};
use crate::error::hint;
use crate::{BuiltIn, DefinitionError, Rules};

/// The newest format that this release reads.
const VERSION: i64 = 1;
const LONGEST_TEXT: usize = 64 << 10;
const LONGEST_CHAIN: usize = 8;
/// Rules are never freed, so their number is bounded.
const MOST_GAMES: usize = 256;

static LOADED: Mutex<Vec<&'static Rules>> = Mutex::new(Vec::new());

/// The game that the file at `path` defines. The same definition always gives the same reference.
///
/// # Errors
/// If the file, or one that it extends, is unreadable or faulty.
pub fn load_file(path: &Path) -> Result<&'static Rules, DefinitionError> {
    let file = path.display().to_string();
    let text = read(path).map_err(|cause| DefinitionError::of_file(&file, cause))?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    intern(resolve(&file, &text, path.parent(), 0)?, &stem)
}

/// The game that `text` defines. It may extend only a built-in game, so no file is read.
///
/// # Errors
/// If the definition is faulty.
pub fn load_text(text: &str) -> Result<&'static Rules, DefinitionError> {
    intern(resolve("definition", text, None, 0)?, "")
}

pub(crate) fn compile_built_in(built_in: &BuiltIn) -> Result<Rules, DefinitionError> {
    let mut tree = resolve_built_in(built_in, 0)?;
    tree.set("name", Value::Text(built_in.name.to_owned()));
    Rules::compile(&tree, Definition::read(&tree)?, None)
}

fn read(path: &Path) -> Result<String, String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LONGEST_TEXT as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("cannot read the file: {error}"))?;
    if bytes.len() > LONGEST_TEXT {
        return Err(too_long());
    }
    String::from_utf8(bytes).map_err(|_| "the file is not UTF-8 text".to_owned())
}

fn too_long() -> String {
    format!("a definition, with all that it extends, may hold at most {} KB", LONGEST_TEXT >> 10)
}

fn resolve_built_in(built_in: &BuiltIn, depth: usize) -> Result<Node, DefinitionError> {
    resolve(&format!("{} (built in)", built_in.name), built_in.text, None, depth)
}

/// The tree of `text`, laid over those that it extends. Only a text with a `folder` may name files.
fn resolve(file: &str, text: &str, folder: Option<&Path>, depth: usize) -> Result<Node, DefinitionError> {
    if text.len() > LONGEST_TEXT {
        return Err(DefinitionError::of_file(file, too_long()));
    }
    let mut tree = Node::parse(file, text.trim_start_matches('\u{feff}'))?;
    if let Some(version) = tree.remove("version") {
        let number = version.number(1..=i64::MAX)?;
        if number > VERSION {
            let cause = format!("the definition has version {number}, and this Gunbai reads up to {VERSION}");
            return Err(version.error(cause));
        }
    }
    let Some(extends) = tree.remove("extends") else { return Ok(tree) };
    let mut base = resolve_base(&extends, folder, depth)?;
    // These describe one game and would mislead in another.
    for key in ["name", "title", "description"] {
        base.remove(key);
    }
    if tree.get("start").is_some() {
        base.remove("handicaps");
    }
    base.overlay(tree);
    Ok(base)
}

fn resolve_base(extends: &Node, folder: Option<&Path>, depth: usize) -> Result<Node, DefinitionError> {
    let name = extends.text()?;
    if let Some(built_in) = BuiltIn::named(name) {
        return resolve_built_in(built_in, depth + 1);
    }
    let shown = excerpt(name);
    if !name.ends_with(".toml") {
        let names: Vec<&str> = BuiltIn::all().iter().map(|built_in| built_in.name).collect();
        let hint = hint(name, &names);
        return Err(extends.error(format!("`{shown}` is neither a built-in game nor a .toml file; {hint}")));
    }
    if depth + 1 >= LONGEST_CHAIN {
        return Err(
            extends.error(format!("files extend each other in a circle, or over {LONGEST_CHAIN} deep"))
        );
    }
    let folder = folder.ok_or_else(|| extends.error("only a file can extend another file"))?;
    let path = folder.join(name);
    let text = read(&path).map_err(|cause| extends.error(format!("`{shown}`: {cause}")))?;
    resolve(&path.display().to_string(), &text, path.parent(), depth + 1)
}

/// A name for the game in a file called `stem`.
fn name_from(stem: &str) -> String {
    let words: Vec<&str> =
        stem.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name: String = words.join("-").to_lowercase().chars().take(LONGEST_NAME).collect();
    if name.is_empty() { "custom".to_owned() } else { name }
}

fn intern(mut tree: Node, stem: &str) -> Result<&'static Rules, DefinitionError> {
    let name = tree.get("name").map_or(Ok(name_from(stem)), |name| name.text().map(str::to_owned))?;
    // Records name their game, so a built-in name must always mean the built-in rules.
    let name = if BuiltIn::named(&name).is_some() { format!("{name}-custom") } else { name };
    tree.set("name", Value::Text(name));
    let definition = Definition::read(&tree)?;
    let text = format!("version = {VERSION}\n{}", tree.to_toml());
    if text.len() > LONGEST_TEXT {
        return Err(tree.error(too_long()));
    }
    let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(rules) = loaded.iter().find(|rules| rules.definition() == Some(&text)) {
        return Ok(rules);
    }
    if loaded.len() >= MOST_GAMES {
        return Err(tree.error(format!("{MOST_GAMES} definitions are loaded already; restart Gunbai")));
    }
    let rules = Box::leak(Box::new(Rules::compile(&tree, definition, Some(text))?));
    loaded.push(rules);
    Ok(rules)
}
