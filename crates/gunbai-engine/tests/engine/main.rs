//! The engine through its public interface.

mod cues;
mod network;
mod search;
