//! Opening, pasting and exporting, away from the GUI and audio threads.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::thread::JoinHandle;

use atomic_float::AtomicF32;

use super::{Desktop, FileKind, Session};
use crate::engine::{Bounce, Transport};
use crate::files::{self, Target};
use crate::formats::wav::{SampleFormat, Tags};
use crate::formats::{self, Opened, midi, program, recording, zzm};
use crate::state::Sample;

const MUSIC: FileKind = FileKind("ZZT music, worlds and MIDI", &formats::EXTENSIONS);
const RECORDINGS: FileKind = FileKind("Samples", &recording::EXTENSIONS);
const EXPORT_RATE: u32 = 48_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Export {
    Wav,
    Midi,
    Zzm,
}

impl Export {
    fn kind(self) -> FileKind {
        match self {
            Self::Wav => FileKind("WAV", &["wav"]),
            Self::Midi => FileKind("MIDI", &["mid", "midi"]),
            Self::Zzm => FileKind("ZZM album", &["zzm"]),
        }
    }
}

enum Outcome {
    Cancelled,
    Pasted(String),
    Opened(String, Opened),
    Sampled(Sample),
    Chosen(Export, PathBuf),
    Exported(String),
}

/// The one thing that is under way.
pub struct Errand {
    outcome: Receiver<Result<Outcome, String>>,
    /// Only an export can be followed, cancelled and waited for. A dialog is the user's to close.
    export: Option<(Arc<Progress>, JoinHandle<()>)>,
}

#[derive(Default)]
struct Progress {
    done: AtomicF32,
    cancelled: AtomicBool,
}

impl Drop for Errand {
    /// The plugin may be unloaded next, and the partial file must go first.
    fn drop(&mut self) {
        if let Some((progress, thread)) = self.export.take() {
            progress.cancelled.store(true, Relaxed);
            thread.join().ok();
        }
    }
}

fn name_of(path: &Path) -> String {
    formats::printable(&path.file_name().unwrap_or_default().to_string_lossy())
}

fn open(path: &Path) -> Result<Outcome, files::Error> {
    Ok(if files::has_ending(path, RECORDINGS.1) {
        Outcome::Sampled(Sample { name: name_of(path), recording: files::read_recording(path)?.into() })
    } else {
        Outcome::Opened(name_of(path), formats::open(path, &files::read(path)?, &midi::Options::default())?)
    })
}

impl Session {
    fn start(
        &mut self,
        progress: Option<Arc<Progress>>,
        work: impl FnOnce(&dyn Desktop) -> Result<Outcome, String> + Send + 'static,
    ) {
        if self.errand.is_some() {
            return self.fail("Finish the open dialog or export first.");
        }
        let ((sender, outcome), desktop, repaint) =
            (channel(), self.desktop.clone(), self.shared.monitor.repaint.clone());
        let thread = std::thread::spawn(move || {
            sender.send(work(&*desktop)).ok();
            repaint.request_repaint();
        });
        self.errand = Some(Errand { outcome, export: progress.map(|progress| (progress, thread)) });
    }

    pub fn paste(&mut self) {
        self.start(None, |desktop| desktop.clipboard().map(Outcome::Pasted));
    }

    pub fn choose_file(&mut self, only_samples: bool) {
        self.start(None, move |desktop| {
            let kinds: &[_] = if only_samples { &[RECORDINGS] } else { &[MUSIC, RECORDINGS] };
            let Some(path) = desktop.choose_to_open(kinds)? else { return Ok(Outcome::Cancelled) };
            open(&path).map_err(|cause| format!("{}: {cause}.", name_of(&path)))
        });
    }

    pub fn export(&mut self, export: Export) {
        let album = &self.buffer.document.album;
        let title = if export == Export::Zzm && !album.title.is_empty() { &album.title } else { &self.song().title };
        let name = format!("{}.{}", files::safe_name(title), export.kind().1[0]);
        self.start(None, move |desktop| {
            Ok(desktop
                .choose_to_save(&name, export.kind())?
                .map_or(Outcome::Cancelled, |path| Outcome::Chosen(export, path)))
        });
    }

    fn write(&mut self, export: Export, mut path: PathBuf) {
        // The dialog asked before replacing the name that it gave, but not one with an ending added.
        let replace = files::has_ending(&path, export.kind().1);
        if !replace {
            path.add_extension(export.kind().1[0]);
        }
        let (document, index, score, settings) =
            (self.buffer.document.clone(), self.song_index(), self.score(), self.settings);
        let meter =
            Transport { tempo: Some(self.now.tempo), bar_length: Some(self.now.bar_length), ..Transport::default() };
        let (progress, repaint) = (Arc::<Progress>::default(), self.shared.monitor.repaint.clone());
        self.start(Some(progress.clone()), move |_| {
            let (target, song) = (Target { path: &path, replace }, &document.album.songs[index]);
            let write = |bytes: Result<Vec<u8>, formats::Error>| target.write(&bytes?);
            let written = match export {
                Export::Midi => write(midi::write(&song.title, &score)),
                Export::Zzm => write(zzm::write(&document.album, &document.text, settings.timing())),
                Export::Wav => {
                    let bounce = Bounce::song(score, &settings, EXPORT_RATE, &meter, 1);
                    target.write_wav(
                        bounce,
                        SampleFormat::S24,
                        &Tags::of_song(&document.album, song, index + 1),
                        |done| {
                            progress.done.store(done, Relaxed);
                            repaint.request_repaint();
                            !progress.cancelled.load(Relaxed)
                        },
                    )
                }
            };
            written.map(|()| Outcome::Exported(name_of(&path))).map_err(|cause| format!("{}: {cause}.", name_of(&path)))
        });
    }

    /// The share done, while a file is being exported.
    pub fn export_progress(&self) -> Option<f32> {
        Some(self.errand.as_ref()?.export.as_ref()?.0.done.load(Relaxed))
    }

    pub fn cancel_export(&self) {
        if let Some(Errand { export: Some((progress, _)), .. }) = &self.errand {
            progress.cancelled.store(true, Relaxed);
        }
    }

    pub fn copy_for_zzt(&mut self, context: &egui::Context) {
        match program::write(&self.score()) {
            Ok(program) => {
                match program::size_warning(&program) {
                    Some(warning) => self.fail(format!("Copied, but {warning}.")),
                    None => self.tell("Copied. Paste it into an object's program in a ZZT editor."),
                }
                context.copy_text(program);
            }
            Err(cause) => self.fail(format!("Not copied: {cause}.")),
        }
    }

    pub(super) fn finish_errand(&mut self) {
        let outcome = match self.errand.as_ref().map(|errand| errand.outcome.try_recv()) {
            None | Some(Err(TryRecvError::Empty)) => return,
            Some(received) => {
                received.unwrap_or_else(|_| Err("That failed unexpectedly; the song is unchanged.".into()))
            }
        };
        self.errand = None;
        match outcome {
            Ok(Outcome::Cancelled) => {}
            Ok(Outcome::Pasted(text)) if text.is_empty() => self.fail("The clipboard has no text to paste."),
            Ok(Outcome::Pasted(text)) => self.edit(|buffer| buffer.insert(&text)),
            Ok(Outcome::Opened(name, opened)) => _ = self.load(&name, &opened),
            Ok(Outcome::Sampled(sample)) => self.set_sample(sample),
            Ok(Outcome::Chosen(export, path)) => self.write(export, path),
            Ok(Outcome::Exported(name)) => self.tell(format!("Exported {name}.")),
            Err(cause) => self.fail(cause),
        }
    }
}
