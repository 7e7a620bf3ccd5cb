//! The app's window, through `eframe`: a bar of its own, and the editor below that.

mod menus;

use std::path::PathBuf;
use std::sync::{Arc, Weak};

use anyhow::{Result, anyhow};
use egui::{Context, IconData, Rect, Ui, Vec2, ViewportBuilder, ViewportCommand, vec2};

use self::menus::{Menus, Request};
use super::host::StandaloneHost;
use super::startup::Devices;
use crate::editor::{App, Host, Message, Role, Source, transport_bar};
use crate::link::POLL_INTERVAL;
use crate::project::{Contents, WindowSize, name_of};
use crate::system::renderer_of;

/// Shows the window until the user closes it. `messages` are the first thing that it says.
pub fn show(host: Arc<StandaloneHost>, devices: &mut Devices, messages: Vec<String>) -> Result<()> {
    let contents = host.project().contents();
    let size = contents.window;
    let viewport = ViewportBuilder::default()
        .with_title(title_of(&contents))
        .with_app_id("zzt-synth")
        .with_inner_size(with_bar(size) * size.zoom)
        // The system's plain icon, in the place of egui's.
        .with_icon(IconData::default());
    let options = eframe::NativeOptions { viewport, dithering: false, ..eframe::NativeOptions::default() };
    let create: eframe::AppCreator = Box::new(|creation| {
        App::install_theme(&creation.egui_ctx);
        creation.egui_ctx.set_zoom_factor(size.zoom);
        host.dialogs.set_parent(creation);
        if let Some(gl) = &creation.gl {
            host.remote.set_renderer(renderer_of(gl));
        }
        wake_on_request(Arc::downgrade(&host), creation.egui_ctx.clone());
        Ok(Box::new(Window::new(host, devices, &messages)))
    });
    eframe::run_native("ZZT Synth", options, create).map_err(|cause| anyhow!("no window can be opened: {cause}"))
}

/// The size of the whole window, in points.
fn with_bar(editor: WindowSize) -> Vec2 {
    vec2(editor.width, editor.height + transport_bar::HEIGHT)
}

/// The file's name, with a star while there is something to save.
fn title_of(contents: &Contents) -> String {
    let mark = if contents.has_unsaved_text() { "*" } else { "" };
    match &contents.file {
        Some(file) => format!("{mark}{} - ZZT Synth", name_of(&file.path)),
        None if contents.has_unsaved_text() => "*Untitled - ZZT Synth".into(),
        None => "ZZT Synth".into(),
    }
}

/// The audio thread may only set a flag. This turns that into a frame.
fn wake_on_request(host: Weak<StandaloneHost>, context: Context) {
    std::thread::spawn(move || {
        while let Some(is_requested) = host.upgrade().map(|host| host.take_repaint_request()) {
            if is_requested {
                context.request_repaint();
            }
            std::thread::sleep(POLL_INTERVAL);
        }
    });
}

struct Window<'a> {
    host: Arc<StandaloneHost>,
    devices: &'a mut Devices,
    editor: App,
    menus: Menus,
    /// The project, as the title and the recent files last showed it.
    seen: Option<Contents>,
}

impl<'a> Window<'a> {
    fn new(host: Arc<StandaloneHost>, devices: &'a mut Devices, messages: &[String]) -> Self {
        let mut editor = App::new(host.clone(), Role::Player);
        editor.open();
        if !messages.is_empty() {
            editor.say(Message::warning(messages.join(" ")));
        }
        Self { host, devices, editor, menus: Menus::default(), seen: None }
    }

    /// Returns the room that is left for the editor.
    fn bar(&mut self, ui: &mut Ui) -> Rect {
        let mut controls = self.host.controls();
        let mut request = None;
        let rest = transport_bar::show(ui, &mut controls, self.host.position(), |ui| {
            request = self.menus.show(ui, &self.host.preferences(), self.devices);
        });
        if controls != self.host.controls() {
            self.host.set_controls(controls);
        }
        if let Some(request) = request {
            self.carry_out(request);
        }
        rest
    }

    fn carry_out(&mut self, request: Request) {
        match request {
            Request::Open(path) => self.editor.open_file(Source::Path(path)),
            Request::UseOutput(choice) => {
                let output = &mut self.devices.output;
                let last = output.in_use().clone();
                if let Err(cause) = output.open(&choice) {
                    output.open_or_fall_back(&last);
                    self.editor.say(Message::error(format!("The output was not changed: {cause:#}.")));
                    return;
                }
                self.editor.say(Message::success(format!("Audio output: {}.", output.in_use().label())));
                self.host.change_preferences(|preferences| preferences.output = choice);
            }
            Request::UseMidiInput(None) => {
                self.devices.midi_input.disconnect();
                self.host.change_preferences(|preferences| preferences.midi_input = None);
            }
            Request::UseMidiInput(Some(name)) => match self.devices.midi_input.connect(&name) {
                Ok(()) => self.host.change_preferences(|preferences| preferences.midi_input = Some(name)),
                Err(cause) => self.editor.say(Message::error(format!("No MIDI keyboard is connected: {cause:#}."))),
            },
        }
    }

    fn take_dropped_files(&mut self, ui: &Ui) {
        let mut paths: Vec<PathBuf> =
            ui.input(|input| input.raw.dropped_files.iter().map(|file| file.path().into()).collect());
        if paths.len() > 1 {
            self.editor.say(Message::error("Nothing was opened: drop one file at a time."));
        } else if let Some(path) = paths.pop() {
            self.editor.open_file(Source::Path(path));
        }
    }

    /// Keeps the title and the recent files up with the project.
    fn follow_project(&mut self, context: &Context) {
        let contents = self.host.project().contents();
        let seen = self.seen.replace(contents.clone());
        if seen.as_ref().is_some_and(|seen| seen.is_same_as(&contents)) {
            return;
        }
        let title = title_of(&contents);
        if seen.as_ref().is_some_and(|seen| title_of(seen) != title) {
            context.send_viewport_cmd(ViewportCommand::Title(title));
        }
        if let Some(file) = &contents.file {
            self.host.change_preferences(|preferences| preferences.add_recent_file(&file.path));
        }
    }
}

impl eframe::App for Window<'_> {
    /// This runs while the window is hidden too.
    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        if let Some(message) = self.devices.output.recover() {
            self.editor.say(Message::warning(message));
        }
        if let Some(trouble) = self.host.take_trouble() {
            self.editor.say(Message::error(trouble));
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        // As in a DAW, a new zoom keeps the layout, and the window grows or shrinks around it.
        let last_size = self.host.project().contents().window;
        if ui.ctx().zoom_factor() != last_size.zoom {
            ui.ctx().send_viewport_cmd(ViewportCommand::InnerSize(with_bar(last_size)));
        }
        self.take_dropped_files(ui);
        let rest = self.bar(ui);
        self.editor.ui_within(ui, rest);
        self.follow_project(ui.ctx());
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.editor.close();
    }
}
