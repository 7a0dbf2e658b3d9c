//! The log and the console's answers. Threads of their own write them, so that a paused terminal or
//! a slow disk never holds the game up.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, SystemTime};

use log::{Level, LevelFilter, Log, Metadata, Record};

use redoubt_files::printable;

/// Minutes of a full game's kills. Past this many waiting to be written, messages are left out.
const MOST_WAITING: usize = 4096;

/// How long an output that takes nothing may hold up the exit.
const FLUSH_PATIENCE: Duration = Duration::from_secs(2);

pub(crate) struct Output {
    screen: Sink,
    file: Option<Sink>,
}

impl Output {
    /// Makes it the process's logger.
    pub(crate) fn install(
        file: Option<&Path>,
        level: LevelFilter,
    ) -> Result<&'static Output, String> {
        // Nobody is left to tell when the screen has gone.
        let screen = Sink::new(io::stdout(), |_| {});
        let file = file.map(file_sink).transpose()?;
        let output = Box::leak(Box::new(Output { screen, file }));
        log::set_logger(output).map_err(|it| it.to_string())?;
        log::set_max_level(level);
        Ok(output)
    }

    /// To the screen alone, with no line of the log among them.
    pub(crate) fn say(&self, lines: &[String]) {
        self.screen.send(lines.iter().map(|it| printable(it) + "\n").collect());
    }
}

fn file_sink(path: &Path) -> Result<Sink, String> {
    let shown = path.display().to_string();
    let file = OpenOptions::new().create(true).append(true).open(path);
    let file = file.map_err(|error| format!("cannot open the log file {shown}: {error}"))?;
    Ok(Sink::new(file, move |error| log::error!("cannot write to the log file {shown}: {error}")))
}

impl Log for Output {
    /// Libraries are heard only when something is wrong.
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.level() <= Level::Warn || metadata.target().starts_with("redoubt")
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            let line = line(record.level(), &record.args().to_string());
            self.file.iter().chain([&self.screen]).for_each(|it| it.send(line.clone()));
        }
    }

    fn flush(&self) {
        self.file.iter().chain([&self.screen]).for_each(Sink::flush);
    }
}

fn line(level: Level, text: &str) -> String {
    let time = humantime::format_rfc3339_seconds(SystemTime::now());
    format!("{time} {level:<5} {}\n", printable(text))
}

enum Work {
    Write(String),
    /// It is dropped once all before it is written.
    Mark(mpsc::Sender<()>),
}

struct Sink {
    queue: SyncSender<Work>,
    left_out: Arc<AtomicUsize>,
}

impl Sink {
    /// `failed` hears of the first error in each run of them.
    fn new(
        mut to: impl Write + Send + 'static,
        failed: impl Fn(io::Error) + Send + 'static,
    ) -> Sink {
        let (queue, waiting) = mpsc::sync_channel(MOST_WAITING);
        let sink = Sink { queue, left_out: Arc::default() };
        let left_out = sink.left_out.clone();
        let mut is_failing = false;
        let mut write = move |text: String| {
            let error = to.write_all(text.as_bytes()).and_then(|()| to.flush()).err();
            let was_failing = std::mem::replace(&mut is_failing, error.is_some());
            if let Some(error) = error.filter(|_| !was_failing) {
                failed(error);
            }
        };
        thread::spawn(move || {
            for work in waiting {
                if let lost @ 1.. = left_out.swap(0, Ordering::Relaxed) {
                    let text = format!("this output was held up, and {lost} messages are left out");
                    write(line(Level::Warn, &text));
                }
                match work {
                    Work::Write(text) => write(text),
                    Work::Mark(reached) => drop(reached),
                }
            }
        });
        sink
    }

    fn send(&self, text: String) {
        if self.queue.try_send(Work::Write(text)).is_err() {
            self.left_out.fetch_add(1, Ordering::Relaxed);
        }
    }

    fn flush(&self) {
        let (mark, reached) = mpsc::channel();
        // A full queue has had no reader for a long time, and is not waited for.
        _ = self.queue.try_send(Work::Mark(mark));
        _ = reached.recv_timeout(FLUSH_PATIENCE);
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};

    use super::*;

    #[test]
    fn an_output_that_nobody_reads_holds_nothing_up_and_counts_what_it_lost() {
        let (reader, writer) = io::pipe().unwrap();
        let sink = Sink::new(writer, |_| {});
        let sent = 3 * MOST_WAITING;
        (0..sent).for_each(|_| sink.send("x".repeat(999) + "\n"));
        drop(sink);
        let messages = |line: String| match line.split_once("held up, and ") {
            Some((_, rest)) => (0, rest.split(' ').next().unwrap().parse().unwrap()),
            None => (1, 0),
        };
        let lines = BufReader::new(reader).lines().map(Result::unwrap);
        let (written, lost) =
            lines.map(messages).fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        assert!(lost > 0 && written + lost == sent, "{written} written and {lost} lost");
    }
}
