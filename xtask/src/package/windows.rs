//! The installer for Windows, made by NSIS from `packaging/windows/installer.nsi`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use goblin::pe::PE;
use goblin::pe::subsystem::IMAGE_SUBSYSTEM_WINDOWS_GUI;

use super::{Contents, stage};
use crate::products::{Build, Profile};
use crate::project::{PACKAGE, Project};
use crate::tools;

/// What Windows 10 has, besides the `api-ms-win-` sets. A compiler's own runtime is not among them.
const SYSTEM_LIBRARIES: &[&str] = &[
    "advapi32",
    "avrt",
    "bcrypt",
    "bcryptprimitives",
    "combase",
    "comctl32",
    "dbghelp",
    "dwmapi",
    "gdi32",
    "imm32",
    "kernel32",
    "mmdevapi",
    "msvcrt",
    "ntdll",
    "ole32",
    "oleaut32",
    "opengl32",
    "propsys",
    "rpcrt4",
    "shcore",
    "shell32",
    "shlwapi",
    "user32",
    "userenv",
    "uxtheme",
    "winmm",
    "ws2_32",
];

/// Builds everything, and returns the installer's path.
pub fn installer(project: &Project, build: &Build) -> Result<PathBuf> {
    ensure!(
        tools::is_installed("makensis"),
        "NSIS is not installed, or makensis is not on the PATH\n\n\
         On Debian and Ubuntu:\n  sudo apt-get install nsis\nOn Windows:\n  winget install NSIS.NSIS"
    );
    let contents = Contents::build(build)?;
    for binary in [&contents.plugins.clap, &contents.plugins.zztplay, &contents.app] {
        check_libraries(binary).with_context(|| binary.display().to_string())?;
    }
    ensure!(!opens_a_console(&contents.app)?, "the app would open a console");
    let folder = stage(project, "windows")?;
    contents.copy_into(&folder)?;

    let name = format!("{PACKAGE}-{}-setup.exe", project.version);
    let mut makensis = Command::new("makensis");
    // One for tests must not be taken for a release, and is not worth compressing.
    let path = match build.profile {
        Profile::Release => project.target.join(name),
        Profile::Dev => {
            makensis.arg("-DUNCOMPRESSED");
            build.folder.join(name)
        }
    };
    makensis.args(["-V2", "-WX"]).arg(format!("-DVERSION={}", project.version));
    makensis.arg(format!("-DSTAGED={}", folder.display())).arg(format!("-DOUTPUT={}", path.display()));
    tools::run(makensis.arg(Path::new("packaging").join("windows").join("installer.nsi")))?;
    println!("Packaged {}", path.display());
    Ok(path)
}

fn check_libraries(binary: &Path) -> Result<()> {
    let bytes = fs::read(binary)?;
    for library in PE::parse(&bytes)?.libraries {
        let name = library.to_lowercase();
        let is_part_of_windows =
            name.starts_with("api-ms-win-") || SYSTEM_LIBRARIES.contains(&name.trim_end_matches(".dll"));
        ensure!(is_part_of_windows, "it needs {library}, which is not known to come with Windows");
    }
    Ok(())
}

fn opens_a_console(program: &Path) -> Result<bool> {
    let bytes = fs::read(program)?;
    let header = PE::parse(&bytes)?.header.optional_header.context("the app is not a program")?;
    Ok(header.windows_fields.subsystem != IMAGE_SUBSYSTEM_WINDOWS_GUI)
}
