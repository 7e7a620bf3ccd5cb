//! A Wine installation of the tests' own.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::tools;

/// A prefix, which is Wine's word for one Windows with its drives and registry.
pub struct Wine {
    prefix: PathBuf,
}

impl Wine {
    /// Makes the prefix, unless it is there.
    pub fn new(prefix: PathBuf) -> Result<Self> {
        let wine = Self { prefix };
        std::fs::create_dir_all(&wine.prefix)?;
        tools::output(wine.command("wineboot").arg("--init"))?;
        tools::output(wine.command("winecfg").args(["-v", "win10"]))?;
        // A plugin makes a hidden window, which with this driver needs no display. It takes a restart.
        let drivers = r"HKCU\Software\Wine\Drivers";
        tools::output(wine.command("reg").args(["add", drivers, "/v", "Graphics", "/d", "null", "/f"]))?;
        wine.wait()?;
        let library = wine.on_drive_c("windows/system32/bcryptprimitives.dll");
        if !library.exists() {
            let mut gcc = Command::new("x86_64-w64-mingw32-gcc");
            tools::run(gcc.args(["-shared", "xtask/src/cross/bcryptprimitives.c", "-ladvapi32", "-o"]).arg(library))?;
        }
        Ok(wine)
    }

    /// Makes whatever `command` starts use this prefix.
    pub fn enter(&self, command: &mut Command) {
        command.env("WINEPREFIX", &self.prefix).env("WINEDEBUG", "-all");
        // No offer to download .NET or a browser, no entries in the user's real menu, and no debugger to wait
        // for after a crash. NumPy needs the C runtime that comes with Python, as Wine 8's lacks some of it.
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase=n,b");
    }

    /// Runs a Windows program.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new("wine");
        self.enter(command.arg(program));
        command
    }

    /// Waits until every program has ended, such as an uninstaller that goes on in a copy of itself.
    pub fn wait(&self) -> Result<()> {
        let mut server = Command::new("wineserver");
        self.enter(server.arg("--wait"));
        tools::run(&mut server)
    }

    /// Where a path of `C:` is, on this side.
    pub fn on_drive_c(&self, path: impl AsRef<Path>) -> PathBuf {
        self.prefix.join("drive_c").join(path)
    }
}
