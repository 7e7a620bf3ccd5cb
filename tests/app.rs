//! The standalone app, run as a user runs it. It needs an X display, `xdotool` and `xclip`.

#![cfg(target_os = "linux")]

#[path = "support/x11.rs"]
mod x11;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use x11::*;

struct App {
    child: Child,
    window: String,
}

impl App {
    fn start(home: &Path, arguments: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zzt-synth"));
        command.args(["--backend", "dummy"]).args(arguments).current_dir(home).env("XDG_DATA_HOME", home);
        let child = command.spawn().unwrap();
        let found = Command::new("xdotool").args(["search", "--sync", "--onlyvisible", "--name", "ZZT Synth"]).output();
        let window = String::from_utf8(found.unwrap().stdout).unwrap().lines().last().unwrap().to_owned();
        xdotool(&format!("windowmove {window} 0 0 sleep 1.5 windowfocus {window}"));
        Self { child, window }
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

fn set_aside(home: &Path) -> Vec<String> {
    let paths: Vec<PathBuf> =
        home.join("zzt-synth/unsaved").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
#[ignore = "needs an X display"]
fn it_comes_back_as_it_was_left_after_a_kill_and_a_file_does_not_cost_the_unsaved_text() {
    let _turn = take_turn();
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path();
    let app = App::start(home, &[]);
    app.click_text();
    xdotool("type cdefg");
    wait_until(|| stored(home).contains("cdefg"));
    drop(app);

    // A setting that differs from the default must come back too, and so be stored again with the next edit.
    let transposed = stored(home).replace(r#""transpose":{"i32":0}"#, r#""transpose":{"i32":7}"#);
    fs::write(home.join("zzt-synth/window-1.json"), transposed).unwrap();
    let app = App::start(home, &[]);
    app.shows_text("cdefg");
    xdotool("type gab");
    wait_until(|| stored(home).contains("gab"));
    assert!(stored(home).contains(r#""transpose":{"i32":7}"#));
    drop(app);

    fs::write(home.join("song.txt"), "#play c").unwrap();
    let app = App::start(home, &["song.txt"]);
    app.shows_text("#play c");
    assert_eq!(set_aside(home), ["gab"]);
    xdotool("key End d sleep 0.2 key ctrl+s");
    wait_until(|| fs::read_to_string(home.join("song.txt")).unwrap() == "#play cd");
}
