//! Reads the songs of a text.

use super::directive::read_title;
use super::outline::Outline;
use crate::formats::program::{self, Earlier};
use crate::formats::{Error, MAX_TEXT_BYTES, Splice, dialects, lines, parts};
use crate::music::{Album, Dialect, Span};

/// Reads any text: an album if it has `; $SONG` directives, and otherwise one song.
pub fn read_album(text: &str) -> Result<Album, Error> {
    read_album_as(text, None)
}

/// Like [`read_album`]. A `dialect` wins over what the text says.
pub fn read_album_as(text: &str, dialect: Option<Dialect>) -> Result<Album, Error> {
    read(text, dialect, None)
}

/// Like [`read_album`], for a `text` that a `change` has made from that of an `earlier` album. It is much quicker.
pub fn reread_album(text: &str, earlier: &Album, change: &Splice) -> Result<Album, Error> {
    read(text, None, Some(&Earlier::new(earlier, change, text)))
}

fn read(text: &str, dialect: Option<Dialect>, earlier: Option<&Earlier>) -> Result<Album, Error> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(Error::TextTooLarge);
    }
    let outline = Outline::of(text);
    let own_dialects = outline.dialects_or_else(|| match earlier {
        Some(earlier) if earlier.album.is_plain_zzt => dialects::detect_within(text, earlier.changed_lines(text)),
        _ => dialects::detect(text),
    });
    let is_plain_zzt = outline.dialect_lines.is_empty() && own_dialects[0] == Dialect::Zzt;
    let mut songs = Vec::with_capacity(outline.bodies.len());
    for (body, own_dialect) in outline.bodies.iter().zip(own_dialects) {
        let mut song = program::read(&text[body.span.range()], text, dialect.unwrap_or(own_dialect), earlier);
        parts::share_out_sections(&mut song, text)?;
        if let Some(title) = body.title {
            song.title = read_title(title.words);
        }
        songs.push(song);
    }
    let unknown = outline.dialect_lines.iter().filter(|(_, dialect)| dialect.is_none());
    let unknown_dialects = unknown.map(|(line, _)| *line).collect();
    let strays = outline.strays.iter().flat_map(|strays| lines(&text[strays.range()]));
    let stray_lines = strays.map(|line| Span::of(line, text)).collect();
    Ok(Album { title: read_title(outline.album_title), songs, stray_lines, unknown_dialects, is_plain_zzt })
}
