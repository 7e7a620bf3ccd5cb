//! Standard error and the exit code. Names and titles pass through here, so none can be an escape.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::MultiProgress;
use zzt_synth::formats::printable;

/// Messages appear above any progress bar that is added here.
pub static PROGRESS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);
static FAILED: AtomicBool = AtomicBool::new(false);

pub fn note(message: impl Display) {
    // With standard error closed there is nobody to tell.
    PROGRESS.suspend(|| writeln!(io::stderr(), "{}", printable(&message.to_string())).ok());
}

pub fn warning(name: &str, message: impl Display) {
    note(format_args!("{name}: warning: {message}"));
}

/// Reports an error and makes the exit code 1, without stopping the other inputs.
pub fn error(error: &anyhow::Error) {
    FAILED.store(true, Ordering::Relaxed);
    note(format_args!("zztplay: {error:#}"));
}

pub fn has_failed() -> bool {
    FAILED.load(Ordering::Relaxed)
}

/// Exits with code 2.
pub fn usage(message: impl Display) -> ! {
    note(format_args!("zztplay: {message}"));
    std::process::exit(2)
}

pub fn finish(result: anyhow::Result<()>) -> ExitCode {
    match result {
        // The reader, such as `head`, has all that it wants.
        Err(cause)
            if cause.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) => {}
        Err(cause) => error(&cause),
        Ok(()) => {}
    }
    ExitCode::from(u8::from(has_failed()))
}

/// "1 song" or "2 songs".
pub fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
