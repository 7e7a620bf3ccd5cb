//! The standalone player: `zzt-synth [FILE] [nice-plug's options]`.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use zzt_synth::engine::{Audition, Clock, Event, Settings};
use zzt_synth::files;
use zzt_synth::formats::{self, midi, printable};
use zzt_synth::plugin::{PLAYER, ZztSynth};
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

    let shared =
        Arc::new(Shared::new(&Settings { clock: Clock::Original, looping: false, ..Settings::default() }, true));
    if let Some(path) = file.as_deref().map(Path::new)
        && let Err(cause) = play(path, &shared)
    {
        eprintln!("{}", printable(&format!("zzt-synth: {}: {cause}", path.display())));
        return ExitCode::FAILURE;
    }
    quit_on_signals(shared.clone());
    PLAYER.get_or_init(|| shared);
    ExitCode::from(u8::from(!nice_plug::prelude::nice_export_standalone_with_args::<ZztSynth, _>(options)))
}

fn play(path: &Path, shared: &Shared) -> Result<(), files::Error> {
    let opened = formats::open(path, &files::read(path)?, &midi::Options::default())?;
    for notice in &opened.notices {
        eprintln!("{}", printable(&format!("{}: warning: {notice}", path.display())));
    }
    if !shared.set_text(opened.text)?.album.has_notes() {
        return Err(formats::Error::NoNotes.into());
    }
    shared.send(Event::Play(Audition { through_album: true, ..Audition::default() }));
    Ok(())
}

/// nice-plug catches Ctrl+C before it opens the window, and then never closes it. This goes on top.
fn quit_on_signals(shared: Arc<Shared>) {
    std::thread::spawn(move || {
        while !shared.monitor.is_watched() {
            std::thread::sleep(Duration::from_millis(20));
        }
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_shutdown(signal, 128 + signal, Arc::new(true.into())).ok();
        }
    });
}
