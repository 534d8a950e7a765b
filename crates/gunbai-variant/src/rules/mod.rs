//! A definition compiled into the tables that positions play by.

mod describe;
mod face;
mod grid;
mod ways;
mod worth;

use std::fmt;

use gunbai_core::{PositionError, Setup, Side, Spec, hash_key};

use crate::DefinitionError;
use crate::definition::{Breakthrough, COMPASS, Definition, Drops, End, Goal, Lions, Node};
use crate::position::State;
use crate::set::Wide;
pub(crate) use face::{Code, Face};
pub(crate) use grid::Grid;
use ways::{MOST_TABLES, Pool};
pub(crate) use ways::{SetsByCell, Shape, Way};
use worth::Worth;

/// The rules of a defined game. Two are equal only if they are the same in memory.
pub struct Rules {
    pub(crate) spec: Spec,
    description: String,
    text: Option<String>,
    pub(crate) grid: Grid,
    /// The words in each set of the pool: 1, 2 or 4.
    pub(crate) words: usize,
    pub(crate) pool: Vec<u64>,
    faces: Vec<Face>,
    /// By a piece's code and then by cell.
    placements: Vec<Placement>,
    pub(crate) slots: Vec<Slot>,
    /// From where any piece of each side could threaten a cell.
    pub(crate) sources: [SetsByCell; 2],
    pub(crate) neighbours: SetsByCell,
    pub(crate) zones: [Wide; 2],
    pub(crate) last_rank: [Wide; 2],
    pub(crate) goal_cells: [Wide; 2],
    /// Where each side's royal piece starts.
    pub(crate) thrones: [Option<u8>; 2],
    pub(crate) has_royals: bool,
    /// Whether a position can be decided by anything but having no move.
    pub(crate) ends_early: bool,
    pub(crate) drops: Drops,
    pub(crate) breakthrough: Breakthrough,
    pub(crate) lions: Lions,
    pub(crate) goal: Goal,
    pub(crate) end: End,
}

/// What a piece on a cell adds to a position's key, and to the first player's score.
#[derive(Clone, Copy, Default)]
pub(crate) struct Placement {
    pub key: u64,
    pub score: i32,
}

/// One kind that a hand can hold.
pub(crate) struct Slot {
    pub keys: [u64; 2],
    pub value: i32,
    /// For each side, the faces with which it can be dropped.
    pub faces: [Vec<Code>; 2],
}

/// Keys depend on letters and squares alone, so reordering a file leaves stored keys valid.
fn piece_key(letters: &str, side: Side, place: usize) -> u64 {
    let name = letters.bytes().fold(side as u64 + 1, |name, letter| name << 8 | u64::from(letter));
    hash_key(name << 16 | place as u64)
}

impl Rules {
    /// The game's description.
    #[must_use]
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// The line that the definition gives about the game; may be empty.
    #[must_use]
    pub fn description(&self) -> &str {
        &self.description
    }

    /// A text that defines the game without any other file; `None` for a built-in game.
    #[must_use]
    pub fn definition(&self) -> Option<&str> {
        self.text.as_deref()
    }

    #[inline(always)]
    pub(crate) fn face(&self, code: Code) -> &Face {
        &self.faces[code.index()]
    }

    #[inline(always)]
    pub(crate) fn placement(&self, code: Code, cell: u8) -> Placement {
        self.placements[code.index() * self.grid.cells + usize::from(cell)]
    }

    /// Compiles `definition`, which was read from `tree`.
    pub(crate) fn compile(
        tree: &Node,
        definition: Definition,
        text: Option<String>,
    ) -> Result<Rules, DefinitionError> {
        let mut spec = describe::describe(&definition);
        let grid = Grid::new(&spec);
        let worth = Worth::new(&definition, &grid);
        definition.kinds().for_each(|kind| spec.pieces[kind.index()].value = worth.on_board(kind));
        let mut pool = Pool::default();
        let faces = compile_faces(&definition, &grid, &worth, &mut pool);
        let sources = Side::BOTH.map(|side| {
            let own = || faces[2..].iter().filter(|face| face.code.side() == side);
            let union = |cell| own().fold(Wide::EMPTY, |all, face| all | pool.get(face.ways.sources, cell));
            pool.add(grid.all.into_iter().map(union).collect())
        });
        let around = |cell| COMPASS.iter().filter_map(|&step| grid.offset(cell, Side::First, step)).collect();
        let neighbours = pool.add(grid.all.into_iter().map(around).collect());
        if pool.overflowed {
            let cause = format!("the pieces move in too many different ways: over {MOST_TABLES} tables");
            return Err(tree.require("pieces")?.error(cause));
        }
        let words = grid.cells.div_ceil(64).next_power_of_two();
        let (end, goal) = (definition.end, definition.goal);
        let mut rules = Rules {
            words,
            pool: pool.sets.iter().flat_map(|set| &set.0[..words]).copied().collect(),
            placements: placements(&definition, &faces, &grid, &worth),
            slots: slots(&definition, &worth),
            zones: grid.far_ranks(spec.promotion_ranks),
            last_rank: grid.far_ranks(1),
            goal_cells: grid.far_ranks(goal.ranks),
            thrones: [None; 2],
            has_royals: faces.iter().any(|face| face.royal),
            ends_early: end.by_capture
                || end.essential.any()
                || end.bare_king_loses
                || end.bare_kings_draw
                || goal.pieces.any(),
            description: definition.description,
            drops: definition.drops,
            breakthrough: definition.breakthrough,
            lions: definition.lions,
            spec,
            text,
            grid,
            faces,
            sources,
            neighbours,
            goal,
            end,
        };
        rules.adopt_starts(tree)?;
        Ok(rules)
    }

