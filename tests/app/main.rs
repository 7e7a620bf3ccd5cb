//! The standalone app, run as a user runs it. It needs an X display, `xdotool`, `xclip` and JACK 2.

#![cfg(target_os = "linux")]

mod devices;
mod dropping;
mod files;
mod memory;
#[path = "../support/mod.rs"]
mod support;
mod transport;
#[path = "../support/x11.rs"]
mod x11;

use std::fs;
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use x11::*;

struct App {
    child: Child,
    window: String,
}

impl App {
    fn command(home: &Path) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zzt-synth"));
        command.current_dir(home).env("XDG_DATA_HOME", home).env("HOME", home);
        command.env("JACK_DEFAULT_SERVER", jack_server(home));
        command
    }

    fn start(home: &Path, arguments: &[&str]) -> Self {
        Self::run(Self::command(home).args(["--backend", "dummy"]).args(arguments))
    }

    fn run(command: &mut Command) -> Self {
        let child = command.spawn().unwrap();
        let found = Command::new("xdotool").args(["search", "--sync", "--onlyvisible", "--name", "ZZT Synth"]).output();
        let window = String::from_utf8(found.unwrap().stdout).unwrap().lines().last().unwrap().to_owned();
        xdotool(&format!("windowmove {window} 0 0 sleep 1.5 windowfocus {window}"));
        Self { child, window }
    }

    fn title(&self) -> String {
        let output = Command::new("xdotool").args(["getwindowname", &self.window]).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim_end().into()
    }

    fn click_text(&self) {
        xdotool(&format!("mousemove --window {} 400 250 sleep 0.3 click 1 sleep 0.3", self.window));
    }

    #[track_caller]
    fn shows_text(&self, text: &str) {
        set_clipboard("nothing yet");
        self.click_text();
        xdotool("key ctrl+a sleep 0.2 key ctrl+c");
        wait_until(|| clipboard() == text);
    }
}

/// It ends with `SIGKILL`, which gives no time to save.
impl Drop for App {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

#[track_caller]
fn wait_until(is_done: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < Duration::from_secs(20), "it never happened");
        std::thread::sleep(Duration::from_millis(50));
    }
}

fn stored(home: &Path) -> String {
    fs::read_to_string(home.join("zzt-synth/window-1.json")).unwrap_or_default()
}

/// A name of the test's own, so that no real server is touched.
fn jack_server(home: &Path) -> String {
    format!("zzt-test{}", home.file_name().unwrap().display())
}

/// How far down the app's own bar and a menu's first item are, and each item after that.
const BAR: u32 = 14;
const FIRST_ITEM: u32 = 41;
const ITEM: u32 = 24;
