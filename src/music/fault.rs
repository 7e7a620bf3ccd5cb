//! What can be wrong with a text, and what to do about it.

use std::fmt;

use super::{Span, Ticks};

/// A fault, and where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Warning {
    /// The characters to point at.
    pub span: Span,
    /// What is wrong with them.
    pub fault: Fault,
}

/// A kind of warning. It displays as the problem followed by advice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// A length that rounds to zero, and so lasts as long as any can.
    ZeroLength {
        /// How long that is.
        ticks: f32,
    },
    /// `b#`, which is a rest.
    SilentSharp,
    /// `c!`, which is a rest.
    SilentFlat,
    /// A dot or a triplet that is not a whole number of the dialect's units.
    Rounded {
        /// The ticks that were written.
        exact: f32,
        /// The ticks that the game plays.
        ticks: f32,
    },
    /// Dots that add up past the longest note.
    Wrapped {
        /// The ticks of that.
        longest: f32,
        /// The ticks that the game plays.
        ticks: f32,
    },
    /// Characters that are not notation.
    Skipped,
    /// A sharp or a flat that is not directly after a letter.
    StrayAccidental,
    /// `y` or `Ü`, which only Weave reads.
    WeaveSymbol,
    /// A code such as `Z01`, which only ZZT Ultra reads.
    UltraCode,
    /// A `$DIALECT` that names none.
    UnknownDialect,
    /// The end of a line that has more characters or notes than the game takes.
    LineCut,
    /// A line for which the game's queue has no room.
    LineDropped,
    /// A loop that queues more music than it waits for.
    LoopDropsLines,
    /// A loop that waits for longer than its music lasts.
    LoopLeavesGap {
        /// By how much.
        ticks: f32,
    },
    /// A line of a program that looks like notes, but has no play command.
    NotesWithoutCommand,
    /// A line of an album that looks like notes, but is in no song.
    NotesOutsideSong,
    /// An id after a part's name that a part cannot set.
    UnknownSetting,
    /// A value that its setting does not take.
    BadValue {
        /// What it takes, in words.
        wanted: &'static str,
    },
    /// A setting of the sound, for a part that shares the speaker.
    SettingWithoutDevice,
    /// A device, for a part that comes after the last voice has been taken.
    NoVoiceLeft,
    /// A setting that lacks its `=`, and so is part of the name.
    SettingInName,
    /// A part's `transpose`, which takes notes out of the dialect's octaves.
    TransposedOutOfRange,
    /// `$PART` on a line that does not begin with `;`, or run together with what follows.
    NoHeading,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::ZeroLength { ticks } => write!(
                f,
                "this length rounds to zero, which lasts {ticks} ticks ({:.0} seconds); \
                start the triplet from a longer length, such as i3",
                f64::from(*ticks) / Ticks::PER_SECOND
            ),
            Self::SilentSharp => f.write_str("b# is silent in ZZT; write +c for the note above b"),
            Self::SilentFlat => f.write_str("c! is silent in ZZT; write -b for the note below c"),
            Self::Rounded { exact, ticks } => write!(
                f,
                "ZZT rounds this dot or triplet from {exact:.2} ticks down to {ticks}; \
                use a length that divides evenly, or set lengths to exact"
            ),
            Self::Wrapped { longest, ticks } => write!(
                f,
                "dots add up past {longest} ticks and wrap round to {ticks}; repeat the length letter before each dot"
            ),
            Self::Skipped => f.write_str(
                "ZZT skips these characters; remove them, or move them to a comment line that starts with '",
            ),
            Self::StrayAccidental => {
                f.write_str("ZZT skips this sharp or flat; only one counts, directly after its note")
            }
            Self::WeaveSymbol => f.write_str(
                "y is a length and Ü a drum only in the Weave engine, and ZZT skips them; \
                for Weave, add the line ; $DIALECT weave",
            ),
            Self::UltraCode => f.write_str(
                "this is a code of ZZT Ultra, which is not supported; ZZT plays its digits as drums, so take it out",
            ),
            Self::UnknownDialect => f.write_str("this line is skipped; write zzt, super-zzt or weave after $DIALECT"),
            Self::LineCut => f.write_str(
                "ZZT cuts a line at 255 characters or 127 notes, though it plays whole here; split the line",
            ),
            Self::LineDropped => {
                f.write_str("ZZT would drop this line, because its queue holds only 127 notes; wait with /i before it")
            }
            Self::LoopDropsLines => f.write_str(
                "this loop comes round before its music has ended, so ZZT would drop lines of later passes; \
                add /i waits, or export it as a loop",
            ),
            Self::LoopLeavesGap { ticks } => write!(
                f,
                "this loop waits longer than its music lasts, so later passes leave a gap of {ticks} ticks; \
                take out waits, or export it as a loop"
            ),
            Self::NotesWithoutCommand => f.write_str("this line looks like notes but is skipped; put #play before it"),
            Self::NotesOutsideSong => {
                f.write_str("this line looks like notes but is in no song; move it below a ; $SONG line")
            }
            Self::UnknownSetting => f.write_str(
                "a part cannot set this; it takes mute, solo, transpose, device, preset and the settings of a voice",
            ),
            Self::BadValue { wanted } => write!(f, "this value is skipped; write {wanted}"),
            Self::SettingWithoutDevice => {
                f.write_str("a part that shares the speaker has no sound of its own; add a device, such as device=pc")
            }
            Self::SettingInName => f.write_str("all this is the part's name; write a setting as mute=on or device=pc"),
            Self::TransposedOutOfRange => {
                f.write_str("this takes notes past the game's octaves, and exports for the game move those back")
            }
            Self::NoHeading => f.write_str("this does not begin a part; start the line with ; $PART and a space"),
            Self::NoVoiceLeft => {
                f.write_str("only eight parts can have a voice of their own, so this one shares the speaker")
            }
        }
    }
}
