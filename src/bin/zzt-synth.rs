//! The standalone player: `zzt-synth [FILE] [nice-plug's options]`.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use zzt_synth::desktop::{Memory, Remembered};
use zzt_synth::engine::{Audition, Clock, Event, Settings};
use zzt_synth::files;
use zzt_synth::formats::{self, midi, printable};
use zzt_synth::plugin::{PLAYER, ZztSynth};
use zzt_synth::project::{SavedState, TextFile};
use zzt_synth::state::Shared;

const USAGE: &str = "\
Usage: zzt-synth [FILE] [OPTIONS]

Plays FILE, which is text, a ZZM album, a ZZT world or MIDI, song after song.
For a MIDI keyboard, give --midi-input NAME; an empty name lists the devices.
";

fn main() -> ExitCode {
    // Every option of nice-plug's takes a value, so the file is the word that follows none.
    let (mut options, mut file) = (vec!["zzt-synth".to_owned()], None);
    let mut arguments = std::env::args_os().skip(1);
    while let Some(argument) = arguments.next() {
        let word = argument.to_string_lossy().into_owned();
        if word == "-h" || word == "--help" {
            println!("{USAGE}");
        } else if !word.starts_with('-') && file.is_none() {
            file = Some(argument);
            continue;
        }
        let value_follows = word.len() == 2 || word.starts_with("--") && !word.contains('=');
        options.push(word);
        options.extend(
            value_follows.then(|| arguments.next()).flatten().map(|value| value.to_string_lossy().into_owned()),
        );
    }

    let (shared, audio) =
        Shared::new(&Settings { clock: Clock::Original, looping: false, ..Settings::default() }, true);
    let memory = match start(&shared, file.as_deref().map(Path::new)) {
        Ok(memory) => Arc::new(memory),
        Err(cause) => {
            tell(&cause);
            return ExitCode::FAILURE;
        }
    };
    keep_storing(shared.clone(), memory.clone());
    quit_on_signals(shared.clone());
    *PLAYER.lock() = Some((shared.clone(), audio));
    let has_run = nice_plug::prelude::nice_export_standalone_with_args::<ZztSynth, _>(options);
    store(&memory, &remembered(&shared));
    if has_run { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn tell(message: &str) {
    eprintln!("zzt-synth: {}", printable(message));
}

/// Brings back the last work, and then plays any file.
fn start(shared: &Shared, file: Option<&Path>) -> Result<Memory, String> {
    let folder = dirs::data_dir().ok_or("there is no home folder")?.join("zzt-synth");
    let memory = Memory::claim(&folder).map_err(|cause| format!("{}: {cause}", folder.display()))?;
    match memory.recall() {
        Ok(Some(Remembered { state, file })) => {
            let state = state.upgrade();
            shared.controls.restore(&state.settings());
            shared.project.load(&state.fields);
            shared.project.set_file(file.map(Arc::new));
        }
        Ok(None) => {}
        Err(cause) => tell(&cause),
    }
    if let Some(path) = file {
        play(path, shared, &memory).map_err(|cause| format!("{}: {cause}", path.display()))?;
    }
    Ok(memory)
}

fn play(path: &Path, shared: &Shared, memory: &Memory) -> Result<(), files::Error> {
    let bytes = files::read(path)?;
    let opened = formats::open(path, &bytes, &midi::Options::default())?;
    opened.check_for_notes()?;
    for notice in &opened.notices {
        tell(&format!("{}: warning: {notice}", path.display()));
    }
    let last = shared.project.contents();
    let text = &last.document.text;
    if !text.is_empty() && *text != opened.text && last.file.is_none_or(|file| file.text != *text) {
        let kept = memory.set_aside(last.document.title(), "txt", text.as_bytes())?;
        tell(&format!("your unsaved text is kept as {}", kept.display()));
    }
    let file = TextFile::holding(&std::path::absolute(path).map_err(files::Error::Read)?, &opened.text, &bytes);
    shared.project.load_text(opened.text)?;
    shared.project.set_file(file.map(Arc::new));
    shared.controls.restore(&Settings { track: 1, track_bank: 0, ..shared.controls.settings() });
    shared.remote.send(Event::Play(Audition { through_album: true, ..Audition::default() }));
    Ok(())
}

fn remembered(shared: &Shared) -> Remembered {
    let state = SavedState::new(&shared.controls.settings(), shared.project.save());
    Remembered { state, file: shared.project.contents().file.as_deref().cloned() }
}

fn store(memory: &Memory, remembered: &Remembered) {
    if let Err(cause) = memory.store(remembered) {
        tell(&format!("your work {cause}"));
    }
}

fn keep_storing(shared: Arc<Shared>, memory: Arc<Memory>) {
    std::thread::spawn(move || {
        let mut stored = Remembered::default();
        loop {
            let now = remembered(&shared);
            if now != stored {
                store(&memory, &now);
                stored = now;
            }
            std::thread::sleep(Duration::from_millis(500));
        }
    });
}

/// nice-plug catches Ctrl+C before it opens the window, and then never closes it. This goes on top.
fn quit_on_signals(shared: Arc<Shared>) {
    std::thread::spawn(move || {
        while !shared.remote.is_watched() {
            std::thread::sleep(Duration::from_millis(20));
        }
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_shutdown(signal, 128 + signal, Arc::new(true.into())).ok();
        }
    });
}
