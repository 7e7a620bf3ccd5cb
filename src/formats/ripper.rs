//! Finds the songs in a world's programs, and writes them as an album.

use std::collections::HashSet;

use yore::code_pages::CP437;

use super::oop::{self, Action};
use super::world::{Object, Parsed};
use super::{Error, Opened, printable, program, zzm};
use crate::music::{GameQueue, Sound, play};

/// Damaged boards past this many are only counted.
const MAX_NOTICES: usize = 20;

/// `promised` is the number of boards that the file says it has.
pub fn rip(title: &str, boards: &[Parsed], promised: usize) -> Result<Opened, Error> {
    let mut ripper = Ripper { album: zzm::Writer::new(title), seen: HashSet::new() };
    let mut notices = Vec::new();
    let damaged = boards.iter().filter(|board| board.is_err()).count();
    for (number, board) in boards.iter().enumerate() {
        match board {
            Ok(board) => {
                let name = printable(&CP437.decode(board.name));
                let name = if name.trim().is_empty() { format!("Board {number}") } else { name.trim().to_owned() };
                board.objects.iter().try_for_each(|object| ripper.object(&name, object))?;
            }
            Err(fault) if damaged == boards.len() => {
                return Err(Error::World(format!("board {number} is damaged: {fault}")));
            }
            Err(fault) if notices.len() < MAX_NOTICES => {
                notices.push(format!("skipped damaged board {number}: {fault}"))
            }
            Err(_) => {}
        }
    }
    if damaged > MAX_NOTICES {
        notices.push(format!("skipped {damaged} damaged boards in all"));
    }
    match (boards.len(), promised - 1) {
        (0, _) => return Err(Error::World("the file is cut short".into())),
        (first, last) if first <= last => {
            notices.push(format!("the file is cut short: boards {first} to {last} are missing"))
        }
        _ => {}
    }
    Ok(Opened { text: ripper.album.finish(), notices, is_spelled: false })
}

struct Ripper {
    album: zzm::Writer,
    /// The notes of each song so far.
    seen: HashSet<Vec<(Sound, u16)>>,
}

/// The lines from a play command to the last one before the program stops or jumps.
struct Stretch<'a> {
    first: usize,
    last: usize,
    label: &'a str,
    cycle: u16,
}

impl Ripper {
    fn object(&mut self, board: &str, object: &Object) -> Result<(), Error> {
        let mut ends = memchr::memchr2_iter(b'y', b'Y', object.program);
        if !ends.any(|end| play::starts_with_play(&object.program[end.saturating_sub(3)..])) {
            return Ok(());
        }
        let source = CP437.decode(object.program);
        let lines: Vec<String> = source.split('\r').map(printable).collect();
        let mut actions = Vec::new();
        for (number, line) in lines.iter().enumerate() {
            oop::parse(line, &mut |action| actions.push((number, action)));
        }
        let name = match actions.first() {
            Some((_, Action::Name(name))) => name.trim(),
            _ => "",
        };
        let cycle = u16::try_from(object.cycle).ok().filter(|&cycle| cycle > 0);
        for stretch in stretches(&actions, name, cycle.unwrap_or(GameQueue::DEFAULT_CYCLE)) {
            self.song([board, name, stretch.label], stretch.cycle, &lines[stretch.first..=stretch.last])?;
        }
        Ok(())
    }

    /// The title is joined only for a song that is kept, because a name may be as long as a program.
    fn song(&mut self, title: [&str; 3], cycle: u16, lines: &[String]) -> Result<(), Error> {
        let body = lines.join("\n");
        let song = program::read_program(&body, &body);
        if !song.sounds() || !self.seen.insert(song.notes.iter().map(|note| (note.sound, note.ticks)).collect()) {
            return Ok(());
        }
        let mut written = Vec::new();
        if cycle != GameQueue::DEFAULT_CYCLE {
            written.push(format!("#cycle {cycle}"));
        }
        written.extend(lines.iter().map(|line| as_text_not_directive(line)));
        // What an object says must stay silent, even if it looks like notes.
        if program::first_mixed_line(&written.join("\n")).is_some() {
            written.insert(0, ":program".to_owned());
        }
        let title = Vec::from_iter(title.into_iter().filter(|part| !part.is_empty()));
        self.album.song(&title.join(" - "), written)
    }
}

/// To the game a `;` is just text, as is a `$`, which centres it.
fn as_text_not_directive(line: &str) -> String {
    if zzm::comment(line).is_some() { format!("${line}") } else { line.to_owned() }
}

fn stretches<'a>(actions: &[(usize, Action<'a>)], name: &str, mut cycle: u16) -> Vec<Stretch<'a>> {
    let labels: HashSet<String> = HashSet::from_iter(actions.iter().filter_map(|(_, action)| match action {
        Action::Label(label) => Some(label.to_ascii_lowercase()),
        _ => None,
    }));
    let is_jump = |message: &str| {
        let (target, label) = message.split_once(':').unwrap_or(("self", message));
        let label = label.to_ascii_lowercase();
        ["self", "all", name].iter().any(|own| own.eq_ignore_ascii_case(target))
            && (label == "restart" || labels.contains(&label))
    };

    let (mut found, mut open, mut label) = (Vec::new(), None, "");
    for &(line, action) in actions {
        match action {
            Action::Play(_) => open.get_or_insert(Stretch { first: line, last: line, label, cycle }).last = line,
            Action::Label(name) => label = name,
            Action::Cycle(value) => cycle = value,
            Action::Send(message) if !is_jump(message) => {}
            Action::End | Action::Send(_) => {
                found.extend(open.take());
                label = "";
            }
            _ => {}
        }
    }
    found.extend(open);
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::world::read_board_file;

    /// More than a file can hold, so that looking through them for each one would never end.
    #[test]
    fn a_million_damaged_boards_are_counted_once() {
        let mut empty_board = 1000u16.to_le_bytes().to_vec();
        empty_board.resize(1002, 0);
        let mut boards = Vec::from_iter((0..1_000_000).map(|_| Err("it is too short")));
        boards.push(read_board_file(&empty_board));
        let notices = rip("", &boards, boards.len()).unwrap().notices;
        assert_eq!(notices[MAX_NOTICES..], ["skipped 1000000 damaged boards in all"]);
    }
}
