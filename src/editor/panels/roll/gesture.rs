//! What the pointer does to notes, from a button going down to its coming up.
//!
//! Until then it only makes a plan to show, so that a drag is one edit and one step to undo.

use egui::{CursorIcon, Pos2, Rect};

use super::axes::Axes;
use super::painting::notes_in_view;
use crate::editor::model::{Session, Shown};
use crate::formats::editing::{Command, Plan, Selection};
use crate::music::{Sheet, SheetNote, Sound, Ticks};

/// A pointer that has moved fewer pixels has only clicked.
const SLOP: f32 = 4.0;
/// The end of a note, by which it is lengthened, is up to this wide.
const HANDLE: f32 = 8.0;

/// A button that is down.
pub struct Gesture {
    kind: Kind,
    /// What was on screen as it went down.
    shown: Shown,
    /// Where it went down, which does not move as the roll scrolls.
    from_ticks: f64,
    from_sound: Sound,
    from_point: Pos2,
    has_moved: bool,
    /// The sound that it last touched.
    touched: Sound,
}

enum Kind {
    /// It draws a note, or once it leaves its row, a box.
    OnNothing,
    Moving(SheetNote),
    Lengthening(SheetNote),
    /// It collects the notes that it passes over.
    Erasing(Selection),
}

/// What a gesture would do if it ended now.
pub enum Intent {
    Nothing,
    Draw(SheetNote),
    Select { notes: Selection, area: Rect },
    Change(Command),
}

/// The note under a point, in the part that its row belongs to.
fn note_at(point: Pos2, axes: &Axes, session: &Session, shown: &Shown) -> Option<(usize, SheetNote)> {
    let part = session.composer.part_for(axes.sound_at(point.y), shown);
    let is_hit = |note: &SheetNote| axes.hits(note, point, session.composer.snap.after(note.start, &shown.layout()));
    let note = notes_in_view(&shown.written(part), axes).map(|(_, note)| note).filter(is_hit).last()?;
    Some((part, note))
}

fn is_on_handle(note: &SheetNote, point: Pos2, axes: &Axes) -> bool {
    let rect = axes.rect(note);
    !note.is_drum() && point.x >= rect.right() - HANDLE.min(rect.width() / 3.0)
}

/// Says what a drag from a point would do.
pub fn cursor_at(point: Pos2, axes: &Axes, session: &Session) -> CursorIcon {
    match note_at(point, axes, session, &session.shown()) {
        Some((_, note)) if is_on_handle(&note, point, axes) => CursorIcon::ResizeHorizontal,
        Some(_) => CursorIcon::Grab,
        None => CursorIcon::Default,
    }
}

impl Gesture {
    /// The left button has gone down. A note under it is selected, with the others if it `adds`.
    pub fn begin(point: Pos2, adds: bool, axes: &Axes, session: &mut Session) -> Self {
        let Some((part, note)) = note_at(point, axes, session, &session.shown()) else {
            return Self::new(Kind::OnNothing, point, axes, session);
        };
        if !session.composer.selection.contains(part, note.start) {
            let mut selection = if adds { session.composer.selection.clone() } else { Selection::default() };
            selection.add(part, vec![note.start], note.start..note.end);
            session.select(selection);
        }
        session.touch(part, note.sound);
        Self::new(
            if is_on_handle(&note, point, axes) { Kind::Lengthening(note) } else { Kind::Moving(note) },
            point,
            axes,
            session,
        )
    }

    /// The right button has gone down.
    pub fn erase(point: Pos2, axes: &Axes, session: &Session) -> Self {
        Self::new(Kind::Erasing(Selection::default()), point, axes, session)
    }

    fn new(kind: Kind, point: Pos2, axes: &Axes, session: &Session) -> Self {
        let sound = axes.sound_at(point.y);
        Self {
            kind,
            shown: session.shown(),
            from_ticks: axes.ticks_at(point.x),
            from_sound: sound,
            from_point: point,
            has_moved: false,
            touched: sound,
        }
    }

    /// Whether its notes may be gone, as after an Undo with the button still down.
    pub fn is_outdated(&self, session: &Session) -> bool {
        !self.shown.is_same_song(&session.shown())
    }

