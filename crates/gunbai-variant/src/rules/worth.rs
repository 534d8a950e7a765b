//! What a piece is worth, and where it stands well, derived from how it moves.

use gunbai_core::{Action, Kind, Side};

use super::Grid;
use crate::definition::{Definition, Movement, PromotesWhen, Ray};

/// The chance that a square on a piece's way is empty.
const OPEN: f64 = 0.74;

/// The values of all kinds, where a shogi pawn is worth about 100.
pub(super) struct Worth<'a> {
    definition: &'a Definition,
    grid: &'a Grid,
    /// Each kind's value for its moves alone.
    bare: Vec<f64>,
}

impl<'a> Worth<'a> {
    pub fn new(definition: &'a Definition, grid: &'a Grid) -> Worth<'a> {
        let bare = definition.pieces.iter().map(|piece| {
            let reach = mean_reach(&piece.movement, grid);
            let double_steps =
                piece.movement.doubles.iter().filter(|(first, second)| first == second).count();
            // Drops bring a short-range piece to wherever it is needed. Without them, range compounds.
            let value = if definition.drops.hand.is_empty() {
                50.0 + 45.0 * reach + reach * reach
            } else {
                95.0 * reach
            };
            (value + 90.0 * double_steps as f64).clamp(30.0, 5000.0)
        });
        Worth { definition, grid, bare: bare.collect() }
    }

    fn turns_over(&self) -> bool {
        self.definition.promotion.when == PromotesWhen::EveryMove
    }

    /// What promotion would add to the moves of `kind`.
    fn prospect(&self, kind: Kind) -> f64 {
        self.definition
            .piece(kind)
            .promotes_to
            .map_or(0.0, |back| self.bare[back.index()] - self.bare[kind.index()])
    }

    pub fn on_board(&self, kind: Kind) -> i32 {
        let piece = self.definition.piece(kind);
        let share =
            if self.turns_over() { 0.4 * self.prospect(kind) } else { 0.08 * self.prospect(kind).max(0.0) };
        let derived = match (piece.royal, self.definition.front(kind)) {
            (true, None) => 0.0,
            // A second royal piece is a second life.
            (true, Some(_)) => 2.0 * self.bare[kind.index()],
            (false, _) => self.bare[kind.index()] + share,
        };
        piece.value.unwrap_or((derived / 5.0).round() as i32 * 5)
    }

    pub fn in_hand(&self, kind: Kind) -> i32 {
        let other = self.definition.piece(kind).promotes_to.filter(|_| self.definition.drops.either_face);
        let best = self.on_board(kind).max(other.map_or(0, |other| self.on_board(other)));
        best + best / 12 + 10
    }

    /// The bonus of a piece of `side` for standing on `cell`.
    pub fn placement(&self, kind: Kind, side: Side, cell: u8) -> i32 {
        let (definition, grid) = (self.definition, self.grid);
        let piece = definition.piece(kind);
        let advance = f64::from(grid.advance(cell, side));
        let progress = advance / f64::from(grid.height.max(2) - 1);
        let middle = f64::from(grid.width - 1) / 2.0;
        let centrality = 1.0 - (f64::from(grid.square(cell).column()) - middle).abs() / middle.max(1.0);
        let mut bonus = 0.0;
        if definition.goal.pieces.has(kind) {
            bonus += 150.0 * progress * progress;
        } else if piece.royal {
            // With drops, the evaluation's measure of danger is a better guide than the rank.
            let caution = if definition.drops.hand.is_empty() { 120.0 } else { 15.0 };
            return (-caution * progress.min(0.5)) as i32;
        }
        if definition.breakthrough.pieces.has(kind) {
            bonus += 40.0 * progress + 260.0 * progress.powi(4);
        }
        if !definition.drops.hand.is_empty() {
            return bonus as i32;
        }
        if is_short_range(&piece.movement) {
            let weight = if piece.movement.doubles.is_empty() { 1.0 } else { 2.0 };
            bonus += weight * (45.0 * progress.min(0.7) + 12.0 * centrality);
            let ranks_to_zone = f64::from(grid.height - definition.promotion.ranks) - advance;
            if ranks_to_zone >= 1.0 && !self.turns_over() {
                bonus += 0.2 * self.prospect(kind).max(0.0) * 0.55f64.powf(ranks_to_zone - 1.0);
            }
        }
        bonus as i32
    }
}

pub(super) fn is_short_range(movement: &Movement) -> bool {
    movement.lines.iter().all(|line| line.range <= 3)
}

/// The number of squares that a piece can expect to reach in the middle of a game.
fn mean_reach(movement: &Movement, grid: &Grid) -> f64 {
    // Taking counts for more than moving, and a shot, which risks nothing, for more again.
    const SHARES: [f64; 3] = [0.35, 0.65, 0.9];
    let mut total = 0.0;
    let mut chances = vec![[0.0f64; 3]; grid.cells];
    for from in grid.all {
        for line in &movement.lines {
            let uses: &[usize] = match line.action {
                Action::Move => &[0],
                Action::Capture => &[1],
                Action::Shoot => &[2],
                _ => &[0, 1],
            };
            if line.from_light.is_some_and(|light| light != grid.light.has(from)) {
                continue;
            }
            let (mut chance, open) = first_and_further_chance(line);
            for to in grid.ray(from, Side::First, line.vector, line.range) {
                for &usage in uses {
                    // Two lines to one square count once.
                    let known = &mut chances[usize::from(to)][usage];
                    total += SHARES[usage] * (chance - *known).max(0.0);
                    *known = known.max(chance);
                }
                chance *= open;
            }
        }
        chances.fill([0.0; 3]);
    }
    total / grid.cells.max(1) as f64
}

/// The weight of a line's first square, and the factor for each further one.
fn first_and_further_chance(line: &Ray) -> (f64, f64) {
    let open = if line.friends > 0 { (1.0 + OPEN) / 2.0 } else { OPEN };
    let heading = [0.85, 1.0, 1.15][(line.vector.1.signum() + 1) as usize];
    (if line.route.is_some() { heading * open } else { heading }, open)
}
