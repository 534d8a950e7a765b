//! Times `gunbai perft` beside the crates haitaka and rsshogi, each on one thread.
//!
//! Run it from this folder, so that the peers are built for this processor:
//! `cargo run --release -- PATH_OF_GUNBAI [ROUNDS]`.

mod peers;

use std::error::Error;
use std::process::Command;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const START: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";
const MIDDLE_GAME: &str = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";

/// The count that a program gave, and its best time.
#[derive(Clone, Copy)]
struct Timing {
    nodes: u64,
    seconds: f64,
}

impl Timing {
    fn millions_a_second(self) -> f64 {
        self.nodes as f64 / self.seconds / 1e6
    }

    fn print(self, position: &str, program: &str) {
        let Timing { nodes, seconds } = self;
        println!("| {position} | {program} | {nodes} | {seconds:.3} | {:.0} |", self.millions_a_second());
    }
}

/// The processor time of this program and its finished children, which other load hardly changes.
#[cfg(unix)]
fn clock() -> Result<f64> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    let usages = [getrusage(UsageWho::RUSAGE_SELF)?, getrusage(UsageWho::RUSAGE_CHILDREN)?];
    Ok(usages
        .iter()
        .map(|usage| (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
        .sum())
}

#[cfg(not(unix))]
fn clock() -> Result<f64> {
    Ok(std::time::UNIX_EPOCH.elapsed()?.as_secs_f64())
}

/// Runs the programs in turn, `rounds` times, so that a change of load falls on all alike.
fn race<const N: usize>(rounds: u32, programs: [&dyn Fn() -> Result<u64>; N]) -> Result<[Timing; N]> {
    let mut timings = [Timing { nodes: 0, seconds: f64::INFINITY }; N];
    for _ in 0..rounds {
        for (program, best) in programs.iter().zip(&mut timings) {
            let started = clock()?;
            *best = Timing { nodes: program()?, seconds: best.seconds.min(clock()? - started) };
        }
    }
    Ok(timings)
}

/// A whole run of the program, so its time includes starting up.
fn gunbai(path: &str, variant: &str, position: &str, depth: u8) -> Result<u64> {
    let output = Command::new(path)
        .args(["perft", &depth.to_string(), "--variant", variant, "--position", position])
        .output()
        .map_err(|error| format!("cannot run {path}: {error}"))?;
    let text = String::from_utf8(output.stdout)?;
    Ok(text.lines().last().ok_or_else(|| String::from_utf8_lossy(&output.stderr).into_owned())?.parse()?)
}

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or("usage: perft-benchmark PATH_OF_GUNBAI [ROUNDS]")?;
    let rounds = arguments.next().map_or(Ok(3), |text| text.parse())?.max(1);

    println!("| Position | Program | Nodes | Seconds | Million nodes a second |\n|---|---|--:|--:|--:|");
    let mut ratios = Vec::new();
    for (name, sfen, depth) in [("start, depth 6", START, 6), ("middle game, depth 4", MIDDLE_GAME, 4)] {
        let [ours, peers @ ..] = race(
            rounds,
            [
                &|| gunbai(&path, "shogi", sfen, depth),
                &|| peers::haitaka(sfen, depth),
                &|| peers::rsshogi_own(sfen, depth),
                &|| peers::rsshogi_counting(sfen, depth),
            ],
        )?;
        ours.print(name, "gunbai");
        for (program, timing) in
            ["haitaka", "rsshogi, its own perft", "rsshogi, counting"].into_iter().zip(peers)
        {
            timing.print(name, program);
            if timing.nodes != ours.nodes {
                return Err(format!("{program} and gunbai disagree on {name}").into());
            }
        }
        let fastest = peers.iter().map(|timing| timing.seconds).fold(f64::INFINITY, f64::min);
        ratios.push((format!("{name}, over the fastest peer"), fastest / ours.seconds));
    }
    let [shogi, battle] = race(
        rounds,
        [&|| gunbai(&path, "shogi", START, 6), &|| gunbai(&path, "chess-battle", "startpos", 5)],
    )?;
    battle.print("Chess-Battle start, depth 5", "gunbai");
    ratios.push((
        "Chess-Battle, over shogi".to_owned(),
        battle.millions_a_second() / shogi.millions_a_second(),
    ));
    println!();
    ratios.iter().for_each(|(name, ratio)| println!("{name}: {ratio:.2}"));
    Ok(())
}
