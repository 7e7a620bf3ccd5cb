//! A song as it is heard, in forms that other programs take.

use super::Shown;
use crate::editor::FileKind;
use crate::engine::{Bounce, ParameterId, Settings, Transport};
use crate::files;
use crate::formats::board::Container;
use crate::formats::wav::Tags;
use crate::formats::{Error, midi, program, text, zzm};
use crate::music::{Score, Song, Ticks};
use crate::project::{TextFile, name_of};

const WAV_RATE: u32 = 48_000;

/// What a song can be exported as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Wav,
    Midi,
    /// Every song of the text.
    Zzm,
    /// An object's program.
    Game(Container),
}

impl Format {
    /// What a dialog offers for it.
    pub fn kind(self) -> FileKind {
        match self {
            Self::Wav => FileKind { name: "WAV", endings: &["wav"] },
            Self::Midi => FileKind { name: "MIDI", endings: &["mid", "midi"] },
            Self::Zzm => FileKind { name: "ZZM album", endings: &["zzm"] },
            Self::Game(Container::Text) => FileKind { name: "Text", endings: &["txt"] },
            Self::Game(Container::Board) => FileKind { name: "ZZT board", endings: &["brd"] },
            Self::Game(Container::World) => FileKind { name: "ZZT world", endings: &["zzt"] },
        }
    }
}

/// The song and the settings at the moment of the click. Nothing that happens later changes it.
pub struct Export {
    pub shown: Shown,
    pub format: Format,
    /// Whether a program repeats for ever.
    pub loops: bool,
}

impl Export {
    /// A name to offer: the title, or with none, that of the text's `own_file`. It is never that file itself.
    pub fn file_name(&self, own_file: Option<&TextFile>) -> String {
        let album_title = &self.shown.document.album.title;
        let is_album = self.format == Format::Zzm && !album_title.is_empty();
        let title = if is_album { album_title } else { &self.shown.song().title };
        let own_stem = own_file.and_then(|file| file.path.file_stem()).unwrap_or_default().to_string_lossy();
        let title = if title.is_empty() { &*own_stem } else { title };
        let is_for_dos = matches!(self.format, Format::Game(Container::Board | Container::World));
        let stem = if is_for_dos { files::dos_name(title) } else { files::safe_name(title) };

        let ending = self.format.kind().endings[0];
        let name = format!("{stem}.{ending}");
        let is_taken = own_file.is_some_and(|file| name_of(&file.path).eq_ignore_ascii_case(&name));
        if is_taken { format!("{stem} export.{ending}") } else { name }
    }

    /// The song once through.
    pub fn bounce(&self) -> Bounce {
        let Shown { tempo, bar_length, settings, .. } = &self.shown;
        let meter = Transport { tempo: Some(*tempo), bar_length: Some(*bar_length), ..Transport::default() };
        Bounce::song(self.shown.lineup().clone(), settings, WAV_RATE, &meter, 1)
    }

    /// The title, the album and the song's number, for a WAV file.
    pub fn tags(&self) -> Tags {
        Tags::of_song(&self.shown.document.album, self.shown.song(), self.shown.index + 1)
    }

    /// On the host's clock, the file's beats are the host's.
    pub fn midi(&self) -> Result<Vec<u8>, Error> {
        let ticks_per_beat = self.shown.settings.ticks_per_beat();
        let tempo = midi::Tempo { beats_per_minute: 60.0 * self.ticks_per_second() / ticks_per_beat, ticks_per_beat };
        let parts = self.shown.lineup().parts().iter();
        let scores: Vec<Score> = parts.map(|part| part.transposed(self.shown.settings.transpose)).collect();
        midi::write_song(tempo, self.shown.song(), &scores)
    }

    /// Every song of the text, as an album.
    pub fn zzm(&self) -> Result<Vec<u8>, Error> {
        let document = &self.shown.document;
        zzm::write_scores(&document.album, &document.text, |song| self.for_the_game(song).score)
    }

