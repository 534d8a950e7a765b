//! The engine through its public interface.

mod cues;
mod levels;
mod network;
mod policy;
mod search;
