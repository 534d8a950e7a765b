//! A host for tests.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gunbai_app::{Answer, Control, EngineSlot, Host, Job, Local, Output, Result};
use rusqlite::Connection;
use serde_json::{Value, json};

pub const OURS: &str = "name = \"ours\"\nextends = \"minishogi\"\n";

struct TestHost {
    milliseconds: Arc<AtomicU64>,
    random: Mutex<fastrand::Rng>,
}

impl Host for TestHost {
    fn now(&self) -> Duration {
        Duration::from_millis(self.milliseconds.load(Relaxed))
    }

    fn date(&self) -> String {
        "2024/03/09 10:00:00".to_owned()
    }

    fn random(&self, bytes: &mut [u8]) -> Result<()> {
        self.random.lock().unwrap().fill(bytes);
        Ok(())
    }
}

pub struct Browser {
    pub local: Local,
    milliseconds: Arc<AtomicU64>,
    /// What the tables have asked for beside messages.
    pub asked: Vec<Value>,
}

impl Browser {
    pub fn new() -> Browser {
        Browser::with(Connection::open_in_memory().unwrap())
    }

    pub fn with(connection: Connection) -> Browser {
        let milliseconds = Arc::<AtomicU64>::default();
        let host =
            TestHost { milliseconds: milliseconds.clone(), random: Mutex::new(fastrand::Rng::with_seed(1)) };
        Browser { local: Local::new(connection, Box::new(host)).unwrap(), milliseconds, asked: Vec::new() }
    }

    /// The answer, or the refusal under `error`.
    pub fn call_with(&mut self, name: &str, args: &Value, file: &[u8]) -> Value {
        match self.local.call(name, args.to_string().as_bytes(), file) {
            Ok(Answer::Json(json)) => serde_json::from_str(&json).unwrap(),
            Ok(Answer::File(file)) => panic!("{}", file.name),
            Err(error) => json!({ "error": error }),
        }
    }

    #[track_caller]
    pub fn call(&mut self, name: &str, args: Value) -> Value {
        let answer = self.call_with(name, &args, b"");
        assert!(answer["error"].is_null(), "{answer}");
        answer
    }

    pub fn upload(&mut self, name: &str, file: impl AsRef<[u8]>) -> Value {
        self.call_with(name, &json!({}), file.as_ref())
    }

    pub fn backup(&mut self) -> Vec<u8> {
        match self.local.call("backup", b"", b"").unwrap() {
            Answer::File(file) => file.bytes,
            Answer::Json(json) => panic!("{json}"),
        }
    }

    pub fn games(&mut self) -> Vec<Value> {
        self.call("games", json!({}))["games"].as_array().unwrap().clone()
    }

    /// Sets up a game of shogi at one screen, or what `more` says, and sits down at it as socket 1.
    #[track_caller]
    pub fn sit(&mut self, more: Value) -> String {
        let mut order = json!({ "variant": "shogi", "players": [{ "kind": "human" }, { "kind": "human" }] });
        order.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
        let token = self.call("newTable", order)["token"].as_str().unwrap().to_owned();
        self.local.join(1, &token);
        token
    }

    pub fn play(&mut self, ply: usize, text: &str) -> Value {
        self.local.receive(1, &json!({ "type": "move", "move": text, "ply": ply }).to_string());
        self.last_message()
    }

    /// Sends a request that is only its `type`.
    pub fn act(&mut self, action: &str) -> Value {
        self.local.receive(1, &json!({ "type": action }).to_string());
        self.last_message()
    }

    pub fn reload(&mut self, token: &str) -> Value {
        self.local.leave(1);
        self.local.join(1, token);
        self.last_message()
    }

    /// Gives the newest search its answer, and waits until the table has acted on it.
    #[track_caller]
    pub fn answer(&mut self, answer: &Value) -> Value {
        let search = self.asked.pop().unwrap();
        assert_eq!(search["type"], "search");
        self.local.heed(search["search"].as_u64().unwrap() as u32, &answer.to_string());
        self.wait(Duration::from_secs(1))
    }

    /// Has the engine make this move.
    #[track_caller]
    pub fn reply(&mut self, text: &str) -> Value {
        self.answer(&json!({ "type": "chosen", "decision": { "play": text } }))
    }

    /// The last message since this was last called; null if there is none.
    pub fn last_message(&mut self) -> Value {
        let mut last = Value::Null;
        for output in self.local.outputs() {
            match output {
                Output::Send { text, .. } => last = serde_json::from_str(&text).unwrap(),
                other => self.asked.push(json!(other)),
            }
        }
        last
    }

    pub fn wait(&mut self, time: Duration) -> Value {
        self.milliseconds.fetch_add(time.as_millis().try_into().unwrap(), Relaxed);
        self.local.wake();
        self.last_message()
    }
}

/// The answers to a job that has travelled as JSON to an engine with no library.
pub fn run_elsewhere(job: &Value) -> Vec<String> {
    let (job, mut answers) = (serde_json::from_value::<Job>(job.clone()).unwrap(), Vec::new());
    EngineSlot::new(1).run(&job, &Control::new(), &mut |answer| answers.push(answer.to_json()));
    answers
}
