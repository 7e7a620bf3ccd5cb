//! A JACK client, with MIDI ports of its own that are exact to the sample.

use anyhow::{Result, anyhow};
use jack::{
    AsyncClient, AudioOut, Client, ClientOptions, ClientStatus, Control, MidiIn, MidiOut, NotificationHandler, Port,
    PortFlags, PortSpec, ProcessHandler, ProcessScope, RawMidi,
};

use super::{Alarm, Loan, Wishes};
use crate::engine::Event;
use crate::standalone::tell;

/// What the server's audio thread holds.
pub struct Ports {
    loan: Loan,
    left: Port<AudioOut>,
    right: Port<AudioOut>,
    midi_input: Port<MidiIn>,
    midi_output: Port<MidiOut>,
}

/// Hears that the server has ended.
pub struct Watch(Alarm);

/// Plays through a server that is already running, until the client is dropped.
pub fn start(mut loan: Loan, wishes: &Wishes, alarm: Alarm) -> Result<AsyncClient<Watch, Ports>> {
    let (client, _) = Client::new("zzt_synth", ClientOptions::NO_START_SERVER).map_err(|cause| match cause {
        jack::Error::LibraryError(_) => anyhow!("JACK is not installed"),
        _ => anyhow!("JACK is not running"),
    })?;
    loan.with(|deck| deck.prepare(client.sample_rate() as f64));
    let ports = Ports {
        loan,
        left: client.register_port("output_1", AudioOut::default())?,
        right: client.register_port("output_2", AudioOut::default())?,
        midi_input: client.register_port("midi_input", MidiIn::default())?,
        midi_output: client.register_port("midi_output", MidiOut::default())?,
    };
    let outputs = [ports.left.name()?, ports.right.name()?];
    let midi_input = ports.midi_input.name()?;
    let midi_output = ports.midi_output.name()?;

    let active = client.activate_async(Watch(alarm), ports)?;
    let client = active.as_client();
    let playback_ports =
        client.ports(None, Some(AudioOut::default().jack_port_type()), PortFlags::IS_INPUT | PortFlags::IS_PHYSICAL);
    for (output, playback_port) in outputs.iter().zip(&playback_ports) {
        // A session manager may have done it already.
        client.connect_ports_by_name(output, playback_port).ok();
    }
    // A port that is missing is no reason to have no sound.
    let connect = |from: &str, to: &str| {
        if client.connect_ports_by_name(from, to).is_err() {
            tell(&format!("JACK cannot connect {from} to {to}"));
        }
    };
    if let Some(source) = &wishes.jack_midi_source {
        connect(source, &midi_input);
    }
    if let Some(destination) = &wishes.jack_midi_destination {
        connect(&midi_output, destination);
    }
    Ok(active)
}

impl ProcessHandler for Ports {
    fn process(&mut self, _: &Client, scope: &ProcessScope) -> Control {
        let left = self.left.as_mut_slice(scope);
        let mut notes = self.midi_output.writer(scope);
        let mut messages = self.midi_input.iter(scope);
        self.loan.with(|deck| {
            deck.begin_block();
            let mut done = 0;
            loop {
                let next = messages.next();
                let until = next.map_or(left.len(), |message| (message.time as usize).clamp(done, left.len()));
                deck.render(&mut left[done..until], |note| {
                    notes.write(&RawMidi { time: (done + note.offset) as u32, bytes: &note.to_bytes() }).ok();
                });
                done = until;
                let Some(message) = next else { break };
                if let Some(event) = Event::from_midi(message.bytes) {
                    deck.handle(event);
                }
            }
        });
        self.right.as_mut_slice(scope).copy_from_slice(left);
        Control::Continue
    }
}

impl NotificationHandler for Watch {
    // SAFETY: it is called like a signal handler, and only stores two flags.
    unsafe fn shutdown(&mut self, _: ClientStatus, _: &str) {
        self.0.raise();
    }
}
