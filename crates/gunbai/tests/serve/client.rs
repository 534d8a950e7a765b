//! A server process, and just enough of a browser to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub fn command(data: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gunbai"));
    command.args(["serve", "--no-open", "--data"]).arg(data).env_remove("GUNBAI_PAGE_DIR");
    command
}

pub struct Server {
    process: Child,
    pub host: String,
    pub key: Option<String>,
    folder: Option<TempDir>,
}

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Answer {
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body)
            .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&self.body)))
    }

    #[track_caller]
    pub fn assert_refused(&self, status: u16, code: &str) {
        assert_eq!((self.status, &self.json()["error"]["code"]), (status, &json!(code)), "{}", self.json());
    }
}

impl Server {
    pub fn new(arguments: &[&str]) -> Server {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Server::in_folder(folder.path(), arguments);
        server.folder = Some(folder);
        server
    }

    pub fn in_folder(data: &Path, arguments: &[&str]) -> Server {
        let mut command = command(data);
        command.args(["--port", "0"]).args(arguments).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server =
            Server { process: command.spawn().unwrap(), host: String::new(), key: None, folder: None };
        let mut address = String::new();
        BufReader::new(server.process.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let (host, rest) =
            address.trim().strip_prefix("http://").expect("an address").split_once('/').unwrap();
        (server.host, server.key) = (host.to_owned(), rest.strip_prefix("#key=").map(str::to_owned));
        server
    }

    /// Ends the process without warning.
    pub fn kill(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }

    /// Asks the process to end, as Ctrl-C or a service manager does, and waits for it.
    #[cfg(unix)]
    pub fn signal(&mut self, signal: &str) -> std::process::ExitStatus {
        let kill = format!("kill -s {signal} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self.process.wait().unwrap()
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    /// Sends `route`, such as `GET /`, without the key. `headers` replace the usual ones.
    pub fn raw(&self, route: &str, headers: &[(&str, &str)], body: &[u8]) -> Answer {
        let length = body.len().to_string();
        let usual = [("Host", self.host.as_str()), ("Content-Length", &length), ("Connection", "close")];
        let usual = usual.iter().filter(|(name, _)| headers.iter().all(|(other, _)| name != other));
        let lines: String =
            usual.chain(headers).map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let mut stream = self.connect();
        stream.write_all(&[format!("{route} HTTP/1.1\r\n{lines}\r\n").as_bytes(), body].concat()).unwrap();
        let (mut reader, mut head) = (BufReader::new(stream), String::new());
        while !head.ends_with("\r\n\r\n") {
            assert!(reader.read_line(&mut head).unwrap() > 0, "{route}: {head}");
        }
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap_or("0");
        let mut body = vec![0; length.parse().unwrap()];
        reader.read_exact(&mut body).unwrap();
        Answer { status: head[9..12].parse().unwrap(), head, body }
    }

    /// Sends `route` as the owner.
    pub fn send(&self, route: &str, body: &[u8]) -> Answer {
        let bearer = self.key.as_ref().map(|key| format!("Bearer {key}"));
        self.raw(route, &Vec::from_iter(bearer.as_deref().map(|bearer| ("Authorization", bearer))), body)
    }

    #[track_caller]
    pub fn ask(&self, route: &str, body: &[u8]) -> Value {
        let answer = self.send(route, body);
        assert_eq!(answer.status, 200, "{route}: {}", answer.json());
        answer.json()
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        self.ask(&format!("GET {path}"), b"")
    }

    /// Makes one of the page's calls as the owner.
    pub fn try_call(&self, name: &str, args: &Value) -> Answer {
        self.send(&format!("POST /page/call/{name}"), args.to_string().as_bytes())
    }

    #[track_caller]
    pub fn call(&self, name: &str, args: Value) -> Value {
        self.ask(&format!("POST /page/call/{name}"), args.to_string().as_bytes())
    }

    /// Makes one of the page's calls without the key.
    pub fn guest_call(&self, name: &str, body: &[u8]) -> Answer {
        self.raw(&format!("POST /page/call/{name}"), &[], body)
    }

    /// Opens a socket without the key.
    pub fn guest_socket(&self, path: &str) -> Socket {
        Socket(tungstenite::client(format!("ws://{}{path}", self.host), self.connect()).unwrap().0)
    }

    pub fn socket(&self, path: &str) -> Socket {
        self.guest_socket(&format!("{path}?key={}", self.key.as_deref().unwrap_or_default()))
    }

    /// Sets up a game of shogi, or what `more` says, and returns the path of the owner's socket.
    #[track_caller]
    pub fn table(&self, kinds: [&str; 2], more: Value) -> String {
        let mut order =
            json!({ "variant": "shogi", "players": kinds.map(|kind| json!({ "kind": kind, "level": 2 })) });
        order.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
        let placed = self.call("newTable", order);
        assert!(placed["token"].is_string(), "{placed}");
        seat(&placed["token"])
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

pub fn seat(token: &Value) -> String {
    format!("/page/tables/{}", token.as_str().unwrap())
}

/// A record that defines a game of its own, which differs by `number`.
pub fn defining(number: usize) -> String {
    format!("[Definition \"name = 'game-{number}'\\nextends = 'minishogi'\"]\n\n1. 5d5c *\n\n")
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("not a list: {value}"))
}

/// One field of each item.
pub fn each(items: &Value, field: &str) -> Value {
    list(items).iter().map(|item| item[field].clone()).collect()
}

pub struct Socket(WebSocket<TcpStream>);

impl Socket {
    pub fn send(&mut self, message: Value) {
        // Whether the server has gone shows in the next read.
        let _ = self.0.send(Message::text(message.to_string()));
    }

    /// Shows that the line is alive, as a browser does unasked.
    pub fn ping(&mut self) {
        self.0.send(Message::Ping(Default::default())).unwrap();
    }

    pub fn act(&mut self, action: &str) {
        self.send(json!({ "type": action }));
    }

    /// The next message, or `None` once the line has closed.
    pub fn next(&mut self) -> Option<Value> {
        loop {
            match self.0.read().ok()? {
                Message::Text(text) => return Some(serde_json::from_str(&text).unwrap()),
                Message::Close(_) => return None,
                _ => {}
            }
        }
    }

    /// The first message that is `wanted`. An error on the way fails the test.
    #[track_caller]
    pub fn until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.next().expect("the line is open");
            if wanted(&message) {
                return message;
            }
            assert_ne!(message["type"], "error", "{message}");
        }
    }

    #[track_caller]
    pub fn first(&mut self, kind: &str) -> Value {
        self.until(|message| message["type"] == kind)
    }

    #[track_caller]
    pub fn refusal(&mut self) -> Value {
        self.first("error")["error"].take()
    }

    /// The first state with this many moves played.
    #[track_caller]
    pub fn at(&mut self, plies: usize) -> Value {
        self.until(|state| state["type"] == "state" && length(state) == plies)
    }

    #[track_caller]
    pub fn play(&mut self, ply: usize, text: &str) -> Value {
        self.send(json!({ "type": "move", "move": text, "ply": ply }));
        self.at(ply + 1)
    }

    #[track_caller]
    pub fn ending(&mut self) -> Value {
        self.until(|state| state["view"]["result"].is_object())
    }
}

pub fn length(state: &Value) -> usize {
    state["keep"].as_u64().unwrap() as usize + list(&state["moves"]).len()
}
