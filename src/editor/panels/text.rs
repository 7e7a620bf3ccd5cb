//! The song's text. egui's own text box lays out every line, so this draws only those in view.

use std::ops::Range;

use egui::{
    Align2, Color32, CursorIcon, EventFilter, Id, Painter, Pos2, Rect, Response, Role, ScrollArea, Sense, Ui, Vec2,
    vec2,
};

use super::colouring::{self, Colouring};
use super::toolbar::button;
use super::typing;
use crate::editor::model::{Buffer, Motion, Session};
use crate::editor::theme::{self, BLACK, BLUE, CELL, DARK_GREY, GREY, LIGHT_RED, ROW, YELLOW};
use crate::music::{Span, Warning};

const WELCOME: [&str; 6] = [
    "Click a demo song on the right to hear it,",
    "or click here and type a tune, such as",
    "",
    "    #play icdefq.g",
    "",
    "and press Play. The Notation tab explains it.",
];
/// After an edit or a scroll, the view stays put for this long before it follows the music again.
const HANDS_OFF_SECONDS: f64 = 3.0;

#[derive(Default)]
pub struct TextView {
    follow_after: f64,
    /// How far the text was scrolled in the last frame.
    offset: Vec2,
}

/// Where the characters are on the screen.
#[derive(Clone, Copy)]
struct Grid {
    origin: Pos2,
}

impl Grid {
    fn cell(self, (line, column): (usize, usize)) -> Rect {
        Rect::from_min_size(self.origin + vec2(column as f32, line as f32) * CELL, CELL)
    }

    fn place(self, position: Pos2) -> (usize, usize) {
        let cells = (position - self.origin) / CELL;
        (cells.y as usize, cells.x as usize)
    }
}

impl TextView {
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, session: &mut Session) {
        let id = Id::unique("song text");
        let inner = theme::frame(ui, rect, "");
        let rows = ((inner.height() - 4.0) / CELL.y).floor();
        let inner = Rect::from_min_size(inner.min + vec2(0.0, 4.0), vec2(inner.width(), rows * CELL.y));
        if ui.memory(|memory| memory.has_focus(id)) {
            let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(id, arrows));
            typing::handle(ui, session, rows as isize - 1);
        }
        let gutter = (session.buffer.lines.len().to_string().len().max(2) + 1) as f32 * CELL.x;
        let (numbers, page) = inner.split_left_right_at_x(inner.left() + gutter);
        let sounding =
            session.sounding().and_then(|cue| session.song().notes.get(cue.note as usize)).map(|note| note.span);
        let mut area = ScrollArea::both().auto_shrink(false).min_scrolled_height(0.0);
        if let Some(offset) = self.scroll(ui, id, page, sounding, &mut session.buffer) {
            area = area.scroll_offset(offset);
        }
        let shown =
            theme::within(ui, page, |ui| area.show_viewport(ui, |ui, view| show_page(ui, id, view, sounding, session)));
        let grid = shown.inner;
        self.offset = shown.inner_rect.min - grid.origin;

        let painter = ui.painter().with_clip_rect(numbers.intersect(ui.clip_rect()));
        let cursor_line = session.buffer.place_of(session.buffer.cursor).0;
        for line in visible_lines(grid, numbers, &session.buffer) {
            let at = Pos2::new(numbers.right() - CELL.x, grid.cell((line, 0)).top());
            theme::text(
                &painter,
                at,
                Align2::RIGHT_TOP,
                &(line + 1).to_string(),
                if line == cursor_line { GREY } else { DARK_GREY },
            );
        }
        captions(ui, rect, session);
    }

    /// Where to scroll to, to bring the cursor or else the sounding note into view.
    fn scroll(&mut self, ui: &Ui, id: Id, page: Rect, sounding: Option<Span>, buffer: &mut Buffer) -> Option<Vec2> {
        let (time, scrolled, dragging) =
            ui.input(|input| (input.time, input.smooth_scroll_delta != Vec2::ZERO, input.pointer.primary_down()));
        let reveal = buffer.take_reveal();
        // The window's clock starts again at each opening.
        self.follow_after = self.follow_after.min(time + HANDS_OFF_SECONDS);
        if reveal && ui.memory(|memory| memory.has_focus(id))
            || (scrolled || dragging) && ui.rect_contains_pointer(page)
        {
            self.follow_after = time + HANDS_OFF_SECONDS;
        }
        let followed = sounding.filter(|_| self.follow_after <= time).map(|span| span.start as usize);
        let cell = Grid { origin: Pos2::ZERO }.cell(buffer.place_of(reveal.then_some(buffer.cursor).or(followed)?));

        // A step out of view scrolls a little. A leap puts its line near the top, with what follows below.
        let size = page.size() - vec2(ui.spacing().scroll.allocated_width(), CELL.y);
        let is_leap = (cell.center().y - self.offset.y - size.y / 2.0).abs() > size.y / 2.0 + 2.0 * CELL.y;
        let top = if is_leap && !dragging { cell.top() - 3.0 * CELL.y } else { self.offset.y };
        let from = vec2(if cell.right() < size.x { 0.0 } else { self.offset.x }, top);
        Some(from.max(cell.max.to_vec2() - size).min(cell.min.to_vec2()).max(Vec2::ZERO))
    }
}

