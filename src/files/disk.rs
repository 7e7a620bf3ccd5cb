//! Makes files and folders outlast a power cut.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

/// Makes a folder and those above it, so that they outlast a power cut as the files in them do.
pub fn create_folder(path: &Path) -> io::Result<()> {
    let missing = path.ancestors().take_while(|folder| !folder.exists()).count();
    fs::create_dir_all(path)?;
    // Each new folder's name is held by its parent.
    for parent in path.ancestors().skip(1).take(missing) {
        sync_folder(parent)?;
    }
    Ok(())
}

/// Waits until a file is on the disk, where its file system offers that.
pub fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(cause) if is_unsupported(&cause) => Ok(()),
        result => result,
    }
}

fn is_unsupported(cause: &io::Error) -> bool {
    /// `ENOTSUP`, which macOS gives for network shares.
    const APPLE_UNSUPPORTED: i32 = 45;
    if cfg!(target_vendor = "apple") && cause.raw_os_error() == Some(APPLE_UNSUPPORTED) {
        return true;
    }
    matches!(cause.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
}

/// Waits until the names in a folder are on the disk. Only Unix has a way to.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    if !cfg!(unix) {
        return Ok(());
    }
    // The folder of a bare name is empty, which cannot be opened.
    match File::open(Path::new(".").join(folder)) {
        Ok(folder) => sync(&folder),
        // A folder may take files without letting itself be read.
        Err(cause) if cause.kind() == ErrorKind::PermissionDenied => Ok(()),
        Err(cause) => Err(cause),
    }
}
