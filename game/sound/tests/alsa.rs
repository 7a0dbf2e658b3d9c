//! The real paths in and out, with ALSA's file plugin and a pipe in place of a sound card.
//!
//! ALSA's configuration is named in the environment, so each test runs itself again as a child.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::{Read, Write};
use std::mem::ManuallyDrop;
use std::process::Command;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use redoubt_protocol::{PlayerId, Voice, VoiceFrame, VoiceMode, VoiceSettings};
use redoubt_sound::{Chat, ChatSettings, Signal, Sound, Talk};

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
fn a_listed_device_plays_until_it_is_lost_and_again_when_it_is_back() {
    with_alsa(&piped("card"), || {
        assert_eq!(Sound::devices(), ["Pipe"]);
        let mut sound = Sound::open(Some("Pipe"));
        assert!(!sound.is_silent());
        let pipe = open_pipe();
        assert!(countdown_hz(&mut sound, &pipe, f32::from_ne_bytes).abs_diff(587) < 15);
        drop(pipe);
        wait_until(|| sound.is_silent());
        // The lost stream may still have the old pipe open.
        assert!(Command::new("mkfifo").arg("new").status().unwrap().success());
        fs::rename("new", "pipe").unwrap();
        let pipe = open_pipe();
        assert!(countdown_hz(&mut sound, &pipe, f32::from_ne_bytes).abs_diff(587) < 15);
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

fn talking() -> ChatSettings<'static> {
    ChatSettings {
        talk: Talk::PushToTalk,
        volume: 1.0,
        microphone: None,
        muted: &[],
        host: Some(VoiceSettings::default()),
        in_lobby: false,
        key_held: true,
        metering: false,
    }
}

/// It records floats in stereo from the file `microphone`, whose end is silence.
fn recording(name: &str) -> String {
    let files = r#"file "/dev/null" infile "microphone" format raw"#;
    let hint = r#"hint { show on description "Headset" }"#;
    format!("pcm.{name} {{ type file slave.pcm {{ type null }} {files} {hint} }}")
}

/// The frames that a tone of 200 Hz in the microphone makes.
fn record_tone(settings: ChatSettings) -> Vec<VoiceFrame> {
    let wave = (0..48_000).map(|it| (it as f32 / 240.0 * std::f32::consts::TAU).sin() * 0.3);
    let bytes: Vec<u8> = wave.flat_map(|it| [it.to_ne_bytes(); 2]).flatten().collect();
    File::create("microphone").unwrap().write_all(&bytes).unwrap();
    let (mut chat, mut frames) = (Chat::default(), Vec::new());
    wait_until(|| {
        frames.extend(chat.update(settings, [], None, None, 0.01));
        frames.len() >= 20
    });
    assert!(chat.is_speaking() && !chat.lacks_microphone());
    frames.truncate(20);
    frames
}

#[test]
fn what_a_listed_microphone_hears_comes_out_of_the_sound_device() {
    with_alsa(&format!("{}\n{}", recording("headset"), piped("default")), || {
        let frames = record_tone(ChatSettings { microphone: Some("Headset"), ..talking() });
        assert!(Chat::microphones().contains(&"Headset".into()));

        let (mut chat, mut sound) = (Chat::default(), Sound::open(None));
        let mut pipe = open_pipe();
        let voice = |frame| Voice { speaker: PlayerId(3), near: false, radio: true, frame };
        let settings = ChatSettings { host: None, ..talking() };
        chat.update(settings, frames.into_iter().take(12).map(voice), Some(&mut sound), None, 0.01);
        assert!(chat.talkers().eq([PlayerId(3)]));
        let mut bytes = vec![0; 48_000 * 8];
        pipe.read_exact(&mut bytes).unwrap();
        let left = bytes.as_chunks().0.iter().step_by(2).map(|&it| f32::from_ne_bytes(it));
        let left: Vec<f32> = left.skip_while(|it| it.abs() < 0.1).take(4800).collect();
        let hz = left.windows(2).filter(|it| it[0] < 0.0 && it[1] >= 0.0).count() * 10;
        assert!(hz.abs_diff(200) < 25, "{hz}");
        assert_eq!(logged(), [""; 0]);
    });
}

#[test]
fn a_missing_microphone_gives_way_to_the_default_and_says_so_once() {
    with_alsa(&recording("default"), || {
        record_tone(ChatSettings { microphone: Some("Gone"), ..talking() });
        let expected = r#"using the default microphone, since "Gone""#;
        assert!(matches!(&logged()[..], [only] if only.starts_with(expected)), "{:?}", logged());
    });
}

#[test]
fn a_microphone_is_tried_only_while_it_may_be_used_and_the_game_goes_on_without_one() {
    let stderr = with_alsa("pcm.default { type missing_plugin }", || {
        let mut chat = Chat::default();
        let host = |mode, in_lobby| Some(VoiceSettings { mode, in_lobby, ..Default::default() });
        for unused in [
            ChatSettings { talk: Talk::Off, ..talking() },
            ChatSettings { host: None, ..talking() },
            ChatSettings { host: host(VoiceMode::Off, true), ..talking() },
            ChatSettings { host: host(VoiceMode::Team, false), in_lobby: true, ..talking() },
        ] {
            chat.update(unused, [], None, None, 0.01);
            thread::sleep(Duration::from_millis(100));
            assert!(!chat.lacks_microphone());
        }
        assert_eq!(logged(), [""; 0]);
        let metering = ChatSettings { host: None, metering: true, ..talking() };
        wait_until(|| {
            chat.update(metering, [], None, None, 0.01).is_empty() && chat.lacks_microphone()
        });
        assert!((0..1000).all(|_| chat.update(talking(), [], None, None, 0.01).is_empty()));
        assert!(!chat.is_speaking() && Chat::microphones().is_empty());
        assert!(
            matches!(&logged()[..], [only] if only.starts_with("playing without a microphone"))
        );
        chat.update(ChatSettings { talk: Talk::Off, ..talking() }, [], None, None, 0.01);
        assert!(!chat.lacks_microphone());
    });
    assert_eq!(stderr, "");
}
