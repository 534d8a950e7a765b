//! Recognising openings and castles from a game's positions and their order.

mod catalogue;

use gunbai_core::{Move, Position, Side};
use gunbai_games::{AnyGame, AnyPosition, Variant};

pub(crate) use catalogue::Catalogue;
use catalogue::Definition;
pub use catalogue::{Name, NameKind};

/// A name that a side has earned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Earned {
    /// The opening or castle.
    pub name: &'static Name,
    /// How many moves had been played by then: 0 if the start position shows it.
    pub ply: u32,
}

/// The names that each side has earned in a game so far. A name is earned once, and never lost.
#[derive(Clone, Debug)]
pub struct Names {
    catalogue: Option<&'static Catalogue>,
    earned: [Vec<Earned>; 2],
    /// For each side, how far each definition has come.
    progress: [Vec<Progress>; 2],
    /// For each side, the definitions that may have come to hold since they were last tried.
    due: [Vec<bool>; 2],
    positions_seen: u32,
    in_opening: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Progress {
    AwaitsEarlier,
    Open,
    Earned,
}

impl Names {
    /// The names of a game that has only its start position yet.
    fn new(start: &AnyPosition) -> Names {
        let catalogue = crate::knowledge::catalogue(Variant::of(start));
        let progress: Vec<_> = (catalogue.iter().flat_map(|catalogue| &catalogue.definitions))
            .map(|definition| definition.earlier.as_ref().map_or(Progress::Open, |_| Progress::AwaitsEarlier))
            .collect();
        let mut names = Names {
            catalogue,
            earned: [Vec::new(), Vec::new()],
            due: Side::BOTH.map(|_| vec![true; progress.len()]),
            progress: [progress.clone(), progress],
            positions_seen: 0,
            in_opening: true,
        };
        names.see(start);
        names
    }

    /// The names of all of `game`.
    #[must_use]
    pub fn of(game: &AnyGame) -> Names {
        let mut names = Names::new(game.start());
        for (&mv, position) in game.moves().iter().zip(&game.positions()[1..]) {
            names.note(mv);
            names.see(position);
        }
        names
    }

    /// Makes the definitions due that depend on a square of `mv`.
    fn note(&mut self, mv: Move) {
        let Some(catalogue) = self.catalogue else { return };
        let squares = match mv {
            Move::Board { from, via, to, victim, .. } => [Some(from), via, Some(to), victim],
            Move::Drop { to, .. } => [Some(to), None, None, None],
            Move::Pass => return,
        };
        for (viewpoint, due) in catalogue.viewpoints.iter().zip(&mut self.due) {
            for square in squares.into_iter().flatten() {
                catalogue.watchers[viewpoint.square(square).index()]
                    .iter()
                    .for_each(|&index| due[index] = true);
            }
        }
    }

    /// Takes in the game's next position.
    fn see(&mut self, position: &AnyPosition) {
        let ply = self.positions_seen;
        self.positions_seen += 1;
        let Some(catalogue) = self.catalogue else { return };
        self.in_opening = self.in_opening
            && position.ply() <= catalogue.opening_plies
            && !catalogue
                .middlegame
                .as_ref()
                .is_some_and(|end| end.matches(position, catalogue.viewpoints[0]));
        let mover = !position.turn();
        // A castle may be rebuilt at any time, but a king that finds its first one late is only fleeing.
        if position.ply() <= catalogue.opening_plies || ply == 0 || self.castle(mover).is_some() {
            self.award(catalogue, position, mover, ply);
        }
        // An opening may be completed by the opponent, but a castle only by its builder.
        if self.in_opening || ply == 0 {
            self.award(catalogue, position, !mover, ply);
        }
    }

    /// All that `side` has earned, in order.
    #[must_use]
    pub fn earned(&self, side: Side) -> &[Earned] {
        &self.earned[side.index()]
    }

    /// Whether `side` has earned `id`, or an opening of the family `id`.
    #[must_use]
    pub fn has(&self, side: Side, id: &str) -> bool {
        self.earned(side).iter().any(|earned| earned.name.is(id))
    }

    /// The opening that stands for the game of `side` where there is room for one: its first, or the
    /// latest that refines that one, as Ishida does Third File Rook.
    #[must_use]
    pub fn opening(&self, side: Side) -> Option<&'static Name> {
        let openings = self.earned(side).iter().map(|earned| earned.name);
        openings.filter(|name| name.kind == NameKind::Opening).reduce(|best, name| {
            if self.catalogue.is_some_and(|all| all.refines(&name.id, &best.id)) { name } else { best }
        })
    }

    /// The last castle that `side` completed.
    #[must_use]
    pub fn castle(&self, side: Side) -> Option<&'static Name> {
        self.earned(side).iter().map(|earned| earned.name).rfind(|name| name.kind == NameKind::Castle)
    }

    /// Whether the game is still in its opening.
    #[must_use]
    pub fn in_opening(&self) -> bool {
        self.in_opening
    }

    fn award(&mut self, catalogue: &'static Catalogue, position: &AnyPosition, side: Side, ply: u32) {
        let viewpoint = catalogue.viewpoints[side.index()];
        for (index, definition) in catalogue.definitions.iter().enumerate() {
            let Definition { name, when, earlier, early, by, .. } = definition;
            let is_due = std::mem::take(&mut self.due[side.index()][index]);
            if !is_due || (*early && !self.in_opening) || by.is_some_and(|last| position.ply() > last) {
                continue;
            }
            self.progress[side.index()][index] = match self.progress[side.index()][index] {
                Progress::AwaitsEarlier if earlier.iter().all(|it| it.matches(position, viewpoint)) => {
                    self.due[side.index()][index] = true;
                    Progress::Open
                }
                Progress::Open
                    if (when.is_empty() || when.iter().any(|it| it.matches(position, viewpoint)))
                        && self.history_allows(definition, side) =>
                {
                    self.earned[side.index()].push(Earned { name, ply });
                    // Other names may have waited for this one.
                    self.due.iter_mut().for_each(|due| due.fill(true));
                    Progress::Earned
                }
                unchanged => unchanged,
            };
        }
    }

    fn history_allows(&self, definition: &Definition, side: Side) -> bool {
        definition.after.iter().all(|id| self.has(side, id))
            && definition.against.iter().all(|id| self.has(!side, id))
            && !definition.unless.iter().any(|id| self.has(side, id))
    }
}
