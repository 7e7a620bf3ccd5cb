use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};

use crate::{CLAP, Target, VST3};

pub fn run(target: &Target) -> Result<()> {
    for (name, format) in [(VST3, "VST3"), (CLAP, "CLAP")] {
        let folder = plugin_folder(format).context("there is no home folder to install into")?;
        let installed = folder.join(name);
        replace(&target.bundle(name), &installed).with_context(|| format!("cannot install {}", installed.display()))?;
        println!("Installed {}", installed.display());
    }
    println!("Rescan plugins in your DAW. The command-line tool is {}", target.zztplay().display());
    Ok(())
}

/// The folder that each format's specification gives for one user's plugins.
fn plugin_folder(format: &str) -> Option<PathBuf> {
    Some(match std::env::consts::OS {
        "windows" => dirs::data_local_dir()?.join("Programs").join("Common").join(format),
        "macos" => dirs::home_dir()?.join("Library/Audio/Plug-Ins").join(format),
        _ => dirs::home_dir()?.join(format!(".{}", format.to_lowercase())),
    })
}

/// Copies first and then swaps: writing over a library that a DAW has loaded would crash it.
fn replace(bundle: &Path, installed: &Path) -> io::Result<()> {
    let staged = installed.with_added_extension("new");
    remove(&staged)?;
    copy(bundle, &staged)?;
    sync_tree(&staged)?;
    remove(installed)?;
    fs::rename(staged, installed)?;
    installed.parent().map_or(Ok(()), sync)
}

/// Waits until a bundle is on the disk, so that a power cut cannot leave an empty plugin installed.
fn sync_tree(path: &Path) -> io::Result<()> {
    if path.is_dir() {
        for entry in path.read_dir()? {
            sync_tree(&entry?.path())?;
        }
    }
    sync(path)
}

fn sync(path: &Path) -> io::Result<()> {
    if cfg!(unix) {
        fs::File::open(path)?.sync_all()
    } else if path.is_file() {
        // Windows syncs only files, and only those that are open for writing.
        fs::File::options().write(true).open(path)?.sync_all()
    } else {
        Ok(())
    }
}

fn remove(path: &Path) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    }
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_dir() {
        return from
            .read_dir()?
            .try_for_each(|entry| entry.and_then(|entry| copy(&entry.path(), &to.join(entry.file_name()))));
    }
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    fs::copy(from, to).map(drop)
}

#[test]
fn installing_again_replaces_the_whole_bundle() {
    let folder = std::env::temp_dir().join(format!("zzt-synth-install-{}", std::process::id()));
    let (built, installed) = (folder.join("built"), folder.join("plugins").join(VST3));
    for file in ["old.so", "new.so"] {
        remove(&built).unwrap();
        fs::create_dir_all(built.join("Contents")).unwrap();
        fs::write(built.join("Contents").join(file), file).unwrap();
        replace(&built, &installed).unwrap();
    }
    let names = |folder: &Path| Vec::from_iter(folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name()));
    assert_eq!(
        (names(&installed.join("Contents")), names(&folder.join("plugins"))),
        (vec!["new.so".into()], vec![VST3.into()])
    );
    remove(&folder).unwrap();
}
