//! The editor in a real window, embedded in a CLAP host. It needs an X display, `xdotool` and `xclip`.

#![cfg(target_os = "linux")]

#[path = "plugin/daw.rs"]
mod daw;
mod support;

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use clack_extensions::gui::{GuiApiType, GuiConfiguration, PluginGui, Window};
use daw::*;
use serde_json::json;
use support::*;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, CreateWindowAux, WindowClass};

struct Screen {
    connection: x11rb::rust_connection::RustConnection,
    window: u32,
}

impl Screen {
    fn new() -> Self {
        let (connection, number) = x11rb::connect(None).unwrap();
        let (window, root) = (connection.generate_id().unwrap(), connection.setup().roots[number].root);
        let plain = CreateWindowAux::new().override_redirect(1);
        connection.create_window(0, window, root, 0, 0, 1400, 950, 0, WindowClass::INPUT_OUTPUT, 0, &plain).unwrap();
        connection.map_window(window).unwrap().check().unwrap();
        Self { connection, window }
    }

    /// Returns the size that the plugin asks for.
    fn open(&self, daw: &mut Daw) -> (u32, u32) {
        let plugin = daw.instance.plugin_handle();
        let gui = plugin.get_extension::<PluginGui>().unwrap();
        gui.create(&plugin, GuiConfiguration { api_type: GuiApiType::X11, is_floating: false }).unwrap();
        let size = gui.get_size(&plugin).unwrap();
        // SAFETY: the window outlives the editor.
        unsafe { gui.set_parent(&plugin, Window::from_x11_handle(self.window.into())) }.unwrap();
        gui.show(&plugin).unwrap();
        (size.width, size.height)
    }

    fn close(&self, daw: &mut Daw) {
        let plugin = daw.instance.plugin_handle();
        plugin.get_extension::<PluginGui>().unwrap().destroy(&plugin);
    }

    fn editor_size(&self) -> Option<(u16, u16)> {
        let editor = *self.connection.query_tree(self.window).unwrap().reply().unwrap().children.first()?;
        self.connection.get_geometry(editor).unwrap().reply().ok().map(|geometry| (geometry.width, geometry.height))
    }
}

fn xdotool(words: &str) {
    assert!(Command::new("xdotool").args(words.split(' ')).status().unwrap().success());
}

fn click(x: u32, y: u32) {
    xdotool(&format!("mousemove {x} {y} sleep 0.3 mousedown 1 sleep 0.1 mouseup 1 sleep 0.3"));
}

fn set_clipboard(text: &str) {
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

fn clipboard() -> String {
    String::from_utf8(Command::new("xclip").args(["-selection", "clipboard", "-o"]).output().unwrap().stdout).unwrap()
}

#[track_caller]
fn wait_until(daw: &mut Daw, mut is_done: impl FnMut(&mut Daw) -> bool) {
    let start = Instant::now();
    while !is_done(daw) {
        assert!(start.elapsed() < Duration::from_secs(20), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
        daw.run(512);
    }
}

fn count(folder: &str) -> usize {
    std::fs::read_dir(folder).unwrap().count()
}

/// One test, because there is one pointer and one clipboard, and memory is counted for the whole program.
#[test]
#[ignore = "needs an X display"]
fn the_editor_works_in_a_real_window() {
    let screen = Screen::new();
    pasted_text_is_heard_saved_and_found_again(&screen);
    opening_and_closing_neither_leaks_nor_interrupts_the_audio(&screen);
}

fn pasted_text_is_heard_saved_and_found_again(screen: &Screen) {
    const TEXT: &str = "#play qa\n#play q+c\n#play qe\n";
    let mut daw = Daw::new();
    assert_eq!(screen.open(&mut daw), (1000, 680));
    wait_until(&mut daw, |_| screen.editor_size() == Some((1000, 680)));
    std::thread::sleep(Duration::from_secs(1));

    // Two lines with the Paste button, and one from the keyboard.
    set_clipboard("#play qa\r\n#play q+c\r\n");
    click(118, 14);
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

    click(810, 40);
    for key in [69, 72, 64] {
        daw.hears(key).run(BEAT - 4800);
    }
    click(884, 530);
    wait_until(&mut daw, |_| screen.editor_size() == Some((1250, 850)));
    let state = daw.save().to_string();
    screen.close(&mut daw);

    let mut reopened = Daw::new();
    assert!(reopened.load_json(&state));
    assert_eq!(screen.open(&mut reopened), (1250, 850));
    std::thread::sleep(Duration::from_secs(1));
    click(212, 17);
    wait_until(&mut reopened, |_| clipboard() == TEXT);
    screen.close(&mut reopened);
}

fn opening_and_closing_neither_leaks_nor_interrupts_the_audio(screen: &Screen) {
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
