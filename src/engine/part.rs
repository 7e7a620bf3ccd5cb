//! One line of a song, from its place in the score to its voice.

use super::sequencer::Cursor;
use super::voice::{Tone, Voice};
use super::{MidiOut, Settings};
use crate::music::{Drum, Sound};

const HIGHEST_MIDI_KEY: u8 = 127;

/// A line of music, and the voice that plays it.
#[derive(Default)]
pub struct Part {
    pub cursor: Cursor,
    /// The keys share this voice, unless they are `poly`.
    pub voice: Voice,
    /// The tone that the song wants. A key may have the voice instead.
    pub tone: Option<Tone>,
    /// The note-on that has left as MIDI and has not been ended.
    sent: Option<MidiOut>,
}

impl Part {
    /// Falls silent, but remembers that its MIDI note must still be ended.
    pub fn reset(&mut self) {
        *self = Self { sent: self.sent, ..Self::default() };
    }

    /// Ends the last MIDI note, and starts one for a sound that begins `offset` samples into what is being rendered.
    pub fn send_midi(&mut self, sound: Sound, offset: usize, settings: &Settings, send: &mut dyn FnMut(MidiOut)) {
        if let Some(note_on) = self.sent.take() {
            send(MidiOut { offset, on: false, ..note_on });
        }
        let note_on = match sound {
            Sound::Rest => return,
            Sound::Drum(drum) => {
                MidiOut { offset, channel: Drum::MIDI_CHANNEL, key: drum.general_midi_key(), on: true }
            }
            Sound::Tone(key) => match key.checked_add_signed(settings.transpose as i8) {
                Some(key) if key <= HIGHEST_MIDI_KEY => MidiOut { offset, channel: 0, key, on: true },
                _ => return,
            },
        };
        send(note_on);
        self.sent = Some(note_on);
    }
}
