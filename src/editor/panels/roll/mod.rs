//! The piano roll.
//!
//! The [`Roll`] is the page on which notes are edited. It lays out its `controls` and `margins`, gives
//! the pointer to a `gesture`, and has `painting` draw along its `axes`. The [`Overview`] is its small twin.

mod axes;
mod controls;
mod gesture;
mod margins;
mod overview;
mod painting;
mod scrolling;

use axes::Axes;
use egui::{Align2, EventFilter, Id, Key, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use gesture::{Gesture, Intent};
use margins::Ruler;
pub use overview::Overview;
use scrolling::{Follower, scroll_bar};

use super::part_bar;
use crate::editor;
use crate::editor::model::{Session, Shown};
use crate::editor::theme::{self, CELL, GREY, ROW, WHITE, YELLOW};
use crate::formats::editing::Plan;
use crate::music::{Dialect, Sound, key_name};

const GAP: f32 = 4.0;
const SIDE_WIDTH: f32 = 9.5 * CELL.x;
const TITLE_WIDTH: f32 = 30.0 * CELL.x;
const DRUM_ROW_HEIGHT: f32 = 14.0;
const SCROLL_BAR: f32 = 12.0;
const HINT: &str = "Click to draw a note, and right-click to erase it. Drag to move, lengthen or select.";

/// Whether the roll has the computer's keyboard.
pub fn has_focus(ui: &Ui) -> bool {
    ui.memory(|memory| memory.has_focus(id()))
}

fn id() -> Id {
    Id::unique("roll")
}

/// The key above the highest row.
fn ceiling(dialect: Dialect) -> f64 {
    f64::from(dialect.keys().end() + 1)
}

/// How large notes are drawn.
#[derive(Clone, Copy)]
struct Zoom {
    tick_width: f32,
    row_height: f32,
}

impl Default for Zoom {
    fn default() -> Self {
        Self { tick_width: 6.0, row_height: 12.0 }
    }
}

impl Zoom {
    fn widen(&mut self, factor: f32) {
        self.tick_width = (self.tick_width * factor).clamp(0.5, 48.0);
    }

    fn heighten(&mut self, pixels: f32) {
        self.row_height = (self.row_height + pixels).clamp(6.0, 24.0);
    }
}

/// One part of one song of one text.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    generation: u64,
    song: usize,
    part: usize,
    dialect: Dialect,
}

impl Place {
    fn on_screen(session: &Session) -> Self {
        let shown = session.shown();
        let generation = session.draft.generation();
        Self { generation, song: shown.index, part: shown.part, dialect: shown.song().dialect }
    }
}

/// The page, and what it shows.
#[derive(Default)]
pub struct Roll {
    zoom: Zoom,
    /// The tick at the left edge.
    left: f64,
    /// How many rows are above the top edge.
    rows_above: f64,
    /// What was last scrolled to.
    revealed: Option<Place>,
    follower: Follower,
    ruler: Ruler,
    gesture: Option<Gesture>,
}

impl Roll {
    /// Draws the page, and edits the song on screen.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, session: &mut Session) {
        let inner = theme::frame(ui, rect, "").expand2(vec2(0.0, 2.0));
        let (controls, rest) = inner.split_top_bottom_at_y(inner.top() + ROW + 3.0 * GAP);
        let (parts, rest) = rest.split_top_bottom_at_y(rest.top() + ROW + GAP);
        theme::within(ui, controls.shrink2(vec2(0.0, GAP)).translate(vec2(0.0, GAP)), |ui| {
            ui.horizontal(|ui| controls::controls(ui, &mut self.zoom, session))
        });
        theme::within(ui, parts, |ui| part_bar(ui, session));
        let title =
            Rect::from_min_size(rect.right_top() - vec2(TITLE_WIDTH + 2.0 * CELL.x, 0.0), vec2(TITLE_WIDTH, ROW));
        theme::within(ui, title, |ui| controls::title(ui, session));

