//! What `gunbai match` prints when it ends.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Duration;

use gunbai_arena::{Match, PlayedGame, Sprt, Tally};
use gunbai_core::Reason;
use serde_json::{Value, json};

/// The ways to lose that point to a broken engine or a loaded machine rather than to weak play.
const FAULTS: [Reason; 4] = [Reason::IllegalMove, Reason::Timeout, Reason::Forfeit, Reason::FalseDeclaration];
/// Engines that play by time are pointed out if one took this many times as long as the other.
const UNEQUAL_RATIO: f64 = 1.25;

#[derive(Default)]
pub struct Summary {
    engines: [Engine; 2],
    endings: BTreeMap<&'static str, u64>,
}

/// One engine's totals.
#[derive(Default)]
struct Engine {
    name: String,
    moves: u64,
    time: Duration,
    longest: Duration,
    /// How many moves were searched to each depth.
    depths: BTreeMap<u32, u64>,
    nodes: f64,
    faults: BTreeMap<&'static str, u64>,
}

impl Engine {
    fn a_move(&self, total: f64) -> f64 {
        total / self.moves.max(1) as f64
    }

    /// Not the mean, which a few searches that run to the greatest depth after a mate would swamp.
    fn median_depth(&self) -> u32 {
        let mut seen = 0;
        let passes_half = |(_, count): &(&u32, &u64)| {
            seen += **count;
            seen * 2 >= self.moves
        };
        self.depths.iter().find(passes_half).map_or(0, |(&depth, _)| depth)
    }

    fn milliseconds_a_move(&self) -> f64 {
        self.a_move(self.time.as_secs_f64() * 1000.0)
    }
}

impl Summary {
    pub fn add(&mut self, game: &PlayedGame) {
        let reason = game.outcome.reason;
        *self.endings.entry(reason.as_str()).or_default() += 1;
        for (engine, side) in self.engines.iter_mut().zip(game.sides) {
            engine.name.clone_from(&game.names[side.index()]);
            for thought in game.thoughts.iter().filter(|thought| thought.side == side) {
                engine.moves += 1;
                engine.time += thought.time;
                engine.longest = engine.longest.max(thought.time);
                *engine.depths.entry(thought.depth).or_default() += 1;
                engine.nodes += thought.nodes as f64;
            }
            if game.outcome.winner == Some(!side) && FAULTS.contains(&reason) {
                *engine.faults.entry(reason.as_str()).or_default() += 1;
            }
        }
    }

    pub fn write(&self, out: &mut impl Write, terms: &Match, tally: &Tally) -> io::Result<()> {
        let [engine, opponent] = &self.engines;
        let Tally { wins, draws, losses, pairs } = tally;
        writeln!(out, "{} against {}, {}", engine.name, opponent.name, terms.variant.name())?;
        writeln!(
            out,
            "Games    {}: +{wins} ={draws} -{losses}, {:.1}%",
            tally.games(),
            tally.score() * 100.0
        )?;
        writeln!(out, "Elo      {}", tally.elo())?;
        writeln!(out, "Pairs    {pairs:?} with 0, 0.5, 1, 1.5 and 2 points")?;
        if let Some(sprt) = &terms.sprt {
            let (Sprt { elo0, elo1, .. }, (lower, upper), llr) = (sprt, sprt.bounds(), sprt.llr(tally));
            let verdict = verdict(sprt, tally);
            writeln!(
                out,
                "SPRT     {verdict}: LLR {llr:.2} ({lower:.2}, {upper:.2}) for Elo [{elo0}, {elo1}]"
            )?;
        }
        writeln!(out, "Endings  {}", counted(&self.endings))?;
        for (engine, entrant) in self.engines.iter().zip(&terms.entrants) {
            writeln!(
                out,
                "{} ({}): {:.1} ms a move, longest {} ms, median depth {}, {:.0} nodes a move, faults: {}",
                engine.name,
                entrant.pace,
                engine.milliseconds_a_move(),
                engine.longest.as_millis(),
                engine.median_depth(),
                engine.a_move(engine.nodes),
                counted(&engine.faults),
            )?;
        }
        self.write_inequality(out, terms)
    }

    fn write_inequality(&self, out: &mut impl Write, terms: &Match) -> io::Result<()> {
        let is_timed = terms.entrants.iter().all(|entrant| entrant.pace.is_timed());
        let [engine, opponent] = &self.engines;
        for (slow, fast) in [(engine, opponent), (opponent, engine)] {
            let ratio = slow.milliseconds_a_move() / fast.milliseconds_a_move();
            if is_timed && ratio.is_finite() && ratio > UNEQUAL_RATIO {
                writeln!(out, "Unequal: {} took {ratio:.1} times as long over a move.", slow.name)?;
            }
        }
        Ok(())
    }

    /// The same for programs. An infinite Elo becomes `null`.
    pub fn json(&self, terms: &Match, tally: &Tally) -> Value {
        let engines = self.engines.iter().zip(&terms.entrants).map(|(engine, entrant)| {
            json!({
                "name": engine.name,
                "limits": entrant.pace.to_string(),
                "moves": engine.moves,
                "ms_per_move": engine.milliseconds_a_move(),
                "longest_ms": engine.longest.as_secs_f64() * 1000.0,
                "median_depth": engine.median_depth(),
                "nodes_per_move": engine.a_move(engine.nodes),
                "faults": engine.faults,
            })
        });
        let sprt = terms.sprt.map(|sprt| {
            let (lower, upper) = sprt.bounds();
            json!({ "verdict": verdict(&sprt, tally), "llr": sprt.llr(tally), "lower": lower, "upper": upper })
        });
        let elo = tally.elo();
        json!({
            "variant": terms.variant.name(),
            "games": tally.games(),
            "wins": tally.wins,
            "draws": tally.draws,
            "losses": tally.losses,
            "score": tally.score(),
            "pairs": tally.pairs,
            "elo": { "estimate": elo.estimate, "low": elo.low, "high": elo.high },
            "sprt": sprt,
            "endings": self.endings,
            "engines": engines.collect::<Vec<_>>(),
        })
    }
}

fn verdict(sprt: &Sprt, tally: &Tally) -> &'static str {
    sprt.verdict(tally).map_or("undecided", |passed| if passed { "passed" } else { "failed" })
}

fn counted(counts: &BTreeMap<&str, u64>) -> String {
    let parts: Vec<String> = counts.iter().map(|(name, count)| format!("{count} {name}")).collect();
    if parts.is_empty() { "none".to_owned() } else { parts.join(", ") }
}
