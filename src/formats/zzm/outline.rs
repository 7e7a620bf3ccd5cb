//! What the directives say about a text: where its songs are, and which title is whose.

use std::collections::{HashMap, VecDeque};

use super::directive::Directive;
use crate::formats::dialects;
use crate::formats::lines::{LineGroup, line_groups, without_last_ending};
use crate::music::{Dialect, Span};

/// The lines of one song.
#[derive(Clone, Copy)]
pub struct Body<'a> {
    pub number: &'a str,
    /// From the end of its heading to the end of its last line.
    pub span: Span,
    /// Its `$SONG` line. A text that is no album has none.
    pub heading: Option<Span>,
    /// Its `$SONG ENDS` line.
    pub ending: Option<Span>,
    pub title: Option<Title<'a>>,
}

/// A `$SONG TITLE`.
#[derive(Clone, Copy)]
pub struct Title<'a> {
    pub line: Span,
    /// As it is written.
    pub words: &'a str,
}

/// A text's songs, before their notes are read.
#[derive(Default)]
pub struct Outline<'a> {
    /// As it is written.
    pub album_title: &'a str,
    /// There is at least one.
    pub bodies: Vec<Body<'a>>,
    /// Runs of lines that stand outside every song.
    pub strays: Vec<Span>,
    /// Each `$DIALECT` line, with the one that it names.
    pub dialect_lines: Vec<(Span, Option<Dialect>)>,
    /// The titles for each number, in order.
    song_titles: HashMap<&'a str, VecDeque<Title<'a>>>,
    /// Whether the last body has not ended.
    is_in_song: bool,
}

impl<'a> Outline<'a> {
    /// A text without `$SONG` directives is one song.
    pub fn of(text: &'a str) -> Self {
        let mut outline = Self::default();
        for group in line_groups(text) {
            match group {
                LineGroup::Marked(line) => outline.add_line(line, Span::of(line, text)),
                LineGroup::Plain(plain) => outline.add_plain(Span::of(without_last_ending(plain), text)),
            }
        }
        if outline.bodies.is_empty() {
            let span = Span::of(text, text);
            outline.bodies.push(Body { number: "1", span, heading: None, ending: None, title: None });
            outline.strays.clear();
        }
        // Albums that were joined repeat their numbers, so each title is used once.
        for body in &mut outline.bodies {
            body.title = outline.song_titles.get_mut(body.number).and_then(VecDeque::pop_front);
        }
        outline
    }

    /// For each body: that of the last `$DIALECT` before its end. The first also holds for the songs above it.
    pub fn dialects(&self, text: &str) -> Vec<Dialect> {
        self.dialects_or_else(|| dialects::detect(text))
    }

    /// The same, with a way to `detect` the dialect of a text that names none.
    pub fn dialects_or_else(&self, detect: impl FnOnce() -> Dialect) -> Vec<Dialect> {
        let mut named = self.dialect_lines.iter().filter_map(|&(line, dialect)| Some((line, dialect?))).peekable();
        let mut current = named.peek().map_or_else(detect, |&(_, first)| first);
        let dialect_of = |body: &Body| {
            while let Some((_, dialect)) = named.next_if(|(line, _)| line.start < body.ending.unwrap_or(body.span).end)
            {
                current = dialect;
            }
            current
        };
        self.bodies.iter().map(dialect_of).collect()
    }

    fn add_line(&mut self, line: &'a str, span: Span) {
        let open_body = self.bodies.last_mut().filter(|_| self.is_in_song);
        match (Directive::parse(line), open_body) {
            (Some(Directive::AlbumTitle(title)), _) => self.album_title = title,
            (Some(Directive::SongTitle { number, title }), _) => {
                self.song_titles.entry(number).or_default().push_back(Title { line: span, words: title });
            }
            (Some(Directive::Dialect(dialect)), _) => self.dialect_lines.push((span, dialect)),
            (Some(Directive::SongStart { number }), _) => {
                let empty = Span { start: span.end, end: span.end };
                self.bodies.push(Body { number, span: empty, heading: Some(span), ending: None, title: None });
                self.is_in_song = true;
            }
            (Some(Directive::SongEnd), Some(body)) => {
                body.ending = Some(span);
                self.is_in_song = false;
            }
            (Some(Directive::SongEnd), None) => {}
            (Some(Directive::AlbumEnd), _) => self.is_in_song = false,
            (Some(Directive::Part(_)) | None, _) => self.add_plain(span),
        }
    }

    fn add_plain(&mut self, lines: Span) {
        match self.bodies.last_mut() {
            Some(body) if self.is_in_song => body.span.end = lines.end,
            _ => self.strays.push(lines),
        }
    }
}
