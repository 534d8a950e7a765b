//! Ctrl-C and `SIGTERM`. Either ends the program once no file is half written, unless a command has asked to
//! wind up first.

use std::sync::{Mutex, Once, OnceLock, PoisonError};

/// What shells report for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

type WindUp = Box<dyn FnOnce() + Send>;

static WIND_UP: Mutex<Option<WindUp>> = Mutex::new(None);
/// Set by the first interruption.
static EXIT_CODE: OnceLock<i32> = OnceLock::new();

/// From now on an interruption waits for the files that are being written.
pub fn watch() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        // Without a handler a signal ends the program at once, which harms no existing file.
        let _ = ctrlc::set_handler(|| interrupt(INTERRUPTED));
        #[cfg(unix)]
        watch_termination();
    });
}

/// `ctrlc` would take `SIGTERM` only together with `SIGHUP`, and so undo `nohup`.
#[cfg(unix)]
fn watch_termination() {
    use signal_hook::consts::SIGTERM;

    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGTERM]) else { return };
    std::thread::spawn(move || {
        // Only the first counts: `timeout` sends one to the program and another to its group.
        if signals.forever().next().is_some() {
            interrupt(128 + SIGTERM);
        }
    });
}

fn interrupt(exit_code: i32) {
    let _ = EXIT_CODE.set(exit_code);
    let wind_up = WIND_UP.lock().unwrap_or_else(PoisonError::into_inner).take();
    match wind_up {
        // On a thread of its own, so that a second Ctrl-C is heard meanwhile.
        Some(wind_up) => drop(std::thread::spawn(wind_up)),
        None => exit(),
    }
}

/// Has the next interruption call `wind_up` on another thread, and a Ctrl-C after that end the program.
pub fn on_first(wind_up: impl FnOnce() + Send + 'static) {
    *WIND_UP.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(wind_up));
    watch();
}

/// Whether the program was interrupted.
pub fn happened() -> bool {
    EXIT_CODE.get().is_some()
}

/// Ends the program as interrupted, once no file is half written.
pub fn exit() -> ! {
    gunbai_record::stop_writing();
    std::process::exit(EXIT_CODE.get().copied().unwrap_or(INTERRUPTED))
}
