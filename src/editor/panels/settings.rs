//! Every parameter, by group.

use egui::{Align, Button, ComboBox, DragValue, Label, Layout, Rect, Role, ScrollArea, Slider, Ui, vec2};

use crate::editor::model::{Session, Wanted};
use crate::editor::theme::{self, CELL, GREY, ROW, YELLOW, button};
use crate::engine::{Group, Kind, Parameter};
use crate::project::Sample;
use crate::state::Control;

const NAME_WIDTH: f32 = 14.5 * CELL.x;
const VALUE_WIDTH: f32 = 9.5 * CELL.x;
const RESET_WIDTH: f32 = 2.5 * CELL.x;
const COLUMN_WIDTH: f32 = 330.0;

pub fn settings(ui: &mut Ui, rect: Rect, session: &mut Session) {
    let inner = theme::frame(ui, rect, "").shrink2(vec2(4.0, 2.0));
    theme::within(ui, inner, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let count = ((ui.available_width() / COLUMN_WIDTH) as usize).clamp(1, 3);
            ui.spacing_mut().item_spacing = vec2(2.0 * CELL.x, 2.0);
            ui.columns(count, |columns| {
                for group in Group::ALL {
                    let shortest = columns.iter_mut().min_by(|a, b| a.cursor().top().total_cmp(&b.cursor().top()));
                    shortest.into_iter().for_each(|ui| show_group(ui, group, session));
                }
            });
        })
    });
}

fn show_group(ui: &mut Ui, group: Group, session: &mut Session) {
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.colored_label(YELLOW, group.name());
    let shared = session.shared.clone();
    for (parameter, control) in shared.controls.iter().filter(|(parameter, _)| parameter.group == group) {
        ui.horizontal(|ui| row(ui, parameter, control, session));
        if parameter.id == crate::engine::ParameterId::Dac {
            ui.horizontal(|ui| sample_row(ui, session));
        }
    }
    ui.add_space(6.0);
}

fn name(ui: &mut Ui, name: &str, help: &str) {
    ui.allocate_ui_with_layout(vec2(NAME_WIDTH, ROW), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(NAME_WIDTH);
        ui.colored_label(GREY, name).on_hover_text(help);
    });
}

fn row(ui: &mut Ui, parameter: &'static Parameter, control: &dyn Control, session: &mut Session) {
    name(ui, parameter.name, parameter.help);
    let (before, width) =
        (control.normalize(parameter.get(session.settings())), ui.available_width() - RESET_WIDTH - 4.0);
    let mut value = before;
    let response = match parameter.kind {
        Kind::Choice { names, .. } => {
            let menu = ComboBox::from_id_salt(parameter.id).width(width).selected_text(control.format(value));
            let choices = |ui: &mut Ui| {
                for (index, name) in names.iter().enumerate() {
                    ui.selectable_value(&mut value, control.normalize(index as f64), *name);
                }
            };
            menu.show_ui(ui, choices).response
        }
        Kind::Switch => {
            let response = ui.add_sized([width, ROW], Button::new(control.format(value)).selected(value > 0.5));
            value = if response.clicked() { 1.0 - value } else { value };
            response
        }
        Kind::Integer { .. } | Kind::Key | Kind::Number { .. } => number(ui, parameter, control, &mut value, width),
    };
    let role = if matches!(parameter.kind, Kind::Choice { .. }) { Role::ComboBox } else { Role::Button };
    theme::named(response, role, &format!("{} value", parameter.name)).on_hover_text(parameter.help);

    let default = control.default_value();
    let reset = ui.add_visible(control.format(before) != control.format(default), Button::new("×"));
    let reset = theme::named(reset, Role::Button, &format!("Reset {}", parameter.name));
    if reset.on_hover_text(format!("Reset to {}", control.format(default))).clicked() {
        value = default;
    }
    if value != before {
        session.parameters.drag(parameter, control.denormalize(value));
    }
}

/// A slider, and a value that can be clicked and typed.
fn number(ui: &mut Ui, parameter: &Parameter, control: &dyn Control, value: &mut f32, width: f32) -> egui::Response {
    ui.spacing_mut().slider_width = width - VALUE_WIDTH - 4.0;
    let slider = ui.add(Slider::new(value, 0.0..=1.0).show_value(false).smart_aim(false));
    theme::named(slider, Role::Slider, &format!("{} slider", parameter.name)).on_hover_text(parameter.help);

    // Dragged and stepped in the parameter's own units.
    let step = if let Kind::Number { step, .. } = parameter.kind { step } else { 1.0 };
    let (min, max) = parameter.range();
    let mut plain = control.denormalize(*value);
    let field = DragValue::new(&mut plain)
        .range(min..=max)
        .speed(step)
        .update_while_editing(false)
        .custom_formatter(|plain, _| control.format(control.normalize(plain)))
        .custom_parser(|text| control.parse(text).map(|value| control.denormalize(value)));
    let response = ui.add_sized([VALUE_WIDTH, ROW], field);
    if response.changed() {
        *value = control.normalize(plain);
    }
    response
}

fn sample_row(ui: &mut Ui, session: &mut Session) {
    name(ui, "Sample", "A WAV or FLAC recording of up to 60 seconds for the keys to play. It is saved in the project.");
    let Sample { name, recording } = session.draft.sample().clone();
    if button(ui, true, "Choose", "Open a WAV or FLAC file") {
        session.open_file(Wanted::Sample);
    }
    if recording.is_empty() {
        ui.colored_label(GREY, "none");
        return;
    }
    let seconds = recording.seconds();
    let width = ui.available_width() - RESET_WIDTH - 4.0;
    ui.add_sized([width, ROW], Label::new(theme::fit_middle(&name, width)))
        .on_hover_text(format!("{name}, {seconds:.1} s"));
    if theme::named(ui.button("×"), Role::Button, "Remove the sample").on_hover_text("Remove the sample").clicked() {
        session.edit(|draft, parameters| draft.set_sample(Sample::default(), parameters));
    }
}
