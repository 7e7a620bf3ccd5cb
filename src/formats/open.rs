use std::path::Path;

use super::{Error, MAX_FILE_BYTES, MAX_TEXT_BYTES, midi, ripper, world};

/// The endings of music files, for dialogs and for searching folders.
pub const EXTENSIONS: [&str; 8] = ["zzm", "zzt", "sav", "szt", "brd", "mid", "midi", "txt"];

/// A music file as text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Opened {
    pub text: String,
    /// What was skipped or lost on the way.
    pub notices: Vec<String>,
    /// Whether the notes were spelled here, from MIDI, rather than by an author.
    pub is_spelled: bool,
}

impl Opened {
    /// Fails if there is nothing to play, and then says what was skipped too, since that may be why.
    pub fn check_for_notes(&self) -> Result<(), Error> {
        if super::read_album(&self.text)?.has_notes() {
            Ok(())
        } else if self.notices.is_empty() {
            Err(Error::NoNotes)
        } else {
            Err(Error::NoNotesLeft(self.notices.join("; ")))
        }
    }
}

/// Turns a file of any kind into text. Only the `name` of the file is used, for its kind and title.
pub fn open(name: &Path, bytes: &[u8], midi_options: &midi::Options) -> Result<Opened, Error> {
    if bytes.is_empty() {
        return Err(Error::Empty);
    }
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::FileTooLarge);
    }
    let title = name.file_stem().unwrap_or_default().to_string_lossy();
    let extension = name.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match extension.as_str() {
        "brd" => match world::read_board_file(bytes) {
            Err(_) if infer::get(bytes).is_some() => Err(Error::wrong_kind(bytes, "a ZZT board")),
            board => ripper::rip(&title, &[board], 1),
        },
        "zzt" | "sav" | "szt" => open_world(&title, bytes),
        "mid" | "midi" => midi::read(bytes, midi_options),
        // Standard input has no ending, and no text begins like these.
        _ if matches!(bytes, [0xff | 0xfe, 0xff, _, 0, ..]) => open_world(&title, bytes),
        _ if bytes.starts_with(b"MThd\0") => midi::read(bytes, midi_options),
        "zzm" => open_text(bytes, |bytes| yore::code_pages::CP437.decode(bytes).into_owned()),
        _ => match open_text(bytes, |bytes| encoding_rs::UTF_8.decode(bytes).0.into_owned()) {
            // Only what is no text can be a board.
            Err(Error::WrongKind { .. } | Error::NotA(_)) if world::is_board_file(bytes) => {
                ripper::rip(&title, &[world::read_board_file(bytes)], 1)
            }
            text => text,
        },
    }
}

fn open_world(title: &str, bytes: &[u8]) -> Result<Opened, Error> {
    let (boards, promised) =
        world::read_world(bytes).ok_or_else(|| Error::wrong_kind(bytes, "a ZZT or Super ZZT world"))?;
    ripper::rip(title, &boards, promised)
}

fn open_text(bytes: &[u8], decode: fn(&[u8]) -> String) -> Result<Opened, Error> {
    // No character shrinks by more than half, so this much is enough to be over the limit.
    let text = decode(&bytes[..bytes.len().min(2 * MAX_TEXT_BYTES + 4)]);
    // DOS programs padded their files with zeros.
    if text.trim_end_matches('\0').contains('\0') || infer::archive::is_pdf(bytes) || infer::archive::is_rtf(bytes) {
        Err(Error::wrong_kind(bytes, "text, a ZZM album, a ZZT world or MIDI"))
    } else if text.len() > MAX_TEXT_BYTES {
        Err(Error::TextTooLarge)
    } else {
        Ok(Opened { text, ..Opened::default() })
    }
}
