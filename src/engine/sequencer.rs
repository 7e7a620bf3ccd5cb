//! Decides which song plays and from where: the host's transport, a key, or the play button.

use std::sync::Arc;

use super::pace::Pace;
use super::player::{Course, Landing, Player};
use super::ramp::{HAIR, Ramp};
use super::timeline::{Beats, Motion, Timeline, Transport};
use super::{Audition, Mode, NoteId, NotePattern, Setlist, Settings, Shelf, TriggerHold, TriggerKeys, TriggerSync};
use crate::music::{Sound, Timing};
use crate::sound::Samples;

/// Where a song is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playhead {
    pub shelf: Shelf,
    /// The song's place in the album, counted from 0.
    pub song: usize,
    pub stage: Stage,
    /// Since the start of this repeat, while it is [`Stage::Playing`].
    pub ticks: f64,
    /// Whether the play button started it.
    pub is_audition: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The transport has not reached the song's start.
    Waiting,
    Playing,
    Ended,
}

/// A key's request for a song.
#[derive(Clone, Copy, Debug)]
pub struct Launch {
    pub press: u64,
    note: NoteId,
    song: usize,
    semitones: i32,
}

/// What started a song.
#[derive(Clone, Copy, Debug)]
enum Lead {
    Host,
    Key(Launch),
    Button(Audition),
}

impl Lead {
    fn shelf(self) -> Shelf {
        match self {
            Self::Button(audition) => audition.shelf,
            Self::Host | Self::Key(_) => Shelf::Project,
        }
    }
}

/// A break in the transport's steady motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Break {
    Stop,
    Jump,
}

/// A setlist for each [`Shelf`].
#[derive(Clone, Default)]
pub struct Setlists([Arc<Setlist>; 2]);

impl Setlists {
    fn on(&self, shelf: Shelf) -> &Arc<Setlist> {
        &self.0[shelf as usize]
    }
}

#[derive(Clone, Copy, Debug)]
struct Run {
    lead: Lead,
    song: usize,
    timing: Timing,
    player: Player,
}

pub struct Sequencer {
    pub timeline: Timeline,
    pub setlists: Setlists,
    /// The last break, until the engine has acted on it.
    pub transport_break: Option<Break>,
    run: Option<Run>,
    /// A launch that waits for its beat or bar.
    waiting: Option<(Launch, Beats)>,
    /// When the host last jumped, and its grace, which holds for all else that happens then.
    jumped: (Samples, Samples),
    /// A sound to take up at once, after a jump or a stop.
    interruption: Option<Sound>,
    sounding: Sound,
}

impl Sequencer {
    pub fn new(sample_rate: f64, setlists: Setlists) -> Self {
        let timeline = Timeline::new(sample_rate);
        Self {
            timeline,
            setlists,
            transport_break: None,
            run: None,
            waiting: None,
            jumped: (Samples::NEVER, HAIR),
            interruption: None,
            sounding: Sound::Rest,
        }
    }

    /// Returns whether anything has changed.
    #[inline]
    pub fn sync(&mut self, transport: &Transport, now: Samples, settings: &Settings) -> bool {
        let was_playing = self.timeline.playing;
        let Some(motion) = self.timeline.sync(transport, now, settings.clock) else { return false };
        let stops = was_playing && !transport.playing;
        if stops {
            self.transport_break = Some(Break::Stop);
        }
        let takes_over = !was_playing && transport.playing && settings.mode == Mode::Sequencer;
        if stops || takes_over {
            self.silence();
        }
        self.follow(motion, false, now, settings);
        true
    }

    /// Returns the setlist that was on the shelf.
    pub fn set_setlist(&mut self, shelf: Shelf, new: Arc<Setlist>, now: Samples, settings: &Settings) -> Arc<Setlist> {
        let old = std::mem::replace(&mut self.setlists.0[shelf as usize], new);
        let shelf_in_use = self.run.map_or(Shelf::Project, |run| run.lead.shelf());
        if shelf == shelf_in_use && !Arc::ptr_eq(&old, self.setlists.on(shelf)) {
            self.refresh(true, now, settings);
        }
        old
    }

    fn chosen_song(&self, settings: &Settings) -> usize {
        self.setlists.on(Shelf::Project).nearest_index(settings.chosen_song())
    }

    /// Stays in step after a change of the settings, or of the setlist if `edited`.
    pub fn refresh(&mut self, edited: bool, now: Samples, settings: &Settings) {
        if settings.mode != Mode::Trigger {
            self.end_launches(|_| true);
        }
        self.follow(Motion::Drift { error: Samples(0.0), slack: self.timeline.slack() }, edited, now, settings);
    }

