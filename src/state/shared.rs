use std::sync::Arc;

use nice_plug_egui::RepaintNotifier;

use super::Controls;
use crate::engine::Settings;
use crate::link::{self, AudioEnd, Remote};
use crate::project::Project;

/// One instance's state, as its host and its editor share it.
pub struct Shared {
    pub controls: Controls,
    pub project: Project,
    pub remote: Arc<Remote>,
    pub repaint: RepaintNotifier,
    /// The standalone player has no transport, and plays an album through.
    pub is_player: bool,
}

impl Shared {
    /// A new instance, and its audio thread's end.
    pub fn new(defaults: &Settings, is_player: bool) -> (Arc<Self>, AudioEnd) {
        let (remote, audio) = link::new();
        let remote = Arc::new(remote);
        let shared = Self {
            controls: Controls::new(defaults),
            project: Project::new(remote.clone()),
            remote,
            repaint: RepaintNotifier::new(),
            is_player,
        };
        (Arc::new(shared), audio)
    }
}
