//! The look of ZZT: the 16 DOS colours, the VGA's type, and double-line frames.

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::style::{HandleShape, ScrollAnimation, ScrollStyle, Spacing, WidgetVisuals};
use egui::{
    Align2, Color32, Context, CornerRadius, FontData, FontFamily, FontId, Painter, Pos2, Rect, Response, Shadow,
    Stroke, StrokeKind, Style, Theme, Ui, UiBuilder, Vec2, Visuals, vec2,
};

pub const BLACK: Color32 = Color32::BLACK;
pub const BLUE: Color32 = Color32::from_rgb(0, 0, 0xaa);
pub const GREEN: Color32 = Color32::from_rgb(0, 0xaa, 0);
pub const CYAN: Color32 = Color32::from_rgb(0, 0xaa, 0xaa);
pub const RED: Color32 = Color32::from_rgb(0xaa, 0, 0);
pub const MAGENTA: Color32 = Color32::from_rgb(0xaa, 0, 0xaa);
pub const BROWN: Color32 = Color32::from_rgb(0xaa, 0x55, 0);
pub const GREY: Color32 = Color32::from_rgb(0xaa, 0xaa, 0xaa);
pub const DARK_GREY: Color32 = Color32::from_rgb(0x55, 0x55, 0x55);
pub const LIGHT_BLUE: Color32 = Color32::from_rgb(0x55, 0x55, 0xff);
pub const LIGHT_GREEN: Color32 = Color32::from_rgb(0x55, 0xff, 0x55);
pub const LIGHT_CYAN: Color32 = Color32::from_rgb(0x55, 0xff, 0xff);
pub const LIGHT_RED: Color32 = Color32::from_rgb(0xff, 0x55, 0x55);
pub const LIGHT_MAGENTA: Color32 = Color32::from_rgb(0xff, 0x55, 0xff);
pub const YELLOW: Color32 = Color32::from_rgb(0xff, 0xff, 0x55);
pub const WHITE: Color32 = Color32::WHITE;

/// The colour of a part's notes.
pub fn part_colour(part: usize) -> Color32 {
    // Red marks what a merge takes, and yellow what is sounding.
    const COLOURS: [Color32; 6] = [LIGHT_CYAN, LIGHT_GREEN, LIGHT_MAGENTA, BROWN, LIGHT_BLUE, GREEN];
    COLOURS[part % COLOURS.len()]
}

/// One character.
pub const CELL: Vec2 = vec2(8.0, 16.0);
/// The height of a button.
pub const ROW: f32 = 20.0;
pub const FONT: FontId = FontId::monospace(CELL.y);

/// Gives a new window the font and the style.
pub fn install(context: &Context) {
    let vga: &[u8] = include_bytes!("../../assets/Px_IBM_VGA8.ttf");
    let other_letters: &[u8] = include_bytes!("../../assets/Hack-subset.ttf");
    for (name, bytes) in [("VGA", vga), ("Hack", other_letters)] {
        let families = [FontFamily::Monospace, FontFamily::Proportional];
        let families = families.map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
        context.add_font(FontInsert::new(name, FontData::from_static(bytes), families.into()));
    }
    context.set_theme(Theme::Dark);
    context.all_styles_mut(style);
}

/// Hard edges suit the pixels, and take a fifth of the triangles. But lines thinner than a pixel need soft ones.
pub fn fit_to_scale(context: &Context) {
    let has_thin_lines = context.pixels_per_point() < 1.0;
    context.tessellation_options_mut(|options| options.feathering = has_thin_lines);
}

fn style(style: &mut Style) {
    for font in style.text_styles.values_mut() {
        *font = FONT;
    }
    style.animation_time = 0.0;
    style.scroll_animation = ScrollAnimation::none();
    style.interaction.selectable_labels = false;
    spacing(&mut style.spacing);
    visuals(&mut style.visuals);
}

fn spacing(spacing: &mut Spacing) {
    spacing.item_spacing = vec2(4.0, 4.0);
    spacing.button_padding = vec2(6.0, 2.0);
    spacing.interact_size.y = ROW;
    spacing.tooltip_width = 46.0 * CELL.x;
    spacing.extra_text_line_spacing = 0.0;
    spacing.scroll = ScrollStyle { bar_width: CELL.x, ..ScrollStyle::solid() };
    spacing.scroll.fade.strength = 0.0;
}

