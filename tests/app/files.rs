//! Dropped files, the title, and recent files.

use std::fs;

use crate::dropping::drop_files;
use crate::x11::*;
use crate::{App, BAR, FIRST_ITEM, ITEM, stored, wait_until};

#[test]
#[ignore = "needs an X display"]
fn dropped_files_open_name_the_window_and_come_back_as_recent_ones() {
    let _turn = take_turn();
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path();
    let (first, second) = (home.join("first tune.txt"), home.join("second.txt"));
    fs::write(&first, "#play c").unwrap();
    // Saving would change this one's encoding, so it is named but not written over.
    fs::write(&second, b"\xff\xfe#\0p\0l\0a\0y\0 \0e\0").unwrap();
    let app = App::start(home, &[]);
    assert_eq!(app.title(), "ZZT Synth");

    drop_files(&app.window, &[&first]);
    wait_until(|| app.title() == "first tune.txt - ZZT Synth");
    app.shows_text("#play c");
    xdotool("key End d");
    wait_until(|| app.title() == "*first tune.txt - ZZT Synth");
    xdotool("key ctrl+s");
    wait_until(|| app.title() == "first tune.txt - ZZT Synth");

    drop_files(&app.window, &[&second]);
    wait_until(|| app.title() == "second.txt - ZZT Synth");
    wait_until(|| stored(home).matches("second.txt").count() == 2);
    drop(app);

    let app = App::start(home, &[]);
    assert_eq!(app.title(), "second.txt - ZZT Synth");
    click(30, BAR);
    click(30, FIRST_ITEM + ITEM);
    wait_until(|| app.title() == "first tune.txt - ZZT Synth");
    app.shows_text("#play cd");
}
