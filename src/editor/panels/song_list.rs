//! The songs of the user's text, or of a built-in album, with a search.

use egui::{Align2, Button, Rect, Role, ScrollArea, Sense, TextEdit, Ui, vec2};

use super::play_buttons;
use crate::albums;
use crate::editor::model::{Naming, Origin, Session, Shown, built_in_document};
use crate::editor::theme::{self, BLACK, BLUE, CELL, CYAN, GREY, LIGHT_BLUE, LIGHT_CYAN, WHITE, button};

const ONE_LINE: f32 = CELL.y + 2.0;
const TWO_LINES: f32 = 2.0 * CELL.y + 4.0;

/// The album that is being browsed, and the search in it.
#[derive(Default)]
pub struct SongList {
    /// The built-in album that is listed instead of the text's songs.
    browsing: Option<usize>,
    search: String,
    /// The text in the last frame, to notice when another takes its place.
    seen: Option<SeenText>,
    /// The song that was last scrolled to.
    revealed: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
struct SeenText {
    generation: u64,
    is_empty: bool,
}

impl SongList {
    /// Draws the tabs, the search field and the songs.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        self.follow_text(session);
        ui.horizontal(|ui| self.tabs(ui, session));
        let search = TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(f32::INFINITY);
        ui.horizontal(|ui| {
            play_buttons::all(ui, session);
            ui.add_enabled_ui(self.browsing.is_none() || session.draft.buffer.text().is_empty(), |ui| {
                theme::menu(ui, "Songs", |ui| songs_menu(ui, session));
            });
            theme::named(ui.add(search), Role::TextInput, "Search");
        });

        let document = match self.browsing {
            Some(album) => built_in_document(album).clone(),
            None => session.draft.buffer.document.clone(),
        };
        let is_on_screen = match session.playback.preview.as_ref().map(|preview| &preview.origin) {
            Some(Origin::BuiltIn(album)) => self.browsing == Some(*album),
            Some(Origin::Midi(_)) => false,
            None => self.browsing.is_none(),
        };
        let current = if is_on_screen { Some(session.shown().index) } else { None };
        if let Some(song) = self.rows(ui, &Shown { document, ..session.shown() }, current) {
            match self.browsing {
                Some(album) => session.listen(album, song),
                None => session.pick_song(song),
            }
        }
    }

    /// A new text lists its own songs. With no text, the demos are offered.
    fn follow_text(&mut self, session: &Session) {
        let text =
            SeenText { generation: session.draft.generation(), is_empty: session.draft.buffer.text().is_empty() };
        if self.seen != Some(text) {
            self.seen = Some(text);
            self.browsing = if text.is_empty { Some(0) } else { None };
            self.search.clear();
        }
    }

    fn tabs(&mut self, ui: &mut Ui, session: &mut Session) {
        if ui.add(Button::new("My text").selected(self.browsing.is_none())).clicked() {
            self.browsing = None;
            session.playback.close_preview();
        }
        for (index, album) in albums::ALL.iter().enumerate() {
            if ui.add(Button::new(album.name).selected(self.browsing == Some(index))).clicked() {
                self.browsing = Some(index);
            }
        }
    }

