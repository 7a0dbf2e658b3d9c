//! The sound device. A thread of its own opens it and watches it, since any call to it may hang.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, Data, Device, Error, ErrorKind, FromSample, I24, SampleFormat, SizedSample, Stream,
    StreamConfig, U24,
};

use crate::bank::Bank;
use crate::mixer::{Adapter, Mixer};

/// How long the window waits to learn whether there is a device, and for the list of them.
const OPENING_WAIT: Duration = Duration::from_millis(500);
const LISTING_WAIT: Duration = Duration::from_secs(2);
/// About 16 ms in each: a shot is heard with its flash, and a busy machine keeps up.
const BUFFERS_A_SECOND: u32 = 60;
const CHECK_INTERVAL: Duration = Duration::from_millis(250);
/// A device is lost if it asks for nothing in this many checks. Wireless ones are slow to start.
const MOST_IDLE_CHECKS: u32 = 20;
/// Or if it reports this many errors between two checks.
const MOST_FAULTS: u32 = 8;
/// A busy device is tried this often, a check apart: the `Sound` before this one may still have it.
const TRIES: u32 = 5;
/// Enough for the last fade to be heard.
const LINGER: Duration = Duration::from_millis(120);

pub(crate) struct Output {
    state: Arc<State>,
    /// The thread ends when this is dropped.
    _open: Sender<()>,
}

#[derive(Default)]
struct State {
    silent: AtomicBool,
    /// Since the last check: whether the device asked for samples, and how many errors it reported.
    asked: AtomicBool,
    faults: AtomicU32,
}

/// Only a stream's callback locks it while that stream exists. The lock lets another try follow a
/// failed one, which takes its callback with it.
type SharedAdapter = Arc<Mutex<Adapter>>;

impl State {
    fn fall_silent(&self, why: &str) {
        log::warn!("playing without sound: {why}");
        self.silent.store(true, Relaxed);
    }

    fn note(&self, error: &Error) {
        let faults = match error.kind() {
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => 0,
            ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated => MOST_FAULTS,
            _ => 1,
        };
        self.faults.fetch_add(faults, Relaxed);
    }
}

impl Output {
    pub(crate) fn open(name: Option<&str>, mixer: Mixer) -> Output {
        let state = Arc::new(State::default());
        let ((_open, closed), (opening, opened)) = (mpsc::channel(), mpsc::channel::<()>());
        let (name, shared) = (name.map(str::to_owned), state.clone());
        let adapter = Arc::new(Mutex::new(Adapter::new(mixer)));
        let spawned = spawn(move || match choose(name.as_deref(), &adapter, &shared) {
            Ok(_stream) => {
                drop(opening);
                Bank::prepare();
                watch(&shared, &closed);
            }
            Err(error) => shared.fall_silent(&format!("no sound device opens ({error})")),
        });
        match spawned {
            Ok(()) => _ = opened.recv_timeout(OPENING_WAIT),
            Err(error) => state.fall_silent(&format!("its thread did not start ({error})")),
        }
        Output { state, _open }
    }

    pub(crate) fn is_silent(&self) -> bool {
        self.state.silent.load(Relaxed)
    }
}

pub(crate) fn names() -> Vec<String> {
    let (sender, receiver) = mpsc::channel();
    let list = move || _ = sender.send(devices().into_iter().map(|it| it.0).collect());
    spawn(list).ok().and_then(|()| receiver.recv_timeout(LISTING_WAIT).ok()).unwrap_or_default()
}

/// What ALSA would print on that thread goes to a buffer instead.
fn spawn(work: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    let quietly = || {
        #[cfg(target_os = "linux")]
        let _chatter = alsa::Output::local_error_handler();
        work();
    };
    thread::Builder::new().name("sound".into()).spawn(quietly).map(drop)
}

