//! The nine drum pads.

use egui::{Align2, Color32, Id, Rect, Response, Role, Sense, Ui, vec2};

use crate::editor::model::{Learning, Session};
use crate::editor::theme::{self, BLACK, CELL, CYAN, DARK_GREY, MAGENTA, WHITE, YELLOW};
use crate::music::{Drum, key_name};

pub fn pads(ui: &mut Ui, rect: Rect, session: &mut Session) {
    let pitch = ((rect.width() + 2.0) / 10.0).floor();
    let place = |index: usize| {
        Rect::from_min_size(rect.min + vec2(index as f32 * pitch, 0.0), vec2(pitch - 2.0, 2.0 * CELL.y + 4.0))
    };
    for drum in Drum::ALL {
        let colours = match session.keys.learning {
            Some(Learning::WhichKey(learner)) if learner == drum => (CYAN, BLACK),
            _ if session.keys.is_lit(drum) => (YELLOW, BLACK),
            _ => (MAGENTA, WHITE),
        };
        let (first, second) = drum.name().split_once(' ').unwrap_or(("", drum.name()));
        let top = format!("{} {first}", drum.digit());
        let key = session.settings().drum_keys[drum.index()] as u8;
        let help = format!("{}: {} in a song, {} (key {key}) on a keyboard", drum.name(), drum.digit(), key_name(key));
        let response = pad(ui, place(drum.index()), [top.trim(), second], colours, drum.name()).on_hover_text(help);
        if response.contains_pointer() && ui.input(|input| input.pointer.primary_pressed()) {
            session.keys.strike(drum);
            if let Some(learning) = session.keys.learning {
                session.message = Some(learning.prompt());
            }
        }
    }

    let is_learning = session.keys.learning.is_some();
    let colours = if is_learning { (CYAN, BLACK) } else { (DARK_GREY, WHITE) };
    let response = pad(ui, place(9).with_max_x(rect.right()), ["Learn", "a key"], colours, "Learn a key");
    if response.on_hover_text("Click a pad next, and then press the key that is to play it").clicked() {
        session.keys.learning = if is_learning { None } else { Some(Learning::WhichPad) };
        session.message = session.keys.learning.map(Learning::prompt);
    }
}

fn pad(ui: &Ui, rect: Rect, [top, bottom]: [&str; 2], (fill, colour): (Color32, Color32), name: &str) -> Response {
    ui.painter().rect_filled(rect, 0.0, fill);
    theme::text(ui.painter(), rect.center(), Align2::CENTER_BOTTOM, top, colour);
    theme::text(ui.painter(), rect.center(), Align2::CENTER_TOP, bottom, colour);
    // Not focusable, so that no key of the computer's keyboard can play it.
    theme::named(ui.interact(rect, Id::unique(("pad", name)), Sense::CLICK), Role::Button, name)
}
