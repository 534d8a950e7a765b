//! How long the coach's screen waits for the app, with 1,000 reviewed games of one player and with 10,000.
//!
//! `cargo run --release -p gunbai-app --example insights`

use std::error::Error;
use std::time::{Duration, Instant};

use gunbai_app::{Answer, Host, Local};
use gunbai_coach::review::review;
use gunbai_engine::{Control, Engine, Level, Limits, Options};
use gunbai_games::{AnyGame, Variant};
use gunbai_record::{Field, Format, Record, write};
use rusqlite::Connection;

const SIZES: [usize; 2] = [1_000, 10_000];
/// The library holds these under many names and dates.
const DISTINCT_GAMES: u64 = 10;
const CALLS: [(&str, &str); 3] = [
    ("insights", r#"{"variant": "shogi"}"#),
    ("coach", r#"{"today": 20000}"#),
    ("groupGames", r#"{"variant": "shogi", "chart": "sides", "key": "first"}"#),
];

struct StillHost;

impl Host for StillHost {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn date(&self) -> String {
        String::new()
    }

    fn random(&self, _: &mut [u8]) -> gunbai_app::Result<()> {
        Ok(())
    }
}

fn reviewed_game(seed: u64) -> Record {
    let level = Level::new(4).unwrap_or_default();
    let mut engine = Engine::new(Options { hash_mb: 1, level, seed: Some(seed), ..Options::default() });
    let mut game = AnyGame::new(Variant::SHOGI.start());
    while game.moves().len() < 120
        && let Some(line) = engine.think(&game, &Limits::depth(3)).report.lines.first()
        && game.play(line.moves[0]).is_ok()
    {}
    let mut record = Record::from_game(&game);
    let moves = review(&mut engine, &game, &Limits::nodes(1_000), &Control::new(), &mut |_| {}).moves;
    for (node, reviewed) in Vec::from_iter(record.main_line()).into_iter().zip(moves) {
        record.notes_mut(node).review = reviewed.kept(&game.positions()[reviewed.index]);
    }
    record
}

/// The median time of a call in milliseconds.
fn time(app: &mut Local, (name, arguments): (&str, &str)) -> Result<f64, Box<dyn Error>> {
    let mut times = Vec::new();
    for _ in 0..21 {
        let start = Instant::now();
        app.call(name, arguments.as_bytes(), b"")?;
        times.push(start.elapsed());
    }
    times.sort();
    Ok(times[times.len() / 2].as_secs_f64() * 1e3)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut games = Vec::from_iter((0..DISTINCT_GAMES).map(reviewed_game));
    // An empty name is a temporary file.
    let mut app = Local::new(Connection::open("")?, Box::new(StillHost))?;
    app.call("claimName", br#"{"name": "Akiko", "own": true}"#, b"")?;
    println!("| Games | {} |\n|--:|--:|--:|--:|", CALLS.map(|(name, _)| name).join(" | "));
    let mut file = String::new();
    for number in 1..=SIZES[1] {
        let record = &mut games[number % DISTINCT_GAMES as usize];
        let (own, other) =
            if number % 3 == 0 { (Field::First, Field::Second) } else { (Field::Second, Field::First) };
        record.headers.set(own, "Akiko");
        record.headers.set(other, format!("Rival {number}"));
        record.headers.set(Field::Start, format!("{}/{}/1", 2016 + number / 1000, 1 + number % 12));
        file += &write(record, Format::Pgn)?.text;
        if number % 500 == 0 {
            app.call("importGames", b"", std::mem::take(&mut file).as_bytes())?;
        }
        if SIZES.contains(&number) {
            let Answer::Json(insights) = app.call(CALLS[0].0, CALLS[0].1.as_bytes(), b"")? else { continue };
            assert_eq!(serde_json::from_str::<serde_json::Value>(&insights)?["all"]["games"], number);
            let times = CALLS.iter().map(|&call| time(&mut app, call).map(|time| format!("{time:.1} ms")));
            println!("| {number} | {} |", times.collect::<Result<Vec<_>, _>>()?.join(" | "));
        }
    }
    Ok(())
}
