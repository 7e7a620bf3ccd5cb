//! An oscilloscope of the real output.

use egui::{Id, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, pos2};

use crate::editor::model::Session;
use crate::editor::theme::{self, LIGHT_GREEN};
use crate::link::SCOPE_SAMPLES;

const SHOWN_SAMPLES: usize = 480;
/// A rise that gets no higher than this is only the ripple around an edge.
const RIPPLE: f32 = 0.01;

/// Draws the latest output.
pub fn scope(ui: &mut Ui, rect: Rect, session: &Session) {
    let inner = theme::frame(ui, rect, "Output");
    let samples = session.host.remote().scope();
    let shown = from_a_rise(&samples);

    // The square wave fills half the height, at any gain.
    let scale = inner.height() / 4.0 / session.settings().gain();
    let points = shown.iter().enumerate().map(|(index, sample)| {
        let x = inner.left() + inner.width() * index as f32 / SHOWN_SAMPLES as f32;
        let y = inner.center().y - sample * scale;
        pos2(x, inner.y_range().clamp(y).round() + 0.5)
    });
    ui.painter().add(Shape::line(corners(&Vec::from_iter(points)), Stroke::new(1.0, LIGHT_GREEN)));

    let peak = shown.iter().map(|sample| sample.abs()).fold(0.0, f32::max);
    let level = if peak > 0.0 { format!("Output peak {:.0} dB", 20.0 * peak.log10()) } else { "Output silent".into() };
    theme::named(ui.interact(inner, Id::unique("scope"), Sense::hover()), Role::Canvas, &level).on_hover_text(level);
}

/// The latest stretch that starts on a rise through zero, which holds a steady tone still.
fn from_a_rise(samples: &[f32; SCOPE_SAMPLES]) -> &[f32] {
    let latest_start = SCOPE_SAMPLES - SHOWN_SAMPLES;
    let rises_at = |index: usize| samples[index - 1] <= 0.0 && samples[index] > 0.0 && samples[index + 2] > RIPPLE;
    let start = (1..latest_start).rfind(|&index| rises_at(index)).unwrap_or(latest_start);
    &samples[start..start + SHOWN_SAMPLES]
}

/// The same line without the points that lie within a flat stretch, which are most of a square wave's.
fn corners(points: &[Pos2]) -> Vec<Pos2> {
    let flats = points.chunk_by(|one, next| one.y == next.y);
    let mut corners: Vec<Pos2> = flats.flat_map(|flat| [flat[0], flat[flat.len() - 1]]).collect();
    corners.dedup();
    corners
}
