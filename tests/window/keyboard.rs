use std::process::Command;

use serde_json::json;

use crate::daw::*;
use crate::screen::*;
use crate::x11::*;

const SPACE: u8 = 65;

#[test]
#[ignore = "needs an X display"]
fn space_reaches_the_host_unless_text_is_being_typed() {
    let screen = Screen::new();
    let mut daw = Daw::new();
    screen.open_and_wait(&mut daw);

    // A key of the piano, with the pointer left over the window, and then away from it.
    click(500, 640);
    for place in ["500 640", "1500 1000"] {
        xdotool(&format!("mousemove {place} sleep 0.2 key space"));
        wait_until(&mut daw, |_| screen.keys_heard() == [SPACE]);
    }

    click(400, 250);
    xdotool("key c space d");
    wait_until(&mut daw, |daw| daw.song() == "c d");
    assert_eq!(screen.keys_heard(), [0u8; 0]);

    xdotool("key Escape sleep 0.5 key space");
    wait_until(&mut daw, |_| screen.keys_heard().contains(&SPACE));
    assert_eq!(daw.song(), "c d");
    screen.close(&mut daw);
}

/// Goes back to the US layout when it is dropped.
struct Layout;

impl Layout {
    fn set(words: &str) -> Self {
        assert!(Command::new("setxkbmap").args(words.split(' ')).status().unwrap().success());
        Self
    }
}

impl Drop for Layout {
    fn drop(&mut self) {
        Command::new("setxkbmap").args(["us", "-variant", ""]).status().ok();
    }
}

#[test]
#[ignore = "needs an X display"]
fn shortcuts_follow_the_layout() {
    let screen = Screen::new();
    // The key codes of A, X, V and Z. A layout without Latin letters has them where the US has.
    for (layout, [a, x, v, z]) in [
        ("de", [38, 53, 55, 29]),
        ("fr", [24, 53, 55, 25]),
        ("us -variant dvorak", [38, 56, 60, 61]),
        ("ru", [38, 53, 55, 52]),
    ] {
        println!("{layout}");
        // The server forgets a layout that is set before the first key from `xdotool`.
        xdotool("key Shift_L");
        let _layout = Layout::set(layout);
        let mut daw = Daw::with("cde", json!({}));
        screen.open_and_wait(&mut daw);
        click(400, 250);
        for (key_code, text) in [(a, "cde"), (x, ""), (v, "cde"), (v, "cdecde"), (z, "cde"), (z, "")] {
            xdotool(&format!("keydown 37 key {key_code} keyup 37 sleep 0.2"));
            wait_until(&mut daw, |daw| daw.song() == text);
        }
        screen.close(&mut daw);
    }
}
