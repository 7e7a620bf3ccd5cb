//! The editor in `egui_kittest`, with a real engine behind it and a scripted desktop.

#![allow(dead_code, reason = "the benchmark uses a part")]

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use egui::{Color32, OutputCommand, Pos2, Rect, Shape};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use nice_plug::context::gui::GuiContext;
use nice_plug::prelude::{GuiContextInner, ParamPtr, PluginApi, PluginState};
use zzt_synth::editor::{App, Desktop, FileKind};
use zzt_synth::engine::{Beats, Engine, Event, Settings, Transport};
use zzt_synth::state::Shared;

#[derive(Default)]
pub struct Script {
    pub clipboard: Mutex<String>,
    /// What the next dialog returns.
    pub path: Mutex<Option<PathBuf>>,
    /// What the host has heard: a parameter's name after `[`, `=` or `]`.
    pub gestures: Mutex<Vec<String>>,
}

impl Desktop for Script {
    fn clipboard(&self) -> Result<String, String> {
        Ok(self.clipboard.lock().unwrap().clone())
    }
    fn choose_to_open(&self, _: &[FileKind]) -> Result<Option<PathBuf>, String> {
        Ok(self.path.lock().unwrap().take())
    }
    fn choose_to_save(&self, _: &str, _: FileKind) -> Result<Option<PathBuf>, String> {
        self.choose_to_open(&[])
    }
}

impl GuiContextInner for Script {
    fn plugin_api(&self) -> PluginApi {
        PluginApi::Clap
    }
    unsafe fn raw_begin_set_parameter(&self, parameter: ParamPtr) {
        self.gestures.lock().unwrap().push(format!("[{}", unsafe { parameter.name() }));
    }
    unsafe fn raw_set_parameter_normalized(&self, parameter: ParamPtr, value: f32) {
        unsafe { parameter._internal_set_normalized_value(value) };
        self.gestures.lock().unwrap().push(format!("={}", unsafe { parameter.name() }));
    }
    unsafe fn raw_end_set_parameter(&self, parameter: ParamPtr) {
        self.gestures.lock().unwrap().push(format!("]{}", unsafe { parameter.name() }));
    }
    fn get_state(&self) -> PluginState {
        unimplemented!("the editor does not use it")
    }
    fn set_state(&self, _: PluginState) {
        unimplemented!("it would read the song on the audio thread")
    }
    fn request_restart(&self) {}
}

pub struct Studio {
    pub ui: Harness<'static, App>,
    pub shared: Arc<Shared>,
    pub script: Arc<Script>,
    pub engine: Engine,
    /// The host's position in samples, if it is playing. Its tempo is 120.
    pub position: Option<usize>,
    pub folder: tempfile::TempDir,
}

impl Studio {
    pub fn new(text: &str) -> Self {
        Self::of(Shared::default(), text)
    }

    pub fn of(shared: Shared, text: &str) -> Self {
        let (shared, script) = (Arc::new(shared), Arc::new(Script::default()));
        shared.set_text(text.into()).unwrap();
        let mut app = App::new(shared.clone(), script.clone());
        app.open(GuiContext::new(script.clone()));
        let builder = Harness::builder().with_size([1000.0, 680.0]).with_step_dt(0.05).with_max_steps(8);
        let ui = builder.with_context_setup(App::install_theme).build_ui_state(|ui, app: &mut App| app.ui(ui), app);
        Self {
            ui,
            engine: shared.new_engine(48e3),
            shared,
            script,
            position: None,
            folder: tempfile::tempdir().unwrap(),
        }
    }

    pub fn text(&self) -> String {
        self.shared.document().text.clone()
    }

    pub fn settings(&self) -> Settings {
        self.shared.controls.settings()
    }

    /// Runs the audio thread for one block, and then the editor.
    pub fn listen(&mut self, frames: usize) -> Vec<f32> {
        self.midi(&[], frames)
    }

    pub fn midi(&mut self, events: &[Event], frames: usize) -> Vec<f32> {
        let beats = self.position.map(|samples| Beats(samples as f64 / 24e3));
        self.engine.sync(&Transport { playing: beats.is_some(), tempo: Some(120.0), beats, ..Transport::default() });
        self.shared.deliver(&mut self.engine);
        events.iter().for_each(|&event| self.shared.handle(event, &mut self.engine));
        let mut samples = vec![0.0; frames];
        self.engine.render(&mut samples, |_| {});
        self.shared.publish(&self.engine, &samples);
        self.position = self.position.map(|samples| samples + frames);
        self.ui.run_steps(2);
        samples
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) -> &mut Self {
        self.ui.get_by_label(label).click();
        self.ui.run_steps(3);
        self
    }

    pub fn click_at(&mut self, position: Pos2) {
        self.ui.hover_at(position);
        self.ui.drag_at(position);
        self.ui.drop_at(position);
        self.ui.run_steps(3);
    }

    pub fn type_text(&mut self, text: &str) {
        text.chars().for_each(|character| self.ui.event(egui::Event::Text(character.into())));
        self.ui.run_steps(2);
    }

    pub fn command(&mut self, key: egui::Key) {
        self.ui.key_press_modifiers(egui::Modifiers::COMMAND, key);
        self.ui.run_steps(2);
    }

    pub fn rect(&self, label: &str) -> Rect {
        self.ui.get_by_label(label).rect()
    }

    /// The middle of a character of the text, counted from 0.
    pub fn cell(&self, line: u16, column: u8) -> Pos2 {
        self.rect("Song text").min + egui::vec2(f32::from(column) * 8.0 + 3.0, f32::from(line) * 16.0 + 8.0)
    }

    pub fn shows(&self, words: &str) -> bool {
        self.ui.query_all_by_label_contains(words).next().is_some()
    }

    /// Steps until another thread has done its work.
    #[track_caller]
    pub fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
            std::thread::sleep(Duration::from_millis(1));
            self.ui.step();
        }
    }

    /// Makes the next dialog choose a file in a temporary folder.
    pub fn choose(&self, name: &str) -> PathBuf {
        self.script.path.lock().unwrap().insert(self.folder.path().join(name)).clone()
    }

    pub fn open(&mut self, name: &str, bytes: &[u8]) {
        std::fs::write(self.choose(name), bytes).unwrap();
        self.click("Open").wait_until(|studio| studio.shows(name));
        self.ui.run_steps(2);
    }

    /// Clicks something, and returns what that put on the clipboard.
    pub fn copied_by(&mut self, label: &str) -> String {
        self.ui.get_by_label(label).click();
        self.ui.step();
        let commands = &self.ui.output().platform_output.commands;
        commands
            .iter()
            .find_map(|command| if let OutputCommand::CopyText(text) = command { Some(text.clone()) } else { None })
            .unwrap()
    }

    /// The colour of the character that is drawn at a place, and of the last rectangle there.
    pub fn colours_at(&self, position: Pos2) -> (Option<Color32>, Option<Color32>) {
        let (mut text, mut fill) = (None, None);
        for clipped in self.ui.output().shapes.iter().filter(|clipped| clipped.clip_rect.contains(position)) {
            match &clipped.shape {
                Shape::Text(shape) if shape.galley.rect.translate(shape.pos.to_vec2()).contains(position) => {
                    text = Some(shape.fallback_color)
                }
                Shape::Rect(shape) if shape.rect.contains(position) && shape.fill.is_opaque() => {
                    fill = Some(shape.fill)
                }
                _ => {}
            }
        }
        (text, fill)
    }
}
