//! The notation on one screen.

use egui::{Align2, Color32, Rect, Role, ScrollArea, Sense, Ui, vec2};

use super::colouring::{self, COMMAND, DRUM, LENGTH, NOTE, OCTAVE, REST};
use super::text_painting::Typewriter;
use crate::editor::theme::{self, BROWN, CELL, GREY, YELLOW};
use crate::music::Dialect;

type Row = (&'static str, Color32, &'static str);

const ROWS: [Row; 15] = [
    ("#play", COMMAND, "starts a line of notes, read left to right"),
    ("c d e f g a b", NOTE, "the notes; capitals are the same"),
    ("c#  e!", NOTE, "sharp and flat; b# and c! are silent"),
    ("x", REST, "a rest"),
    ("+  -", OCTAVE, "an octave up or down"),
    ("t s i", LENGTH, "thirty-second, sixteenth and eighth notes"),
    ("q h w", LENGTH, "quarter, half and whole notes"),
    (".", LENGTH, "dotted: the length and a half, as in q."),
    ("3", LENGTH, "triplet: a third of the length, as in q3"),
    ("0 1 2", DRUM, "tick, tweet, cowbell"),
    ("4 6 9", DRUM, "high snare, low snare, bass drum"),
    ("5 8 7", DRUM, "high woodblock, low woodblock, low tom"),
    ("'", GREY, "starts a comment line"),
    ("; $PART bass", BROWN, "begins a part; all parts play together"),
    ("/i", GREY, "a wait, heard only with Game timing on"),
];
const ZZT_ROWS: [Row; 1] = [("ZZT", YELLOW, "has octaves 1 to 6; two lines of text open a window")];
const SUPER_ZZT_ROWS: [Row; 2] =
    [("Super ZZT", YELLOW, "has octaves 1 to 6; three lines open a window"), ("/i 10", GREY, "ten waits")];
const WEAVE_ROWS: [Row; 6] = [
    ("Weave", YELLOW, "has octaves 0 to 8, and rounds to half ticks"),
    ("y", LENGTH, "a sixty-fourth note"),
    ("Ü", DRUM, "the tenth drum, a buzz; the Roll has a row for it"),
    ("#fgplay", COMMAND, "waits for room, so no line is dropped"),
    ("#bgplay", COMMAND, "an effect, which gives way to other music"),
    ("#play", COMMAND, "with no notes, stops the sound"),
];
const RULES: [&str; 2] = [
    "A length or an octave holds until the next one, and every",
    "line starts again at length t in octave 3. For example:",
];
const EXAMPLE: &str = "icdefq.g+ic s9x0x6x0x";

/// In columns of text.
const MEANING_COLUMN: f32 = 16.0;

/// Draws the Notation page, for the dialect of the song on screen.
pub fn notation(ui: &mut Ui, rect: Rect, dialect: Dialect) {
    let own_rows: &[Row] = match dialect {
        Dialect::Zzt => &ZZT_ROWS,
        Dialect::SuperZzt => &SUPER_ZZT_ROWS,
        Dialect::Weave => &WEAVE_ROWS,
    };
    let own_row = ROWS.len() as f32 + 0.5;
    let rules_row = own_row + own_rows.len() as f32 + 0.5;
    let example_row = rules_row + RULES.len() as f32 + 0.5;
    let page_rows = example_row + 1.5;

    let inner = theme::frame(ui, rect, "");
    let row_height = ((inner.height() - CELL.y) / page_rows).clamp(CELL.y, 1.5 * CELL.y).floor();
    let draw = |ui: &mut Ui| {
        let (page, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), page_rows * row_height), Sense::hover());
        theme::named(response, Role::Document, "Notation reference");
        let at = |row: f32, column: f32| page.min + vec2((column + 1.0) * CELL.x, CELL.y / 2.0 + row * row_height);
        let write = |position, words, colour| theme::text(ui.painter(), position, Align2::LEFT_TOP, words, colour);
        for (first_row, rows) in [(0.0, &ROWS[..]), (own_row, own_rows)] {
            for (row, &(symbols, colour, meaning)) in rows.iter().enumerate() {
                write(at(first_row + row as f32, 0.0), symbols, colour);
                write(at(first_row + row as f32, MEANING_COLUMN), meaning, GREY);
            }
        }
        for (row, rule) in RULES.into_iter().enumerate() {
            write(at(rules_row + row as f32, 0.0), rule, YELLOW);
        }
        write(at(example_row, 4.0), "#play", COMMAND);
        let example = EXAMPLE.chars().map(|symbol| (symbol, colouring::of_symbol(symbol, dialect)));
        Typewriter::new(ui.painter()).row(at(example_row, 10.0), example);
    };
    theme::within(ui, inner, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, draw));
}
