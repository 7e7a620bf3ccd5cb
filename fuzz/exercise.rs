use std::path::Path;

use zzt_synth::check::warnings;
use zzt_synth::engine::Setlist;
use zzt_synth::formats::{self, Splice, midi, program, read_album, reread_album, zzm};
use zzt_synth::music::{Album, Score, Song, Sound, Timing};

const UNITS_COMPARED: usize = 20_000;

fn open(name: &str, bytes: &[u8], options: &midi::Options) -> Option<(Album, String)> {
    let text = formats::open(Path::new(name), bytes, options).ok()?.text;
    match read_album(&text) {
        Err(formats::Error::TooManyParts) => None,
        album => Some((album.expect("what opens can be read"), text)),
    }
}

/// What a song sounds in each of its first units. A drum is silent after its first.
fn unit_by_unit(song: &Song, game: bool) -> Vec<Sound> {
    let score = Score::new(song, Timing { game, ..Timing::default() });
    let units = |time| song.dialect.nearest_units(time) as usize;
    let mut sounds = Vec::new();
    for (cue, length) in score.events().take_while(|(cue, _)| units(cue.start) < UNITS_COMPARED) {
        let later = if matches!(cue.sound, Sound::Drum(_)) { Sound::Rest } else { cue.sound };
        sounds.push(cue.sound);
        sounds.resize(units(cue.start + length).min(UNITS_COMPARED), later);
    }
    // Exports fold a transposed part into the dialect's octaves.
    sounds.iter().map(|&sound| song.dialect.nearest(sound)).collect()
}

/// Opens a file, and does with it all that the editor and the command line can.
pub fn file(name: &str, bytes: &[u8], options: &midi::Options) {
    let Some((album, text)) = open(name, bytes, options) else { return };
    assert!(warnings(&album, &text).iter().all(|warning| text.get(warning.span.range()).is_some()));
    assert_eq!(Setlist::new(&album).len(), album.songs.len());
    if let Ok(written) = zzm::write(&album, &text, Timing::default()) {
        let (back, _) = open("a.zzm", &written, options).unwrap();
        assert_eq!(back.songs.len(), album.songs.len());
        for (back, song) in back.songs.iter().zip(&album.songs) {
            assert_eq!(unit_by_unit(back, false), unit_by_unit(song, false));
        }
    }

    let score = Score::new(&album.songs[0], Timing::default());
    if score.length().count() < UNITS_COMPARED as i64
        && let Ok(program) = program::write(&score, Default::default())
    {
        assert_eq!(unit_by_unit(&read_album(&program).unwrap().songs[0], true), unit_by_unit(&album.songs[0], false));
    }
}

/// Cuts a stretch out of a text and puts it back. Each time, rereading must give what reading afresh does.
pub fn edit(text: &str) {
    let Ok(whole) = read_album(text) else { return };
    let start = text.floor_char_boundary(text.len() / 2);
    let length = text.bytes().next().unwrap_or_default() % 16;
    let cut = Splice::remove(start..text.floor_char_boundary(start + usize::from(length)));
    let shorter = cut.applied_to(text);
    let reread = reread_album(&shorter, &whole, &cut).ok();
    assert_eq!(reread, read_album(&shorter).ok());
    if let Some(reread) = reread {
        assert_eq!(reread_album(text, &reread, &cut.inverse(text)).unwrap(), whole);
    }
}
