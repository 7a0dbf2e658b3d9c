//! The real output path, with ALSA's file plugin writing to a pipe in place of a sound card.
//!
//! ALSA's configuration is named in the environment, so each test runs itself again as a child.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::Read;
use std::mem::ManuallyDrop;
use std::process::Command;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use redoubt_sound::{Signal, Sound};

const IN_CHILD: &str = "REDOUBT_SOUND_TEST_CHILD";
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

static LOGGED: Mutex<Vec<String>> = Mutex::new(Vec::new());

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        LOGGED.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

fn logged() -> Vec<String> {
    LOGGED.lock().unwrap().clone()
}

/// Runs the test in a folder that has a pipe named `pipe`. Returns its stderr, in the parent.
fn with_alsa(config: &str, test: impl FnOnce()) -> String {
    if std::env::var_os(IN_CHILD).is_some() {
        log::set_logger(&Logger).unwrap();
        log::set_max_level(log::LevelFilter::Warn);
        test();
        return String::new();
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("alsa.conf");
    fs::write(&path, config).unwrap();
    assert!(Command::new("mkfifo").arg(folder.path().join("pipe")).status().unwrap().success());
    let child = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", thread::current().name().unwrap()])
        .current_dir(&folder)
        .env(IN_CHILD, "1")
        .env("ALSA_CONFIG_PATH", path)
        .output()
        .unwrap();
    let stdout = String::from_utf8_lossy(&child.stdout);
    let stderr = String::from_utf8_lossy(&child.stderr).into_owned();
    assert!(child.status.success() && stdout.contains("1 passed"), "{stdout}{stderr}");
    stderr
}

fn piped(name: &str) -> String {
    let hint = r#"hint { show on description "Pipe" }"#;
    format!(r#"pcm.{name} {{ type file slave.pcm {{ type null }} file "pipe" format raw {hint} }}"#)
}

fn wait_until(mut done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < PATIENCE, "logged: {:?}", logged());
        thread::sleep(Duration::from_millis(10));
    }
}

/// Opening the pipe waits for a writer, so a device that never starts must not hang the test.
fn open_pipe() -> File {
    let opening = thread::spawn(|| File::open("pipe").unwrap());
    wait_until(|| opening.is_finished());
    opening.join().unwrap()
}

/// The frequency of the countdown's beep, in stereo at 48 kHz. It is 587 Hz.
fn countdown_hz<const BYTES: usize>(
    sound: &mut Sound,
    mut pipe: &File,
    decode: fn([u8; BYTES]) -> f32,
) -> usize {
    let mut left = Vec::new();
    let mut read = |frames: usize| {
        let mut bytes = vec![0; frames * 2 * BYTES];
        pipe.read_exact(&mut bytes).unwrap();
        bytes.as_chunks().0.iter().step_by(2).map(|&it| decode(it)).collect::<Vec<f32>>()
    };
    // Nothing plays until the clips have been made. A second is more than the pipe holds.
    wait_until(|| {
        sound.update(None, 1.0);
        sound.signal(Signal::Countdown);
        left = read(48_000).into_iter().skip_while(|it| it.abs() < 0.01).collect();
        left.len() > 4800
    });
    left[..4800].windows(2).filter(|it| it[0] < 0.0 && it[1] >= 0.0).count() * 10
}

#[test]
fn with_no_device_it_is_silent_and_says_so_once() {
    let stderr = with_alsa("pcm.default { type missing_plugin }", || {
        let mut sound = Sound::open(Some("Headset"));
        wait_until(|| sound.is_silent());
        for _ in 0..10_000 {
            sound.signal(Signal::Click);
            sound.update(None, 0.01);
        }
        assert_eq!(Sound::devices(), [""; 0]);
        assert!(matches!(&logged()[..], [only] if only.starts_with("playing without sound")));
    });
    assert_eq!(stderr, "");
}

#[test]
fn a_listed_device_plays_until_it_is_lost() {
    with_alsa(&piped("card"), || {
        assert_eq!(Sound::devices(), ["Pipe"]);
        let mut sound = Sound::open(Some("Pipe"));
        assert!(!sound.is_silent());
        let pipe = open_pipe();
        assert!(countdown_hz(&mut sound, &pipe, f32::from_ne_bytes).abs_diff(587) < 15);
        drop(pipe);
        wait_until(|| sound.is_silent());
        assert!(matches!(&logged()[..], [only] if only.starts_with("playing without sound")));
    });
}

#[test]
fn a_missing_device_gives_way_to_the_default_which_may_take_only_integers() {
    let integers = r#"pcm.default { type linear slave { pcm "card" format S16 } }"#;
    with_alsa(&format!("{}\n{integers}", piped("card")), || {
        let mut sound = Sound::open(Some("Head\x1bset"));
        let decode = |it| f32::from(i16::from_ne_bytes(it)) / 32_768.0;
        // It stays open, since ALSA's `linear` plugin aborts when a write under it fails.
        let pipe = ManuallyDrop::new(open_pipe());
        assert!(countdown_hz(&mut sound, &pipe, decode).abs_diff(587) < 15);
        assert!(
            logged()[0].starts_with(r#"using the default sound device, since "Head\u{1b}set""#)
        );
    });
}
