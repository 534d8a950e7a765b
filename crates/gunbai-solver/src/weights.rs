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
    Check: [30, 30],
    Distant: [8, -2],
    Drop: [4, 1],
    EachGuard: [7, -2],
    OutnumbersGuards: [-2, 2],
    Unsupported: [7, 1],
    RisksMajorPiece: [5, 1],
    Captures: [-2, 0],
    CapturesMoreThanAPawn: [-5, -2],
    MajorPiece: [2, -3],
    EachPieceInHandAfterCheck: [-1, 5],
    EmptyHandAfterCheck: [-6, 0],
    KingFlees: [28, 27],
    KingCaptures: [29, 26],
    GuardCaptures: [35, 30],
    Interposes: [26, 26],
    LosesMajorPiece: [0, -1],
    CanBeTaken: [-1, 0],
    HoldsTheSquare: [-2, -1],
    EachEdgeAtKing: [-4, -2],
    EachPieceInHand: [-4, -1],
    EmptyHand: [5, -4],
    Pawn: [-1, -2],
    KingAdvances: [0, -4],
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
