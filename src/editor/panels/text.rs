//! The song's text: scrolling it, and what the mouse does to it.

use egui::{
    Align2, CursorIcon, EventFilter, Id, PointerButton, Pos2, Rect, Response, Role, ScrollArea, Sense, Ui, Vec2, vec2,
};

use super::text_painting::{self, Grid};
use super::{actions, typing};
use crate::editor::model::{Buffer, CursorMove, Message, PasteInto, Session, TextPosition};
use crate::editor::theme::{self, CELL, DARK_GREY, GREY, LIGHT_RED, ROW, YELLOW, button};
use crate::engine::Shelf;
use crate::music::{Cue, Dialect, Fault, Span};

const WELCOME: [&str; 7] = [
    "Click a demo song on the right to hear it,",
    "draw your own on the Roll tab,",
    "or click here and type a tune, such as",
    "",
    "    #play icdefq.g",
    "",
    "and press Play. The Notation tab explains it.",
];
/// After an edit or a scroll, the view stays put for this long before it follows the music again.
const HANDS_OFF_SECONDS: f64 = 3.0;

/// The text, and what it has last scrolled to.
#[derive(Default)]
pub struct TextView {
    /// The time until which the view does not follow the music.
    hands_off_until: f64,
    /// How far the text was scrolled in the last frame.
    offset: Vec2,
    /// The song that was last scrolled to.
    revealed: Option<SongId>,
}

#[derive(Clone, Copy, PartialEq)]
struct SongId {
    shelf: Shelf,
    generation: u64,
    index: usize,
}

fn id() -> Id {
    Id::unique("song text")
}

fn has_focus(ui: &Ui) -> bool {
    ui.memory(|memory| memory.has_focus(id()))
}

fn take_focus(ui: &Ui) {
    ui.memory_mut(|memory| memory.request_focus(id()));
}

impl TextView {
    /// Draws the text, and edits it while it has the keyboard.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, session: &mut Session) {
        let inner = theme::frame(ui, rect, "");
        let rows = ((inner.height() - 4.0) / CELL.y).floor();
        let inner = Rect::from_min_size(inner.min + vec2(0.0, 4.0), vec2(inner.width(), rows * CELL.y));
        if has_focus(ui) {
            let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(id(), arrows));
            typing::handle(ui, session, rows as isize - 1);
        }

        let digits = session.buffer().lines.len().to_string().len().max(2);
        let (numbers, page) = inner.split_left_right_at_x(inner.left() + (digits + 1) as f32 * CELL.x);
        let shown = session.shown();
        let span_of = |cue: Cue| shown.song().notes[cue.note as usize].span();
        let sounding: Vec<Span> = shown.sounding().into_iter().map(span_of).collect();
        let mut area = ScrollArea::both().auto_shrink(false).min_scrolled_height(0.0);
        if let Some(offset) = self.offset_to_reveal(ui, page, shown.sounding_in(shown.part).map(span_of), session) {
            area = area.scroll_offset(self.scroll_to(ui, page, session.buffer().place_of(offset)));
        }
        let scrolled =
            theme::within(ui, page, |ui| area.show_viewport(ui, |ui, view| show_page(ui, view, &sounding, session)));
        let grid = scrolled.inner;
        self.offset = scrolled.inner_rect.min - grid.origin;

        let painter = ui.painter().with_clip_rect(numbers.intersect(ui.clip_rect()));
        text_painting::line_numbers(&painter, grid, numbers, session.buffer());
        length_caption(ui, rect, session);
        warnings_caption(ui, rect, session);
        // Only now, or the page would give it up again for the click that asked.
        if std::mem::take(&mut session.text_wants_focus) {
            take_focus(ui);
        }
    }

    /// What should be in view: the cursor if it has moved, or else its part's sounding note, or a song that is newly chosen.
    fn offset_to_reveal(
        &mut self,
        ui: &Ui,
        page: Rect,
        sounding: Option<Span>,
        session: &mut Session,
    ) -> Option<usize> {
        let index = session.shown().index;
        let song = SongId { shelf: session.playback.shelf(), generation: session.draft.generation(), index };
        let song_is_new = self.revealed.replace(song) != Some(song);
        let buffer = session.buffer_mut();
        let cursor_has_moved = std::mem::take(&mut buffer.wants_revealing);

        let time = ui.input(|input| input.time);
        let is_handled = ui.input(|input| input.smooth_scroll_delta != Vec2::ZERO || input.pointer.primary_down());
        if (cursor_has_moved && has_focus(ui)) || (is_handled && ui.rect_contains_pointer(page)) {
            self.hands_off_until = time + HANDS_OFF_SECONDS;
        }

        if cursor_has_moved {
            Some(buffer.cursor)
        } else if time < self.hands_off_until {
            None
        } else if let Some(note) = sounding {
            Some(note.start as usize)
        } else if song_is_new {
            Some(if index == 0 { 0 } else { buffer.start_of_song(index) })
        } else {
            None
        }
    }

    /// A step out of view scrolls a little. A leap puts its line near the top, with what follows below.
    fn scroll_to(&self, ui: &Ui, page: Rect, place: TextPosition) -> Vec2 {
        let cell = Grid { origin: Pos2::ZERO }.cell(place);
        let size = page.size() - vec2(ui.spacing().scroll.allocated_width(), CELL.y);
        let from_middle = (cell.center().y - self.offset.y - size.y / 2.0).abs();
        let is_leap = from_middle > size.y / 2.0 + 2.0 * CELL.y;
        let is_dragging = ui.input(|input| input.pointer.primary_down());

        let top = if is_leap && !is_dragging { cell.top() - 3.0 * CELL.y } else { self.offset.y };
        let left = if cell.right() < size.x { 0.0 } else { self.offset.x };
        let least = cell.max.to_vec2() - size;
        let most = cell.min.to_vec2();
        vec2(left, top).max(least).min(most).max(Vec2::ZERO)
    }
}

