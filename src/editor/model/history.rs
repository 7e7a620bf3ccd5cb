//! Undo and redo.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::engine::{Preset, Settings};
use crate::formats::Splice;
use crate::project::{Sample, TextFile};

/// The oldest changes are forgotten past this.
const MAX_BYTES: usize = 64 << 20;

/// One step of the user's work. Making a change gives the change that takes it back.
#[derive(Clone)]
pub enum Edit {
    /// Changes a part of the text.
    Text(Splice),
    /// Puts another text in the place of the whole, with the song that is chosen in it and its file.
    WholeText { text: String, song: usize, file: Option<Arc<TextFile>> },
    /// Replaces the sample, and takes from `settings` how it is played.
    Sample { sample: Sample, settings: Box<Settings> },
    /// Sets all that a preset does.
    Sound(Box<Preset>),
}

impl Edit {
    fn bytes(&self) -> usize {
        match self {
            Self::Text(splice) => splice.text.len(),
            Self::WholeText { text, file, .. } => text.len() + file.as_ref().map_or(0, |file| file.text.len()),
            Self::Sample { sample, .. } => sample.recording.samples().len(),
            Self::Sound(_) => size_of::<Preset>(),
        }
    }
}

/// The changes that lead back, and those that lead forward again. The next one is last in each.
#[derive(Default)]
pub struct History {
    pub undo: VecDeque<Edit>,
    pub redo: Vec<Edit>,
}

impl History {
    /// Keeps the change that takes back a new step.
    pub fn record(&mut self, undoing: Edit) {
        self.redo.clear();
        self.undo.push_back(undoing);
        let mut bytes: usize = self.undo.iter().map(Edit::bytes).sum();
        while bytes > MAX_BYTES
            && let Some(oldest) = self.undo.pop_front()
        {
            bytes -= oldest.bytes();
        }
    }

    /// Makes the last step, which put in some text, take in what has been typed after it up to `end`.
    pub fn extend_typing(&mut self, end: usize) {
        if let Some(Edit::Text(splice)) = self.undo.back_mut() {
            splice.range.end = end;
        }
    }
}
