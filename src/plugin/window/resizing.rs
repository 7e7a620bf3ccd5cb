//! Asks the host to resize the window.
//!
//! On X11, baseview resizes its own window and tells the host only once that has happened. Hosts
//! that embed it with XEmbed, such as JUCE's, never let it happen. So the host is asked
//! directly, which must be done on its main thread.

use std::cell::RefCell;
use std::error::Error;
use std::rc::Rc;
use std::sync::Arc;

use nice_plug::editor::dpi::Size;
use nice_plug::editor::{HostCallbacks, HostMainThreadCaller, HostMethods};
use parking_lot::Mutex;

/// The GUI thread's end.
#[derive(Clone)]
pub struct Requests {
    /// A size, and the system's scale factor.
    wanted: Arc<Mutex<Option<(Size, f64)>>>,
    caller: Arc<Mutex<Box<dyn HostMainThreadCaller>>>,
}

impl Requests {
    /// Replaces any request that the main thread has not yet passed on.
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
    /// Takes over the host's callbacks.
    pub fn new(host: HostMethods) -> Self {
        let requests = Requests { wanted: Arc::default(), caller: Arc::new(Mutex::new(host.main_thread_caller)) };
        Self { requests, callbacks: Rc::new(RefCell::new(host.callbacks)) }
    }

    /// Asks the host for the size that the GUI thread last wanted, if any.
    pub fn pass_on_request(&self) {
        let wanted = self.requests.wanted.lock().take();
        if let Some((size, scale_factor)) = wanted {
            // If the host refuses, the layout fits the room that it has.
            self.clone().request_resize(size, scale_factor).ok();
        }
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
