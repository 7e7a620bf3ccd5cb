//! Weave 4, against recordings of the real program.

use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};
use zzt_synth::check::warnings;
use zzt_synth::formats::program::{self, Object};
use zzt_synth::formats::{midi, read_album, zzm};
use zzt_synth::music::{Dialect, Drum, Fault, Lengths, Score, Sound, Timing, spelling};

use crate::support::*;

const GAME: Timing = Timing { lengths: Lengths::Zzt, game: true };

fn weave(text: &str, timing: Timing) -> Score {
    score(&format!("; $DIALECT weave\n{text}"), timing)
}

/// As the recordings have them: in half ticks, without silence, and with no length for a drum.
fn events(score: &Score) -> Vec<Value> {
    let units = |time| Dialect::Weave.nearest_units(time);
    let sounding = score.events().filter(|(cue, _)| cue.sound != Sound::Rest);
    let event = |(cue, length): (zzt_synth::music::Cue, _)| {
        let length = if matches!(cue.sound, Sound::Drum(_)) { None } else { Some(units(length)) };
        json!([units(cue.start), length, cue.sound.divisors()])
    };
    sounding.map(event).collect()
}

#[test]
fn every_recorded_line_matches_exactly() {
    let lines = recordings(include_str!("../data/weave/lines.jsonl"));
    assert_eq!(lines.len(), 100);
    for line in lines {
        let play = line["play"].as_str().unwrap();
        for text in [play.to_owned(), format!("#play {play}")] {
            assert_eq!(json!(events(&weave(&text, Timing::default()))), line["events"], "{text}");
        }
    }
}

#[test]
fn every_recorded_program_has_its_sounds_in_order_within_2_units_and_2_percent() {
    let programs = recordings(include_str!("../data/weave/programs.jsonl"));
    assert_eq!(programs.len(), 37);
    for program in programs {
        let (text, recorded) = (program["program"].as_str().unwrap(), program["events"].as_array().unwrap());
        let played = events(&weave(text, GAME));
        let sounds = |events: &[Value]| Vec::from_iter(events.iter().map(|event| event[2].clone()));
        assert_eq!(sounds(&played), sounds(recorded), "{text}");
        for (played, recorded) in played.iter().zip(recorded) {
            let start = recorded[0].as_f64().unwrap();
            assert_near(played[0].as_f64().unwrap(), start, 2.0 + 0.02 * start);
        }
    }
}

#[test]
fn the_ends_of_its_range_and_its_tenth_drum_sound_as_recorded() {
    let sound = |string: &str| render(&format!("#fgplay {string}"), &original_clock(), 96_000);
    assert_near(hertz(&sound("w---c"), 96e3), 1_193_182.0 / 37_286.0, 0.01);
    assert_near(hertz(&sound("q+++++b"), 96e3), 1_193_182.0 / 77.0, 2.0);
    let drum = sound("qÜ");
    assert!(rms(&drum[..4500]) > 0.1 && peak(&drum[4700..]) == 0.0);
}

#[test]
fn lines_that_wait_or_give_way_raise_no_warning_but_a_dropped_play_does() {
    let faults = |text: &str| Vec::from_iter(warnings(&read_album(text).unwrap(), text).iter().map(|it| it.fault));
    let line = "c".repeat(100);
    assert_eq!(faults(&format!("#cycle 1\n:a\n#fgplay {line}\n#bgplay d\n#fgplay {line}\n#a")), []);
    assert_eq!(faults(&format!("#fgplay {line}\n#play {line}")), [Fault::LineDropped]);
    assert_eq!(faults("#fgplay t.c y3d"), [Fault::ZeroLength { ticks: 128.0 }]);
}

#[test]
fn a_program_for_weave_needs_no_waits() {
    let song = weave(&"scdefgab+cdefgab+cd\n".repeat(40), Timing::default());
    let written = program::write(&song, Object { name: "", loops: true }).unwrap();
    assert!(!written.contains("/i") && written.matches("#fgplay ").count() == 40, "{written}");
}

#[test]
fn midi_for_weave_keeps_half_ticks_and_the_lowest_octave() {
    let song = weave("y---cdÜxq+++++++c", Timing::default());
    let file = midi::write("", &song).unwrap();
    let options = midi::Options { dialect: Dialect::Weave, arrangement: midi::Arrangement::Top, ..Default::default() };
    assert_eq!(events(&score(&midi::read(&file, &options).unwrap().text, Timing::default())), events(&song));
    let for_zzt = midi::read(&file, &midi::Options { dialect: Dialect::Zzt, ..options }).unwrap().text;
    assert_eq!(warnings(&read_album(&for_zzt).unwrap(), &for_zzt), []);
}

/// What sounds in each half tick. A drum is silent after its first.
fn unit_by_unit(score: &Score) -> Vec<Sound> {
    let mut sounds = Vec::new();
    for (cue, length) in score.events() {
        sounds.push(cue.sound);
        let later = if matches!(cue.sound, Sound::Drum(_)) { Sound::Rest } else { cue.sound };
        sounds.resize(Dialect::Weave.nearest_units(cue.start + length) as usize, later);
    }
    sounds
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn what_is_written_for_weave_plays_back_the_same_in_every_pass_without_a_warning(
        notes in vec((20..132u8, prop_oneof![6 => 1..2u64, 1 => 1..80u64]), 1..400),
        loops: bool,
    ) {
        let sound = |key: u8| match key {
            20 | 21 => Sound::Rest,
            22 | 23 => Sound::Drum(Drum::Buzz),
            _ => Sound::Tone(key),
        };
        let lines = spelling::spell(notes.iter().map(|&(key, units)| (sound(key), units)), Dialect::Weave);
        let text = format!("; $DIALECT weave\n{}", String::from_iter(lines.into_iter().map(|it| it.text + "\n")));
        let (album, song) = (read_album(&text).unwrap(), score(&text, Timing::default()));
        prop_assert_eq!(Dialect::Weave.nearest_units(song.length()), notes.iter().map(|note| note.1).sum::<u64>());

        let album_file = zzm::write(&album, &text, Timing::default()).unwrap();
        let album_text = zzt_synth::formats::open("a.zzm".as_ref(), &album_file, &Default::default()).unwrap().text;
        prop_assert_eq!(&score(&album_text, GAME), &song);

        let written = program::write(&song, Object { name: "", loops }).unwrap();
        prop_assert!(written.lines().all(|line| line.chars().count() <= 42));
        prop_assert_eq!(warnings(&read_album(&written).unwrap(), &written), []);
        let unrolled = match written.split_once(":loop\n") {
            Some((start, pass)) => format!("{start}{}", pass.replace("#loop", "#set a").repeat(3)),
            None => written,
        };
        let (played, once) = (unit_by_unit(&score(&unrolled, GAME)), unit_by_unit(&song));
        prop_assert_eq!(&played, &once.repeat(played.len() / once.len()));
    }
}
