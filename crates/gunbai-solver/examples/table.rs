//! Solves a table of shogi problems in one process, and times each. The benchmarks use it.
//!
//! `table first|book SECONDS MEGABYTES [THREADS] < problems.tsv` reads rows of position, length and name.

use std::error::Error;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use gunbai_games::Variant;
use gunbai_solver::{Answer, Goal, Options, solve};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [goal, seconds, megabytes, threads @ ..] = &arguments[..] else {
        return Err("usage: table first|book SECONDS MEGABYTES [THREADS] < problems.tsv".into());
    };
    let options = Options {
        goal: if goal == "first" { Goal::First } else { Goal::Book },
        time: Some(Duration::try_from_secs_f64(seconds.parse()?)?),
        memory_mb: megabytes.parse()?,
        threads: threads.first().map_or(Ok(1), |count| count.parse())?,
        ..Options::default()
    };
    let mut out = io::stdout().lock();
    writeln!(out, "name\tpublished\tanswer\tbook\tshortest\tnodes\tseconds")?;
    for row in io::stdin().lines() {
        let row = row?;
        let [position, published, name, ..] = row.split('\t').collect::<Vec<_>>()[..] else { continue };
        if position == "position" {
            continue;
        }
        let position = Variant::SHOGI.parse_position(position)?;
        let started = Instant::now();
        let solution = solve(&position, &options, &|| false, &mut |_| ());
        let seconds = started.elapsed().as_secs_f64();
        if let Some(failure) = solution.failure {
            eprintln!("{name}: {failure}");
        }
        let answer = match solution.answer {
            Answer::Mate(mate) => {
                let book = mate.book.map_or(String::new(), |book| book.moves.len().to_string());
                format!("{}\t{book}\t{}", mate.moves.len(), mate.shortest)
            }
            Answer::NoMate => "nomate\t\t".to_owned(),
            Answer::Unknown => "unknown\t\t".to_owned(),
        };
        writeln!(out, "{name}\t{published}\t{answer}\t{}\t{seconds:.6}", solution.nodes)?;
    }
    Ok(())
}
