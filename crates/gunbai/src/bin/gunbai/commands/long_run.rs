//! What `train` and `tune` share: their threads, their progress, and the test at their end.

use std::io::{self, Write};
use std::time::Duration;

use gunbai_train::{Gate, Judgement};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::arguments;

#[derive(clap::Args)]
pub struct GateArgs {
    /// The most games of the sequential test against the best so far; with 0 there is none
    #[arg(long, value_name = "N", default_value_t = 2_000)]
    match_games: u32,
    /// The time for each move of that test
    #[arg(long, value_name = "TIME", default_value = "10ms", value_parser = arguments::parse_time)]
    match_time: Duration,
}

impl GateArgs {
    pub fn gate(&self) -> Gate {
        Gate { move_time: self.match_time, most_pairs: self.match_games.div_ceil(2).into() }
    }
}

/// The score of a test, and how it ended.
pub fn describe_judgement(Judgement { tally, passed }: Judgement) -> String {
    let verdict = match passed {
        Some(true) => "the test passed",
        Some(false) => "the test failed",
        None => "the test needs more games (--match-games)",
    };
    format!("+{} ={} -{}, Elo {}: {verdict}", tally.wins, tally.draws, tally.losses, tally.elo())
}

/// `threads`, or else all cores.
pub fn thread_count(threads: Option<u16>) -> usize {
    threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
}

pub fn progress_bar() -> anyhow::Result<ProgressBar> {
    Ok(ProgressBar::hidden()
        .with_style(ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left")?))
}

/// Work goes on even if nobody reads the messages any more.
pub fn say(bar: &ProgressBar, line: &str) {
    bar.suspend(|| writeln!(io::stderr(), "{line}").unwrap_or(()));
}

/// Announces a piece of work of `length` steps.
pub fn begin(bar: &ProgressBar, name: &'static str, length: u64, detail: &str) {
    say(bar, &format!("{name}: {detail}"));
    bar.set_draw_target(ProgressDrawTarget::stderr());
    bar.reset();
    bar.set_message(name);
    bar.set_length(length);
}
