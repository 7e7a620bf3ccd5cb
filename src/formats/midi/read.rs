use std::collections::{HashMap, VecDeque};

use midly::{Format, MetaMessage, MidiMessage, Timing, TrackEventKind};

use super::MAX_TICKS;
use super::reduce::{Played, reduce};
use crate::formats::{Error, MAX_TEXT_BYTES, Opened, zzm};
use crate::music::{Drum, Sound, Ticks, spelling};

/// How a MIDI file becomes one voice.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The tracks to use, counted from 1. All of them, if empty.
    pub tracks: Vec<usize>,
    /// Make each beat 8 ticks, instead of keeping real time.
    pub beat_grid: bool,
    /// Keep the bottom note of a chord, instead of the top one.
    pub bottom_note: bool,
}

/// Reads a MIDI file as bare play strings, which unlike a program need no waits to play whole.
pub fn read(bytes: &[u8], options: &Options) -> Result<Opened, Error> {
    if !bytes.starts_with(b"MThd") && bytes.get(8..12) != Some(b"RMID") {
        return Err(Error::wrong_kind(bytes, "a MIDI file"));
    }
    check_frame_rate(bytes)?;
    let invalid = |error: midly::Error| Error::Midi(error.kind().message().into());
    let (header, tracks) = midly::parse(bytes).map_err(invalid)?;
    if header.format == Format::Sequential {
        return Err(Error::Midi("it is of type 2; save it as type 0 or 1".into()));
    }

    let mut notices = Vec::new();
    let mut performance = Performance::default();
    let (promised, mut count) = (tracks.size_hint().0, 0);
    let mut first_broken = None;
    for track in tracks {
        count += 1;
        let wanted = options.tracks.is_empty() || options.tracks.contains(&count);
        if !performance.add_track(track.map_err(invalid)?.map_while(Result::ok), wanted)? {
            first_broken.get_or_insert(count);
        }
    }
    if let Some(track) = first_broken.or((count < promised).then_some(count + 1)) {
        notices.push(format!("the file is damaged or cut short in track {track}; the notes before that were read"));
    }
    if let Some(missing) = options.tracks.iter().find(|&&track| track == 0 || track > count) {
        return Err(Error::Midi(format!("it has no track {missing}, only 1 to {count}")));
    }

    let map = TempoMap::new(header.timing, performance.tempos, options.beat_grid)?;
    let end = map.tick(performance.end);
    if end as f64 > MAX_TICKS {
        return Err(Error::MidiTooLong);
    }
    for note in &mut performance.notes {
        note.start = map.tick(note.start);
        note.end = map.tick(note.end).max(note.start + 1);
    }
    let mut text = String::new();
    if !performance.notes.is_empty() {
        text.extend(performance.title.map(|title| format!("; $SONG TITLE 1 {}\n", zzm::write_title(title.trim()))));
        for line in spelling::spell(reduce(&performance.notes, end, options.bottom_note, &mut notices)) {
            text.extend([&line.text, "\n"]);
        }
    }
    if text.len() > MAX_TEXT_BYTES {
        return Err(Error::TextTooLarge);
    }
    Ok(Opened { text, notices, is_spelled: true })
}

/// `midly` negates the header's frame rate, which overflows for one invalid value.
fn check_frame_rate(bytes: &[u8]) -> Result<(), Error> {
    match memchr::memmem::find_iter(bytes, b"MThd").any(|at| bytes.get(at + 12) == Some(&0x80)) {
        true => Err(Error::Midi("its frame rate is invalid".into())),
        false => Ok(()),
    }
}

/// What the tracks hold, timed in the file's pulses.
#[derive(Default)]
struct Performance {
    /// The first name of a track.
    title: Option<String>,
    notes: Vec<Played>,
    /// Microseconds a beat, from each pulse on.
    tempos: Vec<(u64, u32)>,
    end: u64,
}

