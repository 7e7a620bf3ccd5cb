//! Mends what nice-plug would get wrong in a CLAP host's block.

use std::cell::Cell;
use std::ptr::{from_ref, null};

use clap_sys::events::*;
use clap_sys::fixedpoint::{CLAP_BEATTIME_FACTOR, CLAP_SECTIME_FACTOR};
use clap_sys::process::clap_process;

/// Stands between nice-plug and the host's events, for one block.
pub struct Mender {
    host_events: *const clap_input_events,
    frames: u32,
    sample_rate: f64,
    is_bouncing: bool,
    /// nice-plug holds on to one transport event while it looks at the next, so they take turns here.
    transports: [Cell<Option<clap_event_transport>>; 2],
    last_transport: Cell<Option<StoredEvent>>,
    late_change: Cell<Option<clap_event_param_value>>,
}

#[derive(Clone, Copy)]
struct StoredEvent {
    /// In the host's list.
    index: u32,
    /// In [`Mender::transports`].
    slot: usize,
}

impl Mender {
    /// For a block whose events outlive the mender.
    pub fn new(block: &clap_process, sample_rate: f64, is_bouncing: bool) -> Self {
        Self {
            host_events: block.in_events,
            frames: block.frames_count,
            sample_rate,
            is_bouncing,
            transports: Default::default(),
            last_transport: Cell::new(None),
            late_change: Cell::new(None),
        }
    }

    /// The host's events, mended. The list must not outlive the mender.
    pub fn events(&self) -> clap_input_events {
        clap_input_events { ctx: from_ref(self).cast_mut().cast(), size: Some(count_events), get: Some(get_event) }
    }

    /// Mends a transport that holds from sample `time` of the block.
    pub fn mend_transport(&self, mut transport: clap_event_transport, time: u32) -> clap_event_transport {
        // A bounce may run straight through a loop that is still marked as on.
        if self.is_bouncing {
            transport.flags &= !CLAP_TRANSPORT_IS_LOOP_ACTIVE;
        }
        // Given a tempo, nice-plug takes every position to be that of the block's first sample.
        if transport.flags & CLAP_TRANSPORT_HAS_TEMPO != 0 {
            let seconds = f64::from(time) / self.sample_rate;
            let fixed_seconds = (seconds * CLAP_SECTIME_FACTOR as f64).round() as i64;
            let fixed_beats = (seconds * transport.tempo / 60.0 * CLAP_BEATTIME_FACTOR as f64).round() as i64;
            transport.song_pos_seconds = transport.song_pos_seconds.saturating_sub(fixed_seconds);
            transport.song_pos_beats = transport.song_pos_beats.saturating_sub(fixed_beats);
        }
        transport
    }

    fn store_transport(&self, index: u32, mut event: clap_event_transport) -> *const clap_event_header {
        let slot = match self.last_transport.get() {
            Some(last) if last.index == index => last.slot,
            Some(last) => 1 - last.slot,
            None => 0,
        };
        self.last_transport.set(Some(StoredEvent { index, slot }));
        event.header.time = event.header.time.min(self.last_sample());
        store(&self.transports[slot], self.mend_transport(event, event.header.time))
    }

    /// nice-plug would render up to a change that is timed past the end of the host's buffer.
    fn store_late_change(&self, mut event: clap_event_param_value) -> *const clap_event_header {
        event.header.time = self.last_sample();
        store(&self.late_change, event)
    }

    fn last_sample(&self) -> u32 {
        self.frames.saturating_sub(1)
    }
}

/// Puts an event in a cell, and points to it there. Every event begins with its header.
fn store<Event>(cell: &Cell<Option<Event>>, event: Event) -> *const clap_event_header {
    // SAFETY: the cell is used on one thread, and no reference into it outlives this line.
    from_ref(unsafe { (*cell.as_ptr()).insert(event) }).cast()
}

unsafe extern "C" fn count_events(list: *const clap_input_events) -> u32 {
    // SAFETY: the list is the one from `Mender::events`, around the host's.
    unsafe {
        let host_events = (*(*list).ctx.cast::<Mender>()).host_events;
        (*host_events).size.map_or(0, |size| size(host_events))
    }
}

unsafe extern "C" fn get_event(list: *const clap_input_events, index: u32) -> *const clap_event_header {
    // SAFETY: as above. An event's type says which structure it is, and modulation is laid out as a value is.
    unsafe {
        let mender = &*(*list).ctx.cast::<Mender>();
        let event = (*mender.host_events).get.map_or(null(), |get| get(mender.host_events, index));
        if event.is_null() || (*event).space_id != CLAP_CORE_EVENT_SPACE_ID {
            return event;
        }
        match (*event).type_ {
            CLAP_EVENT_TRANSPORT => mender.store_transport(index, *event.cast()),
            CLAP_EVENT_PARAM_VALUE | CLAP_EVENT_PARAM_MOD if (*event).time > mender.last_sample() => {
                mender.store_late_change(*event.cast())
            }
            _ => event,
        }
    }
}
