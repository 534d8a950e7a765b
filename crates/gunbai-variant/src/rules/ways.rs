//! A piece's movement as tables, each of which holds one set of cells for every cell.

use std::collections::HashMap;

use gunbai_core::{Action, Side};

use super::Grid;
use crate::definition::{Movement, Ray, Vector};
use crate::set::Wide;

/// With the largest board, this many tables take 8 MB.
pub(super) const MOST_TABLES: usize = 1024;

/// Where a table starts in the pool.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SetsByCell(pub u32);

/// All tables of a game, each kept once.
#[derive(Default)]
pub(super) struct Pool {
    pub sets: Vec<Wide>,
    known: HashMap<Vec<Wide>, SetsByCell>,
    pub overflowed: bool,
}

impl Pool {
    pub fn add(&mut self, sets: Vec<Wide>) -> SetsByCell {
        if let Some(&table) = self.known.get(&sets) {
            return table;
        }
        if self.known.len() == MOST_TABLES {
            self.overflowed = true;
            return SetsByCell(0);
        }
        let table = SetsByCell(self.sets.len() as u32);
        self.sets.extend(&sets);
        self.known.insert(sets, table);
        table
    }

    pub fn get(&self, table: SetsByCell, cell: u8) -> Wide {
        self.sets[table.0 as usize + usize::from(cell)]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    Leaps,
    Ray {
        ascending: bool,
        friends: u8,
    },
    /// A leap that needs a way through the cells in `passes`.
    Route {
        passes: SetsByCell,
        friends: u8,
    },
}

/// One way of acting that is not a plain leap or slide.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Way {
    pub targets: SetsByCell,
    pub shape: Shape,
    pub action: Action,
}

/// How one side's piece of one kind moves.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ways {
    /// The steps and leaps that both move and capture.
    pub leaps: SetsByCell,
    /// The plain slides toward higher cells, and those toward lower ones.
    pub rising: Vec<SetsByCell>,
    pub falling: Vec<SetsByCell>,
    pub others: Vec<Way>,
    /// Each first step of a double move, with the second steps that may follow it.
    pub doubles: Vec<(Vector, Vec<Vector>)>,
    /// What it threatens on an empty board, and from where it would threaten a cell there.
    pub span: SetsByCell,
    pub sources: SetsByCell,
    /// Whether any of its ways can be blocked.
    pub blockable: bool,
    /// Where it has no move even on an empty board.
    pub stuck: Wide,
}

impl Ways {
    pub(super) fn compile(movement: &Movement, side: Side, grid: &Grid, pool: &mut Pool) -> Ways {
        let empty = vec![Wide::EMPTY; grid.cells];
        let groups = movement.doubles.chunk_by(|one, other| one.0 == other.0);
        let doubles = groups.map(|group| (group[0].0, group.iter().map(|steps| steps.1).collect())).collect();
        let mut ways = Ways { doubles, stuck: grid.all, ..Ways::default() };
        let mut span = empty.clone();
        let mut leaps = [Action::MoveOrCapture, Action::Move, Action::Capture, Action::Shoot]
            .map(|action| (action, empty.clone()));
        for line in &movement.lines {
            let targets = targets(line, side, grid);
            ways.stuck = ways.stuck.filtered(|cell| !targets[usize::from(cell)].any());
            if line.action != Action::Move {
                merge(&mut span, &targets);
            }
            if line.range > 1 || line.route.is_some() {
                ways.add_blockable(line, targets, side, grid, pool);
            } else if let Some((_, table)) = leaps.iter_mut().find(|(action, _)| *action == line.action) {
                merge(table, &targets);
            }
        }
        let [(_, plain), special @ ..] = leaps;
        ways.leaps = pool.add(plain);
        for (action, table) in special.into_iter().filter(|(_, table)| *table != empty) {
            ways.others.push(Way { targets: pool.add(table), shape: Shape::Leaps, action });
        }
        let mut sources = empty;
        for (from, targets) in grid.all.into_iter().zip(&span) {
            targets.into_iter().for_each(|to| sources[usize::from(to)].toggle(from));
        }
        Ways { span: pool.add(span), sources: pool.add(sources), ..ways }
    }

    fn add_blockable(&mut self, line: &Ray, targets: Vec<Wide>, side: Side, grid: &Grid, pool: &mut Pool) {
        self.blockable = true;
        let Ray { vector: (right, forward), action, friends, .. } = *line;
        if line.route.is_some() {
            for route in line.routes() {
                let passed = |cell| route.iter().map(|&vector| grid.offset(cell, side, vector)).collect();
                let passes: Vec<Option<Wide>> = grid.all.into_iter().map(passed).collect();
                let open =
                    passes.iter().zip(&targets).map(|(passed, &to)| passed.map_or(Wide::EMPTY, |_| to));
                let targets = pool.add(open.collect());
                let passes = pool.add(passes.into_iter().map(Option::unwrap_or_default).collect());
                self.others.push(Way { targets, shape: Shape::Route { passes, friends }, action });
            }
            return;
        }
        let ascending = (forward < 0 || forward == 0 && right > 0) == (side == Side::First);
        let targets = pool.add(targets);
        match (action, friends, ascending) {
            (Action::MoveOrCapture, 0, true) => self.rising.push(targets),
            (Action::MoveOrCapture, 0, false) => self.falling.push(targets),
            _ => self.others.push(Way { targets, shape: Shape::Ray { ascending, friends }, action }),
        }
    }
}

/// Where `line` leads from each cell of an empty board.
fn targets(line: &Ray, side: Side, grid: &Grid) -> Vec<Wide> {
    let from = |cell| match line.from_light {
        Some(light) if light != grid.light.has(cell) => Wide::EMPTY,
        _ => grid.ray(cell, side, line.vector, line.range).collect(),
    };
    grid.all.into_iter().map(from).collect()
}

fn merge(table: &mut [Wide], more: &[Wide]) {
    table.iter_mut().zip(more).for_each(|(set, &more)| *set |= more);
}
