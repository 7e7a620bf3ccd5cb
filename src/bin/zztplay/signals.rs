//! Signals end the program as they end any other, but not before a partial file has been removed.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::{consts, flag};

use crate::report;

#[cfg(unix)]
const ENDING: [c_int; 3] = [consts::SIGINT, consts::SIGTERM, consts::SIGHUP];
#[cfg(windows)]
const ENDING: [c_int; 3] = [consts::SIGINT, consts::SIGTERM, consts::SIGBREAK];

static HANDLERS: LazyLock<Handlers> = LazyLock::new(Handlers::install);

struct Handlers {
    /// The signal that has come, or 0.
    caught: Arc<AtomicUsize>,
    /// While no file is being written, a signal ends the program at once.
    is_idle: Arc<AtomicBool>,
}

impl Handlers {
    /// Where a handler cannot be installed, its signal keeps its usual effect.
    fn install() -> Self {
        let handlers = Self { caught: Arc::default(), is_idle: Arc::new(AtomicBool::new(true)) };
        for signal in ENDING {
            if is_ignored(signal) {
                continue;
            }
            flag::register_usize(signal, handlers.caught.clone(), signal as usize).ok();
            flag::register_conditional_default(signal, handlers.is_idle.clone()).ok();
        }
        // With any handler, passing the limit on file size is an error of the write, like a full disk.
        #[cfg(unix)]
        flag::register(consts::SIGXFSZ, Arc::default()).ok();
        handlers
    }
}

/// Runs `work`, which should give up once it [`is_interrupted`]. The program then dies by that signal,
/// which is how a shell knows to stop its loop. Work on several threads needs one call around it all.
pub fn postponed<T>(work: impl FnOnce() -> T) -> T {
    let is_outermost = HANDLERS.is_idle.swap(false, SeqCst);
    let result = work();
    if is_outermost {
        HANDLERS.is_idle.store(true, SeqCst);
        if is_interrupted() {
            report::PROGRESS.clear().ok();
            die_by(HANDLERS.caught.load(SeqCst) as c_int);
        }
    }
    result
}

/// Whether a signal is waiting for [`postponed`] work to end.
pub fn is_interrupted() -> bool {
    HANDLERS.caught.load(SeqCst) != 0
}

#[cfg(unix)]
fn die_by(signal: c_int) -> ! {
    /// A shell reports death by a signal as this plus its number.
    const SIGNAL_EXIT_BASE: c_int = 128;
    signal_hook::low_level::emulate_default_handler(signal).ok();
    std::process::exit(SIGNAL_EXIT_BASE + signal)
}

#[cfg(windows)]
fn die_by(_signal: c_int) -> ! {
    const STATUS_CONTROL_C_EXIT: u32 = 0xc000_013a;
    std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed())
}

/// Whether the program was started with a signal ignored, as `nohup` does for a hang-up.
#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills in the current one.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        let status = libc::sigaction(signal, std::ptr::null(), &mut current);
        status == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}

/// Windows calls no handler in a program that was started with Ctrl+C ignored.
#[cfg(windows)]
fn is_ignored(_signal: c_int) -> bool {
    false
}
