//! File names that are made from titles.

use crate::formats::printable;

/// Two titles fit in a name's 255 bytes, with a number and an ending.
const MAX_TITLE_BYTES: usize = 100;

/// A file name, without its ending, that is safe on every system whatever the title.
pub fn safe_name(title: &str) -> String {
    let end = title.floor_char_boundary(MAX_TITLE_BYTES);
    let title = printable(&title[..end]);
    // A dot would hide the file, and a dash would make it look like an option.
    let title = title.trim().trim_start_matches(['.', '-']);
    let options = sanitize_filename::Options { windows: true, truncate: false, replacement: "_" };
    let name = sanitize_filename::sanitize_with_options(title, options);
    if name.is_empty() { "Untitled".to_owned() } else { name.into_owned() }
}

/// The same for a file that ZZT must open: up to eight capitals and digits, as DOS has it.
pub fn dos_name(title: &str) -> String {
    let letters: String = title.chars().filter(char::is_ascii_alphanumeric).take(8).collect();
    // That also leaves out the names of DOS's devices.
    let name = safe_name(&letters);
    if name.starts_with('_') { "SONG".into() } else { name.to_ascii_uppercase() }
}
