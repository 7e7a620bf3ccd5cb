use midly::{Format, Header, MetaMessage, MidiMessage, Timing, TrackEvent, TrackEventKind};

use super::MAX_TICKS;
use crate::formats::Error;
use crate::music::{Drum, Score, Sound, Ticks};

const PULSES_PER_BEAT: u16 = 480;
/// The slowest tempo that MIDI's 24 bits can hold.
const MAX_MICROSECONDS_PER_BEAT: u32 = (1 << 24) - 1;

/// How a score's ticks become a MIDI file's beats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tempo {
    pub beats_per_minute: f64,
    pub ticks_per_beat: f64,
}

impl Tempo {
    /// The game's own.
    pub const ORIGINAL: Self = Self { beats_per_minute: Ticks::ORIGINAL_BPM, ticks_per_beat: Ticks::PER_BEAT };
}

/// Writes a type 0 file at the game's tempo, with the drums on channel 10.
pub fn write(title: &str, score: &Score) -> Result<Vec<u8>, Error> {
    write_at(Tempo::ORIGINAL, title, score)
}

/// Like [`write()`], at any tempo.
pub fn write_at(tempo: Tempo, title: &str, score: &Score) -> Result<Vec<u8>, Error> {
    if score.is_empty() {
        return Err(Error::NoNotes);
    }
    if score.length().as_f64() / tempo.ticks_per_beat > MAX_TICKS / Ticks::PER_BEAT {
        return Err(Error::MidiTooLong);
    }
    let mut track = Vec::new();
    let mut written = 0;
    let mut push = |time: Ticks, kind| {
        let pulse = (time.as_f64() / tempo.ticks_per_beat * f64::from(PULSES_PER_BEAT)).round() as u32;
        track.push(TrackEvent { delta: (pulse - written).into(), kind });
        written = pulse;
    };
    if !title.is_empty() {
        push(Ticks::ZERO, TrackEventKind::Meta(MetaMessage::TrackName(title.as_bytes())));
    }
    let microseconds_per_beat = ((60e6 / tempo.beats_per_minute).round() as u32).min(MAX_MICROSECONDS_PER_BEAT);
    push(Ticks::ZERO, TrackEventKind::Meta(MetaMessage::Tempo(microseconds_per_beat.into())));
    for (cue, length) in score.events() {
        let (channel, key) = match cue.sound {
            Sound::Rest => continue,
            Sound::Tone(key) => (0.into(), key.into()),
            Sound::Drum(drum) => (Drum::MIDI_CHANNEL.into(), drum.general_midi_key().into()),
        };
        push(cue.start, TrackEventKind::Midi { channel, message: MidiMessage::NoteOn { key, vel: 100.into() } });
        push(
            cue.start + length,
            TrackEventKind::Midi { channel, message: MidiMessage::NoteOff { key, vel: 0.into() } },
        );
    }
    push(score.length(), TrackEventKind::Meta(MetaMessage::EndOfTrack));

    let header = Header::new(Format::SingleTrack, Timing::Metrical(PULSES_PER_BEAT.into()));
    let mut bytes = Vec::new();
    midly::write(&header, [&track], &mut bytes).map_err(|error| Error::Midi(error.into()))?;
    Ok(bytes)
}
