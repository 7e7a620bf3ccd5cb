//! A file manager's side of XDND, version 5.

use std::path::Path;

use x11rb::CURRENT_TIME;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::*;
use x11rb::wrapper::ConnectionExt as _;

pub fn drop_files(window: &str, paths: &[&Path]) {
    let (x, screen) = x11rb::connect(None).unwrap();
    let atom = |name: &str| x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let target: u32 = window.parse().unwrap();
    let source = x.generate_id().unwrap();
    let root = x.setup().roots[screen].root;
    x.create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default()).unwrap();
    x.set_selection_owner(source, atom("XdndSelection"), CURRENT_TIME).unwrap();
    let send = |name: &str, data: [u32; 5]| {
        x.send_event(false, target, EventMask::NO_EVENT, ClientMessageEvent::new(32, target, atom(name), data))
            .unwrap();
        x.flush().unwrap();
    };
    send("XdndEnter", [source, 5 << 24, atom("text/uri-list"), 0, 0]);
    send("XdndPosition", [source, 0, 300 << 16 | 300, CURRENT_TIME, atom("XdndActionCopy")]);

    let uris: String = paths.iter().map(|path| format!("file://{}\r\n", path.display()).replace(' ', "%20")).collect();
    loop {
        match x.wait_for_event().unwrap() {
            Event::SelectionRequest(SelectionRequestEvent { time, requestor, selection, target, property, .. }) => {
                x.change_property8(PropMode::REPLACE, requestor, property, target, uris.as_bytes()).unwrap();
                let response_type = SELECTION_NOTIFY_EVENT;
                let done =
                    SelectionNotifyEvent { response_type, sequence: 0, time, requestor, selection, target, property };
                x.send_event(false, requestor, EventMask::NO_EVENT, done).unwrap();
                send("XdndDrop", [source, 0, CURRENT_TIME, 0, 0]);
            }
            Event::ClientMessage(message) if message.type_ == atom("XdndFinished") => return,
            _ => {}
        }
    }
}
