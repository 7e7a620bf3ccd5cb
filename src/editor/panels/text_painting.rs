//! Draws the lines of a text that are in view. egui's own text box would lay out every line.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use egui::{Align2, Color32, Galley, Painter, Pos2, Rect, Shape, vec2};

use super::colouring::{self, Colouring};
use crate::editor::model::{Buffer, TextPosition};
use crate::editor::theme::{self, BLACK, BLUE, CELL, DARK_GREY, GREY, LIGHT_RED, YELLOW};
use crate::music::{Span, Warning};

/// Where the characters are on the screen.
#[derive(Clone, Copy)]
pub struct Grid {
    pub origin: Pos2,
}

impl Grid {
    /// Where a character is drawn.
    pub fn cell(self, place: TextPosition) -> Rect {
        Rect::from_min_size(self.origin + vec2(place.column as f32, place.line as f32) * CELL, CELL)
    }

    /// The character that is drawn at a point.
    pub fn place(self, position: Pos2) -> TextPosition {
        let cells = (position - self.origin) / CELL;
        TextPosition { line: cells.y as usize, column: cells.x as usize }
    }

    /// Never empty.
    fn lines_in(self, view: Rect, buffer: &Buffer) -> Range<usize> {
        let last_line = buffer.lines.len() - 1;
        let first = self.place(view.min).line.min(last_line);
        let last = self.place(view.max).line.clamp(first, last_line);
        first..last + 1
    }
}

/// Draws the numbers of the lines that are level with `rect`.
pub fn line_numbers(painter: &Painter, grid: Grid, rect: Rect, buffer: &Buffer) {
    let cursor_line = buffer.place_of(buffer.cursor).line;
    for line in grid.lines_in(rect, buffer) {
        let at = Pos2::new(rect.right() - CELL.x, grid.cell(TextPosition { line, column: 0 }).top());
        let colour = if line == cursor_line { GREY } else { DARK_GREY };
        theme::text(painter, at, Align2::RIGHT_TOP, &(line + 1).to_string(), colour);
    }
}

/// Draws the text in `view`, with its selection, its warnings and the notes that are `sounding`.
pub fn text(painter: &Painter, grid: Grid, view: Rect, buffer: &Buffer, sounding: &[Span]) {
    let lines = grid.lines_in(view, buffer);
    let in_view = Span { start: buffer.lines[lines.start].start, end: buffer.lines[lines.end - 1].end };
    let phrases = colouring::phrases_within(&buffer.document.album, in_view);
    let mut typewriter = Typewriter::new(painter);
    for line in lines {
        let visible = VisibleLine::new(grid, view, buffer, line);
        let lit = sounding.iter().map(|span| (span.range(), YELLOW));
        for (range, colour) in [(buffer.selection(), BLUE)].into_iter().chain(lit) {
            if let Some(cells) = visible.cells(range) {
                painter.rect_filled(cells, 0.0, colour);
            }
        }
        for warning in warnings_on(buffer, line) {
            if let Some(cells) = visible.cells(warning.span.range()) {
                painter.rect_filled(cells.with_min_y(cells.bottom() - 2.0), 0.0, LIGHT_RED);
            }
        }

        let colouring = Colouring::of_line(buffer.lines[line], buffer.text(), &phrases);
        let characters = visible.text.char_indices().map(|(at, character)| {
            let offset = visible.start + at;
            let is_lit = sounding.iter().any(|span| span.range().contains(&offset));
            let colour = if is_lit { BLACK } else { colouring.of(offset, character) };
            (character, colour)
        });
        typewriter.row(visible.first_cell.min, characters);
    }
}

/// The part of a line that is in view.
struct VisibleLine<'a> {
    text: &'a str,
    /// Its offset in the whole text.
    start: usize,
    first_cell: Rect,
}

impl<'a> VisibleLine<'a> {
    fn new(grid: Grid, view: Rect, buffer: &'a Buffer, line: usize) -> Self {
        let first = TextPosition { line, column: grid.place(view.min).column };
        let past_last = TextPosition { line, column: grid.place(view.max).column + 1 };
        let start = buffer.offset_of(first);
        Self { text: &buffer.text()[start..buffer.offset_of(past_last)], start, first_cell: grid.cell(first) }
    }

    /// The cells of as much of a range as is here.
    fn cells(&self, range: Range<usize>) -> Option<Rect> {
        let [from, to] = [range.start, range.end].map(|offset| offset.saturating_sub(self.start).min(self.text.len()));
        if from == to {
            return None;
        }
        let x = |offset: usize| self.first_cell.left() + self.text[..offset].chars().count() as f32 * CELL.x;
        Some(self.first_cell.with_min_x(x(from)).with_max_x(x(to)))
    }
}

/// The narrowest warning that covers a place. Only one that starts on its line can.
pub fn warning_at(buffer: &Buffer, place: TextPosition) -> Option<&Warning> {
    let offset = buffer.offset_of(place);
    let line = buffer.place_of(offset).line;
    warnings_on(buffer, line).iter().rfind(|warning| warning.span.range().contains(&offset))
}

fn warnings_on(buffer: &Buffer, line: usize) -> &[Warning] {
    let line = buffer.lines[line];
    let count_before = |offset| buffer.warnings.partition_point(|warning| warning.span.start < offset);
    &buffer.warnings[count_before(line.start)..count_before(line.end)]
}

/// Draws one character to a cell, so that one from another font cannot push the rest out of line.
pub struct Typewriter<'a> {
    painter: &'a Painter,
    /// Each character is laid out once, and coloured as it is drawn.
    laid_out: HashMap<char, Arc<Galley>>,
}

impl<'a> Typewriter<'a> {
    /// For one frame.
    pub fn new(painter: &'a Painter) -> Self {
        Self { painter, laid_out: HashMap::default() }
    }

    /// Draws a row of characters, from the top left corner of its first cell.
    pub fn row(&mut self, mut at: Pos2, characters: impl Iterator<Item = (char, Color32)>) {
        let mut shapes = Vec::new();
        for (character, colour) in characters {
            if !character.is_whitespace() && !character.is_control() {
                let lay_out = || self.painter.layout_no_wrap(character.into(), theme::FONT, Color32::PLACEHOLDER);
                let galley = self.laid_out.entry(character).or_insert_with(lay_out);
                shapes.push(Shape::galley(at.round(), galley.clone(), colour));
            }
            at.x += CELL.x;
        }
        self.painter.extend(shapes);
    }
}
