use serde_json::{Value, json};
use zzt_synth::formats::read_album;
use zzt_synth::music::{Fault, Lengths, Sound, Timing, warnings};

use crate::support::*;

const GAME: Timing = Timing { lengths: Lengths::Zzt, game: true };

fn events(text: &str, timing: Timing) -> Vec<Value> {
    score(text, timing)
        .events()
        .map(|(cue, length)| json!([cue.start.count(), length.count(), cue.sound.divisors()]))
        .collect()
}

#[test]
fn every_recorded_line_gives_the_games_events() {
    let lines = recordings(include_str!("../data/lines.jsonl"));
    assert_eq!(lines.len(), 232);
    for line in lines {
        let play = line["play"].as_str().unwrap();
        assert_eq!(json!(events(play, Timing::default())), line["events"], "{play}");
        assert_eq!(json!(events(&format!("#play {play}"), Timing::default())), line["events"], "{play}");
    }
}

#[test]
fn every_recorded_program_gives_the_games_events_with_game_timing() {
    let programs = recordings(include_str!("../data/programs.jsonl"));
    assert_eq!(programs.len(), 41);
    for program in programs {
        let mut events = events(program["program"].as_str().unwrap(), GAME);
        events.retain(|event| event[2] != json!([]));
        assert_eq!(json!(events), program["events"], "{}", program["program"]);
    }
}

#[test]
fn a_window_of_text_stops_the_object_until_the_music_ends() {
    let full = format!("#play {}\n", "c".repeat(100));
    let notes = |between| sounding(&score(&format!("{full}{between}/i\n{full}"), GAME));
    assert_eq!(notes("One line.\n").len(), 100);
    assert_eq!(notes("Two\nlines.\n").last(), Some(&(199, 1, Sound::Tone(60))));
}

#[test]
fn what_follows_the_end_of_a_program_waits_for_the_queue() {
    let stretch = format!("#play {}\n#end\n", "c".repeat(100));
    assert_eq!(sounding(&score(&stretch.repeat(2), GAME)).last(), Some(&(199, 1, Sound::Tone(60))));
}

#[test]
fn play_commands_are_found_wherever_the_game_runs_them() {
    for line in [
        "#play c",
        "#PLAY C",
        "  \t#play c",
        "# play c",
        "#play-+c",
        "/i/i#play c",
        "?n#play c",
        "/cw seek#play c",
        "#if flag play c",
        "#if flag then play c",
        "#if not flag #play c",
        "#if blocked opp n play c",
        "#if any red key then #play c",
        "#if play play c",
        "#try n play c",
        "#take gems 5 #play c",
        "#fgplay c",
        "#bgplay c",
        "\u{feff}#play\u{a0}c",
        "#if\u{a0}flag\u{a0}play c",
    ] {
        let text = format!("@cab\n:bad\n{line}\n'#play d\n#player:touch\n#playd\nA bad egg.\n#send play\n#end");
        assert_eq!(sounding(&score(&text, Timing::default())), [(0, 1, Sound::Tone(60))], "{line}");
    }
}

#[test]
fn bare_lines_skip_comments_and_the_word_play() {
    let text = "; abc\n q+c \n'def\nplay c\n> #PLAY c\n#player:touch\n";
    let expected = [(0, 8, Sound::Tone(72)), (8, 1, Sound::Tone(60)), (9, 1, Sound::Tone(60))];
    for ending in ["\n", "\r\n", "\r"] {
        assert_eq!(sounding(&score(&text.replace('\n', ending), Timing::default())), expected);
    }
}

#[test]
fn each_note_knows_its_place_in_the_text() {
    let text = "é\r\n#play q.c# ,x9";
    let notes = read_album(text).unwrap().songs.remove(0).notes;
    assert_eq!(Vec::from_iter(notes.iter().map(|note| &text[note.span().range()])), ["c#", "x", "9"]);
}

#[test]
fn exact_lengths_keep_their_fractions() {
    let length = |text, lengths| score(text, Timing { lengths, game: false }).length().as_f64();
    assert_eq!([length("q3ccct.cc", Lengths::Zzt), length("q3ccct.cc", Lengths::Exact)], [8.0, 11.0]);
    assert_eq!([length("t3ccc", Lengths::Zzt), length("t3ccc", Lengths::Exact)], [768.0, 1.0]);
}

#[test]
fn warnings_point_at_what_the_game_gets_wrong() {
    let found = |text: &str| {
        Vec::from_iter(
            warnings(&read_album(text).unwrap(), text).iter().map(|it| (text[it.span.range()].to_owned(), it.fault)),
        )
    };
    let only = |text: &str, part: &str, fault| assert_eq!(found(text), [(part.to_owned(), fault)], "{text}");
    only("ct3de", "d", Fault::ZeroLength { ticks: 256.0 });
    only("cb#", "b#", Fault::SilentSharp);
    only("c!d", "c!", Fault::SilentFlat);
    only("t.cde", "c", Fault::Rounded { exact: 1.5, ticks: 1.0 });
    only("w......c", "c", Fault::Wrapped { longest: 256.0, ticks: 108.0 });
    only("c zé d", "zé", Fault::Skipped);
    only("c #d", "#", Fault::StrayAccidental);
    only("#play yc", "y", Fault::WeaveSymbol);
    only("#play Üc", "Ü", Fault::WeaveSymbol);
    only("qv40c", "v", Fault::UltraCode);
    only("; $DIALECT wave\nc", "; $DIALECT wave", Fault::UnknownDialect);
    only("#play c\nicde+c\nIt is a cat.", "icde+c", Fault::NotesWithoutCommand);
    only("#play c\nc d | e f\nDead!", "c d | e f", Fault::NotesWithoutCommand);
    only("; $SONG 1\nc\n; $SONG ENDS\nicde", "icde", Fault::NotesOutsideSong);
    only(&format!("{}de", "c".repeat(127)), "de", Fault::LineCut);
    only(&format!("c{}de", " ".repeat(253)), "e", Fault::LineCut);
    only(&format!("#play {}\n#play de", "c".repeat(126)), "de", Fault::LineDropped);
    assert_eq!(found(&"q.c s.3d 9x\n".repeat(100)), []);
}
