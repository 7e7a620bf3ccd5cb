use egui::{CursorIcon, Id, Rect, Role, Sense, Stroke, Ui, Vec2, ViewportCommand, vec2};

use crate::editor::theme::{LIGHT_BLUE, named};

/// A handle for hosts whose plugin windows have none.
pub fn resize_corner(ui: &mut Ui, window: Rect, smallest: Vec2) {
    let handle = Rect::from_min_max(window.max - Vec2::splat(14.0), window.max);
    let response = named(ui.interact(handle, Id::unique("resize"), Sense::DRAG), Role::Splitter, "Resize");
    for size in [4.0, 8.0, 12.0] {
        ui.painter()
            .line_segment([window.max - vec2(size, 1.0), window.max - vec2(1.0, size)], Stroke::new(1.5, LIGHT_BLUE));
    }
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.drag_delta() != Vec2::ZERO) {
        ui.ctx().send_viewport_cmd(ViewportCommand::InnerSize(
            (pointer.to_vec2() + handle.size() / 2.0).max(smallest).round(),
        ));
    }
    response.on_hover_cursor(CursorIcon::ResizeNwSe);
}
