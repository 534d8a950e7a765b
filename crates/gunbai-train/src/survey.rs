//! What self-play says about a game: who wins, how often it is drawn, and what the pieces are worth.

use gunbai_core::{Kind, Position};
use gunbai_engine::Score;
use gunbai_games::Variant;

use crate::fit::sigmoid;
use crate::samples::{Part, visit_positions};
use crate::{Fitting, ShardFile, TrainError};

const SWEEPS: usize = 40;
/// Holds the worth of a piece that is hardly ever unmatched near zero, instead of letting it run away.
const RIDGE: f64 = 1.0;

/// The findings of some shards.
#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    /// The games that the first player lost, drew and won.
    pub results: [u64; 3],
    /// What one more piece of each kind on the board is worth, in centipawns.
    pub on_board: Vec<(Kind, i32)>,
    /// The same in hand.
    pub in_hand: Vec<(Kind, i32)>,
}

/// Counts the results of `shards`, and finds the piece values that best predict their training targets.
///
/// # Errors
/// If a shard cannot be read, or there is none.
pub fn survey(variant: Variant, shards: &[ShardFile]) -> Result<Survey, TrainError> {
    let spec = variant.spec();
    let board_kinds: Vec<Kind> = spec.kinds().filter(|&kind| !spec.piece(kind).royal).collect();
    let mut results = [0; 3];
    // For each kind on the board and then in hand: the mover's lead in it, in each position.
    let mut leads = vec![Vec::new(); board_kinds.len() + spec.hand_order.len()];
    let mut targets = Vec::new();
    for shard in shards {
        shard.read()?.games.iter().for_each(|game| results[usize::from(game.half_points)] += 1);
        visit_positions(shard, variant, Part::Training, Fitting::default().foresight, |position, target| {
            let turn = position.turn();
            let mut lead = vec![0_i16; spec.pieces.len()];
            position
                .setup()
                .pieces()
                .for_each(|(_, piece)| lead[piece.kind.index()] += if piece.side == turn { 1 } else { -1 });
            let in_hand =
                |&kind| i16::from(position.in_hand(turn, kind)) - i16::from(position.in_hand(!turn, kind));
            let row =
                board_kinds.iter().map(|kind| lead[kind.index()]).chain(spec.hand_order.iter().map(in_hand));
            leads.iter_mut().zip(row).for_each(|(column, lead)| column.push(lead));
            targets.push(target);
        })?;
    }
    if targets.is_empty() {
        return Err(TrainError::TooFewPositions);
    }
    let mut values =
        regress(&leads, &targets).into_iter().map(|weight| (weight * Score::SCALE as f32).round() as i32);
    let on_board = board_kinds.into_iter().zip(&mut values).collect();
    Ok(Survey { results, on_board, in_hand: spec.hand_order.iter().copied().zip(values).collect() })
}

/// Logistic regression, by a Newton step on one weight at a time.
fn regress(columns: &[Vec<i16>], targets: &[f32]) -> Vec<f32> {
    let mut weights = vec![0.0; columns.len()];
    let mut log_odds = vec![0.0; targets.len()];
    for _ in 0..SWEEPS {
        for (weight, column) in weights.iter_mut().zip(columns) {
            let (mut slope, mut curvature) = (RIDGE * f64::from(*weight), RIDGE);
            for ((&lead, &log_odds), target) in
                column.iter().zip(&log_odds).zip(targets).filter(|((lead, _), _)| **lead != 0)
            {
                let (lead, expected) = (f32::from(lead), sigmoid(log_odds));
                slope += f64::from(lead * (expected - target));
                curvature += f64::from(lead * lead * expected * (1.0 - expected));
            }
            let step = (-slope / curvature).clamp(-1.0, 1.0) as f32;
            *weight += step;
            log_odds.iter_mut().zip(column).for_each(|(log_odds, &lead)| *log_odds += step * f32::from(lead));
        }
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regression_recovers_the_weights_behind_the_targets() {
        let mut random = fastrand::Rng::with_seed(3);
        let columns: Vec<Vec<i16>> =
            (0..2).map(|_| (0..2_000).map(|_| random.i16(-2..=2)).collect()).collect();
        let targets: Vec<f32> = columns[0]
            .iter()
            .zip(&columns[1])
            .map(|(&a, &b)| sigmoid(0.2 * f32::from(a) + 0.9 * f32::from(b)))
            .collect();
        let weights = regress(&columns, &targets);
        assert!((weights[0] - 0.2).abs() < 0.01 && (weights[1] - 0.9).abs() < 0.01, "{weights:?}");
    }
}
