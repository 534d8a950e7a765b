//! The weights of the evaluation, where a pawn is about 100.

/// A pair is for the side to move and for the other, unless it says otherwise.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    pub tempo: i32,
    /// For each square that a long-range piece bears on, and that a short-range one does.
    pub mobility: [i32; 2],
    /// For a short-range piece worth 400, by its distance from the enemy king and from its own, from 1.
    pub approach: [i32; 7],
    pub shelter: [i32; 3],
    /// For each kind in hand, and for each 1,000 of material there.
    pub variety: i32,
    pub reserves: [i32; 2],
    /// For each empty square that only this side controls, and again if it lies in the promotion zone.
    pub space: [i32; 2],
    /// For a piece that is undefended, that is attacked too, or that a much lesser one attacks.
    pub loose: i32,
    pub hanging: [i32; 2],
    pub harried: [i32; 2],
    /// For each square next to the king.
    pub room: i32,
    pub danger: Danger,
}

/// What adds to the danger of a king.
#[derive(Clone, Copy)]
pub(super) struct Danger {
    pub base: [i32; 2],
    /// For each square next to it that is attacked; attacked and undefended; attacked twice; undefended.
    pub attacked: i32,
    pub weak: i32,
    pub attacked_twice: i32,
    pub undefended: i32,
    /// For each kind in the enemy's hand that could check from a safe square: a pawn, and any other.
    pub drop_check: [i32; 2],
    /// For each 1,000 of material in the enemy's hand.
    pub reserves: i32,
    /// By the number of squares that the king can flee to.
    pub flights: [i32; 4],
    /// The penalty is this many 64ths of the danger, and this many 16,384ths of its square.
    pub linear: i32,
    pub quadratic: i32,
}

/// Fitted by least squares to the scores and results of self-play in minishogi and defined shogi.
pub(super) const WITH_DROPS: Weights = Weights {
    tempo: 5,
    mobility: [19, 27],
    approach: [46, 74, 16, -5, -10, -3, 0],
    shelter: [33, 16, 18],
    variety: 42,
    reserves: [39, -52],
    space: [-3, -17],
    loose: 30,
    hanging: [61, 71],
    harried: [45, 68],
    room: 14,
    danger: Danger {
        base: [-11, 32],
        attacked: 34,
        weak: 18,
        attacked_twice: 39,
        undefended: 6,
        drop_check: [8, 59],
        reserves: 32,
        flights: [32, 22, 22, 22],
        linear: 36,
        quadratic: 66,
    },
};

pub(super) const WITHOUT_DROPS: Weights = Weights {
    tempo: 15,
    mobility: [4, 1],
    approach: [40, 40, 30, 20, 12, 6, 2],
    shelter: [22, 8, 0],
    variety: 0,
    reserves: [0, 0],
    space: [1, 1],
    loose: 4,
    hanging: [15, 30],
    harried: [20, 40],
    room: 0,
    danger: Danger {
        base: [0, 10],
        attacked: 25,
        weak: 20,
        attacked_twice: 25,
        undefended: 0,
        drop_check: [0, 0],
        reserves: 0,
        flights: [15, 8, 3, 0],
        linear: 32,
        quadratic: 40,
    },
};
