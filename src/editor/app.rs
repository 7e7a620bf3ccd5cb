use std::sync::Arc;

use egui::{Rect, ScrollArea, Ui, Vec2, vec2};
use nice_plug::context::gui::GuiContext;

use super::model::{Desktop, Session};
use super::panels::{self, Panels};
use super::theme::{self, BLACK, ROW};
use crate::state::{Shared, WindowSize};

const SIDEBAR_WIDTH: f32 = 240.0;
const SCOPE_WIDTH: f32 = 176.0;
const GAP: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Song,
    Settings,
    Notation,
}

/// The whole editor, apart from any window.
pub struct App {
    session: Session,
    panels: Panels,
    page: Page,
}

impl App {
    pub fn new(shared: Arc<Shared>, desktop: Arc<dyn Desktop>) -> Self {
        Self { session: Session::new(shared, desktop), panels: Panels::default(), page: Page::Song }
    }

    pub fn install_theme(context: &egui::Context) {
        theme::install(context);
    }

    pub fn open(&mut self, host: GuiContext) {
        self.session.open(host);
    }

    pub fn close(&mut self) {
        self.session.close();
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        self.session.update(ui.input(|input| input.time));
        let window = ui.ctx().content_rect();
        let size = WindowSize { width: window.width(), height: window.height(), zoom: ui.ctx().zoom_factor() };
        *self.session.shared.window.lock() = size.clamped();

        ui.painter().rect_filled(window, 0.0, BLACK);
        let smallest = vec2(WindowSize::SMALLEST.width, WindowSize::SMALLEST.height);
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            let (_, rect) = ui.allocate_space(ui.available_size().max(smallest).floor());
            self.lay_out(ui, rect);
        });
        panels::resize_corner(ui, window, smallest);

        if self.session.finish_frame(ui.input(|input| input.pointer.any_down())) {
            ui.ctx().request_repaint();
        }
    }

    fn lay_out(&mut self, ui: &mut Ui, all: Rect) {
        let (Self { session, panels, page }, inset) = (self, Vec2::splat(GAP));
        let (upper, lower) = all.split_top_bottom_at_y(all.bottom() - 136.0);
        let (main, sidebar) = upper.split_left_right_at_x(upper.right() - SIDEBAR_WIDTH);
        let (toolbar, rest) = main.shrink2(inset).split_top_bottom_at_y(main.top() + ROW + 2.0 * GAP);
        let (body, message) = rest.split_top_bottom_at_y(rest.bottom() - panels::message_height(session, rest.width()));
        let (pads, keys) = lower.shrink2(inset).split_top_bottom_at_y(lower.top() + 44.0);

        theme::within(ui, toolbar, |ui| panels::toolbar(ui, session));
        panels.sidebar.show(ui, sidebar, session);
        if session.buffer.wants_revealing() {
            *page = Page::Song;
        }
        match page {
            Page::Song => {
                let (text, views) =
                    body.split_top_bottom_at_y((body.bottom() - (body.height() * 0.36).min(260.0)).round());
                let (roll, scope) = views.split_left_right_at_x(views.right() - SCOPE_WIDTH);
                panels.text.show(ui, text, session);
                panels.roll.show(ui, roll, session);
                panels::scope(ui, scope, session);
            }
            Page::Settings => panels::settings(ui, body, session),
            Page::Notation => panels::notation(ui, body),
        }
        theme::within(ui, body.shrink2(vec2(16.0, 0.0)), |ui| {
            ui.horizontal(|ui| {
                for (tab, name) in [(Page::Song, "Song"), (Page::Settings, "Settings"), (Page::Notation, "Notation")] {
                    if ui.add(egui::Button::new(name).selected(*page == tab)).clicked() {
                        *page = tab;
                        ui.ctx().request_repaint();
                    }
                }
            })
        });
        theme::within(ui, message, |ui| panels::message(ui, session));
        panels::pads(ui, pads, session);
        panels::keyboard(ui, keys, session);
    }
}
