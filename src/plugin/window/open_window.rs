//! An open window, as its own thread draws it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use egui::{Vec2, ViewportCommand, vec2};
use nice_plug::context::gui::GuiContext;
use nice_plug::editor::dpi::LogicalSize;
use nice_plug_egui::baseview::{self, HandlerError};
use nice_plug_egui::{Frame, NiceEguiApp};

use super::Lasting;
use super::keyboard::Keyboard;
use super::resizing::Requests;
use crate::editor::{App, Role};
use crate::project::WindowSize;
use crate::system::renderer_of;

/// Lives as long as the window does. nice-plug never calls `editor_closed`, so its drop stands in.
pub struct OpenWindow {
    lasting: Arc<Lasting>,
    /// Present in a host's window.
    requests: Option<Requests>,
    keyboard: Option<Keyboard>,
    /// As it was in the last frame.
    size: WindowSize,
    /// The scale for which the host has last been given a size.
    reported_scale: f64,
}

impl OpenWindow {
    pub(super) fn new(lasting: Arc<Lasting>, context: GuiContext, requests: Option<Requests>) -> Self {
        {
            let mut app = lasting.app.lock();
            app.get_or_insert_with(|| App::new(lasting.host.clone(), Role::Instrument)).open();
            lasting.host.set_context(Some(context));
        }
        let size = lasting.saved_size();
        let reported_scale = lasting.scale.load(Relaxed);
        Self { lasting, requests, keyboard: None, size, reported_scale }
    }

    /// The size in points that the user has asked for in this frame. A new zoom keeps it, and the corner changes it.
    fn size_asked_for(&self, context: &egui::Context) -> Option<Vec2> {
        let dragged = context.viewport(|viewport| {
            viewport.commands.iter().find_map(|command| match command {
                ViewportCommand::InnerSize(size) => Some(*size),
                _ => None,
            })
        });
        let has_zoomed = context.zoom_factor() != self.size.zoom;
        if dragged.is_none() && has_zoomed { Some(vec2(self.size.width, self.size.height)) } else { dragged }
    }

    /// Keeps the host's frame the size of the window.
    fn ask_host_for_room(&mut self, context: &egui::Context, scale: f64) {
        // Elsewhere baseview tells the host of the user's changes itself.
        let mut wanted = if cfg!(target_os = "linux") { self.size_asked_for(context) } else { None };
        let points = context.content_rect().size();
        let zoom = context.zoom_factor();
        // A VST3 host asks for the size before there is a window to tell the scale. A Mac's sizes have none.
        if scale != self.reported_scale && !cfg!(target_os = "macos") {
            wanted.get_or_insert(points);
        }
        self.reported_scale = scale;
        self.size = WindowSize { width: points.x, height: points.y, zoom };
        if let (Some(wanted), Some(requests)) = (wanted, &mut self.requests) {
            requests.ask(LogicalSize::new(wanted.x * zoom, wanted.y * zoom).into(), scale);
        }
    }
}

impl NiceEguiApp for OpenWindow {
    fn build(&mut self, context: egui::Context, _: GuiContext, frame: &mut Frame) -> Result<(), HandlerError> {
        let window = frame.baseview_window();
        App::install_theme(&context);
        self.lasting.scale.store(window.scale_factor(), Relaxed);
        self.lasting.dialogs.set_parent(window);
        self.keyboard = Some(Keyboard::new(window, self.requests.is_some()));
        if let Some(gl) = window.gl_context() {
            // SAFETY: this is the window's own thread, between two frames.
            unsafe { gl.make_current() }?;
            self.lasting.state.remote.set_renderer(renderer_of(frame.gl()));
            // SAFETY: as above.
            unsafe { gl.make_not_current() }?;
        }
        Ok(())
    }

    /// A host asks for the size straight after it has set the scale or the size, before any frame.
    fn resized(&mut self, size: baseview::WindowSize) {
        let zoom = self.size.zoom;
        self.lasting.scale.store(size.scale_factor / f64::from(zoom), Relaxed);
        let points = size.logical.cast::<f32>();
        self.lasting.state.project.set_window(WindowSize { width: points.width, height: points.height, zoom });
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut Frame) {
        let window = frame.baseview_window();
        self.lasting.scale.store(window.scale_factor(), Relaxed);
        if let Some(keyboard) = &mut self.keyboard {
            keyboard.begin_frame(ui.ctx(), &*self.lasting.dialogs);
        }
        if let Some(app) = &mut *self.lasting.app.lock() {
            app.ui(ui);
        }
        if let Some(keyboard) = &mut self.keyboard {
            keyboard.end_frame(ui.ctx(), window);
        }
        self.ask_host_for_room(ui.ctx(), window.scale_factor());
    }
}

impl Drop for OpenWindow {
    fn drop(&mut self) {
        let mut app = self.lasting.app.lock();
        if let Some(app) = &mut *app {
            app.close();
        }
        // A host may open the next window before the last one's thread has ended.
        if !self.lasting.state.remote.is_watched() {
            self.lasting.host.set_context(None);
        }
    }
}
