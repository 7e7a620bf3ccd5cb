//! The albums that are built in.

/// An album that is compiled into the program.
pub struct BuiltIn {
    /// What the command line's `--album` takes.
    pub id: &'static str,
    /// What to call it on screen.
    pub name: &'static str,
    /// The album as ZZM, for [`read_album`](crate::formats::read_album).
    pub text: &'static str,
}

/// Tunes and drum grooves.
pub const DEMOS: BuiltIn = BuiltIn { id: "demos", name: "Demos", text: include_str!("../assets/demos.zzm") };
/// The sound effects of ZZT itself.
pub const EFFECTS: BuiltIn = BuiltIn { id: "effects", name: "Effects", text: include_str!("../assets/effects.zzm") };
/// In the order in which they are offered.
pub const ALL: [BuiltIn; 2] = [DEMOS, EFFECTS];
