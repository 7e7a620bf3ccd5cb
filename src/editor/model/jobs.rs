//! Opening, saving, pasting and exporting, away from the GUI and audio threads.
//!
//! A job has all that it needs from the start, and runs from its dialog to its last byte without
//! the editor. So it ends the same whatever is played or edited meanwhile, and if the window closes.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use atomic_float::AtomicF32;
use nice_plug_egui::RepaintNotifier;

use super::{Desktop, Export, FileKind, Format, Message};
use crate::files::{self, Target};
use crate::formats::wav::SampleFormat;
use crate::formats::{self, Opened, midi, recording, text};
use crate::project::{Document, Sample, TextFile};

const MUSIC: FileKind = FileKind { name: "ZZT music, worlds and MIDI", endings: &formats::EXTENSIONS };
const RECORDINGS: FileKind = FileKind { name: "Samples", endings: &recording::EXTENSIONS };
const TEXT: FileKind = FileKind { name: "Text or ZZM album", endings: &text::EXTENSIONS };

/// What Open offers.
#[derive(Clone, Copy)]
pub enum Wanted {
    Anything,
    Sample,
}

/// What a job leaves for the editor to do.
pub enum Outcome {
    Nothing,
    Say(Message),
    Pasted(String),
    Music { name: String, opened: Opened, file: Option<Arc<TextFile>> },
    Sample(Sample),
    Saved { file: Arc<TextFile>, generation: u64 },
}

/// Runs one job at a time.
pub struct Jobs {
    desktop: Arc<dyn Desktop>,
    repaint: RepaintNotifier,
    running: Option<Running>,
}

struct Running {
    outcome: Receiver<Outcome>,
    progress: Arc<Progress>,
}

#[derive(Default)]
struct Progress {
    is_writing: AtomicBool,
    /// From 0 to 1.
    done: AtomicF32,
    is_cancelled: AtomicBool,
}

/// What a job's thread has to work with.
struct Worker {
    desktop: Arc<dyn Desktop>,
    progress: Arc<Progress>,
    repaint: RepaintNotifier,
}

