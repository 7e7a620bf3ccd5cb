//! The Export menu, which says what each format would leave out.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Label, PopupCloseBehavior, RichText, Ui};

use crate::editor::model::{Export, Format, Session};
use crate::editor::theme::{self, CELL, YELLOW, button};
use crate::formats::board::Container;
use crate::music::Dialect;

const WIDTH: f32 = 40.0 * CELL.x;

/// The Export button and its menu.
#[derive(Default)]
pub struct ExportMenu {
    /// The song that was on screen as the menu opened. An album may play on behind it.
    song: Option<usize>,
}

impl ExportMenu {
    /// Draws the button, and the menu if that is open.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let song = self.song.unwrap_or_else(|| session.shown().index);
        // Its switch must not close it.
        let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        ui.add_enabled_ui(!session.shown_song(song).song().notes.is_empty(), |ui| {
            let button = MenuButton::new("Export").config(config);
            let (_, open_menu) = button.ui(ui, theme::boxed(|ui| items(ui, song, session)));
            self.song = if open_menu.is_some() { Some(song) } else { None };
        });
    }
}

fn items(ui: &mut Ui, song: usize, session: &mut Session) {
    ui.set_max_width(WIDTH);
    let shown = session.shown_song(song);
    ui.add(Label::new(format!("Song: {}", shown.song().title_or_untitled())).truncate());
    for (format, name, help) in [
        (Format::Wav, "WAV file", "This song once through, as it sounds now: mono, 48 kHz, 24 bits"),
        (Format::Midi, "MIDI file", "This song's notes, at the pitch and tempo that you hear"),
        (Format::Zzm, "ZZM album", "The notes of every song in the text"),
    ] {
        item(ui, session.export_of(song, format), name, help, session);
        losses(ui, &session.export_of(song, format));
    }

    ui.separator();
    ui.checkbox(&mut session.exports_a_loop, "Loop for ever in the game");
    let game = if shown.song().dialect == Dialect::Weave { "Weave" } else { "ZZT" };
    if button(
        ui,
        true,
        &format!("Copy for {game}"),
        "This song as an object program that the real game plays without a gap",
    ) {
        if let Some(program) = session.copy_for_zzt(song) {
            ui.ctx().copy_text(program);
        }
        ui.close();
    }
    for (container, name, help) in [
        (Container::Text, "program", "The same, as a text file"),
        (Container::Board, "board", "A board to import in an editor, with an object that plays this song"),
        (Container::World, "world", "A world whose title screen plays this song"),
    ] {
        item(ui, session.export_of(song, Format::Game(container)), &format!("{game} {name}"), help, session);
    }
    losses(ui, &session.export_of(song, Format::Game(Container::Text)));
}

fn item(ui: &mut Ui, export: Export, name: &str, help: &str, session: &mut Session) {
    if button(ui, true, name, help) {
        session.export(export);
        ui.close();
    }
}

fn losses(ui: &mut Ui, export: &Export) {
    let losses = export.losses();
    if !losses.is_empty() {
        ui.indent(export.format.kind().name, |ui| {
            ui.add(Label::new(RichText::new(losses.join(" ")).color(YELLOW)).wrap())
        });
    }
}
