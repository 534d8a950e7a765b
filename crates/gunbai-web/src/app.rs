//! The application, for the worker that has the library.

use std::cell::RefCell;

use gunbai_app::{Answer, Error, Local};
use gunbai_coach::puzzles;
use gunbai_games::Variant;
use js_sys::{Array, Function, Uint8Array};
use rusqlite::Connection;
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::{File, FilePropertyBag};

use crate::browser::Browser;
use crate::storage;

thread_local! {
    /// Is told, once, that the library is no longer kept.
    static ON_UNKEPT: RefCell<Option<Function>> = const { RefCell::new(None) };
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the app's messages have only text for keys")
}

/// Lets the user play on with a copy in memory. The file keeps what it had.
fn fall_back(failed: &Connection, error: &Error) -> Option<Connection> {
    ON_UNKEPT.with_borrow_mut(|listener| {
        let copy = listener.as_ref().and_then(|_| storage::copy_to_memory(failed))?;
        let cause = error.to_string();
        let _ = listener.take()?.call2(&JsValue::NULL, &cause.contains("disk is full").into(), &cause.into());
        Some(copy)
    })
}

/// See [`Local`]. A refusal is thrown as a string, and anything else that is thrown is a crash.
#[wasm_bindgen]
pub struct App(Local);

#[wasm_bindgen]
impl App {
    /// The app of the library in the browser's `folder`. If a write fails later, it goes on in memory and
    /// calls `on_unkept` with whether the storage is full, and the cause.
    pub async fn stored(folder: &str, on_unkept: Function) -> Result<App, String> {
        let App(mut local) = App::on(storage::open(folder).await?)?;
        ON_UNKEPT.set(Some(on_unkept));
        local.on_storage_failure(Box::new(fall_back));
        Ok(App(local))
    }

    /// The app of an empty library that is kept nowhere.
    #[wasm_bindgen(js_name = inMemory)]
    pub fn in_memory() -> Result<App, String> {
        App::on(Connection::open_in_memory().map_err(|error| error.to_string())?)
    }

    fn on(connection: Connection) -> Result<App, String> {
        Local::new(connection, Box::new(Browser)).map(App).map_err(|error| error.to_string())
    }

    /// The answer or the refusal as JSON, or a file.
    #[wasm_bindgen(unchecked_return_type = "string | File")]
    pub fn call(&mut self, name: &str, args: &str, file: &[u8]) -> Result<JsValue, JsValue> {
        match self.0.call(name, args.as_bytes(), file) {
            Ok(Answer::Json(text)) => Ok(text.into()),
            Ok(Answer::File(file)) => {
                let (parts, options) =
                    (Array::of1(&Uint8Array::from(&file.bytes[..])), FilePropertyBag::new());
                options.set_type(file.media_type);
                File::new_with_u8_array_sequence_and_options(&parts, &file.name, &options).map(JsValue::from)
            }
            Err(error) => Ok(format!(r#"{{"error":{}}}"#, json(&error)).into()),
        }
    }

    /// Connects a socket to the seat or the view that `token` opens.
    pub fn join(&mut self, socket: u32, token: &str) {
        self.0.join(socket, token);
    }

    /// Takes a message for a socket's table.
    pub fn receive(&mut self, socket: u32, text: &str) {
        self.0.receive(socket, text);
    }

    /// Takes a socket from its table.
    pub fn leave(&mut self, socket: u32) {
        self.0.leave(socket);
    }

    /// Takes an answer of a table's search.
    pub fn heed(&mut self, search: u32, text: &str) {
        self.0.heed(search, text);
    }

    /// Does what has come due.
    pub fn wake(&mut self) {
        self.0.wake();
    }

    /// The milliseconds until something is due, within what a timer can wait.
    #[wasm_bindgen(js_name = wakeIn)]
    pub fn wake_in(&self) -> Option<i32> {
        self.0.wake_in().map(|wait| i32::try_from(wait.as_millis() + 1).unwrap_or(i32::MAX))
    }

    /// What the worker is to do now, as a JSON list.
    pub fn outputs(&mut self) -> String {
        json(&self.0.outputs())
    }

    /// The job for a message to the engine. A refusal is thrown as JSON.
    pub fn job(&self, text: &str) -> Result<String, String> {
        self.0.job(text).map(|job| json(&job)).map_err(|error| json(&error))
    }
}

fn without_puzzles() -> impl Iterator<Item = (Variant, &'static str)> {
    Variant::built_in().into_iter().filter_map(|game| Some((game, puzzles::missing_puzzles(game)?)))
}

/// The files of puzzles that have yet to be supplied.
#[wasm_bindgen(js_name = missingPuzzles)]
pub fn missing_puzzles() -> Vec<String> {
    without_puzzles().map(|(_, file)| file.to_owned()).collect()
}

/// Takes such a file, unless it has come meanwhile.
#[wasm_bindgen(js_name = supplyPuzzles)]
pub fn supply_puzzles(file: &str, content: &[u8]) -> Result<(), JsError> {
    let Some((game, _)) = without_puzzles().find(|&(_, missing)| missing == file) else { return Ok(()) };
    puzzles::supply_puzzles(game, str::from_utf8(content)?).map_err(|fault| JsError::new(&fault))
}
