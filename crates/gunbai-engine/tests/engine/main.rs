//! The engine through its public interface.

mod network;
mod search;
