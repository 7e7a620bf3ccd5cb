//! The editor's frames and keystrokes, with a song of 5,000 lines playing.

mod common;

use std::sync::Arc;

use common::*;
use egui::{Context, Event, PointerButton, RawInput, Rect, pos2};
use zzt_synth::albums::DEMOS;
use zzt_synth::editor::{App, Role};
use zzt_synth::engine::{Settings, Transport};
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

fn main() {
    for count in [50, 5000, 100_000] {
        let lines = DEMOS.text.lines().filter(|line| !line.starts_with(';')).cycle().take(count);
        let (shared, mut audio) = State::new(&Settings::default());
        shared.project.load_text(lines.map(|line| format!("#play {line}\n")).collect()).unwrap();
        shared.remote.watch();
        audio.receive();
        let host = PluginHost::new(shared.clone(), Arc::new(SystemDialogs::default()));
        let mut app = App::new(Arc::new(host), Role::Instrument);
        let context = Context::default();
        App::install_theme(&context);
        let click = |pressed| Event::PointerButton {
            pos: pos2(400.0, 150.0),
            button: PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        [vec![], vec![], vec![click(true)], vec![click(false)]]
            .into_iter()
            .for_each(|events| frame(&context, &mut app, events));

        // Half-way through the song.
        audio.sync(&Transport { playing: true, seconds: Some(count as f64), ..Transport::default() });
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
        let targets = if count == 5000 { " (targets 4 and 16)" } else { "" };
        println!(
            "{:<38} {:>6.2} ms a frame, {:.2} ms a keystroke",
            format!("{count} lines{targets}"),
            frames * 1e3,
            keystrokes * 1e3
        );
    }
}
