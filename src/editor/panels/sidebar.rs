//! ZZT's blue sidebar: the play button, what is happening, and the songs.

use std::sync::LazyLock;

use egui::{Align2, Button, Label, Rect, RichText, Role, ScrollArea, Sense, TextEdit, Ui, vec2};

use super::toolbar::button;
use crate::albums;
use crate::editor::model::Session;
use crate::editor::theme::{
    self, BLACK, BLUE, CELL, CYAN, GREEN, GREY, LIGHT_BLUE, LIGHT_CYAN, RED, ROW, WHITE, YELLOW,
};
use crate::engine::Event;
use crate::formats::{Opened, read_album};
use crate::music::Album;

const ZOOMS: [f32; 6] = [0.75, 1.0, 1.25, 1.5, 2.0, 3.0];

static BUILT_IN: LazyLock<[Album; 2]> =
    LazyLock::new(|| albums::ALL.map(|album| read_album(album.text).unwrap_or_default()));

#[derive(Default)]
pub struct Sidebar {
    /// The built-in album that is listed instead of the text's songs.
    browsing: Option<usize>,
    search: String,
    /// To notice when the text comes or goes, a file is opened, or the song changes.
    seen: Option<(bool, u64)>,
    shown_song: usize,
}

impl Sidebar {
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, session: &mut Session) {
        let seen = Some((session.buffer.text().is_empty(), session.openings));
        if std::mem::replace(&mut self.seen, seen) != seen {
            self.browsing = session.buffer.text().is_empty().then_some(0);
            self.search.clear();
        }
        ui.painter().rect_filled(rect, 0.0, BLUE);
        let inner = rect.shrink2(vec2(CELL.x, 4.0));
        let (upper, footer) = inner.split_top_bottom_at_y(inner.bottom() - ROW);
        theme::within(ui, upper.with_max_y(upper.bottom() - 4.0), |ui| {
            let (_, title) = ui.allocate_space(vec2(inner.width(), ROW));
            ui.painter().rect_filled(title.shrink2(vec2(6.0 * CELL.x, 0.0)), 0.0, GREY);
            theme::text(ui.painter(), title.center(), Align2::CENTER_CENTER, "ZZT Synth", BLACK);
            ui.add_space(2.0);
            ui.horizontal(|ui| transport(ui, session));
            let (_, status) = ui.allocate_space(vec2(inner.width(), 3.0 * CELL.y));
            theme::within(ui, status, |ui| ui.add(Label::new(RichText::new(session.status()).color(YELLOW)).wrap()));
            self.songs(ui, session);
        });
        theme::within(ui, footer, |ui| ui.horizontal(zoom));
    }

    fn songs(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.horizontal(|ui| {
            let built_in = albums::ALL.iter().enumerate().map(|(index, album)| (Some(index), album.name));
            for (shelf, name) in [(None, "This text")].into_iter().chain(built_in) {
                if ui.add(Button::new(name).selected(self.browsing == shelf)).clicked() {
                    self.browsing = shelf;
                }
            }
        });
        let search = TextEdit::singleline(&mut self.search).hint_text("Search the songs").desired_width(f32::INFINITY);
        theme::named(ui.add(search), Role::TextInput, "Search");

        let document = session.buffer.document.clone();
        let album = self.browsing.map_or(&document.album, |index| &BUILT_IN[index]);
        let wanted = self.search.trim().to_lowercase();
        let label = |index: usize| format!("{:>2} {}", index + 1, album.songs[index].title_or_untitled());
        let found = Vec::from_iter(
            (0..album.songs.len()).filter(|&index| wanted.is_empty() || label(index).to_lowercase().contains(&wanted)),
        );
        if found.is_empty() {
            ui.colored_label(GREY, "No title has that.");
        }

        let current = self.browsing.is_none().then(|| session.song_index());
        let moved_to = current.filter(|&song| std::mem::replace(&mut self.shown_song, song) != song);
        ui.spacing_mut().item_spacing.y = 0.0;
        // A world's titles are long, so then every song gets two lines.
        let columns = (ui.available_width() / CELL.x) as usize - 5;
        let has_long_title = album.songs.iter().any(|song| song.title.chars().count() > columns + 2);
        let height = if has_long_title { 2.0 * CELL.y + 4.0 } else { CELL.y + 2.0 };
        let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        area.show_rows(ui, height, found.len(), |ui, rows| {
            if let Some(row) = moved_to.and_then(|song| found.binary_search(&song).ok()) {
                let top = ui.cursor().min + vec2(0.0, (row as f32 - rows.start as f32) * height);
                ui.scroll_to_rect(Rect::from_min_size(top, vec2(CELL.x, height)), None);
            }
            for &index in &found[rows] {
                if song_row(ui, height, index + 1, album.songs[index].title_or_untitled(), current == Some(index)) {
                    self.pick(index, session);
                }
            }
        });
    }

    fn pick(&mut self, song: usize, session: &mut Session) {
        let other =
            self.browsing.take().map(|index| &albums::ALL[index]).filter(|album| album.text != session.buffer.text());
        if other.is_none_or(|album| session.load(album.name, &Opened { text: album.text.into(), ..Opened::default() }))
        {
            session.pick_song(song);
        }
    }
}

