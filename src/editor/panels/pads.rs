//! The nine drum pads.

use egui::{Align2, Color32, Id, Rect, Response, Role, Sense, Ui, vec2};

use crate::editor::model::{Learning, Session};
use crate::editor::theme::{self, BLACK, CELL, CYAN, DARK_GREY, MAGENTA, WHITE, YELLOW};
use crate::music::{Drum, key_name};

const GAP: f32 = 2.0;
const HEIGHT: f32 = 2.0 * CELL.y + 4.0;
/// The drums, and "Learn a key".
const PLACES: usize = Drum::ALL.len() + 1;

#[derive(Clone, Copy)]
struct Look {
    fill: Color32,
    text: Color32,
}

const WAITING: Look = Look { fill: CYAN, text: BLACK };
const LIT: Look = Look { fill: YELLOW, text: BLACK };
const DRUM: Look = Look { fill: MAGENTA, text: WHITE };
const PLAIN: Look = Look { fill: DARK_GREY, text: WHITE };

/// Draws the row of pads.
pub fn pads(ui: &mut Ui, rect: Rect, session: &mut Session) {
    let pitch = ((rect.width() + GAP) / PLACES as f32).floor();
    let place =
        |index: usize| Rect::from_min_size(rect.min + vec2(index as f32 * pitch, 0.0), vec2(pitch - GAP, HEIGHT));
    for drum in Drum::ALL {
        drum_pad(ui, place(drum.index()), drum, session);
    }
    learn_pad(ui, place(PLACES - 1).with_max_x(rect.right()), session);
}

fn drum_pad(ui: &Ui, rect: Rect, drum: Drum, session: &mut Session) {
    let look = if session.keys.learning == Some(Learning::WhichKey(drum)) {
        WAITING
    } else if session.keys.is_lit(drum) {
        LIT
    } else {
        DRUM
    };
    let (first_word, last_word) = drum.name().split_once(' ').unwrap_or(("", drum.name()));
    let top = format!("{} {first_word}", drum.digit());
    let key = session.settings().drum_keys[drum.index()] as u8;
    let help = format!("{}: {} in a song, {} (key {key}) on a keyboard", drum.name(), drum.digit(), key_name(key));
    let response = pad(ui, rect, [top.trim(), last_word], look, drum.name()).on_hover_text(help);
    if response.contains_pointer() && ui.input(|input| input.pointer.primary_pressed()) {
        session.keys.strike(drum);
        if let Some(learning) = session.keys.learning {
            session.message = Some(learning.prompt());
        }
    }
}

fn learn_pad(ui: &Ui, rect: Rect, session: &mut Session) {
    let is_learning = session.keys.learning.is_some();
    let response = pad(ui, rect, ["Learn", "a key"], if is_learning { WAITING } else { PLAIN }, "Learn a key");
    if response.on_hover_text("Click a pad next, and then press the key that is to play it").clicked() {
        session.keys.learning = if is_learning { None } else { Some(Learning::WhichPad) };
        session.message = session.keys.learning.map(Learning::prompt);
    }
}

fn pad(ui: &Ui, rect: Rect, [top, bottom]: [&str; 2], look: Look, name: &str) -> Response {
    ui.painter().rect_filled(rect, 0.0, look.fill);
    theme::text(ui.painter(), rect.center(), Align2::CENTER_BOTTOM, top, look.text);
    theme::text(ui.painter(), rect.center(), Align2::CENTER_TOP, bottom, look.text);
    // Not focusable, so that no key of the computer's keyboard can play it.
    theme::named(ui.interact(rect, Id::unique(("pad", name)), Sense::CLICK), Role::Button, name)
}
