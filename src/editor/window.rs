//! Puts the [`App`] in a host's window.

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use atomic_float::AtomicF64;
use egui::ViewportCommand;
use nice_plug::context::gui::GuiContext;
use nice_plug::editor::dpi::{LogicalSize, NativeSize};
use nice_plug::editor::{Editor, HostMethods, ParentWindowHandle, ResizeHint, SpawnedEditor};
use nice_plug_egui::baseview::{self, HandlerError};
use nice_plug_egui::{EguiEditorState, EguiNiceSettings, Frame, NiceEguiApp, create_egui_editor};
use parking_lot::Mutex;

use super::App;
use super::model::SystemDesktop;
use super::resizing::{Handle, Relay, Requests};
use crate::state::{Shared, WindowSize};

/// nice-plug asks for the editor before a project is loaded, and then fixes its size. So the
/// egui editor is made anew at each opening, at the size that was saved.
pub struct Window {
    shared: Arc<Shared>,
    /// Made at the first opening and then kept, with its undo history and any export under way.
    app: Arc<Mutex<Option<App>>>,
    system_scale: Arc<AtomicF64>,
}

impl Window {
    pub fn new(shared: Arc<Shared>) -> Self {
        Self { shared, app: Arc::default(), system_scale: Arc::new(AtomicF64::new(1.0)) }
    }
}

impl Editor for Window {
    type Handle = Handle;

    fn spawn(
        &self,
        parent: Option<ParentWindowHandle>,
        wait_for_parent: bool,
        fallback_scale_factor: Option<f64>,
        context: GuiContext,
        host: Option<HostMethods>,
    ) -> Result<SpawnedEditor<Self::Handle>, Box<dyn Error>> {
        let size = *self.shared.window.lock();
        self.app
            .lock()
            .get_or_insert_with(|| App::new(self.shared.clone(), Arc::new(SystemDesktop)))
            .open(context.clone());
        let relay = host.map(Relay::new);
        let requests = relay.as_ref().filter(|_| cfg!(target_os = "linux")).map(|relay| relay.requests.clone());
        let editor = create_egui_editor(
            EguiEditorState::from_size(LogicalSize::new(size.width, size.height), size.zoom),
            self.shared.monitor.repaint.clone(),
            EguiNiceSettings::new().with_tile("ZZT Synth").with_resize_hint(self.resize_hint()),
            Opened { app: self.app.clone(), system_scale: self.system_scale.clone(), requests, size },
        );
        let host = relay.as_ref().map(Relay::host);
        let spawned =
            editor.ok_or("no editor")?.spawn(parent, wait_for_parent, fallback_scale_factor, context, host)?;
        Ok(SpawnedEditor { handle: Handle(spawned.handle), window: (spawned.window, relay) })
    }

    fn size(&self) -> NativeSize<u32> {
        let WindowSize { width, height, zoom } = *self.shared.window.lock();
        NativeSize::from_size(LogicalSize::new(width * zoom, height * zoom).into(), self.system_scale.load(Relaxed))
    }

    fn resize_hint(&self) -> ResizeHint {
        // Not scaled up with the zoom, which could then never be lowered. With too little room, it scrolls.
        let (WindowSize { width, height, .. }, zoom) = (WindowSize::SMALLEST, self.shared.window.lock().zoom.min(1.0));
        ResizeHint::resizable().with_min_logical_size(LogicalSize::new(width * zoom, height * zoom))
    }

    unsafe fn assume_standalone_in_process(&self) {
        // SAFETY: the caller makes the same promise.
        unsafe { baseview::assume_standalone_in_process() }
    }
}

/// Lives as long as the window does. nice-plug never calls `editor_closed`, so its drop stands in.
struct Opened {
    app: Arc<Mutex<Option<App>>>,
    system_scale: Arc<AtomicF64>,
    requests: Option<Requests>,
    /// As it was in the last frame.
    size: WindowSize,
}

impl Opened {
    /// A new zoom keeps the size in points, and the corner changes it.
    fn wanted_size(&mut self, context: &egui::Context) -> Option<egui::Vec2> {
        let (points, zoom) = (context.content_rect().size(), context.zoom_factor());
        let last = std::mem::replace(&mut self.size, WindowSize { width: points.x, height: points.y, zoom });
        let dragged = context.viewport(|viewport| {
            let mut commands = viewport.commands.iter();
            commands.find_map(|command| if let ViewportCommand::InnerSize(size) = command { Some(*size) } else { None })
        });
        Some(dragged.or((zoom != last.zoom).then_some(egui::vec2(last.width, last.height)))? * zoom)
    }
}

impl NiceEguiApp for Opened {
    fn build(&mut self, context: egui::Context, _: GuiContext, frame: &mut Frame) -> Result<(), HandlerError> {
        App::install_theme(&context);
        self.system_scale.store(frame.baseview_window().scale_factor(), Relaxed);
        Ok(())
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut Frame) {
        let window = frame.baseview_window();
        self.system_scale.store(window.scale_factor(), Relaxed);
        // Some hosts take the keyboard back when the button goes down.
        if ui.input(|input| input.pointer.any_released()) && !window.has_focus() {
            window.focus().ok();
        }
        if let Some(app) = &mut *self.app.lock() {
            app.ui(ui);
        }
        if let (Some(size), Some(requests)) = (self.wanted_size(ui.ctx()), &mut self.requests) {
            requests.ask(LogicalSize::new(size.x, size.y).into(), window.scale_factor());
        }
    }
}

impl Drop for Opened {
    fn drop(&mut self) {
        if let Some(app) = &mut *self.app.lock() {
            app.close();
        }
    }
}
