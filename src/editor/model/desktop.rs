use std::path::PathBuf;
use std::time::{Duration, Instant};

use copypasta::{ClipboardContext, ClipboardProvider};

/// A name for some files, and their endings.
#[derive(Clone, Copy, Debug)]
pub struct FileKind(pub &'static str, pub &'static [&'static str]);

/// The clipboard and the file dialogs. They may block, so they are called on threads of their own.
pub trait Desktop: Send + Sync {
    fn clipboard(&self) -> Result<String, String>;
    /// Returns `None` if the user cancels.
    fn choose_to_open(&self, kinds: &[FileKind]) -> Result<Option<PathBuf>, String>;
    fn choose_to_save(&self, name: &str, kind: FileKind) -> Result<Option<PathBuf>, String>;
}

pub struct SystemDesktop;

impl Desktop for SystemDesktop {
    fn clipboard(&self) -> Result<String, String> {
        let text = ClipboardContext::new().and_then(|mut clipboard| clipboard.get_contents());
        text.map_err(|cause| format!("The clipboard has no text to paste: {cause}"))
    }

    fn choose_to_open(&self, kinds: &[FileKind]) -> Result<Option<PathBuf>, String> {
        show(|| kinds.iter().fold(rfd::FileDialog::new(), with_filter).add_filter("All files", &["*"]).pick_file())
    }

    fn choose_to_save(&self, name: &str, kind: FileKind) -> Result<Option<PathBuf>, String> {
        show(|| with_filter(rfd::FileDialog::new(), &kind).set_file_name(name).save_file())
    }
}

/// Filters heed letter case on Linux, and DOS files are in capitals.
fn with_filter(dialog: rfd::FileDialog, &FileKind(name, endings): &FileKind) -> rfd::FileDialog {
    dialog.add_filter(
        name,
        &Vec::from_iter(endings.iter().flat_map(|ending| [ending.to_string(), ending.to_uppercase()])),
    )
}

/// `rfd` reports a dialog that could not open as cancelled, but nobody cancels this fast.
fn show(dialog: impl FnOnce() -> Option<PathBuf>) -> Result<Option<PathBuf>, String> {
    let start = Instant::now();
    match dialog() {
        None if start.elapsed() < Duration::from_millis(250) => {
            Err("No file dialog could be opened. On Linux, install xdg-desktop-portal or zenity.".into())
        }
        path => Ok(path),
    }
}
