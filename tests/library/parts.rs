//! `; $PART`: how it is read, how it sounds, and how it leaves as MIDI.

use std::sync::Arc;

use zzt_synth::albums::DEMOS;
use zzt_synth::check::warnings;
use zzt_synth::engine::{Audition, Device, Duty, Engine, Event, Setlist, Settings, Stretch};
use zzt_synth::formats::editing::parts;
use zzt_synth::formats::{Error, keep_sound_of_first_release, program, read_album, zzm};
use zzt_synth::music::{Fault, PartSetting, Score, Timing};
use zzt_synth::sound::Speaker;

use crate::support::*;

const BAND: &str = "; $PART tune\n#play i+cq-gi+ceq.d\n; $PART bass\n#play q--cgcg\n; $PART drums\n#play q9696\n";

fn names(text: &str) -> Vec<String> {
    read_album(text).unwrap().songs[0].parts.iter().map(|part| part.name.clone()).collect()
}

#[test]
fn every_way_to_type_the_headings_reads_the_same() {
    for text in [
        BAND.replace('\n', "\r\n"),
        BAND.replace('\n', "\r").replace("; $PART", ";$part "),
        BAND.replace("#play ", "").replace(' ', "\u{a0}"),
        format!("\u{feff}{}", BAND.replace('\n', " \n\n\t")),
        format!("; $SONG 1\n@Band\n#cycle 1\n{BAND}; $SONG ENDS\n; $PART stray\n; $SONG 2\nc"),
        BAND.replace("ceq.d", "ce\n; $PART bass\n; $PART TUNE\n#play q.+d"),
    ] {
        assert_eq!((names(&text), notes(&text)), (names(BAND), notes(BAND)), "{text}");
    }
    assert_eq!(names("c\n; $PART Lead guitar device = PC, gain=-20dB\nd\n; $PART a~b\n"), ["", "Lead guitar", "a b"]);
}

#[test]
fn one_part_has_the_events_of_its_lines_alone() {
    let events = |text| Vec::from_iter(score(text, Timing::default()).events().map(|(cue, ticks)| (cue.sound, ticks)));
    assert_eq!(events("; $PART only\nqxx9xt3c"), events("qxx9xt3c"));
}

#[test]
fn the_merged_line_goes_to_the_game_whole_and_without_a_warning() {
    let text = BAND.repeat(40);
    let album = read_album(&text).unwrap();
    let merged = tick_by_tick(&score(&text, Timing::default()));
    let game = Timing { game: true, ..Timing::default() };
    let program = program::write(&score(&text, Timing::default()), Default::default()).unwrap();
    let zzm = String::from_utf8(zzm::write(&album, &text, Timing::default()).unwrap()).unwrap();
    for written in [&text, &program, &zzm] {
        assert_eq!(tick_by_tick(&score(written, game)), merged);
        assert_eq!(warnings(&read_album(written).unwrap(), written), []);
    }
    assert!(!zzm.contains("$PART"));
}

#[test]
fn mute_solo_and_transpose_are_in_the_heading_and_keep_the_songs_length() {
    let switched = |text: &str, part: usize, id, is_on: bool| {
        let song = &read_album(text).unwrap().songs[0];
        parts::set(song, &song.parts[part], id, is_on.then_some("on"), text).applied_to(text)
    };
    let text = "qc\r\n; $PART low transpose=-12\r\nhe";
    assert_eq!(notes(&switched(text, 0, PartSetting::MUTE, true)), notes("h-e"));
    let solo = switched(text, 0, PartSetting::SOLO, true);
    assert_eq!(tick_by_tick(&score(&solo, Timing::default())), tick_by_tick(&score("qcx", Timing::default())));
    assert_eq!(switched(&switched(text, 1, PartSetting::MUTE, true), 1, PartSetting::MUTE, false), text);
}

#[test]
fn a_setting_that_cannot_work_is_pointed_at() {
    let found = |text: &str| {
        let warnings = warnings(&read_album(text).unwrap(), text);
        Vec::from_iter(warnings.iter().map(|warning| (text[warning.span.range()].to_owned(), warning.fault)))
    };
    assert_eq!(found("; $PART a device=pc speed=2"), [("speed=2".into(), Fault::UnknownSetting)]);
    assert_eq!(found("; $PART a duty=25"), [("duty=25".into(), Fault::SettingWithoutDevice)]);
    assert!(found("; $PART a device=sid")[0].1.to_string().contains("pc, nes-pulse, nes-triangle"));
    assert!(found("; $PART a device=pc gain=3")[0].1.to_string().contains("from -60 to 0"));
    assert_eq!(found("; $PART: a gain=-9 device=pc ; quiet"), []);
    assert_eq!(found("; $PART bass mute")[0].1, Fault::SettingInName);
    assert_eq!(found("; $PART a transpose=-12\n--c"), [("transpose=-12".into(), Fault::TransposedOutOfRange)]);
    assert_eq!(found("#play c\n' $PART a\n$Part one of the story"), [("$PART".into(), Fault::NoHeading)]);
    assert_eq!(found("; $PARTS a\nc\n; $part\nd"), [("$PART".into(), Fault::NoHeading)]);
    assert_eq!(found("; $PART a\nc\n; $PART-bass\nd ;$part2")[0], ("$PART".into(), Fault::NoHeading));
    let parts = |count| String::from_iter((0..count).map(|number| format!("; $PART {number} device=pc\nc\n")));
    assert_eq!(found(&parts(9)), [("device=pc".into(), Fault::NoVoiceLeft)]);
    assert!(read_album(&parts(64)).is_ok() && matches!(read_album(&parts(65)), Err(Error::TooManyParts)));
}