    /// The song as an object's program.
    pub fn program(&self) -> Result<String, Error> {
        let song = self.shown.song();
        program::write(&self.for_the_game(song).score, program::Object::for_song(song, self.loops))
    }

    /// What the format cannot carry of what is heard, as sentences for the user.
    pub fn losses(&self) -> Vec<String> {
        let songs = match self.format {
            Format::Zzm => &self.shown.document.album.songs,
            _ => std::slice::from_ref(self.shown.song()),
        };
        let mut losses = match self.format {
            Format::Wav | Format::Midi => Vec::new(),
            Format::Zzm | Format::Game(_) => self.losses_in_the_game(songs),
        };
        if songs.iter().any(Song::has_silenced_parts) {
            losses.push("Parts that are silenced are left out.".into());
        }
        if self.format != Format::Wav && self.has_a_sound_of_its_own() {
            losses.push("It holds the notes, but not the sound settings.".into());
        }
        if self.format == Format::Zzm {
            losses.push("Comments, lyrics and waits are left out. Save keeps them.".into());
        }
        losses
    }

    fn losses_in_the_game(&self, songs: &[Song]) -> Vec<String> {
        let mut off_tempo = None;
        let mut is_rounded = false;
        let mut is_folded = false;
        for song in songs {
            let ForTheGame { score, speed } = self.for_the_game(song);
            if (Ticks::PER_SECOND * speed / self.ticks_per_second() - 1.0).abs() > 0.005 {
                off_tempo = Some(Ticks::ORIGINAL_BPM * speed);
            }
            is_rounded |= score.cues().any(|cue| !song.dialect.can_count(cue.start));
            is_folded |= !score.fits_the_octaves();
        }

        let mut losses = Vec::new();
        if let Some(in_the_game) = off_tempo {
            let heard = 60.0 * self.ticks_per_second() / Ticks::PER_BEAT;
            losses.push(format!("ZZT will play it at {in_the_game:.0} BPM, not {heard:.0}."));
        }
        if songs.iter().any(Song::is_in_parts) {
            losses.push("The parts are merged into one line.".into());
        }
        if !songs.iter().all(|song| text::is_in_code_page(&song.title)) {
            losses.push("In titles, letters that DOS lacks become question marks.".into());
        }
        if is_rounded {
            losses.push("Exact lengths are rounded to the game's.".into());
        }
        if is_folded {
            losses.push("Notes past the game's octaves are moved by octaves.".into());
        }
        losses
    }

    fn has_a_sound_of_its_own(&self) -> bool {
        use ParameterId::*;
        let beyond_the_game =
            [Speaker, Device, PulseWidth, Noise, Tuning, Glide, Legato, Attack, Sustain, Release, AutoVibrato, Sweep];
        let is_set =
            |id: ParameterId| id.parameter().get(&self.shown.settings) != id.parameter().get(&Settings::default());
        let has_own_voices = (0..self.shown.song().parts.len()).any(|part| self.shown.lineup().has_own_voice(part));
        has_own_voices || !self.shown.settings.macros.is_empty() || beyond_the_game.into_iter().any(is_set)
    }

    fn ticks_per_second(&self) -> f64 {
        self.shown.settings.ticks_per_second(self.shown.tempo)
    }

    /// The game has one tempo, so a speed is written into the lengths, where that keeps the rhythm.
    fn for_the_game(&self, song: &Song) -> ForTheGame {
        let Settings { transpose, speed, .. } = self.shown.settings;
        let score = Score::new(song, self.shown.settings.timing()).transposed(transpose);
        match score.at_speed(speed) {
            Some(score) => ForTheGame { score, speed },
            None => ForTheGame { score, speed: 1.0 },
        }
    }
}

struct ForTheGame {
    score: Score,
    /// The speed that is written into it.
    speed: f64,
}
