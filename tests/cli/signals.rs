//! Being stopped in the middle of a file.

use std::process::Command;

use crate::folder::Folder;

#[test]
fn a_full_disk_or_an_interrupt_leaves_the_earlier_file_whole() {
    let folder = Folder::with(&[("old.wav", b"old")]);
    let words = "render --play wc --repeat 20000 -f -o old.wav";
    let limited = format!("trap '' XFSZ; ulimit -f 100; exec '{}' {words}", env!("CARGO_BIN_EXE_zztplay"));
    let full = Command::new("sh").args(["-c", &limited]).current_dir(&folder.0).output().unwrap();
    assert!(
        full.status.code() == Some(1) && String::from_utf8_lossy(&full.stderr).contains("old.wav: cannot be written")
    );

    let mut child = folder.command(words).spawn().unwrap();
    while folder.names("").len() == 1 && child.try_wait().unwrap().is_none() {}
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert_eq!((folder.names(""), folder.read("old.wav")), (vec!["old.wav".to_owned()], b"old".into()));
}
