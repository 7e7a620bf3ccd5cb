//! Requests for a song that runs free.

use crate::engine::{Audition, Beats, NoteId, Settings, TriggerKeys};

/// What has started a song that runs free.
#[derive(Clone, Copy, Debug)]
pub enum Launch {
    Key(KeyLaunch),
    Button(Audition),
}

/// A key's request for a song.
#[derive(Clone, Copy, Debug)]
pub struct KeyLaunch {
    /// Tells this press of the key from any other.
    pub tone_id: u64,
    pub note: NoteId,
    pub song: usize,
    pub semitones: i32,
}

impl KeyLaunch {
    /// `None` if the key would choose a song before the first.
    pub fn new(tone_id: u64, note: NoteId, chosen_song: usize, settings: &Settings) -> Option<Self> {
        let distance = i32::from(note.key) - settings.trigger_root;
        match settings.trigger_keys {
            TriggerKeys::Transpose => Some(Self { tone_id, note, song: chosen_song, semitones: distance }),
            TriggerKeys::Songs => {
                let song = chosen_song.checked_add_signed(distance as isize)?;
                Some(Self { tone_id, note, song, semitones: 0 })
            }
        }
    }
}

/// A key's song that waits for a beat or a bar line.
#[derive(Clone, Copy, Debug)]
pub struct Queued {
    pub key: KeyLaunch,
    pub beat: Beats,
}
