//! The menus of recent files, audio outputs and MIDI inputs.

use std::path::PathBuf;

use egui::{Button, RichText, ScrollArea, Ui};

use crate::editor::theme::{self, CELL, GREY, LIGHT_RED, ROW, WHITE};
use crate::formats::printable;
use crate::project::name_of;
use crate::standalone::midi;
use crate::standalone::output::{self, Card, OutputChoice};
use crate::standalone::preferences::Preferences;
use crate::standalone::startup::Devices;

const MAX_WIDTH: f32 = 70.0 * CELL.x;
const MAX_HEIGHT: f32 = 18.0 * ROW;

/// What the user has picked.
pub enum Request {
    Open(PathBuf),
    UseOutput(OutputChoice),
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
        let midi_input = self.midi_inputs(ui, devices);
        file.or(output).or(midi_input)
    }

    fn outputs(&mut self, ui: &mut Ui, preferred: &OutputChoice, in_use: &OutputChoice) -> Option<Request> {
        let name = RichText::new("Audio").color(if *in_use == OutputChoice::Silence { LIGHT_RED } else { WHITE });
        let is_automatic = *preferred == OutputChoice::Automatic && *in_use != OutputChoice::Silence;
        let ticked = if is_automatic { preferred } else { in_use };
        let mut request = None;
        let menu = ui.menu_button(name, |ui| {
            let cards = self.cards.get_or_insert_with(output::cards);
            let mut choices = vec![OutputChoice::Automatic, OutputChoice::SystemDefault, OutputChoice::Jack];
            choices.extend(cards.iter().cloned().map(OutputChoice::Card));
            choices.push(OutputChoice::Silence);
            ScrollArea::vertical().max_height(MAX_HEIGHT).show(ui, |ui| {
                for choice in choices {
                    if item(ui, &choice.label(), choice == *ticked).clicked() {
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

    fn midi_inputs(&mut self, ui: &mut Ui, devices: &Devices) -> Option<Request> {
        let in_use = devices.midi_input.name();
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
            if *devices.output.in_use() == OutputChoice::Jack {
                note(ui, "JACK's keyboards connect to the port zzt_synth:midi_input.");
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
