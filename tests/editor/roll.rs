//! The roll's gestures and commands, one by one.

use egui::{Key, Modifiers, PointerButton, vec2};
use zzt_synth::engine::{Mode, Settings};
use zzt_synth::formats::read_album;
use zzt_synth::music::{Drum, Sound};

use crate::studio::Studio;
use crate::support::*;

const C: Sound = Sound::Tone(60);
const E: Sound = Sound::Tone(64);

fn roll(text: &str) -> Studio {
    let mut studio = Studio::new(text);
    studio.click("Roll");
    studio
}

#[test]
fn a_drag_is_shown_as_it_goes_and_is_one_step_to_undo() {
    let text = "' mine\r\n#play Q C\r\n#play  qd x\r\n";
    let mut studio = roll(text);
    let (from, to) = (studio.spot(1.0, C), studio.spot(17.0, E));
    studio.ui.hover_at(from);
    studio.ui.drag_at(from);
    studio.ui.hover_at(to);
    studio.ui.run_steps(2);
    assert_eq!((studio.colours_at(to).1, &*studio.text()), (Some(egui::Color32::WHITE), text));
    studio.ui.drop_at(to);
    studio.ui.run_steps(2);
    assert_eq!(studio.text(), "' mine\r\n#play qx\r\n#play  qde\r\n");
    assert_eq!(studio.click("Undo").text(), text);
}

#[test]
fn a_notes_end_lengthens_it_and_the_next_note_is_as_long() {
    let mut studio = roll("icx\nh.x");
    let (from, to) = (studio.spot(3.0, C), studio.spot(11.0, C));
    assert_eq!(notes(&studio.drag(from, to).draw(16.0, E).text()), notes("q.cixq.e"));
}

#[test]
fn a_note_sounds_for_a_moment_as_it_is_touched_with_its_parts_sound_and_launches_nothing() {
    let mut studio =
        Studio::with(Settings { mode: Mode::Trigger, ..Settings::default() }, "; $PART a device=pc transpose=12\nwc");
    studio.click("Roll");
    let note = studio.spot(1.0, C);
    studio.ui.hover_at(note);
    studio.ui.drag_at(note);
    studio.ui.step();
    studio.hears(72).ui.run_steps(8);
    assert_eq!(peak(&studio.listen(1000)[100..]), 0.0);
}

#[test]
fn a_triplet_grid_keeps_the_beat_with_zzts_whole_ticks() {
    let mut studio = roll("wx");
    studio.click("Grid value").click("1/8 triplet");
    for tick in [0.5, 3.5, 6.0, 8.5] {
        studio.draw(tick, C);
    }
    assert_eq!(notes(&studio.text()), notes("s.cscs.cc"));
}

#[test]
fn a_drum_under_a_tone_gets_a_part_of_its_own_and_the_ticks_that_it_takes_are_marked() {
    let mut studio = roll("wc");
    studio.draw(8.0, Sound::Drum(Drum::Bass)).click("Part tune");
    assert_eq!((studio.part("tune"), studio.part("drums")), (notes("wc"), notes("qxi9")));
    let [taken, kept] = [8.0, 9.5].map(|tick| studio.spot(tick, C)).map(|spot| studio.colours_at(spot).1);
    assert!(taken == Some(egui::Color32::from_rgb(0xaa, 0, 0)) && kept != taken);
}

#[test]
fn editing_while_the_song_plays_keeps_its_place() {
    let mut studio = roll("qcccc");
    studio.click("► Play").listen(36_000);
    studio.draw(16.0, E).ui.run_steps(8);
    let samples = studio.listen(24_000);
    assert_near(hertz(&samples[2000..11_900], 48e3), zzt_hertz(60), 0.1);
    assert_near(hertz(&samples[12_100..23_900], 48e3), zzt_hertz(64), 0.1);
}

#[test]
fn a_loop_range_repeats_to_the_sample_until_the_loop_is_switched_off() {
    let mut studio = Studio::player("qcdef");
    studio.click("Roll");
    let ruler = studio.rect("Ruler").left_center();
    studio.drag(ruler + vec2(8.0 * 6.0, 0.0), ruler + vec2(24.0 * 6.0, 0.0));
    let heard = studio.click("► Play").listen(120_000);
    assert_same(&heard[24..], &render("qdeded", &Settings::default(), 48_000)[..119_976]);
    studio.click("Loop").listen(24_100);
    studio.hears(65).listen(24_000);
    assert!(studio.shows("► Play") && !studio.settings().looping);
}

#[test]
fn notes_are_cut_and_pasted_at_the_cursor_by_menu_and_by_keys() {
    let mut studio = roll("icdexh-g");
    let (from, to) = (studio.spot(11.0, Sound::Tone(67)), studio.spot(0.0, C));
    let copied = studio.drag(from, to).click("Notes").copied_by("Cut notes");
    assert_eq!((&*copied, notes(&studio.text())), ("icde\n", notes("hxh-g")));
    *studio.script.clipboard.lock().unwrap() = copied;
    let ruler = studio.rect("Ruler").left_center();
    studio.stroke(PointerButton::Primary, &[ruler + vec2(32.0 * 6.0, 0.0)]);
    studio.click("Paste").wait_until(|studio| notes(&studio.text()) == notes("hxh-gi+cde"));

    studio.click_at(from + vec2(0.0, 0.0));
    studio.command(Key::A);
    studio.key(Key::ArrowLeft).ui.key_press_modifiers(Modifiers::SHIFT, Key::ArrowUp);
    studio.key(Key::ArrowRight).key(Key::ArrowRight);
    assert_eq!(notes(&studio.text()), notes("hxqxhgi+cde"));
    assert_eq!(notes(&studio.key(Key::Delete).text()), []);
}