impl Performance {
    /// Returns whether the track was whole.
    fn add_track<'a>(
        &mut self,
        events: impl Iterator<Item = midly::TrackEvent<'a>>,
        wanted: bool,
    ) -> Result<bool, Error> {
        let mut open: HashMap<(u8, u8), VecDeque<usize>> = HashMap::new();
        let (mut now, mut whole) = (0, false);
        for event in events {
            now += u64::from(event.delta.as_int());
            match event.kind {
                TrackEventKind::Meta(MetaMessage::Tempo(tempo)) => self.tempos.push((now, tempo.as_int())),
                TrackEventKind::Meta(MetaMessage::TrackName(name)) if self.title.is_none() => {
                    self.title = Some(String::from_utf8_lossy(name).chars().take(200).collect());
                }
                TrackEventKind::Meta(MetaMessage::EndOfTrack) => whole = true,
                TrackEventKind::Midi { channel, message } if wanted => match message {
                    MidiMessage::NoteOn { key, vel } if vel > 0 => {
                        let sound = match channel.as_int() {
                            Drum::MIDI_CHANNEL => {
                                Sound::Drum(Drum::from_general_midi(key.into()).unwrap_or(Drum::Tick))
                            }
                            _ => Sound::Tone(key.into()),
                        };
                        open.entry((channel.into(), key.into())).or_default().push_back(self.notes.len());
                        self.notes.push(Played { start: now, end: now, sound });
                    }
                    MidiMessage::NoteOn { key, .. } | MidiMessage::NoteOff { key, .. } => {
                        if let Some(index) = open.get_mut(&(channel.into(), key.into())).and_then(VecDeque::pop_front) {
                            self.notes[index].end = now;
                        }
                    }
                    _ => {}
                },
                _ => {}
            }
            if self.notes.len() + self.tempos.len() > MAX_TEXT_BYTES {
                return Err(Error::TextTooLarge);
            }
        }
        for index in open.into_values().flatten() {
            self.notes[index].end = now;
        }
        if wanted {
            self.end = self.end.max(now);
        }
        Ok(whole)
    }
}

/// For each stretch of one tempo: its first pulse, the tick there, and the ticks a pulse.
struct TempoMap(Vec<(u64, f64, f64)>);

impl TempoMap {
    fn new(timing: Timing, mut tempos: Vec<(u64, u32)>, beat_grid: bool) -> Result<Self, Error> {
        let constant = |ticks_per_pulse| Ok(Self(vec![(0, 0.0, ticks_per_pulse)]));
        let pulses_per_beat = match timing {
            Timing::Metrical(pulses) if pulses > 0 => f64::from(pulses.as_int()),
            Timing::Timecode(..) if beat_grid => {
                return Err(Error::Midi("it is timed in frames and has no beats".into()));
            }
            Timing::Timecode(frames, pulses @ 1..) => {
                return constant(Ticks::PER_SECOND / (f64::from(frames.as_f32()) * f64::from(pulses)));
            }
            _ => return Err(Error::Midi("its time division is zero".into())),
        };
        if beat_grid {
            return constant(Ticks::PER_BEAT / pulses_per_beat);
        }
        let rate = |microseconds: u32| f64::from(microseconds) / 1e6 * Ticks::PER_SECOND / pulses_per_beat;
        let mut map = Self(vec![(0, 0.0, rate(500_000))]);
        tempos.sort_by_key(|&(pulse, _)| pulse);
        for (pulse, microseconds) in tempos {
            map.0.push((pulse, map.exact_tick(pulse), rate(microseconds)));
        }
        Ok(map)
    }

    fn exact_tick(&self, pulse: u64) -> f64 {
        let (first, tick, rate) = self.0[self.0.partition_point(|&(first, ..)| first <= pulse) - 1];
        tick + (pulse - first) as f64 * rate
    }

    fn tick(&self, pulse: u64) -> u64 {
        self.exact_tick(pulse).round() as u64
    }
}