fn show_page(ui: &mut Ui, id: Id, view: Rect, sounding: Option<Span>, session: &mut Session) -> Grid {
    let content = vec2((session.buffer.longest_line + 1) as f32, session.buffer.lines.len() as f32) * CELL;
    let (_, rect) = ui.allocate_space(content.max(view.size()));
    let (grid, view) = (Grid { origin: rect.min.round() }, view.translate(rect.min.to_vec2()));
    let response = theme::named(ui.interact(rect, id, Sense::click_and_drag()), Role::MultilineTextInput, "Song text");
    point(ui, &response, grid, session);

    let buffer = &session.buffer;
    if buffer.text().is_empty() {
        for (line, words) in WELCOME.into_iter().enumerate() {
            theme::text(ui.painter(), grid.cell((line + 1, 2)).min, Align2::LEFT_TOP, words, GREY);
        }
    }
    paint(ui.painter(), grid, view, buffer, sounding);
    if response.has_focus() || !buffer.text().is_empty() {
        let cell = grid.cell(buffer.place_of(buffer.cursor));
        ui.painter().rect_filled(
            cell.with_max_x(cell.left() + 2.0),
            0.0,
            if response.has_focus() { YELLOW } else { DARK_GREY },
        );
    }
    let hovered = response.hover_pos().map(|position| grid.place(position));
    if let Some(warning) = hovered.and_then(|(line, column)| warning_at(buffer, buffer.offset_of(line, column))) {
        response.clone().on_hover_text_at_pointer(warning.fault.to_string());
    }
    response.on_hover_cursor(CursorIcon::Text).context_menu(|ui| context_menu(ui, session));
    grid
}

/// What the mouse does to the selection.
fn point(ui: &Ui, response: &Response, grid: Grid, session: &mut Session) {
    let Some(position) = response.interact_pointer_pos() else { return };
    response.request_focus();
    let buffer = &mut session.buffer;
    let (line, column) = grid.place(position + vec2(CELL.x / 2.0, 0.0));
    let (pressed, shift) = ui.input(|input| (input.pointer.primary_pressed(), input.modifiers.shift));
    if response.double_clicked() {
        buffer.select(buffer.after(Motion::LineStart)..buffer.after(Motion::LineEnd));
    } else if pressed || response.dragged_by(egui::PointerButton::Primary) {
        buffer.place_cursor(buffer.offset_of(line, column), shift || !pressed);
    }
}

fn context_menu(ui: &mut Ui, session: &mut Session) {
    if button(ui, !session.buffer.selection().is_empty(), "Cut", "Move the selection to the clipboard") {
        typing::cut(ui, session);
    }
    if button(ui, true, "Select all", "So that Paste replaces the whole text") {
        typing::select_all(session);
    }
    if button(ui, true, "Paste here", "Paste the clipboard at the cursor") {
        session.paste();
    }
}

fn visible_lines(grid: Grid, view: Rect, buffer: &Buffer) -> Range<usize> {
    let count = buffer.lines.len();
    grid.place(view.min).0.min(count - 1)..(grid.place(view.max).0 + 1).min(count)
}

