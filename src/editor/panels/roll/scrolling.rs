//! Moves a roll along: by itself, and by its scroll bars.

use egui::{Id, Rect, Role, Sense, Ui, Vec2};

use crate::editor::model::Session;
use crate::editor::theme::{self, BLACK, DARK_GREY, LIGHT_BLUE};
use crate::music::Ticks;

const SHORTEST_HANDLE: f32 = 24.0;

/// Turns the page to keep up with the music.
#[derive(Default)]
pub struct Follower {
    last_cursor: Ticks,
    /// Whether the playhead was in view in the last frame. If not, the user has looked elsewhere.
    has_playhead: bool,
    last_left: f64,
}

impl Follower {
    /// Keeps the playhead in view until the user scrolls away from it, and shows a cursor that has moved.
    pub fn follow(&mut self, left: &mut f64, width: f64, session: &Session) {
        let shown = session.shown();
        let view = *left..*left + width;
        let has_scrolled = *left != self.last_left;
        let cursor = Some(session.composer.cursor).filter(|&cursor| cursor != self.last_cursor).map(Ticks::as_f64);
        self.last_cursor = session.composer.cursor;
        let wanted = match shown.playhead_ticks() {
            Some(ticks) => {
                self.has_playhead = view.contains(&ticks) || (self.has_playhead && !has_scrolled);
                Some(ticks).filter(|_| self.has_playhead)
            }
            None => {
                self.has_playhead = true;
                cursor
            }
        };
        if let Some(ticks) = wanted.filter(|ticks| !view.contains(ticks)) {
            let step =
                if shown.bar_ticks() < width / 2.0 { shown.bar_ticks() } else { shown.settings.ticks_per_beat() };
            *left = (ticks / step).floor() * step;
        }
        self.last_left = *left;
    }
}

/// A bar along the longer side of `rect`, for a view of some `size` that starts at `start` within a `whole`.
pub fn scroll_bar(ui: &Ui, rect: Rect, name: &str, start: &mut f64, size: f64, whole: f64) {
    let axis = usize::from(rect.height() > rect.width());
    let response = theme::named(ui.interact(rect, Id::unique(name), Sense::CLICK | Sense::DRAG), Role::ScrollBar, name);
    let handle_length = (rect.size()[axis] * (size / whole) as f32).max(SHORTEST_HANDLE).min(rect.size()[axis]);
    let per_pixel = (whole - size).max(0.0) / f64::from(rect.size()[axis] - handle_length).max(1.0);
    let handle_at = |start: f64| {
        let mut offset = Vec2::ZERO;
        offset[axis] = if per_pixel > 0.0 { (start.min(whole - size) / per_pixel) as f32 } else { 0.0 };
        let mut size = rect.size();
        size[axis] = handle_length;
        Rect::from_min_size(rect.min + offset, size)
    };
    if let Some(pointer) = response.interact_pointer_pos() {
        let is_pressed = ui.input(|input| input.pointer.primary_pressed());
        let handle = handle_at(*start);
        let moved =
            if is_pressed && !handle.contains(pointer) { pointer - handle.center() } else { response.drag_delta() };
        *start = (*start + f64::from(moved[axis]) * per_pixel).min(whole - size).max(0.0);
    }
    ui.painter().rect_filled(rect, 0.0, BLACK);
    ui.painter().rect_filled(
        handle_at(*start).shrink(2.0),
        0.0,
        if response.hovered() { LIGHT_BLUE } else { DARK_GREY },
    );
}
