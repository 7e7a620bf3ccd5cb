pub const MAX_TEXT_BYTES: usize = 4 << 20;
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// Why something could not be read or written. The caller adds the file's name.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the file is empty")]
    Empty,
    #[error("this is a ZIP archive; unpack it and open the files inside")]
    Zip,
    #[error("this file is {found}, not {wanted}")]
    WrongKind { found: String, wanted: &'static str },
    #[error("this is not {0}")]
    NotA(&'static str),
    #[error("the file is larger than the limit of 64 MiB")]
    FileTooLarge,
    #[error("the song text would be larger than the limit of 4 MiB")]
    TextTooLarge,
    #[error("there are no notes")]
    NoNotes,
    #[error("{0}; there are no notes in the rest")]
    NoNotesLeft(String),
    #[error("the WAV file would be larger than the limit of 4 GiB")]
    WavTooLarge,
    #[error("the sample rate of {0} Hz is outside the limits of 8 to 768 kHz")]
    SampleRate(u32),
    #[error("the recording is longer than the limit of 60 seconds")]
    RecordingTooLong,
    #[error("the recording cannot be read: {0}")]
    Recording(String),
    #[error("the MIDI file cannot be read: {0}")]
    Midi(String),
    #[error("the music is longer than the limit of 24 hours for a MIDI file")]
    MidiTooLong,
    #[error("a ZZM file is in code page 437, which has no {0:?}; save the text as .txt")]
    NotInCodePage(char),
    #[error("no board can be read: {0}")]
    World(String),
}

impl Error {
    /// Says what `bytes` are, given that they are not what was `wanted`.
    pub(super) fn wrong_kind(bytes: &[u8], wanted: &'static str) -> Self {
        match infer::get(bytes).map(|kind| kind.extension()) {
            _ if bytes.is_empty() => Self::Empty,
            Some("zip") => Self::Zip,
            Some(found) => Self::WrongKind { found: found.to_uppercase(), wanted },
            None => Self::NotA(wanted),
        }
    }
}
