use std::path::Path;

use zzt_synth::engine::Setlist;
use zzt_synth::formats::{self, midi, program, read_album, zzm};
use zzt_synth::music::{Album, Score, Sound, Timing, warnings};

fn open(name: &str, bytes: &[u8], options: &midi::Options) -> Option<(Album, String)> {
    let text = formats::open(Path::new(name), bytes, options).ok()?.text;
    Some((read_album(&text).expect("what opens can be read"), text))
}

fn notes(album: &Album) -> Vec<Vec<(Sound, u16)>> {
    album.songs.iter().map(|song| song.notes.iter().map(|note| (note.sound, note.ticks)).collect()).collect()
}

/// Opens a file, and does with it all that the editor and the command line can.
pub fn file(name: &str, bytes: &[u8], options: &midi::Options) {
    let Some((album, text)) = open(name, bytes, options) else { return };
    assert!(warnings(&album, &text).iter().all(|warning| text.get(warning.span.range()).is_some()));
    assert_eq!(Setlist::new(&album).len(), album.songs.len());
    if let Ok(written) = zzm::write(&album, &text, Timing::default()) {
        assert_eq!(notes(&open("a.zzm", &written, options).unwrap().0), notes(&album));
    }

    let sounding = |text: &str, game| {
        let score = Score::new(&read_album(text).unwrap().songs[0], Timing { game, ..Timing::default() });
        Vec::from_iter(
            score
                .events()
                .filter(|(cue, _)| cue.sound != Sound::Rest)
                .map(|(cue, length)| (cue.start, length, cue.sound)),
        )
    };
    let score = Score::new(&album.songs[0], Timing::default());
    if score.length().count() < 20_000
        && let Ok(program) = program::write(&score)
    {
        assert_eq!(sounding(&program, true), sounding(&text, false));
    }
}
