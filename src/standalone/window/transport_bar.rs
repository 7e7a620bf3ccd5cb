//! The transport's controls.

use std::time::Duration;

use egui::{Button, DragValue, Event, Key, Role, Ui, vec2};

use crate::editor::Host;
use crate::editor::theme::{self, CELL, GREEN, RED, ROW, YELLOW};
use crate::engine::Clock;
use crate::music::Ticks;
use crate::standalone::host::StandaloneHost;
use crate::standalone::transport::{BEATS_IN_A_BAR, Meter, NOTE_VALUES, TEMPOS};

/// The position must be seen to move even through a silence, when the engine asks for no frames.
const POSITION_INTERVAL: Duration = Duration::from_millis(50);

/// Space starts and stops the transport, unless something has the keyboard.
pub fn take_space_key(ui: &Ui, host: &StandaloneHost) {
    let is_space = |event: &Event| matches!(event, Event::Key { key: Key::Space, pressed: true, repeat: false, .. });
    if !ui.ctx().egui_wants_keyboard_input() && ui.input(|input| input.events.iter().any(is_space)) {
        toggle(host);
    }
}

fn toggle(host: &StandaloneHost) {
    if host.is_playing() {
        host.stop_transport();
    } else {
        host.start_transport();
    }
}

/// Draws the controls in a row.
pub fn show(ui: &mut Ui, host: &StandaloneHost) {
    let preferences = host.preferences();
    let (name, fill) = if host.is_playing() { ("■ Transport", RED) } else { ("► Transport", GREEN) };
    let button = ui.add(Button::new(name).fill(fill));
    if button.on_hover_text("Start from the first bar, or stop (Space). Recording in time follows it.").clicked() {
        toggle(host);
    }
    ui.colored_label(YELLOW, format!("{:>5}", preferences.meter.describe(host.position())))
        .on_hover_text("Bar and beat");
    if host.is_playing() || host.position().0 > 0.0 {
        ui.ctx().request_repaint_after(POSITION_INTERVAL);
    }

    ui.add_space(CELL.x);
    tempo(ui, preferences.meter.tempo, host);
    ui.add_space(CELL.x);
    signature(ui, preferences.meter, host);
    ui.add_space(CELL.x);
    let click = ui.add(Button::new("Click").selected(preferences.has_click));
    if click.on_hover_text("A metronome, while the transport runs. It is never exported.").clicked() {
        host.change_preferences(|preferences| preferences.has_click = !preferences.has_click);
    }
}

/// The field shows the tempo that is heard, so on the original clock it shows ZZT's.
fn tempo(ui: &mut Ui, own_tempo: f64, host: &StandaloneHost) {
    let is_original = host.settings().clock == Clock::Original;
    let mut tempo = if is_original { Ticks::ORIGINAL_BPM } else { own_tempo };
    let shown = format!("{tempo:.1}");
    let field = DragValue::new(&mut tempo)
        .range(TEMPOS)
        .speed(0.5)
        .fixed_decimals(1)
        .suffix(" BPM")
        .update_while_editing(false);
    let field = theme::named(ui.add_sized(vec2(11.0 * CELL.x, ROW), field), Role::Button, "Tempo");
    // Merely entering and leaving the field rounds the number, which is no wish for another clock.
    if field.on_hover_text("Drag or type a tempo for the song to follow").changed() && format!("{tempo:.1}") != shown {
        host.follow_tempo(tempo);
    }

    let original = ui.add(Button::new("ZZT's tempo").selected(is_original));
    if original.on_hover_text("Play at the speed of the game: the original clock").clicked() {
        host.change_settings(|settings| settings.clock = if is_original { Clock::Host } else { Clock::Original });
    }
}

fn signature(ui: &mut Ui, before: Meter, host: &StandaloneHost) {
    let mut meter = before;
    let count = DragValue::new(&mut meter.count).range(BEATS_IN_A_BAR).speed(0.05).update_while_editing(false);
    theme::named(ui.add_sized(vec2(4.0 * CELL.x, ROW), count), Role::Button, "Beats in a bar")
        .on_hover_text("Beats in a bar");
    ui.label("/");
    let note_values = ui.menu_button(before.note_value.to_string(), |ui| {
        for note_value in NOTE_VALUES {
            ui.selectable_value(&mut meter.note_value, note_value, note_value.to_string());
        }
    });
    note_values.response.on_hover_text("The note that is counted");
    if meter != before {
        host.change_preferences(|preferences| preferences.meter = meter);
    }
}
