//! What a game is called, apart from its players.

use gunbai_record::{Field, Record};
use serde::Serialize;

/// A list shows no more of each part.
const LONGEST: usize = 200;

/// What tells problems and studies apart. A part is empty if it is unknown.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Caption {
    pub title: String,
    pub composer: String,
    /// The tournament, or the magazine in which a problem appeared.
    pub event: String,
    /// The name of the file that it came from.
    pub file: String,
}

fn shortened(text: &str) -> String {
    text.trim().chars().take(LONGEST).collect()
}

impl Caption {
    pub fn of(record: &Record) -> Caption {
        let first_of = |names: &[&str]| {
            shortened(
                names.iter().find_map(|name| record.headers.get(&Field::named(name))).unwrap_or_default(),
            )
        };
        Caption {
            title: first_of(&["作品名", "Title", "作品番号"]),
            composer: first_of(&["作者", "Composer"]),
            event: first_of(&["Event", "発表誌"]),
            file: String::new(),
        }
    }

    pub fn set_file(&mut self, name: &str) {
        self.file = shortened(name);
    }
}
