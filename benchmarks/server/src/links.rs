//! The wait for a move's confirmation in 500 games by link, beside a bare echo of the same messages.

use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::{Builder, Runtime};
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};

use crate::server::{Gunbai, Process};
use crate::{percentile, random_game};

const GAMES: usize = 500;
/// The games begin here, where a position has many moves to send.
const GIVEN_PLIES: usize = 40;
const TIMED_PLIES: usize = 20;
const MOVE_GAP: Duration = Duration::from_secs(1);

type Socket = WebSocketStream<TcpStream>;

fn config() -> Option<WebSocketConfig> {
    Some(WebSocketConfig::default().read_buffer_size(4096))
}

/// The bare server: it sends every message back.
pub fn echo() -> Result<()> {
    Runtime::new()?.block_on(async {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        println!("http://{}/", listener.local_addr()?);
        loop {
            let (stream, _) = listener.accept().await?;
            stream.set_nodelay(true)?;
            tokio::spawn(async {
                let (sink, messages) =
                    tokio_tungstenite::accept_async_with_config(stream, config()).await?.split();
                messages.forward(sink).await
            });
        }
    })
}

async fn connect(host: &str, path: &str) -> Result<Socket> {
    let stream = TcpStream::connect(host).await?;
    stream.set_nodelay(true)?;
    Ok(tokio_tungstenite::client_async_with_config(format!("ws://{host}{path}"), stream, config()).await?.0)
}

async fn receive(socket: &mut Socket) -> Result<Utf8Bytes> {
    loop {
        if let Message::Text(text) = socket.next().await.context("the line closed")?? {
            return Ok(text);
        }
    }
}

/// Sets up a game by link and seats both players.
async fn seats(server: &mut Gunbai, moves: &[String]) -> Result<[Socket; 2]> {
    let order = json!({
        "variant": "shogi",
        "position": format!("startpos moves {}", moves[..GIVEN_PLIES].join(" ")),
        "players": [{ "kind": "human" }, { "kind": "friend" }],
        "clock": { "main": 600_000, "byoyomi": 30_000 },
    });
    let path = |token: &Value| format!("/page/tables/{}", token.as_str().unwrap_or_default());
    let token = server.ask("POST /page/call/newTable", &order.to_string())?["token"].take();
    let mut owner = connect(&server.process.host, &path(&token)).await?;
    let state: Value = serde_json::from_str(&receive(&mut owner).await?)?;
    let mut friend = connect(&server.process.host, &path(&state["links"]["friend"])).await?;
    receive(&mut friend).await?;
    friend.send(json!({ "type": "join", "name": "" }).to_string().into()).await?;
    receive(&mut friend).await?;
    receive(&mut owner).await?;
    Ok([owner, friend])
}

/// Each wait counts from when the move was due, so that a slow server cannot hide by slowing the players.
async fn play(
    mut seats: [Socket; 2],
    moves: Vec<String>,
    mut due: Instant,
    real: bool,
) -> Result<(Vec<Duration>, [Socket; 2])> {
    let mut waits = Vec::new();
    for (ply, text) in moves.iter().enumerate().skip(GIVEN_PLIES) {
        sleep_until(due).await;
        seats[ply % 2].send(json!({ "type": "move", "move": text, "ply": ply }).to_string().into()).await?;
        let answer = receive(&mut seats[ply % 2]).await?;
        waits.push(due.elapsed());
        if real {
            let confirmation = format!(r#"{{"type":"state","keep":{ply},"moves":[{{"move":"{text}""#);
            let relayed = receive(&mut seats[1 - ply % 2]).await?;
            ensure!(answer.starts_with(&confirmation) && relayed.starts_with(&confirmation), "{answer}");
        }
        due += MOVE_GAP;
    }
    Ok((waits, seats))
}

/// Plays all games at once, prints a row, and returns the 99th percentile.
async fn run(name: &str, seats: Vec<[Socket; 2]>, games: &[Vec<String>], real: bool) -> Result<f64> {
    let (start, mut random) = (Instant::now() + MOVE_GAP, fastrand::Rng::with_seed(2));
    let tasks = Vec::from_iter(seats.into_iter().zip(games).map(|(seats, moves)| {
        tokio::spawn(play(seats, moves.clone(), start + MOVE_GAP.mul_f64(random.f64()), real))
    }));
    let mut played = Vec::new();
    for task in tasks {
        played.push(task.await??);
    }
    let mut waits = Vec::from_iter(played.iter().flat_map(|(waits, _)| waits).copied());
    let [median, high, worst] = [50, 99, 100].map(|percent| percentile(&mut waits, percent));
    println!("| {name} | {median:.1} ms | {high:.1} ms | {worst:.1} ms |");
    Ok(high)
}

/// Starts an analysis, which reports the milliseconds for which it has run. Its end is an error.
async fn analyse(host: String, time: Arc<AtomicU64>) -> Result<()> {
    let mut socket = connect(&host, "/page/engine").await?;
    socket
        .send(json!({ "type": "analyse", "variant": "shogi", "position": "startpos" }).to_string().into())
        .await?;
    loop {
        let answer: Value = serde_json::from_str(&receive(&mut socket).await?)?;
        time.store(answer["time"].as_u64().context("the analysis ended")?, Relaxed);
    }
}

pub fn measure(program: &str) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let games = Vec::from_iter((0..GAMES).map(|_| random_game(&mut random, GIVEN_PLIES + TIMED_PLIES)));
    let (mut server, bare) =
        (Gunbai::start(program)?, Process::start(Command::new(std::env::current_exe()?).arg("echo"))?);
    Builder::new_current_thread().enable_all().build()?.block_on(async {
        let analysed = Arc::new(AtomicU64::new(0));
        let analysis = tokio::spawn(analyse(server.process.host.clone(), analysed.clone()));
        println!("| | Median | 99th percentile | Worst |\n|---|---|---|---|");
        let mut lines = Vec::new();
        for _ in &games {
            lines.push([connect(&bare.host, "/").await?, connect(&bare.host, "/").await?]);
        }
        let echoed = run("Bare echo", lines, &games, false).await?;
        let mut tables = Vec::new();
        for moves in &games {
            tables.push(seats(&mut server, moves).await?);
        }
        let confirmed = run("A move's confirmation", tables, &games, true).await?;
        ensure!(!analysis.is_finished() && analysed.load(Relaxed) > 0, "the analysis did not run throughout");
        println!("\nThe 99th percentiles differ by {:.1} ms.", confirmed - echoed);
        Ok(())
    })
}
