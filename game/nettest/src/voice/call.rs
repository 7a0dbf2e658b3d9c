//! Plays each machine's window, microphone and loudspeaker, and observes them.

use std::collections::BTreeMap;
use std::time::Duration;

use redoubt_netcode::ClientEvent;
use redoubt_protocol::{PlayerId, Voice};
use redoubt_voice::{Error, Listener, Parcel, RATE, Talker, Trigger};

use super::Report;
use super::delays::{Delays, Trace};
use crate::Session;

/// Speakers whose frames come to a machine within this are talking at once.
const AT_ONCE: Duration = Duration::from_millis(100);
/// How much later than the link makes it a sound is still looked for.
const SEARCH: Duration = Duration::from_millis(700);

/// A microphone's samples, each with the state of its key. After the last it is silent.
pub type Mouth = Box<dyn Iterator<Item = (f32, Trigger)>>;

pub struct Call {
    /// The time between a window's looks at its microphone and at what has come.
    pub frame_time: Duration,
    /// If this is set, it gets all that each ear hears of each mouth, by their machines.
    pub recordings: Option<BTreeMap<(usize, usize), Vec<f32>>>,
    windows: Vec<Window>,
    began: Duration,
    /// The samples that have been said and heard since then.
    clock: usize,
    delays: Delays,
    report: Report,
}

#[derive(Default)]
struct Window {
    next_frame: Duration,
    voice: Option<Speaker>,
    /// One for each talking machine, so that the observer hears each voice by itself.
    ears: BTreeMap<usize, (Listener, Trace)>,
    arrived: Vec<Voice>,
    last_heard: BTreeMap<PlayerId, Duration>,
}

struct Speaker {
    mouth: Mouth,
    talker: Talker,
    /// What waits for the window.
    recorded: Vec<f32>,
    trigger: Trigger,
    said: Trace,
}

impl Call {
    /// All of the session's machines ask for voices, but only those in `ears` decode them.
    pub fn new(
        session: &mut Session,
        mouths: Vec<(usize, Mouth)>,
        ears: &[usize],
    ) -> Result<Call, Error> {
        session.keeps_events = true;
        let (began, frame_time) = (session.now(), Duration::from_secs(1) / 60);
        let reach = session.conditions.round_trip + 2 * session.conditions.jitter + SEARCH;
        // Windows are not in step with each other.
        let window =
            |it| Window { next_frame: began + frame_time * it * 3 / 7, ..Window::default() };
        let mut windows: Vec<Window> =
            (0..7).cycle().take(session.machines.len()).map(window).collect();
        for (machine, mouth) in mouths {
            for &ear in ears.iter().filter(|&&it| it != machine) {
                windows[ear].ears.insert(machine, (Listener::new()?, Trace::new(Duration::ZERO)));
            }
            let (talker, recorded, said) = (Talker::new()?, Vec::new(), Trace::new(reach));
            windows[machine].voice =
                Some(Speaker { mouth, talker, recorded, trigger: Trigger::Never, said });
        }
        let (delays, report) = Default::default();
        Ok(Call { frame_time, recordings: None, windows, began, clock: 0, delays, report })
    }

    /// For each moment of the session. It takes the session's events.
    pub fn attend(&mut self, session: &mut Session) {
        let now = session.now();
        let clock = ((now - self.began).as_secs_f64() * f64::from(RATE)) as usize;
        let passed = clock - std::mem::replace(&mut self.clock, clock);
        self.sound(passed);
        if self.delays.is_due(now) {
            for (&machine, (_, heard)) in self.windows.iter().flat_map(|it| &it.ears) {
                let speaker = self.windows[machine].voice.iter();
                speaker.for_each(|it| self.delays.measure(&it.said, heard));
            }
        }
        session.host_events.clear();
        for (machine, event) in session.client_events.drain(..) {
            if let (ClientEvent::Voice(voice), Some(window)) =
                (event, self.windows.get_mut(machine))
            {
                window.arrived.push(voice);
            }
        }
        for (machine, window) in self.windows.iter_mut().enumerate() {
            if now >= window.next_frame {
                window.next_frame = now.max(window.next_frame + self.frame_time);
                window.hear(session, &mut self.report);
                window.speak(machine, session, &mut self.report);
            }
        }
    }

    /// The devices run by themselves, whatever the windows do.
    fn sound(&mut self, samples: usize) {
        let mut stereo = vec![[0.0; 2]; samples];
        for (machine, window) in self.windows.iter_mut().enumerate() {
            if let Some(speaker) = &mut window.voice {
                for _ in 0..samples {
                    let sample;
                    (sample, speaker.trigger) =
                        speaker.mouth.next().unwrap_or((0.0, Trigger::Never));
                    speaker.recorded.push(sample);
                    speaker.said.push(sample);
                }
            }
            for (&mouth, (listener, heard)) in &mut window.ears {
                stereo.fill([0.0; 2]);
                listener.add_to(&mut stereo);
                stereo.iter().for_each(|it| heard.push(it[0]));
                if let Some(recordings) = &mut self.recordings {
                    recordings
                        .entry((machine, mouth))
                        .or_default()
                        .extend(stereo.iter().map(|it| it[0]));
                }
            }
        }
    }

    pub fn report(&self, session: &Session) -> Report {
        let crate::Report { host_tick_p99_ms, down_kbit_per_client, disconnects, .. } =
            session.report();
        let mouth_to_ear_p95_ms = self.delays.p95();
        Report {
            mouth_to_ear_p95_ms,
            host_tick_p99_ms,
            down_kbit_per_client,
            disconnects,
            ..self.report
        }
    }
}

impl Window {
    fn hear(&mut self, session: &Session, report: &mut Report) {
        let now = session.now();
        for voice in self.arrived.drain(..) {
            let Some(parcel) = Parcel::new(&voice) else { continue };
            report.frames_heard += 1;
            self.last_heard.insert(voice.speaker, now);
            let mut ears = self.ears.iter_mut();
            if let Some((_, (listener, _))) =
                ears.find(|it| session.machines[*it.0].players().contains(&voice.speaker))
            {
                listener.receive(&parcel);
            }
        }
        self.last_heard.retain(|_, at| now - *at < AT_ONCE);
        report.most_talkers = report.most_talkers.max(self.last_heard.len());
    }

    fn speak(&mut self, machine: usize, session: &mut Session, report: &mut Report) {
        let mut client = session.machines[machine].client.as_mut();
        client.iter_mut().for_each(|it| it.listen(true));
        let Some(speaker) = &mut self.voice else { return };
        let settings = client.as_ref().and_then(|it| it.game().voice);
        let trigger = settings.map_or(Trigger::Never, |_| speaker.trigger);
        let recorded = speaker.recorded.drain(..);
        for frame in speaker.talker.record(recorded, trigger, settings.unwrap_or_default()) {
            report.frames_sent += 1;
            client.iter_mut().for_each(|it| it.speak(frame.clone()));
        }
    }
}
