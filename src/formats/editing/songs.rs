//! Adds, renames, reorders and removes the songs of a text.

use crate::formats::lines::{is_blank, line_end, line_ending, line_start, with_line_break};
use crate::formats::zzm::{Body, Outline, write_title};
use crate::formats::{Error, Splice, dialects, read_album};
use crate::music::Dialect;

/// Adds a song of one blank line after the others. A text that was one song becomes an album.
pub fn add(text: &str) -> Splice {
    let bodies = Outline::of(text).bodies;
    let line_break = line_ending(text);
    let highest: Option<u64> = bodies.iter().filter_map(|body| body.number.parse().ok()).max();
    let heading = format!("; $SONG {}", highest.unwrap_or(1).saturating_add(1));
    let mut lines = vec![String::new(), heading, String::new()];
    let mut splices = Vec::new();
    let last = &bodies[bodies.len() - 1];
    if last.heading.is_none() {
        let title_at_the_top = last.title.map(|title| title.line.range()).filter(|line| line.start == 0);
        splices.push(match title_at_the_top {
            Some(line) => Splice::insert(line.end, format!("{line_break}; $SONG 1")),
            None => Splice::insert(line_start(text, 0), format!("; $SONG 1{line_break}")),
        });
    }
    let end = match last.ending {
        Some(ending) => {
            lines.push("; $SONG ENDS".into());
            ending.end as usize
        }
        None => line_end(text, last.span.start as usize + text[last.span.range()].trim_end_matches(is_blank).len()),
    };
    splices.push(Splice::insert(end.max(line_start(text, 0)), lines.join(line_break)));
    Splice::join(splices, text)
}

/// Gives a song, counted from 0, a title.
pub fn rename(text: &str, index: usize, title: &str) -> Splice {
    set_title(text, &Outline::of(text).bodies[index], title)
}

fn set_title(text: &str, body: &Body, title: &str) -> Splice {
    // A number of nothing but zeros has been read as none.
    let number = if body.number.is_empty() { "0" } else { body.number };
    let line = format!("; $SONG TITLE {number} {}", write_title(title.trim()));
    match body.title {
        Some(old) => Splice { range: old.line.range(), text: line },
        None => {
            let at = line_start(text, body.heading.unwrap_or(body.span).start as usize);
            Splice::insert(at, line + line_ending(text))
        }
    }
}

/// Takes out a song, which must not be the only one, with its title.
pub fn remove(text: &str, index: usize) -> Result<Splice, Error> {
    let Body { heading, span, ending, title, .. } = Outline::of(text).bodies[index];
    let lines = heading.unwrap_or(span).start as usize..ending.unwrap_or(span).end as usize;
    let title = title.map(|title| title.line.range()).filter(|title| !lines.contains(&title.start));
    let splices = [Some(lines), title].into_iter().flatten().map(|lines| Splice::remove(with_line_break(text, lines)));
    let mut heads = heads_of(text)?;
    heads.remove(index);
    with_heads(text, Splice::join(splices.collect(), text), &heads)
}

/// Swaps a song with the one before it. The numbers stay, and the lines and the titles move.
pub fn move_up(text: &str, index: usize) -> Result<Splice, Error> {
    let bodies = Outline::of(text).bodies;
    let (earlier, later) = (bodies[index - 1].span.range(), bodies[index].span.range());
    let swap = vec![
        Splice { range: earlier.clone(), text: text[later.clone()].into() },
        Splice { range: later, text: text[earlier].into() },
    ];
    let mut heads = heads_of(text)?;
    heads.swap(index - 1, index);
    with_heads(text, Splice::join(swap, text), &heads)
}

/// What a song has from lines that may stand anywhere, even in another song.
struct Head {
    title: String,
    dialect: Dialect,
}

fn heads_of(text: &str) -> Result<Vec<Head>, Error> {
    Ok(read_album(text)?.songs.into_iter().map(|song| Head { title: song.title, dialect: song.dialect }).collect())
}

/// A `change`, after which the songs have these heads.
fn with_heads(text: &str, change: Splice, wanted: &[Head]) -> Result<Splice, Error> {
    let mut changed = change.applied_to(text);
    let now = heads_of(&changed)?;
    let bodies = Outline::of(&changed).bodies;
    let wrong = bodies.iter().zip(wanted).zip(&now).filter(|((_, wanted), now)| wanted.title != now.title);
    let titles = wrong.map(|((body, wanted), _)| set_title(&changed, body, &wanted.title)).collect();
    changed = Splice::join(titles, &changed).applied_to(&changed);
    if wanted.iter().zip(&now).any(|(wanted, now)| wanted.dialect != now.dialect) {
        let dialects: Vec<Dialect> = wanted.iter().map(|head| head.dialect).collect();
        changed = dialects::set_dialects(&changed, &dialects).applied_to(&changed);
    }
    Ok(Splice::between(text, &changed))
}
