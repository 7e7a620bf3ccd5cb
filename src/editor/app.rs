//! The whole editor: a frame's steps, and where each panel goes.

use std::sync::Arc;
use std::time::Duration;

use egui::{Button, Popup, Rect, ScrollArea, Ui, vec2};

use super::model::{Message, PasteInto, Session};
use super::panels::{self, Panels};
use super::theme::{self, BLACK, CELL, ROW};
use super::{Host, Role, Source};
use crate::project::WindowSize;

const SIDEBAR_WIDTH: f32 = 240.0;
const SCOPE_WIDTH: f32 = 176.0;
const DIALECT_WIDTH: f32 = 12.0 * CELL.x;
const PADS_HEIGHT: f32 = 44.0;
const KEYBOARD_HEIGHT: f32 = 92.0;
/// The overview takes this share of the Song page, up to its greatest height.
const OVERVIEW_SHARE: f32 = 0.36;
const MAX_OVERVIEW_HEIGHT: f32 = 260.0;
const GAP: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Song,
    Roll,
    Sound,
    Macros,
    Settings,
    Notation,
    Shortcuts,
}

impl Page {
    const ALL: [(Self, &str); 7] = [
        (Self::Song, "Song"),
        (Self::Roll, "Roll"),
        (Self::Sound, "Sound"),
        (Self::Macros, "Macros"),
        (Self::Settings, "Settings"),
        (Self::Notation, "Notation"),
        (Self::Shortcuts, "Shortcuts"),
    ];
}

/// The whole editor, apart from any window.
pub struct App {
    session: Session,
    panels: Panels,
    page: Page,
    was_importing: bool,
}

impl App {
    /// An editor with no window open yet.
    pub fn new(host: Arc<dyn Host>, role: Role) -> Self {
        Self { session: Session::new(host, role), panels: Panels::default(), page: Page::Song, was_importing: false }
    }

    /// Gives a new window the editor's font and colours.
    pub fn install_theme(context: &egui::Context) {
        theme::install(context);
    }

    /// Call this as a window opens.
    pub fn open(&mut self) {
        self.panels = Panels::default();
        self.session.presets.refresh();
        self.session.host.remote().watch();
    }

    /// Call this when the window is hidden. What it was playing stops.
    pub fn hide(&mut self) {
        self.session.leave();
    }

    /// Call this as a window closes.
    pub fn close(&mut self) {
        self.session.leave();
        self.session.host.remote().unwatch();
    }

    /// Opens a file as the Open button would, without its dialog.
    pub fn open_file(&mut self, source: Source) {
        self.session.open_file(source);
    }

    /// Shows a message of the host's, where the editor shows its own.
    pub fn say(&mut self, message: Message) {
        self.session.message = Some(message);
    }

    /// Draws a frame that fills the window, and acts on its input.
    pub fn ui(&mut self, ui: &mut Ui) {
        self.frame(ui, ui.ctx().content_rect());
    }

    /// Like [`Self::ui`], for a host that keeps the top of the window for itself.
    pub fn ui_within(&mut self, ui: &mut Ui, rect: Rect) {
        theme::within(ui, rect, |ui| self.frame(ui, rect));
    }

    fn frame(&mut self, ui: &mut Ui, window: Rect) {
        let time = ui.input(|input| input.time);
        let button_is_in_use = ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
        self.session.hold_song(button_is_in_use || Popup::is_any_open(ui.ctx()));
        self.session.update(time);
        theme::fit_to_scale(ui.ctx());
        let size = WindowSize { width: window.width(), height: window.height(), zoom: ui.ctx().zoom_factor() };
        self.session.host.project().set_window(size);

        ui.painter().rect_filled(window, 0.0, BLACK);
        let smallest = vec2(WindowSize::SMALLEST.width, WindowSize::SMALLEST.height);
        // Left to itself, each scroll bar would take the room that makes the other one needed.
        let is_cramped = window.width() + 1.0 < smallest.x || window.height() + 1.0 < smallest.y;
        ScrollArea::new([is_cramped; 2]).auto_shrink(false).show(ui, |ui| {
            let (_, rect) = ui.allocate_space(ui.available_size().max(smallest).floor());
            self.lay_out(ui, rect);
        });
        if self.session.host.can_resize() {
            panels::resize_corner(ui, window, smallest);
        }
        // After the text, so that Save has what was typed in the same frame.
        panels::shortcuts(ui, &mut self.session);

        if !ui.input(|input| input.pointer.any_down()) {
            self.session.parameters.end_gesture();
        }
        let until_check = self.session.draft.buffer.check_when_idle(time);
        if let Some(delay) = self.until_next_frame().into_iter().chain(until_check).min() {
            ui.ctx().request_repaint_after(delay);
        }
    }