#[test]
fn a_command_acts_on_the_notes_that_are_selected_in_the_text_of_any_song() {
    let mut studio = Studio::new("; $SONG 1\nc\n; $SONG 2\n#play qcde\n#play f");
    let (from, to) = (studio.cell(3, 8) - vec2(3.0, 0.0), studio.cell(3, 9) + vec2(4.0, 0.0));
    studio.drag(from, to).click("Notes").click("Up an octave").click("Notes").click("Double the time");
    assert_eq!(studio.text(), "; $SONG 1\nc\n; $SONG 2\n#play qch+de\n#play f");
    assert_eq!(studio.copied_by("Copy"), "de");
}

#[test]
fn parts_and_songs_are_added_named_moved_and_removed() {
    let mut studio = Studio::new("qc");
    studio.click("Roll").click("Parts").click("Add a part").draw(0.0, Sound::Tone(48));
    studio.click("Parts").click("Rename this part").type_text("low");
    studio.click("Rename").click("Parts").click("Move it left").click("Parts").click("Its own voice: NES triangle");
    assert_eq!(studio.text(), "; $PART low device=nes-triangle\ni-ch.xix\n; $PART tune\nqc\n");
    assert_eq!(studio.click("Parts").click("Remove this part").text(), "; $PART tune\nqc\n");

    studio.click("Song").click("Songs").click("Add a song").listen(1);
    studio.click("Songs").click("Rename this song").type_text("New one");
    studio.key(Key::Enter).click("Songs").click("Move it up");
    let titles =
        |studio: &Studio| Vec::from_iter(read_album(&studio.text()).unwrap().songs.into_iter().map(|song| song.title));
    assert_eq!((titles(&studio), studio.settings().track), (vec!["New one".into(), String::new()], 1));
    assert_eq!(notes(&studio.click("Songs").click("Remove this song").text()), notes("qc"));
}

#[test]
fn a_demo_cannot_be_drawn_on_and_the_shortcuts_are_listed() {
    let mut studio = Studio::new("c");
    studio.click("Demos").click("2 Three Keys Waltz").click("Roll").draw(0.0, Sound::Tone(70));
    assert!(studio.shows("only listening to this song") && studio.text() == "c");
    assert!(studio.click("Shortcuts").shows("Ctrl+D") && studio.shows("Duplicate"));
}

#[test]
fn the_roll_has_the_keyboard_after_a_click_on_a_part_or_the_ruler() {
    let mut studio = roll("; $PART tune\nwcccc\n; $PART bass\nq-cxxxwxxx");
    studio.click("Part bass").command(Key::A);
    studio.command(Key::D);
    assert_eq!(studio.part("bass"), notes("q-cxxxc"));

    let ruler = studio.rect("Ruler").left_center();
    studio.stroke(PointerButton::Primary, &[ruler + vec2(64.0 * 6.0, 0.0)]);
    studio.ui.event(egui::Event::Paste("q-e".into()));
    studio.ui.run_steps(2);
    assert_eq!(studio.part("bass"), notes("q-cxxxcxxxe"));
}

#[test]
fn a_drum_in_an_objects_program_leaves_it_a_program() {
    let mut studio = roll("@Bard\n:touch\n#play qcd\nLa la\n#end\n");
    let text = studio.draw(8.0, Sound::Drum(Drum::Bass)).text();
    assert!(text.starts_with("@Bard\n:touch\n#play qc") && text.ends_with("\nLa la\n#end\n"), "{text}");
    assert_eq!(notes(&text), notes("qci9d"));
}

#[test]
fn another_file_has_no_loop_range_and_is_named_in_the_roll() {
    let mut studio = roll("qcdef");
    let ruler = studio.rect("Ruler").left_center();
    studio.drag(ruler + vec2(8.0 * 6.0, 0.0), ruler + vec2(24.0 * 6.0, 0.0));
    studio.open("other.txt", b"qgab");
    studio.click("► Play").hears(67);
    studio.click("Title").type_text("Other one");
    assert_eq!(read_album(&studio.key(Key::Enter).text()).unwrap().songs[0].title, "Other one");
}

#[test]
fn undo_in_the_middle_of_erasing_ends_the_gesture() {
    let mut studio = roll("");
    let bass = Sound::Drum(Drum::Bass);
    let pos = studio.draw(0.0, bass).spot(0.5, bass);
    let right_button = |pressed| egui::Event::PointerButton {
        pos,
        button: PointerButton::Secondary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    studio.ui.hover_at(pos);
    studio.ui.event(right_button(true));
    studio.ui.run_steps(2);
    studio.command(Key::Z);
    studio.ui.event(right_button(false));
    studio.ui.run_steps(2);
    assert_eq!(studio.text(), "");
    assert_eq!(studio.click("Redo").part("drums").len(), 1);
}

#[test]
fn a_menu_and_a_new_name_act_on_the_song_that_they_were_opened_for() {
    let album = "; $SONG 1\nqc\n; $SONG 2\nwe\n";
    let mut studio = Studio::player(album);
    studio.click("All").listen(100);
    studio.click("Songs").click("Rename this song").listen(48_000);
    studio.hears(64).type_text("First");
    let songs = read_album(&studio.key(Key::Enter).text()).unwrap().songs;
    assert_eq!([&songs[0].title, &songs[1].title], ["First", ""]);

    let mut studio = Studio::player(album);
    studio.click("All").listen(100);
    studio.click("Songs").listen(48_000);
    assert_eq!(notes(&studio.hears(64).click("Remove this song").text()), notes("we"));
}
