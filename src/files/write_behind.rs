//! Writes on a second thread, so that making bytes need not wait for the file.

use std::fs::File;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};

use super::Error;

/// How many go round between the two threads.
const BUFFERS: usize = 4;

/// Writes each buffer on another thread while `fill` makes the next, until it leaves one empty.
pub fn write_behind(file: &mut File, mut fill: impl FnMut(&mut Vec<u8>) -> Result<(), Error>) -> Result<(), Error> {
    std::thread::scope(|scope| {
        let (send_filled, filled) = mpsc::channel();
        let (send_written, written) = mpsc::channel();
        let writer = scope.spawn(move || write_each(file, filled, send_written));

        // If the writer fails, the buffers stop coming back.
        let new_buffers = std::iter::repeat_n(Vec::new(), BUFFERS);
        for mut bytes in new_buffers.chain(written) {
            fill(&mut bytes)?;
            if bytes.is_empty() {
                break;
            }
            let has_writer_failed = send_filled.send(bytes).is_err();
            if has_writer_failed {
                break;
            }
        }
        // This tells the writer that there are no more.
        drop(send_filled);
        writer.join().expect("writing does not panic").map_err(Error::Write)
    })
}

fn write_each(file: &mut File, filled: Receiver<Vec<u8>>, send_written: Sender<Vec<u8>>) -> io::Result<()> {
    for bytes in filled {
        file.write_all(&bytes)?;
        // Near the end, nobody wants it back.
        send_written.send(bytes).ok();
    }
    Ok(())
}