impl Jobs {
    pub fn new(desktop: Arc<dyn Desktop>, repaint: RepaintNotifier) -> Self {
        Self { desktop, repaint, running: None }
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    pub fn paste(&mut self) {
        self.start(|worker| worker.desktop.clipboard().map(Outcome::Pasted));
    }

    pub fn open(&mut self, wanted: Wanted) {
        let kinds: &[FileKind] = match wanted {
            Wanted::Anything => &[MUSIC, RECORDINGS],
            Wanted::Sample => &[RECORDINGS],
        };
        self.start(move |worker| match worker.desktop.choose_to_open(kinds)? {
            Some(path) => open(&path).map_err(|cause| blame(&path, cause)),
            None => Ok(Outcome::Nothing),
        });
    }

    /// Writes a text over its file, unless another program has changed that.
    pub fn save(&mut self, document: Arc<Document>, file: Arc<TextFile>, generation: u64) {
        self.start(move |worker| {
            if let Ok(bytes) = files::read(&file.path)
                && TextFile::holding(&file.path, &file.text, &bytes).is_none()
            {
                let name = name_of(&file.path);
                return Err(format!("Not saved: another program has changed {name}. Use Save as."));
            }
            worker.save(Target { path: &file.path, replace: true }, &document.text, generation)
        });
    }

    /// Asks where to write a text, offering a `name`.
    pub fn save_as(&mut self, document: Arc<Document>, name: String, generation: u64) {
        self.start(move |worker| match worker.choose_target(&name, TEXT)? {
            Some(chosen) => worker.save(chosen.target(), &document.text, generation),
            None => Ok(Outcome::Nothing),
        });
    }

    /// Asks where to export to. `own_file` is the text's, which an export must not replace.
    pub fn export(&mut self, export: Export, own_file: Option<Arc<TextFile>>) {
        self.start(move |worker| {
            let kind = export.format.kind();
            let name = format!("{}.{}", export.file_stem(), kind.endings[0]);
            let Some(chosen) = worker.choose_target(&name, kind)? else { return Ok(Outcome::Nothing) };
            let name = name_of(&chosen.path);
            if own_file.is_some_and(|own| same_file::is_same_file(&own.path, &chosen.path).unwrap_or(false)) {
                return Err(format!("Not exported: {name} holds this text, and would keep only its notes. Use Save."));
            }
            match worker.export(chosen.target(), &export) {
                Ok(changes) => Ok(Outcome::Say(Message::report(&format!("Exported {name}"), &changes))),
                Err(files::Error::Cancelled) => Ok(Outcome::Say(Message::info("The export was cancelled."))),
                Err(cause) => Err(blame(&chosen.path, cause)),
            }
        });
    }

    /// The share done, while a file is being written.
    pub fn progress(&self) -> Option<f32> {
        let progress = &self.running.as_ref()?.progress;
        progress.is_writing.load(Relaxed).then(|| progress.done.load(Relaxed))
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

    fn start(&mut self, work: impl FnOnce(&Worker) -> Result<Outcome, String> + Send + 'static) {
        let progress = Arc::new(Progress::default());
        let worker =
            Worker { desktop: self.desktop.clone(), progress: progress.clone(), repaint: self.repaint.clone() };
        let (sender, outcome) = channel();
        std::thread::spawn(move || {
            let outcome = work(&worker).unwrap_or_else(|cause| Outcome::Say(Message::error(cause)));
            sender.send(outcome).ok();
            worker.repaint.request_repaint();
        });
        self.running = Some(Running { outcome, progress });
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

/// Where the user has chosen to write.
struct Chosen {
    path: PathBuf,
    /// A dialog asks before it replaces the name that it gives, but knows nothing of an ending added later.
    may_replace: bool,
}

impl Chosen {
    fn target(&self) -> Target<'_> {
        Target { path: &self.path, replace: self.may_replace }
    }
}

impl Worker {
    fn choose_target(&self, name: &str, kind: FileKind) -> Result<Option<Chosen>, String> {
        let Some(mut path) = self.desktop.choose_to_save(name, &[kind])? else { return Ok(None) };
        let has_ending = files::has_ending(&path, kind.endings);
        if !has_ending {
            path.add_extension(kind.endings[0]);
        }
        Ok(Some(Chosen { path, may_replace: has_ending }))
    }

    fn save(&self, target: Target, text: &str, generation: u64) -> Result<Outcome, String> {
        self.progress.is_writing.store(true, Relaxed);
        let bytes = text::write(target.path, text).map_err(|cause| blame(target.path, cause.into()))?;
        target.write(&bytes).map_err(|cause| blame(target.path, cause))?;
        Ok(Outcome::Saved { file: Arc::new(TextFile { path: target.path.into(), text: text.into() }), generation })
    }

    /// Returns what had to be changed on the way.
    fn export(&self, target: Target, export: &Export) -> Result<Vec<String>, files::Error> {
        self.progress.is_writing.store(true, Relaxed);
        let proceed = |done| {
            self.progress.done.store(done, Relaxed);
            self.repaint.request_repaint();
            !self.progress.is_cancelled.load(Relaxed)
        };
        let mut changes = Vec::new();
        match export.format {
            Format::Midi => target.write(&export.midi()?)?,
            Format::Zzm => target.write(&export.zzm()?)?,
            Format::Program => target.write(export.program()?.as_bytes())?,
            Format::Wav => {
                if let Some(lowered) =
                    target.write_wav(|| export.bounce(), SampleFormat::S24, &export.tags(), proceed)?
                {
                    changes.push(format!("it is {lowered:.1} dB lower than it sounds, so as not to clip"));
                }
            }
        }
        Ok(changes)
    }
}

fn open(path: &Path) -> Result<Outcome, files::Error> {
    let name = name_of(path);
    if files::has_ending(path, RECORDINGS.endings) {
        return Ok(Outcome::Sample(Sample { name, recording: files::read_recording(path)?.into() }));
    }
    let bytes = files::read(path)?;
    let opened = formats::open(path, &bytes, &midi::Options::default())?;
    let file = TextFile::holding(path, &opened.text, &bytes).map(Arc::new);
    Ok(Outcome::Music { name, opened, file })
}

/// A file's name, fit to be shown.
pub fn name_of(path: &Path) -> String {
    formats::printable(&path.file_name().unwrap_or_default().to_string_lossy())
}

fn blame(path: &Path, cause: files::Error) -> String {
    format!("{}: {cause}.", name_of(path))
}
