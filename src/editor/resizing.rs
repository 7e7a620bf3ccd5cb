//! Asks the host to resize the window.
//!
//! On X11, baseview resizes its own window and tells the host only once that has happened. Hosts
//! that embed it with XEmbed, such as JUCE's, never let it happen. So the host is asked
//! directly, which must be done on its main thread.

use std::cell::RefCell;
use std::error::Error;
use std::rc::Rc;
use std::sync::Arc;

use nice_plug::editor::dpi::{NativeSize, Size};
use nice_plug::editor::{EditorHandle, HostCallbacks, HostMainThreadCaller, HostMethods, ParentWindowHandle};
use nice_plug_egui::{EguiEditorHandle, baseview};
use parking_lot::Mutex;

/// The GUI thread's end.
#[derive(Clone)]
pub struct Requests {
    /// A size, and the system's scale factor.
    wanted: Arc<Mutex<Option<(Size, f64)>>>,
    caller: Arc<Mutex<Box<dyn HostMainThreadCaller>>>,
}

impl Requests {
    pub fn ask(&mut self, size: Size, scale_factor: f64) {
        *self.wanted.lock() = Some((size, scale_factor));
        self.call_main_thread();
    }
}

impl HostMainThreadCaller for Requests {
    fn call_main_thread(&mut self) {
        self.caller.lock().call_main_thread();
    }
}

/// The main thread's end.
#[derive(Clone)]
pub struct Relay {
    pub requests: Requests,
    callbacks: Rc<RefCell<Box<dyn HostCallbacks>>>,
}

impl Relay {
    pub fn new(host: HostMethods) -> Self {
        let requests = Requests { wanted: Arc::default(), caller: Arc::new(Mutex::new(host.main_thread_caller)) };
        Self { requests, callbacks: Rc::new(RefCell::new(host.callbacks)) }
    }

    /// The same host, for baseview's own use.
    pub fn host(&self) -> HostMethods {
        HostMethods { callbacks: Box::new(self.clone()), main_thread_caller: Box::new(self.requests.clone()) }
    }
}

impl HostCallbacks for Relay {
    fn request_resize(&mut self, size: Size, scale_factor: f64) -> Result<(), Box<dyn Error>> {
        self.callbacks.try_borrow_mut()?.request_resize(size, scale_factor)
    }

    fn destroyed(&mut self) {
        if let Ok(mut callbacks) = self.callbacks.try_borrow_mut() {
            callbacks.destroyed();
        }
    }
}

/// egui's handle, which also passes requests on.
pub struct Handle(pub EguiEditorHandle);

impl EditorHandle for Handle {
    type Window = (baseview::Window, Option<Relay>);
    type Error = baseview::Error;

    fn host_main_thread_callback(&self, (window, relay): &Self::Window) {
        self.0.host_main_thread_callback(window);
        let wanted = relay.as_ref().and_then(|relay| relay.requests.wanted.lock().take());
        if let (Some(mut relay), Some((size, scale_factor))) = (relay.clone(), wanted) {
            // If the host refuses, the layout fits the room that it has.
            relay.request_resize(size, scale_factor).ok();
        }
    }

    fn run_until_closed(window: Self::Window) -> Result<(), Self::Error> {
        EguiEditorHandle::run_until_closed(window.0)
    }
    fn set_parent(&self, parent: ParentWindowHandle, window: &Self::Window) -> Result<(), Self::Error> {
        self.0.set_parent(parent, &window.0)
    }
    fn show(&self, window: &Self::Window) -> Result<(), Self::Error> {
        self.0.show(&window.0)
    }
    fn hide(&self, window: &Self::Window) -> Result<(), Self::Error> {
        self.0.hide(&window.0)
    }
    fn set_size(&self, size: NativeSize<u32>, window: &Self::Window) -> Result<(), Self::Error> {
        self.0.set_size(size, &window.0)
    }
    fn adjust_size(&self, size: NativeSize<u32>, window: &Self::Window) -> Option<NativeSize<u32>> {
        self.0.adjust_size(size, &window.0)
    }
    fn set_fallback_scale_factor(&self, factor: f64, window: &Self::Window) -> Result<(), Self::Error> {
        self.0.set_fallback_scale_factor(factor, &window.0)
    }
    fn state_changed(&self) {
        self.0.state_changed();
    }
    fn param_value_changed(&self, id: &str, value: f32) {
        self.0.param_value_changed(id, value);
    }
    fn param_modulation_changed(&self, id: &str, offset: f32) {
        self.0.param_modulation_changed(id, offset);
    }
}
