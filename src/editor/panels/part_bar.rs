//! A song's parts, each with its mute and solo, and the menu that manages them.

use egui::scroll_area::{ScrollBarVisibility, ScrollSource};
use egui::{Button, Color32, RichText, Role, ScrollArea, Ui};

use crate::editor::model::{Naming, Session, Shown};
use crate::editor::theme::{self, BLACK, CELL, GREY, LIGHT_RED, YELLOW, button};
use crate::engine::{FACTORY_PRESETS, Kind, ParameterId};
use crate::music::PartSetting;

const NAME_WIDTH: f32 = 14.0 * CELL.x;

/// Draws the row of parts.
pub fn part_bar(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        ui.add_enabled_ui(session.playback.preview.is_none(), |ui| {
            theme::menu(ui, "Parts", |ui| parts_menu(ui, session))
        });
        let shown = session.shown();
        if !shown.song().is_in_parts() {
            ui.colored_label(GREY, "One part. Add one for a bass or drums.");
            return;
        }
        let merged = ui.add(Button::new("Merged").selected(session.composer.shows_merged));
        let help = "Show the one line that ZZT plays. Red in the roll marks what another part takes from a note.";
        if merged.on_hover_text(help).clicked() {
            session.composer.shows_merged = !session.composer.shows_merged;
        }
        let area = ScrollArea::horizontal().auto_shrink(false).scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
        area.scroll_source(ScrollSource::ALL).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            for part in 0..shown.song().parts.len() {
                ui.add_space(CELL.x);
                name(ui, part, &shown, session);
                switch(ui, part, PartSetting::MUTE, LIGHT_RED, &shown, session);
                switch(ui, part, PartSetting::SOLO, YELLOW, &shown, session);
            }
        });
    });
}

fn parts_menu(ui: &mut Ui, session: &mut Session) {
    let shown = session.shown();
    let (index, count) = (shown.part, shown.song().parts.len());
    let part = &shown.song().parts[index];
    if button(ui, true, "Add a part", "A line that plays together with the others") {
        session.add_part();
    }
    if button(ui, true, "Rename this part", "Give it another name") {
        session.naming = Some(Naming::Part(part.name.clone()));
    }
    if button(ui, index > 0, "Move it left", "The first part has priority on the speaker") {
        session.move_part(index, index - 1);
    }
    if button(ui, index + 1 < count, "Move it right", "The first part has priority on the speaker") {
        session.move_part(index, index + 1);
    }
    if button(ui, count > 1, "Remove this part", "Undo brings it back") {
        session.remove_part(index);
    }

    ui.separator();
    voice_items(ui, &shown, session);
}

/// A part's voice is a device or a preset, so choosing one takes the other away.
fn voice_items(ui: &mut Ui, shown: &Shown, session: &mut Session) {
    let device = ParameterId::Device;
    let Kind::Choice { ids, names } = device.parameter().kind else { return };
    let settings = &shown.song().parts[shown.part].settings;
    let value_of = |id: &str| settings.iter().rfind(|setting| setting.id == id).map(|setting| setting.value.as_str());
    let mut item = |ui: &mut Ui, name: &str, device_id: Option<&str>, preset_id: Option<&str>| {
        let is_chosen = value_of(device.as_str()) == device_id && value_of(PartSetting::PRESET) == preset_id;
        if ui.add(Button::new(name).selected(is_chosen)).clicked() {
            session.set_part(shown.part, device.as_str(), device_id);
            session.set_part(shown.part, PartSetting::PRESET, preset_id);
        }
    };
    item(ui, "Share the speaker", None, None);
    for (id, name) in ids.iter().zip(names) {
        item(ui, &format!("Its own voice: {name}"), Some(id), None);
    }
    theme::menu(ui, "Its own voice: a preset", |ui| {
        for group in FACTORY_PRESETS.iter() {
            theme::menu(ui, group.name, |ui| {
                for preset in &group.presets {
                    item(ui, &preset.name, None, Some(&preset.id()));
                }
            });
        }
    });
}

fn name(ui: &mut Ui, index: usize, shown: &Shown, session: &mut Session) {
    let part = &shown.song().parts[index];
    let colour = if shown.song().is_heard(part) { theme::part_colour(index) } else { GREY };
    let words = RichText::new(theme::fit_middle(part.name_or_unnamed(), NAME_WIDTH));
    let button = if index == shown.part {
        Button::new(words.color(BLACK)).fill(colour)
    } else {
        Button::new(words.color(colour))
    };
    let voice = if shown.lineup().has_own_voice(index) { "has a voice of its own" } else { "shares the speaker" };
    let response = theme::named(ui.add(button), Role::Button, &format!("Part {}", part.name_or_unnamed()));
    if response.on_hover_text(format!("This part {voice}")).clicked() {
        session.choose_part(index);
    }
}

fn switch(ui: &mut Ui, index: usize, id: &str, lit: Color32, shown: &Shown, session: &mut Session) {
    let part = &shown.song().parts[index];
    let letter = id[..1].to_uppercase();
    let name = format!("{letter}{} {}", &id[1..], part.name_or_unnamed());
    let is_on = part.is_on(id);
    let button = if is_on { Button::new(RichText::new(letter).color(BLACK)).fill(lit) } else { Button::new(letter) };
    if theme::named(ui.add(button), Role::Button, &name).on_hover_text(name).clicked() {
        session.set_part(index, id, if is_on { None } else { Some("on") });
    }
}
