use super::keyboard::Held;
use super::voice::{Rig, Voice};
use crate::music::Drum;
use crate::sound::Samples;

const KEY_VOICES: usize = 16;

/// The extra speakers of `poly`: sixteen for keys, and one for each drum.
#[derive(Default)]
pub struct Pool {
    voices: [Voice; KEY_VOICES + Drum::ALL.len()],
    /// The latest press to have been given a voice. A stolen note does not come back.
    newest: u64,
    /// Lets every other mode skip the pool.
    busy: bool,
}

impl Pool {
    /// The voices, unless all are idle.
    pub fn busy_voices(&mut self) -> &mut [Voice] {
        if self.busy { &mut self.voices } else { &mut [] }
    }

    /// Makes the voices match the keys.
    pub fn hold(&mut self, held: &[Held], now: Samples, rig: &Rig) {
        for voice in self.busy_voices() {
            if voice.held_tone().is_some_and(|tone| held.iter().all(|held| held.tone.id != tone.id)) {
                voice.hold(None, now, rig);
            }
        }
        let newest = std::mem::replace(&mut self.newest, held.last().map_or(0, |held| held.tone.id));
        for held in held.iter().filter(|held| held.tone.id > newest) {
            if let Some(voice) = self.voices[..KEY_VOICES].iter_mut().min_by_key(|voice| voice.seniority()) {
                // A new key neither glides from the stolen one nor joins it.
                voice.cut(now);
                voice.hold(Some(held.tone), now, rig);
                self.busy = true;
            }
        }
    }

    pub fn strike(&mut self, drum: Drum, velocity: f32, now: Samples, rig: &Rig) {
        self.voices[KEY_VOICES + drum.index()].strike(drum, velocity, false, now, rig);
        self.busy = true;
    }

    #[inline]
    pub fn run(&mut self, until: Samples, rig: &mut Rig) {
        let mut busy = false;
        for voice in self.busy_voices().iter_mut().filter(|voice| !voice.is_idle()) {
            voice.run(until, rig);
            busy = true;
        }
        self.busy = busy;
    }
}
