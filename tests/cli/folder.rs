//! A temporary folder to run `zztplay` in.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::read_wav;

pub struct Folder(pub tempfile::TempDir);

pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        Self(folder)
    }

    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zztplay"));
        command
            .args(words.split(' '))
            .current_dir(&self.0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn run_with_input(&self, words: &str, input: &[u8]) -> Run {
        let mut child = self.command(words).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        let output = child.wait_with_output().unwrap();
        Run {
            code: output.status.code(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn run(&self, words: &str) -> Run {
        let run = self.run_with_input(words, b"");
        assert_eq!(run.code, Some(0), "{}", run.err);
        run
    }

    pub fn json(&self, words: &str) -> Value {
        serde_json::from_str(&self.run(words).out).unwrap()
    }

    /// One message that has each of the `parts`, exit code 1, and no new file.
    #[track_caller]
    pub fn fails(&self, words: &str, parts: &[&str]) {
        let (before, run) = (self.names(""), self.run_with_input(words, b""));
        assert_eq!((run.code, run.err.lines().count(), self.names("")), (Some(1), 1, before), "{}", run.err);
        assert!(parts.iter().all(|part| run.err.contains(part)), "{}", run.err);
    }

    pub fn names(&self, within: &str) -> Vec<String> {
        let entries = self.0.path().join(within).read_dir().unwrap();
        let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    pub fn read(&self, name: impl AsRef<Path>) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    pub fn wav(&self, name: &str) -> (Vec<f32>, hound::WavSpec) {
        read_wav(&self.0.path().join(name))
    }
}
