//! A host's window for the editor to be put in.

use std::sync::MutexGuard;
use std::time::{Duration, Instant};

use clack_extensions::gui::{GuiApiType, GuiConfiguration, PluginGui, Window};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConnectionExt, CreateWindowAux, EventMask, ImageFormat, WindowClass};

use crate::daw::Daw;
use crate::x11;

pub struct Screen {
    connection: x11rb::rust_connection::RustConnection,
    window: u32,
    _turn: MutexGuard<'static, ()>,
}

impl Screen {
    pub fn new() -> Self {
        let turn = x11::take_turn();
        let (connection, number) = x11rb::connect(None).unwrap();
        let (window, root) = (connection.generate_id().unwrap(), connection.setup().roots[number].root);
        let plain = CreateWindowAux::new().override_redirect(1).event_mask(EventMask::KEY_PRESS);
        connection.create_window(0, window, root, 0, 0, 2100, 1400, 0, WindowClass::INPUT_OUTPUT, 0, &plain).unwrap();
        connection.map_window(window).unwrap().check().unwrap();
        Self { connection, window, _turn: turn }
    }

    /// Returns the size that the plugin asks for.
    pub fn open(&self, daw: &mut Daw) -> (u32, u32) {
        self.open_at_scale(daw, None)
    }

    pub fn open_at_scale(&self, daw: &mut Daw, scale: Option<f64>) -> (u32, u32) {
        let plugin = daw.instance.plugin_handle();
        let gui = plugin.get_extension::<PluginGui>().unwrap();
        gui.create(&plugin, GuiConfiguration { api_type: GuiApiType::X11, is_floating: false }).unwrap();
        if let Some(scale) = scale {
            gui.set_scale(&plugin, scale).unwrap();
        }
        let size = gui.get_size(&plugin).unwrap();
        // SAFETY: the window outlives the editor.
        unsafe { gui.set_parent(&plugin, Window::from_x11_handle(self.window.into())) }.unwrap();
        gui.show(&plugin).unwrap();
        (size.width, size.height)
    }

    /// Opens the editor, and waits until it has drawn its blue sidebar.
    pub fn open_and_wait(&self, daw: &mut Daw) {
        self.open(daw);
        wait_until(daw, |_| self.colour_at(996, 500) == BLUE);
    }

    pub fn close(&self, daw: &mut Daw) {
        let plugin = daw.instance.plugin_handle();
        plugin.get_extension::<PluginGui>().unwrap().destroy(&plugin);
    }

    pub fn editor_size(&self) -> Option<(u32, u32)> {
        let editor = *self.connection.query_tree(self.window).unwrap().reply().unwrap().children.first()?;
        let geometry = self.connection.get_geometry(editor).unwrap().reply().ok()?;
        Some((geometry.width.into(), geometry.height.into()))
    }

    pub fn colour_at(&self, x: u32, y: u32) -> [u8; 3] {
        let root = self.connection.setup().roots[0].root;
        let image = self.connection.get_image(ImageFormat::Z_PIXMAP, root, x as i16, y as i16, 1, 1, !0);
        let data = image.unwrap().reply().unwrap().data;
        [data[2], data[1], data[0]]
    }

    /// The codes of the keys that have reached the host since the last call.
    pub fn keys_heard(&self) -> Vec<u8> {
        let events = std::iter::from_fn(|| self.connection.poll_for_event().unwrap());
        events.filter_map(|event| if let Event::KeyPress(key) = event { Some(key.detail) } else { None }).collect()
    }
}

pub const BLUE: [u8; 3] = [0, 0, 0xaa];

#[track_caller]
pub fn wait_until(daw: &mut Daw, mut is_done: impl FnMut(&mut Daw) -> bool) {
    let start = Instant::now();
    while !is_done(daw) {
        assert!(start.elapsed() < Duration::from_secs(20), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
        daw.run(512);
    }
}
