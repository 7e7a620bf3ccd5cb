//! The shortest way to write each length, and to split each silence.

use std::collections::VecDeque;
use std::sync::LazyLock;

use crate::music::Lengths;
use crate::music::play::{Counter, LONGEST_NOTE};

/// Every length, with the help of the game's rounding and wrapping.
pub static ZZT: LazyLock<Table> = LazyLock::new(|| Table::new(Lengths::Zzt));
/// Only the lengths that need no rounding.
pub static EXACT: LazyLock<Table> = LazyLock::new(|| Table::new(Lengths::Exact));

/// Each length letter, and its ticks.
const LETTERS: [(char, i16); 6] = [('t', 1), ('s', 2), ('i', 4), ('q', 8), ('h', 16), ('w', 32)];
/// The dots and triplets that are tried on the current length, shortest first.
const MODIFIERS: [&str; 15] =
    ["", ".", "3", "..", ".3", "3.", "33", "...", "..3", ".3.", "3..", ".33", "3.3", "33.", "333"];

/// What to write before a note to give it its length.
pub struct Change<'a> {
    /// Empty if the length is right already.
    pub text: &'a str,
    /// The game's counter after it.
    pub counter: Counter,
}

/// A length letter with its dots and triplets, and the game's counter after them.
#[derive(Clone)]
struct Spelling {
    text: String,
    counter: Counter,
}

impl Spelling {
    /// Stands for a length that cannot be written.
    const NONE: Self = Self { text: String::new(), counter: Counter(0) };

    fn exists(&self) -> bool {
        !self.text.is_empty()
    }
}

/// How to write each length. Both lists are indexed by ticks, up to 256.
pub struct Table {
    /// Whether dots and triplets may round.
    lengths: Lengths,
    /// The shortest of each length.
    spellings: Vec<Spelling>,
    splits: Vec<Split>,
}

impl Table {
    fn new(lengths: Lengths) -> Self {
        let spellings = shortest_spellings(lengths);
        let splits = shortest_splits(&spellings);
        Self { lengths, spellings, splits }
    }

    /// The longest note that can be written in this many ticks.
    pub fn longest_within(&self, ticks: u64) -> u16 {
        let most = ticks.min(LONGEST_NOTE.into()) as u16;
        (1..=most).rfind(|&ticks| self.spellings[usize::from(ticks)].exists()).unwrap_or(1)
    }

    /// The ticks of the first rest in the shortest split of a silence.
    pub fn first_rest(&self, ticks: u16) -> u16 {
        self.splits[usize::from(ticks)].first_rest
    }

    /// A length from scratch, unless dotting or dividing the `current` one is shorter.
    pub fn shortest_change(&self, current: Counter, ticks: u16) -> Change<'_> {
        let from_scratch = &self.spellings[usize::from(ticks)];
        for modifiers in MODIFIERS {
            if modifiers.len() >= from_scratch.text.len() {
                break;
            }
            if let Some(counter) = modify_all(current, modifiers, self.lengths)
                && counter.ticks() == ticks
            {
                return Change { text: modifiers, counter };
            }
        }
        Change { text: &from_scratch.text, counter: from_scratch.counter }
    }
}

/// The counter after a dot or a triplet, unless that would round and `lengths` must be exact.
fn modify(counter: Counter, modifier: char, lengths: Lengths) -> Option<Counter> {
    let may_round = lengths == Lengths::Zzt;
    match modifier {
        '.' if may_round || counter.0 % 2 == 0 => Some(counter.dotted()),
        '3' if may_round || counter.0 % 3 == 0 => Some(counter.triplet()),
        _ => None,
    }
}

fn modify_all(mut counter: Counter, modifiers: &str, lengths: Lengths) -> Option<Counter> {
    for modifier in modifiers.chars() {
        counter = modify(counter, modifier, lengths)?;
    }
    Some(counter)
}

/// A breadth-first search of the counter. Without rounding it never passes 243, so it cannot wrap either.
fn shortest_spellings(lengths: Lengths) -> Vec<Spelling> {
    const COUNTER_VALUES: usize = 1 << i16::BITS;
    let mut spellings = vec![Spelling::NONE; usize::from(LONGEST_NOTE) + 1];
    let mut missing = LONGEST_NOTE;
    let mut is_seen = vec![false; COUNTER_VALUES];
    let mut to_try = VecDeque::new();
    for (letter, ticks) in LETTERS {
        to_try.push_back(Spelling { text: letter.to_string(), counter: Counter(ticks) });
    }
    while missing > 0
        && let Some(spelling) = to_try.pop_front()
    {
        let value = usize::from(spelling.counter.0.cast_unsigned());
        if is_seen[value] {
            continue;
        }
        is_seen[value] = true;
        for modifier in ['.', '3'] {
            if let Some(counter) = modify(spelling.counter, modifier, lengths) {
                to_try.push_back(Spelling { text: format!("{}{modifier}", spelling.text), counter });
            }
        }
        let shortest = &mut spellings[usize::from(spelling.counter.ticks())];
        if !shortest.exists() {
            *shortest = spelling;
            missing -= 1;
        }
    }
    spellings
}

/// A way to write a silence as rests.
struct Split {
    /// In ticks. What remains has a split of its own.
    first_rest: u16,
    /// For all of its rests.
    characters: usize,
}

/// Each silence is a first rest and a shorter silence. Of equal splits, the longest first rest wins.
fn shortest_splits(spellings: &[Spelling]) -> Vec<Split> {
    let mut splits = vec![Split { first_rest: 0, characters: 0 }];
    for total in 1..=usize::from(LONGEST_NOTE) {
        let characters = |first: usize| spellings[first].text.len() + "x".len() + splits[total - first].characters;
        let choices = (1..=total).rev().filter(|&first| spellings[first].exists());
        let first = choices.min_by_key(|&first| characters(first)).unwrap_or(1);
        splits.push(Split { first_rest: first as u16, characters: characters(first) });
    }
    splits
}
