//! The native half of the Python module, `gunbai._native`. Its other half is in `python/gunbai`, where
//! `_native.pyi` documents every signature.
#![cfg(feature = "module")]

mod arguments;
mod board;
mod engine;
mod moves;
mod openings;
mod planes;
mod record;
mod results;
mod shards;
mod solver;
mod tuning;
mod variant;
mod waiting;

/// The native half of `gunbai`. Import from `gunbai` itself.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::board::Board;
    #[pymodule_export]
    use crate::engine::Engine;
    #[pymodule_export]
    use crate::moves::Move;
    #[pymodule_export]
    use crate::openings::{known_openings, openings};
    #[pymodule_export]
    use crate::planes::{feature_bytes, mask_bytes};
    #[pymodule_export]
    use crate::record::{Node, Record, parse_records, read_records};
    #[pymodule_export]
    use crate::shards::{elo, play_pair, play_shard, save_shard, saved_shards};
    #[pymodule_export]
    use crate::solver::{brinkmate, solve, threat};
    #[pymodule_export]
    use crate::tuning::{play_trial, save_trial, tuning_estimate};
    #[pymodule_export]
    use crate::variant::Variant;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
