//! A server process, and one kept-alive HTTP connection to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;

/// A program that prints its address first. Dropping it ends it.
pub struct Process {
    child: Child,
    pub host: String,
}

impl Process {
    pub fn start(command: &mut Command) -> Result<Process> {
        let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let (mut process, mut address) = (Process { child, host: String::new() }, String::new());
        BufReader::new(process.child.stdout.take().context("no output")?).read_line(&mut address)?;
        process.host = address.split('/').nth(2).context("no address")?.to_owned();
        Ok(process)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct Gunbai {
    pub process: Process,
    connection: BufReader<TcpStream>,
    pub data: TempDir,
}

fn connect(process: &Process) -> Result<BufReader<TcpStream>> {
    let stream = TcpStream::connect(&process.host)?;
    stream.set_nodelay(true)?;
    Ok(BufReader::new(stream))
}

impl Gunbai {
    pub fn start(program: &str) -> Result<Gunbai> {
        let data = tempfile::tempdir()?;
        let mut command = Command::new(program);
        let process =
            Process::start(command.args(["serve", "--no-open", "--port", "0", "--data"]).arg(data.path()))?;
        Ok(Gunbai { connection: connect(&process)?, process, data })
    }

    /// The server closes a connection that has been idle for long.
    pub fn reconnect(&mut self) -> Result<()> {
        self.connection = connect(&self.process)?;
        Ok(())
    }

    /// The body of the answer to `route`, such as `GET /`.
    pub fn send(&mut self, route: &str, body: &str) -> Result<Vec<u8>> {
        let (host, length) = (&self.process.host, body.len());
        let request = format!("{route} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {length}\r\n\r\n{body}");
        self.connection.get_mut().write_all(request.as_bytes())?;
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            ensure!(self.connection.read_line(&mut head)? > 0, "the server hung up");
        }
        let length =
            head.lines().find_map(|line| line.strip_prefix("content-length: ")).context("no length")?;
        let mut answer = vec![0; length.parse()?];
        self.connection.read_exact(&mut answer)?;
        ensure!(!answer.starts_with(br#"{"error""#), "{}", String::from_utf8_lossy(&answer));
        Ok(answer)
    }

    pub fn ask(&mut self, route: &str, body: &str) -> Result<Value> {
        Ok(serde_json::from_slice(&self.send(route, body)?)?)
    }
}
