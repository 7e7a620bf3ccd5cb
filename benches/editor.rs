//! The editor's frames, drags and keystrokes, in small and large texts.

mod common;

use std::sync::Arc;

use common::*;
use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};
use zzt_synth::albums::DEMOS;
use zzt_synth::editor::{App, Role};
use zzt_synth::engine::{Settings, Transport};
use zzt_synth::link::Link;
use zzt_synth::plugin::{PluginHost, State};
use zzt_synth::system::SystemDialogs;

/// Everything that a frame does but draw its triangles.
fn frame(context: &Context, app: &mut App, events: Vec<Event>) {
    let input = RawInput {
        screen_rect: Some(Rect::from_min_max(pos2(0.0, 0.0), pos2(1000.0, 680.0))),
        events,
        ..RawInput::default()
    };
    let mut output = context.run_ui(input, |ui| app.ui(ui));
    context.tessellate(std::mem::take(&mut output.shapes), 1.0);
    output.drop_without_applying_deltas();
}

fn button(at: Pos2, pressed: bool) -> Vec<Event> {
    vec![Event::PointerButton { pos: at, button: PointerButton::Primary, pressed, modifiers: Default::default() }]
}

/// Drags one note, and then all of them, about a song of 5,000 notes in three parts.
fn drag() {
    let (shared, _audio) = State::new(&Settings::default());
    let parts = [("tune", "qggicdef\n", 556), ("bass", "q-cgcg\n", 208), ("drums", "q9696\n", 208)];
    let text = String::from_iter(parts.map(|(name, bar, bars)| format!("; $PART {name}\n{}", bar.repeat(bars))));
    shared.project.load_text(text).unwrap();
    let mut app =
        App::new(Arc::new(PluginHost::new(shared.clone(), Arc::new(SystemDialogs::default()))), Role::Instrument);
    let context = Context::default();
    App::install_theme(&context);
    let (roll_tab, first_note) = (pos2(84.0, 38.0), pos2(110.0, 274.0));
    for events in [vec![], vec![], button(roll_tab, true), button(roll_tab, false), vec![], vec![]] {
        frame(&context, &mut app, events);
    }
    for name in ["a drag of one note in 5,000", "a drag of the whole part"] {
        let before = shared.project.contents().document.text.clone();
        frame(&context, &mut app, button(first_note, true));
        let mut at = first_note;
        let frames = median_seconds(|| {
            at += vec2(3.0, 1.0);
            frame(&context, &mut app, vec![Event::PointerMoved(at)]);
        });
        let drop = seconds(|| frame(&context, &mut app, button(at, false)));
        assert_ne!(shared.project.contents().document.text, before);
        println!("{name:<38} {:>6.2} ms a frame, {:.2} ms to let go", frames * 1e3, drop * 1e3);
        for key in [Key::Z, Key::A] {
            let press =
                Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::COMMAND };
            frame(&context, &mut app, vec![press]);
        }
    }
}

/// So many of the demos' lines, each as `write` puts it.
fn text_of(count: usize, write: impl Fn(usize, &str) -> String) -> String {
    let lines = DEMOS.text.lines().filter(|line| !line.starts_with(';')).cycle().take(count);
    lines.enumerate().map(|(index, line)| write(index, line)).collect()
}

/// Times frames while a text plays, and then keystrokes, each until the engine has the new song.
fn typing(name: &str, text: String) {
    let half_way = text.lines().count() as f64;
    let (shared, mut audio) = State::new(&Settings::default());
    shared.project.load_text(text).unwrap();
    shared.remote.watch();
    audio.receive();
    let host = PluginHost::new(shared.clone(), Arc::new(SystemDialogs::default()));
    let mut app = App::new(Arc::new(host), Role::Instrument);
    let context = Context::default();
    App::install_theme(&context);
    for events in [vec![], vec![], button(pos2(400.0, 150.0), true), button(pos2(400.0, 150.0), false)] {
        frame(&context, &mut app, events);
    }

    audio.sync(&Transport { playing: true, seconds: Some(half_way), ..Transport::default() });
    let mut out = [0.0; 800];
    let frames = median_seconds(|| {
        audio.render(&mut out, |_| {});
        audio.publish(&out);
        frame(&context, &mut app, Vec::new());
    });
    let before = shared.project.contents().document.text.len();
    let keystrokes = median_seconds(|| {
        frame(&context, &mut app, vec![Event::Text("c".into())]);
        audio.receive();
    });
    assert!(shared.project.contents().document.text.len() > before);
    let after = (0..60).map(|_| seconds(|| frame(&context, &mut app, Vec::new()))).fold(0.0, f64::max);
    let [frames, keystrokes, after] = [frames, keystrokes, after].map(|seconds| seconds * 1e3);
    println!("{name:<38} {frames:>6.2} ms a frame, {keystrokes:.2} ms a keystroke, {after:.2} ms at worst after it");
}

fn main() {
    drag();
    for count in [50, 5000, 100_000] {
        typing(&format!("{count} lines"), text_of(count, |_, line| format!("#play {line}\n")));
    }
    let with_headings = |every: usize, heading: fn(usize) -> String| {
        text_of(100_000, |index, line| match index % every {
            0 => format!("{}\n{line}\n", heading(index / every)),
            _ => format!("{line}\n"),
        })
    };
    typing("the same, bare", text_of(100_000, |_, line| format!("{line}\n")));
    typing("in 1,000 songs", with_headings(100, |song| format!("; $SONG {song}")));
    typing("in 4 parts", with_headings(25_000, |part| format!("; $PART {part}")));
}
