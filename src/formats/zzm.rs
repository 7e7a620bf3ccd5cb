//! ZZM albums: songs between `; $SONG` directives.

use std::collections::{HashMap, VecDeque};
use std::fmt::Write;

use super::lines::{is_blank, lines};
use super::{Error, MAX_TEXT_BYTES, printable, program, spell};
use crate::music::play::{self, Symbol};
use crate::music::{Album, Phrase, Score, Song, Span, Timing};

enum Directive<'a> {
    AlbumTitle(&'a str),
    SongTitle(&'a str, &'a str),
    SongStart(&'a str),
    SongEnd,
}

fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(is_blank);
    text.split_once(is_blank).unwrap_or((text, ""))
}

/// What follows a line's opening `;`. Indentation, and anything else outside ASCII, may stand before it.
pub(super) fn comment(line: &str) -> Option<&str> {
    line.trim_start_matches(|character: char| !character.is_ascii_graphic()).strip_prefix(';')
}

fn directive(line: &str) -> Option<Directive<'_>> {
    let comment = comment(line)?;
    let (first, after_first) = split_word(comment.trim_start_matches(is_blank).strip_prefix('$')?);
    let (second, after_second) = split_word(after_first);
    let is = str::eq_ignore_ascii_case;
    if is(first, "TITLE") {
        Some(Directive::AlbumTitle(after_first))
    } else if is(first, "SONG") && is(second, "TITLE") {
        let (number, title) = split_word(after_second);
        Some(Directive::SongTitle(number.trim_start_matches('0'), title))
    } else if is(first, "EOF") || (is(first, "SONG") || is(first, "SONGS")) && (is(second, "END") || is(second, "ENDS"))
    {
        Some(Directive::SongEnd)
    } else {
        is(first, "SONG").then(|| Directive::SongStart(second.trim_start_matches('0')))
    }
}

fn read_title(title: &str) -> String {
    printable(&title.replace('~', " ")).trim().to_owned()
}

/// Reads any text: an album if it has `; $SONG` directives, and otherwise one song.
pub fn read_album(text: &str) -> Result<Album, Error> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(Error::TextTooLarge);
    }
    let mut album = Album::default();
    let mut titles: HashMap<&str, VecDeque<&str>> = HashMap::new();
    let mut bodies: Vec<(&str, Span)> = Vec::new();
    let mut in_song = false;
    let has_directives = memchr::memchr(b'$', text.as_bytes()).is_some();
    for line in lines(text).take_while(|_| has_directives) {
        let span = Span::of(line, text);
        match directive(line) {
            Some(Directive::AlbumTitle(title)) => album.title = read_title(title),
            Some(Directive::SongTitle(number, title)) => titles.entry(number).or_default().push_back(title),
            Some(Directive::SongStart(number)) => {
                bodies.push((number, Span { start: span.end, ..span }));
                in_song = true;
            }
            Some(Directive::SongEnd) => in_song = false,
            None => match bodies.last_mut() {
                Some((_, body)) if in_song => body.end = span.end,
                _ => album.stray_lines.push(span),
            },
        }
    }
    if bodies.is_empty() {
        bodies.push(("1", Span::of(text, text)));
        album.stray_lines = Vec::new();
    }
    album.songs = Vec::from_iter(bodies.into_iter().map(|(number, body)| {
        let mut song = program::read(&text[body.range()], text);
        // Albums that were joined repeat their numbers, so each title is used once.
        if let Some(title) = titles.get_mut(number).and_then(VecDeque::pop_front) {
            song.title = read_title(title);
        }
        song
    }));
    Ok(album)
}

/// Builds an album's text. Lines end in LF.
pub(super) struct Writer {
    text: String,
    songs: usize,
}

impl Writer {
    pub fn new(title: &str) -> Self {
        let mut text = String::from("; ZZT Music File v1.0\n");
        if !title.is_empty() {
            let _ = writeln!(text, "; $TITLE {}", write_title(title));
        }
        Self { text: text + "; $SONGS BEGIN\n", songs: 0 }
    }

    pub fn song(&mut self, title: &str, lines: impl IntoIterator<Item = String>) -> Result<(), Error> {
        self.songs += 1;
        if !title.is_empty() {
            let _ = writeln!(self.text, "; $SONG TITLE {} {}", self.songs, write_title(title));
        }
        let _ = writeln!(self.text, "; $SONG {}", self.songs);
        for line in lines {
            self.text.extend([&line, "\n"]);
        }
        self.text.push_str("; $SONG ENDS\n");
        if self.text.len() > MAX_TEXT_BYTES { Err(Error::TextTooLarge) } else { Ok(()) }
    }

    pub fn finish(self) -> String {
        self.text + "; $SONGS END\n; $EOF\n"
    }
}

pub(super) fn write_title(title: &str) -> String {
    printable(title).replace(' ', "~")
}

/// One song of the `text` that it was read from, as a text of its own.
pub fn song_alone(song: &Song, text: &str) -> String {
    let body = text[song.body.range()].trim_start_matches(['\r', '\n']);
    format!("; $SONG TITLE 1 {}\n{body}\n", write_title(&song.title))
}

/// Writes a ZZM file of an album that was read from `text`.
///
/// ZZM has neither waits nor fractions, so a song that `timing` changes is spelled anew.
pub fn write(album: &Album, text: &str, timing: Timing) -> Result<Vec<u8>, Error> {
    write_scores(album, text, |song| Score::new(song, timing))
}

/// Like [`write()`], with the score that each song is to have. One that is not as written is spelled anew.
pub fn write_scores(album: &Album, text: &str, score_of: impl Fn(&Song) -> Score) -> Result<Vec<u8>, Error> {
    if !album.has_notes() {
        return Err(Error::NoNotes);
    }
    let mut writer = Writer::new(&album.title);
    for song in &album.songs {
        let score = score_of(song);
        if score != Score::new(song, Timing::default()) {
            writer.song(&song.title, spell(&score)?.into_iter().map(|line| line.text))?;
        } else {
            let phrases = song.phrases().filter(|phrase| !phrase.notes.is_empty());
            writer.song(&song.title, phrases.map(|phrase| notation_only(phrase, text)))?;
        }
    }
    let text = writer.finish().replace('\n', "\r\n");
    if text.len() > MAX_TEXT_BYTES {
        return Err(Error::TextTooLarge);
    }
    Ok(yore::code_pages::CP437.encode_lossy(&text, b'?').into_owned())
}

/// Blanks what is skipped, so that no play string can read back as a comment or a command.
fn notation_only(phrase: &Phrase, text: &str) -> String {
    let mut bytes = text.as_bytes()[phrase.span.range()].to_vec();
    for at in 0..bytes.len() {
        if !phrase.has_command && play::starts_with_play(&bytes[at..]) {
            bytes[at..at + 4].fill(b' ');
        } else if Symbol::of(bytes[at]) == Symbol::Skipped {
            bytes[at] = b' ';
        }
    }
    bytes.trim_ascii().iter().copied().map(char::from).collect()
}
