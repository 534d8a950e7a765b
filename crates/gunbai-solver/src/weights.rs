//! What each feature of a move adds to the logarithms of its first proof and disproof number.
//!
//! The example `fit` finds the weights, and prints them as they stand here.

macro_rules! weights {
    ($($name:ident: $weight:expr,)*) => {
        #[derive(Clone, Copy)]
        pub(crate) enum Feature {
            $($name,)*
        }

        /// Each feature's name and weight.
        pub const FITTED: &[(&str, [i32; 2])] = &[$((stringify!($name), $weight),)*];
    };
}

weights! {
    Check: [35, 32],
    Distant: [4, -1],
    Drop: [-1, -3],
    EachGuard: [4, 0],
    OutnumbersGuards: [-5, 4],
    Unsupported: [7, 3],
    RisksMajorPiece: [1, 1],
    Captures: [-5, 4],
    CapturesMoreThanAPawn: [-4, 2],
    MajorPiece: [0, -4],
    EachPieceInHandAfterCheck: [-1, 1],
    EmptyHandAfterCheck: [4, -3],
    KingFlees: [30, 25],
    KingCaptures: [32, 22],
    GuardCaptures: [34, 19],
    Interposes: [23, 30],
    LosesMajorPiece: [2, -1],
    CanBeTaken: [-3, 0],
    HoldsTheSquare: [6, -8],
    EachEdgeAtKing: [-2, 2],
    EachPieceInHand: [-2, 2],
    EmptyHand: [1, -3],
    Pawn: [-3, 5],
    KingAdvances: [4, 0],
}

#[cfg(feature = "fitting")]
thread_local! {
    /// The weights that this thread's searches use, in the order of [`FITTED`].
    pub static TRIAL: [std::cell::Cell<[i32; 2]>; FITTED.len()] = std::array::from_fn(|index| FITTED[index].1.into());
}

impl Feature {
    #[inline(always)]
    pub(crate) fn weight(self) -> [i32; 2] {
        #[cfg(feature = "fitting")]
        return TRIAL.with(|weights| weights[self as usize].get());
        #[cfg(not(feature = "fitting"))]
        FITTED[self as usize].1
    }
}
