//! Fits several parts on one speaker.
//!
//! At any time the speaker belongs to the tone of the first part that has one. That cuts the song
//! into [`Turn`]s. Drums, and tones that start under another, are visitors: each asks the turn that
//! it falls in for a tick or two. So these hold:
//!
//! 1. Every note of the first part is heard for at least half its ticks, starting at most 2 ticks
//!    late, and on time when nothing else starts with it.
//! 2. A drum keeps its tick, unless that would break rule 1.
//! 3. With the first part in eighths or longer, and a bass and drums in quarters or longer, every
//!    note is heard within 3 ticks of its start.
//! 4. Where the parts above it rest, a part is treated as the first. A drum is a rest after its first tick.

mod turn;

use std::cmp::Reverse;

use turn::{Placed, TICK, Turn};

use super::{Cue, Score, Ticks};

/// A hidden tone is heard by this long after its start, or not at all.
const PATIENCE: Ticks = Ticks::whole(3);

/// The one line that plays all the `parts`, the first having priority. It is as long as the longest.
///
/// Each cue that sounds keeps the index of its note. One part alone is returned as it is.
pub fn merge(parts: &[&Score]) -> Score {
    if let [only] = parts {
        return (*only).clone();
    }
    let length = parts.iter().map(|part| part.length()).max().unwrap_or_default();
    let notes = notes_in_order(parts);
    let mut merger =
        Merger { coming: &notes, tones: vec![None; parts.len()], hidden: Vec::new(), line: Line::default() };
    let mut now = Ticks::ZERO;
    while now < length {
        now = merger.take_turn(now, length);
    }
    let dialect = parts.first().map(|part| part.dialect()).unwrap_or_default();
    Score::from_cues(merger.line.cues, length, line_starts(parts), dialect)
}

/// The tones and drums of all parts, by their starts and then by their parts.
fn notes_in_order(parts: &[&Score]) -> Vec<Placed> {
    let mut notes = Vec::new();
    for (part, score) in parts.iter().enumerate() {
        notes.extend(score.sounding().map(|(cue, length)| Placed { cue, end: cue.start + length, part }));
    }
    notes.sort_by_key(|note| note.cue.start);
    notes
}

/// The first part's lines, and after its last, those of the parts that go on.
fn line_starts(parts: &[&Score]) -> Vec<Ticks> {
    let mut starts: Vec<Ticks> = Vec::new();
    for part in parts {
        let last = starts.last().copied();
        starts.extend(part.line_starts().into_iter().filter(|&start| Some(start) > last));
    }
    starts
}

/// Goes through the song, a turn at a time.
struct Merger<'a> {
    /// The notes that have not started.
    coming: &'a [Placed],
    /// The latest tone of each part.
    tones: Vec<Option<Placed>>,
    /// Tones that have started, and still hope to be heard.
    hidden: Vec<Placed>,
    line: Line,
}

impl Merger<'_> {
    /// Plays the turn that starts `now`, and returns when it ends.
    fn take_turn(&mut self, now: Ticks, song_end: Ticks) -> Ticks {
        let starting = self.coming.iter().take_while(|note| note.cue.start == now).count();
        self.hold_tones(&self.coming[..starting]);
        let owner = self.tones.iter().flatten().find(|tone| tone.end > now).copied();
        let end = self.end_of_turn(owner, starting, song_end);

        let (during, later) = self.coming.split_at(self.coming.iter().take_while(|note| note.cue.start < end).count());
        self.coming = later;
        self.hold_tones(during);
        let Some(owner) = owner else {
            self.play_drums_alone(during, now, end);
            return end;
        };

        self.hidden.extend(during.iter().filter(|note| !note.is_drum()));
        self.hidden.retain(|tone| tone.end > now && tone.cue.start + PATIENCE >= now);
        let mut turn = Turn::new(owner, now..end, starting > 1);
        admit_drums(&mut turn, during);
        self.admit_hidden_tones(&mut turn, owner);
        turn.play(|cue, end| self.line.push(cue, end));
        end
    }

    fn hold_tones(&mut self, notes: &[Placed]) {
        for tone in notes.iter().filter(|note| !note.is_drum()) {
            self.tones[tone.part] = Some(*tone);
        }
    }

    /// A turn ends with its tone, or when a part above that starts one.
    fn end_of_turn(&self, owner: Option<Placed>, starting: usize, song_end: Ticks) -> Ticks {
        let own_end = owner.map_or(song_end, |owner| owner.end);
        let takes_over = |note: &&Placed| !note.is_drum() && owner.is_none_or(|owner| note.part < owner.part);
        let mut within = self.coming[starting..].iter().take_while(|note| note.cue.start < own_end);
        within.find(takes_over).map_or(own_end, |note| note.cue.start)
    }

    /// Each gets a tick, by the order of the parts, before any gets a second.
    fn admit_hidden_tones(&mut self, turn: &mut Turn, owner: Placed) {
        self.hidden.sort_by_key(|tone| tone.part);
        self.hidden.retain(|&tone| {
            let is_heard = if tone == owner { turn.owner_is_heard() } else { turn.admit_tone(tone, PATIENCE) };
            !is_heard
        });
        turn.lengthen_tones();
    }

    fn play_drums_alone(&mut self, drums: &[Placed], start: Ticks, end: Ticks) {
        let mut now = start;
        let mut together = drums.chunk_by(|one, next| one.cue.start == next.cue.start).peekable();
        while let Some([drum, ..]) = together.next() {
            self.line.rest(now, drum.cue.start);
            let next_start = together.peek().map_or(end, |next| next[0].cue.start);
            now = drum.end.min(next_start);
            self.line.push(drum.cue, now);
        }
        self.line.rest(now, end);
    }
}

/// Those of parts above the turn's tone come first, and then the most prominent, in case not all fit.
fn admit_drums(turn: &mut Turn, notes: &[Placed]) {
    let mut drums: Vec<Placed> = notes.iter().copied().filter(Placed::is_drum).collect();
    // Of drums on one tick, the first part's is heard.
    drums.dedup_by_key(|drum| drum.cue.start);
    let lengths: Vec<Ticks> = drums.windows(2).map(|pair| pair[1].cue.start - pair[0].cue.start).collect();
    for (drum, until_next) in drums.iter_mut().zip(lengths.into_iter().chain([TICK])) {
        drum.end = drum.end.min(drum.cue.start + until_next.min(TICK));
    }
    drums.sort_by_key(|drum| (!turn.yields_to(drum), Reverse(drum.prominence())));
    for drum in drums {
        turn.admit_drum(drum);
    }
}

/// The merged cues so far.
#[derive(Default)]
struct Line {
    cues: Vec<Cue>,
}

impl Line {
    /// Adds a cue that lasts until `end`, unless that is no time at all.
    fn push(&mut self, cue: Cue, end: Ticks) {
        let goes_on = self.cues.last().is_some_and(|last| (last.sound, last.note) == (cue.sound, cue.note));
        if end > cue.start && !goes_on {
            self.cues.push(cue);
        }
    }

    fn rest(&mut self, start: Ticks, end: Ticks) {
        self.push(Cue::silence(start), end);
    }
}
