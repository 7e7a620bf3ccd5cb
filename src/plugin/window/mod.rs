//! Puts the editor in a host's window.
//!
//! [`Window`] lives as long as the plugin. Each opening makes a [`Handle`], which the host calls on
//! its main thread, and an [`OpenWindow`], which draws on the GUI's thread.

mod handle;
mod keyboard;
mod open_window;
mod resizing;
mod scale;

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use atomic_float::AtomicF64;
use nice_plug::context::gui::GuiContext;
use nice_plug::editor::dpi::{LogicalSize, NativeSize};
use nice_plug::editor::{Editor, EditorHandle, HostMethods, ParentWindowHandle, ResizeHint, SpawnedEditor};
use nice_plug_egui::{EguiEditorState, EguiNiceSettings, GraphicsConfig, create_egui_editor};
use parking_lot::Mutex;

use self::handle::{Handle, Spawned};
use self::open_window::OpenWindow;
use self::resizing::Relay;
use super::{PluginHost, State};
use crate::editor::App;
use crate::link::POLL_INTERVAL;
use crate::project::WindowSize;
use crate::system::SystemDialogs;

/// The plugin's editor, as nice-plug sees it.
pub struct Window(Arc<Lasting>);

/// What lasts from one opening to the next.
struct Lasting {
    state: Arc<State>,
    dialogs: Arc<SystemDialogs>,
    host: Arc<PluginHost>,
    /// Made at the first opening and then kept, with its undo history and any export under way.
    app: Mutex<Option<App>>,
    /// The system's or the host's scale. It is known only once a window has been made.
    scale: AtomicF64,
}

impl Window {
    /// With no window open yet.
    pub fn new(state: Arc<State>) -> Self {
        let dialogs = Arc::new(SystemDialogs::default());
        let host = Arc::new(PluginHost::new(state.clone(), dialogs.clone()));
        Self(Arc::new(Lasting { state, dialogs, host, app: Mutex::default(), scale: AtomicF64::new(1.0) }))
    }
}

impl Lasting {
    fn saved_size(&self) -> WindowSize {
        self.state.project.contents().window
    }

    fn resize_hint(&self) -> ResizeHint {
        // Not scaled up with the zoom, which could then never be lowered. With too little room, it scrolls.
        let zoom = self.saved_size().zoom.min(1.0);
        let smallest = LogicalSize::new(WindowSize::SMALLEST.width * zoom, WindowSize::SMALLEST.height * zoom);
        ResizeHint::resizable().with_min_logical_size(smallest)
    }
}

impl Editor for Window {
    type Handle = Handle;

    /// nice-plug asks for the editor before a project is loaded, and then fixes its size. So egui's
    /// editor is made anew at each opening, at the size that was saved.
    fn spawn(
        &self,
        parent: Option<ParentWindowHandle>,
        wait_for_parent: bool,
        host_scale: Option<f64>,
        context: GuiContext,
        host: Option<HostMethods>,
    ) -> Result<SpawnedEditor<Self::Handle>, Box<dyn Error>> {
        let lasting = &self.0;
        let size = lasting.saved_size();
        let relay = host.map(Relay::new);
        let requests = relay.as_ref().map(|relay| relay.requests.clone());
        let settings = EguiNiceSettings::new()
            .with_tile("ZZT Synth")
            .with_resize_hint(lasting.resize_hint())
            .with_repaint_poll_interval(POLL_INTERVAL)
            // There are no gradients to dither.
            .with_graphics_config(GraphicsConfig { dithering: false, ..GraphicsConfig::default() });
        let editor = create_egui_editor(
            EguiEditorState::from_size(LogicalSize::new(size.width, size.height), size.zoom),
            lasting.state.repaint.clone(),
            settings,
            OpenWindow::new(lasting.clone(), context.clone(), requests),
        );
        let editor = editor.ok_or("no editor")?;

        let parents_scale = parent.as_ref().and_then(scale::of_parent);
        // baseview would draw at the host's scale in a window of the unscaled size, so it is told afterwards.
        let spawned = editor.spawn(parent, wait_for_parent, None, context, relay.as_ref().map(Relay::host))?;
        let handle = Handle { egui: spawned.handle, lasting: lasting.clone() };
        let window = Spawned { baseview: spawned.window, relay };
        if let Some(scale) = parents_scale {
            handle.draw_at(scale, size, &window);
        }
        if let Some(scale) = host_scale {
            handle.set_fallback_scale_factor(scale, &window)?;
        }
        Ok(SpawnedEditor { handle, window })
    }

    fn size(&self) -> NativeSize<u32> {
        let WindowSize { width, height, zoom } = self.0.saved_size();
        NativeSize::from_size(LogicalSize::new(width * zoom, height * zoom).into(), self.0.scale.load(Relaxed))
    }

    fn resize_hint(&self) -> ResizeHint {
        self.0.resize_hint()
    }
}
