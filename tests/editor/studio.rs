//! The editor in `egui_kittest`, with a real engine behind it and scripted dialogs.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use egui::{Color32, OutputCommand, PointerButton, Pos2, Rect, Shape};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use nice_plug::context::gui::GuiContext;
use nice_plug::prelude::{GuiContextInner, ParamPtr, Params, PluginApi, PluginState};
use zzt_synth::editor::{App, FileKind, Role};
use zzt_synth::engine::{Beats, Event, Settings, Transport};
use zzt_synth::link::AudioEnd;
use zzt_synth::music::{Score, Sound, key_name};
use zzt_synth::plugin::{PluginHost, State};
use zzt_synth::system::Dialogs;

use crate::support::{assert_near, hertz, sounding, zzt_hertz};

#[derive(Default)]
pub struct Script {
    home: std::sync::OnceLock<tempfile::TempDir>,
    pub clipboard: Mutex<String>,
    /// What the next dialog returns.
    pub path: Mutex<Option<PathBuf>>,
    /// What the last dialog for saving had filled in.
    pub offered_name: Mutex<String>,
    /// A dialog stays open for as long as this is set.
    pub is_choosing: AtomicBool,
    /// As in both real formats, the editor's changes wait for the next block.
    deferred: Mutex<Vec<(ParamPtr, f32)>>,
    /// Something for the host to do, once, as the next gesture ends.
    pub at_next_gesture: Mutex<Option<Box<dyn FnOnce() + Send>>>,
    /// What the host has heard: a parameter's name after `[`, `=` or `]`.
    pub gestures: Mutex<Vec<String>>,
}

