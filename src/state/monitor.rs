//! What the audio thread shows the editor.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use atomic_float::{AtomicF32, AtomicF64};
use crossbeam::queue::ArrayQueue;
use nice_plug_egui::RepaintNotifier;

use crate::engine::{Beats, Engine, Playhead, Stage};

pub const SCOPE_SAMPLES: usize = 2048;

/// The engine at the end of a block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snapshot {
    pub playhead: Option<Playhead>,
    pub transport_playing: bool,
    pub tempo: f64,
    pub bar_length: Beats,
    /// A bit for each held key.
    pub keys: u128,
}

impl Snapshot {
    fn of(engine: &Engine) -> Self {
        let (tempo, bar_length) = engine.meter();
        let transport_playing = engine.host_ticks().is_some();
        Self { playhead: engine.playhead(), transport_playing, tempo, bar_length, keys: engine.held_keys() }
    }
}

/// A key going down or up, or a pad being struck.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Played {
    pub event: crate::engine::Event,
    /// From the song's start, if the transport is running.
    pub ticks: Option<f64>,
}

pub struct Monitor {
    pub repaint: RepaintNotifier,
    /// Open editors. With none, the audio thread does none of this.
    watchers: AtomicUsize,
    /// The song, the stage and whether it is an audition; or 0 for no playhead.
    playing: AtomicU64,
    ticks: AtomicF64,
    transport_playing: AtomicBool,
    tempo: AtomicF64,
    bar_length: AtomicF64,
    keys: [AtomicU64; 2],
    played: ArrayQueue<Played>,
    scope: Box<[AtomicF32]>,
    scope_end: AtomicUsize,
    /// Samples until the scope shows only silence.
    scope_life: AtomicUsize,
}

impl Default for Monitor {
    fn default() -> Self {
        Self {
            repaint: RepaintNotifier::new(),
            watchers: AtomicUsize::new(0),
            playing: AtomicU64::new(0),
            ticks: AtomicF64::new(0.0),
            transport_playing: AtomicBool::new(false),
            tempo: AtomicF64::new(120.0),
            bar_length: AtomicF64::new(4.0),
            keys: Default::default(),
            played: ArrayQueue::new(1024),
            scope: (0..SCOPE_SAMPLES).map(|_| AtomicF32::new(0.0)).collect(),
            scope_end: AtomicUsize::new(0),
            scope_life: AtomicUsize::new(0),
        }
    }
}

impl Monitor {
    pub fn watch(&self) {
        while self.played.pop().is_some() {}
        self.watchers.fetch_add(1, Relaxed);
    }

    pub fn unwatch(&self) {
        self.watchers.fetch_sub(1, Relaxed);
    }

    #[inline]
    pub fn is_watched(&self) -> bool {
        self.watchers.load(Relaxed) > 0
    }

    /// Returns whether the editor has anything new to draw.
    pub fn publish(&self, engine: &Engine, output: &[f32]) -> bool {
        let snapshot = Snapshot::of(engine);
        let is_new = snapshot != self.snapshot() || !self.played.is_empty();
        let playing = snapshot
            .playhead
            .map_or(0, |at| (at.song as u64) << 4 | (at.stage as u64) << 2 | u64::from(at.is_audition) << 1 | 1);
        self.ticks.store(snapshot.playhead.map_or(0.0, |at| at.ticks), Relaxed);
        self.playing.store(playing, Relaxed);
        self.transport_playing.store(snapshot.transport_playing, Relaxed);
        self.tempo.store(snapshot.tempo, Relaxed);
        self.bar_length.store(snapshot.bar_length.0, Relaxed);
        self.keys[0].store(snapshot.keys as u64, Relaxed);
        self.keys[1].store((snapshot.keys >> 64) as u64, Relaxed);
        self.feed_scope(output) || is_new
    }

    fn feed_scope(&self, output: &[f32]) -> bool {
        let (end, life) = (self.scope_end.load(Relaxed), self.scope_life.load(Relaxed));
        let is_silent = output.iter().all(|&sample| sample == 0.0);
        if is_silent && life == 0 {
            return false;
        }
        for (at, &sample) in (end..).zip(output) {
            self.scope[at % SCOPE_SAMPLES].store(sample, Relaxed);
        }
        self.scope_end.store((end + output.len()) % SCOPE_SAMPLES, Release);
        self.scope_life.store(if is_silent { life.saturating_sub(output.len()) } else { SCOPE_SAMPLES }, Relaxed);
        true
    }

    pub fn snapshot(&self) -> Snapshot {
        let playing = self.playing.load(Relaxed);
        Snapshot {
            playhead: (playing != 0).then(|| Playhead {
                song: (playing >> 4) as usize,
                stage: [Stage::Waiting, Stage::Playing, Stage::Ended][(playing >> 2 & 3) as usize % 3],
                is_audition: playing & 2 != 0,
                ticks: self.ticks.load(Relaxed),
            }),
            transport_playing: self.transport_playing.load(Relaxed),
            tempo: self.tempo.load(Relaxed),
            bar_length: Beats(self.bar_length.load(Relaxed)),
            keys: u128::from(self.keys[0].load(Relaxed)) | u128::from(self.keys[1].load(Relaxed)) << 64,
        }
    }

    pub fn report(&self, played: Played) {
        self.played.force_push(played);
    }

    pub fn take_played(&self) -> impl Iterator<Item = Played> {
        std::iter::from_fn(|| self.played.pop())
    }

    /// The latest output, oldest first.
    pub fn scope(&self) -> [f32; SCOPE_SAMPLES] {
        let end = self.scope_end.load(Acquire);
        std::array::from_fn(|at| self.scope[(end + at) % SCOPE_SAMPLES].load(Relaxed))
    }
}
