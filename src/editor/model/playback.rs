//! Starting and stopping songs: the user's own, and those that are only listened to.

use std::sync::{Arc, LazyLock};

use super::{Buffer, MidiImport};
use crate::albums;
use crate::editor::Host;
use crate::engine::{Audition, Event, Playhead, Shelf, Stretch};
use crate::link::Snapshot;
use crate::project::Document;

/// One of [`albums::ALL`], which is read once for all instances.
pub fn built_in_document(album: usize) -> &'static Arc<Document> {
    static DOCUMENTS: LazyLock<[Arc<Document>; albums::ALL.len()]> =
        LazyLock::new(|| albums::ALL.map(|album| Arc::new(Document::new(album.text.into()).unwrap_or_default())));
    &DOCUMENTS[album]
}

/// Where a [`Preview`] comes from.
pub enum Origin {
    /// An album, by its place in [`albums::ALL`].
    BuiltIn(usize),
    Midi(MidiImport),
}

/// A song that is shown in the place of the user's text, which it leaves as it is.
pub struct Preview {
    pub origin: Origin,
    /// Its place in its album.
    pub song: usize,
    pub buffer: Buffer,
}

/// What the engine is playing, and the means to change that.
pub struct Playback {
    host: Arc<dyn Host>,
    /// The engine, as of the start of this frame.
    pub now: Snapshot,
    /// The engine a frame earlier.
    before: Snapshot,
    pub preview: Option<Preview>,
    /// What the play button last asked for, until it is stopped.
    audition: Option<Audition>,
}

impl Playback {
    /// With the user's own text on screen.
    pub fn new(host: Arc<dyn Host>) -> Self {
        let now = host.remote().snapshot();
        Self { host, now, before: now, preview: None, audition: None }
    }

    /// Catches up with the engine.
    pub fn update(&mut self) {
        self.before = self.now;
        self.now = self.host.remote().snapshot();
        // The transport plays the user's own song, so that is the one to look at. Choices that are half made stay.
        if self.now.transport_playing && !self.before.transport_playing && self.midi_import().is_none() {
            self.close_preview();
        }
        if let (Some(song), Some(preview)) = (self.song_moved_on_to(Shelf::Preview), &mut self.preview) {
            preview.song = preview.buffer.document.setlist.nearest_index(song);
        }
    }

    /// Whether the transport has stopped since the last frame.
    pub fn transport_has_stopped(&self) -> bool {
        self.before.transport_playing && !self.now.transport_playing
    }

    /// Whether the play button's song has ended since the last frame.
    pub fn audition_has_ended(&self) -> bool {
        self.before.playhead.is_some_and(|playhead| playhead.is_audition) && !self.is_auditioning()
    }

    /// What the play button was last asked to repeat, until it is stopped.
    pub fn stretch(&self) -> Option<Stretch> {
        self.audition?.stretch
    }

    /// The song that the play button's album has gone on to since the last frame, if it has.
    pub fn song_moved_on_to(&self, shelf: Shelf) -> Option<usize> {
        let song_of = |snapshot: Snapshot| {
            let playhead = snapshot.playhead?;
            if playhead.is_audition && playhead.shelf == shelf { Some(playhead.song) } else { None }
        };
        let before = song_of(self.before)?;
        song_of(self.now).filter(|&song| song != before)
    }

    /// The text that is being listened to, or else the user's `own`.
    pub fn buffer_or<'a>(&'a self, own: &'a Buffer) -> &'a Buffer {
        self.preview.as_ref().map_or(own, |preview| &preview.buffer)
    }

    /// Which songs are on screen.
    pub fn shelf(&self) -> Shelf {
        if self.preview.is_some() { Shelf::Preview } else { Shelf::Project }
    }

    /// The playhead, if it is in the songs that are on screen.
    pub fn playhead(&self) -> Option<Playhead> {
        self.now.playhead.filter(|playhead| playhead.shelf == self.shelf())
    }

    /// Whether the play button's song is sounding.
    pub fn is_auditioning(&self) -> bool {
        self.now.playhead.is_some_and(|playhead| playhead.is_audition)
    }

    /// Whether that is an album, song after song.
    pub fn is_playing_all(&self) -> bool {
        // The app starts an album by itself, for a file on its command line.
        self.is_auditioning() && self.audition.is_none_or(|audition| audition.through_album)
    }

    /// Plays one of the songs on screen. The user's own repeats if `loop` is on, and a preview does not.
    pub fn play(&mut self, song: usize, from_tick: f64, stretch: Option<Stretch>) {
        let times = if self.preview.is_some() { Some(1) } else { None };
        self.start(Audition { shelf: self.shelf(), song, from_tick, times, stretch, ..Audition::default() });
    }

    /// Plays the songs on screen once each, from this one on.
    pub fn play_all(&mut self, song: usize) {
        self.start(Audition { shelf: self.shelf(), song, times: Some(1), through_album: true, ..Audition::default() });
    }

    /// Plays a file that a player has opened: song after song, or with `loop` on, its first for ever.
    pub fn play_opened_file(&mut self) {
        self.start(Audition { through_album: true, ..Audition::default() });
    }

    /// Plays in any way.
    pub fn start(&mut self, audition: Audition) {
        self.audition = Some(audition);
        self.host.remote().send(Event::Play(audition));
    }

    /// Ends the play button's song. The transport's goes on.
    pub fn stop(&mut self) {
        self.audition = None;
        self.host.remote().send(Event::Stop);
    }

    /// Shows a song that is not the user's, and plays it.
    pub fn listen(&mut self, origin: Origin, document: Arc<Document>, song: usize) {
        self.host.remote().set_songs(Shelf::Preview, &document.text, document.setlist.clone());
        let mut buffer = Buffer::new(document);
        buffer.move_cursor(buffer.start_of_song(song));
        self.preview = Some(Preview { origin, song, buffer });
        self.play(song, 0.0, None);
    }

    /// Gives the preview another text, which plays on from the same place.
    pub fn change_preview(&mut self, document: Arc<Document>) {
        if let Some(preview) = &mut self.preview {
            self.host.remote().set_songs(Shelf::Preview, &document.text, document.setlist.clone());
            let part = preview.buffer.part_at_cursor(preview.song);
            preview.buffer = Buffer::new(document);
            preview.buffer.move_cursor(preview.buffer.start_of_part(preview.song, part));
        }
    }

    /// The MIDI file that is being tried out, if one is.
    pub fn midi_import(&self) -> Option<&MidiImport> {
        match &self.preview.as_ref()?.origin {
            Origin::Midi(import) => Some(import),
            Origin::BuiltIn(_) => None,
        }
    }

    /// Goes back to the user's own text.
    pub fn close_preview(&mut self) {
        if self.preview.take().is_some() {
            self.stop();
        }
    }
}
