//! The page's types, written from ours, and the test that keeps them so.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use crate::calls::{self, Context, File};
use crate::table::{TableMessage, TableRequest};
use crate::{EngineRequest, JobAnswer, Output, Result};

const FILE: &str = "../gunbai-server/page/js/net/types.d.ts";
const HEAD: &str = "\
// Written from the types of gunbai-app by `GUNBAI_WRITE_TYPES=1 cargo test -p gunbai-app --lib`. Do not edit.
//
// Times are milliseconds, and a list of two is `[first, second]`. A square is its name (`7g`, `c3`), a piece is its
// letters in a position (`+P` for the first player, `+p` for the second), and a kind is the first player's letters.
";

pub struct Types {
    config: Config,
    calls: String,
    /// Each declaration by its name, with the Rust type that has that name.
    declarations: BTreeMap<String, (&'static str, String)>,
}

impl TypeVisitor for Types {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() {
            let (name, own) = (T::ident(&self.config), std::any::type_name::<T>());
            let text = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
            if let Some((other, earlier)) = self.declarations.insert(name.clone(), (own, text.clone())) {
                assert_eq!(earlier, text, "{other} and {own} are both called {name}");
                return;
            }
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

/// What a call can give.
pub trait Reply {
    fn declare(types: &mut Types) -> String;
}

impl<T: TS + 'static> Reply for T {
    fn declare(types: &mut Types) -> String {
        types.visit::<T>();
        T::name(&types.config)
    }
}

impl Reply for File {
    fn declare(_: &mut Types) -> String {
        "Blob".to_owned()
    }
}

impl Types {
    pub fn call<A: TS + 'static, R: Reply>(&mut self, name: &str, _: fn(&Context<'_>, A) -> Result<R>) {
        let (args, answer) = (<A as Reply>::declare(self), R::declare(self));
        writeln!(self.calls, "  {name}: {{ args: {args}, answer: {answer} }},").unwrap();
    }
}

fn written() -> String {
    let config = Config::new().with_large_int("number").with_array_tuple_limit(0);
    let mut types = Types { config, calls: String::new(), declarations: BTreeMap::new() };
    calls::declare(&mut types);
    types.visit::<TableRequest>();
    types.visit::<TableMessage<'static>>();
    types.visit::<EngineRequest>();
    types.visit::<JobAnswer>();
    types.visit::<Output>();
    // These are only ever merged into others, but the page has its own use for them.
    types.visit::<crate::shapes::Placement>();
    let mut text = format!("{HEAD}\nexport type Calls = {{\n{}}};\n", types.calls);
    for (_, declaration) in types.declarations.values() {
        text.push('\n');
        declaration.lines().for_each(|line| writeln!(text, "{}", line.trim_end()).unwrap());
    }
    text
}

#[test]
fn the_pages_types_are_ours() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(FILE);
    if env::var_os("GUNBAI_WRITE_TYPES").is_some() {
        fs::write(&path, written()).unwrap();
    }
    let committed = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    assert!(committed == written(), "{FILE} is out of date: run this test with GUNBAI_WRITE_TYPES=1");
}
