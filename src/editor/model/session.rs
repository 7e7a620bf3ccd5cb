use std::sync::Arc;

use nice_plug::context::gui::GuiContext;

use super::errands::Errand;
use super::keys::Keys;
use super::take::Recorder;
use super::{Buffer, Desktop};
use crate::engine::{Audition, Event, Mode, Settings, Stage};
use crate::formats::{self, Opened};
use crate::music::{Cue, Score, Song};
use crate::state::{Control, Sample, Shared, Snapshot};

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub text: String,
    pub is_error: bool,
}

pub struct Session {
    pub shared: Arc<Shared>,
    pub(super) desktop: Arc<dyn Desktop>,
    /// Present while a window is open.
    host: Option<GuiContext>,
    pub buffer: Buffer,
    pub keys: Keys,
    pub recorder: Recorder,
    pub(super) errand: Option<Errand>,
    /// The settings and the engine, as they were at the start of this frame.
    pub settings: Settings,
    pub now: Snapshot,
    pub message: Option<Message>,
    /// How many files have been opened.
    pub openings: u64,
    /// The parameter that is being dragged.
    gesture: Option<&'static str>,
    /// Whether this frame has changed something that it had already drawn.
    pub(super) is_stale: bool,
}

impl Session {
    pub fn new(shared: Arc<Shared>, desktop: Arc<dyn Desktop>) -> Self {
        Self {
            desktop,
            host: None,
            buffer: Buffer::new(shared.clone()),
            keys: Keys::default(),
            recorder: Recorder::default(),
            errand: None,
            settings: shared.controls.settings(),
            now: shared.monitor.snapshot(),
            message: None,
            openings: 0,
            gesture: None,
            is_stale: false,
            shared,
        }
    }

    pub fn open(&mut self, host: GuiContext) {
        self.shared.monitor.watch();
        self.host = Some(host);
    }

    pub fn close(&mut self) {
        self.hold_key(None);
        self.record(None);
        self.finish_frame(false);
        // A host may open the next window before the last one's thread has ended.
        self.shared.monitor.unwatch();
        self.host.take_if(|_| !self.shared.monitor.is_watched());
    }

    /// Catches up with the host, the engine and the other threads. `time` is in seconds.
    pub fn update(&mut self, time: f64) {
        let last = std::mem::replace(&mut self.now, self.shared.monitor.snapshot());
        self.settings = self.shared.controls.settings();
        self.buffer.follow_host();
        self.finish_errand();
        self.hear_keys(time);
        if last.transport_playing && !self.now.transport_playing {
            self.write_take();
        }
        // The player has gone on to the next song.
        if let Some(playhead) = self.now.playhead.filter(|playhead| playhead.is_audition)
            && last.playhead.is_some_and(|last| last.song != playhead.song)
        {
            self.set("track", (playhead.song + 1) as f64);
        }
    }

    /// Returns whether another frame is needed.
    pub fn finish_frame(&mut self, pointer_is_down: bool) -> bool {
        if !pointer_is_down {
            self.end_gesture();
        }
        if std::mem::take(&mut self.buffer.is_dirty) {
            self.mark_project_changed();
        }
        std::mem::take(&mut self.is_stale) || self.buffer.wants_revealing()
    }

    fn mark_project_changed(&mut self) {
        if let Some(host) = &self.host {
            let edits: &dyn Control = &self.shared.controls.edits;
            edits.change(&host.param_setter(), 1.0 - edits.value());
        }
        self.is_stale = true;
    }

    pub fn tell(&mut self, text: impl Into<String>) {
        (self.message, self.is_stale) = (Some(Message { text: text.into(), is_error: false }), true);
    }

    pub fn fail(&mut self, text: impl Into<String>) {
        (self.message, self.is_stale) = (Some(Message { text: text.into(), is_error: true }), true);
    }

    /// Sets a parameter to a plain value, in a gesture of its own.
    pub fn set(&mut self, id: &'static str, plain: f64) {
        self.drag(id, self.shared.controls.get(id).normalize(plain));
        self.end_gesture();
    }

    /// Sets a parameter to a normalised value, in a gesture that lasts until the pointer is up.
    pub fn drag(&mut self, id: &'static str, value: f32) {
        if self.gesture != Some(id) {
            self.end_gesture();
        }
        let Some(host) = &self.host else { return };
        let (control, setter) = (self.shared.controls.get(id), host.param_setter());
        if self.gesture.replace(id).is_none() {
            control.begin(&setter);
        }
        control.set(&setter, value);
        self.is_stale = true;
    }

    fn end_gesture(&mut self) {
        if let (Some(id), Some(host)) = (self.gesture.take(), &self.host) {
            self.shared.controls.get(id).end(&host.param_setter());
        }
    }

