//! Plays the mix on a device.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use cpal::traits::DeviceTrait;
use cpal::{Data, Device, Error, FromSample, SizedSample, Stream};

use super::{Line, State, Way, for_format, start_briskly};
use crate::bank::Bank;
use crate::mixer::{Adapter, Mixer};

/// How long the caller waits to learn whether there is a device.
const OPENING_WAIT: Duration = Duration::from_millis(500);
/// About 16 ms in each: a shot is heard with its flash, and a busy machine keeps up.
const BUFFERS_A_SECOND: u32 = 60;
/// Enough for the last fade to be heard.
const LINGER: Duration = Duration::from_millis(120);

/// Only a stream's callback locks it while that stream exists. The lock lets another try follow a
/// failed one, which takes its callback with it.
type SharedAdapter = Arc<Mutex<Adapter>>;

pub(crate) fn open(name: Option<&str>, mixer: Mixer) -> Line {
    let adapter = Arc::new(Mutex::new(Adapter::new(mixer)));
    let (opening, opened) = mpsc::sync_channel(1);
    let start = move |device: &Device, state: &Arc<State>| start(device, &adapter, state);
    let line = Line::open(Way::Out, name, start, move |watch| {
        _ = opening.try_send(());
        Bank::prepare();
        watch();
        thread::sleep(LINGER);
    });
    _ = opened.recv_timeout(OPENING_WAIT);
    line
}

fn start(device: &Device, adapter: &SharedAdapter, state: &Arc<State>) -> Result<Stream, Error> {
    let supported = device.default_output_config()?;
    let (config, format) = (supported.config(), supported.sample_format());
    let write = for_format!(format, write);
    if let Ok(mut adapter) = adapter.lock() {
        adapter.suit(config.sample_rate, config.channels);
        if state.silent.load(Relaxed) {
            adapter.forget_backlog();
        }
    }
    start_briskly(config, BUFFERS_A_SECOND, |config| {
        let (adapter, asked, failed) = (adapter.clone(), state.clone(), state.clone());
        device.build_output_stream_raw(
            config,
            format,
            move |data, _| {
                asked.active.store(true, Relaxed);
                if let Ok(mut adapter) = adapter.try_lock() {
                    write(&mut adapter, data);
                }
            },
            move |error| failed.note(&error),
            None,
        )
    })
}

fn write<T: SizedSample + FromSample<f32>>(adapter: &mut Adapter, data: &mut Data) {
    adapter.fill(data.as_slice_mut().unwrap_or_default(), T::from_sample);
}
