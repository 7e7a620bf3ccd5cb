//! The editor in a real window, embedded in a CLAP host.
//!
//! It needs an X display of at least 2100 by 1400, `xdotool`, `xclip` and `setxkbmap`.

#![cfg(target_os = "linux")]

#[path = "../plugin/daw.rs"]
mod daw;
mod keyboard;
mod scale;
mod screen;
#[path = "../support/mod.rs"]
mod support;
#[path = "../support/x11.rs"]
mod x11;

use std::time::Duration;

use daw::*;
use screen::*;
use serde_json::json;
use support::*;
use x11::*;

#[test]
#[ignore = "needs an X display"]
fn pasted_text_is_heard_saved_and_found_again() {
    let screen = Screen::new();
    const TEXT: &str = "#play qa\n#play q+c\n#play qe\n";
    let mut daw = Daw::new();
    assert_eq!(screen.open(&mut daw), (1000, 680));
    wait_until(&mut daw, |_| screen.editor_size() == Some((1000, 680)));
    std::thread::sleep(Duration::from_secs(1));

    // Two lines with the Paste button, and one from the keyboard.
    set_clipboard("#play qa\r\n#play q+c\r\n");
    click(350, 14);
    wait_until(&mut daw, |daw| !daw.song().is_empty());
    set_clipboard("#play qe\r\n");
    click(400, 250);
    xdotool("key ctrl+v");
    wait_until(&mut daw, |daw| daw.song() == TEXT && daw.gestures.len() >= 6);
    assert_eq!(
        String::from_iter(daw.gestures.iter().map(|gesture| gesture.1)),
        "[=][=]",
        "the host hears of each edit"
    );
    assert_eq!(peak(&daw.audio), 0.0);

    click(810, 68);
    for key in [69, 72, 64] {
        daw.hears(key).run(BEAT - 4800);
    }
    click(74, 14);
    wait_until(&mut daw, |_| screen.editor_size() == Some((1250, 850)));
    let state = daw.save().to_string();
    screen.close(&mut daw);

    let mut reopened = Daw::new();
    assert!(reopened.load_json(&state));
    assert_eq!(screen.open(&mut reopened), (1250, 850));
    std::thread::sleep(Duration::from_secs(1));
    click(500, 17);
    wait_until(&mut reopened, |_| clipboard() == TEXT);
    screen.close(&mut reopened);
}

fn count(folder: &str) -> usize {
    std::fs::read_dir(folder).unwrap().count()
}

#[test]
#[ignore = "needs an X display"]
fn opening_and_closing_neither_leaks_nor_interrupts_the_audio() {
    let screen = Screen::new();
    let song = || Daw::playing("sc9de6+c", json!({}));
    let (mut daw, mut held) = (song(), Vec::with_capacity(100));
    daw.audio.reserve(1 << 20);
    daw.notes.reserve(1000);
    for _ in 0..100 {
        screen.open(&mut daw);
        for _ in 0..4 {
            std::thread::sleep(Duration::from_millis(15));
            daw.run(512);
        }
        screen.close(&mut daw);
        daw.run(512);
        held.push((allocator::bytes_held(), count("/proc/self/task"), count("/proc/self/fd")));
    }
    // A closed window's threads take a moment to end, so the least of ten counts is compared.
    let least = |counts: &[(isize, usize, usize)]| {
        counts.iter().fold(counts[0], |a, b| (a.0.min(b.0), a.1.min(b.1), a.2.min(b.2)))
    };
    let (early, late) = (least(&held[5..15]), least(&held[90..]));
    println!("bytes, threads and files after 10 openings {early:?}, and after 100 {late:?}");
    // One of anything leaked at each opening would be 80 more.
    assert!(late.0 < early.0 + 256 * 1024 && late.1 < early.1 + 20 && late.2 < early.2 + 20);
    assert_eq!(daw.audio, song().run(daw.audio.len()));
}
