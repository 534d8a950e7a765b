//! What all requests share.

use std::sync::Arc;

use crate::access::Door;
use crate::catalogue::Catalogue;
use crate::engines::Engines;
use crate::library::Library;
use crate::limits::Quota;
use crate::table::Hall;

pub type App = Arc<Shared>;

pub struct Shared {
    pub door: Door,
    /// What a link for a friend starts with.
    pub origin: String,
    /// Whether other computers can reach the server.
    pub reachable: bool,
    pub library: Library,
    pub catalogue: Catalogue,
    pub engines: Engines,
    pub hall: Hall,
    pub searches: Quota,
    pub analysis_lines: Quota,
    pub record_jobs: Quota,
}
