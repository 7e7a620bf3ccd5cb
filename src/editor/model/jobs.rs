//! Opening, saving, pasting and exporting, away from the GUI and audio threads.
//!
//! A job has all that it needs from the start, and runs from its dialog to its last byte without
//! the editor. So it ends the same whatever is played or edited meanwhile, and if the window closes.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use atomic_float::AtomicF32;

use super::midi_import::Arranged;
use super::{Export, Format, Message, MidiImport};
use crate::editor::{Destination, FileKind, Host, InFile, OutFile, Reply, Source};
use crate::files::Error;
use crate::formats::recording::{Converted, Level};
use crate::formats::{self, Opened, board, midi, recording, text};
use crate::project::{Document, Sample, TextFile, name_of};
use crate::sound::dac;

const MUSIC: FileKind = FileKind { name: "ZZT music, worlds, ZIP and MIDI", endings: &formats::EXTENSIONS };
const RECORDINGS: FileKind = FileKind { name: "Samples", endings: &recording::EXTENSIONS };
/// What Save writes.
pub const TEXT: FileKind = FileKind { name: "Text or ZZM album", endings: &text::EXTENSIONS };
/// Asks for whatever can be opened.
pub const ANY_FILE: Source = Source::Ask(&[MUSIC, RECORDINGS]);
/// Asks for a sample.
pub const ANY_SAMPLE: Source = Source::Ask(&[RECORDINGS]);

/// What a job leaves for the editor to do.
pub enum Outcome {
    Nothing,
    Say(Message),
    Pasted(String, PasteInto),
    Music { opened: Opened, file: Arc<TextFile> },
    Midi(MidiImport, Arranged),
    Sample { sample: Sample, notices: Vec<String> },
    Saved { file: Arc<TextFile>, generation: u64 },
}

/// Where the clipboard is pasted.
#[derive(Clone, Copy)]
pub enum PasteInto {
    Text,
    /// As notes.
    Roll,
}

/// Runs one job at a time.
pub struct Jobs {
    host: Arc<dyn Host>,
    running: Option<Running>,
}

struct Running {
    outcome: Receiver<Outcome>,
    progress: Arc<Progress>,
}

/// What a job and the editor share while it runs.
struct Progress {
    host: Arc<dyn Host>,
    is_writing: AtomicBool,
    /// From 0 to 1.
    done: AtomicF32,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// Returns whether to go on.
    fn report(&self, done: f32) -> bool {
        self.is_writing.store(true, Relaxed);
        self.done.store(done, Relaxed);
        self.host.request_repaint();
        !self.is_cancelled.load(Relaxed)
    }
}

impl Jobs {
    /// With none running.
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self { host, running: None }
    }

    /// Whether a job has been started, and its outcome not yet taken.
    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    /// Fetches the clipboard's text.
    pub fn paste(&mut self, into: PasteInto) {
        let reply = self.start(move |text, _| Outcome::Pasted(text, into));
        self.host.files().paste(reply);
    }

    /// Reads music or a sample, as the file's ending says. MIDI is first arranged with the `options`.
    pub fn open(&mut self, source: Source, options: midi::Options) {
        let reply =
            self.start(move |file: InFile, _| open(&file, options).unwrap_or_else(|cause| blame(&file.path, cause)));
        self.host.files().read(source, reply);
    }

    /// Writes a text exactly as it is. `generation` comes back with the outcome.
    pub fn save(&mut self, document: Arc<Document>, destination: Destination, generation: u64) {
        let reply = self.start(move |file: Box<dyn OutFile>, progress| {
            progress.report(0.0);
            match save(&document.text, &*file) {
                Ok(saved) => Outcome::Saved { file: Arc::new(saved), generation },
                Err(cause) => blame(file.path(), cause),
            }
        });
        self.host.files().create(destination, reply);
    }

    /// Asks where to export to, and offers a `name`. `own_file` is the text's, which an export must not replace.
    pub fn export(&mut self, export: Export, name: String, own_file: Option<&TextFile>) {
        let kind = export.format.kind();
        let destination = Destination::Ask { name, kind, spare: own_file.map(|file| file.path.clone()) };
        let reply = self.start(move |file: Box<dyn OutFile>, progress| match write_export(&export, &*file, progress) {
            Ok(message) => Outcome::Say(message),
            Err(Error::Cancelled) => Outcome::Say(Message::info("The export was cancelled.")),
            Err(cause) => blame(file.path(), cause),
        });
        self.host.files().create(destination, reply);
    }

    /// The share done, while a file is being written.
    pub fn progress(&self) -> Option<f32> {
        let progress = &self.running.as_ref()?.progress;
        if progress.is_writing.load(Relaxed) { Some(progress.done.load(Relaxed)) } else { None }
    }

    /// Stops an export, and leaves no file.
    pub fn cancel(&self) {
        if let Some(running) = &self.running {
            running.progress.is_cancelled.store(true, Relaxed);
        }
    }

    /// The outcome of the job, once it has ended.
    pub fn take_outcome(&mut self) -> Option<Outcome> {
        let outcome = match self.running.as_ref()?.outcome.try_recv() {
            Ok(outcome) => outcome,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => {
                Outcome::Say(Message::error("That failed unexpectedly; the song is unchanged."))
            }
        };
        self.running = None;
        Some(outcome)
    }

    /// Returns the reply to give the host, which does the `work` and passes back its outcome.
    fn start<T>(&mut self, work: impl FnOnce(T, &Progress) -> Outcome + Send + 'static) -> Reply<T> {
        let progress = Arc::new(Progress {
            host: self.host.clone(),
            is_writing: AtomicBool::new(false),
            done: AtomicF32::new(0.0),
            is_cancelled: AtomicBool::new(false),
        });
        let (sender, outcome) = channel();
        self.running = Some(Running { outcome, progress: progress.clone() });
        Box::new(move |answer| {
            let outcome = match answer {
                Ok(Some(wanted)) => work(wanted, &progress),
                Ok(None) => Outcome::Nothing,
                Err(cause) => Outcome::Say(Message::error(cause)),
            };
            sender.send(outcome).ok();
            progress.host.request_repaint();
        })
    }
}

