//! The rules once more, as plainly as they can be put: try every move and look for check.

use gunbai_battle::Reading;
use gunbai_core::{Move, Piece, Setup, Side, Square};

type Direction = (i8, i8);

const STEPS: [Direction; 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

#[derive(Clone)]
pub struct Oracle {
    pub reading: Reading,
    pub setup: Setup,
}

impl Oracle {
    fn at(&self, square: Square) -> Option<(Side, char)> {
        let Piece { side, kind } = self.setup.board[square.index()]?;
        Some((side, self.reading.spec().piece(kind).letters.chars().next()?))
    }

    fn step(&self, from: Square, (columns, rows): Direction) -> Option<Square> {
        let to =
            Square::new(from.column().wrapping_add_signed(columns), from.row().wrapping_add_signed(rows));
        self.reading.spec().contains(to).then_some(to)
    }

    fn squares_of(&self, side: Side) -> Vec<Square> {
        self.setup.pieces().filter(|(_, piece)| piece.side == side).map(|(square, _)| square).collect()
    }

    fn leaps(&self, from: Square, side: Side) -> Vec<Square> {
        let passable = |square: &Square| self.at(*square).is_none_or(|(owner, _)| owner == side);
        let mut landings = Vec::new();
        for (index, &before) in STEPS.iter().enumerate() {
            for after in [1, 2, 6, 7].map(|bend| STEPS[(index + bend) % 8]) {
                for middle in [before, after] {
                    let first = self.step(from, before).filter(passable);
                    let second = first.and_then(|square| self.step(square, middle)).filter(passable);
                    landings.extend(second.and_then(|square| self.step(square, after)));
                }
            }
        }
        landings
    }

    /// The squares on which the piece on `from` would capture or shoot, were its prey there.
    pub fn field(&self, from: Square) -> Vec<Square> {
        let (side, letter) = self.at(from).unwrap();
        let (range, friends) = match letter {
            'C' => return self.leaps(from, side),
            'B' => (12, 1),
            'G' => (5, if self.reading == Reading::Shakhboi { 1 } else { 5 }),
            'M' => (3, 0),
            'T' => (2, 0),
            _ => (1, 0),
        };
        let backward = if side == Side::First { 1 } else { -1 };
        let mut field = Vec::new();
        for step in STEPS.into_iter().filter(|step| !"GS".contains(letter) || step.1 != backward) {
            let mut passed = 0;
            for square in
                std::iter::successors(Some(from), |&square| self.step(square, step)).skip(1).take(range)
            {
                field.push(square);
                let owner = self.at(square).map(|(owner, _)| owner);
                passed += usize::from(owner == Some(side));
                if owner == Some(!side) || passed > friends {
                    break;
                }
            }
        }
        field
    }

    pub fn prey(&self, from: Square) -> Vec<Square> {
        let (side, letter) = self.at(from).unwrap();
        let takes = |(owner, prey)| {
            owner != side && !matches!((letter, prey), ('T' | 'C', 'B') | ('M' | 'C' | 'S', 'T'))
        };
        self.field(from).into_iter().filter(|&square| self.at(square).is_some_and(takes)).collect()
    }

    pub fn walks(&self, from: Square) -> Vec<Square> {
        let (_, letter) = self.at(from).unwrap();
        let empty = |square: &Square| self.at(*square).is_none();
        if !"SGM".contains(letter) {
            return self.field(from).into_iter().filter(empty).collect();
        }
        let marches = letter == 'S' && self.reading.spec().is_light(from);
        let walk = |step| {
            let first = self.step(from, step).filter(empty);
            [first, first.and_then(|square| self.step(square, step)).filter(empty).filter(|_| marches)]
        };
        STEPS.into_iter().flat_map(walk).flatten().collect()
    }

    fn is_attacked(&self, square: Square) -> bool {
        let (side, _) = self.at(square).unwrap();
        self.squares_of(!side).into_iter().any(|from| self.prey(from).contains(&square))
    }

    pub fn in_check(&self, side: Side) -> bool {
        self.squares_of(side)
            .into_iter()
            .any(|square| self.at(square) == Some((side, 'H')) && self.is_attacked(square))
    }

    fn without(&self, squares: impl IntoIterator<Item = Square>) -> Oracle {
        let mut next = self.clone();
        squares.into_iter().for_each(|square| next.setup.board[square.index()] = None);
        next
    }

    /// Each way to go from `from` to `to`, check aside: its victim, and the board afterwards.
    fn ways(&self, from: Square, to: Square) -> Vec<(Option<Square>, Oracle)> {
        let (side, letter) = self.at(from).unwrap();
        if "GM".contains(letter) && self.at(to).is_some() {
            return vec![(None, self.without([to]))];
        }
        let mut landed = self.without([from]);
        landed.setup.board[to.index()] = self.setup.board[from.index()];
        if letter != 'S' || to.row() != [0, 11][side.index()] {
            return vec![(None, landed)];
        }
        let victims =
            landed.squares_of(!side).into_iter().filter(|&square| self.at(square) != Some((!side, 'H')));
        let mut ways: Vec<_> = victims.map(|victim| (Some(victim), landed.without([to, victim]))).collect();
        if self.reading == Reading::Shakhboi {
            if landed.is_attacked(to) {
                ways.clear();
            }
            ways.push((None, landed));
        } else if ways.is_empty() {
            ways.push((None, landed.without([to])));
        }
        ways
    }

    /// Every legal move in order, with the board that it leads to.
    pub fn moves(&self) -> Vec<(Move, Oracle)> {
        let turn = self.setup.turn;
        let has_soldiers =
            |side| self.squares_of(side).iter().any(|&square| self.at(square) == Some((side, 'S')));
        if self.reading == Reading::Shakhboi && !(has_soldiers(turn) && has_soldiers(!turn)) {
            return Vec::new();
        }
        let mut moves = Vec::new();
        for from in self.squares_of(turn) {
            for to in [self.walks(from), self.prey(from)].concat() {
                let legal = self.ways(from, to).into_iter().filter(|(_, next)| !next.in_check(turn));
                moves.extend(legal.map(|(victim, next)| {
                    (Move::Board { from, via: None, to, promotes: false, victim }, next)
                }));
            }
        }
        moves.sort_by_key(|&(mv, _)| mv);
        moves.dedup_by_key(|&mut (mv, _)| mv);
        moves
    }
}
