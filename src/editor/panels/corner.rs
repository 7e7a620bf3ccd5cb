//! A handle to resize the window by, for hosts whose plugin windows have none.

use egui::{CursorIcon, Id, Rect, Role, Sense, Stroke, Ui, Vec2, ViewportCommand, vec2};

use crate::editor::theme::{LIGHT_BLUE, named};

const SIZE: f32 = 14.0;

/// Draws the handle in the bottom right corner, and asks for a new size while it is dragged.
pub fn resize_corner(ui: &mut Ui, window: Rect, smallest: Vec2) {
    let corner = window.max;
    for length in [4.0, 8.0, 12.0] {
        let ends = [corner - vec2(length, 1.0), corner - vec2(1.0, length)];
        ui.painter().line_segment(ends, Stroke::new(1.5, LIGHT_BLUE));
    }
    let handle = Rect::from_min_max(corner - Vec2::splat(SIZE), corner);
    let response = named(ui.interact(handle, Id::unique("resize"), Sense::DRAG), Role::Splitter, "Resize");
    if let Some(pointer) = response.interact_pointer_pos()
        && response.drag_delta() != Vec2::ZERO
    {
        let new_corner = (pointer + handle.size() / 2.0).max(window.min + smallest);
        ui.ctx().send_viewport_cmd(ViewportCommand::InnerSize(new_corner.to_vec2().round()));
    }
    response.on_hover_cursor(CursorIcon::ResizeNwSe);
}
