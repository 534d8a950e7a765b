//! Shogi and Chess-Battle.