fn show_page(ui: &mut Ui, view: Rect, sounding: &[Span], session: &mut Session) -> Grid {
    let buffer = session.buffer_mut();
    let content = vec2((buffer.longest_line + 1) as f32, buffer.lines.len() as f32) * CELL;
    let (_, rect) = ui.allocate_space(content.max(view.size()));
    let grid = Grid { origin: rect.min.round() };
    let view = view.translate(rect.min.to_vec2());
    let response =
        theme::named(ui.interact(rect, id(), Sense::click_and_drag()), Role::MultilineTextInput, "Song text");
    point(ui, &response, grid, buffer);

    if buffer.text().is_empty() {
        for (line, words) in WELCOME.into_iter().enumerate() {
            theme::text(
                ui.painter(),
                grid.cell(TextPosition { line: line + 1, column: 2 }).min,
                Align2::LEFT_TOP,
                words,
                GREY,
            );
        }
    }
    text_painting::text(ui.painter(), grid, view, buffer, sounding);
    if response.has_focus() || !buffer.text().is_empty() {
        let cell = grid.cell(buffer.place_of(buffer.cursor));
        let colour = if response.has_focus() { YELLOW } else { DARK_GREY };
        ui.painter().rect_filled(cell.with_max_x(cell.left() + 2.0), 0.0, colour);
    }
    if let Some(pointer) = response.hover_pos()
        && let Some(warning) = text_painting::warning_at(buffer, grid.place(pointer))
    {
        response.clone().on_hover_text_at_pointer(warning.fault.to_string());
    }
    response.on_hover_cursor(CursorIcon::Text).context_menu(theme::boxed(|ui| context_menu(ui, session)));
    grid
}

/// What the mouse does to the selection.
fn point(ui: &Ui, response: &Response, grid: Grid, buffer: &mut Buffer) {
    let Some(position) = response.interact_pointer_pos() else { return };
    response.request_focus();
    let nearest_gap = buffer.offset_of(grid.place(position + vec2(CELL.x / 2.0, 0.0)));
    let is_pressed = ui.input(|input| input.pointer.primary_pressed());
    let shift_is_down = ui.input(|input| input.modifiers.shift);
    if response.double_clicked() {
        buffer.select(buffer.offset_after(CursorMove::LineStart)..buffer.offset_after(CursorMove::LineEnd));
    } else if is_pressed && !shift_is_down {
        buffer.move_cursor(nearest_gap);
    } else if is_pressed || response.dragged_by(PointerButton::Primary) {
        buffer.extend_selection(nearest_gap);
    }
}

fn context_menu(ui: &mut Ui, session: &mut Session) {
    let has_selection = !session.buffer().selection().is_empty();
    if button(ui, has_selection, "Cut", "Move the selection to the clipboard") {
        typing::cut(ui, session);
    }
    if button(ui, has_selection, "Copy selection", "Put the selection on the clipboard") {
        typing::copy(ui, session);
    }
    if button(ui, true, "Paste here", "Paste the clipboard at the cursor") {
        session.paste(PasteInto::Text);
    }
    if button(ui, true, "Select all", "So that Paste replaces the whole text") {
        session.buffer_mut().select_all();
    }
    theme::menu(ui, "Selected notes", |ui| actions::notes_menu(ui, session));
}

/// From a corner of the frame to the near end of its caption.
const CAPTION_INSET: Vec2 = vec2(2.0 * CELL.x, ROW / 2.0);

fn length_caption(ui: &mut Ui, frame: Rect, session: &Session) {
    let summary = session.shown().summary();
    let rect = theme::caption(ui, frame.max - CAPTION_INSET, Align2::RIGHT_CENTER, &summary, YELLOW);
    theme::named(ui.interact(rect, Id::unique("length"), Sense::hover()), Role::Label, &summary);
}

/// A count of the warnings, which leads to each in turn.
fn warnings_caption(ui: &mut Ui, frame: Rect, session: &mut Session) {
    let buffer = session.buffer_mut();
    let Some(first) = buffer.warnings.first() else { return };
    let is_ahead = |start: u32| start as usize > buffer.selection().start;
    let next = *buffer.warnings.iter().find(|warning| is_ahead(warning.span.start)).unwrap_or(first);

    let count = match buffer.warnings.len() {
        1 => "1 warning".to_owned(),
        count => format!("{count} warnings"),
    };
    let at = frame.left_bottom() + vec2(CAPTION_INSET.x, -CAPTION_INSET.y);
    let rect = theme::caption(ui, at, Align2::LEFT_CENTER, &count, LIGHT_RED);
    let response = theme::named(ui.interact(rect, Id::unique("warnings"), Sense::click()), Role::Button, &count);
    if response.on_hover_text("Go to the next warning").clicked() {
        buffer.select(next.span.range());
        let line = buffer.place_of(next.span.start as usize).line + 1;
        session.message = Some(Message::warning(format!("Line {line}: {}.", next.fault)));
    }

    if session.buffer().warnings.iter().any(|warning| warning.fault == Fault::WeaveSymbol) {
        let offer = Rect::from_min_size(rect.right_center() + vec2(CELL.x, -ROW / 2.0), vec2(20.0 * CELL.x, ROW));
        if theme::within(ui, offer, |ui| button(ui, true, "Switch to Weave", "So that y and Ü are read")) {
            session.set_dialect(Dialect::Weave);
            take_focus(ui);
        }
    }
}
