/// The lines of a text, which may end in CR LF, LF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let (line, after) = rest.split_at(memchr::memchr2(b'\r', b'\n', rest.as_bytes()).unwrap_or(rest.len()));
        rest = after.strip_prefix("\r\n").or(after.get(1..)).unwrap_or(after);
        Some(line)
    })
}

/// White space, with the byte-order mark and DOS's end-of-file byte.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{1a}')
}

/// Text that is safe on one line of a file or a terminal: control characters become spaces.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
