//! Long work that lets other Python threads run, and answers Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use gunbai_engine::Control;
use pyo3::prelude::*;

/// How long a signal may wait.
const POLL: Duration = Duration::from_millis(20);
/// The search recurses deeply, and the stacks of Python's threads can be small.
const STACK: usize = 64 << 20;

/// Runs `work` on a thread of its own. If a signal handler raises, the work is stopped and the exception passed on.
pub fn interruptible<R: Send>(py: Python<'_>, work: impl FnOnce(&Control) -> R + Send) -> PyResult<R> {
    reporting(py, |control, _| work(control), |()| Ok(()))
}

/// The same for work that tells of events. `on_event` gets them on the calling thread, and may raise too.
pub fn reporting<R: Send, E: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Control, &dyn Fn(E)) -> R + Send,
    mut on_event: impl FnMut(E) -> PyResult<()>,
) -> PyResult<R> {
    let control = &Control::new();
    let (sender, mut events) = mpsc::channel();
    thread::scope(|scope| {
        let work = move || work(control, &|event| drop(sender.send(event)));
        let worker = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work)?;
        let mut wait = || loop {
            let events = &mut events;
            match py.detach(move || events.recv_timeout(POLL)) {
                Ok(event) => on_event(event)?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return PyResult::Ok(()),
            }
            py.check_signals()?;
        };
        let waited = wait();
        control.stop();
        let result = py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        waited.map(|()| result)
    })
}