    fn follow(&mut self, motion: Motion, edited: bool, now: Samples, settings: &Settings) {
        if let Motion::Jump { grace } = motion {
            self.jumped = (now, grace);
            self.transport_break = Some(Break::Jump);
            self.waiting.into_iter().for_each(|(launch, _)| self.schedule(launch, now, settings));
        }
        let pace = Pace::new(settings, &self.timeline);
        let (lead, song, position, motion) = match &mut self.run {
            // A launched song keeps its own place, and takes only the host's tempo and drift.
            Some(Run { lead: lead @ (Lead::Key(_) | Lead::Button(_)), song, player, .. }) => {
                let error = if let Motion::Drift { error, .. } = motion { error } else { Samples(0.0) };
                let value = player.course.position.at(now + error);
                let position = Ramp { anchor: now, value, per_sample: pace.ticks_per_sample };
                let slack = self.timeline.slack() + Samples(error.0.abs());
                (*lead, self.setlists.on(lead.shelf()).nearest_index(*song), position, Motion::Drift { error, slack })
            }
            _ if self.timeline.playing && settings.mode == Mode::Sequencer => {
                let position = pace.host_position(settings, &self.timeline);
                (Lead::Host, self.chosen_song(settings), position, motion)
            }
            _ => return self.end_run(),
        };
        let timing = settings.timing();
        let Some(score) = self.setlists.on(lead.shelf()).score(song, timing) else { return self.end_run() };
        let mut course = Course::new(score, position, pace, passes(lead, settings));
        if let Some(Run { lead: Lead::Key(_) | Lead::Button(_), player, .. }) = &mut self.run {
            player.carry_over(&mut course, now);
        }
        let grace = if self.jumped.0 == now { self.jumped.1 } else { HAIR };
        let landing = match &mut self.run {
            Some(run) if !edited && (run.song, run.timing) == (song, timing) => {
                run.player.follow(course, motion, grace, score, now)
            }
            run => run.insert(Run { lead, song, timing, player: Player::new(course) }).player.seek(grace, score, now),
        };
        if let Landing::Resume(sound) = landing {
            // Only the host's jumps restart a tone that would go on anyway.
            let restarts = matches!(motion, Motion::Jump { .. }) || self.interruption.is_some();
            self.interruption = (restarts || sound != self.sounding).then_some(sound);
        }
    }

    /// A key in trigger mode.
    pub fn trigger(&mut self, press: u64, note: NoteId, now: Samples, settings: &Settings) {
        let (chosen, distance) = (self.chosen_song(settings), i32::from(note.key) - settings.trigger_root);
        let (song, semitones) = match settings.trigger_keys {
            TriggerKeys::Transpose => (Some(chosen), distance),
            TriggerKeys::Songs => (chosen.checked_add_signed(distance as isize), 0),
        };
        if let Some(song) = song.filter(|&song| song < self.setlists.on(Shelf::Project).len()) {
            self.schedule(Launch { press, note, song, semitones }, now, settings);
        }
    }

    fn schedule(&mut self, launch: Launch, now: Samples, settings: &Settings) {
        let grid = match settings.trigger_sync {
            TriggerSync::Beat if self.timeline.playing => Beats(1.0),
            TriggerSync::Bar if self.timeline.playing => self.timeline.bar_length,
            _ => {
                self.waiting = None;
                return self.launch(Lead::Key(launch), launch.song, 0.0, now, settings);
            }
        };
        self.waiting = Some((launch, self.timeline.next_line(grid, now)));
    }

    pub fn audition(&mut self, audition: Audition, now: Samples, settings: &Settings) {
        let from_tick = if audition.from_tick.is_finite() { audition.from_tick.max(0.0) } else { 0.0 };
        self.launch(Lead::Button(audition), audition.song, from_tick, now, settings);
    }

    fn launch(&mut self, lead: Lead, song: usize, from_tick: f64, at: Samples, settings: &Settings) {
        let (pace, timing) = (Pace::new(settings, &self.timeline), settings.timing());
        let Some(score) = self.setlists.on(lead.shelf()).score(song, timing) else { return };
        let position = Ramp { anchor: at, value: pace.onset(from_tick), per_sample: pace.ticks_per_sample };
        let mut player = Player::new(Course::new(score, position, pace, passes(lead, settings)));
        if let Landing::Resume(sound) = player.seek(HAIR, score, at) {
            self.interruption = Some(sound);
        }
        self.run = Some(Run { lead, song, timing, player });
    }