        let (side, rest) = rest.split_left_right_at_x(rest.left() + SIDE_WIDTH);
        let (ruler, rest) = rest.split_top_bottom_at_y(rest.top() + ROW);
        let area = Rect::from_min_max(rest.min, rest.max - Vec2::splat(SCROLL_BAR));
        let response = theme::named(ui.interact(area, id(), Sense::click_and_drag()), Role::Canvas, "Piano roll");
        // A click on a player's own transport must not silence the keys. A DAW keeps the keyboard, for Space.
        let is_recording_alone = session.recorder.mode.is_some() && session.role == editor::Role::Player;
        if is_recording_alone && ui.memory(|memory| memory.focused().is_none()) {
            response.request_focus();
        }
        if session.naming.is_none() {
            take_the_keyboard(ui, rect, &response);
        }
        let axes = self.scroll(ui, &response, session);
        let intent = self.follow_pointer(ui, &response, &axes, session);

        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let pointed = pointer.map(|pointer| axes.sound_at(pointer.y));
        paint(ui, &axes, &intent, session);
        self.ruler.show(ui, ruler.with_max_x(area.right()), &axes, session);
        let beside = |lane: Rect| Rect::from_x_y_ranges(side.x_range(), lane.y_range()).with_max_x(side.right() - 2.0);
        margins::keyboard(ui, beside(axes.tones), &axes, pointed, session);
        margins::drums(ui, beside(axes.drums), &axes, pointed, session);
        name_the_note(ui, side.with_max_y(ruler.bottom()), pointed);
    }

    /// Follows the wheel, the scroll bars, a drag past an edge, and the music.
    fn scroll(&mut self, ui: &Ui, response: &Response, session: &Session) -> Axes {
        let area = response.rect;
        let shown = session.shown();
        let dialect = shown.song().dialect;
        let (tones, drums) = area.split_top_bottom_at_y(area.bottom() - DRUM_ROW_HEIGHT * dialect.drums().len() as f32);
        let mut pixels = Vec2::ZERO;
        if let Some(pointer) = response.hover_pos() {
            let under_pointer = self.axes(tones, drums, dialect).ticks_at(pointer.x);
            self.zoom.widen(ui.input(|input| input.zoom_delta()));
            self.left += under_pointer - self.axes(tones, drums, dialect).ticks_at(pointer.x);
            pixels = -ui.input(|input| input.smooth_scroll_delta);
        }
        if let Some(pointer) = response.interact_pointer_pos().filter(|&pointer| !area.contains(pointer)) {
            pixels += (pointer - area.clamp(pointer)) / 4.0;
            ui.ctx().request_repaint();
        }
        self.left += f64::from(pixels.x / self.zoom.tick_width);
        self.rows_above += f64::from(pixels.y / self.zoom.row_height);

        let width = f64::from(area.width() / self.zoom.tick_width);
        let rows = f64::from(tones.height() / self.zoom.row_height);
        let place = Place::on_screen(session);
        if let Some(before) = self.revealed {
            self.rows_above += ceiling(dialect) - ceiling(before.dialect);
        }
        if self.revealed.replace(place) != Some(place) && self.gesture.is_none() {
            self.reveal_part(rows, &shown);
        }
        // There is always room to go on past the end.
        let whole = (shown.lineup().length().as_f64() + width).max(8.0 * shown.bar_ticks());
        let across = Rect::from_min_size(area.left_bottom(), vec2(area.width(), SCROLL_BAR));
        scroll_bar(ui, across, "Scroll in time", &mut self.left, width, whole);
        let down = Rect::from_min_size(tones.right_top(), vec2(SCROLL_BAR, tones.height()));
        let all_rows = dialect.keys().len() as f64;
        scroll_bar(ui, down, "Scroll in pitch", &mut self.rows_above, rows, all_rows);
        self.left = self.left.max(0.0);
        self.rows_above = self.rows_above.min(all_rows - rows).max(0.0);
        // The page must not turn under a hand that is at work.
        if self.gesture.is_none() && !response.hovered() {
            self.follower.follow(&mut self.left, width, session);
        }
        self.axes(tones, drums, dialect)
    }

    /// Scrolls to the chosen part's tones, unless they are in view.
    fn reveal_part(&mut self, rows: f64, shown: &Shown) {
        let part = &shown.song().parts[shown.part];
        let usual = if part.is_called("bass") { (43, 57) } else { (60, 76) };
        let is_first_time = self.rows_above == 0.0;
        let range = shown.written(shown.part).key_range();
        let Some((lowest, highest)) = range.or(Some(usual).filter(|_| is_first_time || part.is_called("bass"))) else {
            return;
        };
        let ceiling = ceiling(shown.song().dialect);
        let top = ceiling - self.rows_above;
        if is_first_time || f64::from(highest) + 1.0 > top || f64::from(lowest) < top - rows {
            self.rows_above = (ceiling - f64::from(lowest).midpoint(highest.into()) - rows / 2.0).round();
        }
    }

    fn axes(&self, tones: Rect, drums: Rect, dialect: Dialect) -> Axes {
        let Zoom { tick_width, row_height } = self.zoom;
        let top_key = (ceiling(dialect) - self.rows_above) as f32;
        Axes { dialect, tones, drums, left: self.left, tick_width, top_key, row_height }
    }

    /// Returns what the gesture under way would do.
    fn follow_pointer(&mut self, ui: &Ui, response: &Response, axes: &Axes, session: &mut Session) -> Intent {
        let (pointer, modifiers) = ui.input(|input| (input.pointer.clone(), input.modifiers));
        let Some(point) = pointer.interact_pos() else {
            self.gesture = None;
            return Intent::Nothing;
        };
        // A click that closes a menu is meant for nothing else.
        if response.contains_pointer() && pointer.any_pressed() && !ui.ctx().any_popup_open() {
            session.composer.shows_merged = false;
            if pointer.primary_pressed() {
                self.gesture = Some(Gesture::begin(point, modifiers.shift, axes, session));
            } else if pointer.secondary_pressed() {
                self.gesture = Some(Gesture::erase(point, axes, session));
            }
        }
        let is_outdated = self.gesture.as_ref().is_some_and(|gesture| gesture.is_outdated(session));
        if is_outdated || ui.input(|input| input.key_pressed(Key::Escape)) {
            self.gesture = None;
        }
        let Some(mut gesture) = self.gesture.take() else {
            if response.hovered() {
                ui.ctx().set_cursor_icon(gesture::cursor_at(point, axes, session));
            }
            return Intent::Nothing;
        };
        response.request_focus();
        let intent = gesture.follow(point, axes, session);
        if pointer.any_down() {
            self.gesture = Some(gesture);
            return intent;
        }
        gesture.end(intent, session);
        // The user has just seen where it went.
        self.revealed = Some(Place::on_screen(session));
        Intent::Nothing
    }
}