#[test]
fn parts_with_devices_sound_like_so_many_instruments() {
    let text = "; $PART a device=nes-pulse duty=25\nq+cde\n; $PART b device=nes-triangle gain=-18 release=30\nq.-cg\n\
        ; $PART c\ni9x6x99";
    let plain = Settings::default();
    let alone = [
        render("q+cde", &Settings { device: Device::NesPulse, duty: Duty::Quarter, ..plain }, 48_000),
        render("q.-cg", &Settings { device: Device::NesTriangle, gain_db: -18.0, release_ms: 30.0, ..plain }, 48_000),
        render("i9x6x99", &plain, 48_000),
    ];
    let sum = (0..alone[1].len()).map(|at| alone.iter().filter_map(|samples| samples.get(at)).sum::<f32>());
    // The last step of a part that has ended is cut from its own bounce.
    let end = alone[0].len() - 100;
    let together = render(text, &plain, 48_000);
    assert_same(&together[..end], &Vec::from_iter(sum)[..end]);
    assert_eq!(together.len(), alone[1].len());
}

#[test]
fn no_number_of_voices_clips_at_the_default_gain() {
    for sound in ["device=pc", "device=nes-pulse duty=12.5", "device=nes-triangle"] {
        for (count, speaker) in [(3, Speaker::Clean), (4, Speaker::Clean), (8, Speaker::Clean), (8, Speaker::Cone)] {
            let text = String::from_iter((0..count).map(|number| format!("; $PART {number} {sound}\nqc+c\n")));
            let peak = peak(&render(&text, &Settings { speaker, ..Settings::default() }, 48_000));
            assert!((0.3..1.0).contains(&peak), "{count} of {sound} through {speaker:?} reach {peak}");
        }
    }
    for song in read_album(DEMOS.text).unwrap().songs.iter().filter(|song| song.is_in_parts()) {
        assert!(peak(&render(&DEMOS.text[song.body.range()], &Settings::default(), 48_000)) < 1.0);
    }
}

#[test]
fn each_part_leaves_whole_on_a_channel_of_its_own() {
    let mut engine = Engine::new(48_000.0);
    engine.set_setlist(Arc::new(Setlist::new(&read_album(BAND).unwrap())));
    engine.handle(Event::Play(Audition { times: Some(1), ..Audition::default() }));
    let mut sent = Vec::new();
    engine.render(&mut vec![0.0; 100_000], |note| sent.push(note));
    let on = |channel| {
        let notes = sent.iter().filter(|note| note.on && note.channel == channel);
        Vec::from_iter(notes.map(|note| (note.offset / 3000, note.key)))
    };
    assert_eq!(on(0), [(0, 72), (4, 67), (12, 72), (16, 76), (20, 74)]);
    assert_eq!(on(1), [(0, 36), (8, 43), (16, 36), (24, 43)]);
    assert_eq!(on(9), [(0, 36), (8, 38), (16, 36), (24, 38)]);
    assert_eq!(sent.iter().filter(|note| !note.on).count(), 13);
}

#[test]
fn a_heading_that_was_a_comment_in_the_first_release_can_be_kept_one() {
    let kept = keep_sound_of_first_release("c\n; $PART two\nd");
    assert_eq!(Score::new(&read_album(&kept).unwrap().songs[0], Timing::default()).length().count(), 2);
}

#[test]
fn equal_notes_stay_equal_when_moved_past_the_top_and_back() {
    let high = score("; $DIALECT weave\n; $PART a transpose=12\n+++++cc", Timing::default());
    let sounds = Vec::from_iter(high.transposed(-12).sounding().map(|(cue, _)| cue.sound));
    assert_eq!(sounds, [zzt_synth::music::Sound::Tone(108); 2]);
}

#[test]
fn a_note_far_past_midis_range_leaves_as_a_key_of_its_name() {
    let mut engine = Engine::new(48_000.0);
    engine.set_settings(&Settings { transpose: 24, ..Settings::default() });
    engine.set_setlist(Arc::new(Setlist::new(&read_album("; $DIALECT weave\n+++++b").unwrap())));
    engine.handle(Event::Play(Audition::default()));
    let mut keys = Vec::new();
    engine.render(&mut [0.0; 100], |note| keys.push(note.key));
    assert_eq!(keys, [119]);
}

#[test]
fn a_stretch_shorter_than_a_video_frame_does_not_stall_the_engine() {
    let mut engine = Engine::new(48_000.0);
    engine.set_settings(&Settings { device: Device::NesPulse, speed: 4.0, ..original_clock() });
    engine.set_setlist(Arc::new(Setlist::new(&read_album("wc").unwrap())));
    let stretch = Some(Stretch { start: 5.0, end: 6.0 });
    engine.handle(Event::Play(Audition { stretch, from_tick: 5.0, ..Audition::default() }));
    engine.render(&mut [0.0; 4800], |_| {});
    assert!(engine.playhead().is_some());
}

#[test]
fn a_colon_or_an_equals_sign_may_follow_a_directive() {
    let typed = "; $DIALECT=weave\n; $PART:tune\nyc\n; $PART = bass\nq-c";
    let clean = "; $DIALECT weave\n; $PART tune\nyc\n; $PART bass\nq-c";
    assert_eq!(score(typed, Timing::default()), score(clean, Timing::default()));
    assert_eq!(read_album(typed).unwrap().songs[0].parts[1].name, "bass");
}
