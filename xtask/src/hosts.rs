//! Tests in other people's hosts. They are GPL, so they are only ever run as outside tools.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

use crate::products::Build;
use crate::project::Project;
use crate::tools;

const HOSTS: [&str; 3] = ["minihost", "dawdreamer", "ardour"];

/// Runs the tests of the hosts that are named, or of all.
pub fn run(project: &Project, names: &[&str]) -> Result<()> {
    if let Some(unknown) = names.iter().find(|name| !HOSTS.contains(name)) {
        bail!("there is no host {unknown}, only {}", HOSTS.join(", "));
    }
    let hosts = if names.is_empty() { &HOSTS } else { names };
    let environment = project.target.join("hosts-venv");
    let python = environment.join(if cfg!(windows) { "Scripts/python" } else { "bin/python" });
    let missing: Vec<&str> = hosts.iter().copied().filter(|host| !is_installed(host, &python)).collect();
    ensure!(
        missing.is_empty(),
        "not installed: {}\n\nInstall the Python hosts, and Ardour 7 from your distribution:\n  \
         python3 -m venv {}\n  {} -m pip install -r tests/hosts/requirements.txt\n  sudo apt-get install ardour",
        missing.join(", "),
        environment.display(),
        python.display(),
    );

    let plugins = Build::native(project).plugins()?;
    // What a package has installed can be tested in the place of the build.
    let vst3 = std::env::var_os("ZZT_VST3").map_or(plugins.vst3, PathBuf::from);
    let zztplay = std::env::var_os("ZZTPLAY").map_or(plugins.zztplay, PathBuf::from);
    for host in hosts {
        test_in(host, Command::new(&python), &vst3, &zztplay)?;
    }
    Ok(())
}

/// Runs one host's tests with a `python`.
pub fn test_in(host: &str, mut python: Command, vst3: &Path, zztplay: &Path) -> Result<()> {
    python.args(["-B", &format!("tests/hosts/in_{host}.py"), "-v"]).env("ZZT_VST3", vst3).env("ZZTPLAY", zztplay);
    // Through pipes, because under Wine, Python cannot start with its output in a file.
    let output = python.stdin(Stdio::piped()).output().context("cannot run Python")?;
    std::io::stdout().write_all(&output.stdout)?;
    std::io::stderr().write_all(&output.stderr)?;
    ensure!(output.status.success(), "the tests in {host} failed");
    Ok(())
}

fn is_installed(host: &str, python: &Path) -> bool {
    let check = match host {
        "ardour" => "import numpy, shutil; assert shutil.which('ardour7-lua')".into(),
        module => format!("import numpy, {module}"),
    };
    tools::output(Command::new(python).args(["-c", &check])).is_ok()
}
