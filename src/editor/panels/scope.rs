//! An oscilloscope of the real output.

use egui::{Id, Rect, Role, Sense, Shape, Stroke, Ui, pos2};

use crate::editor::model::Session;
use crate::editor::theme::{self, LIGHT_GREEN};
use crate::link::SCOPE_SAMPLES;

const SHOWN: usize = 480;

pub fn scope(ui: &mut Ui, rect: Rect, session: &Session) {
    let inner = theme::frame(ui, rect, "Output");
    let samples = session.shared.remote.scope();
    // Starting on a rise holds a steady tone still.
    let latest = SCOPE_SAMPLES - SHOWN;
    let start = (1..latest)
        .rfind(|&at| samples[at - 1] <= 0.0 && samples[at] > 0.0 && samples[at + 2] > 0.01)
        .unwrap_or(latest);
    let shown = &samples[start..start + SHOWN];

    // The square wave fills half the height, at any gain.
    let scale = inner.height() / 4.0 / session.settings().gain();
    let points = shown.iter().enumerate().map(|(at, sample)| {
        pos2(
            inner.left() + inner.width() * at as f32 / SHOWN as f32,
            inner.y_range().clamp(inner.center().y - sample * scale),
        )
    });
    ui.painter().add(Shape::line(points.collect(), Stroke::new(1.0, LIGHT_GREEN)));

    let peak = shown.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
    let level = if peak > 0.0 { format!("Output peak {:.0} dB", 20.0 * peak.log10()) } else { "Output silent".into() };
    theme::named(ui.interact(inner, Id::unique("scope"), Sense::hover()), Role::Canvas, &level).on_hover_text(level);
}