    /// How soon the editor itself needs another frame. The engine asks for its own.
    fn until_next_frame(&self) -> Option<Duration> {
        if self.session.buffer().wants_revealing && self.page != Page::Roll {
            return Some(Duration::ZERO);
        }
        let keys = &self.session.keys;
        // A song that is playing brings frames enough.
        let for_a_pad = keys.until_a_pad_darkens().filter(|_| self.session.shown().playhead_ticks().is_none());
        for_a_pad.into_iter().chain(keys.until_touch_ends()).min()
    }

    fn lay_out(&mut self, ui: &mut Ui, all: Rect) {
        let (toolbar, rest) = all.split_top_bottom_at_y(all.top() + ROW + 2.0 * GAP);
        let paste_into = if self.page == Page::Roll { PasteInto::Roll } else { PasteInto::Text };
        theme::within(ui, toolbar.shrink(GAP), |ui| {
            panels::toolbar(ui, paste_into, &mut self.panels, &mut self.session);
        });
        self.turn_to_what_has_changed();

        // The roll has keys and pads of its own, and takes the whole window.
        let main = if self.page == Page::Roll {
            self.session.keys.set_latching(false);
            rest
        } else {
            self.surroundings(ui, rest)
        };
        let main = main.shrink2(vec2(GAP, 0.0));
        let strip_height = panels::strip_height(&self.session, main.width() - DIALECT_WIDTH);
        let (page, strip) = main.split_top_bottom_at_y(main.bottom() - strip_height);
        let (strip, dialect) = strip.split_left_right_at_x(strip.right() - DIALECT_WIDTH);
        match self.page {
            Page::Song => self.song_page(ui, page),
            Page::Roll => self.panels.roll.show(ui, page, &mut self.session),
            Page::Sound => panels::sound(ui, page, &mut self.session),
            Page::Macros => panels::macros(ui, page, &mut self.session),
            Page::Settings => panels::settings(ui, page, &mut self.session),
            Page::Notation => panels::notation(ui, page, self.session.shown().song().dialect),
            Page::Shortcuts => panels::shortcuts_page(ui, page),
        }
        theme::within(ui, page.shrink2(vec2(2.0 * CELL.x, 0.0)), |ui| ui.horizontal(|ui| self.tabs(ui)));
        theme::within(ui, strip, |ui| panels::strip(ui, &mut self.session));
        theme::within(ui, dialect, |ui| panels::dialect_menu(ui, &mut self.session));
    }

    /// A new text, or a MIDI file's tracks, must not stay behind another page.
    fn turn_to_what_has_changed(&mut self) {
        let is_importing = self.session.playback.midi_import().is_some();
        let is_out_of_sight = !matches!(self.page, Page::Song | Page::Roll) && self.session.buffer().wants_revealing;
        if is_out_of_sight || (is_importing && !self.was_importing) {
            self.page = Page::Song;
        }
        self.was_importing = is_importing;
    }

    /// Draws the sidebar, the pads and the keyboard, and returns the room that they leave.
    fn surroundings(&mut self, ui: &mut Ui, rect: Rect) -> Rect {
        let (middle, bottom) = rect.split_top_bottom_at_y(rect.bottom() - PADS_HEIGHT - KEYBOARD_HEIGHT);
        let (main, sidebar) = middle.split_left_right_at_x(middle.right() - SIDEBAR_WIDTH);
        let (pads, keyboard) = bottom.shrink(GAP).split_top_bottom_at_y(bottom.top() + PADS_HEIGHT);
        panels::sidebar(ui, sidebar, &mut self.panels.songs, &mut self.session);
        panels::pads(ui, pads, &mut self.session);
        panels::keyboard(ui, keyboard, &mut self.session);
        main
    }

    fn song_page(&mut self, ui: &mut Ui, page: Rect) {
        let overview_height = (page.height() * OVERVIEW_SHARE).min(MAX_OVERVIEW_HEIGHT);
        let (text, views) = page.split_top_bottom_at_y((page.bottom() - overview_height).round());
        let bar_height = if self.session.shown().song().is_in_parts() { ROW + GAP } else { 0.0 };
        let (text, part_bar) = text.split_top_bottom_at_y(text.bottom() - bar_height);
        let (overview, scope) = views.split_left_right_at_x(views.right() - SCOPE_WIDTH);
        match self.session.playback.midi_import().cloned() {
            Some(import) => {
                panels::midi_import(ui, text, &import, &mut self.session);
                self.session.buffer_mut().wants_revealing = false;
            }
            None => self.panels.text.show(ui, text, &mut self.session),
        }
        self.session.follow_text();
        if bar_height > 0.0 {
            theme::within(ui, part_bar, |ui| panels::part_bar(ui, &mut self.session));
        }
        if self.panels.overview.show(ui, overview, &mut self.session) {
            self.page = Page::Roll;
        }
        panels::scope(ui, scope, &self.session);
    }

    fn tabs(&mut self, ui: &mut Ui) {
        for (page, name) in Page::ALL {
            if ui.add(Button::new(name).selected(self.page == page)).clicked() {
                self.page = page;
                // Only what happens from now on is a reason to turn back.
                self.session.buffer_mut().wants_revealing &= page == Page::Song;
            }
        }
    }
}
