//! The sidebar's line that says what is playing, or why nothing is.

use crate::editor::Role;
use crate::editor::model::Session;
use crate::engine::{Mode, Stage};

/// A sentence or two for the user.
pub fn status(session: &Session) -> String {
    if let Some(rate) = session.playback.now.unusable_sample_rate {
        return format!("Silent: the sample rate is {rate:.0} Hz. Set it from 8 to 768 kHz.");
    }
    let shown = session.shown();
    let song = shown.song();
    if song.notes.is_empty() {
        return "Silent: there are no notes. Pick a demo, open a file, draw or type.".into();
    }
    if !song.sounds() {
        return "Silent: this song has only rests.".into();
    }
    if !song.parts.iter().any(|part| song.is_heard(part)) {
        return "Silent: every part is muted.".into();
    }
    match shown.playhead.map(|playhead| playhead.stage) {
        Some(Stage::Playing) => {
            let bar = (shown.playhead_ticks().unwrap_or_default() / shown.bar_ticks()) as u64 + 1;
            format!("Playing bar {bar} of {}", song.title_or_untitled())
        }
        Some(Stage::Waiting) if session.playback.is_auditioning() => "Counting in.".into(),
        Some(Stage::Waiting) => format!("Silent: the song starts on the host's beat {}.", shown.settings.start_beat),
        Some(Stage::Ended) => "Silent: the song has ended. Rewind, or turn on Loop.".into(),
        None if session.playback.playhead().is_some() => {
            "Another song is playing. This one stays until you finish.".into()
        }
        None => why_stopped(session).into(),
    }
}

fn why_stopped(session: &Session) -> &'static str {
    if session.playback.preview.is_some() {
        return "Only listening. Press Play, or use it as your text.";
    }
    if session.role == Role::Player {
        return "Stopped. Press Play, or pick a song.";
    }
    match session.settings().mode {
        Mode::Sequencer => "Silent: the transport is stopped. Start it, or press Play.",
        Mode::Keys => "Keys mode: the song is heard only with Play.",
        Mode::Trigger => "Trigger mode: press a key to launch the song.",
    }
}
