//! Copies, removes and syncs what may be a file or a whole folder, as a plugin is on different systems.

use std::path::Path;
use std::{fs, io};

/// Makes any folders that `to` needs.
pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_dir() {
        for entry in from.read_dir()? {
            let entry = entry?;
            copy(&entry.path(), &to.join(entry.file_name()))?;
        }
        return Ok(());
    }
    if let Some(folder) = to.parent() {
        fs::create_dir_all(folder)?;
    }
    fs::copy(from, to)?;
    Ok(())
}

/// Copies into a folder, under the same name.
pub fn copy_into(from: &Path, folder: &Path) -> io::Result<()> {
    copy(from, &folder.join(from.file_name().unwrap_or_default()))
}

/// It is no error if nothing is there.
pub fn remove(path: &Path) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    }
}

/// Makes a folder, or empties the one that is there.
pub fn fresh_folder(path: &Path) -> io::Result<()> {
    remove(path)?;
    fs::create_dir_all(path)
}

/// Waits until all of it is on the disk.
pub fn sync_all(path: &Path) -> io::Result<()> {
    if path.is_dir() {
        for entry in path.read_dir()? {
            sync_all(&entry?.path())?;
        }
    }
    sync(path)
}

/// Waits until a file, or the names in a folder, are on the disk.
pub fn sync(path: &Path) -> io::Result<()> {
    if cfg!(unix) {
        fs::File::open(path)?.sync_all()
    } else if path.is_file() {
        // Windows syncs only files, and only those that are open for writing.
        fs::File::options().write(true).open(path)?.sync_all()
    } else {
        Ok(())
    }
}
