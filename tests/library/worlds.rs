use std::path::Path;

use zzt_synth::formats::{self, Opened, read_album};
use zzt_synth::music::{Score, Timing};

use crate::support::*;

const PROGRAM: &str = "@Bard\n#play c\n#end\n:touch\n#play d\n#if tired end\n#send other:touch\n#missing\n/i\n#play e\n#encore\n\
    #play x\n#restart\n:encore\n#play TC\n#die\n:shot\n#cycle 5\n; $SONG 9\n#play f\n; $SONG 8\n/i#play g\n#send touch\n#play a";

fn open(name: &str, bytes: &[u8]) -> Opened {
    formats::open(Path::new(name), bytes, &Default::default()).unwrap()
}

fn songs(text: &str) -> Vec<String> {
    let describe = |song: &zzt_synth::music::Song| {
        format!("{}: {}", song.title, Vec::from_iter(song.play_strings(text)).join(" "))
    };
    read_album(text).unwrap().songs.iter().map(describe).collect()
}

#[test]
fn a_program_becomes_a_song_for_each_stretch() {
    let expected = ["Inn - Bard: c", "Inn - Bard - touch: d e", "Inn - Bard - shot: f g", "Inn - Bard: a"];
    for (is_super, header) in [(false, 512), (true, 1024)] {
        let file = world(is_super, &[("Inn", PROGRAM)]);
        assert_eq!(songs(&open(if is_super { "A.SZT" } else { "a.sav" }, &file).text), expected);
        assert_eq!(songs(&open("no ending", &file).text), expected);
        assert_eq!(songs(&open("a.brd", &file[header..]).text), expected);
    }
}

#[test]
fn a_song_keeps_its_waits_and_its_cycle() {
    let album = read_album(&open("a.zzt", &world(false, &[("Inn", PROGRAM)])).text).unwrap();
    let second_note =
        |song: usize| sounding(&Score::new(&album.songs[song], Timing { game: true, ..Timing::default() }))[1].0;
    assert_eq!([second_note(1), second_note(2)], [4, 10]);
}

#[test]
fn damaged_and_missing_boards_are_reported_and_the_rest_are_read() {
    let mut file = world(false, &[("One", "#play c"), ("Two", "#play d"), ("Three", "#play e"), ("Four", "#play f")]);
    let second_length = file.windows(7).position(|bytes| bytes == b"#play d").unwrap() - 9;
    file[second_length] = 0x70;
    let opened = open("a.zzt", &file[..file.len() - 1]);
    assert_eq!(songs(&opened.text), ["One: c", "Three: e"]);
    assert!(opened.notices[0].contains("board 1") && opened.notices[1].contains("boards 3 to 3 are missing"));
}
