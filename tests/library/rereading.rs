use zzt_synth::formats::{Splice, read_album, reread_album};

const BARE: &[&str] = &["cde", "q+c#", " i3 9x ", "", "; note", "Ü", "b#", "' lyric"];
const PROGRAM: &[&str] =
    &["#play cde", "#play", "/i#play q.g ", "#if a play e", "/i/i", ":a", "#a", "#cycle 1", "#end", "", "Hello"];
const RARE: &[&str] = &[
    "; $SONG",
    "; $SONG ENDS",
    "; $SONG TITLE 1 A",
    "; $PART bass",
    "; $PART tune mute=on",
    "; $DIALECT weave",
    "#fgplay yc",
    "#play c",
    "@name",
    "/i@other",
    "$centred",
    "\u{feff}",
    "cde",
    "#player",
];
const KEYS: &[&str] = &["", "c", "#", " ", ";", "$", "@", "\r", "\n", "\r\n", "\u{feff}", "play"];

fn some_lines(random: &mut fastrand::Rng, usual: &[&str], count: usize) -> String {
    let ending = random.choice(["\n", "\r\n", "\r"]).unwrap();
    let line = |_| {
        let kind = if random.u8(..16) == 0 { RARE } else { usual };
        format!("{}{ending}", random.choice(kind).unwrap())
    };
    (0..count).map(line).collect()
}

#[test]
fn a_changed_text_is_reread_exactly_as_it_would_be_read_afresh() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..1500 {
        let usual = random.choice([BARE, PROGRAM]).unwrap();
        let mut text = some_lines(&mut random, usual, 30);
        let mut album = read_album(&text).unwrap();
        for _ in 0..20 {
            let start = text.floor_char_boundary(random.usize(..=text.len() + 4).saturating_sub(4));
            let end = text.floor_char_boundary(start + random.choice([0, 0, 1, 2, 30]).unwrap());
            let added = match random.u8(..4) {
                0 => some_lines(&mut random, usual, 3),
                _ => random.choice(KEYS).unwrap().to_string(),
            };
            let change = Splice { range: start..end, text: added };
            let changed = change.applied_to(&text);
            album = reread_album(&changed, &album, &change).unwrap();
            assert_eq!(album, read_album(&changed).unwrap(), "{change:?} in {text:?}");
            text = changed;
        }
    }
}

#[test]
fn lines_far_from_the_change_are_copied_and_not_read() {
    for line in ["#play c\n", "c\n"] {
        let album = read_album(&line.repeat(100)).unwrap();
        // This text is not the one that the change makes, which only reading it would show.
        let other = line.replace('c', "d").repeat(100);
        let middle = 50 * line.len();
        let reread = reread_album(&other, &album, &Splice::insert(middle, "")).unwrap();
        let is_as_before = |note: &&zzt_synth::music::Note| note.sound() == album.songs[0].notes[0].sound();
        assert!(reread.songs[0].notes.iter().filter(is_as_before).count() > 95);
    }
}

#[test]
fn many_songs_and_one_long_line_are_reread_whole() {
    let text = ";$SONG\nc\n".repeat(20_000) + &"d".repeat(500_000);
    let change = Splice::insert(text.len() - 1000, "e");
    let changed = change.applied_to(&text);
    assert!(reread_album(&changed, &read_album(&text).unwrap(), &change).unwrap() == read_album(&changed).unwrap());
}
