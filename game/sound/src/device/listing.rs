//! Lists the devices, and chooses one by its name.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait};
use cpal::{Device, Error, ErrorKind, Stream};

use super::{CHECK_INTERVAL, State, Way, spawn};

/// How long the caller waits for the list of devices.
const LISTING_WAIT: Duration = Duration::from_secs(2);
/// A busy device is tried this often, a check apart: the stream before this one may still have it.
const TRIES: u32 = 5;

pub(crate) fn names(way: Way) -> Vec<String> {
    let (sender, receiver) = mpsc::channel();
    let list = move || _ = sender.send(devices(way).into_iter().map(|it| it.0).collect());
    spawn(list).ok().and_then(|()| receiver.recv_timeout(LISTING_WAIT).ok()).unwrap_or_default()
}

/// Where several have one name, each has its id after it.
fn devices(way: Way) -> Vec<(String, Device)> {
    let described = |device: Device| {
        let (name, id) = (device.description().ok()?.name().to_owned(), device.id().ok()?);
        // ALSA's `null` gives and takes nothing, as fast as a processor can go.
        (id.id() != "null").then_some((name.replace(char::is_control, " "), id, device))
    };
    let host = cpal::default_host();
    let all = if way == Way::In { host.input_devices() } else { host.output_devices() };
    let all: Vec<_> = all.into_iter().flatten().filter_map(described).collect();
    all.iter()
        .map(|(name, id, device)| {
            let shared = all.iter().filter(|it| it.0 == *name).count() > 1;
            let id = id.id().escape_debug();
            (if shared { format!("{name} ({id})") } else { name.clone() }, device.clone())
        })
        .collect()
}

pub(super) fn choose(
    state: &State,
    name: Option<&str>,
    start: impl Fn(&Device) -> Result<Stream, Error>,
) -> Result<Stream, Error> {
    let way = state.way;
    let open = |device: Option<Device>| {
        let device = device.ok_or(ErrorKind::DeviceNotAvailable)?;
        for _ in 1..TRIES {
            match start(&device) {
                Err(error) if error.kind() == ErrorKind::DeviceBusy => {
                    thread::sleep(CHECK_INTERVAL)
                }
                result => return result,
            }
        }
        start(&device)
    };
    let default = || match way {
        Way::In => open(cpal::default_host().default_input_device()),
        Way::Out => open(cpal::default_host().default_output_device()),
    };
    let Some(name) = name else { return default() };
    open(devices(way).into_iter().find(|it| it.0 == name).map(|it| it.1)).or_else(|error| {
        let stream = default()?;
        if !state.silent.load(Relaxed) {
            log::warn!("using the default {}, since {name:?} does not open ({error})", way.noun());
        }
        Ok(stream)
    })
}