impl Dialogs for Script {
    fn presets_folder(&self) -> Option<PathBuf> {
        Some(self.home.get_or_init(|| tempfile::tempdir().unwrap()).path().join("presets"))
    }
    fn clipboard(&self) -> Result<String, String> {
        Ok(self.clipboard.lock().unwrap().clone())
    }
    fn choose_to_open(&self, _: &[FileKind]) -> Result<Option<PathBuf>, String> {
        while self.is_choosing.load(Relaxed) {
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(self.path.lock().unwrap().take())
    }
    fn choose_to_save(&self, name: &str, _: &[FileKind]) -> Result<Option<PathBuf>, String> {
        *self.offered_name.lock().unwrap() = name.into();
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
        self.deferred.lock().unwrap().push((parameter, value));
        self.gestures.lock().unwrap().push(format!("={}", unsafe { parameter.name() }));
    }
    unsafe fn raw_end_set_parameter(&self, parameter: ParamPtr) {
        self.gestures.lock().unwrap().push(format!("]{}", unsafe { parameter.name() }));
        if let Some(act) = self.at_next_gesture.lock().unwrap().take() {
            act();
        }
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
    pub shared: Arc<State>,
    pub script: Arc<Script>,
    pub audio: AudioEnd,
    /// The host's position in samples, if it is playing. Its tempo is 120.
    pub position: Option<usize>,
    pub folder: tempfile::TempDir,
    /// The roll's zoom, in pixels.
    pub tick_width: f32,
}

impl Studio {
    pub fn new(text: &str) -> Self {
        Self::with(Settings::default(), text)
    }

    pub fn with(settings: Settings, text: &str) -> Self {
        Self::of(settings, Role::Instrument, text)
    }

    /// As in the standalone app.
    pub fn player(text: &str) -> Self {
        Self::of(Settings { looping: false, ..Settings::default() }, Role::Player, text)
    }

    fn of(defaults: Settings, role: Role, text: &str) -> Self {
        let (shared, audio) = State::new(&defaults);
        let script = Arc::new(Script::default());
        shared.project.load_text(text.into()).unwrap();
        let host = PluginHost::new(shared.clone(), script.clone());
        host.set_context(Some(GuiContext::new(script.clone())));
        let mut app = App::new(Arc::new(host), role);
        app.open();
        let builder = Harness::builder().with_size([1000.0, 680.0]).with_step_dt(0.05).with_max_steps(8);
        let ui = builder.with_context_setup(App::install_theme).build_ui_state(|ui, app: &mut App| app.ui(ui), app);
        Self { ui, audio, shared, script, position: None, folder: tempfile::tempdir().unwrap(), tick_width: 6.0 }
    }

    pub fn text(&self) -> String {
        self.shared.project.contents().document.text.clone()
    }

    /// As the host will have them after its next block.
    pub fn settings(&self) -> Settings {
        self.apply_deferred();
        self.shared.parameters.settings()
    }

    fn apply_deferred(&self) {
        for (parameter, value) in self.script.deferred.lock().unwrap().drain(..) {
            unsafe { parameter._internal_set_normalized_value(value) };
        }
    }

    /// The fields of the state that the host would save.
    pub fn saved(&self) -> BTreeMap<String, String> {
        self.shared.serialize_fields()
    }

    /// Has the host load a state's fields, each of which is JSON.
    pub fn load(&self, fields: &[(&str, &str)]) {
        self.shared.deserialize_fields(&fields.iter().map(|&(name, json)| (name.into(), json.into())).collect());
    }

    /// Runs the audio thread for one block, and then the editor.
    pub fn listen(&mut self, frames: usize) -> Vec<f32> {
        self.midi(&[], frames)
    }

    pub fn midi(&mut self, events: &[Event], frames: usize) -> Vec<f32> {
        let beats = self.position.map(|samples| Beats(samples as f64 / 24e3));
        self.apply_deferred();
        self.audio.sync(&Transport { playing: beats.is_some(), tempo: Some(120.0), beats, ..Transport::default() });
        if let Some(settings) = self.shared.parameters.take_changed() {
            self.audio.set_settings(&settings);
        }
        self.audio.receive();
        events.iter().for_each(|&event| self.audio.handle(event));
        let mut samples = vec![0.0; frames];
        self.audio.render(&mut samples, |_| {});
        self.audio.publish(&samples);
        self.position = self.position.map(|samples| samples + frames);
        self.ui.run_steps(2);
        samples
    }

    /// Checks that the next tenth of a second is a key of ZZT's table.
    #[track_caller]
    pub fn hears(&mut self, key: i32) -> &mut Self {
        assert_near(hertz(&self.listen(4800)[100..], 48e3), zzt_hertz(key), 0.1);
        self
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

    /// Presses a button at the first point, and lets it go at the last.
    pub fn stroke(&mut self, button: PointerButton, points: &[Pos2]) -> &mut Self {
        let event = |pos, pressed| egui::Event::PointerButton { pos, button, pressed, modifiers: Default::default() };
        self.ui.hover_at(points[0]);
        self.ui.event(event(points[0], true));
        points.iter().for_each(|&point| self.ui.hover_at(point));
        self.ui.event(event(points[points.len() - 1], false));
        self.ui.run_steps(3);
        self
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.stroke(PointerButton::Primary, &[from, from.lerp(to, 0.5), to])
    }

    /// Where the roll has a sound at a tick. It is found as a user would, by the name that the roll gives.
    #[track_caller]
    pub fn spot(&mut self, ticks: f32, sound: Sound) -> Pos2 {
        let roll = self.rect("Piano roll");
        let x = roll.left() + ticks * self.tick_width + 2.0;
        let Sound::Tone(key) = sound else {
            let Sound::Drum(drum) = sound else { unreachable!() };
            return egui::pos2(x, self.rect(drum.name()).center().y);
        };
        let mut point = egui::pos2(x, roll.top() + 6.0);
        for _ in 0..30 {
            self.ui.hover_at(point);
            self.ui.run_steps(2);
            let pointed =
                (36..108).find(|&key| self.ui.query_by_label(&format!("Pointing at {}", key_name(key))).is_some());
            match pointed.expect("it is out of view") {
                pointed if pointed == key => return point,
                pointed => point.y += (f32::from(pointed) - f32::from(key)) * 12.0,
            }
        }
        panic!("{} is out of view", key_name(key));
    }

    pub fn draw(&mut self, ticks: f32, sound: Sound) -> &mut Self {
        let spot = self.spot(ticks, sound);
        self.stroke(PointerButton::Primary, &[spot])
    }

    /// The notes of a part of the first song.
    pub fn part(&self, name: &str) -> Vec<(i64, i64, Sound)> {
        let song = &self.shared.project.contents().document.album.songs[0];
        let part = song.parts.iter().find(|part| part.name == name).expect(name);
        sounding(&Score::of_part(song, part, self.settings().timing()))
    }

    pub fn key(&mut self, key: egui::Key) -> &mut Self {
        self.ui.key_press(key);
        self.ui.run_steps(2);
        self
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

    /// Clicks something that asks where to write, and waits until the file has been `done`.
    #[track_caller]
    pub fn write(&mut self, label: &str, name: &str, done: &str) -> PathBuf {
        let path = self.choose(name);
        self.click(label).wait_until(|studio| studio.shows(&format!("{done} {name}")));
        path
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

    /// The colour of a label.
    #[track_caller]
    pub fn colour_of(&self, words: &str) -> Color32 {
        let colour = self.ui.output().shapes.iter().find_map(|clipped| match &clipped.shape {
            Shape::Text(shape) if shape.galley.text().contains(words) => {
                Some(shape.galley.job.sections[0].format.color)
            }
            _ => None,
        });
        colour.expect(words)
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
