//! What a job was asked to do, so that a resume can be held against it.

use std::{fmt, io::Read};

use serde::{Deserialize, Serialize};

/// The named facts that decide a job's results. A job that went on under other facts would mix two
/// things under one name, so each resume compares its request with the stored one.
///
/// ```
/// use tetris_files::{Request, fingerprint};
///
/// let asked = |seed: u64, brain: &[u8]| {
///     let mut request = Request::default();
///     request.add("seed", seed);
///     request.add_contents("mine.brain", fingerprint(brain).unwrap());
///     request
/// };
/// assert!(asked(0, b"old").check_same(&asked(0, b"old")).is_ok());
/// let changes = asked(0, b"old").check_same(&asked(1, b"new")).unwrap_err();
/// assert_eq!(changes.to_string(), "seed was 0 and is now 1; mine.brain has changed");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    facts: Vec<Fact>,
}

/// This is stored with experiments, so its fields keep their order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Fact {
    name: String,
    value: String,
    /// Whether the value stands for contents, which it would not help anyone to see in a message.
    is_contents: bool,
}

impl Request {
    /// Adds a setting.
    pub fn add(&mut self, name: &str, value: impl ToString) {
        self.facts.push(Fact { name: name.into(), value: value.to_string(), is_contents: false });
    }

    /// Adds something that is too long to show, by its text or by its [`fingerprint`].
    pub fn add_contents(&mut self, name: &str, contents: impl ToString) {
        self.facts.push(Fact { name: name.into(), value: contents.to_string(), is_contents: true });
    }

    fn get(&self, name: &str) -> Option<&Fact> {
        self.facts.iter().find(|fact| fact.name == name)
    }

    /// Checks that `wanted` asks for the same.
    ///
    /// # Errors
    /// Lists each fact that was changed, removed or added.
    pub fn check_same(&self, wanted: &Self) -> Result<(), Changes> {
        let mut changes = Vec::new();
        for Fact { name, value: was, is_contents } in &self.facts {
            match wanted.get(name).map(|fact| &fact.value) {
                Some(now) if now == was => {}
                _ if *is_contents => changes.push(format!("{name} has changed")),
                Some(now) => changes.push(format!("{name} was {was} and is now {now}")),
                None => changes.push(format!("{name} was {was} and is now left out")),
            }
        }
        for Fact { name, value, is_contents } in &wanted.facts {
            match self.get(name) {
                Some(_) => {}
                None if *is_contents => changes.push(format!("{name} is new")),
                None => changes.push(format!("{name} was left out and is now {value}")),
            }
        }
        if changes.is_empty() { Ok(()) } else { Err(Changes(changes)) }
    }
}

/// How a request differs from the one that a job was started with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Changes(Vec<String>);

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_SHOWN: usize = 8;
        let (shown, others) = self.0.split_at(self.0.len().min(MOST_SHOWN));
        f.write_str(&shown.join("; "))?;
        if others.is_empty() { Ok(()) } else { write!(f, "; and {} more", others.len()) }
    }
}

impl std::error::Error for Changes {}

/// The SHA-1 of some contents, in hexadecimal. It guards against mistakes, not against forgery.
///
/// # Errors
/// If the contents cannot be read.
pub fn fingerprint(mut contents: impl Read) -> std::io::Result<String> {
    let mut hash = sha1_smol::Sha1::new();
    let mut buffer = [0; 1 << 14];
    loop {
        match contents.read(&mut buffer)? {
            0 => return Ok(hash.digest().to_string()),
            length => hash.update(&buffer[..length]),
        }
    }
}
