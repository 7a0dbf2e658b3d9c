//! Firmware's use of the codec: no `std`, and a buffer on the stack.
//!
//! With the `std` feature off this has a panic handler of its own, so it compiles only if nothing
//! that it uses brings in `std`.

#![no_std]

use netfmt::{DecodeError, EncodeError, Received, Wire};

#[derive(Wire)]
#[wire(messages)]
pub enum Report {
    #[wire(kind = 1)]
    Reading {
        #[wire(range = -40.0..=125.0, bits = 12)]
        celsius: [f32; 4],
        #[wire(varint)]
        uptime_seconds: Option<u32>,
        status: Status,
    },
}

#[derive(Wire)]
#[wire(flags = u8)]
pub struct Status {
    #[wire(bit = 0)]
    pub battery_low: bool,
}

pub fn send(report: &Report, radio: impl FnOnce(&[u8])) -> Result<(), EncodeError> {
    let mut buffer = [0; 32];
    let length = netfmt::to_slice(report, &mut buffer)?;
    radio(&buffer[..length]);
    Ok(())
}

pub fn receive(packet: &[u8], mut handle: impl FnMut(Report)) -> Result<(), DecodeError> {
    for message in netfmt::messages(packet) {
        if let Received::Known(report) = message? {
            handle(report);
        }
    }
    Ok(())
}

#[cfg(not(any(feature = "std", test)))]
#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
