//! Records from a microphone.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use cpal::traits::DeviceTrait;
use cpal::{Data, Device, Error, FromSample, SizedSample, Stream};
use rtrb::{Consumer, RingBuffer};

use super::{Line, State, Way, for_format, start_briskly};
use crate::recorder::Recorder;

/// 10 ms in each, which is half a frame of voice.
const BUFFERS_A_SECOND: u32 = 100;
/// What waits for the window at most: 200 ms, which is as much as a host takes at once.
const QUEUE_LENGTH: usize = redoubt_voice::RATE as usize / 5;

/// It is open until it is dropped.
pub(crate) struct Microphone {
    line: Line,
    samples: Consumer<f32>,
}

impl Microphone {
    /// Returns at once. Samples come when a device has opened.
    pub(crate) fn open(name: Option<&str>) -> Microphone {
        let (sender, samples) = RingBuffer::new(QUEUE_LENGTH);
        // Shared for the same reason as the output's adapter.
        let recorder = Arc::new(Mutex::new(Recorder::new(sender)));
        let start = move |device: &Device, state: &Arc<State>| start(device, &recorder, state);
        Microphone { line: Line::open(Way::In, name, start, |watch| watch()), samples }
    }

    pub(crate) fn is_silent(&self) -> bool {
        self.line.is_silent()
    }

    /// What has come since the last call.
    pub(crate) fn take(&mut self) -> impl Iterator<Item = f32> {
        self.samples.read_chunk(self.samples.slots()).into_iter().flatten()
    }
}

fn start(
    device: &Device,
    recorder: &Arc<Mutex<Recorder>>,
    state: &Arc<State>,
) -> Result<Stream, Error> {
    let supported = device.default_input_config()?;
    let (config, format) = (supported.config(), supported.sample_format());
    let read = for_format!(format, read);
    if let Ok(mut recorder) = recorder.lock() {
        recorder.suit(config.sample_rate, config.channels);
    }
    start_briskly(config, BUFFERS_A_SECOND, |config| {
        let (recorder, given, failed) = (recorder.clone(), state.clone(), state.clone());
        device.build_input_stream_raw(
            config,
            format,
            move |data, _| {
                given.active.store(true, Relaxed);
                if let Ok(mut recorder) = recorder.try_lock() {
                    read(&mut recorder, data);
                }
            },
            move |error| failed.note(&error),
            None,
        )
    })
}

fn read<T: SizedSample>(recorder: &mut Recorder, data: &Data)
where
    f32: FromSample<T>,
{
    recorder.take(data.as_slice().unwrap_or_default(), T::to_sample);
}
