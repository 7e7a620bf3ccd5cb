//! Which dialect a text is in: what its `; $DIALECT` lines say, or else what its commands show.

use super::Splice;
use super::lines::{is_blank, line_end, line_ending, line_start, lines, with_line_break};
use super::oop;
use super::zzm::{Outline, comment};
use crate::music::{Dialect, Queueing, is_notation, play};

/// The dialect of a text that names none.
pub(super) fn detect(text: &str) -> Dialect {
    detect_within(text, text)
}

/// The same, if only some `suspect` lines of the text can have Weave's commands.
pub(super) fn detect_within(text: &str, suspect: &str) -> Dialect {
    if is_zzm_1_1(text) || has_weave_command(suspect) { Dialect::Weave } else { Dialect::Zzt }
}

/// That version of the format has Weave's `y`.
fn is_zzm_1_1(text: &str) -> bool {
    let first_line = lines(text.trim_start_matches(is_blank)).next().and_then(comment).unwrap_or_default();
    first_line.trim_matches(is_blank).eq_ignore_ascii_case("ZZT Music File v1.1")
}

/// Whether there is a play command that only Weave runs.
pub(super) fn has_weave_command(text: &str) -> bool {
    let mut checked_to = 0;
    for start in play_words(text.as_bytes()) {
        // Most are plain commands, which need no parsing.
        if start < checked_to || text[..start].ends_with("\n#") || text[..start].ends_with("\r#") {
            continue;
        }
        checked_to = line_end(text, start);
        if is_weave_command(&text[line_start(text, start)..checked_to]) {
            return true;
        }
    }
    false
}

/// Where the word "play" begins, in any case. Its last letter is the rarest.
pub(super) fn play_words(bytes: &[u8]) -> impl Iterator<Item = usize> {
    let starts = memchr::memchr2_iter(b'y', b'Y', bytes).filter_map(|last| last.checked_sub(play::PLAY.len() - 1));
    starts.filter(|&start| play::starts_with_play(&bytes[start..]))
}

fn is_weave_command(line: &str) -> bool {
    match oop::play_command(line, Dialect::Weave) {
        // What follows a condition in ZZT may be a sentence.
        Some((string, Queueing::Append)) => {
            oop::play_command(line, Dialect::Zzt).is_none() && !string.is_empty() && is_notation(string, Dialect::Weave)
        }
        Some((_, Queueing::Wait | Queueing::Background)) => true,
        None => false,
    }
}

/// The line that names a dialect.
pub(super) fn directive(dialect: Dialect) -> String {
    format!("; $DIALECT {}", dialect.rules().id)
}

/// Gives every song of a text one dialect.
pub fn switch_dialect(text: &str, dialect: Dialect) -> Splice {
    set_dialects(text, &vec![dialect; Outline::of(text).bodies.len()])
}

/// Gives each song of a text its dialect, with as few `$DIALECT` lines as that takes.
pub(super) fn set_dialects(text: &str, dialects: &[Dialect]) -> Splice {
    let old_lines = Outline::of(text).dialect_lines;
    let removals = old_lines.iter().map(|(line, _)| Splice::remove(with_line_break(text, line.range())));
    let plain = Splice::join(removals.collect(), text).applied_to(text);

    let mut insertions = Vec::new();
    let is_plain_zzt = detect(&plain) == Dialect::Zzt && dialects.iter().all(|&it| it == Dialect::Zzt);
    let mut last = if is_plain_zzt { Some(Dialect::Zzt) } else { None };
    for (body, &dialect) in Outline::of(&plain).bodies.iter().zip(dialects) {
        if last.replace(dialect) != Some(dialect) {
            let start = body.heading.unwrap_or(body.span).start as usize;
            insertions.push(Splice::insert(line_start(&plain, start), directive(dialect) + line_ending(text)));
        }
    }
    Splice::between(text, &Splice::join(insertions, &plain).applied_to(&plain))
}

/// A `change` of some notes, with a `$DIALECT` line if it takes away the last command that showed the dialect.
pub(super) fn keeping_dialect(change: Splice, text: &str) -> Splice {
    let changed = change.applied_to(text);
    let dialects = Outline::of(text).dialects(text);
    if Outline::of(&changed).dialects(&changed) == dialects {
        return change;
    }
    Splice::between(text, &set_dialects(&changed, &dialects).applied_to(&changed))
}
