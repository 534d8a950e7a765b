//! The hand-made evaluation: material, advanced soldiers, shelter, and the hunt in a won ending.

use gunbai_core::Side;

use crate::board::{Cell, Cells, LIGHT, SIZE, each, last_five_ranks, last_three_ranks};
use crate::unit::Unit;
use crate::{BattlePosition, Reading};

const TEMPO: i32 = 10;

/// A soldier's bonus by its rank, from its own side.
const ADVANCE: [i32; 12] = [0, 0, 2, 7, 12, 18, 25, 34, 45, 60, 75, 75];

/// From 0 on the rim to 10 in the middle.
const fn centrality(cell: Cell) -> i32 {
    let (files, ranks) =
        ((2 * cell.file() - (SIZE - 1)).abs() as i32, (2 * cell.rank() - (SIZE - 1)).abs() as i32);
    let outer = if files > ranks { files } else { ranks };
    (41 - 2 * outer - files - ranks) * 10 / 37
}

const fn red_placement(unit: Unit, cell: Cell) -> i32 {
    let (rank, centre) = (cell.rank() as i32, centrality(cell));
    let bonus = match unit {
        Unit::Soldier => ADVANCE[rank as usize] + centre / 2 + if cell.is_in(LIGHT) { 3 } else { 0 },
        // A gun cannot fire backwards, so it is wasted deep in the enemy's half.
        Unit::Gun => 2 * centre + 6 * if rank <= 5 { rank } else { 10 - rank },
        Unit::MachineGun | Unit::Cavalry | Unit::Tank => 4 * centre + 2 * if rank < 7 { rank } else { 7 },
        Unit::Bomber => centre,
        Unit::Headquarters => 0,
    };
    unit.value() + bonus
}

static PLACEMENTS: [[[i16; 128]; 7]; 2] = {
    let mut table = [[[0; 128]; 7]; 2];
    let mut index = 0;
    while index < 7 * 128 {
        let (unit, cell) = (index / 128, index % 128);
        let worth = red_placement(Unit::ALL[unit], Cell::new(cell)) as i16;
        table[0][unit][cell] = worth;
        table[1][unit][127 - cell] = -worth;
        index += 1;
    }
    table
};

/// What a piece on `cell` is worth to Red.
#[inline(always)]
pub(crate) fn placement(side: Side, unit: Unit, cell: Cell) -> i32 {
    i32::from(PLACEMENTS[side.index()][unit.index()][cell.index()])
}

#[inline(always)]
fn count(cells: Cells) -> i32 {
    cells.count_ones() as i32
}

impl BattlePosition {
    #[inline(always)]
    pub(crate) fn evaluation(&self) -> i32 {
        /// Keeps a board crowded with bombers clear of the search's mate scores.
        const LIMIT: i32 = 20_000;
        let for_red = self.balance + self.prospects(Side::First) - self.prospects(Side::Second);
        (TEMPO + if self.turn == Side::First { for_red } else { -for_red }).clamp(-LIMIT, LIMIT)
    }

    /// What `side` has beyond the sum of its pieces.
    #[inline(always)]
    fn prospects(&self, side: Side) -> i32 {
        let (own, enemy) = (self.army(side), self.army(!side));
        let soldiers = own & self.all(Unit::Soldier);
        let enemy_officers = count(enemy & !self.all(Unit::Soldier)) - 1;
        let home = self.headquarters(side);
        let shelter = 4 * count(home.around().steps & own).min(4) - 5 * i32::from(home.seen_by(side).rank());
        let lead = if side == Side::First { self.balance } else { -self.balance };
        let hunt = if enemy_officers <= 2 && lead > 300 { self.hunt(side) } else { 0 };
        let last_soldiers = match (self.reading(), count(soldiers)) {
            (Reading::Shakhboi, few @ 1..=5) => 600 / few - 100,
            _ => 0,
        };
        self.breakthrough_threat(side, soldiers) + shelter * (enemy_officers - 2).clamp(0, 6) / 4 + hunt
            - last_soldiers
    }

    /// A share of the best victim for soldiers near the far rank.
    #[inline(always)]
    fn breakthrough_threat(&self, side: Side, soldiers: Cells) -> i32 {
        let (near, approaching) = (soldiers & last_three_ranks(side), soldiers & last_five_ranks(side));
        let sixteenths = (2 * count(near) + count(approaching)).min(8);
        if sixteenths == 0 {
            return 0;
        }
        let officers = [Unit::Bomber, Unit::Tank, Unit::Gun, Unit::Cavalry, Unit::MachineGun];
        let best = officers.into_iter().find(|&unit| self.all(unit) & self.army(!side) != 0);
        let share = if self.reading() == Reading::Shakhboi { 32 } else { 16 };
        best.map_or(0, |unit| (unit.value() - Unit::Soldier.value()) * sixteenths / share)
    }

    /// Rewards driving the enemy headquarters to the rim and closing in on it.
    fn hunt(&self, side: Side) -> i32 {
        let quarry = self.headquarters(!side);
        let hunters = self.army(side) & !self.all(Unit::Soldier);
        let closeness: i32 = each(hunters).map(|cell| 11 - cell.distance(quarry).max(2)).sum();
        let (files, ranks) = self.headquarters(side).offset_to(quarry);
        14 * (10 - centrality(quarry)) + 5 * closeness + 3 * (20 - i32::from(files.abs() + ranks.abs()))
    }
}