fn visuals(visuals: &mut Visuals) {
    // Either would blur the font's square pixels.
    visuals.text_options.font_hinting = false;
    visuals.text_options.subpixel_binning = false;
    visuals.weak_text_color = Some(GREY);
    // A blinking cursor would keep an idle window repainting.
    visuals.text_cursor.blink = false;

    visuals.panel_fill = BLACK;
    visuals.extreme_bg_color = BLACK;
    visuals.window_fill = BLUE;
    visuals.window_stroke = Stroke::new(1.0, WHITE);
    visuals.window_corner_radius = CornerRadius::ZERO;
    visuals.menu_corner_radius = CornerRadius::ZERO;
    visuals.popup_shadow = Shadow::NONE;
    visuals.selection.bg_fill = CYAN;
    visuals.selection.stroke = Stroke::new(1.0, BLACK);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = HandleShape::Rect { aspect_ratio: 0.5 };

    let widgets = &mut visuals.widgets;
    flat(&mut widgets.noninteractive, BLACK, WHITE);
    flat(&mut widgets.inactive, DARK_GREY, WHITE);
    flat(&mut widgets.hovered, LIGHT_BLUE, WHITE);
    flat(&mut widgets.active, LIGHT_BLUE, YELLOW);
    flat(&mut widgets.open, LIGHT_BLUE, WHITE);
}

fn flat(widget: &mut WidgetVisuals, fill: Color32, text: Color32) {
    widget.bg_fill = fill;
    widget.weak_bg_fill = fill;
    widget.fg_stroke = Stroke::new(1.0, text);
    widget.bg_stroke = Stroke::NONE;
    widget.corner_radius = CornerRadius::ZERO;
    widget.expansion = 0.0;
}

/// Draws a double-line frame half a row inside `rect`, and returns the room within it.
pub fn frame(ui: &Ui, rect: Rect, title: &str) -> Rect {
    let outer = rect.shrink2(vec2(2.0, ROW / 2.0 - 2.0));
    for line in [outer, outer.shrink(3.0)] {
        ui.painter().rect_stroke(line, 0.0, Stroke::new(1.0, GREY), StrokeKind::Inside);
    }
    caption(ui, rect.left_top() + vec2(2.0 * CELL.x, ROW / 2.0), Align2::LEFT_CENTER, title, YELLOW);
    Rect::from_min_max(rect.min + vec2(CELL.x, ROW), rect.max - vec2(CELL.x, ROW - 4.0))
}

/// Text that breaks a frame's line.
pub fn caption(ui: &Ui, at: Pos2, align: Align2, words: &str, colour: Color32) -> Rect {
    let columns = words.chars().count() + 1;
    let rect = align.anchor_size(at, vec2(columns as f32 * CELL.x, CELL.y));
    if !words.is_empty() {
        ui.painter().rect_filled(rect, 0.0, BLACK);
        text(ui.painter(), rect.center(), Align2::CENTER_CENTER, words, colour);
    }
    rect
}

/// Draws on whole pixels, which keeps the font sharp.
pub fn text(painter: &Painter, at: Pos2, align: Align2, words: &str, colour: Color32) {
    painter.text(at.round(), align, words, FONT, colour);
}

/// Cuts the middle from text that is too wide: a world's songs differ at the ends of their titles.
pub fn fit_middle(words: &str, width: f32) -> String {
    let columns = (width / CELL.x) as usize;
    let count = words.chars().count();
    if count <= columns {
        return words.into();
    }
    let head_length = columns / 2;
    let tail_length = (columns - head_length).saturating_sub(1);
    let head: String = words.chars().take(head_length).collect();
    let tail: String = words.chars().skip(count - tail_length).collect();
    format!("{head}…{tail}")
}

/// Lays widgets out in a rectangle. The place in the source keeps their ids apart, and steady.
#[track_caller]
pub fn within<R>(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let id = egui::Id::unique(std::panic::Location::caller());
    let mut child = ui.new_child(UiBuilder::new().scope_id(id).max_rect(rect));
    child.shrink_clip_rect(rect);
    contents(&mut child)
}

/// Names a drawn widget, for screen readers.
pub fn named(response: Response, role: egui::Role, name: &str) -> Response {
    response.widget_info(|| egui::WidgetInfo::labeled(role, true, name));
    response
}

/// A button with a tooltip. Returns whether it was clicked.
pub fn button(ui: &mut Ui, is_enabled: bool, name: &str, help: &str) -> bool {
    ui.add_enabled(is_enabled, egui::Button::new(name)).on_hover_text(help).clicked()
}

/// A button that opens a menu, or within a menu, a submenu.
pub fn menu<'a>(ui: &mut Ui, name: &str, items: impl FnOnce(&mut Ui) + 'a) -> Response {
    ui.menu_button(name, boxed(items)).response
}

/// egui's menus are compiled again for each type of closure, at 30 kB a time. This makes them all one type.
pub fn boxed<'a>(items: impl FnOnce(&mut Ui) + 'a) -> Box<dyn FnOnce(&mut Ui) + 'a> {
    Box::new(items)
}

/// One of a row of buttons, of which the one that is the `current` value is lit.
pub fn choice<T: PartialEq>(ui: &mut Ui, current: &mut T, value: T, name: &str, help: &str) {
    if ui.add(egui::Button::new(name).selected(*current == value)).on_hover_text(help).clicked() {
        *current = value;
    }
}
