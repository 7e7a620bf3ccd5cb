use std::fs;

use egui::Key;

use crate::studio::Studio;
use crate::support::*;

const PROGRAM: &str = "@Bard\r\n' A comment\r\n#cycle 1\r\n#play qcd  \r\nCafé, café!\r\n/i/i\r\n#play e";

#[test]
fn save_as_writes_the_text_byte_for_byte_and_ctrl_s_then_needs_no_dialog() {
    let mut studio = Studio::new(PROGRAM);
    let path = studio.write("Save", "bard", "Saved").with_extension("txt");
    assert_eq!(fs::read_to_string(&path).unwrap(), PROGRAM);

    studio.click("Song text").type_text("f\n#play g");
    studio.command(Key::S);
    studio.wait_until(|studio| studio.shows("Saved bard.txt"));
    assert_eq!(fs::read_to_string(&path).unwrap(), format!("{PROGRAM}f\r\n#play g"));

    let copy = studio.write("Save as", "copy.txt", "Saved");
    assert_eq!(fs::read(copy).unwrap(), fs::read(path).unwrap());
}

#[test]
fn an_album_is_saved_in_its_own_code_page_with_its_comments() {
    let album = b"; $SONG TITLE 1 Caf\x82\r\n; $SONG 1\r\n; \xc9\xcd\xbb\r\n#play cde\r\n\x1a";
    let mut studio = Studio::new("");
    studio.open("a.ZZM", album);
    let path = studio.folder.path().join("a.ZZM");
    fs::remove_file(&path).unwrap();
    studio.click("Save").wait_until(|studio| studio.shows("Saved a.ZZM"));
    assert_eq!(fs::read(&path).unwrap(), album);

    studio.click("Song text").type_text("ő");
    studio.click("Save").wait_until(|studio| studio.shows("has no 'ő'; save the text as .txt"));
    assert_eq!(fs::read(&path).unwrap(), album);
}

#[test]
fn save_never_writes_over_a_file_that_holds_more_than_the_text() {
    let inn = world(false, &[("Inn", "#play qa")]);
    for (name, bytes) in [("a.zzt", &inn[..]), ("latin.txt", b"' Caf\xe9\ncde")] {
        let mut studio = Studio::new("");
        studio.open(name, bytes);
        let saved = studio.write("Save", "other.txt", "Saved");
        assert_eq!(fs::read_to_string(saved).unwrap(), studio.text());
        assert_eq!(fs::read(studio.folder.path().join(name)).unwrap(), bytes);
    }
}

#[test]
fn a_file_goes_with_its_text_through_new_and_undo() {
    let mut studio = Studio::new("");
    studio.open("first.txt", b"c");
    studio.open("second.txt", b"d");
    studio.click("Undo").click("Song text").type_text("e");
    studio.click("Save").wait_until(|studio| studio.shows("Saved first.txt"));
    studio.click("New").type_text("g");
    studio.write("Save", "third.txt", "Saved");
    let read = |name| fs::read_to_string(studio.folder.path().join(name)).unwrap();
    assert_eq!(["first.txt", "second.txt", "third.txt"].map(read), ["ce", "d", "g"]);
}

#[test]
fn save_leaves_a_file_that_another_program_has_changed() {
    let mut studio = Studio::new("");
    studio.open("a.txt", b"c");
    let path = studio.folder.path().join("a.txt");
    fs::write(&path, "theirs").unwrap();
    studio.click("Save").wait_until(|studio| studio.shows("another program has changed a.txt"));
    assert_eq!(fs::read_to_string(path).unwrap(), "theirs");
}

#[test]
fn an_export_does_not_replace_the_file_that_holds_the_text() {
    let album = b"; $SONG 1\n; A comment\n#play cde\nA lyric\n";
    let mut studio = Studio::new("");
    studio.open("a.zzm", album);
    let path = studio.choose("a.zzm");
    studio.click("Export").click("ZZM album").wait_until(|studio| studio.shows("xported"));
    assert_eq!(fs::read(path).unwrap(), album);
}

#[test]
fn ctrl_s_saves_what_was_typed_in_the_same_frame() {
    let mut studio = Studio::new("");
    studio.open("a.txt", b"c");
    let modifiers = egui::Modifiers::COMMAND;
    let ctrl_s = egui::Event::Key { key: Key::S, physical_key: None, pressed: true, repeat: false, modifiers };
    studio.click("Song text").ui.input_mut().events.extend([egui::Event::Text("d".into()), ctrl_s]);
    studio.wait_until(|studio| studio.shows("Saved a.txt"));
    assert_eq!(fs::read_to_string(studio.folder.path().join("a.txt")).unwrap(), "cd");
}

#[test]
fn save_takes_in_a_title_that_is_still_being_typed() {
    let mut studio = Studio::new("qc");
    studio.click("Songs").click("Rename this song").type_text("Night");
    let path = studio.write("Save", "a.txt", "Saved");
    assert_eq!(std::fs::read_to_string(path).unwrap(), "; $SONG TITLE 1 Night\nqc");
}