    pub fn choke(&mut self, pattern: NotePattern) {
        self.end_launches(|launch| pattern.matches(launch.note));
    }

    pub fn end_launches(&mut self, ends: impl Fn(Launch) -> bool) {
        self.waiting.take_if(|(launch, _)| ends(*launch));
        if matches!(self.run, Some(Run { lead: Lead::Key(launch), .. }) if ends(launch)) {
            self.end_run();
        }
    }

    /// Ends any launched song. The transport's song goes on, from its next note.
    pub fn stop(&mut self, now: Samples, settings: &Settings) {
        self.silence();
        self.refresh(false, now, settings);
        self.interruption = Some(Sound::Rest);
    }

    /// Ends the play button's song, if that is what is playing.
    pub fn end_audition(&mut self, now: Samples, settings: &Settings) {
        if matches!(self.run, Some(Run { lead: Lead::Button(_), .. })) {
            self.stop(now, settings);
        }
    }

    fn silence(&mut self) {
        self.waiting = None;
        self.end_run();
    }

    fn end_run(&mut self) {
        if self.run.take().is_some() {
            self.interruption = Some(Sound::Rest);
        }
    }

    /// When [`Self::step`] next has something to do, which may be in the past.
    #[inline]
    pub fn due(&self) -> Samples {
        match self.interruption {
            Some(_) => Samples(f64::NEG_INFINITY),
            None => self.timeline.wrap_due.min(self.launch_due()).min(self.note_due()),
        }
    }

    fn launch_due(&self) -> Samples {
        self.waiting.map_or(Samples::NEVER, |(_, beat)| self.timeline.beats.time_of(beat.0))
    }

    fn note_due(&self) -> Samples {
        self.run.as_ref().map_or(Samples::NEVER, |run| run.player.due)
    }

    /// Does the one thing that is due. Returns what the song sounds from now on, if that changes.
    #[inline(never)]
    pub fn step(&mut self, now: Samples, settings: &Settings) -> Option<Sound> {
        // A loop is half-open: a note on its end does not play.
        if self.timeline.wrap_due <= now + HAIR {
            let motion = self.timeline.wrap(now);
            self.follow(motion, false, now, settings);
            return None;
        }
        let due = self.launch_due();
        if let Some((launch, _)) = self.waiting.take_if(|_| due <= now + HAIR) {
            self.launch(Lead::Key(launch), launch.song, 0.0, due, settings);
            return None;
        }
        let run = self.run.as_mut();
        let semitones = if let Some(Run { lead: Lead::Key(launch), .. }) = run { launch.semitones } else { 0 };
        self.sounding = match self.interruption.take() {
            Some(sound) => sound,
            None => run.and_then(|run| {
                Some(run.player.advance(self.setlists.on(run.lead.shelf()).score(run.song, run.timing)?))
            })?,
        };
        let sound = match self.sounding {
            Sound::Tone(key) => Sound::Tone((i32::from(key) + semitones).clamp(0, 255) as u8),
            other => other,
        };
        self.move_on_if_ended(now, settings);
        Some(sound)
    }

    fn move_on_if_ended(&mut self, now: Samples, settings: &Settings) {
        match self.run.take_if(|run| run.player.has_ended() && !matches!(run.lead, Lead::Host)) {
            Some(Run { lead: lead @ Lead::Button(Audition { through_album: true, .. }), song, .. }) => {
                self.launch(lead, song + 1, 0.0, now, settings);
            }
            Some(_) => self.refresh(false, now, settings),
            None => {}
        }
    }

    pub fn playhead(&self, now: Samples) -> Option<Playhead> {
        let run = self.run.as_ref()?;
        let (stage, ticks) = match run.player.course.place_at(now).1 {
            _ if run.player.has_ended() => (Stage::Ended, 0.0),
            ..0.0 => (Stage::Waiting, 0.0),
            ticks => (Stage::Playing, ticks),
        };
        Some(Playhead {
            shelf: run.lead.shelf(),
            song: run.song,
            stage,
            ticks,
            is_audition: matches!(run.lead, Lead::Button(_)),
        })
    }

    pub fn course(&self) -> Option<Course> {
        self.run.map(|run| run.player.course)
    }
}

fn passes(lead: Lead, settings: &Settings) -> Option<u32> {
    match lead {
        Lead::Button(Audition { times: Some(times), .. }) => Some(times),
        Lead::Key(_) if settings.trigger_hold == TriggerHold::OneShot => Some(1),
        _ => (!settings.looping).then_some(1),
    }
}
