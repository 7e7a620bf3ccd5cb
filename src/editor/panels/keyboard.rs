//! ZZT's six octaves.

use egui::{Align2, Id, Rect, Role, Sense, Ui, vec2};

use crate::editor::model::Session;
use crate::editor::theme::{self, BLACK, CELL, DARK_GREY, GREY, LIGHT_CYAN, WHITE, YELLOW};
use crate::engine::sounding_hertz;
use crate::music::{PLAY_KEYS, Sound, key_name, spelling};

const WHITE_KEYS: f32 = 42.0;

fn is_black(key: u8) -> bool {
    matches!(key % 12, 1 | 3 | 6 | 8 | 10)
}

fn key_rect(board: Rect, key: u8) -> Rect {
    let width = board.width() / WHITE_KEYS;
    let whites_below = (*PLAY_KEYS.start()..key).filter(|&key| !is_black(key)).count() as f32;
    let left = board.left() + whites_below * width;
    if is_black(key) {
        Rect::from_min_size(
            egui::pos2((left - 0.3 * width).round(), board.top()),
            (vec2(0.6 * width, 0.56 * board.height())).round(),
        )
    } else {
        board.with_min_x(left.round()).with_max_x((left + width).round() - 1.0)
    }
}

pub fn keyboard(ui: &mut Ui, rect: Rect, session: &mut Session) {
    let (board, readout) = rect.split_top_bottom_at_y(rect.bottom() - CELL.y - 2.0);
    let response = theme::named(ui.interact(board, Id::unique("keys"), Sense::DRAG), Role::Canvas, "Keyboard");
    // The black keys lie on top, so they are drawn last and hit first.
    let in_layers = || PLAY_KEYS.filter(|&key| !is_black(key)).chain(PLAY_KEYS.filter(|&key| is_black(key)));
    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    let pointed = pointer
        .and_then(|pointer| in_layers().rfind(|&key| key_rect(board, key).expand2(vec2(0.5, 0.0)).contains(pointer)));
    let pressed = response.contains_pointer() && ui.input(|input| input.pointer.primary_pressed());
    session.keys.hold(pointed.filter(|_| pressed || response.is_pointer_button_down_on()));
    // A click that began and ended within this frame is released in the next.
    if pressed {
        ui.ctx().request_repaint();
    }

    let lit = lit_keys(session);
    for key in in_layers() {
        let colour = match is_black(key) {
            _ if lit >> key & 1 == 1 => YELLOW,
            _ if pointed == Some(key) => LIGHT_CYAN,
            true => BLACK,
            false => WHITE,
        };
        let rect = key_rect(board, key);
        ui.painter().rect(rect, 0.0, colour, (f32::from(is_black(key)), BLACK), egui::StrokeKind::Inside);
        if key % 12 == 0 {
            theme::text(ui.painter(), rect.center_bottom(), Align2::CENTER_BOTTOM, &key_name(key), DARK_GREY);
        }
    }

    let shown = pointed.or((lit != 0).then(|| lit.ilog2() as u8));
    let words = shown
        .map_or("Click a key to play it, or point at one for its real frequency.".into(), |key| describe(key, session));
    theme::text(ui.painter(), readout.left_bottom(), Align2::LEFT_BOTTOM, &words, GREY);
    theme::named(ui.interact(readout, Id::unique("readout"), Sense::hover()), Role::Label, &words);
}

/// A bit for each key that is held, or that the song is playing.
fn lit_keys(session: &Session) -> u128 {
    let held = session.playback.now.keys;
    match session.shown().sounding().map(|cue| cue.sound) {
        Some(Sound::Tone(key)) => held | 1 << key,
        _ => held,
    }
}

fn describe(key: u8, session: &Session) -> String {
    let name = format!("{} (key {key})", key_name(key));
    if let Sound::Drum(drum) = session.settings().sound_of(0, key) {
        return format!("{name} plays the drum {}", drum.name());
    }
    let written = spelling::spell([(Sound::Tone(key), 1)]).pop().filter(|_| PLAY_KEYS.contains(&key));
    let written = written.map_or(String::new(), |line| format!(", written #play {}", line.text));
    format!("{name} sounds at {:.2} Hz{written}", sounding_hertz(key, session.settings()))
}
