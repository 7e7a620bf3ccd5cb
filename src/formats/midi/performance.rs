//! Gathers the notes and tempos of a file's tracks.

use std::collections::{HashMap, VecDeque};

use midly::{MetaMessage, MidiMessage, TrackEvent, TrackEventKind};

use super::tempo_map::TempoChange;
use crate::formats::{Error, MAX_TEXT_BYTES};
use crate::music::{Drum, Sound};

const MAX_TITLE_CHARACTERS: usize = 200;

/// A note of a MIDI file. Its times are read in pulses, and changed to ticks before it is reduced.
pub struct MidiNote {
    pub start: u64,
    pub end: u64,
    pub sound: Sound,
}

/// What to take from a track.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Everything,
    /// Only its tempos and its name, which are the whole file's.
    NoNotes,
}

/// How a track ended.
#[derive(Clone, Copy, PartialEq)]
pub enum TrackEnd {
    /// With the event that says so.
    Whole,
    /// At damage, or where the file is cut short.
    Broken,
}

/// What the tracks hold, timed in the file's pulses.
#[derive(Default)]
pub struct Performance {
    /// The first name of a track.
    pub title: Option<String>,
    pub notes: Vec<MidiNote>,
    pub tempos: Vec<TempoChange>,
    /// Where the longest track ends, of those whose notes are wanted.
    pub end: u64,
}

/// What a note-off names.
#[derive(PartialEq, Eq, Hash)]
struct ChannelKey {
    channel: u8,
    key: u8,
}

/// For each key, the indices of the notes that wait for a note-off, oldest first.
type HeldNotes = HashMap<ChannelKey, VecDeque<usize>>;

impl Performance {
    /// Notes that are still held at the track's end stop there.
    pub fn add_track<'a>(
        &mut self,
        events: impl Iterator<Item = TrackEvent<'a>>,
        wanted: Wanted,
    ) -> Result<TrackEnd, Error> {
        let mut held = HeldNotes::new();
        let mut now = 0;
        let mut track_end = TrackEnd::Broken;
        for event in events {
            now += u64::from(event.delta.as_int());
            match event.kind {
                TrackEventKind::Meta(MetaMessage::Tempo(tempo)) => {
                    self.tempos.push(TempoChange { pulse: now, microseconds_per_beat: tempo.as_int() });
                }
                TrackEventKind::Meta(MetaMessage::TrackName(name)) if self.title.is_none() => {
                    self.title = Some(String::from_utf8_lossy(name).chars().take(MAX_TITLE_CHARACTERS).collect());
                }
                TrackEventKind::Meta(MetaMessage::EndOfTrack) => track_end = TrackEnd::Whole,
                TrackEventKind::Midi { channel, message } if wanted == Wanted::Everything => {
                    self.add_message(now, channel.into(), message, &mut held);
                }
                _ => {}
            }
            if self.notes.len() + self.tempos.len() > MAX_TEXT_BYTES {
                return Err(Error::TextTooLarge);
            }
        }
        for index in held.into_values().flatten() {
            self.notes[index].end = now;
        }
        if wanted == Wanted::Everything {
            self.end = self.end.max(now);
        }
        Ok(track_end)
    }

    fn add_message(&mut self, now: u64, channel: u8, message: MidiMessage, held: &mut HeldNotes) {
        match message {
            MidiMessage::NoteOn { key, vel } if vel > 0 => {
                let key = key.as_int();
                held.entry(ChannelKey { channel, key }).or_default().push_back(self.notes.len());
                self.notes.push(MidiNote { start: now, end: now, sound: sound_of(channel, key) });
            }
            MidiMessage::NoteOn { key, .. } | MidiMessage::NoteOff { key, .. } => {
                if let Some(indices) = held.get_mut(&ChannelKey { channel, key: key.as_int() })
                    && let Some(oldest) = indices.pop_front()
                {
                    self.notes[oldest].end = now;
                }
            }
            _ => {}
        }
    }
}

fn sound_of(channel: u8, key: u8) -> Sound {
    if channel == Drum::MIDI_CHANNEL {
        Sound::Drum(Drum::from_general_midi(key).unwrap_or(Drum::Tick))
    } else {
        Sound::Tone(key)
    }
}