    /// The song that is playing, or else the chosen track.
    pub fn song_index(&self) -> usize {
        let track = self.now.playhead.map_or(self.settings.track, |playhead| playhead.song as i32 + 1);
        self.buffer.document.setlist.index_of_track(track)
    }

    pub fn song(&self) -> &Song {
        &self.buffer.document.album.songs[self.song_index()]
    }

    pub fn score(&self) -> Arc<Score> {
        self.score_of(self.song_index())
    }

    fn score_of(&self, song: usize) -> Arc<Score> {
        self.buffer.document.setlist.score(song, self.settings.timing()).expect("a score for every song").clone()
    }

    pub fn playhead_ticks(&self) -> Option<f64> {
        self.now.playhead.filter(|playhead| playhead.stage == Stage::Playing).map(|playhead| playhead.ticks)
    }

    /// The cue under the playhead, unless that is between notes.
    pub fn sounding(&self) -> Option<Cue> {
        let score = self.score();
        let index = score.index_at(self.playhead_ticks()?);
        let (cue, next) = (score.cues()[index], score.cues().get(index + 1)?);
        (cue.note != next.note).then_some(cue)
    }

    /// The ticks in one of the host's bars. On the original clock, a beat is still 8 ticks.
    pub fn bar_ticks(&self) -> f64 {
        self.now.bar_length.0 * crate::music::Ticks::PER_BEAT
    }

    pub fn is_auditioning(&self) -> bool {
        self.now.playhead.is_some_and(|playhead| playhead.is_audition)
    }

    pub fn play(&mut self, song: usize, from_tick: f64) {
        self.shared.send(Event::Play(Audition { song, from_tick, times: None, through_album: self.shared.is_player }));
    }

    pub fn play_from_cursor(&mut self) {
        let (album, cursor) = (&self.buffer.document.album, self.buffer.cursor as u32);
        let song = album.songs_before(cursor).min(album.songs.len() - 1);
        let note = album.songs[song].notes_before(cursor);
        let score = self.score_of(song);
        // Past the last note, that is the start.
        let cue = score.events().find(|(cue, _)| cue.note >= note);
        self.choose_track(song);
        self.play(song, cue.map_or(0.0, |(cue, _)| cue.start.as_f64()));
    }

    fn choose_track(&mut self, song: usize) {
        if self.buffer.document.setlist.index_of_track(self.settings.track) != song {
            self.set("track", (song + 1) as f64);
        }
    }

    /// Makes a song the track, shows it, and plays it unless the transport already does.
    pub fn pick_song(&mut self, song: usize) {
        self.set("track", (song + 1) as f64);
        let songs = &self.buffer.document.album.songs;
        let first = songs[song].phrases().next().map_or(songs[song].body.start, |phrase| phrase.span.start);
        self.buffer.place_cursor(first as usize, false);
        if self.is_auditioning() || !(self.now.transport_playing && self.settings.mode == Mode::Sequencer) {
            self.play(song, 0.0);
        }
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut Buffer) -> Result<(), formats::Error>) {
        self.message = None;
        if let Err(cause) = change(&mut self.buffer) {
            self.fail(format!("Nothing was changed: {cause}."));
        }
    }

    pub fn travel(&mut self, back: bool) {
        self.message = None;
        if let Some(track) = self.buffer.travel(back, self.settings.track) {
            self.set("track", track.into());
        }
    }

    /// Replaces the text by a file's, and returns whether it did.
    pub fn load(&mut self, name: &str, opened: &Opened) -> bool {
        let had_text = !self.buffer.text().is_empty();
        let loaded = formats::read_album(&opened.text).and_then(|album| match album.has_notes() {
            true => self.buffer.replace_all(&opened.text, self.settings.track),
            false => Err(formats::Error::NoNotes),
        });
        if let Err(cause) = &loaded {
            self.fail(format!("{name}: {cause}."));
            return false;
        }
        self.openings += 1;
        self.set("track", 1.0);
        if self.is_auditioning() || self.shared.is_player {
            self.play(0, 0.0);
        }
        let notices: String = opened.notices.iter().map(|notice| format!("; {notice}")).collect();
        self.tell(format!("Opened {name}{notices}.{}", if had_text { " Undo brings the last text back." } else { "" }));
        true
    }

    /// An empty recording takes the sample away.
    pub fn set_sample(&mut self, sample: Sample) {
        if sample.recording.is_empty() {
            self.set("dac", 0.0);
        } else {
            self.tell(format!("The keys now play {}, at its own pitch on C3 (key 60).", sample.name));
            if self.settings.dac.is_none() {
                self.set("dac", 1.0);
            }
        }
        self.shared.set_sample(sample);
        self.mark_project_changed();
    }
}
