//! What the roll knows besides the text: the selected notes, the cursor in time, the grid and the loop range.

use std::ops::Range;
use std::sync::{Arc, Weak};

use super::{Buffer, Shown, Snap};
use crate::engine::Shelf;
use crate::formats::Splice;
use crate::formats::editing::{Command, Refusal, Selection, parts};
use crate::music::{Sheet, SheetNote, Song, Sound, Step, Ticks, Timing, spelling};
use crate::project::Document;

const DRUMS: &str = "drums";

/// The selection and the cursor are the text's, unless the roll has set them since that last changed.
#[derive(Default)]
pub struct Composer {
    pub snap: Snap,
    /// The length of the last note that was drawn or resized, which the next one gets. At first, the grid's.
    pub note_length: Option<Ticks>,
    pub loop_range: Option<Range<Ticks>>,
    /// Whether the roll has the one line that ZZT would play, instead of the parts.
    pub shows_merged: bool,
    pub selection: Selection,
    pub cursor: Ticks,
    seen: Option<Seen>,
    /// The text that the loop range is for: where it is, and the draft's generation.
    source: Option<(Shelf, u64)>,
    /// Where tones are drawn while the drums are chosen.
    last_tone_part: usize,
}

/// What the selection and the cursor belong to.
struct Seen {
    document: Weak<Document>,
    song: usize,
    timing: Timing,
    text_selection: Range<usize>,
}

/// A change of the text, and the notes that it leaves selected.
pub struct Rewritten {
    pub splice: Splice,
    pub selection: Selection,
}

impl Composer {
    /// Drops the loop range when another text takes the place of the one on screen.
    pub fn follow_source(&mut self, shelf: Shelf, generation: u64) {
        if self.source.replace((shelf, generation)) != Some((shelf, generation)) {
            self.loop_range = None;
        }
    }

    /// Takes up any change of the text, of its selection or of the song.
    pub fn follow(&mut self, shown: &Shown, buffer: &Buffer) {
        if !Snap::straight(shown.song().dialect).contains(&self.snap) && !Snap::TRIPLETS.contains(&self.snap) {
            self.snap = Snap::straight(shown.song().dialect)[0];
        }
        let is_same_song = self.seen.as_ref().is_some_and(|seen| seen.song == shown.index);
        let is_same = self.seen.as_ref().is_some_and(|seen| {
            seen.document.as_ptr() == Arc::as_ptr(&shown.document)
                && seen.timing == shown.settings.timing()
                && seen.text_selection == buffer.selection()
        });
        if is_same_song && is_same {
            return;
        }
        if !is_same_song {
            self.loop_range = None;
        }
        let selection = Selection::of_text(shown.song(), buffer.selection(), shown.settings.timing());
        let cursor = shown.time_at(buffer.selection().start);
        self.mark(shown, buffer, selection, cursor);
    }

    /// Sets the selection and the cursor, for as long as the text and its own selection stay as they are.
    pub fn mark(&mut self, shown: &Shown, buffer: &Buffer, selection: Selection, cursor: Ticks) {
        self.selection = selection;
        self.cursor = cursor;
        self.seen = Some(Seen {
            document: Arc::downgrade(&shown.document),
            song: shown.index,
            timing: shown.settings.timing(),
            text_selection: buffer.selection(),
        });
        if !is_for_drums(shown, shown.part) {
            self.last_tone_part = shown.part;
        }
    }

    /// Does a command to the selection.
    pub fn run(&self, command: &Command, shown: &Shown) -> Result<Rewritten, Refusal> {
        rewrite(command, &self.selection, shown)
    }

