//! Prints the seconds that one thread takes to read the given files once, from memory.
//!
//! `benchmarks/records/compare.py` runs it beside cshogi.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// The quickest of the passes that fit in this time is reported.
const MEASURING_TIME: Duration = Duration::from_secs(1);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let paths = std::env::args_os().skip(1).filter(|argument| argument != "--bench");
    let files = paths.map(std::fs::read).collect::<Result<Vec<_>, _>>()?;
    let (started, mut quickest) = (Instant::now(), Duration::MAX);
    while !files.is_empty() && started.elapsed() < MEASURING_TIME {
        let pass = Instant::now();
        for bytes in &files {
            black_box(gunbai_record::read(black_box(bytes), &[])?);
        }
        quickest = quickest.min(pass.elapsed());
    }
    if !files.is_empty() {
        println!("{}", quickest.as_secs_f64());
    }
    Ok(())
}