/// A click anywhere on the page, its menus too, gives the roll the keyboard. A line around it shows that.
fn take_the_keyboard(ui: &Ui, page: Rect, roll: &Response) {
    let pointer = ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.any_released()));
    if pointer.is_some_and(|pointer| page.contains(pointer)) && !ui.ctx().text_edit_focused() {
        roll.request_focus();
    }
    if roll.has_focus() {
        let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(id(), arrows));
        ui.painter().rect_stroke(roll.rect, 0.0, Stroke::new(1.0, YELLOW), StrokeKind::Outside);
    }
}

fn paint(ui: &Ui, axes: &Axes, intent: &Intent, session: &Session) {
    let shown = session.shown();
    let area = axes.area();
    let painter = ui.painter().with_clip_rect(area.intersect(ui.clip_rect()));
    painting::grid(&painter, axes, &shown, Some(session.composer.snap.length().as_f64()));
    let cursor = axes.x(session.composer.cursor.as_f64()) + 0.5;
    painter.vline(cursor, area.y_range(), Stroke::new(1.0, YELLOW.gamma_multiply(0.5)));
    let mut plan = intent.plan(session);
    if let Intent::Select { notes, area } = intent {
        plan = Some(Plan::selecting(notes.clone()));
        painter.rect_stroke(*area, 0.0, Stroke::new(1.0, WHITE), StrokeKind::Inside);
    }
    painting::music(&painter, axes, session, plan.as_ref());
    if shown.song().notes.is_empty() && session.recorder.mode.is_none() {
        theme::text(&painter, Pos2::new(area.center().x, area.top() + 2.0 * CELL.y), Align2::CENTER_CENTER, HINT, GREY);
    }
}

fn name_the_note(ui: &Ui, corner: Rect, pointed: Option<Sound>) {
    let name = match pointed {
        Some(Sound::Tone(key)) => key_name(key),
        Some(Sound::Drum(drum)) => format!("Drum {}", drum.symbol()),
        Some(Sound::Rest) | None => return,
    };
    theme::text(ui.painter(), corner.center(), Align2::CENTER_CENTER, &name, YELLOW);
    theme::named(
        ui.interact(corner, Id::unique("pointed note"), Sense::hover()),
        Role::Label,
        &format!("Pointing at {name}"),
    );
}