impl Drop for Jobs {
    /// The program may end next, so a file that has been begun is finished. A dialog is the user's to close.
    fn drop(&mut self) {
        if let Some(running) = &self.running
            && running.progress.is_writing.load(Relaxed)
        {
            running.outcome.recv().ok();
        }
    }
}

fn open(InFile { path, bytes }: &InFile, options: midi::Options) -> Result<Outcome, Error> {
    if formats::has_ending(path, RECORDINGS.endings) {
        let Converted { samples, notices } = recording::read(bytes, dac::SAMPLE_HZ, Level::Normalised)?;
        let sample = Sample { name: name_of(path), recording: Arc::new(dac::Recording::new(samples)) };
        return Ok(Outcome::Sample { sample, notices });
    }
    // A file of several songs opens as an album.
    if formats::is_midi(path, bytes)
        && let Ok([only]) = <[_; 1]>::try_from(midi::Import::sequences(bytes)?)
    {
        let import = MidiImport::new(path.clone(), only, options)?;
        let arranged = import.arrange()?;
        return Ok(Outcome::Midi(import, arranged));
    }
    let opened = formats::open(path, bytes, &options)?;
    opened.check_for_notes()?;
    let file = Arc::new(TextFile::new(path, &opened.text, bytes));
    Ok(Outcome::Music { opened, file })
}

fn save(text: &str, file: &dyn OutFile) -> Result<TextFile, Error> {
    let bytes = text::write(file.path(), text)?;
    file.write(&bytes)?;
    Ok(TextFile::new(file.path(), text, &bytes))
}

/// Returns what to tell the user.
fn write_export(export: &Export, file: &dyn OutFile, progress: &Progress) -> Result<Message, Error> {
    progress.report(0.0);
    let mut done = format!("Exported {}", name_of(file.path()));
    let mut changes = Vec::new();
    match export.format {
        Format::Midi => file.write(&export.midi()?)?,
        Format::Zzm => file.write(&export.zzm()?)?,
        Format::Game(container) => {
            let program = export.program()?;
            file.write(&container.write(&export.shown.song().title, &program)?)?;
            if board::fits(&program) {
                done = format!("{done}; {}", board::room_taken(&program));
            } else {
                changes.push(board::room_taken(&program));
            }
        }
        Format::Wav => {
            let lowered_db = file.write_wav(&|| export.bounce(), &export.tags(), &mut |done| progress.report(done))?;
            if let Some(lowered_db) = lowered_db {
                changes.push(format!("it is {lowered_db:.1} dB lower than it sounds, so as not to clip"));
            }
        }
    }
    Ok(Message::report(&done, &changes))
}

fn blame(path: &Path, cause: Error) -> Outcome {
    Outcome::Say(Message::error(format!("{}: {cause}.", name_of(path))))
}
