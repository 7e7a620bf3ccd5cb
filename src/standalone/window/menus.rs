//! The menus of recent files, audio outputs and MIDI inputs.

use std::path::PathBuf;

use egui::{Button, RichText, ScrollArea, Ui};

use crate::editor::theme::{self, CELL, GREY, LIGHT_RED, ROW};
use crate::formats::printable;
use crate::project::name_of;
use crate::standalone::midi;
use crate::standalone::output::{self, Card, Choice};
use crate::standalone::preferences::Preferences;
use crate::standalone::startup::Devices;

const MAX_WIDTH: f32 = 70.0 * CELL.x;
const MAX_HEIGHT: f32 = 18.0 * ROW;

/// What the user has picked.
pub enum Request {
    Open(PathBuf),
    UseOutput(Choice),
    UseMidiInput(Option<String>),
}

/// Asking the system for its devices is slow, so each list is made as its menu opens, and kept until that closes.
#[derive(Default)]
pub struct Menus {
    cards: Option<Vec<Card>>,
    midi_ports: Option<anyhow::Result<Vec<String>>>,
}

impl Menus {
    /// Draws the three buttons, and the menu that is open.
    pub fn show(&mut self, ui: &mut Ui, preferences: &Preferences, devices: &Devices) -> Option<Request> {
        let file = recent_files(ui, &preferences.recent_files);
        let output = self.outputs(ui, &preferences.output, devices.output.in_use());
        let midi_input = self.midi_inputs(ui, devices.midi_input.name());
        file.or(output).or(midi_input)
    }

    fn outputs(&mut self, ui: &mut Ui, preferred: &Choice, in_use: &Choice) -> Option<Request> {
        let name =
            if *in_use == Choice::Silence { RichText::new("Audio: none").color(LIGHT_RED) } else { "Audio".into() };
        let mut request = None;
        let menu = ui.menu_button(name, |ui| {
            let cards = self.cards.get_or_insert_with(output::cards);
            let mut choices = vec![Choice::Automatic, Choice::SystemDefault, Choice::Jack];
            choices.extend(cards.iter().cloned().map(Choice::Card));
            choices.push(Choice::Silence);
            ScrollArea::vertical().max_height(MAX_HEIGHT).show(ui, |ui| {
                for choice in choices {
                    let is_automatic = choice == Choice::Automatic && *preferred == Choice::Automatic;
                    if item(ui, &choice.label(), is_automatic || choice == *in_use).clicked() {
                        request = Some(Request::UseOutput(choice));
                    }
                }
            });
        });
        if menu.inner.is_none() {
            self.cards = None;
        }
        menu.response.on_hover_text(format!("Where the sound goes. Now: {}", in_use.label()));
        request
    }

    fn midi_inputs(&mut self, ui: &mut Ui, in_use: Option<&str>) -> Option<Request> {
        let mut request = None;
        let menu = ui.menu_button("MIDI in", |ui| {
            if item(ui, "None", in_use.is_none()).clicked() {
                request = Some(Request::UseMidiInput(None));
            }
            match self.midi_ports.get_or_insert_with(midi::input_names) {
                Ok(names) if names.is_empty() => note(ui, "No MIDI keyboard was found."),
                Ok(names) => {
                    for name in names {
                        if item(ui, &printable(name), in_use == Some(name)).clicked() {
                            request = Some(Request::UseMidiInput(Some(name.clone())));
                        }
                    }
                }
                Err(cause) => note(ui, &format!("There are no ports: {cause}.")),
            }
        });
        if menu.inner.is_none() {
            self.midi_ports = None;
        }
        menu.response.on_hover_text(format!("The keyboard that plays. Now: {}", printable(in_use.unwrap_or("none"))));
        request
    }
}

fn recent_files(ui: &mut Ui, paths: &[PathBuf]) -> Option<Request> {
    let mut request = None;
    ui.menu_button("Recent", |ui| {
        if paths.is_empty() {
            note(ui, "Files that you open or save are listed here.");
        }
        for path in paths {
            if item(ui, &name_of(path), false).on_hover_text(printable(&path.to_string_lossy())).clicked() {
                request = Some(Request::Open(path.clone()));
            }
        }
    });
    request
}

fn item(ui: &mut Ui, label: &str, is_selected: bool) -> egui::Response {
    ui.add(Button::new(theme::fit_middle(label, MAX_WIDTH)).selected(is_selected).wrap_mode(egui::TextWrapMode::Extend))
}

fn note(ui: &mut Ui, words: &str) {
    ui.add(egui::Label::new(RichText::new(words).color(GREY)).extend());
}
