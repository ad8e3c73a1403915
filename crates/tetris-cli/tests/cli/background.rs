//! Commands that run while a test watches them and sends them signals.

use std::{
    fs,
    process::{Child, Command, Output, Stdio},
    thread::sleep,
    time::Duration,
};

/// A command under way. It is killed if the test ends first.
pub(crate) struct Background(Option<Child>);

impl Background {
    pub(crate) fn start(command: &mut Command) -> Self {
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self(Some(command.spawn().unwrap()))
    }

    fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    /// Sends a signal, such as `TERM`.
    pub(crate) fn signal(&mut self, name: &str) {
        let kill = format!("kill -s {name} {}", self.child().id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub(crate) fn is_running(&mut self) -> bool {
        self.child().try_wait().unwrap().is_none()
    }

    #[track_caller]
    pub(crate) fn finish(mut self) -> Output {
        wait_until("the command ends", || !self.is_running());
        self.0.take().unwrap().wait_with_output().unwrap()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            child.kill().ok();
            child.wait().ok();
        }
    }
}

/// Fails the test unless `condition` comes to hold. The limit only keeps a failure from hanging.
#[track_caller]
pub(crate) fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    for _ in 0..8000 {
        if condition() {
            return;
        }
        sleep(Duration::from_millis(5));
    }
    panic!("waited in vain until {what}");
}

/// A process that has ended has no command line, even before it is reaped.
pub(crate) fn has_ended(process: &str) -> bool {
    fs::read(format!("/proc/{process}/cmdline")).unwrap_or_default().is_empty()
}
