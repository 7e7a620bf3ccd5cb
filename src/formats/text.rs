//! A song's text as a file, character for character.

use std::path::Path;

use yore::code_pages::CP437;

use super::{Error, has_ending};

/// The endings of the files that hold a text as it is written.
pub const EXTENSIONS: [&str; 2] = ["txt", "zzm"];

/// The bytes that [`open`](super::open()) reads back as this very text, from a file of this `name`.
pub fn write(name: &Path, text: &str) -> Result<Vec<u8>, Error> {
    if !has_ending(name, &["zzm"]) {
        return Ok(text.as_bytes().to_vec());
    }
    let mut bytes = Vec::with_capacity(text.len());
    for character in text.chars() {
        let byte = CP437.encode_char(character).ok_or(Error::NotInCodePage(character))?;
        bytes.push(byte);
    }
    Ok(bytes)
}

/// Whether the game's code page has every character of a title. In an export, any other becomes `?`.
pub fn is_in_code_page(title: &str) -> bool {
    title.chars().all(|character| CP437.encode_char(character).is_some())
}
