use super::Session;
use crate::engine::{Mode, Stage};

impl Session {
    /// What is playing, or why nothing is.
    pub fn status(&self) -> String {
        let stage = self.now.playhead.map(|playhead| playhead.stage);
        match (stage, self.settings.mode) {
            _ if self.song().notes.is_empty() => {
                "Silent: there are no notes. Pick a demo, open a file, or type.".into()
            }
            _ if !self.song().sounds() => "Silent: this song has only rests.".into(),
            (Some(Stage::Playing), _) => {
                let ticks = self.playhead_ticks().unwrap_or_default();
                let bar = (ticks / self.bar_ticks()) as u64 + 1;
                format!("Playing bar {bar} of {}", self.song().title_or_untitled())
            }
            (Some(Stage::Waiting), _) => {
                format!("Silent: the song starts on the host's beat {}.", self.settings.start_beat)
            }
            (Some(Stage::Ended), _) => "Silent: the song has ended. Rewind, or turn on Loop in Settings.".into(),
            _ if self.shared.is_player => "Stopped. Press Play, or pick a song.".into(),
            (None, Mode::Sequencer) => "Silent: the transport is stopped. Start it, or press Play.".into(),
            (None, Mode::Keys) => "Keys mode: the song is heard only with Play.".into(),
            (None, Mode::Trigger) => "Trigger mode: press a key to launch the song.".into(),
        }
    }

    /// The song's length in bars and seconds.
    pub fn summary(&self) -> String {
        let ticks = self.score().length().as_f64();
        let bars = (ticks / self.bar_ticks() * 100.0).round() / 100.0;
        let seconds = ticks / self.settings.ticks_per_second(self.now.tempo);
        format!("{bars} {}, {seconds:.1} s", if bars == 1.0 { "bar" } else { "bars" })
    }
}
