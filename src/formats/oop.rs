//! As much of ZZT-OOP, the language of ZZT's objects, as bears on music.

use super::lines::is_blank;

/// One thing that a line does. Conditions count as true.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action<'a> {
    /// A play command and its string.
    Play(&'a str),
    /// Any other command, or a condition before one.
    Command,
    Wait,
    Cycle(u16),
    /// A line that the game would show, or a blank one.
    Text(&'a str),
    Name(&'a str),
    Label(&'a str),
    /// The program certainly stops or starts again here.
    End,
    /// A message that is certainly sent here. It is a jump if the object has such a label.
    Send(&'a str),
}

/// Passes on the actions of one line, in order.
pub fn parse<'a>(line: &'a str, act: &mut impl FnMut(Action<'a>)) {
    let mut words = Words(line.trim_matches(is_blank));
    if words.0.is_empty() {
        return act(Action::Text(words.0));
    }
    let mut certain = true;
    while let Some(first) = words.peek() {
        let instruction = words.0;
        let rest = &instruction[first.len_utf8()..];
        words.0 = rest;
        match first {
            '\'' | ';' => return,
            '@' => return act(Action::Name(rest)),
            ':' => return act(Action::Label(words.next())),
            '/' | '?' if words.direction() => act(Action::Wait),
            '#' if command(&mut words, &mut certain, act) => {}
            '#' => return,
            _ => return act(Action::Text(instruction)),
        }
    }
}

/// Reads what follows a `#`. Returns whether the rest of the line is a new instruction.
fn command<'a>(words: &mut Words<'a>, certain: &mut bool, act: &mut impl FnMut(Action<'a>)) -> bool {
    loop {
        let word = words.next();
        let mut buffer = [0; 10];
        let last = match lower_case(word, &mut buffer) {
            b"" => return true,
            b"then" => continue,
            b"play" | b"fgplay" | b"bgplay" => {
                act(Action::Play(words.0.trim_start_matches(is_blank)));
                return false;
            }
            b"if" => {
                words.condition();
                None
            }
            b"take" | b"give" => {
                words.next();
                words.number();
                None
            }
            // The command runs if the way is blocked; with none, this is a move.
            b"try" if words.direction() && words.peek().is_some() => None,
            b"try" | b"go" | b"idle" | b"shoot" | b"throwstar" => Some(Action::Wait),
            b"cycle" => Some(words.number().filter(|&cycle| cycle > 0).map_or(Action::Command, Action::Cycle)),
            b"end" | b"die" | b"restart" | b"become" if *certain => Some(Action::End),
            b"send" if *certain => Some(Action::Send(words.next())),
            _ if *certain && words.peek().is_none() => Some(Action::Send(word)),
            _ => Some(Action::Command),
        };
        act(last.unwrap_or(Action::Command));
        if last.is_some() {
            return false;
        }
        *certain = false;
    }
}

/// A word too long for the buffer is no keyword.
fn lower_case<'a>(word: &str, buffer: &'a mut [u8]) -> &'a [u8] {
    let Some(lower) = buffer.get_mut(..word.len()) else { return b"?" };
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    lower
}

/// The unread part of a line.
struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    fn peek(&mut self) -> Option<char> {
        self.0 = self.0.trim_start_matches(is_blank);
        self.0.chars().next()
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a str {
        self.peek();
        let taken;
        (taken, self.0) = self.0.split_at(self.0.bytes().take_while(|&byte| wanted(byte)).count());
        taken
    }

    /// The next word, which is empty at anything else.
    fn next(&mut self) -> &'a str {
        self.take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b':'))
    }

    fn number(&mut self) -> Option<u16> {
        self.take_while(|byte| byte.is_ascii_digit()).parse().ok()
    }

    /// The next word that is not one of `prefixes`.
    fn next_after(&mut self, prefixes: &[&str]) -> &'a str {
        loop {
            let word = self.next();
            if !is_one_of(word, prefixes) {
                return word;
            }
        }
    }

    /// Reads a direction, and returns whether there was one.
    fn direction(&mut self) -> bool {
        const DIRECTIONS: [&str; 15] = [
            "i", "n", "s", "e", "w", "idle", "north", "south", "east", "west", "seek", "flow", "rnd", "rndns", "rndne",
        ];
        is_one_of(self.next_after(&["cw", "ccw", "rndp", "opp"]), &DIRECTIONS)
    }

    fn condition(&mut self) {
        let word = self.next_after(&["not"]);
        if word.eq_ignore_ascii_case("blocked") {
            self.direction();
        } else if word.eq_ignore_ascii_case("any") {
            self.next_after(&["blue", "green", "cyan", "red", "purple", "yellow", "white"]);
        }
    }
}

fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|other| word.eq_ignore_ascii_case(other))
}
