//! Prints each packet's size and speed in four codecs, as a Markdown table. Arguments filter rows.

use std::hint::black_box;
use std::time::{Duration, Instant};

use netfmt_bench::codecs::{Bincode, Bitcode, Codec, Packet, Postcard, Wire};
use netfmt_bench::packets::{self, PACKETS_PER_ROW, Row};

/// Each figure is the least of this many samples. Noise only ever adds time.
const SAMPLES: usize = 500;

/// Long beside the clock's own cost, and short beside the scheduler's time slice.
const SAMPLE_TIME: Duration = Duration::from_micros(50);

fn main() {
    let filters: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |name: &str| filters.is_empty() || filters.iter().any(|f| name.contains(f));
    let (to_client, to_host) = (packets::to_client(), packets::to_host());
    let mut lines: Vec<_> = to_client.iter().map(line).chain(to_host.iter().map(line)).collect();
    lines.retain(|(name, _)| is_wanted(name));
    lines.sort_by(|(_, [a, ..]), (_, [b, ..])| b.bytes.total_cmp(&a.bytes));

    // Every timer takes its turn in each pass, so that a busy spell falls on all alike.
    for _ in 0..SAMPLES {
        for entry in lines.iter_mut().flat_map(|(_, entries)| entries) {
            entry.timers.iter_mut().for_each(Timer::sample);
        }
    }

    println!("| packet | bytes | encode | decode | postcard, ns |");
    println!("| --- | --- | --- | --- | --- |");
    for (name, entries @ [wire, postcard, bincode, bitcode]) in &lines {
        let bytes = entries.each_ref().map(|entry| format!("{:.0}", entry.bytes)).join(" / ");
        let base = postcard.timers.each_ref().map(|timer| timer.least_ns);
        let [encode, decode] = [0, 1].map(|way| {
            let ratio = |entry: &Entry| format!("{:.2}", entry.timers[way].least_ns / base[way]);
            [wire, bincode, bitcode].map(ratio).join(" / ")
        });
        println!("| {name} | {bytes} | {encode} | {decode} | {:.1} / {:.1} |", base[0], base[1]);
    }
    println!("\nbytes: the mean for wire / postcard / bincode / bitcode");
    println!("encode, decode: the time of wire / bincode / bitcode, where postcard takes 1");
    println!("postcard, ns: its time to encode / decode one packet");
}

fn line<T: Packet>((name, packets): &Row<T>) -> (&str, [Entry<'_>; 4]) {
    let entries =
        [entry::<Wire, T>, entry::<Postcard, T>, entry::<Bincode, T>, entry::<Bitcode, T>];
    (name, entries.map(|entry| entry(packets)))
}

/// One codec on one row.
struct Entry<'a> {
    bytes: f64,
    /// Of encoding, and of decoding and dropping.
    timers: [Timer<'a>; 2],
}

fn entry<C: Codec + 'static, T: Packet>(packets: &[T]) -> Entry<'_> {
    let (mut encoder, mut decoder) = (C::default(), C::default());
    let encoded: Vec<_> = packets.iter().map(|packet| encoder.encode(packet).to_vec()).collect();
    let bytes = encoded.iter().map(Vec::len).sum::<usize>() as f64 / packets.len() as f64;
    let encode = move || {
        for packet in packets {
            black_box(encoder.encode(black_box(packet)));
        }
    };
    let decode = move || {
        for bytes in &encoded {
            decoder
                .decode::<T>(black_box(bytes), |packet| _ = black_box(packet.expect("it decodes")));
        }
    };
    Entry { bytes, timers: [Timer::new(encode), Timer::new(decode)] }
}

struct Timer<'a> {
    /// Handles each packet of a row once.
    pass: Box<dyn FnMut() + 'a>,
    /// For one packet.
    least_ns: f64,
}

impl<'a> Timer<'a> {
    fn new(pass: impl FnMut() + 'a) -> Self {
        Timer { pass: Box::new(pass), least_ns: f64::INFINITY }
    }

    fn sample(&mut self) {
        let pass_ns = self.least_ns * PACKETS_PER_ROW as f64;
        let passes = 1 + (SAMPLE_TIME.as_nanos() as f64 / pass_ns) as usize;
        // Warms the caches, which the other timers have used since.
        (self.pass)();
        let start = Instant::now();
        (0..passes).for_each(|_| (self.pass)());
        let ns = start.elapsed().as_nanos() as f64 / (passes * PACKETS_PER_ROW) as f64;
        self.least_ns = self.least_ns.min(ns);
    }
}