/// Where several have one name, each has its id after it.
fn devices() -> Vec<(String, Device)> {
    let described = |device: Device| {
        let (name, id) = (device.description().ok()?.name().to_owned(), device.id().ok()?);
        // ALSA's `null` plays nothing, as fast as a processor can feed it.
        (id.id() != "null").then_some((name.replace(char::is_control, " "), id, device))
    };
    let all = cpal::default_host().output_devices().into_iter().flatten();
    let all: Vec<_> = all.filter_map(described).collect();
    all.iter()
        .map(|(name, id, device)| {
            let shared = all.iter().filter(|it| it.0 == *name).count() > 1;
            let id = id.id().escape_debug();
            (if shared { format!("{name} ({id})") } else { name.clone() }, device.clone())
        })
        .collect()
}

fn choose(
    name: Option<&str>,
    adapter: &SharedAdapter,
    state: &Arc<State>,
) -> Result<Stream, Error> {
    let open = |device: Option<Device>| {
        let device = device.ok_or(ErrorKind::DeviceNotAvailable)?;
        for _ in 1..TRIES {
            match start(&device, adapter, state) {
                Err(error) if error.kind() == ErrorKind::DeviceBusy => {
                    thread::sleep(CHECK_INTERVAL)
                }
                result => return result,
            }
        }
        start(&device, adapter, state)
    };
    let default = || open(cpal::default_host().default_output_device());
    let Some(name) = name else { return default() };
    open(devices().into_iter().find(|it| it.0 == name).map(|it| it.1)).or_else(|error| {
        let stream = default()?;
        log::warn!("using the default sound device, since {name:?} does not open ({error})");
        Ok(stream)
    })
}

fn start(device: &Device, adapter: &SharedAdapter, state: &Arc<State>) -> Result<Stream, Error> {
    let supported = device.default_output_config()?;
    let (config, format) = (supported.config(), supported.sample_format());
    let write = writer(format).ok_or_else(|| {
        Error::with_message(ErrorKind::UnsupportedConfig, format!("it takes only {format} samples"))
    })?;
    if let Ok(mut adapter) = adapter.lock() {
        adapter.suit(config.sample_rate, config.channels);
    }
    let build = |buffer_size| {
        let (adapter, asked, failed) = (adapter.clone(), state.clone(), state.clone());
        device.build_output_stream_raw(
            StreamConfig { buffer_size, ..config },
            format,
            move |data, _| {
                asked.asked.store(true, Relaxed);
                if let Ok(mut adapter) = adapter.try_lock() {
                    write(&mut adapter, data);
                }
            },
            move |error| failed.note(&error),
            None,
        )
    };
    let brisk = BufferSize::Fixed(config.sample_rate / BUFFERS_A_SECOND);
    let stream = build(brisk).or_else(|_| build(BufferSize::Default))?;
    stream.play()?;
    Ok(stream)
}

/// None for the one-bit formats, which cpal cannot convert to.
fn writer(format: SampleFormat) -> Option<fn(&mut Adapter, &mut Data)> {
    fn write<T: SizedSample + FromSample<f32>>(adapter: &mut Adapter, data: &mut Data) {
        adapter.fill(data.as_slice_mut().unwrap_or_default(), T::from_sample);
    }
    Some(match format {
        SampleFormat::I8 => write::<i8>,
        SampleFormat::I16 => write::<i16>,
        SampleFormat::I24 => write::<I24>,
        SampleFormat::I32 => write::<i32>,
        SampleFormat::I64 => write::<i64>,
        SampleFormat::U8 => write::<u8>,
        SampleFormat::U16 => write::<u16>,
        SampleFormat::U24 => write::<U24>,
        SampleFormat::U32 => write::<u32>,
        SampleFormat::U64 => write::<u64>,
        SampleFormat::F32 => write::<f32>,
        SampleFormat::F64 => write::<f64>,
        _ => return None,
    })
}

/// Returns when the device is lost or no longer wanted.
fn watch(state: &State, closed: &Receiver<()>) {
    let mut idle = 0;
    while closed.recv_timeout(CHECK_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        idle = if state.asked.swap(false, Relaxed) { 0 } else { idle + 1 };
        if state.faults.swap(0, Relaxed) >= MOST_FAULTS {
            return state.fall_silent("the sound device was lost");
        } else if idle >= MOST_IDLE_CHECKS {
            return state.fall_silent("the sound device stopped playing");
        }
    }
    thread::sleep(LINGER);
}
