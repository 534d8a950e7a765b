//! An efficiently updatable network, one implementation for every game.
//!
//! Each side has an accumulator: the sum of one row of weights for each [feature](Features) that it
//! sees. The two accumulators, the mover's first, are clipped, squared and weighted into a score.

mod built_in;
mod evaluator;
mod features;
mod indexer;
mod kernel;
mod network;

pub use evaluator::Evaluator;
pub use features::Features;
pub use indexer::FeatureIndexer;
pub use kernel::Kernel;
pub use network::{Network, NetworkError, Weights};

/// An activation of 1.0, and so the unit of the first layer's weights.
pub const ACTIVATION_UNIT: i32 = 255;
/// An output weight of 1.0.
pub const OUTPUT_UNIT: i32 = 64;
/// The largest output weight whose product with an activation fits 16 bits.
pub const MAX_OUTPUT_WEIGHT: i16 = 127;
/// An accumulator's width is a multiple of this: the 16-bit lanes of the widest vector.
pub const LANES: usize = 32;
/// The widest accumulator.
pub const MAX_WIDTH: usize = 1024;
