//! The bar that a host with a [deck](crate::deck) puts above the editor: its own menus, and the transport.

use std::time::Duration;

use egui::{Align2, Button, DragValue, Event, Id, Key, LayerId, Order, Rect, Role, Ui, vec2};

use super::theme::{self, BLACK, BLUE, CELL, GREEN, RED, ROW, WHITE, YELLOW};
use crate::deck::{BEATS_IN_A_BAR, Controls, Meter, NOTE_VALUES, TEMPOS};
use crate::engine::{Beats, Clock};

const MARGIN: f32 = 4.0;
/// In points.
pub const HEIGHT: f32 = ROW + 2.0 * MARGIN;
/// The position must be seen to move even through a silence, when the engine asks for no frames.
const POSITION_INTERVAL: Duration = Duration::from_millis(50);

/// Draws the bar at the top of the window, and returns the room that is left.
pub fn show(ui: &mut Ui, controls: &mut Controls, position: Beats, menus: impl FnOnce(&mut Ui)) -> Rect {
    let is_space = |event: &Event| matches!(event, Event::Key { key: Key::Space, pressed: true, repeat: false, .. });
    if !ui.ctx().egui_wants_keyboard_input() && ui.input(|input| input.events.iter().any(is_space)) {
        toggle(ui, controls);
    }
    invite_drop(ui);

    let all = ui.max_rect();
    let (bar, rest) = all.split_top_bottom_at_y(all.top() + HEIGHT);
    ui.painter().rect_filled(bar, 0.0, BLUE);
    theme::within(ui, bar.shrink(MARGIN), |ui| {
        ui.horizontal(|ui| {
            menus(ui);
            ui.add_space(2.0 * CELL.x);
            transport(ui, controls, position);
        })
    });
    rest
}

fn invite_drop(ui: &Ui) {
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        let painter = ui.ctx().layer_painter(LayerId::new(Order::Foreground, Id::unique("drop")));
        painter.rect_filled(ui.max_rect(), 0.0, BLACK.gamma_multiply(0.8));
        theme::text(&painter, ui.max_rect().center(), Align2::CENTER_CENTER, "Drop it to open it", WHITE);
    }
}

fn toggle(ui: &Ui, controls: &mut Controls) {
    controls.run = if controls.run.is_some() { None } else { Some(ui.ctx().cumulative_pass_nr()) };
}

fn transport(ui: &mut Ui, controls: &mut Controls, position: Beats) {
    let (name, fill) = if controls.run.is_some() { ("■ Transport", RED) } else { ("► Transport", GREEN) };
    let button = ui.add(Button::new(name).fill(fill));
    if button.on_hover_text("Start from the first bar, or stop (Space). Recording in time follows it.").clicked() {
        toggle(ui, controls);
    }
    ui.colored_label(YELLOW, format!("{:>5}", controls.meter.describe(position))).on_hover_text("Bar and beat");
    if controls.run.is_some() || position.0 > 0.0 {
        ui.ctx().request_repaint_after(POSITION_INTERVAL);
    }

    ui.add_space(CELL.x);
    tempo(ui, controls);
    ui.add_space(CELL.x);
    signature(ui, &mut controls.meter);
    ui.add_space(CELL.x);
    let click = ui.add(Button::new("Click").selected(controls.has_click));
    if click.on_hover_text("A metronome, while the transport runs. It is never exported.").clicked() {
        controls.has_click = !controls.has_click;
    }
}

/// The field shows the tempo that is heard, so on the original clock it shows ZZT's.
fn tempo(ui: &mut Ui, controls: &mut Controls) {
    let is_original = controls.settings.clock == Clock::Original;
    let mut tempo = controls.heard_meter().tempo;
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
        controls.follow_tempo(tempo);
    }

    let original = ui.add(Button::new("ZZT's tempo").selected(is_original));
    if original.on_hover_text("Play at the speed of the game: the original clock").clicked() {
        controls.settings.clock = if is_original { Clock::Host } else { Clock::Original };
    }
}

fn signature(ui: &mut Ui, meter: &mut Meter) {
    let count = DragValue::new(&mut meter.count).range(BEATS_IN_A_BAR).speed(0.05).update_while_editing(false);
    theme::named(ui.add_sized(vec2(4.0 * CELL.x, ROW), count), Role::Button, "Beats in a bar")
        .on_hover_text("Beats in a bar");
    ui.label("/");
    let note_values = theme::menu(ui, &meter.note_value.to_string(), |ui| {
        for note_value in NOTE_VALUES {
            ui.selectable_value(&mut meter.note_value, note_value, note_value.to_string());
        }
    });
    note_values.on_hover_text("The note that is counted");
}
