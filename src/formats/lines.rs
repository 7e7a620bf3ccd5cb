//! Lines of text, and which of their characters are blank or safe to show.

use std::ops::Range;

/// The lines of a text, which may end in CR LF, LF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\r', b'\n', rest.as_bytes()).unwrap_or(rest.len());
        let (line, after) = rest.split_at(end);
        rest = skip_line_ending(after);
        Some(line)
    })
}

/// Some whole lines of a text.
pub(super) enum LineGroup<'a> {
    /// One line with a `$` or an `@`, which may be a directive or a name.
    Marked(&'a str),
    /// The lines between two of those, with their line endings. There is at least one.
    Plain(&'a str),
}

/// Finds the few lines that give a text its structure, far quicker than by going through them all.
pub(super) fn line_groups(text: &str) -> impl Iterator<Item = LineGroup<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let bytes = rest.as_bytes();
        let plain_length = match memchr::memchr2(b'$', b'@', bytes) {
            Some(mark) => memchr::memrchr2(b'\r', b'\n', &bytes[..mark]).map_or(0, |ending| ending + 1),
            None => rest.len(),
        };
        if plain_length > 0 {
            let plain;
            (plain, rest) = rest.split_at(plain_length);
            return Some(LineGroup::Plain(plain));
        }
        let line = lines(rest).next()?;
        rest = skip_line_ending(&rest[line.len()..]);
        Some(LineGroup::Marked(line))
    })
}

/// Some lines, without the line ending of the last.
pub(super) fn without_last_ending(lines: &str) -> &str {
    let without_line_feed = lines.strip_suffix('\n').unwrap_or(lines);
    without_line_feed.strip_suffix('\r').unwrap_or(without_line_feed)
}

/// `text` begins with a line ending, or is empty.
#[inline]
fn skip_line_ending(text: &str) -> &str {
    match text.as_bytes() {
        [] => text,
        [b'\r', b'\n', ..] => &text[2..],
        _ => &text[1..],
    }
}

/// What ends a text's first line, which new lines follow.
pub fn line_ending(text: &str) -> &'static str {
    let end = text.find(['\r', '\n']).unwrap_or(text.len());
    match text.as_bytes()[end..] {
        [b'\r', b'\n', ..] => "\r\n",
        [b'\r', ..] => "\r",
        _ => "\n",
    }
}

/// Where the line begins that an offset lies in. A byte-order mark is before the first.
pub fn line_start(text: &str, offset: usize) -> usize {
    let first_line = || text.len() - text.trim_start_matches('\u{feff}').len();
    memchr::memrchr2(b'\r', b'\n', &text.as_bytes()[..offset]).map_or_else(first_line, |ending| ending + 1)
}

/// Where the line ends that an offset lies in, before its line ending.
pub fn line_end(text: &str, offset: usize) -> usize {
    memchr::memchr2(b'\r', b'\n', &text.as_bytes()[offset..]).map_or(text.len(), |length| offset + length)
}

/// Some whole lines, with the line ending after the last.
pub fn with_line_break(text: &str, lines: Range<usize>) -> Range<usize> {
    lines.start..text.len() - skip_line_ending(&text[line_end(text, lines.end)..]).len()
}

/// White space, with the byte-order mark and DOS's end-of-file byte.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{1a}')
}

/// Text that is safe on one line of a file or a terminal. Control characters become spaces, and
/// those that invisibly reorder or hide text are left out.
pub fn printable(text: &str) -> String {
    let mut safe = text.replace(is_control, " ");
    if !safe.is_ascii() {
        safe.retain(|character| !is_invisible(character));
    }
    safe
}

/// Whether [`printable`] keeps a character as it is.
pub fn is_printable(character: char) -> bool {
    !is_control(character) && !is_invisible(character)
}

/// With the line and paragraph separators.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}')
}

/// Unicode's format characters (Cf), except those that real text needs: the joiners U+200C and
/// U+200D, the visible signs of Arabic, Syriac and Kaithi, and the layout of hieroglyphs.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        // Direction.
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
        // The soft hyphen, spaces of no width, invisible operators and retired controls.
        | '\u{ad}' | '\u{180e}' | '\u{200b}' | '\u{feff}' | '\u{2060}'..='\u{2064}' | '\u{206a}'..='\u{206f}'
        // Annotations, shorthand, musical beams and tags.
        | '\u{fff9}'..='\u{fffb}' | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}'
        | '\u{e0001}' | '\u{e0020}'..='\u{e007f}'
    )
}
