//! Decides how often the engine's reports are worth a frame.

use std::time::Duration;

/// How often a window looks for the engine's wish for a frame. That is all its work while nothing moves.
pub const POLL_INTERVAL: Duration = Duration::from_millis(25);

/// What draws the window. Either way, a frame costs far more than the sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Renderer {
    /// A graphics card.
    Hardware,
    /// The processor, which the DAW needs for its audio.
    Software,
}

impl Renderer {
    fn frames_a_second(self) -> usize {
        match self {
            // A little faster than the game's ticks, so that few notes go unlit.
            Self::Hardware => 20,
            // One for each sixteenth at 120 BPM.
            Self::Software => 8,
        }
    }
}

/// Counts samples from one frame to the next.
pub struct Pacer {
    sample_rate: usize,
    since_frame: usize,
    /// Whether something has changed that no frame has shown.
    is_behind: bool,
}

impl Pacer {
    pub fn new(sample_rate: f64) -> Self {
        Self { sample_rate: sample_rate as usize, since_frame: usize::MAX, is_behind: false }
    }

    /// Lets a block pass. What `is_urgent`, such as a key, is shown at once, and so is any change after a pause.
    pub fn wants_frame(&mut self, renderer: Renderer, samples: usize, has_changed: bool, is_urgent: bool) -> bool {
        let interval = self.sample_rate / renderer.frames_a_second();
        self.since_frame = self.since_frame.saturating_add(samples);
        self.is_behind |= has_changed;
        let wants_frame = is_urgent || (self.is_behind && self.since_frame >= interval);
        if wants_frame {
            // What a block has run over counts towards the next frame, unless there has been a pause.
            let overrun = self.since_frame.saturating_sub(interval);
            self.since_frame = if overrun < samples { overrun } else { 0 };
            self.is_behind = false;
        }
        wants_frame
    }
}

#[test]
fn changes_get_twenty_frames_a_second_and_the_last_is_never_missed() {
    let mut pacer = Pacer::new(48_000.0);
    let frames = |pacer: &mut Pacer, blocks, has_changed| {
        (0..blocks).filter(|_| pacer.wants_frame(Renderer::Hardware, 100, has_changed, false)).count()
    };
    assert_eq!([frames(&mut pacer, 480, true), frames(&mut pacer, 480, false)], [20, 1]);
    assert_eq!(frames(&mut pacer, 1, true), 1);
    assert!(pacer.wants_frame(Renderer::Hardware, 1, false, true));
    assert_eq!((0..48).filter(|_| pacer.wants_frame(Renderer::Hardware, 1000, true, false)).count(), 20);
}

#[test]
fn a_software_renderer_gets_fewer_frames_but_keys_at_once() {
    let mut pacer = Pacer::new(48_000.0);
    assert_eq!((0..480).filter(|_| pacer.wants_frame(Renderer::Software, 100, true, false)).count(), 8);
    assert!(pacer.wants_frame(Renderer::Software, 1, false, true));
}