/// The narrowest warning that covers an offset. Only one that starts on its line can.
fn warning_at(buffer: &Buffer, offset: usize) -> Option<&Warning> {
    let line = buffer.lines[buffer.place_of(offset).0];
    warnings_on(buffer, line).iter().rfind(|warning| warning.span.range().contains(&offset))
}

fn warnings_on(buffer: &Buffer, line: Span) -> &[Warning] {
    let from = |offset| buffer.warnings.partition_point(|warning| warning.span.start < offset);
    &buffer.warnings[from(line.start)..from(line.end)]
}

fn paint(painter: &Painter, grid: Grid, view: Rect, buffer: &Buffer, sounding: Option<Span>) {
    let (lines, text, selection) = (visible_lines(grid, view, buffer), buffer.text(), buffer.selection());
    let part =
        Span { start: buffer.lines[lines.start].start, end: buffer.lines[lines.end.max(lines.start + 1) - 1].end };
    let phrases = colouring::phrases_within(&buffer.document.album, part);
    let first_column = grid.place(view.min).1;
    for line in lines {
        let span = buffer.lines[line];
        let shown = buffer.offset_of(line, first_column)..buffer.offset_of(line, grid.place(view.max).1 + 1);
        // The cells of the part of a range that is in view on this line.
        let cells = |range: Range<usize>| {
            let [start, end] = [range.start, range.end]
                .map(|offset| text[shown.start..offset.clamp(shown.start, shown.end)].chars().count());
            (start < end)
                .then(|| grid.cell((line, first_column + start)).union(grid.cell((line, first_column + end - 1))))
        };
        let sounding = sounding.unwrap_or_default().range();
        for (range, colour) in [(selection.clone(), BLUE), (sounding.clone(), YELLOW)] {
            cells(range).map(|cells| painter.rect_filled(cells, 0.0, colour));
        }
        let in_view =
            |warning: &&Warning| warning.span.end as usize > shown.start && (warning.span.start as usize) < shown.end;
        for cells in warnings_on(buffer, span).iter().filter(in_view).filter_map(|warning| cells(warning.span.range()))
        {
            painter.rect_filled(cells.with_min_y(cells.bottom() - 2.0), 0.0, LIGHT_RED);
        }

        let colouring = Colouring::of_line(span, text, &phrases);
        let characters = text[shown.clone()].char_indices().map(|(at, character)| {
            let offset = shown.start + at;
            (character, if sounding.contains(&offset) { BLACK } else { colouring.of(offset, character) })
        });
        paint_cells(painter, grid.cell((line, first_column)).min, characters);
    }
}

/// One character to a cell, so that one from another font cannot push the rest out of line.
pub fn paint_cells(painter: &Painter, mut at: Pos2, characters: impl Iterator<Item = (char, Color32)>) {
    for (character, colour) in characters {
        if !character.is_whitespace() && !character.is_control() {
            theme::text(painter, at, Align2::LEFT_TOP, character.encode_utf8(&mut [0; 4]), colour);
        }
        at.x += CELL.x;
    }
}

/// The song's length, and a count of warnings that leads to each in turn.
fn captions(ui: &mut Ui, frame: Rect, session: &mut Session) {
    let (inset, summary) = (vec2(2.0 * CELL.x, ROW / 2.0), session.summary());
    let length = theme::caption(ui, frame.max - inset, Align2::RIGHT_CENTER, &summary, YELLOW);
    theme::named(ui.interact(length, Id::unique("length"), Sense::hover()), Role::Label, &summary);

    let buffer = &session.buffer;
    let next = buffer.warnings.iter().find(|warning| warning.span.start as usize > buffer.selection().start);
    let Some(&next) = next.or(buffer.warnings.first()) else { return };
    let count = format!("{} warning{}", buffer.warnings.len(), if buffer.warnings.len() == 1 { "" } else { "s" });
    let rect =
        theme::caption(ui, frame.left_bottom() + vec2(inset.x, -inset.y), Align2::LEFT_CENTER, &count, LIGHT_RED);
    let response = theme::named(ui.interact(rect, Id::unique("warnings"), Sense::click()), Role::Button, &count);
    if response.on_hover_text("Go to the next warning").clicked() {
        session.buffer.select(next.span.range());
        session.fail(format!("Line {}: {}.", session.buffer.place_of(next.span.start as usize).0 + 1, next.fault));
    }
}
