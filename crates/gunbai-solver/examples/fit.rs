//! Mines shogi problems from games, and fits the weights of the first guesses to them.
//!
//! - `fit mine COUNT LEAST MOST SEED < games.usi` prints problems whose proof takes from LEAST to MOST nodes.
//! - `fit tune ROUNDS < problems.tsv` prints weights for `src/weights.rs`. It starts from knowing nothing.

use std::collections::HashSet;
use std::error::Error;
use std::io;

use fastrand::Rng;
use gunbai_core::{Position, Side, Square};
use gunbai_games::{AnyGame, AnyPosition, Variant};
use gunbai_solver::{Answer, FITTED, Goal, Options, Solution, TRIAL, solve};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Weights = Vec<[f64; 2]>;

/// The features of which each move has exactly one. They carry the scale of the numbers.
const BASES: [&str; 5] = ["Check", "KingFlees", "KingCaptures", "GuardCaptures", "Interposes"];
const FIRST_BASE: f64 = 28.0;
/// A problem counts with at most so many nodes.
const MOST_NODES: u64 = 20_000;
/// Added to the nodes of each problem, so that a gain on an easy one counts for less.
const EASY_NODES: f64 = 1000.0;
const PERTURBATION: f64 = 2.0;
/// How far a weight moves for a factor of e in the nodes, at first.
const FIRST_RATE: f64 = 0.05;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let numbers = arguments
        .iter()
        .skip(1)
        .map(|number| number.parse())
        .collect::<std::result::Result<Vec<u64>, _>>()?;
    let lines = io::stdin().lines().collect::<io::Result<Vec<_>>>()?;
    match (arguments.first().map(String::as_str), &numbers[..]) {
        (Some("mine"), &[count, least, most, seed]) => mine(&lines, count as usize, least, most, seed),
        (Some("tune"), &[rounds]) => tune(&lines, rounds),
        _ => {
            Err("usage: fit mine COUNT LEAST MOST SEED < games.usi, or fit tune ROUNDS < problems.tsv".into())
        }
    }
}

fn first_proof(position: &AnyPosition, nodes: u64) -> Solution {
    let options = Options { goal: Goal::First, time: None, nodes: Some(nodes), ..Options::default() };
    solve(position, &options, &|| false, &mut |_| ())
}

fn try_weights(weights: &[[f64; 2]]) {
    TRIAL.with(|trial| {
        trial.iter().zip(weights).for_each(|(cell, weight)| cell.set(weight.map(|part| part.round() as i32)))
    });
}

fn ignorance() -> Weights {
    FITTED.iter().map(|(name, _)| [if BASES.contains(name) { FIRST_BASE } else { 0.0 }; 2]).collect()
}

fn mine(lines: &[String], count: usize, least: u64, most: u64, seed: u64) -> Result<()> {
    let games = lines
        .iter()
        .map(|line| Variant::SHOGI.parse_game(line))
        .collect::<std::result::Result<Vec<_>, _>>()?;
    let (mut random, mut seen) = (Rng::with_seed(seed), HashSet::new());
    println!("position\tlength\tname");
    while seen.len() < count {
        let Some(position) = variation_on(random.choice(&games).ok_or("there are no games")?, &mut random)
        else {
            continue;
        };
        if let Solution { answer: Answer::Mate(mate), nodes, .. } = first_proof(&position, most)
            && nodes >= least
            && seen.insert(position.key())
        {
            println!("{}\t{}\tmined-{}", position.text(), mate.moves.len(), seen.len());
        }
    }
    Ok(())
}

/// A position from near the end of `game`, with the winner to move. Half of them look composed: the attacker
/// has no king but a few more pieces in hand, and the defender holds all that stood far from the king.
fn variation_on(game: &AnyGame, random: &mut Rng) -> Option<AnyPosition> {
    let position = game.positions().iter().rev().nth(1 + 2 * random.usize(..10))?;
    let (mut setup, spec, attacker) = (position.setup(), position.spec(), position.turn());
    if random.bool() {
        return Some(position.clone());
    }
    let is_king_of = |side: Side, square: &Square| {
        position.piece_at(*square).is_some_and(|piece| piece.side == side && spec.piece(piece.kind).royal)
    };
    let (king, reach) = (spec.squares().find(|square| is_king_of(!attacker, square))?, random.u8(3..6));
    for (square, piece) in position.setup().pieces().filter(|&(square, _)| square != king) {
        let distance = king.column().abs_diff(square.column()).max(king.row().abs_diff(square.row()));
        if is_king_of(attacker, &square) {
            setup.board[square.index()] = None;
        } else if distance > reach || random.u8(..8) == 0 {
            setup.board[square.index()] = None;
            let holder = if random.u8(..8) == 0 { attacker } else { !attacker };
            setup.hands[holder.index()]
                [spec.piece(piece.kind).promoted_from.unwrap_or(piece.kind).index()] += 1;
        }
    }
    Variant::SHOGI.position(&setup).ok()
}

/// Simultaneous perturbation (SPSA) on the logarithm of the nodes, with one problem in a round.
fn tune(lines: &[String], rounds: u64) -> Result<()> {
    let rows = lines.iter().skip(1).filter_map(|row| row.split('\t').next());
    let problems =
        rows.map(|text| Variant::SHOGI.parse_position(text)).collect::<std::result::Result<Vec<_>, _>>()?;
    let (mut random, mut weights) = (Rng::with_seed(1), ignorance());
    // The mean of the last half is steadier than the last.
    let (mut mean, averaged) = (vec![[0.0; 2]; weights.len()], rounds.div_ceil(2));
    for round in 0..rounds {
        let problem = random.choice(&problems).ok_or("there are no problems")?;
        let signs: Weights =
            weights.iter().map(|_| [(); 2].map(|()| if random.bool() { 1.0 } else { -1.0 })).collect();
        let [ahead, behind] = [PERTURBATION, -PERTURBATION].map(|step| {
            try_weights(&moved(&weights, &signs, step));
            (first_proof(problem, MOST_NODES).nodes as f64 + EASY_NODES).ln()
        });
        let rate = FIRST_RATE / (1.0 + 5.0 * round as f64 / rounds as f64);
        weights = moved(&weights, &signs, rate * (behind - ahead));
        if rounds - round <= averaged {
            mean = moved(&mean, &weights, 1.0 / averaged as f64);
        }
    }
    for ((name, _), [proof, disproof]) in FITTED.iter().zip(mean) {
        println!("    {name}: [{}, {}],", proof.round() as i32, disproof.round() as i32);
    }
    Ok(())
}

fn moved(weights: &[[f64; 2]], direction: &[[f64; 2]], step: f64) -> Weights {
    weights
        .iter()
        .zip(direction)
        .map(|(weight, way)| [0, 1].map(|part| weight[part] + step * way[part]))
        .collect()
}
