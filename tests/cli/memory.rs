//! The worst inputs, under a cap on memory.

use std::process::Command;

use crate::folder::Folder;
use crate::support::*;

#[test]
fn the_worst_inputs_at_each_limit_fit_in_a_gibibyte() {
    let notes = vec![b'c'; 4 << 20];
    let folder = Folder::with(&[
        ("notes.txt", &notes),
        ("songs.txt", &b";$SONG\nc\n".repeat(466_033)),
        ("gap.txt", format!("#cycle 65535\n#play c\n{}\n#play c", "/i".repeat(2_000_000)).as_bytes()),
        ("over.txt", &[&notes[..], b"c"].concat()),
        ("long.wav", &sine_wav(8000, 1, 8, 61.0)),
    ]);
    for (words, message) in [
        ("list notes.txt notes.txt notes.txt notes.txt notes.txt", ""),
        ("list --json songs.txt", ""),
        ("convert gap.txt --game-timing -o a.zzm", "4 MiB"),
        ("list over.txt", "4 MiB"),
        ("list /dev/zero", "64 MiB"),
        ("render notes.txt -o a.wav", "4 GiB"),
        ("digitize long.wav -o a.wav", "60 seconds"),
    ] {
        // Each thread of the allocator reserves address space, which is what the cap counts.
        let capped = format!(
            "ulimit -v 1048576; RAYON_NUM_THREADS=2 exec '{}' {words} >/dev/null",
            env!("CARGO_BIN_EXE_zztplay")
        );
        let output = Command::new("sh").args(["-c", &capped]).current_dir(&folder.0).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(i32::from(!message.is_empty())) && error.contains(message),
            "{words}: {error}"
        );
    }
}
