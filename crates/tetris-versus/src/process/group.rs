//! A bot's process group on Unix, by which signals reach whatever the bot starts in turn.

use std::{
    io,
    os::unix::process::CommandExt,
    process::{Child, Command, Stdio},
};

use nix::{
    sys::signal::{Signal, killpg},
    unistd::Pid,
};

/// If we are killed, no code of ours can end the bots. So each has a watchdog, which is given the
/// group's number and waits for its input to close. Only our death closes it. The bot's input has
/// then closed too, and the watchdog wakes the bot and gives it a moment to notice that.
const WATCHDOG: &str = r#"
read nothing
kill -s CONT -- "-$1" || exit
sleep 0.5
kill -s KILL -- "-$1"
"#;

pub(super) struct Group {
    id: Pid,
    _watchdog: Script,
}

/// A shell in a group of its own, where neither Ctrl-C nor a pause of the bot reaches it.
struct Script(Child);

impl Script {
    fn start(text: &str, argument: &str) -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", text, "sh", argument]);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(Self(shell.process_group(0).spawn()?))
    }
}

impl Group {
    /// Starts `command` in a new group.
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        // We may be killed at any moment, so the watchdog must know the group before the bot starts.
        // A process that only waits founds the group, and is ended once the bot has joined it.
        let founder = Script::start("read nothing", "")?;
        let id = Pid::from_raw(founder.0.id() as i32);
        let watchdog = Script::start(WATCHDOG, &id.to_string())?;
        let child = command.process_group(id.as_raw()).spawn()?;
        Ok((child, Self { id, _watchdog: watchdog }))
    }

    #[cfg(target_os = "linux")]
    pub(super) fn id(&self) -> u32 {
        self.id.as_raw() as u32
    }

    pub(super) fn pause(&self) {
        self.signal(Signal::SIGSTOP);
    }

    pub(super) fn resume(&self) {
        self.signal(Signal::SIGCONT);
    }

    pub(super) fn kill(&self) {
        self.signal(Signal::SIGKILL);
    }

    fn signal(&self, signal: Signal) {
        // The group may be empty already.
        killpg(self.id, signal).ok();
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
