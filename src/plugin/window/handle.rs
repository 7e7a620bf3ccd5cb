//! An open window, as the host's main thread controls it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use nice_plug::editor::dpi::{LogicalSize, NativeSize};
use nice_plug::editor::{EditorHandle, ParentWindowHandle};
use nice_plug_egui::{EguiEditorHandle, baseview};

use super::resizing::Relay;
use super::{Lasting, scale};
use crate::project::WindowSize;

/// egui's handle, with the little that it leaves undone.
pub struct Handle {
    pub(super) egui: EguiEditorHandle,
    pub(super) lasting: Arc<Lasting>,
}

/// What only the main thread may hold.
pub struct Spawned {
    pub(super) baseview: baseview::Window,
    /// Present in a host's window.
    pub(super) relay: Option<Relay>,
}

impl Handle {
    /// Suggests a scale to a new window, and then gives it back the `size` that that may have changed.
    pub(super) fn draw_at(&self, scale: f64, size: WindowSize, window: &Spawned) {
        // A window of the wrong size is better than none.
        self.egui.set_fallback_scale_factor(scale, &window.baseview).ok();
        window.baseview.resize(LogicalSize::new(size.width * size.zoom, size.height * size.zoom)).ok();
    }
}

impl EditorHandle for Handle {
    type Window = Spawned;
    type Error = baseview::Error;

    fn host_main_thread_callback(&self, window: &Self::Window) {
        self.egui.host_main_thread_callback(&window.baseview);
        if let Some(relay) = &window.relay {
            relay.pass_on_request();
        }
    }

    fn hide(&self, window: &Self::Window) -> Result<(), Self::Error> {
        // If the lock is taken, a frame is calling the host on this very thread, or is just ending.
        if let Some(mut app) = self.lasting.app.try_lock_for(std::time::Duration::from_millis(200))
            && let Some(app) = &mut *app
        {
            app.hide();
        }
        self.egui.hide(&window.baseview)
    }

    /// egui's handle goes by the scale that the window was made with.
    fn adjust_size(&self, size: NativeSize<u32>, _: &Self::Window) -> Option<NativeSize<u32>> {
        Some(self.lasting.resize_hint().adjust_size(size, size, self.lasting.scale.load(Relaxed)))
    }

    fn run_until_closed(window: Self::Window) -> Result<(), Self::Error> {
        EguiEditorHandle::run_until_closed(window.baseview)
    }

    fn set_parent(&self, parent: ParentWindowHandle, window: &Self::Window) -> Result<(), Self::Error> {
        let size = self.lasting.saved_size();
        let parents_scale = scale::of_parent(&parent);
        self.egui.set_parent(parent, &window.baseview)?;
        if let Some(scale) = parents_scale {
            self.draw_at(scale, size, window);
        }
        Ok(())
    }

    fn show(&self, window: &Self::Window) -> Result<(), Self::Error> {
        self.egui.show(&window.baseview)
    }

    fn set_size(&self, size: NativeSize<u32>, window: &Self::Window) -> Result<(), Self::Error> {
        self.egui.set_size(size, &window.baseview)
    }

    fn set_fallback_scale_factor(&self, factor: f64, window: &Self::Window) -> Result<(), Self::Error> {
        self.egui.set_fallback_scale_factor(factor, &window.baseview)
    }

    fn state_changed(&self) {
        self.egui.state_changed();
    }

    fn param_value_changed(&self, id: &str, value: f32) {
        self.egui.param_value_changed(id, value);
    }

    fn param_modulation_changed(&self, id: &str, offset: f32) {
        self.egui.param_modulation_changed(id, offset);
    }
}