    /// Follows the pointer, and sounds each row that it takes a note to.
    pub fn follow(&mut self, point: Pos2, axes: &Axes, session: &mut Session) -> Intent {
        self.has_moved |= point.distance(self.from_point) > SLOP;
        let shown = session.shown();
        let (snap, layout) = (session.composer.snap, shown.layout());
        let dragged = Ticks::from_f64(axes.ticks_at(point.x) - self.from_ticks);
        match &mut self.kind {
            Kind::OnNothing => self.draw_or_select(point, axes, session),
            Kind::Erasing(erased) => {
                if let Some((part, note)) = note_at(point, axes, session, &shown) {
                    erased.add(part, vec![note.start], note.start..note.end);
                }
                session.composer.selection = erased.clone();
                if erased.is_empty() { Intent::Nothing } else { Intent::Change(Command::Erase) }
            }
            _ if !self.has_moved => Intent::Nothing,
            Kind::Lengthening(note) => {
                let end = snap.nearest(note.end + dragged, &layout).max(snap.after(note.start, &layout));
                Intent::Change(Command::Lengthen(end - note.end))
            }
            Kind::Moving(note) => {
                // A note that is off the grid stays there while it is only moved up or down.
                let is_in_place = dragged.nearest_multiple(snap.length()) == Ticks::ZERO;
                let ticks =
                    if is_in_place { Ticks::ZERO } else { snap.nearest(note.start + dragged, &layout) - note.start };
                let (sound, semitones, drum_rows) = match note.sound {
                    Sound::Drum(drum) => {
                        let to = axes.drum_at(point.y);
                        (Sound::Drum(to), 0, to.height() as i32 - drum.height() as i32)
                    }
                    Sound::Tone(key) => {
                        let to = axes.key_at(point.y);
                        (Sound::Tone(to), i32::from(to) - i32::from(key), 0)
                    }
                    Sound::Rest => return Intent::Nothing,
                };
                if std::mem::replace(&mut self.touched, sound) != sound {
                    session.touch(shown.part, sound);
                }
                Intent::Change(Command::Move { ticks, semitones, drum_rows })
            }
        }
    }

    fn draw_or_select(&self, point: Pos2, axes: &Axes, session: &Session) -> Intent {
        let shown = session.shown();
        let (snap, layout) = (session.composer.snap, shown.layout());
        let start = snap.below(Ticks::from_f64(self.from_ticks.max(0.0)), &layout);
        let row = axes.row(self.from_sound);
        let part = session.composer.part_for(self.from_sound, &shown);
        let is_along_its_row = row.expand(row.span() / 2.0).contains(point.y) && axes.time_at(point.x) >= start;
        if self.has_moved && !is_along_its_row {
            let area = Rect::from_two_pos(Pos2::new(axes.x(self.from_ticks), row.center()), point);
            let is_inside = |note: &SheetNote| {
                let rect = axes.rect(note);
                rect.intersects(area) && axes.lane(note.sound).y_range().intersects(rect.y_range())
            };
            let notes = Sheet::of(&shown.written(part)).take(is_inside);
            return Intent::Select { notes: Selection::of_notes(part, &notes), area };
        }
        // A click beside a phrase that is selected only lets go of that.
        if !self.has_moved && session.composer.selection.len() > 1 {
            return Intent::Select { notes: Selection::default(), area: Rect::NOTHING };
        }
        let one_step = snap.after(start, &layout);
        let end = match (self.from_sound, session.composer.note_length) {
            (Sound::Drum(_), _) => one_step,
            _ if self.has_moved => snap.after(axes.time_at(point.x), &layout),
            // A click has no length of its own, so it takes none from the next note.
            (_, Some(length)) => {
                snap.nearest(start + length, &layout).max(one_step).min(next_start(start, part, &shown))
            }
            (_, None) => one_step.min(next_start(start, part, &shown)),
        };
        Intent::Draw(SheetNote { start, end, sound: self.from_sound })
    }

    /// The button has come up.
    pub fn end(self, intent: Intent, session: &mut Session) {
        match intent {
            Intent::Nothing => {}
            Intent::Select { notes, .. } => session.select(notes),
            Intent::Draw(note) => {
                session.draw(note);
                session.touch(session.shown().part, note.sound);
                if self.has_moved && !note.is_drum() {
                    session.composer.note_length = Some(note.length());
                }
            }
            Intent::Change(command) => {
                session.command(&command);
                if let (Kind::Lengthening(note), Command::Lengthen(ticks)) = (self.kind, command) {
                    session.composer.note_length = Some(note.length() + ticks);
                }
            }
        }
    }
}

/// When the first note of a part starts after a time, or else long after.
fn next_start(time: Ticks, part: usize, shown: &Shown) -> Ticks {
    let score = shown.written(part);
    let later = score.events_from(time.as_f64()).find(|(cue, _)| cue.start > time && cue.sound != Sound::Rest);
    later.map_or(time + Ticks::whole(i32::MAX.into()), |(cue, _)| cue.start)
}

impl Intent {
    /// The notes as they would be, unless that would be refused.
    pub fn plan(&self, session: &Session) -> Option<Plan> {
        let shown = session.shown();
        let command = match self {
            Self::Draw(note) => {
                Command::Place { part: session.composer.part_for(note.sound, &shown), notes: vec![*note] }
            }
            Self::Change(command) => command.clone(),
            Self::Nothing | Self::Select { .. } => return None,
        };
        shown.editor().plan(&command, &session.composer.selection).ok()
    }
}
