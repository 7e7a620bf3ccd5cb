//! Puts the plugins where DAWs look for them.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail};

use crate::products::Plugins;
use crate::tree;

/// Installs both, in the place of any earlier ones.
pub fn run(plugins: &Plugins) -> Result<()> {
    let mut copies = Vec::new();
    for (built, format) in [(&plugins.vst3, "VST3"), (&plugins.clap, "CLAP")] {
        let name = built.file_name().unwrap_or_default();
        copies.push(Copy {
            from: built.clone(),
            to: plugin_folder(format).context("there is no folder to install into")?.join(name),
            shadow: one_users_windows_folder(format).map(|folder| folder.join(name)),
        });
    }
    for copy in &copies {
        if let Err(cause) = copy.make() {
            bail!("cannot install {}: {cause}\n\n{}", copy.to.display(), advice(&copies));
        }
        println!("Installed {}", copy.to.display());
    }
    println!("Rescan plugins in your DAW. The command-line tool is {}", plugins.zztplay.display());
    Ok(())
}

struct Copy {
    from: PathBuf,
    to: PathBuf,
    /// Where an older one may be, which some DAWs would load instead.
    shadow: Option<PathBuf>,
}

impl Copy {
    fn make(&self) -> io::Result<()> {
        replace(&self.from, &self.to)?;
        match &self.shadow {
            Some(shadow) => tree::remove(shadow),
            None => Ok(()),
        }
    }
}

/// Elsewhere DAWs scan each user's own folder. On Windows, many scan only the common one.
fn plugin_folder(format: &str) -> Option<PathBuf> {
    Some(match std::env::consts::OS {
        "windows" => PathBuf::from(std::env::var_os("CommonProgramW6432")?).join(format),
        "macos" => dirs::home_dir()?.join("Library/Audio/Plug-Ins").join(format),
        _ => dirs::home_dir()?.join(format!(".{}", format.to_lowercase())),
    })
}

fn one_users_windows_folder(format: &str) -> Option<PathBuf> {
    if cfg!(windows) { Some(dirs::data_local_dir()?.join("Programs").join("Common").join(format)) } else { None }
}

fn advice(copies: &[Copy]) -> String {
    let mut advice = String::from(if cfg!(windows) {
        "Close every DAW. Then right-click the Start button, choose Terminal (Admin), go to this folder, and run\n\
         `cargo xtask install` again. Or copy them in Explorer, which will ask for permission:"
    } else {
        "Make that folder writable, and run `cargo xtask install` again. Or copy them yourself:"
    });
    for Copy { from, to, .. } in copies {
        advice += &format!("\n  {}\n    into {}", from.display(), to.parent().unwrap_or(to).display());
    }
    advice
}

/// Copies first and then swaps: writing over a library that a DAW has loaded would crash it.
fn replace(built: &Path, installed: &Path) -> io::Result<()> {
    let staged = installed.with_added_extension("new");
    tree::remove(&staged)?;
    tree::copy(built, &staged)?;
    // So that a power cut cannot leave an empty plugin installed.
    tree::sync_all(&staged)?;
    if let Err(cause) = tree::remove(installed) {
        tree::remove(&staged).ok();
        return Err(cause);
    }
    fs::rename(staged, installed)?;
    tree::sync(installed.parent().unwrap_or(installed))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(folder: &Path) -> Vec<std::ffi::OsString> {
        folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect()
    }

    #[test]
    fn installing_again_replaces_the_whole_bundle_and_removes_its_shadow() {
        let folder = tempfile::tempdir().unwrap();
        let [from, plugins, shadow] = ["built", "plugins", "shadow"].map(|name| folder.path().join(name));
        let copy = Copy { from, to: plugins.join("A.vst3"), shadow: Some(shadow.clone()) };
        fs::write(&shadow, "").unwrap();
        for file in ["old.so", "new.so"] {
            tree::fresh_folder(&copy.from.join("Contents")).unwrap();
            fs::write(copy.from.join("Contents").join(file), file).unwrap();
            copy.make().unwrap();
        }
        assert_eq!(names(&copy.to.join("Contents")), ["new.so"]);
        assert_eq!(names(&plugins), ["A.vst3"]);
        assert!(!shadow.exists());
    }
}
