//! Sound devices. A thread of its own opens each and watches it, since any call to it may hang.

mod input;
mod listing;
mod output;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use cpal::traits::StreamTrait;
use cpal::{BufferSize, Device, Error, ErrorKind, Stream, StreamConfig};

pub(crate) use input::Microphone;
use listing::choose;
pub(crate) use listing::names;
pub(crate) use output::open as open_output;

const CHECK_INTERVAL: Duration = Duration::from_millis(250);
/// A device is lost if it does nothing in this many checks. Wireless ones are slow to start.
const MOST_IDLE_CHECKS: u32 = 20;
/// Or if it reports this many errors between two checks.
const MOST_FAULTS: u32 = 8;
/// With no device, or a lost one, it tries again this often. Some systems end a stream whenever a
/// headset is plugged in or changes its rate.
const RETRY_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Way {
    In,
    Out,
}

/// A device in use.
pub(crate) struct Line {
    state: Arc<State>,
    /// The thread ends when this is dropped.
    _open: Sender<()>,
}

struct State {
    way: Way,
    silent: AtomicBool,
    /// Since the last check: whether the device gave or took samples, and how many errors it reported.
    active: AtomicBool,
    faults: AtomicU32,
}

/// Picks a function by a device's sample format. The one-bit formats are an error.
macro_rules! for_format {
    ($format:expr, $function:ident) => {{
        use cpal::{Error, ErrorKind, I24, SampleFormat, U24};
        match $format {
            SampleFormat::I8 => $function::<i8>,
            SampleFormat::I16 => $function::<i16>,
            SampleFormat::I24 => $function::<I24>,
            SampleFormat::I32 => $function::<i32>,
            SampleFormat::I64 => $function::<i64>,
            SampleFormat::U8 => $function::<u8>,
            SampleFormat::U16 => $function::<u16>,
            SampleFormat::U24 => $function::<U24>,
            SampleFormat::U32 => $function::<u32>,
            SampleFormat::U64 => $function::<u64>,
            SampleFormat::F32 => $function::<f32>,
            SampleFormat::F64 => $function::<f64>,
            other => {
                let why = format!("it has only {other} samples");
                return Err(Error::with_message(ErrorKind::UnsupportedConfig, why));
            }
        }
    }};
}
use for_format;

impl Way {
    fn noun(self) -> &'static str {
        match self {
            Way::In => "microphone",
            Way::Out => "sound device",
        }
    }
}

impl State {
    fn fall_silent(&self, why: &str) {
        let lacking = if self.way == Way::In { "a microphone" } else { "sound" };
        if !self.silent.load(Relaxed) {
            log::warn!("playing without {lacking}: {why}");
        }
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

impl Line {
    /// Returns at once. On its thread, `start` is given each device that is tried, and `run` is
    /// called with a function that returns when the stream is lost or no longer wanted.
    fn open(
        way: Way,
        name: Option<&str>,
        start: impl Fn(&Device, &Arc<State>) -> Result<Stream, Error> + Send + 'static,
        mut run: impl FnMut(&dyn Fn()) + Send + 'static,
    ) -> Line {
        let (silent, active, faults) = Default::default();
        let state = Arc::new(State { way, silent, active, faults });
        let (_open, closed) = mpsc::channel();
        let (name, shared) = (name.map(str::to_owned), state.clone());
        let spawned = spawn(move || {
            loop {
                match choose(&shared, name.as_deref(), |it| start(it, &shared)) {
                    Ok(_stream) => run(&|| watch(&shared, &closed)),
                    Err(error) => shared.fall_silent(&format!("no {} opens ({error})", way.noun())),
                }
                if closed.recv_timeout(RETRY_INTERVAL) != Err(RecvTimeoutError::Timeout) {
                    break;
                }
                shared.active.store(false, Relaxed);
                shared.faults.store(0, Relaxed);
            }
        });
        if let Err(error) = spawned {
            state.fall_silent(&format!("its thread did not start ({error})"));
        }
        Line { state, _open }
    }

    /// Whether no device has opened, or none since the last was lost.
    pub(crate) fn is_silent(&self) -> bool {
        self.state.silent.load(Relaxed)
    }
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

/// With this many buffers a second if the device can, and else with its own choice.
fn start_briskly(
    config: StreamConfig,
    buffers_a_second: u32,
    build: impl Fn(StreamConfig) -> Result<Stream, Error>,
) -> Result<Stream, Error> {
    let build = |buffer_size| build(StreamConfig { buffer_size, ..config });
    let brisk = BufferSize::Fixed(config.sample_rate / buffers_a_second);
    let stream = build(brisk).or_else(|_| build(BufferSize::Default))?;
    stream.play()?;
    Ok(stream)
}

/// Returns when the device is lost or no longer wanted.
fn watch(state: &State, closed: &Receiver<()>) {
    let (mut idle, noun) = (0, state.way.noun());
    while closed.recv_timeout(CHECK_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        idle = if state.active.swap(false, Relaxed) { 0 } else { idle + 1 };
        if state.faults.swap(0, Relaxed) >= MOST_FAULTS {
            return state.fall_silent(&format!("the {noun} was lost"));
        } else if idle >= MOST_IDLE_CHECKS {
            return state.fall_silent(&format!("the {noun} stopped"));
        } else if idle == 0 && state.silent.swap(false, Relaxed) {
            log::info!("a {noun} has opened");
        }
    }
}
