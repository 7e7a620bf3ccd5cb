//! The preset's name, with its menu, between Previous and Next.

use egui::containers::menu::MenuButton;
use egui::{Button, Role, ScrollArea, Ui, vec2};

use crate::editor::model::{Listed, Naming, Session};
use crate::editor::theme::{self, CELL, LIGHT_RED, ROW, button};
use crate::engine::FACTORY_PRESETS;

const ARROW_WIDTH: f32 = 3.0 * CELL.x;

/// Draws the row.
pub fn presets(ui: &mut Ui, session: &mut Session) {
    let is_unchanged = session.presets.follow(session.parameters.settings());
    let name = match &session.presets.current {
        Some(current) if is_unchanged => current.preset.name.clone(),
        Some(current) => format!("{}*", current.preset.name),
        None => "none".into(),
    };
    let in_full = format!("Preset: {name}");
    ui.horizontal(|ui| {
        arrow(ui, "◄", "Previous preset", -1, session);
        let width = ui.available_width() - ARROW_WIDTH - ui.spacing().item_spacing.x;
        let has_room = (in_full.chars().count() + 1) as f32 * CELL.x <= width;
        let words = if has_room { in_full.clone() } else { theme::fit_middle(&name, width - CELL.x) };
        let face = Button::new(words).min_size(vec2(width, ROW));
        let (response, _) = MenuButton::from_button(face).ui(ui, theme::boxed(|ui| menu(ui, is_unchanged, session)));
        if theme::named(response, Role::Button, &in_full).on_hover_text(in_full).clicked() {
            session.presets.refresh();
        }
        arrow(ui, "►", "Next preset", 1, session);
    });
}

fn arrow(ui: &mut Ui, sign: &str, name: &str, places: isize, session: &mut Session) {
    let response = theme::named(ui.add_sized([ARROW_WIDTH, ROW], Button::new(sign)), Role::Button, name);
    if response.on_hover_text(name).clicked()
        && let Some(listed) = session.presets.beside(places)
    {
        session.load_preset(listed);
    }
}

fn menu(ui: &mut Ui, is_unchanged: bool, session: &mut Session) {
    for group in FACTORY_PRESETS.iter() {
        let listed = group.presets.iter().map(|preset| Listed { preset: preset.clone(), is_the_users: false });
        theme::menu(ui, group.name, |ui| items(ui, listed.collect(), session));
    }
    let own: Vec<Listed> = session.presets.own().cloned().collect();
    ui.add_enabled_ui(!own.is_empty(), |ui| theme::menu(ui, "Yours", |ui| items(ui, own, session)));
    for fault in &session.presets.faults {
        ui.colored_label(LIGHT_RED, fault);
    }

    ui.separator();
    let own_name = session.presets.current.as_ref().filter(|it| it.is_the_users).map(|it| it.preset.name.clone());
    if button(ui, true, "Save as a new preset", "Keep this sound under a name of your own") {
        session.naming = Some(Naming::NewPreset("My sound".into()));
    }
    if button(ui, own_name.is_some() && !is_unchanged, "Save over this preset", "Keep your changes in it") {
        session.change_presets("The preset is saved.", |presets, settings| presets.save(settings));
    }
    if button(ui, own_name.is_some(), "Rename this preset", "Give it another name") {
        session.naming = own_name.clone().map(Naming::Preset);
    }
    // Only while it is the sound, so that nothing is lost with it.
    ui.add_enabled_ui(own_name.is_some() && is_unchanged, |ui| {
        theme::menu(ui, "Delete this preset", |ui| {
            if button(ui, true, "Delete its file", "Its sound stays until you load another") {
                session.change_presets("The preset is deleted. Its sound stays.", |presets, _| presets.delete());
            }
        });
    });
}

fn items(ui: &mut Ui, presets: Vec<Listed>, session: &mut Session) {
    ScrollArea::vertical().show(ui, |ui| {
        for listed in presets {
            if ui.button(&listed.preset.name).clicked() {
                session.load_preset(listed);
            }
        }
    });
}
