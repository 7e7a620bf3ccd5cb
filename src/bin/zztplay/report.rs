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

/// Writes one line to standard error.
pub fn note(message: impl Display) {
    let line = printable(&message.to_string());
    // With standard error closed there is nobody to tell.
    PROGRESS.suspend(|| writeln!(io::stderr(), "{line}").ok());
}

/// Warns about the input or output of this `name`. The exit code stays as it is.
pub fn warning(name: &str, message: impl Display) {
    note(format_args!("{name}: warning: {message}"));
}

/// Reports an error and makes the exit code 1, without stopping the other inputs.
pub fn error(error: &anyhow::Error) {
    FAILED.store(true, Ordering::Relaxed);
    note(format_args!("zztplay: {error:#}"));
}

/// Whether any [`error`] has been reported.
pub fn has_failed() -> bool {
    FAILED.load(Ordering::Relaxed)
}

/// Reports a mistake in the command line, and exits with code 2.
pub fn usage(message: impl Display) -> ! {
    const USAGE_EXIT_CODE: i32 = 2;
    note(format_args!("zztplay: {message}"));
    std::process::exit(USAGE_EXIT_CODE)
}

/// Reports a command's own error, if it had one, and gives the exit code.
pub fn finish(result: anyhow::Result<()>) -> ExitCode {
    if let Err(cause) = result
        && !is_broken_pipe(&cause)
    {
        error(&cause);
    }
    if has_failed() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

/// That is no failure: the reader, such as `head`, has all that it wants.
fn is_broken_pipe(cause: &anyhow::Error) -> bool {
    cause.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// "1 song" or "2 songs".
pub fn count(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}
