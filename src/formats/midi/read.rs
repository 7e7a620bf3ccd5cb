//! A MIDI file as text.

use midly::{Format, TrackIter};

use super::MAX_TICKS;
use super::performance::{Performance, TrackEnd, Wanted};
use super::reduce::{Priority, reduce};
use super::tempo_map::TempoMap;
use crate::formats::{Error, MAX_TEXT_BYTES, Opened, zzm};
use crate::music::spelling;

const HEADER_ID: &[u8] = b"MThd";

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
    if !is_midi(bytes) {
        return Err(Error::wrong_kind(bytes, "a MIDI file"));
    }
    check_frame_rate(bytes)?;
    let (header, tracks) = midly::parse(bytes).map_err(invalid)?;
    if header.format == Format::Sequential {
        return Err(Error::Midi("it is of type 2; save it as type 0 or 1".into()));
    }
    let mut notices = Vec::new();
    let mut performance = read_tracks(tracks, &options.tracks, &mut notices)?;

    let map = if options.beat_grid {
        TempoMap::beat_grid(header.timing)?
    } else {
        TempoMap::real_time(header.timing, performance.tempos)?
    };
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
        if let Some(title) = &performance.title {
            text = format!("; $SONG TITLE 1 {}\n", zzm::write_title(title.trim()));
        }
        let priority = if options.bottom_note { Priority::BottomNote } else { Priority::TopNote };
        let sounds = reduce(&performance.notes, end, priority, &mut notices);
        for string in spelling::spell(sounds) {
            text.push_str(&string.text);
            text.push('\n');
        }
    }
    if text.len() > MAX_TEXT_BYTES {
        return Err(Error::TextTooLarge);
    }
    Ok(Opened { text, notices, is_spelled: true })
}

/// A standard file, or one in a RIFF wrapper.
fn is_midi(bytes: &[u8]) -> bool {
    let riff_form = bytes.get(8..12);
    bytes.starts_with(HEADER_ID) || riff_form == Some(b"RMID")
}

/// `midly` negates the header's frame rate, which overflows for one invalid value.
fn check_frame_rate(bytes: &[u8]) -> Result<(), Error> {
    const FRAME_RATE_AT: usize = 12;
    const OVERFLOWING: u8 = i8::MIN.cast_unsigned();
    for header in memchr::memmem::find_iter(bytes, HEADER_ID) {
        if bytes.get(header + FRAME_RATE_AT) == Some(&OVERFLOWING) {
            return Err(Error::Midi("its frame rate is invalid".into()));
        }
    }
    Ok(())
}

fn invalid(error: midly::Error) -> Error {
    Error::Midi(error.kind().message().into())
}

/// Takes the notes of the `chosen` tracks, or of all if there are none, and the tempos of every track.
fn read_tracks(tracks: TrackIter, chosen: &[usize], notices: &mut Vec<String>) -> Result<Performance, Error> {
    let (promised, _) = tracks.size_hint();
    let mut performance = Performance::default();
    let mut count = 0;
    let mut first_broken = None;
    for track in tracks {
        count += 1;
        let events = track.map_err(invalid)?.map_while(Result::ok);
        let wanted = if chosen.is_empty() || chosen.contains(&count) { Wanted::Everything } else { Wanted::NoNotes };
        let end = performance.add_track(events, wanted)?;
        if end == TrackEnd::Broken && first_broken.is_none() {
            first_broken = Some(count);
        }
    }
    if count < promised && first_broken.is_none() {
        first_broken = Some(count + 1);
    }
    if let Some(track) = first_broken {
        notices.push(format!("the file is damaged or cut short in track {track}; the notes before that were read"));
    }
    if let Some(missing) = chosen.iter().find(|&&track| track == 0 || track > count) {
        return Err(Error::Midi(format!("it has no track {missing}, only 1 to {count}")));
    }
    Ok(performance)
}