    /// The part in which a row of the roll is edited. That is the chosen one, unless it is for the other kind of sound.
    pub fn part_for(&self, sound: Sound, shown: &Shown) -> usize {
        let mut parts = 0..shown.song().parts.len();
        let other = match sound {
            Sound::Drum(_) if !has(shown, shown.part, Sound::is_drum) => parts.find(|&part| is_for_drums(shown, part)),
            Sound::Tone(_) if is_for_drums(shown, shown.part) => {
                let last = parts.clone().filter(|&part| part == self.last_tone_part);
                last.chain(parts).find(|&part| !is_for_drums(shown, part))
            }
            _ => None,
        };
        other.unwrap_or(shown.part)
    }

    /// Adds a note. A blank song gets the usual parts with it, and a drum that would cut a tone gets a part for drums.
    pub fn draw(&self, note: SheetNote, shown: &Shown) -> Result<Rewritten, Refusal> {
        let song = shown.song();
        let part = self.part_for(note.sound, shown);
        let overlaps = |other: &SheetNote| other.start < note.end && note.start < other.end;
        let new_parts: &[&str] = if is_ready_for_the_game(song) {
            &[]
        } else if song.notes.is_empty() && song.parts[0].name.is_empty() {
            &["bass", DRUMS]
        } else if note.is_drum()
            && !has(shown, part, Sound::is_drum)
            && Sheet::of(&shown.written(part)).notes().iter().any(overlaps)
        {
            &[DRUMS]
        } else {
            &[]
        };
        if new_parts.is_empty() {
            return rewrite(&Command::Place { part, notes: vec![note] }, &Selection::default(), shown);
        }

        let text = &shown.document.text;
        let with_parts = shown.document.changed(&parts::add(song, new_parts, text))?;
        let shown = Shown { document: Arc::new(with_parts), ..shown.clone() };
        let place = Command::Place { part: self.part_for(note.sound, &shown), notes: vec![note] };
        let Rewritten { splice, selection } = rewrite(&place, &Selection::default(), &shown)?;
        Ok(Rewritten { splice: Splice::between(text, &splice.applied_to(&shown.document.text)), selection })
    }

    /// The selected notes of one part, as play strings.
    pub fn copied(&self, shown: &Shown) -> Option<String> {
        let part = *self.selection.parts().first()?;
        let dialect = shown.song().dialect;
        let units = |time: Ticks| dialect.nearest_units(time);
        let mut now = units(self.selection.span.start);
        let mut sounds = Vec::new();
        for note in Sheet::of(&shown.written(part)).take(|note| self.selection.contains(part, note.start)) {
            sounds.push((Sound::Rest, units(note.start).saturating_sub(now)));
            sounds.push((note.sound, units(note.end) - units(note.start)));
            now = units(note.end);
        }
        sounds.push((Sound::Rest, units(self.selection.span.end).saturating_sub(now)));
        Some(spelling::spell(sounds, dialect).into_iter().map(|string| string.text + "\n").collect())
    }
}

fn rewrite(command: &Command, selection: &Selection, shown: &Shown) -> Result<Rewritten, Refusal> {
    let editor = shown.editor();
    let plan = editor.plan(command, selection)?;
    Ok(Rewritten { splice: editor.write(&plan)?, selection: plan.selection })
}

/// Whether it is an object's whole program, which parts would keep from running in ZZT as it stands.
fn is_ready_for_the_game(song: &Song) -> bool {
    !song.is_in_parts() && song.steps.iter().any(|step| matches!(step, Step::Label(_) | Step::End | Step::Restart(_)))
}

fn has(shown: &Shown, part: usize, is_it: fn(Sound) -> bool) -> bool {
    let song = shown.song();
    let mut sections = song.parts[part].sections.iter();
    sections.any(|section| {
        song.notes[section.notes.start as usize..section.notes.end as usize].iter().any(|note| is_it(note.sound()))
    })
}

fn is_for_drums(shown: &Shown, part: usize) -> bool {
    let has_tones = has(shown, part, |sound| matches!(sound, Sound::Tone(_)));
    !has_tones && (has(shown, part, Sound::is_drum) || shown.song().parts[part].is_called(DRUMS))
}
