//! The piano roll, with a lane for the drums.

use egui::{Align2, Id, Painter, Rect, Role, Sense, Stroke, Ui, pos2};

use super::colouring::DRUM;
use crate::editor::model::Session;
use crate::editor::theme::{
    self, BLACK, BLUE, CELL, DARK_GREY, GREY, LIGHT_BLUE, LIGHT_CYAN, LIGHT_RED, WHITE, YELLOW,
};
use crate::music::{Cue, Score, Sound, Ticks, key_name};

const TICK_WIDTH: f32 = 4.0;
/// The column that names the lanes.
const LABELS: f32 = 4.5 * CELL.x;
const DRUM_LANE: f32 = 18.0;

#[derive(Default)]
pub struct Roll {
    /// The tick at the left edge.
    left: f64,
    last_cursor: usize,
}

/// Where times and sounds are on the screen.
struct Axes {
    tones: Rect,
    drums: Rect,
    left: f64,
    lowest: u8,
    highest: u8,
}

impl Axes {
    fn x(&self, ticks: f64) -> f32 {
        (self.tones.left() + (ticks - self.left) as f32 * TICK_WIDTH).round()
    }

    fn rect(&self, cue: Cue, length: Ticks) -> Option<Rect> {
        let (start, end) = (self.x(cue.start.as_f64()), self.x((cue.start + length).as_f64()));
        let row = self.tones.height() / f32::from(self.highest - self.lowest + 2);
        let (end, middle, height) = match cue.sound {
            Sound::Rest => return None,
            Sound::Tone(key) => {
                (end - 1.0, self.tones.top() + f32::from(self.highest - key + 1) * row, row.clamp(3.0, 6.0))
            }
            Sound::Drum(drum) => (start + 3.0, self.drums.top() + 3.0 + f32::from(drum.prominence()) * 1.5, 5.0),
        };
        let top = (middle - height / 2.0).round();
        Some(Rect::from_min_max(pos2(start, top), pos2(end.max(start + 1.0), top + height.round())))
    }
}

impl Roll {
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, session: &mut Session) {
        let inner = theme::frame(ui, rect, "Piano roll");
        let area = inner.with_min_x(inner.left() + LABELS);
        let response =
            theme::named(ui.interact(area, Id::unique("roll"), Sense::click_and_drag()), Role::Canvas, "Piano roll");
        let (score, width) = (session.score(), f64::from(area.width() / TICK_WIDTH));
        let scrolled = if response.hovered() { ui.input(|input| input.smooth_scroll_delta) } else { egui::Vec2::ZERO };
        self.left -= f64::from((scrolled.x + scrolled.y + response.drag_delta().x) / TICK_WIDTH);
        self.follow(session, &score, width);

        let (tones, drums) = area.split_top_bottom_at_y(area.bottom() - DRUM_LANE);
        let (lowest, highest) = score.key_range().unwrap_or((60, 72));
        let spare = 12u8.saturating_sub(highest - lowest).div_ceil(2);
        let axes = Axes { tones, drums, left: self.left, lowest: lowest - spare, highest: highest + spare };
        theme::text(ui.painter(), inner.left_top(), Align2::LEFT_TOP, &key_name(axes.highest), GREY);
        theme::text(
            ui.painter(),
            pos2(inner.left(), tones.bottom()),
            Align2::LEFT_BOTTOM,
            &key_name(axes.lowest),
            GREY,
        );
        theme::text(ui.painter(), pos2(inner.left(), drums.center().y), Align2::LEFT_CENTER, "Drum", DRUM);

        let painter = ui.painter().with_clip_rect(area.intersect(ui.clip_rect()));
        grid(&painter, &axes, width, session.bar_ticks());
        let (sounding, selection, notes) = (session.sounding(), session.buffer.selection(), &session.song().notes);
        let mut nearest = None;
        let cues = &score.cues()[score.index_at(self.left)..];
        for pair in cues.windows(2).take_while(|pair| pair[0].start.as_f64() < self.left + width) {
            let Some(rect) = axes.rect(pair[0], pair[1].start - pair[0].start) else { continue };
            let span = notes[pair[0].note as usize].span.range();
            let colour = match pair[0].sound {
                _ if sounding == Some(pair[0]) => YELLOW,
                _ if selection.contains(&span.start) => WHITE,
                Sound::Drum(_) => DRUM,
                _ => LIGHT_CYAN,
            };
            painter.rect_filled(rect, 0.0, colour);
            // Only one note sounds at a time, so anywhere in its column will do.
            if response
                .hover_pos()
                .is_some_and(|pointer| (rect.left()..axes.x(pair[1].start.as_f64())).contains(&pointer.x))
            {
                painter.rect_stroke(rect, 0.0, Stroke::new(1.0, WHITE), egui::StrokeKind::Outside);
                nearest = Some(span);
            }
        }
        if let Some(ticks) = session.playhead_ticks() {
            painter.vline(axes.x(ticks) + 0.5, area.y_range(), Stroke::new(1.0, LIGHT_RED));
        }
        if let Some(span) = nearest.filter(|_| response.clicked()) {
            session.buffer.select(span);
            self.last_cursor = session.buffer.cursor;
        }
    }

    /// Turns the page to keep the playhead in view, or else the note at the cursor.
    fn follow(&mut self, session: &Session, score: &Score, width: f64) {
        let cursor = session.buffer.cursor;
        let at_cursor = (std::mem::replace(&mut self.last_cursor, cursor) != cursor).then(|| {
            let note = session.song().notes_before(cursor as u32);
            let cues = score.cues();
            cues[cues.partition_point(|cue| cue.note < note).min(cues.len() - 1)].start.as_f64()
        });
        if let Some(ticks) =
            session.playhead_ticks().or(at_cursor).filter(|ticks| !(self.left..self.left + width).contains(ticks))
        {
            self.left = (ticks / Ticks::PER_BEAT).floor() * Ticks::PER_BEAT;
        }
        self.left = self.left.min(score.length().as_f64() + 1.0 - width).max(0.0);
    }
}

fn grid(painter: &Painter, axes: &Axes, width: f64, bar_ticks: f64) {
    let area = axes.tones.union(axes.drums);
    painter.rect_filled(area, 0.0, BLACK);
    painter.hline(area.x_range(), axes.drums.top() + 0.5, Stroke::new(1.0, DARK_GREY));
    for (ticks, colour) in [(Ticks::PER_BEAT, BLUE), (bar_ticks.max(1.0), LIGHT_BLUE)] {
        for line in (axes.left / ticks) as u64..=((axes.left + width) / ticks) as u64 {
            painter.vline(axes.x(line as f64 * ticks) + 0.5, area.y_range(), Stroke::new(1.0, colour));
            if colour == LIGHT_BLUE && ticks >= Ticks::PER_BEAT {
                let at = pos2(axes.x(line as f64 * ticks) + 3.0, area.top());
                theme::text(painter, at, Align2::LEFT_TOP, &(line + 1).to_string(), LIGHT_BLUE);
            }
        }
    }
}
