//! Changes to a text, which leave the rest of it byte for byte.

use std::ops::Range;

/// Puts `text` in the place of a `range` of bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Splice {
    /// What goes.
    pub range: Range<usize>,
    /// What comes.
    pub text: String,
}

impl Splice {
    /// Adds text at an offset.
    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self { range: at..at, text: text.into() }
    }

    /// Takes a range away.
    pub fn remove(range: Range<usize>) -> Self {
        Self { range, text: String::new() }
    }

    /// One splice that does to `text` what several do, which must not overlap. Those at one place keep their order.
    pub fn join(mut splices: Vec<Self>, text: &str) -> Self {
        splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
        let start = splices.first().map_or(0, |first| first.range.start);
        let mut joined = Self::insert(start, "");
        for splice in splices {
            joined.text.push_str(&text[joined.range.end..splice.range.start]);
            joined.text.push_str(&splice.text);
            joined.range.end = splice.range.end;
        }
        joined
    }

    /// The least change that makes the `old` text the `new` one.
    pub fn between(old: &str, new: &str) -> Self {
        let same_bytes = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
            pairs.take_while(|(one, other)| one == other).map(|(character, _)| character.len_utf8()).sum()
        };
        let start = same_bytes(&mut old.chars().zip(new.chars()));
        let after = same_bytes(&mut old[start..].chars().rev().zip(new[start..].chars().rev()));
        Self { range: start..old.len() - after, text: new[start..new.len() - after].into() }
    }

    /// The change that takes this one back, once it has been applied to the `old` text.
    pub fn inverse(&self, old: &str) -> Self {
        Self { range: self.range.start..self.new_end(), text: old[self.range.clone()].into() }
    }

    /// Where what comes ends, in the new text.
    pub fn new_end(&self) -> usize {
        self.range.start + self.text.len()
    }

    /// The bytes by which all that follows it moves.
    pub fn shift(&self) -> i32 {
        self.text.len() as i32 - self.range.len() as i32
    }

    /// Where an offset of the old text is in the new. One within the range stays, as far as it can.
    pub fn moved(&self, offset: usize) -> usize {
        let new_end = self.new_end();
        if offset >= self.range.end { offset - self.range.end + new_end } else { offset.min(new_end) }
    }

    /// The whole of `text`, changed.
    pub fn applied_to(&self, text: &str) -> String {
        [&text[..self.range.start], &self.text, &text[self.range.end..]].concat()
    }
}
