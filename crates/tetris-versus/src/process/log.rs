//! A file with all that one bot read and wrote.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
    sync::{Arc, Mutex},
};

/// A bot that prints without end must not fill the disk.
const MOST_BYTES: usize = 64 << 20;
/// A line that grows longer than this is logged in parts.
const LONGEST_PART: usize = 1 << 20;

/// Which stream a line is of. The marks are those of the manual, which takes the bot's view.
#[derive(Clone, Copy)]
pub(super) enum Stream {
    Stdin,
    Stdout,
    Stderr,
}

/// Where the lines go, if anywhere. Each is written at once, so that a kill loses none.
#[derive(Clone, Default)]
pub(crate) struct Log(Option<Arc<Mutex<Open>>>);

struct Open {
    file: File,
    written: usize,
}

impl Log {
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder)?;
        }
        Ok(Self(Some(Arc::new(Mutex::new(Open { file: File::create(path)?, written: 0 })))))
    }

    pub(super) fn add(&self, stream: Stream, line: &[u8]) {
        let Some(open) = &self.0 else { return };
        let mut open = open.lock().expect("nothing panics while holding the lock");
        if open.written > MOST_BYTES {
            return;
        }
        let mark: &[u8] = match stream {
            Stream::Stdin => b"< ",
            Stream::Stdout => b"> ",
            Stream::Stderr => b"! ",
        };
        let mut entry = [mark, line.trim_ascii_end(), b"\n"].concat();
        open.written += entry.len();
        if open.written > MOST_BYTES {
            entry.extend(b"The log ends here, at its limit of 64 MiB.\n");
        }
        // The game must go on as it would have without a log.
        open.file.write_all(&entry).ok();
    }

    /// `input`, whose lines are logged as they are read.
    pub(super) fn tapping<R: Read>(&self, stream: Stream, input: R) -> Tap<R> {
        Tap { input, log: self.clone(), stream, unfinished: Vec::new() }
    }
}

pub(super) struct Tap<R> {
    input: R,
    log: Log,
    stream: Stream,
    /// The start of a line whose end has not come yet.
    unfinished: Vec<u8>,
}

impl<R: Read> Read for Tap<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        if self.log.0.is_none() {
            return Ok(length);
        }
        for part in buffer[..length].split_inclusive(|&byte| byte == b'\n') {
            self.unfinished.extend(part);
            if part.ends_with(b"\n") || self.unfinished.len() > LONGEST_PART {
                self.log.add(self.stream, &std::mem::take(&mut self.unfinished));
            }
        }
        if length == 0 && !self.unfinished.is_empty() {
            self.log.add(self.stream, &std::mem::take(&mut self.unfinished));
        }
        Ok(length)
    }
}
