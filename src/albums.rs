//! The albums that are built in.

pub struct BuiltIn {
    /// What the command line's `--album` takes.
    pub id: &'static str,
    pub name: &'static str,
    pub text: &'static str,
}

pub const DEMOS: BuiltIn = BuiltIn { id: "demos", name: "Demos", text: include_str!("../assets/demos.zzm") };
pub const EFFECTS: BuiltIn = BuiltIn { id: "effects", name: "Effects", text: include_str!("../assets/effects.zzm") };
pub const ALL: [BuiltIn; 2] = [DEMOS, EFFECTS];
