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
    let damaged = |cause: &dyn std::fmt::Display| TrainError::Format {
        path: file.path.clone(),
        cause: FORMAT.damaged(cause),
    };
    for (index, game) in file.read()?.games.iter().enumerate() {
        if (index % HELD_OUT_EVERY == 1) != (part == Part::HeldOut) {
            continue;
        }
        let mut position = variant.parse_position(&game.start).map_err(|error| damaged(&error))?;
        for (&(mv, _), target) in game.plies.iter().zip(targets(game, position.turn(), foresight)) {
            if is_calm(&position, mv) {
                visit(&position, target);
            }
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
    let mut targets = vec![0.0; game.plies.len()];
    for (target, &(_, score)) in targets.iter_mut().zip(&game.plies).rev() {
        let own = Score::Centipawns(score.into()).winning_chances() as f32;
        *target = own + foresight * (later - own);
        later = 1.0 - *target;
    }
    targets
}

#[cfg(test)]
mod tests {
    use gunbai_core::Square;

    use super::*;

    const FORESIGHT: f32 = 0.75;

    #[test]
    fn targets_lean_towards_the_winner_and_most_near_the_end() {
        let mv = Move::board(Square::new(0, 0), Square::new(0, 1), false);
        let game = ShardGame { start: String::new(), half_points: 2, plies: vec![(mv, 0); 3] };
        let expected = [0.5 - 0.5 * FORESIGHT.powi(3), 0.5 + 0.5 * FORESIGHT.powi(2), 0.5 - 0.5 * FORESIGHT];
        for (found, expected) in targets(&game, Side::Second, FORESIGHT).into_iter().zip(expected) {
            assert!((found - expected).abs() < 1e-6, "{found} is not {expected}");
        }
    }
}