fn song_row(ui: &mut Ui, height: f32, number: usize, title: &str, is_current: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    let (fill, colour) = match (is_current, response.hovered()) {
        (true, _) => (CYAN, BLACK),
        (_, true) => (LIGHT_BLUE, WHITE),
        _ => (BLUE, LIGHT_CYAN),
    };
    ui.painter().rect_filled(rect, 0.0, fill);
    let label = format!("{number:>2} {title}");
    let lines = match title.split_once(" - ").filter(|_| height > 2.0 * CELL.y) {
        Some((board, object)) => [format!("{number:>2} {board}"), format!("   {object}")],
        None if height > 2.0 * CELL.y => wrap_once(&label, (rect.width() / CELL.x) as usize),
        None => [label.clone(), String::new()],
    };
    for (line, top) in lines.iter().zip([1.0, 1.0 + CELL.y]) {
        let words = theme::fit_middle(line, rect.width());
        theme::text(ui.painter(), rect.min + vec2(0.0, top), Align2::LEFT_TOP, &words, colour);
    }
    theme::named(response, Role::Button, label.trim()).on_hover_text(title).clicked()
}

fn wrap_once(label: &str, columns: usize) -> [String; 2] {
    match label.char_indices().nth(columns).and_then(|(end, _)| label[..end].rfind(' ')).filter(|&space| space > 3) {
        Some(space) => [label[..space].into(), format!("  {}", &label[space..])],
        None => [label.into(), String::new()],
    }
}

fn transport(ui: &mut Ui, session: &mut Session) {
    let has_notes = session.buffer.document.album.has_notes();
    let big = |name, fill| Button::new(name).fill(fill).min_size(vec2(12.0 * CELL.x, ROW));
    if session.is_auditioning() {
        if ui.add(big("■ Stop", RED)).clicked() {
            session.shared.send(Event::Stop);
        }
    } else if ui
        .add_enabled(has_notes, big("► Play", GREEN))
        .on_hover_text("Play the song, whatever the transport does")
        .clicked()
    {
        session.play(session.song_index(), 0.0);
    }
    if button(ui, has_notes, "From cursor", "Play from the note at the text's cursor (Ctrl+Enter)") {
        session.play_from_cursor();
    }
}

fn zoom(ui: &mut Ui) {
    let now = ui.ctx().zoom_factor();
    let (smaller, larger) = (ZOOMS.into_iter().rfind(|&zoom| zoom < now), ZOOMS.into_iter().find(|&zoom| zoom > now));
    ui.label(format!("Zoom {:>3.0}%", now * 100.0));
    for (name, help, zoom) in [("-", "Zoom out", smaller), ("+", "Zoom in", larger)] {
        if button(ui, zoom.is_some(), name, help) {
            ui.ctx().set_zoom_factor(zoom.unwrap_or(now));
        }
    }
}
