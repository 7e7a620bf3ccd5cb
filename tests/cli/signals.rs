//! Being stopped in the middle of a file.

use std::ffi::c_int;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command};

use libc::{SIG_DFL, SIG_IGN, SIGHUP, SIGINT, SIGTERM, sighandler_t};

use crate::folder::Folder;

/// Starts `zztplay` with a signal ignored or not, whatever the tests were started with.
fn start(folder: &Folder, words: &str, signal: c_int, disposition: sighandler_t) -> Child {
    let mut command = folder.command(words);
    // SAFETY: `signal` may be called between `fork` and `exec`.
    unsafe {
        command.pre_exec(move || {
            libc::signal(signal, disposition);
            Ok(())
        });
    }
    command.spawn().unwrap()
}

fn signal_while_writing(folder: &Folder, child: &mut Child, signal: c_int) {
    while !folder.names("").iter().any(|name| name.starts_with('.')) {
        assert_eq!(child.try_wait().unwrap(), None);
    }
    // SAFETY: it takes only numbers, and the child has not been waited for, so the id is still its own.
    assert_eq!(unsafe { libc::kill(child.id().cast_signed(), signal) }, 0);
}

#[test]
fn a_signal_removes_the_partial_files_and_then_kills() {
    let folder = Folder::with(&[("old.wav", b"old"), ("a.zzm", &b"; $SONG\nwc\n".repeat(3))]);
    for words in ["render a.zzm --repeat 20000 -f -o old.wav", "render a.zzm --repeat 20000 --all -o ."] {
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            let mut child = start(&folder, words, signal, SIG_DFL);
            signal_while_writing(&folder, &mut child, signal);
            let output = child.wait_with_output().unwrap();
            assert_eq!(output.status.signal(), Some(signal), "{words}");
            assert_eq!(output.stderr, b"");
            assert_eq!(folder.names(""), ["a.zzm", "old.wav"]);
            assert_eq!(folder.read("old.wav"), b"old");
        }
    }
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        let folder = Folder::with(&[]);
        // A high note at a low rate takes long to render, and little of the disk.
        let mut child = start(&folder, "render --play +++wb --rate 8000 --repeat 2000 -o a.wav", signal, SIG_IGN);
        signal_while_writing(&folder, &mut child, signal);
        assert_eq!(child.wait().unwrap().code(), Some(0));
        assert_eq!(folder.names(""), ["a.wav"]);
    }
}

#[test]
fn a_limit_on_file_size_is_an_error_and_leaves_the_earlier_file_whole() {
    let folder = Folder::with(&[("old.wav", b"old")]);
    for trap in ["", "trap '' XFSZ;"] {
        let program = env!("CARGO_BIN_EXE_zztplay");
        let limited = format!("{trap} ulimit -f 100; exec '{program}' render --play wc --repeat 20 -f -o old.wav");
        let output = Command::new("sh").args(["-c", &limited]).current_dir(&folder.0).output().unwrap();
        assert_eq!(folder.names(""), ["old.wav"]);
        assert_eq!(folder.read("old.wav"), b"old");
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("old.wav: cannot be written"));
    }
}
