//! Songs in parts, and MIDI input.

use serde_json::json;

use crate::folder::Folder;
use crate::support::*;

const BAND: &str = "; $PART tune\ni+cq-gi+ceq.d\n; $PART bass device=nes-triangle\nq--cgcg\n; $PART drums\nq9696\n";

#[test]
fn a_part_can_be_taken_alone() {
    let folder = Folder::with(&[("a.txt", BAND.as_bytes())]);
    assert_eq!(folder.json("events a.txt --part BASS"), folder.json("events --play q--cgcg"));
    folder.run("render a.txt --part bass --bpm 100 -o a.wav");
    folder.run("render --play q--cgcg --device nes-triangle --bpm 100 -o b.wav");
    assert_same(&folder.wav("a.wav").0, &folder.wav("b.wav").0);
    assert_eq!(folder.json("list a.txt --json")["songs"][0]["parts"], json!(["tune", "bass", "drums"]));
    folder.fails("events a.txt --part harp", &["a.txt", "no part harp", "bass, drums, tune"]);
}

#[test]
fn a_part_that_is_taken_alone_loses_no_line_to_the_games_queue() {
    let text = format!("; $PART tune\n{}; $PART bass\n#play c\n", "#play cdefgabcde\n".repeat(20));
    let folder = Folder::with(&[("a.txt", text.as_bytes())]);
    assert_eq!(folder.json("events a.txt --part tune --game-timing"), folder.json("events a.txt --part tune"));
    assert_eq!(folder.run("check a.txt --part tune").out, "");
}

#[test]
fn midi_has_a_track_for_each_part_and_comes_back_as_the_same_band() {
    let folder = Folder::with(&[("a.txt", BAND.as_bytes())]);
    folder.run("convert a.txt -o a.mid");
    assert_eq!(
        folder.json("tracks a.mid --json")[1],
        json!({"number": 3, "name": "bass", "channel": 2, "instrument": "Grand piano", "notes": 4, "range": [36, 43], "role": "bass"})
    );
    assert!(
        folder.run("tracks a.mid").out.contains("    4       10  drums      4  C1 D1     Drums              drums\n")
    );
    assert_eq!(folder.json("events a.mid --arrange band"), folder.json("events a.txt"));
    assert_eq!(folder.json("events a.mid --midi-channels 2"), folder.json("events a.txt --part bass"));
    assert_eq!(folder.json("events a.mid --bottom-note --midi-tracks 2,3"), folder.json("events a.txt --part bass"));
    assert_eq!(folder.json("events a.mid --midi-tracks 2-3"), folder.json("events a.mid --midi-channels 1-2"));
    assert_eq!(folder.run_with_input("events a.mid --midi-channels 2-17", b"").code, Some(2));
    assert!(folder.run("events a.txt --bars 1").err.contains("a.txt: warning: it is not MIDI"));
    folder.fails("tracks a.txt", &["a.txt", "not a MIDI file"]);
    folder.fails("events a.mid --bars 2-3", &["no bars 2 to 3"]);
}

#[test]
fn convert_writes_a_loop_a_board_and_a_world_and_says_what_room_they_take() {
    let folder = Folder::with(&[("a.txt", b"@Jukebox\n#play qcd"), ("long.txt", "cd\n".repeat(12_000).as_bytes())]);
    assert!(
        folder.run("convert a.txt --loop --transpose 2 -o b.txt").err.contains("takes 57 of a board's 20000 bytes")
    );
    assert_eq!(folder.read("b.txt"), b"@Jukebox\r\n#cycle 1\r\n:loop\r\n#play qde\r\n/i/i/i/i/i/i/i/i\r\n#loop\r\n");
    assert_eq!(folder.run("check b.txt").out, "");
    for name in ["b.brd", "B.ZZT"] {
        folder.run(&format!("convert a.txt --loop -o {name}"));
        assert_eq!(folder.json(&format!("events {name} --game-timing")), folder.json("events a.txt"));
        assert_eq!(folder.json(&format!("list {name} --json"))["songs"][0]["title"], "Jukebox - Jukebox - loop");
    }
    assert!(folder.run_with_input("convert - -o c.zzm", "@Dvořák\n#play c".as_bytes()).err.contains("question marks"));
    folder.fails("convert long.txt -o long.brd", &["limit is 20000"]);
    assert_eq!(folder.run_with_input("convert a.txt --loop -o a.mid", b"").code, Some(2));
}
