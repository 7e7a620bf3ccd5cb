//! What comes back at the next start.

use std::fs;
use std::path::{Path, PathBuf};

use crate::x11::*;
use crate::{App, stored, wait_until};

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

#[test]
#[ignore = "needs an X display"]
fn a_file_whose_name_is_not_unicode_does_not_stop_the_work_from_being_kept() {
    use std::os::unix::ffi::OsStrExt;
    let _turn = take_turn();
    let folder = tempfile::tempdir().unwrap();
    let name = std::ffi::OsStr::from_bytes(b"CAF\x90.TXT");
    fs::write(folder.path().join(name), "#play cafe").unwrap();
    let _app = App::run(App::command(folder.path()).args(["--backend", "dummy"]).arg(name));
    wait_until(|| stored(folder.path()).contains("#play cafe"));
}

#[test]
#[ignore = "needs an X display"]
fn a_text_that_a_dropped_file_replaces_outlasts_the_undo_history() {
    let _turn = take_turn();
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path();
    fs::write(home.join("song.txt"), "#play c").unwrap();
    let app = App::start(home, &[]);
    app.click_text();
    xdotool("type cabbage");
    wait_until(|| app.title() == "*Untitled - ZZT Synth");
    crate::dropping::drop_files(&app.window, &[&home.join("song.txt")]);
    wait_until(|| stored(home).contains("#play c"));
    assert_eq!(set_aside(home), ["cabbage"]);
}

#[test]
fn the_work_of_a_newer_release_is_set_aside_before_a_file_replaces_it() {
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path();
    fs::create_dir(home.join("zzt-synth")).unwrap();
    let newer = r#"{"state":{"params":{},"fields":{"format":"99","song":"[7]"}},"file":null}"#;
    fs::write(home.join("zzt-synth/window-1.json"), newer).unwrap();
    fs::write(home.join("song.txt"), "#play c").unwrap();
    let mut command = App::command(home);
    command.args(["--backend", "dummy", "song.txt"]).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    assert!(String::from_utf8(command.output().unwrap().stderr).unwrap().contains("no window can be opened"));
    assert_eq!(set_aside(home), [r#"{"format":"99","song":"[7]"}"#]);
}

#[test]
fn a_start_tells_of_unsaved_text_in_a_window_that_is_closed() {
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path();
    fs::create_dir(home.join("zzt-synth")).unwrap();
    fs::write(home.join("zzt-synth/window-2.lock"), "").unwrap();
    for (song, is_told) in [("", false), ("cde", true)] {
        let work = serde_json::json!({"state": {"params": {}, "fields": {"song": format!("{song:?}")}}});
        fs::write(home.join("zzt-synth/window-2.json"), work.to_string()).unwrap();
        let mut command = App::command(home);
        command.args(["--backend", "dummy"]).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        let said = String::from_utf8(command.output().unwrap().stderr).unwrap();
        assert_eq!(said.contains("Another window was closed with unsaved text"), is_told, "{said}");
    }
}
