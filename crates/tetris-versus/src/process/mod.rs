//! A bot's process. Nothing that it does can block us, and nothing of it outlives us.

#[cfg_attr(not(unix), path = "no_group.rs")]
mod group;
mod log;
#[cfg(target_os = "linux")]
mod tree;

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel},
    thread,
    time::{Duration, Instant},
};

use serde::Serialize;
use tetris_guideline::protocol::{self, Extended, FromBot, ProtocolError, ToBot};
use tetris_text::{printable, shortened};

use group::Group;
pub(crate) use log::Log;
use log::Stream;

pub(crate) struct Process {
    child: Child,
    group: Group,
    /// `None` once its input has been closed.
    to_bot: Option<Sender<Vec<u8>>>,
    log: Log,
    from_bot: Receiver<Result<FromBot, ProtocolError>>,
    /// The last line on its stderr, once that has closed.
    last_words: Receiver<String>,
}

impl Process {
    /// Starts a program, which is the first of `words`, with the others as its arguments.
    pub(crate) fn start(words: &[String], log: Log) -> io::Result<Self> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, group) = Group::spawn(&mut command)?;
        let mut stdin = child.stdin.take().expect("it is piped");
        let stdout = child.stdout.take().expect("it is piped");
        let stderr = child.stderr.take().expect("it is piped");
        let mut stdout = BufReader::new(log.tapping(Stream::Stdout, stdout));
        let stderr = BufReader::new(log.tapping(Stream::Stderr, stderr));
        let (to_bot, outgoing) = channel::<Vec<u8>>();
        let (incoming, from_bot) = sync_channel(16);
        let (said, last_words) = channel();
        // It is built before its threads, so that it is killed if one of them cannot start.
        let process = Self { child, group, to_bot: Some(to_bot), log, from_bot, last_words };
        thread::Builder::new().spawn(move || {
            for line in outgoing {
                if stdin.write_all(&line).is_err() {
                    break;
                }
            }
        })?;
        thread::Builder::new().spawn(move || {
            while let Some(message) = protocol::read(&mut stdout).transpose() {
                if incoming.send(message).is_err() {
                    break;
                }
            }
        })?;
        thread::Builder::new().spawn(move || said.send(last_line(stderr)))?;
        Ok(process)
    }

    pub(crate) fn send(&self, message: impl Into<Extended>) {
        self.send_json(&message.into());
    }

    /// Sends anything, even what the protocol does not have.
    pub(crate) fn send_json(&self, message: &impl Serialize) {
        let Some(to_bot) = &self.to_bot else { return };
        let mut line = Vec::new();
        protocol::write(&mut line, message).expect("a message has only text and numbers");
        self.log.add(Stream::Stdin, &line);
        // If it has ended, its next answer will be missing, and that is what we report.
        to_bot.send(line).ok();
    }

    pub(crate) fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    pub(crate) fn receive(
        &self,
        within: Duration,
    ) -> Result<Result<FromBot, ProtocolError>, RecvTimeoutError> {
        self.from_bot.recv_timeout(within)
    }

    /// What it last wrote to stderr, in words that can follow "it ended".
    pub(crate) fn last_words(&self) -> String {
        let words = self.last_words.recv_timeout(Duration::from_millis(500)).unwrap_or_default();
        if words.is_empty() {
            words
        } else {
            format!(", saying `{}`", printable(&shortened(&words, 200)))
        }
    }

    /// Stops it until [`Process::resume`], so that it cannot think on its opponent's time.
    pub(crate) fn pause(&self) {
        self.group.pause();
    }

    pub(crate) fn resume(&self) {
        self.group.resume();
    }

    /// The CPU time of it and of all that it has started. Only Linux tells.
    pub(crate) fn cpu_time(&self) -> Option<Duration> {
        #[cfg(target_os = "linux")]
        return tree::cpu_time(self.child.id(), self.group.id());
        #[cfg(not(target_os = "linux"))]
        None
    }

    /// Says `quit`, closes its input, and waits up to `grace` for it to end.
    pub(crate) fn quit(&mut self, grace: Duration) {
        self.send(ToBot::Quit);
        self.to_bot = None;
        self.wait_for_end(grace);
    }

    /// Lets it run until it has ended, or `grace` has passed.
    pub(crate) fn wait_for_end(&mut self, grace: Duration) {
        self.resume();
        let asked = Instant::now();
        while asked.elapsed() < grace && !self.has_ended() {
            // Its output is still read, or it could block on a full pipe and never end.
            if let Err(RecvTimeoutError::Disconnected) = self.receive(Duration::from_millis(1)) {
                thread::sleep(Duration::from_micros(200));
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        #[cfg(target_os = "linux")]
        tree::kill(self.child.id(), self.group.id());
        self.group.kill();
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn last_line(mut input: impl BufRead) -> String {
    let mut last = String::new();
    let mut line = Vec::new();
    while input.by_ref().take(1000).read_until(b'\n', &mut line).is_ok_and(|read| read > 0) {
        if !line.trim_ascii().is_empty() {
            last = String::from_utf8_lossy(line.trim_ascii()).into();
        }
        line.clear();
    }
    last
}
