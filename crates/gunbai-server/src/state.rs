//! What all requests share.

use std::sync::Arc;
use std::time::Instant;

use gunbai_app::App;

use crate::access::Door;
use crate::engines::Engines;
use crate::hall::Hall;
use crate::limits::Allowances;
use crate::storage::Scribe;

pub type ServerState = Arc<Shared>;

pub struct Shared {
    pub app: Arc<App>,
    /// The moment from which the app counts time.
    pub started: Instant,
    pub door: Door,
    pub scribe: Scribe,
    pub engines: Arc<Engines>,
    pub hall: Hall,
    pub allowances: Allowances,
}
