//! The standalone app.

// Windows would otherwise open a console beside the window.
#![windows_subsystem = "windows"]

use std::process::ExitCode;

use clap::Parser;
use zzt_synth::formats::printable;
use zzt_synth::standalone::{self, Options};

fn main() -> ExitCode {
    let is_heard = reach_terminal();
    let Err(cause) = standalone::run(&Options::parse()) else { return ExitCode::SUCCESS };
    let message = format!("{cause:#}");
    standalone::tell(&message);
    if !is_heard {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("ZZT Synth cannot start");
        dialog.set_description(printable(&message)).show();
    }
    ExitCode::FAILURE
}

/// Writes to the console that started the app, if one did. Returns whether what is written goes anywhere.
#[cfg(windows)]
fn reach_terminal() -> bool {
    use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE};
    // SAFETY: neither call takes a pointer.
    unsafe {
        AttachConsole(ATTACH_PARENT_PROCESS);
        !GetStdHandle(STD_ERROR_HANDLE).is_null()
    }
}

/// Returns whether what is written is likely to be read. A desktop that starts the app sets no `TERM`, and keeps
/// its output in a log.
#[cfg(not(windows))]
fn reach_terminal() -> bool {
    let desktop_variables = ["GIO_LAUNCHED_DESKTOP_FILE", "DESKTOP_STARTUP_ID", "__CFBundleIdentifier"];
    let is_from_a_desktop = desktop_variables.iter().any(|name| std::env::var_os(name).is_some());
    !is_from_a_desktop || std::env::var_os("TERM").is_some()
}
