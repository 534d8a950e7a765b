//! What this host offers.

use gunbai_games::Variant;
use serde::{Deserialize, Serialize};

use super::{Context, Nothing};
use crate::app::{Ability, OutsideEngine, Visitor};
use crate::catalogue::{FileFault, id_of};
use crate::error::{Code, Result};
use crate::library::variants;
use crate::shapes::VariantShape;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Session {
    version: &'static str,
    owner: bool,
    /// Whether other computers can reach the host.
    shared: bool,
    /// What a link for a friend starts with.
    origin: String,
    /// What this visitor can do here.
    can: Vec<Ability>,
}

pub fn session(context: &Context<'_>, _: Nothing) -> Result<Session> {
    let (host, owner) = (&context.app.host, context.visitor == Visitor::Owner);
    Ok(Session {
        version: env!("CARGO_PKG_VERSION"),
        owner,
        shared: host.is_shared(),
        origin: host.origin().to_owned(),
        can: if owner { host.abilities().to_vec() } else { Vec::new() },
    })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Menu {
    variants: Vec<MenuEntry>,
    faults: Vec<FileFault>,
    engines: Vec<OutsideEngine>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct MenuEntry {
    id: String,
    title: &'static str,
    description: &'static str,
    /// Whether a file defines it.
    file: bool,
    /// Whether `addVariant` put it here, so that `removeVariant` takes it away.
    added: bool,
}

impl MenuEntry {
    fn new(variant: Variant, added: bool) -> MenuEntry {
        let (title, description) = (&variant.spec().title, variant.description());
        MenuEntry { id: id_of(variant), title, description, file: !variant.is_built_in(), added }
    }
}

pub fn menu(&Context { app, .. }: &Context<'_>, _: Nothing) -> Result<Menu> {
    let (files, mut faults) = app.catalogue.learn_files(app.host.variant_files());
    let given = Variant::built_in().into_iter().chain(files);
    let mut variants = Vec::from_iter(given.map(|variant| MenuEntry::new(variant, false)));
    for id in app.library.read(variants::on_menu)? {
        match app.catalogue.find(&id) {
            Ok(_) if variants.iter().any(|entry| entry.id == id) => {}
            Ok(variant) => variants.push(MenuEntry::new(variant, true)),
            Err(error) => faults.push(FileFault { file: id, message: error.to_string() }),
        }
    }
    Ok(Menu { variants, faults, engines: app.host.outside_engines() })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct VariantId {
    id: String,
}

pub fn variant(context: &Context<'_>, VariantId { id }: VariantId) -> Result<VariantShape> {
    context.app.catalogue.find(&id).map(VariantShape::of)
}

pub fn add_variant(&Context { app, file, .. }: &Context<'_>, _: Nothing) -> Result<VariantShape> {
    let text = str::from_utf8(file).map_err(|_| Code::BadRecord.because("the file is not UTF-8 text"))?;
    let variant = Variant::from_definition(text).map_err(|error| Code::BadRecord.because(error))?;
    let id = app.catalogue.learn(variant);
    app.library.write(|connection| {
        variants::keep(connection, variant)?;
        variants::put_on_menu(connection, &id)
    })?;
    Ok(VariantShape::of(variant))
}

/// Its rules stay, for the games that have them.
pub fn remove_variant(context: &Context<'_>, VariantId { id }: VariantId) -> Result<Nothing> {
    context.app.library.write(|connection| variants::take_off_menu(connection, &id))?;
    Ok(Nothing {})
}
