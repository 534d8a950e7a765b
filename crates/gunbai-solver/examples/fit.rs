//! Mines problems from games of shogi and Chess-Battle, and fits the weights of the first guesses to them.
//!
//! - `fit mine COUNT LEAST MOST SEED < games.txt` prints problems whose proof takes from LEAST to MOST nodes.
//!   Each line of the input is a game, as `gunbai match --format usi` writes it.
//! - `fit tune ROUNDS < problems.tsv` prints weights for `src/weights.rs`. It starts from knowing nothing.

use std::collections::HashSet;
use std::error::Error;
use std::io;

use fastrand::Rng;
use gunbai_core::{Piece, Position, Side, Square};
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
/// How many small changes are tried on a mined problem, to make its mate longer.
const EDITS: usize = 40;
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
            Err("usage: fit mine COUNT LEAST MOST SEED < games.txt, or fit tune ROUNDS < problems.tsv".into())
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

fn parse(line: &str) -> Result<AnyGame> {
    Ok(Variant::SHOGI.parse_game(line).or_else(|_| Variant::CHESS_BATTLE.parse_game(line))?)
}

fn mine(lines: &[String], count: usize, least: u64, most: u64, seed: u64) -> Result<()> {
    let games = lines.iter().map(|line| parse(line)).collect::<Result<Vec<_>>>()?;
    let (mut random, mut seen) = (Rng::with_seed(seed), HashSet::new());
    let measured = |position: AnyPosition| match first_proof(&position, most) {
        Solution { answer: Answer::Mate(mate), nodes, .. } => Some((position, mate.moves.len(), nodes)),
        _ => None,
    };
    println!("position\tlength\tname");
    while seen.len() < count {
        let game = random.choice(&games).ok_or("there are no games")?;
        let Some(mut problem) = variation_on(game, &mut random).and_then(measured) else { continue };
        // As a composer does: keep each change that makes the mate longer.
        for _ in 0..EDITS {
            let edited = edit(&problem.0, &mut random).and_then(measured);
            problem = edited.filter(|edited| edited.1 > problem.1).unwrap_or(problem);
        }
        let (position, length, nodes) = problem;
        if nodes >= least && seen.insert(position.key()) {
            println!("{}\t{length}\tmined-{}", position.text(), seen.len());
        }
    }
    Ok(())
}

/// `position` with one piece near the defender's king moved a little, or one of the attacker's handed to the defender.
fn edit(position: &AnyPosition, random: &mut Rng) -> Option<AnyPosition> {
    let (mut setup, spec, attacker) = (position.setup(), position.spec(), position.turn());
    let king = king_of(position, !attacker)?;
    let near: Vec<_> = setup.pieces().filter(|&(square, _)| distance(king, square) <= 4).collect();
    let (square, piece) = random.choice(near)?;
    let held: Vec<_> = spec.kinds().filter(|&kind| position.in_hand(attacker, kind) > 0).collect();
    if let Some(kind) = random.choice(held).filter(|_| random.u8(..4) == 0) {
        setup.hands[attacker.index()][kind.index()] -= 1;
        setup.hands[(!attacker).index()][kind.index()] += 1;
    } else {
        let is_free = |to: &Square| position.piece_at(*to).is_none() && distance(square, *to) <= 2;
        let to = random.choice(spec.squares().filter(is_free).collect::<Vec<_>>())?;
        (setup.board[square.index()], setup.board[to.index()]) = (None, Some(piece));
    }
    Variant::of(position).position(&setup).ok()
}

fn king_of(position: &AnyPosition, side: Side) -> Option<Square> {
    let spec = position.spec();
    let is_king = |piece: Piece| piece.side == side && spec.piece(piece.kind).royal;
    spec.squares().find(|&square| position.piece_at(square).is_some_and(is_king))
}

fn distance(one: Square, other: Square) -> u8 {
    one.column().abs_diff(other.column()).max(one.row().abs_diff(other.row()))
}

/// A position from near the end of `game`, with the winner to move. In shogi most look composed: the attacker
/// has no king but a few more pieces in hand, and the defender holds all that stood far from the king.
fn variation_on(game: &AnyGame, random: &mut Rng) -> Option<AnyPosition> {
    let position = game.positions().iter().rev().nth(1 + 2 * random.usize(..10))?;
    let (mut setup, spec, attacker) = (position.setup(), position.spec(), position.turn());
    if !spec.has_hands() || random.u8(..4) == 0 {
        return Some(position.clone());
    }
    let (king, reach) = (king_of(position, !attacker)?, random.u8(3..6));
    for (square, piece) in position.setup().pieces().filter(|&(square, _)| square != king) {
        if spec.piece(piece.kind).royal {
            setup.board[square.index()] = None;
        } else if distance(king, square) > reach || random.u8(..8) == 0 {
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
    let problems = rows.map(|text| Ok(parse(text)?.position().clone())).collect::<Result<Vec<_>>>()?;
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
