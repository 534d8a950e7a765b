//! Ctrl-C. It ends the program once no file is half written, unless a command has asked to wind up first.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, Once, PoisonError};

/// What shells report for a program that Ctrl-C ended.
const EXIT_CODE: i32 = 130;

type WindUp = Box<dyn FnOnce() + Send>;

static WIND_UP: Mutex<Option<WindUp>> = Mutex::new(None);
static HAPPENED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C waits for the files that are being written.
pub fn watch() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        // Without a handler Ctrl-C ends the program at once, which harms no existing file.
        let _ = ctrlc::set_handler(|| {
            HAPPENED.store(true, Ordering::SeqCst);
            let wind_up = WIND_UP.lock().unwrap_or_else(PoisonError::into_inner).take();
            match wind_up {
                // On a thread of its own, so that a second Ctrl-C is heard meanwhile.
                Some(wind_up) => drop(std::thread::spawn(wind_up)),
                None => exit(),
            }
        });
    });
}

/// Has the next Ctrl-C call `wind_up` on another thread, and the one after that end the program.
pub fn on_first(wind_up: impl FnOnce() + Send + 'static) {
    *WIND_UP.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(wind_up));
    watch();
}

/// Whether Ctrl-C was pressed.
pub fn happened() -> bool {
    HAPPENED.load(Ordering::SeqCst)
}

/// Ends the program as interrupted, once no file is half written.
pub fn exit() -> ! {
    gunbai_record::stop_writing();
    std::process::exit(EXIT_CODE)
}
