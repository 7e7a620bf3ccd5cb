//! What the editor tells its user.

/// A line for the user, which stays until the next action or a click on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    /// Whole sentences.
    pub text: String,
    /// What they mean.
    pub severity: Severity,
}

/// What a message means, which its colour shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// Neither good nor bad.
    Info,
    /// It was done in full.
    Success,
    /// It was done, but something was lost or changed on the way.
    Warning,
    /// It was not done.
    Error,
}

impl Message {
    /// Neither good nor bad.
    pub fn info(text: impl Into<String>) -> Self {
        Self { text: text.into(), severity: Severity::Info }
    }

    /// For what was done in full.
    pub fn success(text: impl Into<String>) -> Self {
        Self { text: text.into(), severity: Severity::Success }
    }

    /// For what was done with a loss.
    pub fn warning(text: impl Into<String>) -> Self {
        Self { text: text.into(), severity: Severity::Warning }
    }

    /// For what was not done.
    pub fn error(text: impl Into<String>) -> Self {
        Self { text: text.into(), severity: Severity::Error }
    }

    /// Says what was `done`: a success, unless there are `losses` to add.
    pub fn report(done: &str, losses: &[String]) -> Self {
        if losses.is_empty() {
            Self::success(format!("{done}."))
        } else {
            Self::warning(format!("{done}; {}.", losses.join("; ")))
        }
    }
}