    /// Checks the start and the handicaps, and writes each in its standard form.
    fn adopt_starts(&mut self, tree: &Node) -> Result<(), DefinitionError> {
        let (start, state) = self.check_start(&self.spec.start, tree.require("start")?)?;
        self.spec.start = self.spec.setup_text(&start);
        self.thrones = Side::BOTH.map(|side| state.royals_of(side).first());
        for index in 0..self.spec.handicaps.len() {
            let handicap = &self.spec.handicaps[index];
            let node = tree.require("handicaps")?.require(&handicap.name)?;
            let (setup, _) = self.check_start(&handicap.position, node)?;
            self.spec.handicaps[index].position = self.spec.setup_text(&setup);
        }
        Ok(())
    }

    fn check_start(&self, text: &str, node: &Node) -> Result<(Setup, State), DefinitionError> {
        let fault = |error: PositionError| node.error(format!("`{}`: {error}", node.key));
        let setup = self.spec.parse_setup(text).map_err(fault)?;
        let state = State::from_setup(self, &setup).map_err(fault)?;
        Ok((setup, state))
    }
}

fn compile_faces(definition: &Definition, grid: &Grid, worth: &Worth, pool: &mut Pool) -> Vec<Face> {
    let mut faces = vec![Face::default(); 2];
    for code in definition.kinds().flat_map(|kind| Side::BOTH.map(|side| Code::new(side, kind))) {
        if !pool.overflowed {
            faces.push(Face::compile(definition, code, grid, worth, pool));
        }
    }
    for index in 0..faces.len() {
        let face = &faces[index];
        let promoted = face.promoted.and_then(|code| faces.get(code.index()));
        faces[index].outclassed =
            promoted.is_some_and(|promoted| face.is_outclassed_by(promoted, grid, pool));
    }
    faces
}

fn placements(definition: &Definition, faces: &[Face], grid: &Grid, worth: &Worth) -> Vec<Placement> {
    let mut placements = vec![Placement::default(); 2 * grid.cells];
    for face in &faces[2..] {
        let (side, kind) = (face.code.side(), face.code.kind());
        placements.extend(grid.all.into_iter().map(|cell| {
            let dead = if face.ways.stuck.has(cell) { face.value * 2 / 3 } else { 0 };
            let score = face.value + worth.placement(kind, side, cell) - dead;
            Placement {
                key: piece_key(&definition.piece(kind).letters, side, grid.square(cell).index()),
                score: if side == Side::First { score } else { -score },
            }
        }));
    }
    placements
}

fn slots(definition: &Definition, worth: &Worth) -> Vec<Slot> {
    const IN_HAND: usize = 256;
    let slot = |&kind| {
        let piece = definition.piece(kind);
        let back = piece.promotes_to.filter(|&back| {
            definition.drops.either_face
                && definition.front(back) == Some(kind)
                && !definition.drops.hand.contains(&back)
        });
        Slot {
            keys: Side::BOTH.map(|side| piece_key(&piece.letters, side, IN_HAND)),
            value: worth.in_hand(kind),
            faces: Side::BOTH
                .map(|side| [kind].into_iter().chain(back).map(|face| Code::new(side, face)).collect()),
        }
    };
    definition.drops.hand.iter().map(slot).collect()
}

impl PartialEq for Rules {
    fn eq(&self, other: &Rules) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Rules {}

impl fmt::Debug for Rules {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Rules({})", self.spec.name)
    }
}
