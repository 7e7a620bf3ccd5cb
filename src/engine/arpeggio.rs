use super::keyboard::Held;
use super::pace::Pace;
use super::ramp::Ramp;
use super::voice::Tone;
use super::{ArpeggioOrder, Settings};
use crate::sound::Samples;

/// Held keys taking turns, timed from the first key's press.
pub struct Arpeggio {
    /// The key whose turn it is.
    tone: Tone,
    falling: bool,
    /// The latest press that it has seen.
    newest: u64,
    position: Ramp,
    next_tick: f64,
    pub due: Samples,
}

impl Arpeggio {
    /// Brings an arpeggio up to `now`, starting or ending it as need be. Returns the tone to play.
    pub fn update(
        this: &mut Option<Self>,
        held: &[Held],
        now: Samples,
        pace: Pace,
        settings: &Settings,
    ) -> Option<Tone> {
        let order = settings.arpeggio_order;
        let Some(first) = neighbour(held, None, order == ArpeggioOrder::Down, order) else {
            *this = None;
            return None;
        };
        let turn = f64::from(settings.arpeggio_ticks);
        // A whole new chord starts from its first note, even if it touches the last.
        this.take_if(|old| held.iter().all(|held| held.tone.id > old.newest));
        let position = Ramp { anchor: now, value: 0.0, per_sample: pace.ticks_per_sample };
        let arpeggio = this.get_or_insert(Self {
            tone: first,
            falling: false,
            newest: 0,
            position,
            next_tick: turn,
            due: Samples::NEVER,
        });
        arpeggio.newest = held.last().map_or(0, |held| held.tone.id);
        if arpeggio.position.per_sample != pace.ticks_per_sample {
            arpeggio.position = Ramp { value: arpeggio.position.at(now), ..position };
        }

        let is_due = arpeggio.due <= now;
        if is_due {
            arpeggio.next_tick += turn;
        }
        if is_due || held.iter().all(|held| held.tone.id != arpeggio.tone.id) {
            arpeggio.take_turn(held, first, order);
        }
        arpeggio.due = arpeggio.position.time_of(pace.onset(arpeggio.next_tick));
        Some(arpeggio.tone)
    }

    fn take_turn(&mut self, held: &[Held], first: Tone, order: ArpeggioOrder) {
        let after = |falling| neighbour(held, Some(self.tone), falling, order);
        self.falling = match order {
            ArpeggioOrder::UpDown => self.falling != after(self.falling).is_none(),
            _ => order == ArpeggioOrder::Down,
        };
        self.tone = after(self.falling).unwrap_or(first);
    }
}

/// The next tone above or below `from`, or the first in that direction.
fn neighbour(held: &[Held], from: Option<Tone>, falling: bool, order: ArpeggioOrder) -> Option<Tone> {
    let rank = |tone: &Tone| {
        let sign = if falling { -1 } else { 1 };
        (if order == ArpeggioOrder::Played { 0 } else { sign * i64::from(tone.key) }, sign * tone.id as i64)
    };
    let tones = held.iter().map(|held| held.tone);
    tones.filter(|tone| from.is_none_or(|from| rank(tone) > rank(&from))).min_by_key(rank)
}
