//! The pointer, the keyboard and the clipboard of an X display, through `xdotool` and `xclip`.

#![allow(dead_code, reason = "each test program uses a part")]

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard};

/// There is one pointer and one clipboard, so tests take turns.
pub fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

pub fn xdotool(words: &str) {
    assert!(Command::new("xdotool").args(words.split(' ')).status().unwrap().success());
}

pub fn click(x: u32, y: u32) {
    xdotool(&format!("mousemove {x} {y} sleep 0.3 mousedown 1 sleep 0.1 mouseup 1 sleep 0.3"));
}

pub fn set_clipboard(text: &str) {
    let mut xclip = Command::new("xclip")
        .args(["-selection", "clipboard"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    xclip.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    xclip.wait().unwrap();
}

pub fn clipboard() -> String {
    String::from_utf8(Command::new("xclip").args(["-selection", "clipboard", "-o"]).output().unwrap().stdout).unwrap()
}
