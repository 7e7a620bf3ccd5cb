//! The menu that shows and switches the text's dialect.

use egui::{Align, Layout, Role, Ui};

use crate::editor::model::Session;
use crate::editor::theme;
use crate::music::Dialect;

/// Draws the button, and the menu if that is open.
pub fn dialect_menu(ui: &mut Ui, session: &mut Session) {
    let current = session.shown().song().dialect;
    let mut chosen = current;
    let menu = ui.with_layout(Layout::top_down_justified(Align::Center), |ui| {
        theme::menu(ui, current.rules().name, |ui| choices(ui, &mut chosen))
    });
    theme::named(menu.inner, Role::Button, &format!("Dialect: {}", current.rules().name))
        .on_hover_text("The engine that this text is read and exported for");
    if chosen == current {
        return;
    }
    match session.playback.midi_import().cloned() {
        Some(mut import) => {
            import.options.dialect = chosen;
            session.arrange_again(import);
        }
        None => session.set_dialect(chosen),
    }
}

fn choices(ui: &mut Ui, chosen: &mut Dialect) {
    for dialect in Dialect::ALL {
        let help = match dialect {
            Dialect::Zzt => "The game of 1991",
            Dialect::SuperZzt => "The same notes, and waits that take a count",
            Dialect::Weave => "Half ticks, nine octaves, a tenth drum, and #fgplay",
        };
        theme::choice(ui, chosen, dialect, dialect.rules().name, help);
    }
}
