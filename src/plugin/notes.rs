//! A host's notes and controllers as the engine's events, and the song's notes as the host's.

use nice_plug::midi::{Channel, Key, VoiceID};
use nice_plug::prelude::{NoteEvent, PluginApi};

use super::quirks;
use crate::engine::{Event, MidiOut, NoteId, NotePattern};

/// What the engine makes of a host's event, if anything.
pub fn incoming(event: NoteEvent<()>, api: PluginApi) -> Option<Event> {
    match event {
        // MIDI's other note-off, which some VST3 hosts pass on. In CLAP it is a real note.
        NoteEvent::NoteOn { voice_id, channel, key, velocity: 0.0, .. } if api == PluginApi::Vst3 => {
            Some(Event::NoteOff(pattern(voice_id, channel, key)))
        }
        NoteEvent::NoteOn { voice_id, channel, key, velocity, .. } => {
            let note = NoteId { channel: channel.number().unwrap_or(0), key: key.number()?, id: voice_id.id() };
            Some(Event::NoteOn { note, velocity })
        }
        NoteEvent::NoteOff { voice_id, channel, key, .. } => Some(Event::NoteOff(pattern(voice_id, channel, key))),
        NoteEvent::Choke { voice_id, channel, key, .. } => Some(Event::Choke(pattern(voice_id, channel, key))),
        NoteEvent::MidiPitchBend { channel, value, .. } => {
            Some(Event::bend(channel, (value * 16_383.0).round() as u16))
        }
        NoteEvent::MidiCC { value, .. } if quirks::is_made_up(value) => None,
        NoteEvent::MidiCC { channel, cc, value, .. } => Event::controller(channel, cc, value.into()),
        _ => None,
    }
}

fn pattern(id: VoiceID, channel: Channel, key: Key) -> NotePattern {
    NotePattern { channel: channel.number(), key: key.number(), id: id.id() }
}

/// A note of the song, from a slice that starts so many samples into the block.
pub fn outgoing(note: MidiOut, slice_start: usize) -> NoteEvent<()> {
    let timing = (slice_start + note.offset) as u32;
    let voice_id = VoiceID::Wildcard;
    let channel = Channel::Number(note.channel);
    let key = Key::Number(note.key);
    if note.on {
        NoteEvent::NoteOn { timing, voice_id, channel, key, velocity: f32::from(MidiOut::VELOCITY) / 127.0 }
    } else {
        NoteEvent::NoteOff { timing, voice_id, channel, key, velocity: 0.0 }
    }
}
