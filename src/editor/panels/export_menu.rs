//! The Export menu, which says what each format would leave out.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Label, PopupCloseBehavior, RichText, Ui};

use crate::editor::model::{Format, Session, Shown};
use crate::editor::theme::{self, CELL, YELLOW, button};
use crate::formats::board::Container;
use crate::music::Dialect;

const WIDTH: f32 = 40.0 * CELL.x;

/// The Export button and its menu.
#[derive(Default)]
pub struct ExportMenu {
    /// Kept while the menu is open, because a long text takes too long to go through in every frame.
    losses: Option<Losses>,
}

/// What each format leaves out of one song.
struct Losses {
    of: Shown,
    by_format: [(Format, String); 4],
}

impl ExportMenu {
    /// Draws the button, and the menu if that is open.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let shown = session.shown();
        let known = self.losses.take().filter(|losses| losses.of.sounds_like(&shown));
        // Its switch must not close it.
        let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        ui.add_enabled_ui(!shown.song().notes.is_empty(), |ui| {
            let menu = theme::boxed(|ui| {
                let losses = self.losses.insert(known.unwrap_or_else(|| Losses::new(session)));
                items(ui, losses, session);
            });
            MenuButton::new("Export").config(config).ui(ui, menu);
        });
    }
}

impl Losses {
    fn new(session: &Session) -> Self {
        let formats = [Format::Wav, Format::Midi, Format::Zzm, Format::Game(Container::Text)];
        let by_format = formats.map(|format| (format, session.export_of(format).losses().join(" ")));
        Self { of: session.shown(), by_format }
    }

    fn show(&self, ui: &mut Ui, format: Format) {
        if let Some((_, words)) = self.by_format.iter().find(|(own, words)| *own == format && !words.is_empty()) {
            let label = Label::new(RichText::new(words).color(YELLOW)).wrap();
            // The menu's own layout would spread the words out.
            ui.indent(format.kind().name, |ui| ui.vertical(|ui| ui.add(label)));
        }
    }
}

fn items(ui: &mut Ui, losses: &Losses, session: &mut Session) {
    ui.set_max_width(WIDTH);
    let shown = session.shown();
    ui.add(Label::new(format!("Song: {}", shown.song().title_or_untitled())).truncate());
    for (format, name, help) in [
        (Format::Wav, "WAV file", "This song once through, as it sounds now: mono, 48 kHz, 24 bits"),
        (Format::Midi, "MIDI file", "This song's notes, at the pitch and tempo that you hear"),
        (Format::Zzm, "ZZM album", "The notes of every song in the text"),
    ] {
        item(ui, format, name, help, session);
        losses.show(ui, format);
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
        if let Some(program) = session.copy_for_zzt() {
            ui.ctx().copy_text(program);
        }
        ui.close();
    }
    for (container, name, help) in [
        (Container::Text, "program", "The same, as a text file"),
        (Container::Board, "board", "A board to import in an editor, with an object that plays this song"),
        (Container::World, "world", "A world whose title screen plays this song"),
    ] {
        item(ui, Format::Game(container), &format!("{game} {name}"), help, session);
    }
    losses.show(ui, Format::Game(Container::Text));
}

fn item(ui: &mut Ui, format: Format, name: &str, help: &str, session: &mut Session) {
    if button(ui, true, name, help) {
        session.export(format);
        ui.close();
    }
}
