//! Statistics of what sorts of quiet move have worked.
//!
//! A position has a hundred moves, and a short search meets few of them often enough to learn their
//! histories. It soon learns, though, what a silver dropped on a defended cell beside the king is worth.

use gunbai_core::{AttackMap, Isa, PackedMove, Searchable};

use super::history::Scores;

/// What the moves of one position are told apart by.
#[derive(Clone, Default)]
pub struct MovePatterns {
    attacks: AttackMap,
    /// The cells of the enemy's king and of the mover's.
    kings: [usize; 2],
    /// The position that this describes.
    key: u64,
}

impl MovePatterns {
    /// Describes `position`, unless that was the last one.
    #[inline(always)]
    pub fn of<P: Searchable>(&mut self, isa: impl Isa, position: &P) -> &MovePatterns {
        if std::mem::replace(&mut self.key, position.key()) != position.key() {
            position.map_attacks(isa, &mut self.attacks);
            self.kings =
                [!position.turn(), position.turn()].map(|side| position.king_cell(side).unwrap_or(0));
        }
        self
    }

    /// The entries of `mv`: by who bears on its two cells, and by its target's offset from each king.
    #[inline(always)]
    fn entries<P: Searchable>(&self, position: &P, mv: P::Packed) -> [usize; 4] {
        let piece = position.mover(mv).index() % 16 * 2 + usize::from(mv.origin().is_none());
        let (there, checked) = (self.attacks.of(mv.target()), usize::from(position.in_check()));
        let here = mv.origin().map_or(0, |origin| self.attacks.of(origin));
        let own_piece = (piece * 2 + position.turn().index()) * 2 + (there & 1);
        let offset = |king: usize| own_piece * 256 + mv.target().wrapping_sub(self.kings[king]) % 256;
        [
            ((piece * 2 + checked) * 2 + usize::from(position.threatens(mv))) * 16 + there,
            (1 << 11) + ((piece * 2 + checked) * 2 + (there & 1)) * 16 + here,
            (1 << 12) + offset(0),
            (1 << 12) + (1 << 15) + offset(1),
        ]
    }
}

pub struct PatternHistory(Scores<{ 1 << 17 }>);

impl PatternHistory {
    pub fn new() -> PatternHistory {
        PatternHistory(Scores::new())
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    pub fn score<P: Searchable>(&self, position: &P, patterns: &MovePatterns, mv: P::Packed) -> i32 {
        let [there, here, attack, defence] = patterns.entries(position, mv).map(|entry| self.0.get(entry));
        there + (here + attack + defence) / 2
    }

    #[inline(always)]
    pub fn reward<P: Searchable>(
        &mut self,
        position: &P,
        patterns: &MovePatterns,
        mv: P::Packed,
        bonus: i32,
    ) {
        let [there, here, attack, defence] = patterns.entries(position, mv);
        // Many moves share the first two, which would swing wildly at the full bonus.
        for (entry, bonus) in [(there, bonus / 3), (here, bonus / 3), (attack, bonus), (defence, bonus)] {
            self.0.nudge(entry, bonus);
        }
    }
}