    /// Lists the songs that the search finds. Returns the one that was clicked.
    fn rows(&mut self, ui: &mut Ui, listed: &Shown, current: Option<usize>) -> Option<usize> {
        let album = &listed.document.album;
        let wanted = self.search.trim().to_lowercase();
        let title = |index: usize| album.songs[index].title_or_untitled();
        let is_found =
            |&index: &usize| wanted.is_empty() || label(index, title(index)).to_lowercase().contains(&wanted);
        let found: Vec<usize> = (0..album.songs.len()).filter(is_found).collect();
        if found.is_empty() {
            ui.colored_label(GREY, "No title has that.");
        }

        let moved_to = if current == self.revealed { None } else { current };
        self.revealed = current;
        // A world's titles are long, so then every song gets two lines.
        let columns = (ui.available_width() / CELL.x) as usize - "99 ".len();
        let has_long_title = album.songs.iter().any(|song| song.title.chars().count() > columns);
        let height = if has_long_title { TWO_LINES } else { ONE_LINE };

        let mut clicked = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        area.show_rows(ui, height, found.len(), |ui, rows| {
            if let Some(row) = moved_to.and_then(|song| found.binary_search(&song).ok()) {
                let top = ui.cursor().min + vec2(0.0, (row as f32 - rows.start as f32) * height);
                ui.scroll_to_rect(Rect::from_min_size(top, vec2(CELL.x, height)), None);
            }
            for &index in &found[rows] {
                if row(ui, height, index, title(index), &length_of(index, listed), current == Some(index)) {
                    clicked = Some(index);
                }
            }
        });
        clicked
    }
}

fn songs_menu(ui: &mut Ui, session: &mut Session) {
    if button(ui, true, "Add a song", "Add an empty song to your text") {
        session.add_song();
    }
    let shown = session.shown();
    let (song, count) = (shown.index, shown.document.album.songs.len());
    ui.add_enabled_ui(session.playback.preview.is_none(), |ui| {
        if button(ui, true, "Rename this song", "Give it a title") {
            session.naming = Some(Naming::Song(shown.song().title.clone()));
        }
        if button(ui, song > 0, "Move it up", "Swap it with the song before it") {
            session.move_song(song, song - 1);
        }
        if button(ui, song + 1 < count, "Move it down", "Swap it with the song after it") {
            session.move_song(song, song + 1);
        }
        if button(ui, count > 1, "Remove this song", "Undo brings it back") {
            session.remove_song(song);
        }
    });
}

/// As it would be heard, such as `1:05`.
fn length_of(index: usize, listed: &Shown) -> String {
    let seconds = Shown { index, ..listed.clone() }.seconds();
    // A short effect is not nothing.
    let seconds = if seconds < 1.0 { seconds.ceil() } else { seconds.round() } as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

fn label(index: usize, title: &str) -> String {
    format!("{:>2} {title}", index + 1)
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, height: f32, index: usize, title: &str, length: &str, is_current: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    let (fill, colour) = if is_current {
        (CYAN, BLACK)
    } else if response.hovered() {
        (LIGHT_BLUE, WHITE)
    } else {
        (BLUE, LIGHT_CYAN)
    };
    ui.painter().rect_filled(rect, 0.0, fill);

    theme::text(
        ui.painter(),
        rect.right_top() + vec2(0.0, 1.0),
        Align2::RIGHT_TOP,
        length,
        if is_current { BLACK } else { GREY },
    );
    let rect = rect.with_max_x(rect.right() - (length.len() + 1) as f32 * CELL.x);

    let whole = label(index, title);
    let lines = if height == ONE_LINE {
        [whole.clone(), String::new()]
    } else if let Some((board, object)) = title.split_once(" - ") {
        [label(index, board), format!("   {object}")]
    } else {
        wrap_once(&whole, (rect.width() / CELL.x) as usize)
    };
    for (line, top) in lines.iter().zip([1.0, 1.0 + CELL.y]) {
        let words = theme::fit_middle(line, rect.width());
        theme::text(ui.painter(), rect.min + vec2(0.0, top), Align2::LEFT_TOP, &words, colour);
    }
    theme::named(response, Role::Button, whole.trim()).on_hover_text(format!("{title}, {length}")).clicked()
}

/// Breaks a label at the last space that fits, but not at the one after its number.
fn wrap_once(label: &str, columns: usize) -> [String; 2] {
    let last_space = label.char_indices().nth(columns).and_then(|(end, _)| label[..end].rfind(' '));
    match last_space {
        Some(space) if space > 3 => [label[..space].into(), format!("  {}", &label[space..])],
        _ => [label.into(), String::new()],
    }
}
