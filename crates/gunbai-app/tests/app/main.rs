//! The app as a browser hosts it: one thread, a library in memory, and a clock that the test moves.

mod backup;
mod browser;
mod coach;
mod library;
mod openings;
mod puzzles;
mod tables;
