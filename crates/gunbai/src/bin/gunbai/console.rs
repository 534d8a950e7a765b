//! The window that Windows opens for a program that was double-clicked, and closes when it ends.

use std::io::{self, IsTerminal};

/// Waits for Enter if what was printed would otherwise vanish with the window.
pub fn hold() {
    if is_ours_alone() && io::stdin().is_terminal() && io::stderr().is_terminal() {
        eprintln!("Press Enter to close this window.");
        let _ = io::stdin().read_line(&mut String::new());
    }
}

/// A shell that started the program would share its console.
#[cfg(windows)]
#[allow(unsafe_code)]
fn is_ours_alone() -> bool {
    let mut processes = [0; 2];
    // SAFETY: the call writes at most the two ids that it is told there is room for.
    unsafe { windows_sys::Win32::System::Console::GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 }
}

#[cfg(not(windows))]
fn is_ours_alone() -> bool {
    false
}
