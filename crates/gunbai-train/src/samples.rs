//! From games to what the network learns from: positions with the result expected of each.

use gunbai_core::{Move, Position, Side, with_best_isa};
use gunbai_engine::Score;
use gunbai_engine::nnue::FeatureIndexer;
use gunbai_games::{AnyPosition, Variant, with_position};

use crate::shard::FORMAT;
use crate::{ShardFile, ShardGame, TrainError};

/// One game in this many is held out. Whole games are, because positions of one game resemble each other.
const HELD_OUT_EVERY: usize = 25;

/// Which games of a shard to take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Training,
    HeldOut,
}

/// One position: the features that the mover sees, those that the other side sees, and the mover's expected result.
pub struct Sample<'a> {
    pub features: [&'a [u32]; 2],
    pub target: f32,
}

#[derive(Clone, Copy)]
struct Span {
    start: u32,
    lengths: [u16; 2],
    target: f32,
}

/// Many samples, whose features lie in one vector.
#[derive(Default)]
pub struct Samples {
    features: Vec<u32>,
    spans: Vec<Span>,
}

impl Samples {
    pub fn of_shard(
        file: &ShardFile,
        variant: Variant,
        part: Part,
        foresight: f32,
    ) -> Result<Samples, TrainError> {
        let mut indexer = with_position!(&variant.start(), |start| FeatureIndexer::new(start));
        let mut samples = Samples::default();
        visit_positions(file, variant, part, foresight, |position, target| {
            let start = samples.features.len() as u32;
            let lengths = with_position!(position, |position| with_best_isa!(|isa| {
                indexer.list(isa, position, &mut samples.features)
            }));
            samples.spans.push(Span { start, lengths: lengths.map(|length| length as u16), target });
        })?;
        Ok(samples)
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    pub fn get(&self, index: usize) -> Sample<'_> {
        let Span { start, lengths, target } = self.spans[index];
        let (mover, rest) = self.features[start as usize..].split_at(lengths[0].into());
        Sample { features: [mover, &rest[..lengths[1].into()]], target }
    }
}

/// Replays one part of a shard, and calls `visit` with each calm position and its mover's expected result.
pub fn visit_positions(
    file: &ShardFile,
    variant: Variant,
    part: Part,
    foresight: f32,
    mut visit: impl FnMut(&AnyPosition, f32),
) -> Result<(), TrainError> {
    let mut expected = Vec::new();
    visit_plies(file, variant, part, |position, game, ply| {
        if ply == 0 {
            expected = targets(game, position.turn(), foresight);
        }
        if is_calm(position, game.plies[ply].0) {
            visit(position, expected[ply]);
        }
    })
}

/// Replays one part of a shard, and calls `visit` with each position, its game, and the number of its ply there.
pub fn visit_plies(
    file: &ShardFile,
    variant: Variant,
    part: Part,
    mut visit: impl FnMut(&AnyPosition, &ShardGame, usize),
) -> Result<(), TrainError> {
    let damaged = |cause: &dyn std::fmt::Display| TrainError::Format {
        path: file.path.clone(),
        cause: FORMAT.damaged(cause),
    };
    for (index, game) in file.read()?.games.iter().enumerate() {
        if (index % HELD_OUT_EVERY == 1) != (part == Part::HeldOut) {
            continue;
        }
        let mut position = variant.parse_position(&game.start).map_err(|error| damaged(&error))?;
        for (ply, &(mv, _)) in game.plies.iter().enumerate() {
            visit(&position, game, ply);
            position.play(mv).map_err(|error| damaged(&error))?;
        }
    }
    Ok(())
}

/// The search never evaluates a position in check, and it resolves captures itself.
fn is_calm(position: &AnyPosition, best: Move) -> bool {
    let takes = position.piece_at(best.to()).is_some() || matches!(best, Move::Board { victim: Some(_), .. });
    !position.in_check() && !takes
}

/// The expected result of each ply, for its mover.
fn targets(game: &ShardGame, first_mover: Side, foresight: f32) -> Vec<f32> {
    let result = f32::from(game.half_points) / 2.0;
    let last_is_first = (first_mover == Side::First) == (game.plies.len() % 2 == 1);
    let mut later = if last_is_first { result } else { 1.0 - result };
    let chances = |&(_, score): &(Move, i16)| Score::Centipawns(score.into()).winning_chances() as f32;
    let mut targets: Vec<f32> = game.plies.iter().map(chances).collect();
    let steadiness = steadiness(&targets);
    for (target, steadiness) in targets.iter_mut().zip(steadiness).rev() {
        let share = foresight * steadiness / (foresight * steadiness + 1.0 - foresight);
        *target += share * (later - *target);
        later = 1.0 - *target;
    }
    targets
}

/// For each ply, how many times less the winning `chances` have lately varied than is usual. A quiet stretch adds
/// little noise to a target, which can thus lean further ahead. Only earlier plies count, so that this adds no bias.
fn steadiness(chances: &[f32]) -> Vec<f32> {
    const USUAL_VARIANCE: f32 = 0.05 * 0.05;
    let mut variance = USUAL_VARIANCE / 4.0;
    let next = |ply: usize| {
        let swing = ply.checked_sub(1).map_or(0.0, |before| chances[ply] + chances[before] - 1.0);
        variance += (swing * swing - variance) / 6.0;
        (USUAL_VARIANCE / variance).clamp(1.0 / 3.0, 10.0)
    };
    (0..chances.len()).map(next).collect()
}

#[cfg(test)]
mod tests {
    use gunbai_core::Square;

    use super::*;

    fn targets_of(scores: &[i16], foresight: f32) -> Vec<f32> {
        let mv = Move::board(Square::new(0, 0), Square::new(0, 1), false);
        let plies = scores.iter().map(|&score| (mv, score)).collect();
        targets(&ShardGame { start: String::new(), half_points: 2, plies }, Side::Second, foresight)
    }

    #[test]
    fn targets_lean_towards_the_winner_and_most_near_the_end() {
        assert_eq!(targets_of(&[0; 3], 0.0), [0.5; 3]);
        assert_eq!(targets_of(&[0; 3], 1.0), [0.0, 1.0, 0.0]);
        let [first, second, last] = targets_of(&[0; 3], 0.5)[..] else { panic!() };
        assert!(0.0 < last && last < 1.0 - second && 1.0 - second < first && first < 0.5);
    }

    #[test]
    fn a_target_leans_further_after_a_quiet_stretch_than_after_a_wild_one() {
        // The last mover of nine plies loses.
        let last = |swing| targets_of(&[swing, swing, swing, swing, swing, swing, swing, swing, 0], 0.5)[8];
        assert!((last(0) - 0.5 / 11.0).abs() < 1e-6 && (last(600) - 0.5 * 0.75).abs() < 1e-6);
    }
}
