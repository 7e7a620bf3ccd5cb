//! Each flow of the editor, in `egui_kittest`.

mod files;
mod playing;
mod settings;
mod studio;
#[path = "../support/mod.rs"]
mod support;
mod text;

const YELLOW: egui::Color32 = egui::Color32::from_rgb(0xff, 0xff, 0x55);
