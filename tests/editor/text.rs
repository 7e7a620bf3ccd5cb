use std::collections::HashSet;

use egui::{Color32, Key, Modifiers, vec2};

use crate::YELLOW;
use crate::studio::Studio;
use crate::support::*;

#[test]
fn typing_edits_the_song_marks_the_project_and_never_starts_a_note() {
    let mut studio = Studio::new("");
    studio.click("Song text").type_text("#play q a z s x 9");
    studio.ui.key_press(Key::Enter);
    studio.ui.event(egui::Event::Text("#play c\r\n#play dé".into()));
    [Key::Backspace, Key::ArrowUp, Key::Home, Key::Delete, Key::Space]
        .into_iter()
        .for_each(|key| studio.ui.key_press(key));
    assert_eq!(peak(&studio.listen(100)) + peak(&studio.listen(2000)), 0.0);
    assert_eq!(studio.text(), "#play q a z s x 9\nplay c\n#play d");
    assert_eq!(studio.script.gestures.lock().unwrap()[..3], ["[Edits", "=Edits", "]Edits"]);
}

#[test]
fn undo_and_redo_go_by_runs_of_typing() {
    let mut studio = Studio::new("c\r\nd");
    studio.click("Song text").type_text("efg");
    studio.ui.key_press(Key::Home);
    studio.ui.key_press_modifiers(Modifiers::SHIFT, Key::ArrowLeft);
    studio.type_text("ab");
    assert_eq!(studio.text(), "cabdefg");
    assert_eq!(studio.click("Undo").text(), "c\r\ndefg");
    studio.click("Song text").command(Key::Z);
    assert_eq!(studio.text(), "c\r\nd");
    assert_eq!(studio.click("Redo").click("Redo").text(), "cabdefg");
}

#[test]
fn paste_and_copy_work_by_mouse_alone_and_pasting_over_a_song_can_be_undone() {
    let mut studio = Studio::new("#play c");
    *studio.script.clipboard.lock().unwrap() = "#play d\r\n#play e".into();
    egui_kittest::kittest::Queryable::get_by_label(&studio.ui, "Song text").click_secondary();
    studio.ui.run_steps(3);
    studio.click("Select all").click("Paste").wait_until(|studio| studio.text() == "#play d\n#play e");
    assert_eq!(studio.copied_by("Copy"), "#play d\n#play e");
    assert_eq!(studio.click("Undo").text(), "#play c");

    *studio.script.clipboard.lock().unwrap() = "c".repeat(4 << 20);
    studio.click("Paste").wait_until(|studio| studio.shows("limit of 4 MiB"));
    assert_eq!(studio.text(), "#play c");
}

#[test]
fn text_is_coloured_by_meaning_and_skipped_lines_are_dim() {
    let studio = Studio::new("#play q+c9x\nA lyric");
    let colour = |line, column| studio.colours_at(studio.cell(line, column)).0.unwrap();
    let colours = HashSet::from([0, 6, 7, 8, 9, 10].map(|column| colour(0, column)));
    assert!(colours.len() == 6 && !colours.contains(&colour(1, 0)));
    assert_eq!(colour(1, 6), Color32::from_gray(0x55));
    assert!(studio.colours_at(studio.cell(1, 0) - vec2(16.0, 0.0)).0.is_some(), "a line number");
}

#[test]
fn a_warning_is_underlined_and_gives_its_advice() {
    let mut studio = Studio::new("cdb#e");
    let underline = |column| studio.colours_at(studio.cell(0, column) + vec2(0.0, 7.0)).1;
    assert_eq!(
        [1, 2, 3, 4].map(|column| underline(column) == Some(Color32::from_rgb(0xff, 0x55, 0x55))),
        [false, true, true, false]
    );
    studio.ui.hover_at(studio.cell(0, 2));
    studio.ui.run_steps(30);
    assert!(studio.shows("write +c"));
    assert_eq!(studio.click("1 warning").copied_by("Copy"), "b#");
}

#[test]
fn the_sounding_note_is_highlighted_and_followed() {
    let mut studio = Studio::new(&"#play qcd\n".repeat(200));
    studio.position = Some(150 * 48_000 + 30_000);
    studio.listen(100);
    studio.ui.run_steps(3);
    assert_eq!(studio.colours_at(studio.cell(150, 8)), (Some(Color32::BLACK), Some(YELLOW)));
    assert!(studio.shows("100 bars, 200.0 s") && studio.shows("Playing bar 76"));
}

#[test]
fn play_from_the_cursor_starts_at_its_note_in_its_song() {
    let mut studio = Studio::new("; $SONG 1\nwc\n; $SONG 2\nwdea");
    studio.click_at(studio.cell(3, 3));
    assert_near(hertz(&studio.click("From cursor").listen(4800)[100..], 48e3), 430.13, 0.1);
    assert_eq!(studio.settings().track, 2);
}

#[test]
fn clicking_a_note_in_the_overview_finds_it_in_the_text() {
    let mut studio = Studio::new("qcd#9");
    for (ticks, note) in [(10.0, "d#"), (17.0, "9")] {
        studio.click_at(studio.rect("Overview").left_center() + vec2(ticks * 4.0, 0.0));
        assert_eq!(studio.copied_by("Copy"), note);
    }
    assert!(studio.click("Notation").shows("Notation reference"));
}

#[test]
fn the_right_click_menu_copies_the_selection() {
    let mut studio = Studio::new("cdb#e");
    studio.click("1 warning");
    egui_kittest::kittest::Queryable::get_by_label(&studio.ui, "Song text").click_secondary();
    studio.ui.run_steps(3);
    assert_eq!(studio.copied_by("Copy selection"), "b#");
}

#[test]
fn a_long_text_plays_each_keystroke_at_once_and_is_checked_when_the_typing_pauses() {
    let mut studio = Studio::new(&format!("cc\nc!\n{}", "cdefgab\n".repeat(40_000)));
    assert!(studio.shows("1 warning"));
    studio.click_at(studio.cell(0, 0) - vec2(3.0, 0.0));
    studio.ui.event(egui::Event::Text("b#".into()));
    studio.ui.step();
    assert_eq!(&studio.text()[..5], "b#cc\n");
    assert!(studio.shows("1 warning"));
    let underline = |studio: &Studio, line, column| studio.colours_at(studio.cell(line, column) + vec2(0.0, 7.0)).1;
    let red = Some(Color32::from_rgb(0xff, 0x55, 0x55));
    assert_eq!(underline(&studio, 1, 0), red);
    studio.wait_until(|studio| studio.shows("2 warnings"));
    assert_eq!([underline(&studio, 0, 0), underline(&studio, 1, 0)], [red; 2]);
}

#[test]
fn a_new_song_has_a_line_to_type_on() {
    for text in ["c", "; $SONG 1\r\nc\r\n; $SONG ENDS\r\n"] {
        let mut studio = Studio::new(text);
        studio.click("Song text").click("Songs").click("Add a song").type_text("e");
        let album = zzt_synth::formats::read_album(&studio.text()).unwrap();
        assert_eq!(album.songs[1].notes.len(), 1, "{}", studio.text());
    }
}
